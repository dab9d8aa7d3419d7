//! What one larger piece bears on, directly and through another.

use crate::definition::Square;
use crate::eval::Derived;
use crate::eval::army::Army;
use crate::eval::character::Grade;
use crate::eval::terms::{TARGETS, TRAPPED, Tally, X_RAY};
use crate::position::Board;
use crate::variant::{Bitboard, Role, Tables};

impl<B: Bitboard> Derived<B> {
    #[inline(always)]
    pub(in crate::eval) fn targets(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        [army, enemy]: [&Army<B>; 2],
        square: Square,
        attacks: B,
        tally: &mut impl Tally,
    ) {
        let character = |square| &self.profiles[board.state.on(square).index()].character;
        let (piece, prey) = (character(square), enemy.officers(board));
        let (grade, waits) = (piece.grade as usize, army.side != board.turn());
        let open = attacks & !enemy.by_small;
        tally.count(TARGETS + 3 * grade, (open & enemy.small).count());
        tally.count(
            TARGETS + 3 * grade + 1 + usize::from(waits),
            (open & prey).count(),
        );
        let safe = open & !board.sides[army.side] & (!enemy.all() | army.twice);
        if !safe.several() {
            tally.add(TRAPPED + 2 * grade + usize::from(safe.any()), 1.0);
        }

        let screens = attacks & board.occupied() & !army.small & !enemy.small;
        if piece.grade == Grade::Leaper || screens.is_empty() {
            return;
        }
        let motion = board.motion(tables, square);
        let beyond = tables.motions.attacks(motion, board.occupied() & !screens) & !attacks;
        let victims = (beyond & prey).squares();
        let dearer = victims.filter(|&victim| character(victim).value > piece.value + 1.0);
        tally.count(
            X_RAY + 3 * grade,
            (beyond & board.role(Role::Royal, enemy.side)).count(),
        );
        tally.count(X_RAY + 3 * grade + 1, dearer.count() as u32);
        tally.count(X_RAY + 3 * grade + 2, (beyond & !army.small).count());
    }
}
