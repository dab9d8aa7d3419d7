//! Whether a game is fair, how it plays and what its pieces are worth, measured by self-play.
//!
//! [`measure`] plays the games and gives a [`Report`]: its figures, a summary and a web page.

mod character;
mod compare;
mod fairness;
mod figure;
mod findings;
mod forced;
mod lead;
mod measures;
mod openings;
mod page;
mod regression;
mod samples;
mod series;
mod study;
mod summary;
mod trace;
mod usage;
mod values;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use serde::Serialize;

use crate::arena::{MatchError, Shard};
use crate::eval::Evaluation;
use crate::position::Position;
use compare::Comparison;
pub(crate) use figure::count;
#[cfg(feature = "web")]
pub(crate) use page::PALETTE;
use series::{Series, Subject};
pub(crate) use study::Study;

/// What decides the games.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Settings {
    /// At the full search, for each variant. The lesser series are sized by it.
    pub games: u64,
    /// The full search, in nodes a move.
    pub nodes: u64,
    pub opening_plies: u32,
    /// A game that gets so long is cut off.
    pub max_plies: u32,
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            // 1,068 distinct games pin a score to 3 points; the rest allow for duplicates.
            games: 1_400,
            nodes: 1_600,
            opening_plies: 8,
            max_plies: 400,
            seed: 0,
        }
    }
}

/// By what means the games are played. None of it changes any game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Means {
    /// Games at once; one for each core unless given.
    pub concurrency: Option<NonZeroUsize>,
    /// The folder to keep the games in, and to resume from.
    pub keep: Option<PathBuf>,
    pub shard: Option<Shard>,
    /// Other runs' folders, whose games are first copied into `keep`.
    pub merge: Vec<PathBuf>,
}

/// What the caller of [`measure`] hears after each game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress<'a> {
    pub variant: &'a str,
    /// Over all variants and series.
    pub games: u64,
    /// How much of the work is done, from 0 to 1.
    pub share: f64,
    /// Whether the game was kept from an earlier run.
    pub resumed: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BalanceError {
    #[error(transparent)]
    Match(#[from] MatchError),
    #[error("there is no game to play")]
    NoGames,
    #[error("stopped")]
    Stopped,
}

pub(crate) struct Report {
    /// One for each variant. As JSON, they are every figure of the report.
    pub studies: Vec<Study>,
    comparison: Option<Comparison>,
}

/// Studies the game that begins at each of `starts`, and compares them if there are several.
///
/// `progress` is called on this thread. If it breaks, the result is [`BalanceError::Stopped`].
pub(crate) fn measure(
    starts: &[Position],
    settings: Settings,
    evaluation: &Evaluation,
    means: &Means,
    progress: &mut dyn FnMut(Progress<'_>) -> ControlFlow<()>,
) -> Result<Report, BalanceError> {
    let subjects = Subject::all(starts, settings, evaluation)?;
    let work = (subjects.len() * Series::ALL.len()) as f64;
    let mean_cost = Series::ALL.map(Series::cost).iter().sum::<f64>() / Series::ALL.len() as f64;
    let (mut games, mut done) = (0, 0.0);
    let mut studies = Vec::new();
    for subject in &subjects {
        let played = subject.play(means, &mut |series, planned, resumed| {
            games += 1;
            done += series.cost() / mean_cost / planned as f64;
            progress(Progress {
                variant: &subject.label,
                games,
                share: done / work,
                resumed,
            })
        })?;
        studies.push(Study::new(subject, &played));
    }
    let comparison = (studies.len() > 1).then(|| Comparison::new(&studies));
    for (index, study) in studies.iter_mut().enumerate() {
        study.comparison = comparison.as_ref().map(|all| all.seen_from(index));
    }
    Ok(Report {
        studies,
        comparison,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Variant;

    /// The shares that are heard, if the caller stops after so many games.
    fn shares(stop: u64) -> (Vec<f64>, Result<Report, BalanceError>) {
        let starts = [Position::start(&Variant::load("dobutsu").unwrap())];
        let settings = Settings {
            games: 8,
            nodes: 8,
            opening_plies: 2,
            ..Settings::default()
        };
        let mut shares = Vec::new();
        let report = measure(
            &starts,
            settings,
            &Evaluation::derived(),
            &Means::default(),
            &mut |progress| {
                shares.push(progress.share);
                if progress.games < stop {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        );
        (shares, report)
    }

    #[test]
    fn progress_rises_to_one() {
        let (shares, report) = shares(u64::MAX);
        assert!(report.is_ok() && shares.is_sorted());
        assert!((shares.last().unwrap() - 1.0).abs() < 1e-9);
    }

    #[test]
    fn the_caller_can_stop_it() {
        let (shares, report) = shares(3);
        assert!(matches!(report, Err(BalanceError::Stopped)) && shares.len() <= 8);
    }
}
