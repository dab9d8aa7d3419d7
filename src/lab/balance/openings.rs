//! The most played openings, and how they score.

use std::cmp::Reverse;

use serde::Serialize;

use super::figure::Figure;
use super::trace::Trace;
use crate::notation::Style;
use crate::position::{Game, Position};

const SHOWN: usize = 8;
/// The lines are as long as lets those shown hold one game in so many, and so many games each.
const COVERAGE: usize = 3;
const LEAST_GAMES: usize = 15;
const LONGEST: usize = 6;

#[derive(Debug, Serialize)]
pub(super) struct Opening {
    /// In coordinates.
    pub moves: Vec<String>,
    /// As the game's players write them.
    pub text: Vec<String>,
    pub games: usize,
    pub first_player_score: Figure,
}

pub(super) fn most_played(start: &Position, games: &[Trace]) -> Vec<Opening> {
    let (plies, groups) = (2..=LONGEST)
        .map(|plies| (plies, commonest(games, plies)))
        .take_while(|(_, groups)| {
            let covered: usize = groups.iter().map(Vec::len).sum();
            covered * COVERAGE >= games.len() && covered > LEAST_GAMES * groups.len()
        })
        .last()
        .unwrap_or_else(|| (1, commonest(games, 1)));
    let (style, beginning) = (
        Style::usual(start.variant().definition()),
        Game::new(start.clone()),
    );
    let opening = |group: &Vec<&Trace>| Opening {
        moves: start.line_in_coordinates(&group[0].moves[..plies]),
        text: style.line(&beginning, &group[0].moves[..plies]),
        games: group.len(),
        first_player_score: Figure::share(group.iter().map(|game| game.points())),
    };
    groups.iter().map(opening).collect()
}

/// The largest groups of games that share so many plies.
fn commonest(games: &[Trace], plies: usize) -> Vec<Vec<&Trace>> {
    let mut games: Vec<&Trace> = games
        .iter()
        .filter(|game| game.moves.len() >= plies)
        .collect();
    games.sort_by_cached_key(|game| {
        game.moves[..plies]
            .iter()
            .map(|mv| mv.bits())
            .collect::<Vec<_>>()
    });
    let groups = games.chunk_by(|a, b| a.moves[..plies] == b.moves[..plies]);
    let mut groups: Vec<_> = groups.map(<[_]>::to_vec).collect();
    groups.sort_by_key(|group| Reverse(group.len()));
    groups.truncate(SHOWN);
    groups
}
