//! Game files: KIF, KI2, BOD, CSA, JKF, PGN, PSN and `position` lines.

mod bod;
mod builder;
mod clock;
mod csa;
mod date;
mod encoding;
mod ending;
mod entries;
mod format;
mod headers;
mod jkf;
mod kif;
mod line;
mod model;
mod pgn;
mod reader;
mod setup;
mod split;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod variants;

pub(crate) use bod::write_diagram;
pub(crate) use ending::{Cause, Ending, Tally};
pub(crate) use entries::Entry;
pub use format::{Export, Format};
pub use model::Record;
pub use reader::Records;
pub(crate) use tree::{Notes, Step};

const MAX_BYTES: usize = 16 << 20;
const TOO_LARGE: &str = "one game may take at most 16 MiB";
const MAX_PLIES: usize = 100_000;

/// Why a game cannot be read, or cannot be written in some format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", line.map_or(String::new(), |line| format!("line {line}: ")))]
pub struct RecordError {
    line: Option<usize>,
    message: String,
}

impl RecordError {
    fn new(message: impl ToString) -> RecordError {
        RecordError {
            line: None,
            message: message.to_string(),
        }
    }

    fn at(line: usize, message: impl ToString) -> RecordError {
        RecordError {
            line: Some(line),
            message: message.to_string(),
        }
    }

    /// The line of the input, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Input as it is quoted in a message: short, and with nothing that a terminal would obey.
fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown: String = text
        .trim()
        .chars()
        .filter(|c| !c.is_control())
        .take(LONGEST)
        .collect();
    format!(
        "`{shown}{}`",
        if text.trim().chars().nth(LONGEST).is_some() {
            "…"
        } else {
            ""
        }
    )
}
