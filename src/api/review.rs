//! Reviews of games: what each move cost, and the better line.
//!
//! ```
//! use komadai::review::{Grade, Reviewer};
//! use komadai::{Format, Record};
//!
//! let mut record = Record::read(b"[Variant \"chess\"]\n\n1. f3 e5 2. g4 Qh4# 0-1")?;
//! let mut reviewer = Reviewer::default();
//! reviewer.time = None;
//! reviewer.nodes = Some(1_000);
//! let review = reviewer.review(&record)?;
//! assert_eq!(review.judgements()[2].grade, Some(Grade::Blunder));
//! review.annotate(&mut record, Format::Pgn)?;
//! assert!(String::from_utf8_lossy(record.write(Format::Pgn)?.bytes()).contains("Blunder."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::time::Duration;

use super::WorkError;
use crate::definition::Side;
use crate::eval::Evaluation;
pub use crate::lab::annotation::{Grade, Judgement};
use crate::lab::annotation::{Summary, annotate, judge_game, judged_plies};
use crate::notation::{Style, names};
use crate::position::Game;
use crate::record::{Format, Record};
use crate::search::{Engine, Limits, Signals};

/// How to review games.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewer {
    /// The time of a first look at a position; 0.1 seconds by default. Doubtful moves get up to sixteen times as much.
    pub time: Option<Duration>,
    /// Its nodes, likewise. The first limit that is reached ends a look.
    pub nodes: Option<u64>,
    /// Its depth in plies. Doubtful moves get up to four more.
    pub depth: Option<u32>,
    /// How positions are judged.
    pub evaluation: Evaluation,
    /// How many moves are judged at once. By default the searches fill all cores.
    pub concurrency: Option<NonZeroUsize>,
    /// The threads of each search.
    pub threads: usize,
    /// The table of each search, in MiB.
    pub hash: usize,
}

impl Default for Reviewer {
    fn default() -> Reviewer {
        Reviewer {
            time: Some(Duration::from_millis(100)),
            nodes: None,
            depth: None,
            evaluation: Evaluation::default(),
            concurrency: None,
            threads: 1,
            hash: 16,
        }
    }
}

impl Reviewer {
    /// Judges the main line, as far as it is legal.
    pub fn review(&self, record: &Record) -> Result<Review, WorkError> {
        self.review_with(record, &Signals::default(), &mut |_| {})
    }

    /// `progress` hears how many moves have been judged, on whichever thread judged the last.
    pub fn review_with(
        &self,
        record: &Record,
        signals: &Signals,
        progress: &mut (dyn FnMut(usize) + Send),
    ) -> Result<Review, WorkError> {
        let (depth, nodes, time) = (self.depth, self.nodes, self.time);
        if depth.is_none() && nodes.is_none() && time.is_none() {
            return Err(WorkError::new(
                "a review needs a limit of time, nodes or depth",
            ));
        }
        let start = record.game_at(0);
        self.evaluation
            .fits(start.position().variant())
            .map_err(WorkError::new)?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let count = self
            .concurrency
            .map_or((cores / self.threads.max(1)).max(1), usize::from);
        let engines = (0..count.min(judged_plies(record).count())).map(|_| self.engine());
        let mut engines = engines.collect::<Result<Vec<_>, _>>()?;
        let progress = Mutex::new((0, progress));
        let count_one = || {
            if let Ok((done, progress)) = progress.lock().as_deref_mut() {
                *done += 1;
                progress(*done);
            }
        };
        let limits = Limits {
            depth,
            nodes,
            time,
            ..Limits::default()
        };
        let judgements = judge_game(record, &mut engines, &limits, signals, &count_one)
            .map_err(|error| WorkError::new(format!("cannot start a thread: {error}")))?;
        match signals.is_stopped() {
            true => Err(WorkError::STOPPED),
            false => Ok(Review {
                line: line(record),
                judgements,
            }),
        }
    }

    fn engine(&self) -> Result<Engine, WorkError> {
        let mut engine = Engine::new();
        let no_room =
            |_| WorkError::new(format!("there is no room for a table of {} MiB", self.hash));
        engine.set_hash(self.hash).map_err(no_room)?;
        engine.set_evaluation(self.evaluation.clone());
        engine.set_threads(self.threads);
        Ok(engine)
    }
}

/// The rules of a record, and the keys of the positions that a review judges.
fn line(record: &Record) -> Vec<u64> {
    let mut game: Game = record.game_at(0);
    let start = [game.position().variant().play_hash(), game.position().key()];
    let keys = judged_plies(record).map(|step| {
        step.advance(&mut game);
        game.position().key()
    });
    start.into_iter().chain(keys).collect()
}

/// What the engine makes of a game.
#[derive(Clone, Debug)]
pub struct Review {
    line: Vec<u64>,
    judgements: Vec<Judgement>,
}

impl Review {
    /// One for each ply.
    pub fn judgements(&self) -> &[Judgement] {
        &self.judgements
    }

    /// The mean of a side's [accuracies](Judgement::accuracy), if it has moved.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        Summary::of(side, &self.judgements).accuracy
    }

    /// Puts scores, remarks and better lines into the record, worded for `format`, in place of an earlier review's.
    /// The record of another game is refused, and left alone.
    pub fn annotate(&self, record: &mut Record, format: Format) -> Result<(), WorkError> {
        if line(record) != self.line {
            return Err(WorkError::new("the review is of another game"));
        }
        let start = record.position_at(0);
        let definition = start.variant().definition();
        let style = match format {
            Format::Pgn => Style::Algebraic,
            _ if format != Format::Psn && names::has_kanji(definition) => Style::Japanese,
            _ => Style::usual(definition),
        };
        let is_tagged = matches!(format, Format::Pgn | Format::Psn);
        annotate(record, &self.judgements, style, is_tagged);
        Ok(())
    }
}
