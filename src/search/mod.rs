//! Choosing a move.

mod analysis;
mod branch;
mod concede;
mod deepen;
mod endings;
mod engine;
mod feedback;
mod history;
mod knowledge;
mod level;
mod limits;
pub(crate) mod mate;
mod memory;
mod node;
mod parameters;
mod path;
mod picker;
mod policy;
mod proofs;
mod prune;
mod quiesce;
mod ranked;
mod score;
mod table;
#[cfg(test)]
mod tests;
mod timer;
mod worker;

pub use analysis::{Analysis, Line, Score};
pub use engine::Engine;
pub(crate) use level::MAX_LEVEL;
pub use limits::{Clock, Limits, Signals};
#[cfg(feature = "tuning")]
pub(crate) use parameters::Parameters;
