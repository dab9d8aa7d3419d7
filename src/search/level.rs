//! Playing below full strength: a smaller search, and a blurred view of positions.

use crate::variant::keys::scatter;

/// Full strength. The lowest level is 1.
pub(crate) const MAX_LEVEL: u8 = 10;

/// Nodes a move and the most that an evaluation is off, for each level below the highest.
const LADDER: [(u64, i32); MAX_LEVEL as usize - 1] = [
    (1, 500),
    (90, 340),
    (200, 225),
    (460, 140),
    (1_000, 85),
    (2_000, 50),
    (4_000, 20),
    (9_000, 0),
    (21_000, 0),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handicap {
    pub nodes: Option<u64>,
    blur: i32,
    seed: u64,
}

impl Handicap {
    pub fn new(level: u8, seed: u64) -> Handicap {
        let rung = LADDER.get(usize::from(level.saturating_sub(1)));
        Handicap {
            nodes: rung.map(|rung| rung.0),
            blur: rung.map_or(0, |rung| rung.1),
            seed: rung.filter(|rung| rung.1 > 0).map_or(0, |_| scatter(seed)),
        }
    }

    /// The same for each visit to a position, so that the search stays consistent.
    #[inline]
    pub fn error(&self, key: u64) -> i32 {
        if self.blur == 0 {
            return 0;
        }
        (scatter(key ^ self.seed) % (2 * self.blur as u64 + 1)) as i32 - self.blur
    }
}
