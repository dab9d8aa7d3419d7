//! Making a move.

use super::effects::{Effect, rights_after_drop};
use super::state::EnPassant;
use super::{Board, Move};
use crate::definition::{Destination, Piece, Square};
use crate::variant::{Bitboard, Tables, keys};

impl<B: Bitboard> Board<B> {
    /// The position after a move, which need not keep the mover's king safe.
    pub fn after(&self, tables: &Tables<B>, mv: Move) -> Self {
        let mut next = *self;
        next.play(tables, mv);
        next
    }

    /// Ordinary moves skip their list of effects, and are tested against it.
    #[inline(always)]
    pub fn play(&mut self, tables: &Tables<B>, mv: Move) {
        if tables.keeps_tallies {
            self.play_with_tallies(tables, mv);
        } else {
            self.move_pieces(tables, mv);
        }
    }

    #[cold]
    #[inline(never)]
    fn play_with_tallies(&mut self, tables: &Tables<B>, mv: Move) {
        let summary = self.summarise(tables, mv);
        self.move_pieces(tables, mv);
        self.tally(tables, &summary);
    }

    #[inline(always)]
    fn move_pieces(&mut self, tables: &Tables<B>, mv: Move) {
        match mv.from() {
            _ if !mv.is_ordinary() => self.play_effects(tables, mv),
            None => self.play_drop(tables, mv),
            Some(from) => self.play_step(tables, mv, from),
        }
    }

    #[cold]
    #[inline(never)]
    fn play_effects(&mut self, tables: &Tables<B>, mv: Move) {
        let effects = self.effects(tables, mv);
        self.pass();
        for effect in effects.iter() {
            match effect {
                Effect::Lift(piece, square) | Effect::Capture(piece, square) => {
                    self.lift(tables, piece, square);
                }
                Effect::Place(piece, square) => self.put(tables, piece, square),
                Effect::AddToHand(piece) => self.add_to_hand(piece),
                Effect::TakeFromHand(piece) => self.take_from_hand(piece),
                Effect::Imprison(piece) => self.imprison(piece),
                Effect::Free(piece) => self.free(piece),
                Effect::Castling(rights) => self.set_castling(rights),
                Effect::Strike(square) => self.set_strike(square),
                Effect::ResetClock => self.state.clock = 0,
                Effect::DoubleStep(capture) => self.offer_en_passant(tables, capture),
            }
        }
    }

    #[inline(always)]
    fn play_step(&mut self, tables: &Tables<B>, mv: Move, from: Square) {
        let (to, piece, moved) = (mv.to(), mv.piece(), self.state.on(from));
        let traits = tables.traits(moved);
        if piece != moved && traits.promotes_from_prison {
            return self.play_effects(tables, mv);
        }
        let victim = self.state.at(to);
        if victim.is_some_and(|victim| tables.traits(victim).starts_ban) {
            return self.play_effects(tables, mv);
        }
        let double_step = match victim {
            None if traits.en_passant && piece == moved => self.double_step(tables, from, to),
            _ => None,
        };
        self.pass();
        if let Some(victim) = victim {
            self.capture(tables, victim, to);
        }
        self.lift(tables, moved, from);
        self.put(tables, piece, to);
        if traits.resets_clock || (piece != moved && !traits.flips) {
            self.state.clock = 0;
        }
        if self.state.castling != 0 {
            let kept = &tables.castles.kept;
            self.set_castling(self.state.castling & kept[from.index()] & kept[to.index()]);
        }
        if let Some(capture) = double_step {
            self.offer_en_passant(tables, capture);
        }
    }

    /// Hands the turn over and changes nothing on the board.
    #[inline(always)]
    pub fn pass(&mut self) {
        let state = &mut self.state;
        if let Some(capture) = state.en_passant.take() {
            state.board_key ^= keys::en_passant(capture.passed);
        }
        if let Some(square) = state.strike {
            std::hint::cold_path();
            state.board_key ^= keys::strike(square);
            state.strike = None;
        }
        state.turn = !state.turn;
        state.board_key ^= keys::SECOND_TO_MOVE;
        state.ply = state.ply.saturating_add(1);
        state.clock = state.clock.saturating_add(1);
    }

    #[inline(always)]
    fn capture(&mut self, tables: &Tables<B>, victim: Piece, square: Square) {
        self.lift(tables, victim, square);
        self.state.clock = 0;
        let traits = tables.traits(victim);
        match traits.fate {
            Destination::Nowhere => {}
            Destination::Hand => self.add_to_hand(traits.captured_as.of(!victim.side())),
            Destination::Prison => self.imprison(traits.captured_as.of(victim.side())),
        }
    }

    #[inline(always)]
    fn play_drop(&mut self, tables: &Tables<B>, mv: Move) {
        let (piece, to) = (mv.piece(), mv.to());
        self.pass();
        self.take_from_hand(tables.traits(piece).dropped_from.of(piece.side()));
        self.put(tables, piece, to);
        self.state.clock = 0;
        if self.state.castling != 0 {
            self.set_castling(rights_after_drop(tables, self.state.castling, piece, to));
        }
    }

    /// Records a double step if it can be taken: only then is the position another one.
    #[inline(never)]
    pub(super) fn offer_en_passant(&mut self, tables: &Tables<B>, capture: EnPassant) {
        self.state.en_passant = Some(capture);
        let mut first = None;
        self.en_passant_moves(tables, B::ALL, &mut |mv| first = first.or(Some(mv.to())));
        self.state.en_passant = first.map(|passed| EnPassant { passed, ..capture });
        self.state.board_key ^= first.map_or(0, keys::en_passant);
    }
}

#[cfg(test)]
mod tests {
    use crate::position::tests::{game, random_positions};
    use crate::position::{Board, with_board};

    #[test]
    fn the_fast_path_does_what_the_effects_say() {
        random_positions(1, |position| {
            let moves = position.legal_moves();
            with_board!(position, |tables, board| {
                assert_eq!(*board, Board::from_setup(tables, &board.setup(tables)));
                for &mv in moves.iter().step_by(3) {
                    let mut plain = *board;
                    plain.play_effects(tables, mv);
                    if tables.keeps_tallies {
                        plain.tally(tables, &board.summarise(tables, mv));
                    }
                    assert_eq!(board.after(tables, mv), plain, "{mv:?} in {position:?}");
                }
            });
        });
    }

    #[test]
    fn castling_is_two_journeys() {
        let game = game("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "");
        let (position, shape) = (
            game.position(),
            &game.position().variant().definition().board,
        );
        let effects = position.effects(position.move_by_squares("e1g1").unwrap());
        let names = effects
            .journeys()
            .map(|(from, to)| shape.name(from) + &shape.name(to));
        assert_eq!(names.collect::<Vec<_>>(), ["e1g1", "h1f1"]);
    }
}
