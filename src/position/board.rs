//! A position with its bitboards, and the few operations that change its contents.

use super::state::{State, VACANT};
use super::{Action, Move};
use crate::definition::{BySide, Piece, Side, Square};
use crate::variant::{Bits, Class, Role, Tables, keys};

/// A move is made on a copy, so nothing is ever undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(32))]
pub(crate) struct Board<B> {
    pub sides: BySide<B>,
    classes: [B; 4],
    roles: [B; 3],
    /// Each side's part of the board's key.
    pub army_keys: BySide<u64>,
    pub state: State,
}

impl<B: Bits> Board<B> {
    pub(super) const EMPTY: Self = Board {
        sides: BySide([B::NONE; 2]),
        classes: [B::NONE; 4],
        roles: [B::NONE; 3],
        army_keys: BySide([0; 2]),
        state: State::EMPTY,
    };

    #[inline(always)]
    pub fn turn(&self) -> Side {
        self.state.turn
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.sides[Side::First] | self.sides[Side::Second]
    }

    #[inline(always)]
    pub fn class(&self, class: Class) -> B {
        self.classes[class as usize]
    }

    #[inline(always)]
    pub fn role(&self, role: Role, side: Side) -> B {
        self.roles[role as usize] & self.sides[side]
    }

    /// A side's only royal piece. With none or several, it cannot be in check.
    #[inline(always)]
    pub fn king(&self, side: Side) -> Option<Square> {
        self.role(Role::Royal, side).single()
    }

    /// A side's pieces that may have attacks which can be blocked.
    #[inline(always)]
    pub fn distant(&self, side: Side) -> B {
        (self.class(Class::Slider) | self.class(Class::General)) & self.sides[side]
    }

    /// The piece that a move takes.
    #[inline(always)]
    pub fn victim(&self, mv: Move) -> Option<Piece> {
        match mv.action() {
            Action::EnPassant => self
                .state
                .en_passant
                .map(|capture| self.state.on(capture.victim)),
            Action::Castling => None,
            _ => self.state.at(mv.to()),
        }
    }

    #[inline(always)]
    fn toggle(&mut self, tables: &Tables<B>, piece: Piece, square: Square) {
        let (traits, bit) = (tables.traits(piece), B::of(square));
        self.sides[piece.side()] ^= bit;
        self.classes[traits.class as usize] ^= bit;
        self.roles[traits.role as usize] ^= bit;
        let key = keys::piece(piece, square);
        self.army_keys[piece.side()] ^= key;
        self.state.board_key ^= key;
    }

    #[inline(always)]
    pub(super) fn put(&mut self, tables: &Tables<B>, piece: Piece, square: Square) {
        self.toggle(tables, piece, square);
        self.state.cells[square.index()] = piece;
    }

    #[inline(always)]
    pub(super) fn lift(&mut self, tables: &Tables<B>, piece: Piece, square: Square) {
        self.toggle(tables, piece, square);
        self.state.cells[square.index()] = VACANT;
    }

    #[inline(always)]
    pub(super) fn add_to_hand(&mut self, piece: Piece) {
        self.state.hands[piece.side()].add(piece.kind());
        self.state.held_key = self.state.held_key.wrapping_add(keys::hand(piece));
    }

    #[inline(always)]
    pub(super) fn take_from_hand(&mut self, piece: Piece) {
        self.state.hands[piece.side()].remove(piece.kind());
        self.state.held_key = self.state.held_key.wrapping_sub(keys::hand(piece));
    }

    /// Puts a piece in its enemy's prison.
    #[inline(always)]
    pub(super) fn imprison(&mut self, piece: Piece) {
        self.state.prisons[!piece.side()].add(piece.kind());
        self.state.held_key = self.state.held_key.wrapping_add(keys::prison(piece));
    }

    /// Takes a piece out of its enemy's prison.
    #[inline(always)]
    pub(super) fn free(&mut self, piece: Piece) {
        self.state.prisons[!piece.side()].remove(piece.kind());
        self.state.held_key = self.state.held_key.wrapping_sub(keys::prison(piece));
    }

    #[inline(always)]
    pub(super) fn set_castling(&mut self, rights: u8) {
        self.state.board_key ^= keys::castling(self.state.castling) ^ keys::castling(rights);
        self.state.castling = rights;
    }

    pub(super) fn set_checks(&mut self, side: Side, given: u8) {
        self.state.board_key ^=
            keys::checks(side, self.state.checks[side]) ^ keys::checks(side, given);
        self.state.checks[side] = given;
    }
}
