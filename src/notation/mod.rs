//! Positions and moves as text.

mod algebraic;
mod coordinates;
mod explain;
mod fen;
mod gesture;
mod japanese;
pub(crate) mod names;
pub(crate) mod numerals;
mod pattern;
mod public;
mod style;
#[cfg(test)]
mod tests;
mod western;

pub use explain::MoveError;
pub(crate) use gesture::Gesture;
pub(crate) use japanese::marked_side;
pub(crate) use pattern::{Pattern, Promote, Source};
pub use public::MoveNotation;
pub(crate) use style::{Style, split_moves};
pub(crate) use western::is_shaped as is_western;
