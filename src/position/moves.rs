//! A move, packed into one word.

use std::fmt;

use crate::definition::{Kind, Piece, Square};

/// What sort of move a [`Move`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    /// An ordinary move or capture.
    Step,
    Promotion,
    /// It promotes only where it must.
    EnPassant,
    /// Given as the king's move.
    Castling,
    Drop,
    /// A hostage is released, and a rescued piece dropped.
    Exchange,
}

/// A move. It means something only in the [`Position`](super::Position) that it came from.
///
/// [`Game::parse_move`](super::Game::parse_move) reads one, and
/// [`Game::write_move`](super::Game::write_move) writes one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u32);

impl Move {
    /// A move without its target, which [`Move::onto`] adds.
    #[inline(always)]
    pub(super) const fn leaving(action: Action, from: Square, piece: Piece) -> Move {
        Move((action as u32 + 1) << 24 | (piece.0 as u32) << 16 | (from.0 as u32) << 8)
    }

    #[inline(always)]
    pub(super) const fn dropping(piece: Piece) -> Move {
        Move::leaving(Action::Drop, Square(0), piece)
    }

    #[inline(always)]
    pub(super) const fn exchanging(piece: Piece, released: Kind) -> Move {
        Move::leaving(Action::Exchange, Square(released.0), piece)
    }

    #[inline(always)]
    pub(crate) const fn onto(self, to: Square) -> Move {
        Move(self.0 & !0xff | to.0 as u32)
    }

    #[inline(always)]
    pub(crate) const fn to(self) -> Square {
        Square(self.0 as u8)
    }

    /// `None` for a drop or an exchange.
    #[inline(always)]
    pub(crate) const fn from(self) -> Option<Square> {
        if self.is_drop() {
            None
        } else {
            Some(Square((self.0 >> 8) as u8))
        }
    }

    /// The piece as it lands.
    #[inline(always)]
    pub(crate) const fn piece(self) -> Piece {
        Piece((self.0 >> 16) as u8)
    }

    /// Exchanges included.
    #[inline(always)]
    pub(crate) const fn is_drop(self) -> bool {
        self.0 >> 24 > Action::Drop as u32
    }

    #[inline(always)]
    pub(crate) const fn action(self) -> Action {
        match self.0 >> 24 {
            2 => Action::Promotion,
            3 => Action::EnPassant,
            4 => Action::Castling,
            5 => Action::Drop,
            6 => Action::Exchange,
            _ => Action::Step,
        }
    }

    /// The hostage that an exchange gives up.
    #[inline(always)]
    pub(crate) fn released(self) -> Option<Kind> {
        (self.action() == Action::Exchange).then_some(Kind((self.0 >> 8) as u8))
    }

    /// 27 bits, never all zero.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// Undoes [`Move::bits`]; zero is no move.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u32) -> Option<Move> {
        if bits == 0 { None } else { Some(Move(bits)) }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = (self.0 >> 8) as u8;
        write!(
            formatter,
            "{:?}({:?}, {origin}, {})",
            self.action(),
            self.piece(),
            self.to().0
        )
    }
}
