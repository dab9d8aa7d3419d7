//! Which of the search's short cuts a variant's rules make sound.

use super::parameters::Parameters;
use crate::definition::{Destination, Duty, Passing, Piece, Side, Verdict};
use crate::eval::Derived;
use crate::position::{Action, Board, Move};
use crate::variant::{Bitboard, Role, Tables};

pub(super) struct Policy {
    pub parameters: Parameters,
    pub holds_pieces: bool,
    /// The same board with more in hand is never worse.
    pub hands_dominate: bool,
    /// Mates come out of the blue, so it pays to look for them at every node.
    pub probes_mates: bool,
    /// Promotions gain material, and are searched with the captures.
    pub promotions_gain: bool,
    /// Some side must capture if it can, so it cannot always stand pat.
    pub forces_captures: bool,
    /// By piece: some promotion keeps all its moves, so declining one gains nothing.
    outgrown: Vec<bool>,
    /// No side can want to be without a move.
    moves_help: bool,
}

impl Policy {
    pub fn new<B: Bitboard>(tables: &Tables<B>) -> Policy {
        let definition = &tables.definition;
        let sides = || definition.sides.iter();
        let moves_help = sides()
            .all(|side| !side.endings.rewards_losing() && side.turn.must != Some(Duty::Capture));
        let more_never_hurts = moves_help
            && !tables.has_turn_rules
            && sides().all(|side| {
                let endings = &side.endings;
                endings.stalemate == Verdict::Loss
                    && !endings.stalemate_by_count
                    && endings.material.is_empty()
            });
        let lends_to_enemy =
            sides().any(|side| side.borrows.as_ref().is_some_and(|loan| loan.from_enemy));
        let outgrown = |piece: Piece| {
            let rules = tables.rules(piece);
            let goal = definition.sides[piece.side()].endings.goal.as_ref();
            let keeps_all = |choice: Piece| {
                let promoted = tables.rules(choice);
                rules
                    .moves
                    .iter()
                    .all(|movement| promoted.moves.contains(movement))
                    && rules
                        .two_legs
                        .iter()
                        .all(|legs| promoted.two_legs.contains(legs))
                    && rules.swaps.iter().all(|swap| promoted.swaps.contains(swap))
                    && Side::BOTH
                        .into_iter()
                        .all(|side| !tables.is_traded(side, choice))
                    && promoted.captured_as == rules.captured_as
                    && (promoted.royal, promoted.zone) == (rules.royal, rules.zone)
            };
            matches!(tables.choices(piece), [only] if !only.scarce && keeps_all(only.piece))
                && goal.is_none_or(|goal| !goal.pieces.contains(&definition.unmarked(piece.kind())))
                && !tables.traits(piece).flips
                && !lends_to_enemy
        };
        Policy {
            parameters: Parameters::of(definition),
            holds_pieces: definition.holds_pieces(),
            hands_dominate: moves_help
                && sides().all(|side| {
                    side.captures == Destination::Hand
                        && side.turn.must.is_none()
                        && side.turn.pass != Passing::Stuck
                }),
            probes_mates: definition.holds_pieces()
                && sides().all(|side| side.endings.checkmate == Verdict::Loss),
            promotions_gain: definition.pieces().all(|piece| !tables.traits(piece).flips),
            forces_captures: sides().any(|side| side.turn.must == Some(Duty::Capture)),
            outgrown: definition
                .pieces()
                .map(|piece| more_never_hurts && outgrown(piece))
                .collect(),
            moves_help,
        }
    }

    /// Whether a move declines a promotion that could only have added to the piece.
    #[inline]
    pub fn declines_for_nothing<B: Bitboard>(&self, tables: &Tables<B>, mv: Move) -> bool {
        mv.action() == Action::Step
            && self.outgrown[mv.piece().index()]
            && mv
                .from()
                .is_some_and(|from| tables.quiet_landing(mv.piece(), from).promote.has(mv.to()))
    }

    /// Whether a side surely has some move that is no worse than passing.
    #[inline]
    pub fn allows_null_move<B: Bitboard>(
        &self,
        derived: &Derived<B>,
        board: &Board<B>,
        side: Side,
    ) -> bool {
        let mut pieces = (board.sides[side] & !board.role(Role::Royal, side)).squares();
        self.moves_help
            && (!board.state.hands[side].is_empty()
                || pieces.any(|square| !derived.is_small(board.state.on(square))))
    }
}
