//! `Game` and `Outcome`.

use std::collections::BTreeMap;

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use super::moves::PyMove;
use super::task::{Task, value_error};
use super::variant::{PyPiece, PySide, PyVariant};
use crate::definition::Square;
use crate::diagram::{self, Scene};
use crate::notation::{MoveNotation, names};
use crate::position::{Game, Move, Outcome, Position};

const NOTATIONS: [(&str, MoveNotation); 5] = [
    ("coordinates", MoveNotation::Coordinates),
    ("algebraic", MoveNotation::Algebraic),
    ("usi", MoveNotation::Usi),
    ("western", MoveNotation::Western),
    ("japanese", MoveNotation::Japanese),
];

/// How the rules ended a game.
#[pyclass(name = "Outcome", module = "komadai", frozen, eq)]
#[derive(PartialEq)]
pub(super) struct PyOutcome(Outcome);

#[pymethods]
impl PyOutcome {
    /// `None` for a draw.
    #[getter]
    fn winner(&self) -> Option<PySide> {
        self.0.winner().map(PySide::from)
    }

    /// Such as "checkmate" or "perpetual check".
    #[getter]
    fn reason(&self) -> String {
        self.0.reason().to_string()
    }

    /// "1-0", "0-1" or "1/2-1/2".
    fn result(&self) -> &'static str {
        self.0.result()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome {}>", self.0)
    }
}

/// A game in progress, and its referee.
///
/// It begins at the variant's start, at a FEN or SFEN, or at a named set-up such as a handicap.
#[pyclass(name = "Game", module = "komadai", from_py_object)]
#[derive(Clone)]
pub(super) struct PyGame {
    pub game: Box<Game>,
    variant: PyVariant,
}

impl From<Game> for PyGame {
    fn from(game: Game) -> PyGame {
        let variant = game.start().variant().clone().into();
        let game = Box::new(game);
        PyGame { game, variant }
    }
}

impl PyGame {
    fn position(&self) -> &Position {
        self.game.position()
    }

    fn names(&self, squares: Vec<Square>) -> Vec<String> {
        squares
            .into_iter()
            .map(|square| self.variant.rules.square_name(square))
            .collect()
    }

    fn scene(&self, flipped: bool) -> Scene {
        let mut scene = Scene::of(&self.game);
        (scene.flipped, scene.kanji) = (flipped, names::has_kanji(self.variant.rules.definition()));
        scene
    }

    fn index(&self, mv: Move) -> usize {
        let index = self.variant.encoder().move_index(self.position(), mv);
        index.expect("a legal move has an index")
    }
}

