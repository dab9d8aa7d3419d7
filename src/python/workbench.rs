//! Matches, reviews, balance studies and training.

#![expect(clippy::too_many_arguments, reason = "they are keywords")]

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;

use super::engine::{PyScore, evaluation};
use super::game::PyGame;
use super::moves::PyMove;
use super::record::{PyRecord, format, warn};
use super::task::{Task, duration, limits, value_error};
use super::variant::{PySide, PyVariant};
use crate::api::balance::{Balance, Report};
use crate::api::matches::{Event, Match, Player};
use crate::api::review::{Grade, Review, Reviewer};
use crate::api::training::{self, Training};
use crate::position::{Game, Position};
use crate::search::Limits;

/// The seconds of a review's first look at a position, when no limit is given.
const USUAL_LOOK: f64 = 0.1;

fn start(variant: &Bound<'_, PyAny>) -> PyResult<Position> {
    Ok(Position::start(&PyVariant::of(variant)?.rules))
}

/// Two players' games, from the view of the first.
#[pyclass(name = "Row", module = "komadai", frozen, get_all)]
pub(super) struct PyRow {
    players: (String, String),
    wins: u64,
    draws: u64,
    losses: u64,
    /// Games that repeated an earlier one, and are in no other count.
    repeats: u64,
    elo: f64,
    /// The 95% interval of the Elo difference.
    interval: (f64, f64),
}

#[pymethods]
impl PyRow {
    fn __repr__(&self) -> String {
        let PyRow {
            players: (first, second),
            wins,
            draws,
            losses,
            elo,
            ..
        } = self;
        format!("<Row {first} against {second}: +{wins} ={draws} -{losses}, {elo:+.0} Elo>")
    }
}

fn player(given: &Bound<'_, PyAny>, task: &Task) -> PyResult<Player> {
    if !given.is_callable() {
        return given.extract::<String>()?.parse().map_err(value_error);
    }
    let name = given
        .getattr("__name__")
        .unwrap_or(given.get_type().name()?.into_any());
    let (function, task) = (Arc::new(given.clone().unbind()), task.clone());
    Ok(Player::custom(&name.to_string(), move |_| {
        let (function, task) = (Arc::clone(&function), task.clone());
        move |game: &Game, _: &Limits| {
            task.attach(|py| {
                let answer = function.bind(py).call1((PyGame::from(game.clone()),))?;
                (!answer.is_none())
                    .then(|| PyMove::resolve(game, &answer))
                    .transpose()
            })?
        }
    }))
}

