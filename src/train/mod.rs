//! Learning from self-play.

mod adam;
mod course;
mod fit;
mod float;
mod lesson;
mod library;
#[cfg(test)]
mod tests;
mod tune;
mod workshop;

pub(crate) use course::{Course, News};
#[cfg(feature = "tuning")]
pub(crate) use {lesson::Lesson, tune::Tuner};

use std::path::PathBuf;

use crate::arena::MatchError;
use crate::eval::NetworkError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum TrainError {
    #[error(transparent)]
    Match(#[from] MatchError),
    #[error("cannot use {}: {error}", path.display())]
    Network { path: PathBuf, error: NetworkError },
    #[error("{}: {error}", path.display())]
    File {
        path: PathBuf,
        error: std::io::Error,
    },
    #[error("{0}")]
    Refused(String),
}
