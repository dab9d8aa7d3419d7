//! Teaching the engine a variant by self-play.
//!
//! ```
//! use komadai::training::{Event, Training};
//! use komadai::{Signals, Variant};
//!
//! let folder = tempfile::tempdir()?;
//! let training = Training::new(&Variant::load("minishogi")?, folder.path().join("mini.net"));
//! let signals = Signals::default();
//! let ended = training.run_with(&signals, &mut |event| {
//!     if matches!(event, Event::Game { games: 3.., .. }) {
//!         signals.stop();
//!     }
//! });
//! assert!(ended.is_err_and(|error| error.is_stopped()));
//! assert!(folder.path().join("mini.net.work/games.bin").exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::WorkError;
use crate::arena::{Run, Shard};
use crate::eval::{Evaluation, Network};
use crate::search::Signals;
pub use crate::train::Event;
use crate::train::{TrainError, TrainingRun};
use crate::variant::Variant;

/// A training run. The same one resumes, and with more time it trains on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// The game to learn.
    pub variant: Variant,
    /// Where the network goes, for [`Evaluation::read`]. The folder beside it, with `.work` added, holds the rest.
    pub output: PathBuf,
    /// How long to train, counting earlier runs; 30 minutes by default.
    pub time: Duration,
    /// Nodes a move in self-play; 300 by default.
    pub nodes: u64,
    /// What to begin with. The default is the bundled network of the variant or of a like game, and the derived
    /// evaluation means a blank network.
    pub from: Evaluation,
    /// Folders of further games to learn from: other runs, or matches of the variant.
    pub data: Vec<PathBuf>,
    /// Games at once, and threads for fitting; one for each core by default.
    pub concurrency: Option<NonZeroUsize>,
    /// Chooses the openings and a blank network's first weights.
    pub seed: u64,
}

/// How a training run came out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trained {
    /// What the output gained in a short test. If no network has beaten the engine that the run began with, it is
    /// `None` and there is no output.
    pub elo: Option<f64>,
}

impl Training {
    /// A run with the settings of `komadai train`.
    pub fn new(variant: &Variant, output: impl Into<PathBuf>) -> Training {
        Training {
            variant: variant.clone(),
            output: output.into(),
            time: Duration::from_secs(30 * 60),
            nodes: 300,
            from: Evaluation::default(),
            data: Vec::new(),
            concurrency: None,
            seed: 0,
        }
    }

    /// Trains until the time is spent.
    pub fn run(&self) -> Result<Trained, WorkError> {
        self.run_with(&Signals::default(), &mut |_| {})
    }

    /// `report` is called on this thread. A run that is stopped first finishes its fit, and loses no game.
    pub fn run_with(
        &self,
        signals: &Signals,
        report: &mut dyn FnMut(Event),
    ) -> Result<Trained, WorkError> {
        match self.prepared(signals, report)?.run(report) {
            Ok(progress) => Ok(Trained { elo: progress.elo }),
            Err(TrainError::Stopped) => Err(WorkError::STOPPED),
            Err(error) => Err(WorkError::new(error)),
        }
    }

    /// What earlier runs have spent.
    #[cfg(feature = "web")]
    pub(crate) fn spent(&self) -> Duration {
        let spent = crate::train::RunDirectory::beside(&self.output).spent();
        spent.unwrap_or_default()
    }

    /// Only plays one slice of some self-play, and returns the folder that another run can take as its `data`.
    pub(crate) fn play_shard(
        &self,
        shard: Shard,
        games: u64,
        report: &mut dyn FnMut(Event),
    ) -> Result<PathBuf, WorkError> {
        let run = self.prepared(&Signals::default(), report)?;
        run.play_shard(shard, games, report).map_err(WorkError::new)
    }

    fn prepared(
        &self,
        signals: &Signals,
        report: &mut dyn FnMut(Event),
    ) -> Result<TrainingRun, WorkError> {
        if self.from.function().is_some() {
            return Err(WorkError::new(
                "training cannot begin with a custom evaluation",
            ));
        }
        Ok(TrainingRun {
            variant: self.variant.clone(),
            output: self.output.clone(),
            time: self.time,
            nodes: self.nodes.max(1),
            seed: self.seed,
            threads: self.concurrency.unwrap_or(Run::new(0).concurrency),
            from: self.from.network(&self.variant),
            borrowed: self.borrowed_network(report)?,
            data: self.data.clone(),
            signals: signals.clone(),
        })
    }

    /// A network of other rules is carried over, if the games are alike.
    fn borrowed_network(
        &self,
        report: &mut dyn FnMut(Event),
    ) -> Result<Option<Arc<Network>>, WorkError> {
        let variant = &self.variant;
        let borrowed = match (self.from.own_network(), self.from.fits(variant)) {
            (Some(network), Err(misfit)) => {
                let adapted = network
                    .learnt()
                    .and_then(|learnt| network.adapted(&learnt, variant));
                let unfit = || WorkError::new(format!("cannot begin with that network: {misfit}"));
                Some((
                    Arc::new(adapted.ok_or_else(unfit)?),
                    network.variant.clone(),
                ))
            }
            _ if self.from == Evaluation::default() && Network::bundled(variant).is_none() => {
                Network::borrowed(variant).map(|found| (found.network, found.lender.to_owned()))
            }
            _ => None,
        };
        Ok(borrowed.map(|(network, variant)| {
            report(Event::Borrowed { variant });
            network
        }))
    }
}
