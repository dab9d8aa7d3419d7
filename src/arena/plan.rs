//! What a match is: everything that decides its games, and how they are numbered.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::MatchError;
use super::openings::Openings;
use super::player::{Effort, Player};
use super::statistics::Sprt;
use crate::position::{Game, Position};
use crate::variant::Variant;

/// One row of the results: a variant, or two armies against each other.
#[derive(Clone, Debug)]
pub(crate) struct Contest {
    pub name: String,
    /// For the game in which the first-named player is the first side, then for its return game.
    pub starts: [Position; 2],
    /// In a league, where each player has one army, the two who meet here. Otherwise all do.
    pub players: Option<[usize; 2]>,
}

impl Contest {
    pub fn new(start: Position) -> Contest {
        Contest {
            name: start.variant().id().to_owned(),
            starts: [start.clone(), start],
            players: None,
        }
    }

    /// Two crosses of the same armies. The first-named player moves first in one, and second in the other.
    pub fn cross(crosses: [Variant; 2]) -> Contest {
        Contest {
            name: crosses[0].id().to_owned(),
            starts: crosses.each_ref().map(Position::start),
            players: None,
        }
    }
}

/// When the referee ends a game that the rules would let go on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Adjudication {
    /// A draw after so many plies, the opening's included.
    pub max_plies: u32,
    /// A win once both players' scores put one side so many centipawns ahead.
    pub win_score: Option<u32>,
    /// A draw once both players' scores are so near zero, from `draw_after` plies on.
    pub draw_score: Option<u32>,
    /// The ply from which `draw_score` applies.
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

/// The log has twins of the public types, so that its format is no part of the API.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Adjudication")]
struct AdjudicationFields {
    max_plies: u32,
    win_score: Option<u32>,
    draw_score: Option<u32>,
    draw_after: u32,
    score_moves: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Sprt")]
struct SprtFields {
    elo0: f64,
    elo1: f64,
    alpha: f64,
    beta: f64,
}

#[derive(Serialize, Deserialize)]
struct LoggedSprt(#[serde(with = "SprtFields")] Sprt);

fn write_sprt<S: Serializer>(sprt: &Option<Sprt>, serializer: S) -> Result<S::Ok, S::Error> {
    sprt.map(LoggedSprt).serialize(serializer)
}

fn read_sprt<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Sprt>, D::Error> {
    Ok(Option::deserialize(deserializer)?.map(|LoggedSprt(sprt)| sprt))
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
    #[serde(with = "AdjudicationFields")]
    pub adjudication: Adjudication,
    pub seed: u64,
    #[serde(default, serialize_with = "write_sprt", deserialize_with = "read_sprt")]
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

/// Two players in one contest. Every pairing plays once in each round, from that round's opening.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pairing {
    pub contest: usize,
    pub players: [usize; 2],
}

/// A game's place in the schedule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub round: u64,
    pub pairing: usize,
    /// 1 for the return game.
    pub leg: usize,
}

/// The numbering of a plan's games.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    pub pairings: Vec<Pairing>,
    pub legs: usize,
}

impl Schedule {
    /// Games are numbered from 1.
    pub fn number(&self, slot: Slot) -> u64 {
        (slot.round * self.pairings.len() as u64 + slot.pairing as u64) * self.legs as u64
            + slot.leg as u64
            + 1
    }

    pub fn slot(&self, number: u64) -> Slot {
        let (index, legs, pairings) = (
            number.saturating_sub(1),
            self.legs as u64,
            self.pairings.len() as u64,
        );
        Slot {
            round: index / legs / pairings,
            pairing: (index / legs % pairings) as usize,
            leg: (index % legs) as usize,
        }
    }
}

impl Plan {
    /// Whether three or more armies meet, each with a player of its own.
    pub fn is_league(&self) -> bool {
        self.contests
            .iter()
            .any(|contest| contest.players.is_some())
    }

    pub(super) fn schedule(&self) -> Schedule {
        let count = self.terms.players.len();
        let first_players = if self.terms.gauntlet { 1 } else { count };
        let mut pairs: Vec<_> = (0..first_players)
            .flat_map(|a| (a + 1..count).map(move |b| [a, b]))
            .collect();
        if count == 1 {
            pairs.push([0, 0]);
        }
        let contests = self.contests.iter().enumerate();
        let pairings = contests.flat_map(|(contest, Contest { players, .. })| {
            let meeting = players.as_ref().map_or(&pairs[..], std::slice::from_ref);
            meeting
                .iter()
                .map(move |&players| Pairing { contest, players })
        });
        Schedule {
            pairings: pairings.collect(),
            legs: count.min(2),
        }
    }

    /// The contest of the game with this number, and the start that the game had in it.
    pub(super) fn contest_of(&self, number: u64) -> (&Contest, &Position) {
        let schedule = self.schedule();
        let slot = schedule.slot(number);
        let contest = &self.contests[schedule.pairings[slot.pairing].contest];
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
                    "two variants are called {}; give each once, or rename one file",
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
