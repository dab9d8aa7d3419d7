//! How good a position is for the side to move.
//!
//! The evaluation is a weighted sum of [terms](terms) that any variant's tables can be asked for.

mod activity;
mod character;
mod choice;
mod derived;
mod endgame;
mod fixed;
mod memo;
mod muster;
mod network;
mod safety;
mod terms;
mod terrain;
#[cfg(test)]
mod tests;
mod weights;

pub use choice::Evaluation;
pub(crate) use derived::{Derived, Memory};
pub use network::NetworkError;
#[cfg(test)]
pub(crate) use network::tests::random_network;
pub(crate) use network::{
    HIDDEN, HIDDEN_ONE, Inputs, Network, OUTPUT_LIMIT, OUTPUT_ONE, OUTPUT_SCALE, Picture, Row,
    Running,
};
pub(crate) use terms::COLUMNS;
pub(crate) use weights::Weights;
