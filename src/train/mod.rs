//! Learning from self-play.

mod adam;
mod dataset;
mod directory;
mod error;
mod event;
mod factors;
mod fit;
mod float;
mod game;
mod game_file;
mod matches;
mod run;
mod samples;
mod schedule;
mod self_play;
#[cfg(feature = "tuning")]
mod spsa;
#[cfg(test)]
pub(crate) mod tests;
mod tune;

#[cfg(feature = "web")]
pub(crate) use directory::RunDirectory;
pub(crate) use error::TrainError;
pub use event::Event;
pub(crate) use run::TrainingRun;
#[cfg(feature = "tuning")]
pub(crate) use {game::TrainingGame, spsa::spsa, tune::Tuner};
