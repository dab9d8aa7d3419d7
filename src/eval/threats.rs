//! What a quiet move flees, braves and attacks, for the search's ordering of moves.

use super::{Derived, Memory};
use crate::definition::Square;
use crate::position::{Board, Move};
use crate::variant::{Bitboard, Tables};

/// The board as the side to move sees it.
#[derive(Clone, Copy)]
pub(crate) struct Threats<B> {
    attacked: B,
    by_small: B,
    guarded: B,
    guarded_twice: B,
    /// The enemy's pieces that are worth attacking.
    prey: B,
    /// Two bits for each square: far from the kings, near the own, near the enemy's, or beside it.
    zones: [B; 2],
}

impl<B: Bitboard> Threats<B> {
    /// The values of [`Threats::class`].
    pub const CLASSES: usize = 4 * 6 * 4 * 3;

    pub const NONE: Self = Threats {
        attacked: B::NONE,
        by_small: B::NONE,
        guarded: B::NONE,
        guarded_twice: B::NONE,
        prey: B::NONE,
        zones: [B::NONE; 2],
    };

    /// A number that moves share if they are alike in tactics, wherever they are made.
    #[inline(always)]
    pub fn class(&self, tables: &Tables<B>, mv: Move) -> usize {
        let to = B::of(mv.to());
        let on = |squares: B| usize::from((squares & to).any());
        let (origin, support) = match mv.from() {
            None => (0, self.guarded),
            Some(from) => {
                let attacked = self.attacked.has(from);
                let hangs = self.by_small.has(from) | (attacked & !self.guarded.has(from));
                // The mover is itself one of the guards of its target.
                (
                    1 + usize::from(attacked) + usize::from(hangs),
                    self.guarded_twice,
                )
            }
        };
        let target = (on(self.attacked) + on(self.by_small)) * 2 + on(support);
        let zone = on(self.zones[0]) + 2 * on(self.zones[1]);
        let hit = tables.motions.leaps(mv.piece(), mv.to()) & self.prey;
        let hits = usize::from(hit.any()) + usize::from(hit.several());
        ((origin * 6 + target) * 4 + zone) * 3 + hits
    }
}

impl<B: Bitboard> Derived<B> {
    pub fn threats(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        memory: &mut Memory<B>,
    ) -> Threats<B> {
        let [mover, waiter] = self.armies(tables, board, memory);
        let [own, enemy] = [mover.side, waiter.side].map(|side| {
            let rings = |king: Square| self.metrics.rings[king.index()];
            board.king(side).map_or([B::NONE; 3], rings)
        });
        let near_enemy = enemy[0] | enemy[1];
        Threats {
            attacked: waiter.all(),
            by_small: waiter.by_small,
            guarded: mover.all(),
            guarded_twice: mover.twice | (mover.once & mover.by_royals),
            prey: board.sides[waiter.side] & !waiter.small,
            zones: [enemy[0] | ((own[0] | own[1]) & !near_enemy), near_enemy],
        }
    }
}
