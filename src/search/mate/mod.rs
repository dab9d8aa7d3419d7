//! Mating problems: the side to move must win, and give check with every move.

mod cycles;
mod finder;
mod futile;
mod hands;
mod line;
mod problem;
mod prover;
mod status;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod tsume;

use super::timer::Timer;
use super::{Limits, Signals};
use crate::position::{Board, Move, Position, with_board};
use crate::variant::Bitboard;
pub(super) use finder::MateFinder;
use line::{Defence, read};
use problem::Problem;
use prover::{Prover, Stopped};
use status::{Status, UNLIMITED};

/// The stack of a thread that searches: the solver recurses as deep as its mates are long.
pub(crate) const STACK_BYTES: usize = 16 << 20;

/// What the solver may spend, beside time and nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// A bound on the tables, which start small and grow.
    pub mebibytes: usize,
    /// How many more nodes go into shortening a mate once there is one.
    pub shortening: u64,
}

impl Default for Effort {
    fn default() -> Effort {
        Effort {
            mebibytes: 512,
            shortening: 1_000_000,
        }
    }
}

/// What the solver found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Every defence fails.
    #[non_exhaustive]
    Mate {
        /// One line to the end of the game.
        moves: Vec<Move>,
        /// No mate is quicker, and no defence lasts longer.
        shortest: bool,
    },
    /// No series of checks wins.
    NoMate,
    /// The search was stopped first.
    Unknown,
}

impl Answer {
    /// Its word in JSON and Python, its moves, and whether they are proved shortest.
    pub(crate) fn parts(&self) -> (&'static str, &[Move], bool) {
        match self {
            Answer::Mate { moves, shortest } => ("mate", moves, *shortest),
            Answer::NoMate => ("nomate", &[], false),
            Answer::Unknown => ("unknown", &[], false),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub answer: Answer,
    pub nodes: u64,
}

/// Solves a position for the side to move.
///
/// Of the limits, time and nodes count. A search that is stopped keeps the best mate that it has.
pub(crate) fn solve(
    position: &Position,
    limits: &Limits,
    effort: Effort,
    signals: &Signals,
) -> Solution {
    solve_with(position, limits, effort, signals, &mut |_| {})
}

/// `found` hears of each line to mate on the way.
pub(crate) fn solve_with(
    position: &Position,
    limits: &Limits,
    effort: Effort,
    signals: &Signals,
    found: &mut dyn FnMut(&[Move]),
) -> Solution {
    with_board!(position, |tables, board| {
        let (problem, timer) = (Problem::new(tables, board), Timer::start(limits, signals));
        let bytes = super::memory::affordable(effort.mebibytes, 1 << 20) << 20;
        let mut prover = Prover::new(problem, timer, bytes);
        prover.most_nodes = limits.nodes.unwrap_or(u64::MAX);
        let mut answer = Answer::Unknown;
        // Being stopped only ends the improving.
        let _ = improve(&mut prover, board, effort, &mut answer, found);
        Solution {
            answer,
            nodes: prover.nodes,
        }
    })
}

/// Finds any mate, then ever shorter ones.
fn improve<B: Bitboard>(
    prover: &mut Prover<B>,
    root: &Board<B>,
    effort: Effort,
    answer: &mut Answer,
    found: &mut dyn FnMut(&[Move]),
) -> Result<(), Stopped> {
    let (Status::Mate { mut plies, .. }, Some(_)) = prover.decide(root, UNLIMITED)? else {
        if !prover.overflowed {
            *answer = Answer::NoMate;
        }
        return Ok(());
    };
    let mate = |moves, shortest| Answer::Mate { moves, shortest };
    *answer = mate(read(prover, root, plies, Defence::Any)?, false);
    let budget = prover.nodes.saturating_add(effort.shortening);
    prover.most_nodes = prover.most_nodes.min(budget);
    loop {
        let moves = read(prover, root, plies, Defence::LongestKnown)?;
        plies = moves.len() as u16;
        found(&moves);
        *answer = mate(moves, false);
        match prover.decide(root, plies - 1)? {
            (Status::Mate { plies: fewer, .. }, _) => plies = fewer,
            _ if prover.overflowed => return Ok(()),
            _ => break,
        }
    }
    *answer = mate(read(prover, root, plies, Defence::Best)?, true);
    Ok(())
}
