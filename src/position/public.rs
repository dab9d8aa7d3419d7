//! [`Position`]: a board of any width, with its variant.

use std::sync::Arc;

use super::{Action, Board, Effects, Move, PositionError, Scope, State};
use crate::definition::{Kind, Mode, Piece, Setup, Side, Square};
use crate::variant::{AnyTables, Bitboard, Tables, U256, Variant, rays};

#[derive(Clone)]
pub(crate) enum AnyBoard {
    Narrow(Arc<Tables<u64>>, Board<u64>),
    Medium(Arc<Tables<u128>>, Board<u128>),
    Wide(Arc<Tables<U256>>, Board<U256>),
}

/// Runs code that is generic over the word on a position's tables and board.
macro_rules! with_board {
    (mut $position:expr, |$tables:pat_param, $board:ident| $body:expr) => {
        with_board!(@ &mut $position.board, $tables, $board, $body)
    };
    (@ $any:expr, $tables:pat, $board:ident, $body:expr) => {
        match $any {
            $crate::position::AnyBoard::Narrow($tables, $board) => $body,
            $crate::position::AnyBoard::Medium($tables, $board) => $body,
            $crate::position::AnyBoard::Wide($tables, $board) => $body,
        }
    };
    ($position:expr, |$tables:pat_param, $board:ident| $body:expr) => {
        with_board!(@ &$position.board, $tables, $board, $body)
    };
}
pub(crate) use with_board;

/// A legal position of some variant.
///
/// ```
/// use komadai::{Position, Variant};
///
/// let mut position = Position::start(&Variant::load("shogi")?);
/// let moves = position.legal_moves();
/// assert_eq!(moves.len(), 30);
/// position.play(moves[0])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position {
    variant: Variant,
    pub(crate) board: AnyBoard,
}

/// A move was played in a position where it is not legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove;

impl Position {
    /// The variant's usual start.
    pub fn start(variant: &Variant) -> Position {
        Position::unchecked(variant, &variant.definition().start)
    }

