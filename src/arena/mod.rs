//! Matches and their statistics.
//!
//! A [`Plan`] says what is played, and fixes every game's number, opening and seed. [`run`] plays
//! some or all of those games and hands each one back as a [`Played`].

mod agent;
mod archive;
mod collection;
mod error;
mod folder;
mod instance;
mod log;
pub(crate) mod matrix;
mod merge;
mod opening_file;
mod openings;
mod plan;
mod played;
mod player;
mod ratings;
mod referee;
mod runner;
mod sampling;
mod shard;
mod standings;
mod statistics;
#[cfg(test)]
mod tests;

pub use agent::Agent;
pub(crate) use agent::AgentMaker;
pub(crate) use archive::{GameFiles, record};
pub(crate) use error::MatchError;
pub(crate) use merge::{logged_plan, merge};
pub(crate) use opening_file::{OpeningFile, USUAL_PLIES};
pub(crate) use openings::Openings;
pub use plan::Adjudication;
pub(crate) use plan::{Contest, Plan, Terms};
pub(crate) use played::{Ending, Played};
pub(crate) use player::{Effort, Player};
pub(crate) use ratings::ratings;
pub(crate) use runner::{Progress, Run, run};
pub(crate) use sampling::Sampling;
pub(crate) use shard::Shard;
pub(crate) use standings::{Standing, Standings, Tally};
pub use statistics::{Elo, Hypothesis, Sprt, SprtError};
pub(crate) use statistics::{Pentanomial, UNBOUNDED, Z_95};
