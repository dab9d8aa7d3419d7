//! Looking for a forced win from the start.

use serde::Serialize;

use super::samples::SampleGame;
use crate::definition::Side;
use crate::eval::Evaluation;
use crate::notation::Style;
use crate::position::{Game, Position};
use crate::search::{Engine, Limits, Score};

/// The start gets the nodes of so many ordinary moves, within these bounds.
const EFFORT: u64 = 500;
const LEAST_NODES: u64 = 50_000;
const MOST_NODES: u64 = 20_000_000;

#[derive(Debug, Serialize)]
pub(super) struct ForcedWin {
    #[serde(skip)]
    pub winner: Side,
    #[serde(flatten)]
    pub game: SampleGame,
}

impl ForcedWin {
    /// A win counts only if its line can be played to the end, with a search for each defence.
    pub fn find(start: &Position, nodes: u64, evaluation: &Evaluation) -> Option<ForcedWin> {
        let limits = Limits {
            nodes: Some(nodes.saturating_mul(EFFORT).clamp(LEAST_NODES, MOST_NODES)),
            ..Limits::default()
        };
        let (mut engine, mut game) = (Engine::new(), Game::new(start.clone()));
        engine.set_evaluation(evaluation.clone());
        let (mut expected, mut longest) = (None, usize::MAX);
        let outcome = loop {
            let turn = game.position().turn();
            let declared = game
                .declaration()
                .filter(|outcome| outcome.winner() == Some(turn));
            if let Some(outcome) = game.outcome().or(declared) {
                break outcome;
            }
            let analysis = engine.search(&game, &limits);
            let Score::Mate(plies) = analysis.lines().first()?.score() else {
                return None;
            };
            let winner = if plies > 0 { turn } else { !turn };
            // The search takes one repetition for the several that the referee wants.
            longest = longest.min(4 * plies.unsigned_abs() as usize + 16);
            if *expected.get_or_insert(winner) != winner || game.moves().len() > longest {
                return None;
            }
            game.play(analysis.best()?).ok()?;
        };
        let winner = outcome
            .winner()
            .filter(|&winner| expected.is_none_or(|side| side == winner))?;
        let text = Style::usual(start.variant().definition())
            .line(&Game::new(start.clone()), game.moves());
        Some(ForcedWin {
            winner,
            game: SampleGame {
                title: "The forced win".to_owned(),
                result: outcome.result(),
                reason: outcome.reason().to_string(),
                moves: start.line_in_coordinates(game.moves()),
                text,
                played: game.moves().to_vec(),
            },
        })
    }
}
