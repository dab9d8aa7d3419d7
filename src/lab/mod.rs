//! What a designer wants to know about a variant, and a player about a game.

pub(crate) mod annotation;
pub(crate) mod balance;
mod doubts;
mod lint;
pub(crate) mod puzzle;
mod reach;
pub(crate) mod selfplay;
pub(crate) mod sheet;
#[cfg(test)]
mod tests;

pub(crate) use doubts::doubts;
pub(crate) use lint::Lint;
pub(crate) use sheet::Sheet;
