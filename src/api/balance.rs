//! Whether a game is fair, how it plays and what its pieces are worth, by self-play.
//!
//! ```
//! use komadai::balance::Balance;
//! use komadai::{Position, Variant};
//!
//! let mut study = Balance::new([Position::start(&Variant::load("minishogi")?)]);
//! (study.games, study.nodes) = (20, 50);
//! let report = study.run()?;
//! let score = report.first_player_scores()[0];
//! assert!(score.low < score.value && score.value < score.high);
//! assert!(report.html().contains("Minishogi"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use super::WorkError;
use crate::arena::Shard;
use crate::eval::Evaluation;
use crate::lab::balance::{self, BalanceError, RunOptions, Settings};
use crate::position::Position;
use crate::search::Signals;

/// What to study, and with how much effort.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Balance {
    /// Where the games begin. Several are compared.
    pub starts: Vec<Position>,
    /// Games at the full search for each start, at most 100,000. Cheaper series are played besides.
    pub games: u64,
    /// The full search, in nodes a move.
    pub nodes: u64,
    /// For how long each side picks at random among its good moves.
    pub opening_plies: u32,
    /// The length at which a game is cut off.
    pub max_plies: u32,
    /// Chooses the openings.
    pub seed: u64,
    /// By default the derived one, so that all variants get like players.
    pub evaluation: Evaluation,
    /// Whether to go on to find a handicap that makes each game even.
    pub handicaps: bool,
    /// Games at once; one for each core by default.
    pub concurrency: Option<NonZeroUsize>,
    /// Where the games are kept. The same study then resumes.
    pub folder: Option<PathBuf>,
    pub(crate) shard: Option<Shard>,
    pub(crate) merge: Vec<PathBuf>,
    /// If the later starts are drafts of the first, the change that made each.
    pub(crate) drafts: Vec<String>,
}

/// How far a study is, after a game.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The variant that is being played; `None` while handicaps are tried.
    pub variant: Option<&'a str>,
    /// The games so far.
    pub games: u64,
    /// How much of the work is done, from 0 to 1. Handicaps come after that.
    pub share: f64,
    /// Whether the game was kept from an earlier run.
    pub resumed: bool,
}

const MAX_GAMES: u64 = 100_000;

impl Balance {
    /// A study with the effort that `komadai balance` makes.
    pub fn new(starts: impl IntoIterator<Item = Position>) -> Balance {
        let usual = Settings::default();
        Balance {
            starts: starts.into_iter().collect(),
            games: usual.games,
            nodes: usual.nodes,
            opening_plies: usual.opening_plies,
            max_plies: usual.max_plies,
            seed: usual.seed,
            evaluation: Evaluation::derived(),
            handicaps: false,
            concurrency: None,
            folder: None,
            shard: None,
            merge: Vec::new(),
            drafts: Vec::new(),
        }
    }

    /// Plays the games and measures them.
    pub fn run(&self) -> Result<Report, WorkError> {
        self.run_with(&Signals::default(), &mut |_| {})
    }

    /// `progress` is called on this thread.
    pub fn run_with(
        &self,
        signals: &Signals,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<Report, WorkError> {
        if self.games > MAX_GAMES || self.nodes == 0 || self.max_plies == 0 {
            return Err(WorkError::new(
                "a study needs some nodes and plies, and at most 100,000 games",
            ));
        }
        for start in &self.starts {
            self.evaluation
                .fits(start.variant())
                .map_err(WorkError::new)?;
        }
        self.measure(signals, progress)
            .map(Report)
            .map_err(|error| match error {
                BalanceError::Stopped => WorkError::STOPPED,
                error => WorkError::new(error),
            })
    }

    fn measure(
        &self,
        signals: &Signals,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Result<balance::Report, BalanceError> {
        let settings = Settings {
            games: self.games,
            nodes: self.nodes,
            opening_plies: self.opening_plies,
            max_plies: self.max_plies,
            seed: self.seed,
        };
        let options = RunOptions {
            concurrency: self.concurrency,
            keep: self.folder.clone(),
            shard: self.shard,
            merge: self.merge.clone(),
            signals: signals.clone(),
        };
        let mut games = 0;
        let mut count = |variant: Option<&str>, share, resumed| {
            games += 1;
            progress(Progress {
                variant,
                games,
                share,
                resumed,
            });
            ControlFlow::Continue(())
        };
        let mut report = balance::measure(
            &self.starts,
            settings,
            &self.evaluation,
            &options,
            &mut |update| count(Some(update.variant), update.share, update.resumed),
        )?;
        if !self.drafts.is_empty() {
            report.rank_drafts(&self.drafts);
        }
        // Which handicap is tried next depends on all the games so far, and a shard has only some.
        if self.handicaps && self.shard.is_none() {
            balance::suggest_handicaps(&mut report, &self.evaluation, &options, &mut || {
                count(None, 1.0, false)
            })?;
        }
        Ok(report)
    }
}

/// A measured figure, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// What the games gave.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// What a study found.
pub struct Report(balance::Report);

impl Report {
    /// For each start, the first player's share of the points.
    pub fn first_player_scores(&self) -> Vec<Estimate> {
        self.0
            .studies
            .iter()
            .map(|study| study.first_player_score())
            .map(|[value, low, high]| Estimate { value, low, high })
            .collect()
    }

    /// For each start, the measured piece values as lines for a definition.
    pub fn values_toml(&self) -> Vec<String> {
        self.0
            .studies
            .iter()
            .map(|study| study.values_toml())
            .collect()
    }

    /// The findings as text.
    pub fn summary(&self) -> String {
        self.0.summary()
    }

    /// A web page that needs no other file.
    pub fn html(&self) -> String {
        self.0.html()
    }

    /// Every figure, as `komadai balance --json` prints them.
    pub fn json(&self) -> String {
        serde_json::to_string(&self.0.studies).expect("a study has only text for keys")
    }
}
