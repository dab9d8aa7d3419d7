//! A quick look for a mate in one, for the search's horizon.

use super::state::Kinds;
use super::{Board, CheckInfo, Move, Scope, Sink};
use crate::definition::{Piece, Square};
use crate::variant::{Bitboard, Class, Tables};

/// One leap from outside the king's steps hardly ever covers more flights than this.
const FLIGHTS_OF_A_LEAP: u32 = 2;

/// The enemy king's surroundings.
struct KingZone<'a, B> {
    tables: &'a Tables<B>,
    king: Square,
    /// The steps that the king could safely take now.
    flights: B,
    /// Where a piece might give a check that can neither be blocked nor taken by the king.
    posts: B,
}

impl<B: Bitboard> KingZone<'_, B> {
    /// Those of `targets` from which a piece gives check and covers every flight.
    #[inline(always)]
    fn closing(&self, piece: Piece, targets: B) -> B {
        let aimed = targets & self.posts & self.tables.origins(piece, self.king);
        aimed.filter(|to| {
            let motion = self.tables.motions.of(piece, to);
            (self.flights & !motion.reach).is_empty() && motion.captures.has(self.king)
        })
    }
}

impl<B: Bitboard> Sink<B> for (&KingZone<'_, B>, &mut Vec<Move>) {
    #[inline(always)]
    fn take(&mut self, leaving: Move, targets: B) {
        self.1
            .take(leaving, self.0.closing(leaving.piece(), targets));
    }
}

impl<B: Bitboard> Board<B> {
    /// A legal move that checkmates, for a side that is not in check. `scratch` is left as it was.
    ///
    /// It misses mates by a distant or discovered check, and those that need a line opened.
    pub fn mate_in_one(
        &self,
        tables: &Tables<B>,
        check_info: &CheckInfo<B>,
        scratch: &mut Vec<Move>,
    ) -> Option<Move> {
        let them = !self.turn();
        let king = self.king(them)?;
        if !tables.sides[them].guards_royal {
            return None;
        }
        let start = scratch.len();
        let steps = tables.cpu.run(
            #[inline(always)]
            || self.candidates(tables, check_info, king, scratch),
        );
        let mate = scratch[start..].iter().copied().find(|&mv| {
            self.stands_safe(tables, king, steps, mv)
                && self.after(tables, mv).is_mated(tables)
                && self.is_legal(tables, check_info, mv)
        });
        scratch.truncate(start);
        mate
    }

    /// Appends the checks that seem to leave no flight, and returns the king's steps.
    #[inline(always)]
    fn candidates(
        &self,
        tables: &Tables<B>,
        check_info: &CheckInfo<B>,
        king: Square,
        moves: &mut Vec<Move>,
    ) -> B {
        let (us, occupied) = (self.turn(), self.occupied());
        let motion = tables.motions.of(self.state.on(king), king);
        let steps = motion.captures & motion.quiet;
        let (mut attacked, mut origins) = (B::NONE, B::NONE);
        for from in self.sources_of(tables, steps).squares() {
            let motion = tables.motions.of(self.state.on(from), from);
            if (motion.reach & steps).any() {
                origins |= B::of(from);
                attacked |= if motion.reach == motion.captures {
                    motion.captures
                } else {
                    tables.motions.attacks(motion, occupied)
                };
            }
        }
        let flights = steps & !self.sides[!us] & !attacked;
        let leaps = tables.routes.sources(us, king).leaps & !self.sides[us];
        let outer = if flights.count() <= FLIGHTS_OF_A_LEAP {
            leaps & !steps
        } else {
            B::NONE
        };
        let posts = (leaps & steps & attacked) | outer;
        if posts.is_empty() {
            return steps;
        }
        let zone = KingZone {
            tables,
            king,
            flights,
            posts,
        };
        self.closing_drops(&zone, moves);
        // A stepper's quiet move is no attack, so the sources above do not show it.
        origins |= self.class(Class::Stepper) | self.sources_of(tables, outer);
        let scope = Scope {
            origins,
            drops: B::NONE,
            other_captures: false,
            other_quiets: false,
            ..Scope::onto(posts)
        };
        self.generate(tables, check_info, &scope, &mut (&zone, moves));
        steps
    }

    /// Our pieces that might attack one of some squares.
    #[inline(always)]
    fn sources_of(&self, tables: &Tables<B>, squares: B) -> B {
        let us = self.turn();
        let (mut near, mut far) = (B::NONE, B::NONE);
        for square in squares.squares() {
            let sources = tables.routes.sources(us, square);
            near |= sources.leaps;
            far |= sources.routes;
        }
        (near & self.sides[us]) | (far & self.distant(us))
    }

    /// Not all of these need be legal: the generator would spend most of its time proving that.
    #[inline(always)]
    fn closing_drops(&self, zone: &KingZone<B>, moves: &mut Vec<Move>) {
        let (tables, us, empty) = (zone.tables, self.turn(), !self.occupied());
        let hostages = self.state.prisons[us].kinds;
        let held = self.state.hands[us].kinds;
        for kind in Kinds(held | self.captives(tables, us).kinds) {
            for face in tables.faces(kind.of(us)) {
                if !face.may_mate {
                    continue;
                }
                let leaving = if held >> kind.index() & 1 == 1 {
                    Some(Move::dropping(face.piece))
                } else {
                    Kinds(tables.sides[us].ransoms[kind.index() % 64] & hostages)
                        .next()
                        .map(|released| Move::exchanging(face.piece, released))
                };
                if let Some(leaving) = leaving {
                    moves.take(leaving, zone.closing(face.piece, face.squares & empty));
                }
            }
        }
    }

    /// Whether neither the king nor a piece free of pins could take the checking piece.
    fn stands_safe(&self, tables: &Tables<B>, king: Square, steps: B, mv: Move) -> bool {
        let (us, to) = (self.turn(), mv.to());
        let from = mv.from().map_or(B::NONE, B::of);
        let occupied = self.occupied() ^ from;
        let mut takers = self.attackers(tables, to, !us, occupied) & !B::of(king);
        if takers.any() {
            self.masked_routes(tables, king, |pinned, _| takers &= !pinned);
        }
        takers.is_empty()
            && (from.is_empty()
                || !steps.has(to)
                || (self.attackers(tables, to, us, occupied) & !from).any())
    }
}

#[cfg(test)]
mod tests {
    use crate::position::tests::random_positions;
    use crate::position::with_board;

    #[test]
    fn most_mates_in_one_are_found_and_none_is_false() {
        let (mut mates, mut found) = (0, 0);
        random_positions(4, |position| {
            if position.in_check() {
                return;
            }
            let mut mating = position.legal_moves();
            mating.retain(|&mv| position.after(mv).is_mated());
            let claim = with_board!(position, |tables, board| board.mate_in_one(
                tables,
                &board.check_info(tables),
                &mut Vec::new()
            ));
            assert!(
                claim.is_none_or(|mv| mating.contains(&mv)),
                "{}",
                position.fen()
            );
            mates += usize::from(!mating.is_empty());
            found += usize::from(claim.is_some());
        });
        assert!(mates > 200 && found * 2 > mates, "{found} of {mates}");
    }
}
