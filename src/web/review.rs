//! What the engine finds in a whole game: its mistakes, and its puzzles.

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::books::EngineFiles;
use super::context::Context;
use super::error::{ApiError, Reply};
use super::moves;
use super::play::Line;
use super::record::{RecordJson, usual_format};
use super::workers::Job;
use crate::api::review::{Grade, Reviewer};
use crate::lab::annotation::judged_plies;
use crate::lab::puzzle::{self, Finder, GAMES_PER_PUZZLE};

/// For the first look at each position of a review.
const REVIEW_TIME: Duration = Duration::from_millis(60);
/// Self-play ends with so many puzzles, or so many games.
const ENOUGH_PUZZLES: usize = 5;
const MAX_GAMES: u64 = (ENOUGH_PUZZLES * GAMES_PER_PUZZLE) as u64;

#[derive(Deserialize)]
pub(super) struct Review {
    record: RecordJson,
    #[serde(flatten)]
    files: EngineFiles,
}

/// A judgement of each move of the main line.
pub(super) fn review(context: &Context, request: Review, job: &Job) -> Reply {
    let record = request.record.record(&context.variants)?;
    let (mut game, total) = (record.game_at(0), judged_plies(&record).count());
    let reviewer = Reviewer {
        time: Some(REVIEW_TIME),
        evaluation: request.files.evaluation(context, game.start().variant()),
        concurrency: Some(NonZeroUsize::MIN),
        ..Reviewer::default()
    };
    let review = reviewer.review_with(&record, &job.signals, &mut |done| {
        job.report(&json!({ "percent": done * 100 / total }));
    });
    let review = review.map_err(ApiError::new)?;
    let rows = judged_plies(&record)
        .zip(review.judgements())
        .map(|(step, judgement)| {
            let has_fault = judgement.grade.is_some() || judgement.missed_mate.is_some();
            let row = json!({
                "score": judgement.score.json(),
                "grade": judgement.grade.map(Grade::name),
                "accuracy": judgement.accuracy().round(),
                "missed_mate": judgement.missed_mate,
                "better": has_fault.then(|| moves::line(&game, &judgement.line)),
            });
            step.advance(&mut game);
            row
        });
    Ok(json!({ "moves": rows.collect::<Value>() }))
}

#[derive(Deserialize)]
pub(super) struct Puzzles {
    /// Without moves, the engine plays games of its own.
    #[serde(flatten)]
    line: Line,
    #[serde(flatten)]
    files: EngineFiles,
}

/// Reports the puzzles of each game, as records.
pub(super) fn puzzles(context: &Context, request: Puzzles, job: &Job) -> Reply {
    let given = request.line.game(&context.variants)?;
    let (variant, signals) = (given.start().variant(), &job.signals);
    let (engine, format) = (
        &mut request.files.engine(context, variant),
        usual_format(variant),
    );
    let self_play = given
        .moves()
        .is_empty()
        .then(|| puzzle::self_play(fastrand::u64(..)));
    let mut seen = HashSet::new();
    for number in 1..=self_play.map_or(1, |_| MAX_GAMES) {
        let game = self_play.map_or_else(
            || given.clone(),
            |play| play.game(given.start(), number, engine, signals),
        );
        let source = self_play.map_or("the game on the board".into(), |_| {
            format!("self-play game {number}")
        });
        let mut text = String::new();
        for puzzle in (Finder {
            engine,
            nodes: puzzle::USUAL_NODES,
            signals,
        })
        .puzzles(&game)
        {
            if seen.insert(puzzle.solution.start().key()) {
                let export = puzzle
                    .record(seen.len(), &source)
                    .write(format)
                    .map_err(ApiError::new)?;
                text += &(String::from_utf8_lossy(export.bytes()) + format.separator());
            }
        }
        job.report(&json!({ "games": number, "puzzles": seen.len(), "text": text, "format": format.name() }));
        if seen.len() >= ENOUGH_PUZZLES || signals.is_stopped() {
            break;
        }
    }
    Ok(json!({}))
}
