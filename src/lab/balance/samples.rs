//! A few games to look at.

use serde::Serialize;

use super::trace::Trace;
use crate::definition::Side;
use crate::notation::{Style, names};
use crate::position::{Game, Move, Outcome, Position};

#[derive(Debug, Serialize)]
pub(super) struct SampleGame {
    pub title: String,
    pub result: &'static str,
    pub reason: String,
    /// In coordinates.
    pub moves: Vec<String>,
    /// As the game's players write them.
    pub text: Vec<String>,
    #[serde(skip)]
    pub played: Vec<Move>,
}

/// For each way to end, the game of median length; and the game of the index `wildest`.
pub(super) fn choose(start: &Position, games: &[Trace], wildest: Option<usize>) -> Vec<SampleGame> {
    let definition = start.variant().definition();
    let median = |winner: Option<Side>, cut_off: bool| {
        let alike = |game: &&Trace| (game.winner, game.cut_off) == (winner, cut_off);
        let mut games: Vec<&Trace> = games.iter().filter(alike).collect();
        games.sort_by_key(|game| game.moves.len());
        games.get(games.len() / 2).copied()
    };
    let wins = Side::BOTH.map(|side| {
        (
            format!("A win for {}", names::side(definition, side)),
            median(Some(side), false),
        )
    });
    let others = [
        ("A draw", median(None, false)),
        ("A game cut off", median(None, true)),
        ("Most changes of lead", wildest.map(|index| &games[index])),
    ];
    let sample = |(title, game): (String, Option<&Trace>)| {
        let game = game?;
        Some(SampleGame {
            title,
            result: Outcome::result_for(game.winner),
            reason: if game.cut_off {
                "cut off".to_owned()
            } else {
                game.reason.clone()
            },
            moves: game.start().line_in_coordinates(&game.moves),
            text: Style::usual(definition).line(&Game::new(game.start()), &game.moves),
            played: game.moves.clone(),
        })
    };
    let others = others.map(|(title, game)| (title.to_owned(), game));
    wins.into_iter().chain(others).filter_map(sample).collect()
}
