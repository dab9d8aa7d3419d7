//! What stops each small piece, what helps it on, and what its next step would attack.

use crate::eval::Derived;
use crate::eval::army::Army;
use crate::eval::terms::{BLOCKED, FILE_PLACE, PASSER_HELP, PUSH_THREAT, STORM, Tally};
use crate::position::Board;
use crate::variant::{Bitboard, Tables};

impl<B: Bitboard> Derived<B> {
    #[inline(always)]
    pub(super) fn pawns(
        &self,
        tables: &Tables<B>,
        board: &Board<B>,
        army: &Army<B>,
        enemy: &Army<B>,
        tally: &mut impl Tally,
    ) {
        let (side, metrics, occupied) = (army.side, &self.metrics, board.occupied());
        let safe = !occupied & !enemy.by_small & (army.all() | !enemy.all());
        let (mut stops, mut pushes, mut places) = (B::NONE, B::NONE, [0.0; 4]);
        for square in army.small.squares() {
            let piece = board.state.on(square);
            let outlook = self.outlook(piece, square);
            stops |= B::of(outlook.stop);
            let attacks = tables.motions.leaps(piece, outlook.stop);
            pushes |= if safe.has(outlook.stop) {
                attacks
            } else {
                B::NONE
            };
            let file = metrics.file_centrality[square.index()];
            let advance = metrics.advance[side][square.index()].powi(2);
            let amounts = [file, file * file, file * advance, file * file * advance];
            places = std::array::from_fn(|row| places[row] + amounts[row]);
            if (outlook.path & enemy.small).any() {
                continue;
            }
            let sentries = outlook.front & enemy.small;
            if sentries.any() {
                let helped = (outlook.supports & army.small).count() >= sentries.count();
                tally.add(PASSER_HELP + 7, advance * f32::from(helped));
                continue;
            }
            tally.add(PASSER_HELP, advance * (file - 0.5));
            let facts = [
                army.by_small.has(square),
                (outlook.abreast & army.small).any(),
                (outlook.path & army.small).any(),
                (outlook.path & board.sides[!side]).any(),
                army.all().has(square),
                side == board.turn(),
            ];
            for (row, fact) in facts.into_iter().enumerate() {
                tally.add(PASSER_HELP + 1 + row, advance * f32::from(fact));
            }
        }
        for (row, amount) in places.into_iter().enumerate() {
            tally.add(FILE_PLACE + row, amount);
        }
        tally.count(BLOCKED, (stops & occupied).count());
        tally.count(
            BLOCKED + 1,
            (stops & enemy.small & metrics.home[!side]).count(),
        );
        tally.count(BLOCKED + 2, (army.small & enemy.by_small).count());
        let row = PUSH_THREAT + usize::from(side != board.turn());
        tally.count(row, (pushes & enemy.officers(board)).count());
        if let Some(king) = board.king(!side) {
            let [near, next, _] = metrics.rings[king.index()];
            tally.count(STORM, (stops & (near | next) & !occupied).count());
            tally.count(STORM + 1, (stops & (near | next) & occupied).count());
        }
    }
}
