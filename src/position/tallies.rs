//! What some games count beside the pieces: checks, passes, unmoved pieces, and the plies of a counting rule.

use super::{Action, Board, Move};
use crate::definition::{Count, Counting, Kind, Piece, Side};
use crate::variant::{Bitboard, Tables, king_unmoved};

/// What a move did, as far as the board after it no longer tells.
pub(super) struct MoveSummary<B> {
    mv: Move,
    /// The piece as it was picked up from the board.
    moved: Option<Piece>,
    victim: Option<Piece>,
    /// The squares whose pieces it moved or took.
    touched: B,
}

impl<B: Bitboard> Board<B> {
    pub(super) fn summarise(&self, tables: &Tables<B>, mv: Move) -> MoveSummary<B> {
        let touched = if mv.is_ordinary() {
            B::gather(mv.from()) | B::of(mv.to())
        } else {
            let effects = self.effects(tables, mv);
            B::gather(
                effects
                    .lifted()
                    .chain(effects.captured())
                    .map(|(_, square)| square),
            )
        };
        MoveSummary {
            mv,
            moved: mv.from().map(|from| self.state.on(from)),
            victim: self.victim(tables, mv),
            touched,
        }
    }

    /// Brings the tallies up to date, once the pieces have moved.
    pub(super) fn tally(&mut self, tables: &Tables<B>, summary: &MoveSummary<B>) {
        let (mover, mv) = (!self.turn(), summary.mv);
        let rules = &tables.definition.sides[mover];
        if rules.endings.checks.is_some() && self.in_check(tables, !mover) {
            self.set_checks(mover, self.state.checks[mover].saturating_add(1));
        }
        self.state.passes = match mv.action() {
            Action::Pass if self.is_challenged(tables, mover) => 2,
            Action::Pass => self.state.passes.saturating_add(1),
            _ => 0,
        };
        if let Some((from, moved)) = mv.from().zip(summary.moved)
            && tables.rules(moved).resets_if_irreversible
            && from != mv.to()
            && !tables.motions.of(moved, mv.to()).roam.has(from)
        {
            self.state.clock = 0;
        }
        if let Some(rule) = rules
            .castling
            .as_ref()
            .filter(|rule| rule.placed && mv.is_drop())
        {
            for way in &tables.castles.ways[mover] {
                let pair = [(way.king_from, way.king), (way.wing.rook_from, way.rook)];
                if pair
                    .iter()
                    .all(|&(square, piece)| self.state.at(square) == Some(piece))
                    && pair.iter().any(|&(square, _)| square == mv.to())
                {
                    let king = if rule.dropped_rooks {
                        king_unmoved(mover)
                    } else {
                        0
                    };
                    self.set_castling(self.state.castling | way.right | king);
                }
            }
        }
        for side in Side::BOTH {
            if tables.sides[side].turn.tracks_unmoved
                && (self.state.unmoved[side] != 0 || self.state.castling != 0)
            {
                self.keep_unmoved(tables, side, self.unmoved(tables, side) & !summary.touched);
            }
        }
        if tables.has_rare_endings {
            self.advance_count(tables, summary);
        }
    }

    /// A count begins on the turn of the side that it protects, and begins again when that is left with one piece.
    fn advance_count(&mut self, tables: &Tables<B>, summary: &MoveSummary<B>) {
        let (us, pieces) = (self.turn(), self.occupied().count());
        let rule = |side: Side| tables.definition.sides[side].endings.counting.as_ref();
        let is_lone = |side: Side| self.sides[side].count() == 1;
        let begun = |side: Side, rule: &Counting| {
            let plies = if rule.from_pieces && is_lone(side) {
                (2 * pieces).min(u8::MAX.into()) as u8
            } else {
                0
            };
            Some(Count {
                limit: 2 * self.count_limit(tables, side, rule)?,
                plies,
            })
        };
        let mut count = self.state.count;
        if count.limit > 0 {
            count.plies = count.plies.saturating_add(1);
        }
        // A lone piece that takes the last obstacle to the count has made the count's first move.
        if let Some((rule, victim)) = rule(!us).zip(summary.victim)
            && rule.from_pieces
            && is_lone(!us)
            && rule
                .unless
                .contains(&tables.definition.unmarked(victim.kind()))
            && let Some(new) = begun(!us, rule)
        {
            count = Count {
                plies: new.plies - 1,
                ..new
            };
        }
        let changed = summary.victim.is_some()
            || summary
                .moved
                .is_some_and(|moved| moved != summary.mv.piece());
        if count.limit == 0 || (changed && is_lone(us)) {
            count = rule(us).and_then(|rule| begun(us, rule)).unwrap_or(count);
        }
        self.state.count = count;
    }

    /// In how many moves `side` must be mated, if its count can begin.
    fn count_limit(&self, tables: &Tables<B>, side: Side, rule: &Counting) -> Option<u8> {
        let is_one_of = |square, kinds: &[Kind]| {
            kinds.contains(&tables.definition.unmarked(self.state.on(square).kind()))
        };
        let among = |squares: B, kinds| squares.filter(|square| is_one_of(square, kinds));
        let mut pieces = self.occupied().squares();
        if !self.sides[!side].several() || pieces.any(|square| is_one_of(square, &rule.unless)) {
            None
        } else if self.sides[side].several() {
            rule.moves
        } else {
            let mut rows = rule.lone.iter();
            let row =
                rows.find(|row| among(self.sides[!side], &row.pieces).count() >= row.count.into());
            row.map(|row| row.moves)
        }
    }
}
