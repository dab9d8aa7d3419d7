//! A position as planes of the board's size. A game has only those that its rules need.

use crate::definition::{Destination, Passing, Piece, Side, SideRules, Square};
use crate::position::Position;
use crate::variant::{Variant, king_unmoved, wing_right};

#[derive(Clone, Copy, Debug)]
pub(super) enum Plane {
    Board(Piece),
    Hand(Piece),
    /// The pieces that are held hostage by their enemy.
    Prison(Piece),
    /// Full when the first side is to move.
    Turn,
    /// The squares of the kings and rooks that keep a right to castle, and of other unmoved pieces that matter.
    Unmoved,
    EnPassant,
    Strike,
    Checks(Side),
    Clock,
    /// The plies that a counting rule has left.
    Count,
    /// Full after a pass, when another would end the game.
    Passed,
}

impl Plane {
    pub fn all(variant: &Variant) -> Vec<Plane> {
        let game = variant.definition();
        let any = |test: &dyn Fn(&SideRules) -> bool| game.sides.iter().any(test);
        let of_side = |side| variant.kinds().map(move |kind| kind.of(side));
        let pieces = || Side::BOTH.into_iter().flat_map(of_side);
        let held = || pieces().filter(|piece| game.unmarked(piece.kind()) == piece.kind());
        let is_hostage = |piece: &Piece| game.sides[!piece.side()].captures == Destination::Prison;
        let counts_checks = any(&|side| side.endings.checks.is_some());
        let others = [
            (Plane::Turn, true),
            (
                Plane::Unmoved,
                any(&|side| side.castling.is_some() || side.tracks_unmoved()),
            ),
            (
                Plane::EnPassant,
                game.pieces().any(|piece| game.rules(piece).en_passant),
            ),
            (Plane::Strike, any(&|side| side.trading.is_some())),
            (Plane::Checks(Side::First), counts_checks),
            (Plane::Checks(Side::Second), counts_checks),
            (
                Plane::Clock,
                any(&|side| side.endings.quiet_plies.is_some()),
            ),
            (Plane::Count, any(&|side| side.endings.counting.is_some())),
            (Plane::Passed, any(&|side| side.turn.pass != Passing::Never)),
        ];
        (pieces().map(Plane::Board))
            .chain(held().filter(|_| game.holds_pieces()).map(Plane::Hand))
            .chain(held().filter(is_hostage).map(Plane::Prison))
            .chain(
                others
                    .into_iter()
                    .filter_map(|(plane, needed)| needed.then_some(plane)),
            )
            .collect()
    }

    pub fn name(self, variant: &Variant) -> String {
        match self {
            Plane::Board(piece) => variant.symbol(piece),
            Plane::Hand(piece) => format!("hand {}", variant.symbol(piece)),
            Plane::Prison(piece) => format!("prison {}", variant.symbol(piece)),
            Plane::Turn => "turn".into(),
            Plane::Unmoved => "unmoved".into(),
            Plane::EnPassant => "en passant".into(),
            Plane::Strike => "strike".into(),
            Plane::Checks(Side::First) => "checks by first".into(),
            Plane::Checks(Side::Second) => "checks by second".into(),
            Plane::Clock => "clock".into(),
            Plane::Count => "count".into(),
            Plane::Passed => "passed".into(),
        }
    }

    /// `cells` are zero.
    pub fn draw(self, position: &Position, cells: &mut [f32]) {
        let state = position.state();
        let mut mark = |square: Square| cells[square.index()] = 1.0;
        let count = match self {
            Plane::Board(piece) => {
                let squares = position.variant().squares();
                return squares
                    .filter(|&square| state.on(square) == piece)
                    .for_each(mark);
            }
            Plane::Unmoved => {
                return Side::BOTH
                    .into_iter()
                    .for_each(|side| unmoved(position, side, &mut mark));
            }
            Plane::EnPassant => {
                return state
                    .en_passant
                    .iter()
                    .for_each(|capture| mark(capture.passed));
            }
            Plane::Strike => return state.strike.into_iter().for_each(mark),
            Plane::Hand(piece) => position.in_hand(piece.side(), piece.kind()).into(),
            Plane::Prison(piece) => position.in_prison(!piece.side(), piece.kind()).into(),
            Plane::Turn => u16::from(state.turn == Side::First),
            Plane::Checks(side) => state.checks[side].into(),
            Plane::Clock => state.clock,
            Plane::Passed => u16::from(state.passes > 0),
            Plane::Count => state.count.limit.saturating_sub(state.count.plies).into(),
        };
        cells.fill(count.into());
    }
}

fn unmoved(position: &Position, side: Side, mark: &mut impl FnMut(Square)) {
    let (game, state) = (position.variant().definition(), position.state());
    let files = (0..game.board.files).filter(|file| state.unmoved[side] >> file & 1 == 1);
    let rank = game.board.first_rank(side);
    files
        .filter_map(|file| game.board.square(file, rank))
        .for_each(&mut *mark);
    let Some(castling) = &game.sides[side].castling else {
        return;
    };
    for (index, wing) in castling.wings.iter().enumerate() {
        if let Some(wing) = wing.filter(|_| state.castling & wing_right(side, index) != 0) {
            mark(wing.rook_from);
            mark(castling.king_from);
        }
    }
    if state.castling & king_unmoved(side) != 0 {
        mark(castling.king_from);
    }
}
