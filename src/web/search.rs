//! The engine's answers: a move, an analysis, and its word on a draw.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::books::EngineFiles;
use super::context::Context;
use super::error::{ApiError, Reply};
use super::moves;
use super::play::{Line, outcome};
use super::workers::Job;
use crate::book::Repertoire;
use crate::definition::Side;
use crate::position::Game;
use crate::search::{Analysis, Clock, Limits, MAX_LEVEL};

const MAX_TIME: Duration = Duration::from_secs(60);
const MAX_LINES: usize = 5;
/// How many moves of a line are shown.
const SHOWN: usize = 12;
/// What a move takes to reach the page's clock.
const OVERHEAD: Duration = Duration::from_millis(300);

/// Times are in milliseconds.
#[derive(Deserialize)]
pub(super) struct Search {
    #[serde(flatten)]
    pub line: Line,
    #[serde(flatten)]
    files: EngineFiles,
    time: Option<u64>,
    /// Main time, increment and byoyomi.
    clock: Option<[u32; 3]>,
    level: Option<u8>,
    lines: Option<usize>,
    /// Present if the move is for a game, and not a hint or an analysis.
    opponent: Option<Opponent>,
}

#[derive(Deserialize)]
struct Opponent {
    seed: Option<u64>,
    opening: Option<String>,
    #[serde(default)]
    concedes: bool,
}

#[derive(Deserialize)]
pub(super) struct Offer {
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    files: EngineFiles,
    /// The engine's.
    side: usize,
}

impl Search {
    pub fn limits(&self) -> Limits {
        let clock = self
            .clock
            .map(|clock| clock.map(|time| Duration::from_millis(time.into())));
        Limits {
            time: Some(
                self.time
                    .map_or(MAX_TIME, Duration::from_millis)
                    .min(MAX_TIME),
            ),
            clock: clock.map(|[remaining, increment, byoyomi]| Clock {
                remaining,
                increment,
                byoyomi,
                moves_to_go: None,
            }),
            overhead: OVERHEAD,
            ..Limits::default()
        }
    }
}

pub(super) fn search(context: &Context, request: Search, job: &Job) -> Reply {
    let game = request.line.game(&context.variants)?;
    if game.outcome().is_some() {
        return Ok(report(&game, &Analysis::default()));
    }
    let mut engine = request.files.engine(context, game.position().variant());
    engine.set_level(request.level.unwrap_or(MAX_LEVEL));
    engine.set_lines(request.lines.unwrap_or(1).min(MAX_LINES));
    let opponent = request.opponent.as_ref();
    let seed = opponent.and_then(|opponent| opponent.seed);
    engine.set_seed(seed.unwrap_or_else(|| fastrand::u64(..)));
    engine.set_variety(opponent.is_some());
    let book = opponent.map_or(Repertoire::default(), |opponent| {
        let book = request.files.book(context, game.position().variant());
        // A game goes on when its rules are edited, though their book is then gone.
        let opening = opponent.opening.as_deref().unwrap_or_default();
        book.with_opening(opening).unwrap_or(book)
    });
    let limits = request.limits();
    let analysis = book.search(&mut engine, &game, &limits, &job.signals, &mut |analysis| {
        if request.lines.is_some() {
            job.report(&report(&game, analysis));
        }
    });
    let concedes = opponent.is_some_and(|opponent| opponent.concedes);
    let mut reply = report(&game, &analysis);
    reply["resigns"] = (concedes && engine.resigns(&game, &analysis)).into();
    Ok(reply)
}

pub(super) fn draw(context: &Context, request: Offer, _: &Job) -> Reply {
    let game = request.line.game(&context.variants)?;
    let side = Side::BOTH.get(request.side);
    let side = *side.ok_or_else(|| ApiError::new("a side is 0 or 1"))?;
    let engine = request.files.engine(context, game.position().variant());
    Ok(json!({ "accepts": game.outcome().is_none() && engine.accepts_draw(&game, side) }))
}

fn report(game: &Game, analysis: &Analysis) -> Value {
    let lines = analysis.lines().iter().map(|line| {
        let moves = line.moves();
        let mut reply = moves::line(game, &moves[..moves.len().min(SHOWN)]);
        reply["first"] = json!(moves::describe(game.position(), moves[0]));
        reply["score"] = line.score().for_first(game.position().turn()).json();
        reply
    });
    json!({
        "depth": analysis.depth(),
        "nodes": analysis.nodes(),
        "lines": lines.collect::<Value>(),
        "outcome": outcome(game.outcome()),
        "declaration": outcome(game.declaration()),
    })
}
