//! What the terms share about one side: its attacks, and what it can drop.

use crate::definition::Side;
use crate::position::Board;
use crate::variant::{Bitboard, Role};

/// One side's pieces on the board.
#[derive(Clone, Copy)]
pub(super) struct Army<B> {
    pub side: Side,
    /// Squares attacked, and attacked twice, without the royal pieces.
    pub once: B,
    pub twice: B,
    pub by_royals: B,
    pub by_small: B,
    pub small: B,
    /// Where a piece could move to and check.
    pub checks: B,
    /// The value of its larger pieces, in pawns.
    pub heavy: f32,
    pub reserve: Reserve,
}

/// What one side has ready to drop.
#[derive(Clone, Copy, Default)]
pub(super) struct Reserve {
    pub force: f32,
    /// As bits.
    pub kinds: u64,
}

impl<B: Bitboard> Army<B> {
    #[inline(always)]
    pub fn attack(&mut self, squares: B) {
        self.twice |= self.once & squares;
        self.once |= squares;
    }

    #[inline(always)]
    pub fn all(&self) -> B {
        self.once | self.by_royals
    }

    /// Its pieces that are neither small nor royal.
    #[inline(always)]
    pub fn officers(&self, board: &Board<B>) -> B {
        board.sides[self.side] & !board.role(Role::Royal, self.side) & !self.small
    }
}
