//! Mating problems, in which the attacker must check with every move.
//!
//! ```
//! use komadai::mate::{Answer, Solver};
//! use komadai::{Game, Position, Variant};
//!
//! let sfen = "3sks3/9/4S4/9/9/B8/9/9/9 b S 1";
//! let problem = Game::new(Position::parse(&Variant::load("shogi")?, sfen)?);
//! let mut solver = Solver::default();
//! solver.tsume = true;
//! let Answer::Mate { moves, .. } = solver.solve(&problem)?.answer else { panic!("no mate") };
//! assert_eq!(moves.len(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

use crate::definition::{Kind, Side};
use crate::position::{Game, Move, Position, PositionError};
pub use crate::search::mate::Answer;
use crate::search::mate::tsume::{self, Setting};
use crate::search::mate::{Effort, solve_with};
use crate::search::{Limits, Signals};

/// How to solve a problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solver {
    /// When to give up. By default it never does.
    pub time: Option<Duration>,
    /// After how many positions to give up, likewise.
    pub nodes: Option<u64>,
    /// The most memory for the tables, in MiB. They start small.
    pub hash: usize,
    /// Whether to look for a shorter mate until there is none, and not just for a while.
    pub shortest: bool,
    /// Whether to follow the composers' conventions: the defender holds every piece that is not shown and may be to
    /// move, and futile interpositions do not count.
    pub tsume: bool,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver {
            time: None,
            nodes: None,
            hash: Effort::default().mebibytes,
            shortest: false,
            tsume: false,
        }
    }
}

/// What the solver found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The position that the moves are played from, with whatever the conventions add.
    pub position: Position,
    /// The side that checks.
    pub attacker: Side,
    /// Whether it mates, and how.
    pub answer: Answer,
    /// The positions visited.
    pub nodes: u64,
    /// In a tsume, other checks that mate, each with the number of plies before it. The last move's are left out.
    pub second_solutions: Vec<(usize, Move)>,
    /// In a tsume, the attacker's hand at the end.
    pub left_in_hand: Vec<Kind>,
    /// Whether every other check of a tsume has been decided.
    pub complete: bool,
}

impl Solver {
    /// Solves the game's present position.
    pub fn solve(&self, game: &Game) -> Result<Solution, PositionError> {
        self.solve_with(game, &Signals::default(), &mut |_| {})
    }

    /// `found` hears of each line to mate on the way to the shortest. A solver that is stopped keeps the best.
    pub fn solve_with(
        &self,
        game: &Game,
        signals: &Signals,
        found: &mut dyn FnMut(&[Move]),
    ) -> Result<Solution, PositionError> {
        let position = tsume::as_problem(game)?;
        let limits = Limits {
            time: self.time,
            nodes: self.nodes,
            ..Limits::default()
        };
        let effort = Effort {
            mebibytes: self.hash,
            shortening: if self.shortest {
                u64::MAX
            } else {
                Effort::default().shortening
            },
        };
        if !self.tsume {
            let solved = solve_with(&position, &limits, effort, signals, found);
            return Ok(Solution {
                attacker: position.turn(),
                position,
                answer: solved.answer,
                nodes: solved.nodes,
                second_solutions: Vec::new(),
                left_in_hand: Vec::new(),
                complete: false,
            });
        }
        let setting = Setting::new(&position).map_err(|error| PositionError(error.to_string()))?;
        let solved = tsume::solve(&setting, &limits, effort, signals, found);
        Ok(Solution {
            position: setting.position,
            attacker: setting.attacker,
            answer: solved.solution.answer,
            nodes: solved.solution.nodes,
            second_solutions: solved.second_solutions,
            left_in_hand: solved.left_in_hand,
            complete: solved.complete,
        })
    }
}
