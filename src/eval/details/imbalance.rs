//! How the worth of a piece, or of a lead, depends on what else is left.

use crate::eval::Derived;
use crate::eval::army::Army;
use crate::eval::character::Grade;
use crate::eval::terms::{IMBALANCE, LEAD, Tally};
use crate::position::Board;
use crate::variant::Bitboard;

/// A lead counts from the first of these, in pawns, and up to the second.
const LEADS: [f32; 2] = [0.6, 3.0];

impl<B: Bitboard> Derived<B> {
    #[inline(always)]
    pub(super) fn imbalance(
        &self,
        board: &Board<B>,
        army: &Army<B>,
        enemy: &Army<B>,
        tally: &mut impl Tally,
    ) {
        let character = |square| &self.profiles[board.state.on(square).index()].character;
        let mut counts = [0.0_f32; 4];
        for square in army.officers(board).squares() {
            // A value that the definition gives is not second-guessed.
            counts[character(square).grade as usize] += character(square).traits[1];
        }
        let [own, theirs] = [army, enemy].map(|army| army.small.count() as i32 as f32);
        // Each is about nothing in the middle of a game.
        let others = [
            own / self.small_at_start - 0.6,
            theirs / self.small_at_start - 0.6,
            2.0 * enemy.heavy / self.heavy_at_start - 0.5,
        ]
        .map(|share| share.min(0.5));
        for (grade, count) in counts.into_iter().enumerate() {
            for (row, other) in others.into_iter().enumerate() {
                tally.add(IMBALANCE + 4 * grade + row, count * other);
            }
            tally.add(IMBALANCE + 4 * grade + 3, f32::from(count > 1.0));
        }

        let lead = army.heavy + own - enemy.heavy - theirs;
        if lead < LEADS[0] {
            return;
        }
        let lead = lead.min(LEADS[1]);
        let lone_confined = |army: &Army<B>| {
            let pieces = army.officers(board);
            let first = pieces.squares().next().filter(|_| !pieces.several());
            first.filter(|&square| character(square).grade == Grade::Confined)
        };
        let opposite =
            lone_confined(army)
                .zip(lone_confined(enemy))
                .is_some_and(|(ours, theirs)| {
                    !self.outlook(board.state.on(ours), ours).path.has(theirs)
                });
        tally.add(LEAD, lead * (own.min(5.0) - 3.0));
        tally.add(LEAD + 1, lead * f32::from(opposite));
        tally.add(LEAD + 2, lead * f32::from(army.heavy + enemy.heavy == 0.0));
    }
}
