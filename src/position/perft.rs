//! Counting move sequences.

use super::{Board, Move, Position, Scope, with_board};
use crate::variant::{Bitboard, Tables};

impl Position {
    /// The number of legal move sequences of `depth` plies. Only endings that leave no legal move cut it short.
    ///
    /// ```
    /// use komadai::{Position, Variant};
    ///
    /// assert_eq!(Position::start(&Variant::load("shogi")?).perft(3), 25_470);
    /// # Ok::<(), komadai::DefinitionError>(())
    /// ```
    pub fn perft(&self, depth: u8) -> u64 {
        if depth == 0 {
            1
        } else if self.lists_each_route() {
            self.legal_moves()
                .into_iter()
                .map(|mv| self.after(mv).perft(depth - 1))
                .sum()
        } else if depth == 1 {
            self.legal_moves().len() as u64
        } else {
            with_board!(self, |tables, board| perft(
                tables,
                board,
                depth,
                &mut Vec::new()
            ))
        }
    }

    /// [`Position::perft`], or `None` if it is `stopped` first.
    pub(crate) fn perft_until(&self, depth: u8, stopped: &dyn Fn() -> bool) -> Option<u64> {
        // Too short to need stopping.
        if depth <= 2 {
            return Some(self.perft(depth));
        } else if stopped() {
            return None;
        }
        let moves = self.legal_moves().into_iter();
        moves
            .map(|mv| self.after(mv).perft_until(depth - 1, stopped))
            .sum()
    }
}

/// `stack` holds the move lists of all plies, so that no node allocates. `depth` is at least 2.
fn perft<B: Bitboard>(
    tables: &Tables<B>,
    board: &Board<B>,
    depth: u8,
    stack: &mut Vec<Move>,
) -> u64 {
    let start = stack.len();
    board.list(tables, &board.check_info(tables), &Scope::ALL, stack);
    let mut count = 0;
    if depth == 2 {
        count = count_replies(tables, board, &stack[start..]);
    } else {
        for index in start..stack.len() {
            count += perft(tables, &board.after(tables, stack[index]), depth - 1, stack);
        }
    }
    stack.truncate(start);
    count
}

fn count_replies<B: Bitboard>(tables: &Tables<B>, board: &Board<B>, moves: &[Move]) -> u64 {
    tables.cpu.run(
        #[inline(always)]
        || {
            let mut count = 0;
            for &mv in moves {
                let mut next = *board;
                next.play(tables, mv);
                next.generate(tables, &next.check_info(tables), &Scope::ALL, &mut count);
            }
            count
        },
    )
}
