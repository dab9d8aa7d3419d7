//! What a run reports as it goes.

use crate::arena::Elo;

/// A step of a training run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The run begins with the network of another game, its pieces and squares matched by their rules.
    #[non_exhaustive]
    Borrowed {
        /// That game's short name.
        variant: String,
    },
    /// A game of self-play has ended.
    #[non_exhaustive]
    Game {
        /// The round that it belongs to, from 1.
        round: u32,
        /// The games so far.
        games: u64,
        /// The time so far, over all runs.
        seconds: f64,
    },
    /// The network has learnt from a round's games.
    #[non_exhaustive]
    Fitted {
        /// That round.
        round: u32,
        /// How many positions it learnt from.
        positions: usize,
        /// The derived evaluation's loss on the new games.
        derived_loss: f32,
        /// The loss on them with the network, before it learnt from them.
        network_loss: f32,
        /// The plies of self-play so far.
        plies: u64,
        /// The time that the fit took.
        seconds: f64,
    },
    /// The network has played the engine that the run began with.
    #[non_exhaustive]
    Tested {
        /// The last round that it learnt from.
        round: u32,
        /// The length of the test.
        games: u64,
        /// Its lead.
        elo: Elo,
        /// Whether it was written to the output.
        kept: bool,
    },
}