fn array<'py>(py: Python<'py>, bytes: &[u8], kind: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("numpy")?
        .call_method1("frombuffer", (PyByteArray::new(py, bytes), kind))
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (variant, fen=None, *, setup=None))]
    fn new(variant: &Bound<'_, PyAny>, fen: Option<&str>, setup: Option<&str>) -> PyResult<PyGame> {
        let variant = PyVariant::of(variant)?;
        let start = match (fen, setup) {
            (None, None) => Ok(Position::start(&variant.rules)),
            (Some(fen), None) => Position::parse(&variant.rules, fen),
            (None, Some(name)) => Position::named(&variant.rules, name),
            _ => return Err(value_error("give a FEN or a set-up, not both")),
        };
        let game = Box::new(Game::new(start.map_err(value_error)?));
        Ok(PyGame { game, variant })
    }

    #[getter]
    fn variant(&self) -> PyVariant {
        self.variant.clone()
    }

    /// The side to move.
    #[getter]
    fn turn(&self) -> PySide {
        self.position().turn().into()
    }

    /// A copy of the moves played so far.
    #[getter]
    fn move_stack(&self) -> Vec<PyMove> {
        PyMove::line(self.game.start(), self.game.moves())
    }

    /// Every legal move. A repetition or another draw leaves them legal.
    fn legal_moves(&self) -> Vec<PyMove> {
        PyMove::all(self.position(), self.position().legal_moves())
    }

    /// Plays a `Move`, or one written in any notation of the variant. An illegal one raises `ValueError`.
    #[pyo3(signature = (mv, /))]
    fn push(&mut self, mv: &Bound<'_, PyAny>) -> PyResult<()> {
        self.game
            .play(PyMove::resolve(&self.game, mv)?)
            .map_err(value_error)
    }

    /// Takes back the last move and returns it.
    fn pop(&mut self) -> PyResult<PyMove> {
        let mv = self
            .game
            .undo()
            .ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(PyMove::one(self.position(), mv))
    }

    /// Reads the next move in any notation of the variant.
    fn parse_move(&self, text: &str) -> PyResult<PyMove> {
        Ok(PyMove::one(
            self.position(),
            self.game.parse_move(text).map_err(value_error)?,
        ))
    }

    /// Writes a next move: "coordinates", "algebraic", "usi", "western" or "japanese", by default as its players do.
    #[pyo3(signature = (mv, /, notation=None))]
    fn write_move(&self, mv: &Bound<'_, PyAny>, notation: Option<&str>) -> PyResult<String> {
        let (mv, own) = (
            PyMove::resolve(&self.game, mv)?,
            self.variant.rules.notations(),
        );
        let offered = || {
            NOTATIONS
                .into_iter()
                .filter(|(_, notation)| own.contains(notation))
        };
        let chosen = match notation {
            None => own.first().copied(),
            Some(name) => offered()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
                .map(|found| found.1),
        };
        chosen
            .and_then(|notation| self.game.write_move(mv, notation))
            .ok_or_else(|| {
                let names: Vec<_> = offered().map(|(name, _)| name).collect();
                value_error(format!(
                    "the notations of {} are {}",
                    self.variant.rules.name(),
                    names.join(", ")
                ))
            })
    }

    /// Whether a `Move` or some text is a legal next move.
    #[pyo3(signature = (mv, /))]
    fn is_legal(&self, mv: &Bound<'_, PyAny>) -> bool {
        PyMove::resolve(&self.game, mv).is_ok()
    }

    #[pyo3(signature = (mv, /))]
    fn gives_check(&self, mv: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self
            .position()
            .after(PyMove::resolve(&self.game, mv)?)
            .in_check())
    }

    /// The material that a move wins once the captures on its square are over; `None` where the variant's `see` is off.
    #[pyo3(signature = (mv, /))]
    fn see(&self, mv: &Bound<'_, PyAny>) -> PyResult<Option<i32>> {
        Ok(self.position().see(PyMove::resolve(&self.game, mv)?))
    }

    /// The position in Fairy-Stockfish's dialect of FEN.
    fn fen(&self) -> String {
        self.position().fen()
    }

    fn sfen(&self) -> String {
        self.position().sfen()
    }

    /// A Zobrist key, which is equal for positions that count as repeated.
    fn key(&self) -> u64 {
        self.position().key()
    }

    /// How the rules end the game here, or `None` if it goes on.
    fn outcome(&self) -> Option<PyOutcome> {
        self.game.outcome().map(PyOutcome)
    }

    /// What the side to move would get by declaring now, if it may.
    fn declaration(&self) -> Option<PyOutcome> {
        self.game.declaration().map(PyOutcome)
    }

    fn is_game_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    fn result(&self) -> &'static str {
        self.game.outcome().map_or("*", |outcome| outcome.result())
    }

    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// The squares of the pieces that give check.
    fn checkers(&self) -> Vec<String> {
        self.names(self.position().checkers())
    }

    /// The squares of a side's pieces that could capture on a square, pinned or not.
    fn attackers(&self, side: PySide, square: &str) -> PyResult<Vec<String>> {
        Ok(self.names(
            self.position()
                .attackers(self.variant.square(square)?, side.into()),
        ))
    }

    /// What stands on a square such as "e4" or "7g".
    fn piece_at(&self, square: &str) -> PyResult<Option<PyPiece>> {
        let piece = self.position().piece_at(self.variant.square(square)?);
        Ok(piece.map(|piece| PyPiece::new(&self.variant.rules, piece)))
    }

    /// Every piece on the board, by square.
    fn piece_map(&self) -> BTreeMap<String, PyPiece> {
        let rules = &self.variant.rules;
        let named = |(square, piece)| (rules.square_name(square), PyPiece::new(rules, piece));
        self.position().pieces().map(named).collect()
    }

    /// How many of each kind a side has in its hand or airfield.
    fn hand(&self, side: PySide) -> BTreeMap<&str, u8> {
        self.variant.counts(self.position().hand(side.into()))
    }

    /// How many enemy pieces of each kind a side holds hostage.
    fn prison(&self, side: PySide) -> BTreeMap<&str, u8> {
        self.variant.counts(self.position().prison(side.into()))
    }

    /// The number of legal move sequences of so many plies.
    fn perft(this: &Bound<'_, Self>, depth: u8) -> PyResult<u64> {
        let (position, task) = (this.try_borrow()?.position().clone(), Task::default());
        let count = || position.perft_until(depth, &|| task.signals.is_stopped());
        // Only an exception stops it, and `run` raises that.
        task.run(this.py(), count).map(Option::unwrap_or_default)
    }

    /// The position as a NumPy array of planes, ranks and files, seen from the first player's side.
    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let cells = self
            .variant
            .encoder()
            .planes(self.position())
            .unwrap_or_default();
        let bytes: Vec<u8> = cells.into_iter().flat_map(f32::to_ne_bytes).collect();
        let rules = &self.variant.rules;
        array(py, &bytes, "float32")?.call_method1("reshape", (-1, rules.ranks(), rules.files()))
    }

    /// A legal move's fixed index, below the variant's `move_count`.
    #[pyo3(signature = (mv, /))]
    fn move_index(&self, mv: &Bound<'_, PyAny>) -> PyResult<usize> {
        Ok(self.index(PyMove::resolve(&self.game, mv)?))
    }

    /// The legal move that has an index.
    fn move_at(&self, index: usize) -> PyResult<PyMove> {
        let mv = self
            .position()
            .legal_moves()
            .into_iter()
            .find(|&mv| self.index(mv) == index);
        let mv = mv.ok_or_else(|| value_error(format!("no legal move has the index {index}")))?;
        Ok(PyMove::one(self.position(), mv))
    }

    /// A NumPy array that is true at the index of each legal move.
    fn legal_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut mask = vec![0; self.variant.encoder().move_count()];
        for mv in self.position().legal_moves() {
            mask[self.index(mv)] = 1;
        }
        array(py, &mask, "bool")
    }

    /// A diagram, which a notebook also shows by itself.
    #[pyo3(signature = (*, flipped=false))]
    fn svg(&self, flipped: bool) -> String {
        diagram::svg(&self.scene(flipped))
    }

    fn _repr_svg_(&self) -> String {
        self.svg(false)
    }

    fn copy(&self) -> PyGame {
        self.clone()
    }

    fn __copy__(&self) -> PyGame {
        self.clone()
    }

    fn __str__(&self) -> String {
        diagram::text(&self.scene(false), false)
    }

    fn __repr__(&self) -> String {
        format!("Game({:?}, {:?})", self.variant.rules.id(), self.fen())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let start = self.game.start();
        let (arguments, moves) = (
            (self.variant(), start.fen()),
            start.line_in_coordinates(self.game.moves()),
        );
        Ok((py.get_type::<PyGame>(), arguments, moves)
            .into_pyobject(py)?
            .into_any())
    }

    fn __setstate__(&mut self, moves: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
        moves.iter().try_for_each(|mv| self.push(mv))
    }
}
