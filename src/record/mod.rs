//! Game files: KIF, KI2, BOD, CSA, JKF, PGN, PSN and `position` lines.

mod bod;
mod builder;
mod clock;
mod csa;
mod date;
mod encoding;
mod ending;
mod entries;
mod error;
mod format;
mod handicaps;
mod headers;
mod input;
mod jkf;
mod kif;
mod limits;
mod line;
mod model;
mod output;
mod pgn;
mod reader;
mod setup;
mod split;
#[cfg(test)]
pub(crate) mod tests;
mod tree;
mod variants;

pub(crate) use bod::write_diagram;
pub(crate) use encoding::{Encoding, decode};
pub(crate) use ending::{Cause, Ending, GameResult};
pub(crate) use entries::Entry;
pub(crate) use error::Advice;
pub use error::RecordError;
pub use format::{Export, Format};
pub use model::Record;
pub use reader::Records;
pub(crate) use setup::hold_the_rest;
pub(crate) use tree::{Notes, Step};
