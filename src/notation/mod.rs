//! Positions and moves as text.

mod algebraic;
mod coordinates;
mod dialect;
mod disambiguation;
mod display;
mod explain;
mod fen;
mod gesture;
mod japanese;
mod long_kif;
pub(crate) mod names;
pub(crate) mod numerals;
mod pattern;
mod phrase;
mod public;
mod read;
mod style;
#[cfg(test)]
mod tests;
mod western;

pub use explain::MoveError;
pub(crate) use gesture::Gesture;
pub(crate) use japanese::marked_side;
pub(crate) use long_kif::LEGS;
pub(crate) use pattern::{Pattern, Promote, Source};
pub(crate) use phrase::{Language, Phrase, phrase};
pub use public::MoveNotation;
pub(crate) use read::split_moves;
pub(crate) use style::Style;
pub(crate) use western::is_shaped as is_western;
