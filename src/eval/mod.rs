//! How good a position is for the side to move.
//!
//! The evaluation is a weighted sum of [terms](terms) that any variant's tables can be asked for.

mod activity;
mod army;
mod attack_map;
mod character;
mod choice;
mod custom;
mod derived;
mod details;
mod encoding;
mod endgame;
mod family;
mod fixed;
mod material;
mod memo;
mod metrics;
mod network;
mod officers;
mod palace;
mod safety;
mod structure;
mod terms;
#[cfg(test)]
mod tests;
mod threats;
mod weights;

pub use choice::Evaluation;
pub(crate) use custom::{Caller, Custom};
pub(crate) use derived::{Derived, Memory};
pub use encoding::Encoder;
pub use network::NetworkError;
#[cfg(test)]
pub(crate) use network::tests::random_network;
pub(crate) use network::{
    Accumulator, Architecture, BLOCK, Block, Feature, HIDDEN_ONE, Inputs, MAX_BLOCKS, Network,
    OUTPUT_LIMIT, OUTPUT_ONE, OUTPUT_SCALE, WHOLE_SHARE,
};
pub(crate) use terms::COLUMNS;
pub(crate) use threats::Threats;
pub(crate) use weights::Weights;
