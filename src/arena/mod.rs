//! Matches and their statistics.
//!
//! A [`Plan`] says what is played, and fixes every game's number, opening and seed. [`run`] plays
//! some or all of those games and hands each one back as a [`Played`].

mod archive;
mod book;
mod folder;
mod log;
mod merge;
mod openings;
mod plan;
mod played;
mod player;
mod referee;
mod runner;
mod sampling;
mod seat;
mod shard;
mod standings;
mod statistics;
#[cfg(test)]
mod tests;

use std::io;
use std::path::PathBuf;

pub(crate) use archive::GameFiles;
pub(crate) use book::Book;
pub(crate) use merge::merge;
pub(crate) use openings::Openings;
pub(crate) use plan::{Adjudication, Contest, Plan, Terms};
pub(crate) use played::{Ending, Played};
pub(crate) use player::{Effort, Player};
pub(crate) use runner::{Progress, Run, run};
pub(crate) use sampling::Sampling;
pub(crate) use shard::Shard;
pub(crate) use standings::{Standing, Standings, Tally};
pub(crate) use statistics::{Elo, Hypothesis, Pairs, Sprt, UNBOUNDED, Z_95, normal_below};

use crate::protocol::Fault;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MatchError {
    #[error("the engine {name} {fault}")]
    Engine { name: String, fault: Fault },
    #[error("{}: {error}", path.display())]
    File { path: PathBuf, error: io::Error },
    #[error(
        "cannot write {}: {error}\nevery game counted so far is in the log; make room and run the \
         same command again to go on",
        path.display()
    )]
    Unsaved { path: PathBuf, error: io::Error },
    /// The plan cannot be played, or a folder does not fit it.
    #[error("{0}")]
    Refused(String),
}