/// Plays a match, and returns a row for each two players.
///
/// A player is what `komadai match --engine` takes, such as "level=5" or "uci=fairy-stockfish", or a function that
/// gets a `Game` and returns a move, or `None` to resign. `progress` gets the `Record` of each game.
#[pyfunction]
#[pyo3(signature = (variant, players, *, games=100, nodes=None, time_control=None, openings=None, seed=0, concurrency=None, folder=None, progress=None))]
pub(super) fn play_match(
    variant: &Bound<'_, PyAny>,
    players: Vec<Bound<'_, PyAny>>,
    games: u64,
    nodes: Option<u64>,
    time_control: Option<String>,
    openings: Option<PathBuf>,
    seed: u64,
    concurrency: Option<NonZeroUsize>,
    folder: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<PyRow>> {
    let task = Task::default();
    let contest = Match {
        players: players
            .iter()
            .map(|given| player(given, &task))
            .collect::<PyResult<_>>()?,
        games,
        nodes,
        time_control: time_control
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(value_error)?,
        openings,
        seed,
        concurrency,
        folder,
        ..Match::new([start(variant)?])
    };
    let results = task.run(variant.py(), || {
        contest.run_with(&task.signals, &mut |event| match event {
            Event::Warning(warning) => _ = task.attach(|py| warn(py, warning)),
            Event::Game(game) if progress.is_some() => {
                task.report(progress.as_ref(), (game.record().map(PyRecord::from),))
            }
            Event::Game(_) => {}
        })
    })?;
    let rows = results.map_err(value_error)?.rows().into_iter();
    let row = |row: crate::api::matches::Row| PyRow {
        players: row.players.into(),
        wins: row.wins,
        draws: row.draws,
        losses: row.losses,
        repeats: row.repeats,
        elo: row.elo.value,
        interval: (row.elo.low, row.elo.high),
    };
    Ok(rows.map(row).collect())
}

/// What a review makes of one move.
#[pyclass(name = "Judgement", module = "komadai", frozen, get_all)]
#[derive(Clone)]
pub(super) struct PyJudgement {
    /// After the move, for the first player.
    score: PyScore,
    /// How much less the mover may expect than after the best move, where a win is 1.
    loss: f64,
    /// "inaccuracy", "mistake", "blunder" or `None`.
    grade: Option<&'static str>,
    /// What the engine would have played.
    line: Vec<PyMove>,
}

/// What the engine makes of a game.
#[pyclass(name = "Review", module = "komadai", frozen)]
pub(super) struct PyReview {
    review: Review,
    record: PyRecord,
    /// One for each ply.
    #[pyo3(get)]
    judgements: Vec<PyJudgement>,
}

#[pymethods]
impl PyReview {
    /// From 0 to 100; `None` for a side that has not moved.
    fn accuracy(&self, side: PySide) -> Option<f64> {
        self.review.accuracy(side.into())
    }

    /// A copy of the record with scores, remarks and better lines, worded for a format.
    fn annotated(&self, format: &str) -> PyResult<PyRecord> {
        let mut record = self.record.clone();
        self.review
            .annotate(&mut record.0, self::format(format)?)
            .map_err(value_error)?;
        Ok(record)
    }
}

/// Judges each move of a record's main line, on all cores. `progress` gets the number of moves done.
#[pyfunction]
#[pyo3(signature = (record, *, time=None, nodes=None, depth=None, evaluation=None, progress=None))]
pub(super) fn review(
    py: Python<'_>,
    record: PyRecord,
    time: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    evaluation: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
) -> PyResult<PyReview> {
    let (limits, task) = (limits(time, nodes, depth, USUAL_LOOK)?, Task::default());
    let reviewer = Reviewer {
        time: limits.time,
        nodes,
        depth,
        evaluation: self::evaluation(evaluation)?,
        ..Reviewer::default()
    };
    let review = task.run(py, || {
        reviewer.review_with(&record.0, &task.signals, &mut |done| {
            task.report(progress.as_ref(), (done,))
        })
    })?;
    let (review, mut position) = (review.map_err(value_error)?, record.0.position_at(0));
    let judgements = record
        .0
        .plies()
        .zip(review.judgements())
        .map(|(step, judgement)| {
            let line = PyMove::line(&position, &judgement.line);
            step.apply(&mut position);
            PyJudgement {
                score: judgement.score.into(),
                loss: judgement.loss,
                grade: judgement.grade.map(Grade::name),
                line,
            }
        });
    Ok(PyReview {
        judgements: judgements.collect(),
        review,
        record,
    })
}

/// What a balance study found. Its `str` is the summary.
#[pyclass(name = "Report", module = "komadai", frozen)]
pub(super) struct PyReport(Report);

#[pymethods]
impl PyReport {
    /// Every figure, as in `komadai balance --json`.
    fn figures<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        py.import("json")?
            .call_method1("loads", (self.0.json(),))?
            .get_item(0)
    }

    /// A web page that needs no other file.
    fn html(&self) -> String {
        self.0.html()
    }

    fn __str__(&self) -> String {
        self.0.summary()
    }
}

/// Measures by self-play whether a variant is fair. `progress` gets the share of the work that is done.
#[pyfunction]
#[pyo3(signature = (variant, *, games=None, nodes=None, seed=0, concurrency=None, folder=None, progress=None))]
pub(super) fn balance(
    variant: &Bound<'_, PyAny>,
    games: Option<u64>,
    nodes: Option<u64>,
    seed: u64,
    concurrency: Option<NonZeroUsize>,
    folder: Option<PathBuf>,
    progress: Option<Py<PyAny>>,
) -> PyResult<PyReport> {
    let (usual, task) = (Balance::new([start(variant)?]), Task::default());
    let (games, nodes) = (games.unwrap_or(usual.games), nodes.unwrap_or(usual.nodes));
    let study = Balance {
        games,
        nodes,
        seed,
        concurrency,
        folder,
        ..usual
    };
    let report = task.run(variant.py(), || {
        study.run_with(&task.signals, &mut |update| {
            task.report(progress.as_ref(), (update.share,))
        })
    })?;
    report.map(PyReport).map_err(value_error)
}

/// Trains a network by self-play, and returns the Elo that it gained, or `None` if none was good enough to save.
///
/// The same call resumes. `start` is "bundled", "derived" or a network's file. `progress` gets the seconds spent.
#[pyfunction]
#[pyo3(signature = (variant, output, *, minutes=30.0, start=None, seed=0, concurrency=None, progress=None))]
pub(super) fn train(
    variant: &Bound<'_, PyAny>,
    output: PathBuf,
    minutes: f64,
    start: Option<PathBuf>,
    seed: u64,
    concurrency: Option<NonZeroUsize>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Option<f64>> {
    let (usual, task) = (
        Training::new(&PyVariant::of(variant)?.rules, output),
        Task::default(),
    );
    let run = Training {
        time: duration(60.0 * minutes)?,
        from: evaluation(start)?,
        seed,
        concurrency,
        ..usual
    };
    let trained = task.run(variant.py(), || {
        run.run_with(&task.signals, &mut |event| {
            if let training::Event::Game { seconds, .. } = event {
                task.report(progress.as_ref(), (seconds,));
            }
        })
    })?;
    Ok(trained.map_err(value_error)?.elo)
}
