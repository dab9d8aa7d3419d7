//! The finer terms of games without free drops. A set of weights that gives them no worth does not pay for them.

mod imbalance;
mod pawns;
mod targets;
#[cfg(test)]
mod tests;

use super::Derived;
use super::army::Army;
use super::terms::{FILE_PLACE, KING_PROSPECTS, SPACE, Tally};
use crate::position::Board;
use crate::variant::{Bitboard, Tables};

impl<B: Bitboard> Derived<B> {
    /// All but those of [`Derived::targets`], which needs each piece's attacks.
    #[inline(always)]
    pub(super) fn details(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        army: &Army<B>,
        enemy: &Army<B>,
        tally: &mut impl Tally,
    ) {
        let (side, metrics) = (army.side, &self.metrics);
        self.pawns(tables, board, army, enemy, tally);
        self.imbalance(board, army, enemy, tally);

        let held = enemy.by_small | (enemy.twice & !army.twice);
        tally.count(SPACE, (army.all() & enemy.all() & !held).count());
        let room = metrics.room[side] & !army.small & !enemy.by_small;
        tally.add(
            SPACE + 1,
            room.count() as i32 as f32 * army.heavy / self.heavy_at_start,
        );

        let Some(king) = board.king(side) else { return };
        let (file, at_home) = (
            metrics.file_centrality[king.index()],
            f32::from(metrics.advance[side][king.index()] == 0.0),
        );
        for (row, amount) in [file, file * file, file * at_home, file * file * at_home]
            .into_iter()
            .enumerate()
        {
            tally.add(FILE_PLACE + 4 + row, amount);
        }
        let rights = board.state.castling;
        let mut ways = tables.castles.ways[side].iter();
        tally.add(
            KING_PROSPECTS,
            f32::from(rights != 0 && ways.any(|way| rights & way.right != 0)),
        );
        let nearer = metrics.rings[king.index()]
            .iter()
            .position(|&ring| (ring & army.small).any());
        let steps = nearer.unwrap_or(3) as u32 * u32::from(army.small.any());
        tally.count(KING_PROSPECTS + 1, steps);
    }
}
