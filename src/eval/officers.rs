//! The larger pieces one by one, in games where they stay on the board long enough for their posts to matter.

use super::Derived;
use super::army::Army;
use super::character::Grade;
use super::terms::{
    CONFINED, CORNER, GRADE_CHECKS, GRADE_MOBILITY, HARRIED, KING_ATTACKERS, OPEN_FILE, OUTPOST,
    Tally,
};
use crate::definition::Square;
use crate::position::Board;
use crate::variant::{Bitboard, Role, Tables};

impl<B: Bitboard> Derived<B> {
    #[inline(always)]
    pub(super) fn officers(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        army: &Army<B>,
        enemy: &Army<B>,
        tally: &mut impl Tally,
    ) {
        let (side, occupied, metrics) = (army.side, board.occupied(), &self.metrics);
        let (safe, prey) = (!army.small & !enemy.by_small, enemy.officers(board));
        let king = board.king(!side);
        let zone = king.map_or(B::NONE, |king| {
            let [near, next, _] = metrics.rings[king.index()];
            near | (next & !enemy.twice & !enemy.by_small)
        });
        let (mut attackers, mut force, mut regions, mut harried) = (0, 0.0, B::NONE, 0);
        for square in army.officers(board).squares() {
            let piece = board.state.on(square);
            let character = &self.profiles[piece.index()].character;
            let grade = character.grade as usize;
            let attacks = tables
                .motions
                .attacks(board.motion(tables, square), occupied);
            let moves = (attacks & safe).count() as i32 as f32;
            tally.add(GRADE_MOBILITY + 2 * grade, moves);
            tally.add(GRADE_MOBILITY + 2 * grade + 1, moves.sqrt());
            if self.weighs_details {
                self.targets(tables, board, [army, enemy], square, attacks, tally);
            }
            if (attacks & zone).any() {
                (attackers, force) = (attackers + 1, force + character.force);
            }
            for victim in (attacks & prey).squares() {
                let worth = self.profiles[board.state.on(victim).index()]
                    .character
                    .value;
                harried += u32::from(worth > character.value + 1.0);
            }
            if let Some(king) = king
                && let posts = attacks & !board.sides[side] & !enemy.all()
                && (posts & tables.origins(piece, king)).any()
            {
                let back = tables.motions.of(piece.kind().of(!side), king);
                let checks = posts & tables.motions.attacks(back, occupied);
                tally.add(GRADE_CHECKS + grade, f32::from(checks.any()));
            }
            if matches!(character.grade, Grade::Line | Grade::Major) {
                let file = metrics.files[square.index()] & (army.small | enemy.small);
                let row = OPEN_FILE + 2 * usize::from(character.grade == Grade::Major);
                tally.add(row, f32::from((file & army.small).is_empty()));
                tally.add(row + 1, f32::from(file.is_empty()));
            } else if (army.by_small & metrics.enemy_half[side]).has(square) {
                let reaches = |from| {
                    let outlook = self.outlook(board.state.on(from), from);
                    (outlook.front & !outlook.path).has(square)
                };
                tally.add(
                    OUTPOST + grade,
                    f32::from(!enemy.small.squares().any(reaches)),
                );
            }
            if character.grade == Grade::Confined {
                let region = self.outlook(piece, square).path;
                tally.add(CONFINED, f32::from(regions.any() && !regions.has(square)));
                tally.count(CONFINED + 1, (region & army.small).count());
                regions |= region;
            }
        }
        tally.add(KING_ATTACKERS + attackers.min(4), 1.0);
        tally.add(KING_ATTACKERS + 5, force * force);
        tally.count(HARRIED + usize::from(side != board.turn()), harried);
        let defenders = board.sides[!side] & !board.role(Role::Royal, !side);
        if let Some(king) = king.filter(|_| defenders.is_empty() && enemy.reserve.kinds == 0) {
            tally.add(CORNER, self.cornering(board, army, king, regions));
        }
    }

    /// How near an army is to mating a bare king, from 0 to 1. `regions` is what its confined pieces reach.
    ///
    /// The bonus must be large to steer the mate. So an army that wins more easily has all of it, or it would
    /// give up material to earn it.
    #[inline(never)]
    fn cornering(&self, board: &Board<B>, army: &Army<B>, king: Square, regions: B) -> f32 {
        let officers = army.officers(board);
        let mates = |square| {
            self.profiles[board.state.on(square).index()]
                .character
                .mates
        };
        let corners = (regions & self.metrics.corners).squares();
        match corners
            .map(|corner| self.metrics.taxicab(king, corner))
            .min()
        {
            _ if officers.squares().any(mates) => 1.0,
            Some(_) if officers.several() && army.small.any() => 1.0,
            Some(steps) if officers.several() => (1.0 - f32::from(steps) / 8.0).max(0.0),
            _ => 0.0,
        }
    }
}
