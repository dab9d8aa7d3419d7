//! `Engine` and `solve_mate`.

use std::path::PathBuf;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::game::PyGame;
use super::moves::PyMove;
use super::task::{Task, limits, value_error};
use crate::api::mate::Solver;
use crate::eval::Evaluation;
use crate::position::Game;
use crate::search::{Analysis, Engine, Line, MAX_LEVEL, Score};

/// The seconds of a search and of the mate solver, when no limit is given.
const USUAL_SEARCH: f64 = 1.0;
const USUAL_SOLVING: f64 = 60.0;

/// "bundled", "derived" or a network's file.
pub(super) fn evaluation(name: Option<PathBuf>) -> PyResult<Evaluation> {
    let name = name.map_or("bundled".into(), |name| name.to_string_lossy().into_owned());
    Evaluation::named(&name).map_err(|error| value_error(format!("cannot use {name}: {error}")))
}

/// How good a position is. Exactly one of `cp` and `mate` is set.
#[pyclass(name = "Score", module = "komadai", frozen, eq, get_all)]
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PyScore {
    /// Hundredths of a pawn.
    cp: Option<i32>,
    /// A forced win in so many plies, or a loss if negative.
    mate: Option<i32>,
}

impl From<Score> for PyScore {
    fn from(score: Score) -> PyScore {
        match score {
            Score::Cp(cp) => PyScore {
                cp: Some(cp),
                mate: None,
            },
            Score::Mate(plies) => PyScore {
                cp: None,
                mate: Some(plies),
            },
        }
    }
}

#[pymethods]
impl PyScore {
    fn __repr__(&self) -> String {
        match self.mate {
            Some(plies) => format!("<Score mate {plies}>"),
            None => format!("<Score cp {}>", self.cp.unwrap_or_default()),
        }
    }
}

/// A move with the play that is expected after it, and its score for the side to move.
#[pyclass(name = "Line", module = "komadai", frozen, get_all)]
#[derive(Clone)]
pub(super) struct PyLine {
    score: PyScore,
    moves: Vec<PyMove>,
}

/// The result of a search.
#[pyclass(name = "Analysis", module = "komadai", frozen, get_all)]
pub(super) struct PyAnalysis {
    /// `None` if there is no legal move.
    best: Option<PyMove>,
    /// For the side to move.
    score: PyScore,
    /// The best first.
    lines: Vec<PyLine>,
    depth: u32,
    nodes: u64,
}

impl PyAnalysis {
    fn new(game: &Game, analysis: &Analysis) -> PyAnalysis {
        let line = |line: &Line| PyLine {
            score: line.score().into(),
            moves: PyMove::line(game.position(), line.moves()),
        };
        PyAnalysis {
            best: analysis.best().map(|mv| PyMove::one(game.position(), mv)),
            score: analysis.score(game).into(),
            lines: analysis.lines().iter().map(line).collect(),
            depth: analysis.depth(),
            nodes: analysis.nodes(),
        }
    }
}

/// Plays any variant, at a level from 1 to 10. `evaluation` is "bundled", "derived" or a network's file.
///
/// It does one search at a time: give each thread its own.
#[pyclass(name = "Engine", module = "komadai")]
pub(super) struct PyEngine {
    engine: Engine,
    evaluation: Evaluation,
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (*, level=10, threads=1, hash=16, evaluation=None, seed=0))]
    fn new(
        level: u8,
        threads: usize,
        hash: usize,
        evaluation: Option<PathBuf>,
        seed: u64,
    ) -> PyResult<PyEngine> {
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(value_error(format!("a level is from 1 to {MAX_LEVEL}")));
        }
        let (mut engine, evaluation) = (Engine::new(), self::evaluation(evaluation)?);
        let no_room =
            |_| PyMemoryError::new_err(format!("there is no room for a table of {hash} MiB"));
        engine.set_hash(hash).map_err(no_room)?;
        engine.set_level(level);
        engine.set_threads(threads);
        engine.set_seed(seed);
        engine.set_evaluation(evaluation.clone());
        Ok(PyEngine { engine, evaluation })
    }

    /// Searches until a limit is reached, or for a second if none is given. `progress` gets each finished depth.
    #[pyo3(signature = (game, *, time=None, nodes=None, depth=None, lines=1, progress=None))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords")]
    fn search(
        &mut self,
        py: Python<'_>,
        game: PyGame,
        time: Option<f64>,
        nodes: Option<u64>,
        depth: Option<u32>,
        lines: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<PyAnalysis> {
        let (game, limits, task) = (
            &game.game,
            limits(time, nodes, depth, USUAL_SEARCH)?,
            Task::default(),
        );
        self.evaluation
            .fits(game.start().variant())
            .map_err(value_error)?;
        self.engine.set_lines(lines);
        let analysis = task.run(py, || {
            self.engine
                .search_with(game, &limits, &task.signals, &mut |so_far| {
                    if progress.is_some() {
                        task.report(progress.as_ref(), (PyAnalysis::new(game, so_far),));
                    }
                })
        })?;
        Ok(PyAnalysis::new(game, &analysis))
    }

    /// Forgets what earlier searches found, as before a new game.
    fn clear(&mut self) {
        self.engine.clear();
    }
}

/// What the mate solver found.
#[pyclass(name = "Mate", module = "komadai", frozen, get_all)]
pub(super) struct PyMate {
    /// "mate", "nomate", or "unknown" if a limit came first.
    result: &'static str,
    moves: Vec<PyMove>,
    /// Whether no mate is quicker, and no defence lasts longer.
    shortest: bool,
    /// The position that the moves are played from, with whatever the conventions add.
    fen: String,
    nodes: u64,
}

/// Looks for a mate by checks, for a minute if no limit is given. With `tsume`, it follows the composers' conventions.
#[pyfunction]
#[pyo3(signature = (game, *, time=None, nodes=None, tsume=false, shortest=false))]
pub(super) fn solve_mate(
    py: Python<'_>,
    game: PyGame,
    time: Option<f64>,
    nodes: Option<u64>,
    tsume: bool,
    shortest: bool,
) -> PyResult<PyMate> {
    let (limits, task) = (limits(time, nodes, None, USUAL_SOLVING)?, Task::default());
    let solver = Solver {
        time: limits.time,
        nodes,
        shortest,
        tsume,
        ..Solver::default()
    };
    let solution = task.run(py, || {
        solver.solve_with(&game.game, &task.signals, &mut |_| {})
    })?;
    let solution = solution.map_err(value_error)?;
    let (result, moves, shortest) = solution.answer.parts();
    Ok(PyMate {
        result,
        moves: PyMove::line(&solution.position, moves),
        shortest,
        fen: solution.position.fen(),
        nodes: solution.nodes,
    })
}