    /// One of the variant's named set-ups, such as a handicap, or a shuffled start by its number.
    pub fn named(variant: &Variant, name: &str) -> Result<Position, PositionError> {
        let setups = &variant.definition().setups;
        let found = variant.definition().all_setups().find(|named| {
            [&named.name]
                .into_iter()
                .chain(&named.aliases)
                .any(|known| known.eq_ignore_ascii_case(name))
        });
        let number = name.parse().ok().filter(|_| found.is_none());
        if let Some(setup) = number.and_then(|number| variant.definition().shuffled(number)) {
            return Position::from_setup(variant, &setup);
        }
        let named = found.ok_or_else(|| {
            let mut known: Vec<String> = setups.iter().map(|named| named.name.clone()).collect();
            let last = variant.definition().shuffle_count().checked_sub(1);
            known.extend(last.map(|last| format!("0 to {last}")));
            let offer = if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            };
            PositionError(format!(
                "{} has no set-up called `{name}`; it has {offer}",
                variant.name()
            ))
        })?;
        Position::from_setup(variant, &named.setup)
    }

    /// Reads a FEN or an SFEN.
    pub fn parse(variant: &Variant, text: &str) -> Result<Position, PositionError> {
        let setup = Setup::parse(text, variant.definition())
            .map_err(|error| PositionError(error.to_string()))?;
        Position::from_setup(variant, &setup)
    }

    pub(crate) fn from_setup(variant: &Variant, setup: &Setup) -> Result<Position, PositionError> {
        let position = Position::unchecked(variant, setup);
        with_board!(position, |tables, board| board.validate(tables))?;
        Ok(position)
    }

    pub(crate) fn unchecked(variant: &Variant, setup: &Setup) -> Position {
        let board = match variant.tables() {
            AnyTables::Narrow(tables) => {
                AnyBoard::Narrow(Arc::clone(tables), Board::from_setup(tables, setup))
            }
            AnyTables::Medium(tables) => {
                AnyBoard::Medium(Arc::clone(tables), Board::from_setup(tables, setup))
            }
            AnyTables::Wide(tables) => {
                AnyBoard::Wide(Arc::clone(tables), Board::from_setup(tables, setup))
            }
        };
        Position {
            variant: variant.clone(),
            board,
        }
    }

    pub(crate) fn setup(&self) -> Setup {
        with_board!(self, |tables, board| board.setup(tables))
    }

    /// Whether its pieces stand as in neither the usual start nor a named one, as a composed problem's do.
    pub(crate) fn is_composed(&self) -> bool {
        let (game, cells) = (self.variant.definition(), self.setup().cells);
        let named = game.all_setups().map(|named| &named.setup);
        !named.chain([&game.start]).any(|setup| setup.cells == cells)
    }

    /// The rules that it is played by.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    pub(crate) fn state(&self) -> &State {
        with_board!(self, |_, board| &board.state)
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.state().turn
    }

    /// How many plies the game had before this position, by its move number.
    pub fn ply(&self) -> u32 {
        self.state().ply
    }

    /// A Zobrist key, which is equal for positions that count as repeated. Another release may give other keys.
    pub fn key(&self) -> u64 {
        self.state().key()
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state().at(square)
    }

    /// How many pieces of a kind `side` has in its hand or airfield.
    pub fn in_hand(&self, side: Side, kind: Kind) -> u8 {
        self.state().hands[side].count(kind)
    }

    /// How many enemy pieces of a kind `side` holds hostage.
    pub fn in_prison(&self, side: Side, kind: Kind) -> u8 {
        self.state().prisons[side].count(kind)
    }

    /// Where a side's royal piece stands, if it has exactly one.
    pub fn king(&self, side: Side) -> Option<Square> {
        with_board!(self, |_, board| board.king(side))
    }

    /// The square of a royal piece of the mover's that is in check.
    pub(crate) fn checked_king(&self) -> Option<Square> {
        with_board!(self, |tables, board| board
            .checked_royals(tables, board.turn())
            .squares()
            .next())
    }

    /// Whether the side to move is in check. In most games that means that its only royal piece is attacked.
    pub fn in_check(&self) -> bool {
        with_board!(self, |tables, board| board.in_check(tables, board.turn()))
    }

    /// Whether the side to move is checkmated.
    pub(crate) fn is_mated(&self) -> bool {
        with_board!(self, |tables, board| board.is_mated(tables))
    }

    /// Every legal move: once each, or once for each route under `dedupe = false`.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(128);
        with_board!(self, |tables, board| board.list(
            tables,
            &board.check_info(tables),
            &Scope::ALL,
            &mut moves
        ));
        if self.lists_each_route() {
            moves = moves
                .into_iter()
                .flat_map(|mv| std::iter::repeat_n(mv, self.routes(mv)))
                .chain(self.compound_routes())
                .collect();
        }
        moves
    }

    /// The legal moves that end on a square, once each.
    pub(crate) fn legal_moves_to(&self, to: Square) -> Vec<Move> {
        let mut moves = Vec::new();
        with_board!(self, |tables, board| {
            board.list(
                tables,
                &board.check_info(tables),
                &Scope::onto(Bitboard::of(to)),
                &mut moves,
            );
        });
        moves.retain(|mv| mv.to() == to);
        moves
    }

    pub(super) fn lists_each_route(&self) -> bool {
        self.variant.definition().dedupe == Some(false)
    }

    /// In how many ways a legal move gets to its target, beside those that are moves of their own.
    fn routes(&self, mv: Move) -> usize {
        if mv.is_compound() {
            return 0;
        }
        let (Some(from), Action::Step | Action::Promotion) = (mv.from(), mv.action()) else {
            return 1;
        };
        let (piece, occupied) = (self.mover(from), |square: &&Square| {
            self.piece_at(**square).is_some()
        });
        let barred = if self.piece_at(mv.to()).is_some() {
            Mode::MoveOnly
        } else {
            Mode::CaptureOnly
        };
        let rays = rays(
            self.variant.geometry(),
            self.variant.definition().rules(piece),
            piece.side(),
            from,
        );
        let open = rays.iter().filter(|ray| {
            let Some((_, before)) = ray.targets().find(|&(to, _)| to == mv.to()) else {
                return false;
            };
            let (far, near) = ray.split(before);
            ray.mode != barred
                && !ray.has_middle
                && far.iter().chain(&ray.via).filter(occupied).count() == 0
                && near.iter().filter(occupied).count() == usize::from(ray.hop.is_some())
        });
        open.count() + usize::from(self.is_first_move(from, mv.to()))
    }

    /// The piece whose moves the one on `square` has.
    pub(crate) fn mover(&self, square: Square) -> Piece {
        with_board!(self, |tables, board| board.mover(tables, square))
    }

    /// The kind that the piece on `square` moves as, if that is not its own.
    pub(crate) fn borrowed(&self, square: Square) -> Option<Kind> {
        let own = self.piece_at(square)?.kind();
        Some(self.mover(square).kind()).filter(|&kind| kind != own)
    }

    /// Every legal move in two legs or by a swap, once for each route.
    pub(crate) fn compound_routes(&self) -> Vec<Move> {
        with_board!(self, |tables, board| board.compound_routes(tables).to_vec())
    }

    /// Where a move in two legs turns.
    pub(crate) fn middle(&self, mv: Move) -> Option<Square> {
        mv.middle(self.variant.definition().board.area())
    }

    /// Whether the piece on `from` can go to `to` only because it is unmoved.
    pub(crate) fn is_first_move(&self, from: Square, to: Square) -> bool {
        with_board!(self, |tables, board| board
            .first_moves(tables, from)
            .has(to))
    }

    /// The piece that a legal move gates, and its square.
    pub(crate) fn gated(&self, mv: Move) -> Option<(Piece, Square)> {
        with_board!(self, |tables, board| board.gated(tables, mv))
    }

    /// Where the rook starts, if a move castles.
    pub(crate) fn castling_rook(&self, mv: Move) -> Option<Square> {
        with_board!(self, |tables, board| Some(
            board.castle(tables, mv)?.wing.rook_from
        ))
    }

    /// The pass that the rules of the turn allow here.
    pub(crate) fn legal_pass(&self) -> Option<Move> {
        with_board!(self, |tables, board| board.passing(tables)).filter(|&pass| self.is_legal(pass))
    }

    /// Whether a move is a pass, or goes out and comes back and takes nothing on its way.
    pub(crate) fn is_pass(&self, mv: Move) -> bool {
        let is_empty = |square| self.piece_at(square).is_none();
        mv.action() == Action::Pass
            || (mv.from() == Some(mv.to()) && self.middle(mv).is_some_and(is_empty))
    }

    /// Whether the piece on `from` could move to or capture on `to`, if its king did not matter.
    pub(crate) fn reaches(&self, from: Square, to: Square) -> bool {
        let Some(piece) = self.piece_at(from) else {
            return false;
        };
        with_board!(self, |tables, board| {
            let (quiet, captures) = tables
                .motions
                .targets(board.motion(tables, from), board.occupied());
            let quiet = (quiet & !board.occupied()) | board.first_moves(tables, from);
            (quiet | (captures & board.sides[!piece.side()])).has(to)
        })
    }

    /// Whether a move is legal here.
    pub fn is_legal(&self, mv: Move) -> bool {
        if mv.is_compound() && self.lists_each_route() {
            return self.compound_routes().contains(&mv);
        }
        with_board!(self, |tables, board| board.is_legal(
            tables,
            &board.check_info(tables),
            mv
        ))
    }

    /// Plays a move. An illegal one leaves the position as it was.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.is_legal(mv) {
            return Err(IllegalMove);
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays a move that is known to be legal.
    pub(crate) fn play_unchecked(&mut self, mv: Move) {
        with_board!(mut self, |tables, board| {
            *board = board.after(tables, mv);
            debug_assert!(board.keys_are_right());
        });
    }

    /// The position after a move that is known to be legal.
    pub(crate) fn after(&self, mv: Move) -> Position {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Gives the turn away, as a record's null move does. A side in check cannot.
    pub(crate) fn pass(&mut self) -> Result<(), IllegalMove> {
        if self.in_check() {
            return Err(IllegalMove);
        }
        with_board!(mut self, |_, board| board.pass());
        Ok(())
    }

    /// The piece that a legal move takes.
    pub(crate) fn captured(&self, mv: Move) -> Option<Piece> {
        with_board!(self, |tables, board| board.victim(tables, mv))
    }

    /// What a legal move changes.
    pub(crate) fn effects(&self, mv: Move) -> Effects {
        with_board!(self, |tables, board| board.effects(tables, mv))
    }
}
