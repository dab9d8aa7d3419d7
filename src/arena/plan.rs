//! What a match is: everything that decides its games, and how they are numbered.

use serde::{Deserialize, Serialize};

use super::{Effort, MatchError, Openings, Player, Sprt};
use crate::definition::{self, DefinitionError};
use crate::position::{Game, Position};
use crate::variant::Variant;

/// One row of the results: a variant, or two armies against each other.
#[derive(Clone, Debug)]
pub(crate) struct Contest {
    pub name: String,
    /// For the game in which the first-named player is the first side, then for its return game.
    pub starts: [Position; 2],
}

impl Contest {
    pub fn new(start: Position) -> Contest {
        Contest {
            name: start.variant().id().to_owned(),
            starts: [start.clone(), start],
        }
    }

    /// The first-named player has `a`'s army in both games of a pair, and the other has `b`'s.
    pub fn cross(a: &str, b: &str) -> Result<Contest, DefinitionError> {
        let (a, b) = (definition::load(a)?, definition::load(b)?);
        let start = |first, second| {
            Ok(Position::start(&Variant::from_loaded(definition::cross(
                first, second,
            )?)?))
        };
        let starts = [start(&a, &b)?, start(&b, &a)?];
        Ok(Contest {
            name: starts[0].variant().id().to_owned(),
            starts,
        })
    }
}

/// When the referee ends a game that the rules would let go on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjudication {
    /// A draw after so many plies, the opening's included.
    pub max_plies: u32,
    /// A win once both players' scores put one side so many centipawns ahead.
    pub win_score: Option<u32>,
    /// A draw once both players' scores are so near zero, from `draw_after` plies on.
    pub draw_score: Option<u32>,
    pub draw_after: u32,
    /// For how many moves each, in a row, the scores must say so.
    pub score_moves: u32,
}

impl Default for Adjudication {
    fn default() -> Self {
        Adjudication {
            max_plies: 1000,
            win_score: None,
            draw_score: None,
            draw_after: 80,
            score_moves: 4,
        }
    }
}

/// How the games are played, whatever the variant.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Terms {
    /// Two or more play each opening twice, changing sides. One alone plays itself, once an
    /// opening, and its results are the first side's.
    pub players: Vec<Player>,
    /// The first player meets each of the others, who do not meet.
    pub gauntlet: bool,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub seed: u64,
    pub sprt: Option<Sprt>,
    /// How far a move may overstep its time.
    pub margin_ms: u32,
}

/// The length of a match is no part of its plan, so a finished match can be extended.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub contests: Vec<Contest>,
    pub terms: Terms,
}

/// Two players in one contest. Every table plays once in each round, from that round's opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Table {
    pub contest: usize,
    pub players: [usize; 2],
}

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub round: u64,
    pub table: usize,
    /// 1 for the return game.
    pub leg: usize,
}

/// The numbering of a plan's games.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub tables: Vec<Table>,
    pub legs: usize,
}

impl Schedule {
    /// Games are numbered from 1.
    pub fn number(&self, slot: Slot) -> u64 {
        (slot.round * self.tables.len() as u64 + slot.table as u64) * self.legs as u64
            + slot.leg as u64
            + 1
    }

    pub fn slot(&self, number: u64) -> Slot {
        let (index, legs, tables) = (
            number.saturating_sub(1),
            self.legs as u64,
            self.tables.len() as u64,
        );
        Slot {
            round: index / legs / tables,
            table: (index / legs % tables) as usize,
            leg: (index % legs) as usize,
        }
    }
}

impl Plan {
    pub(super) fn schedule(&self) -> Schedule {
        let count = self.terms.players.len();
        let hosts = if self.terms.gauntlet { 1 } else { count };
        let mut pairings: Vec<_> = (0..hosts)
            .flat_map(|a| (a + 1..count).map(move |b| [a, b]))
            .collect();
        if count == 1 {
            pairings.push([0, 0]);
        }
        let contests = 0..self.contests.len();
        let tables = contests.flat_map(|contest| {
            pairings
                .iter()
                .map(move |&players| Table { contest, players })
        });
        Schedule {
            tables: tables.collect(),
            legs: count.min(2),
        }
    }

    /// The contest of the game with this number, and the start that the game had in it.
    pub(super) fn contest_of(&self, number: u64) -> (&Contest, &Position) {
        let schedule = self.schedule();
        let slot = schedule.slot(number);
        let contest = &self.contests[schedule.tables[slot.table].contest];
        (contest, &contest.starts[slot.leg])
    }

    pub(super) fn check(&self) -> Result<(), MatchError> {
        let refuse = |message| Err(MatchError::Refused(message));
        if self.contests.is_empty() || self.terms.players.is_empty() {
            return refuse("a match needs a variant and a player".to_owned());
        }
        if let Some(player) = self
            .terms
            .players
            .iter()
            .find(|player| player.effort == Effort::default())
        {
            return refuse(format!(
                "{} has no limit of nodes, depth or time",
                player.name
            ));
        }
        for (index, contest) in self.contests.iter().enumerate() {
            if self.contests[..index]
                .iter()
                .any(|other| other.name == contest.name)
            {
                return refuse(format!(
                    "two variants are called {}; rename one file",
                    contest.name
                ));
            }
            for start in &contest.starts {
                if let Some(outcome) = Game::new(start.clone()).outcome() {
                    return refuse(format!("{} is over at its start: {outcome}", contest.name));
                }
                if let Openings::Book(book) = &self.terms.openings {
                    book.check(start.variant())?;
                }
            }
        }
        Ok(())
    }
}
