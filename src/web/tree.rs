//! A game with its variations, as the page keeps it: a list in which each step names an earlier one.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::error::{ApiError, Reply};
use crate::definition::{Side, Square};
use crate::position::Position;
use crate::record::{Cause, Ending, GameResult, Step};

const MAX_MOVES: usize = 20_000;

/// An [`Ending`].
#[derive(Deserialize, Serialize)]
pub(super) struct Verdict {
    pub winner: Option<usize>,
    pub reason: String,
    #[serde(default)]
    pub unfinished: bool,
    /// The reason is a record's own word, which only looks like one of ours.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub verbatim: bool,
}

impl From<&Ending> for Verdict {
    fn from(ending: &Ending) -> Verdict {
        let reason = match ending.cause {
            Cause::Unstated => "",
            _ => ending.cause.name(),
        };
        Verdict {
            winner: match ending.result {
                GameResult::Win(side) => Some(side.index()),
                GameResult::Draw | GameResult::Open => None,
            },
            reason: reason.into(),
            unfinished: ending.result == GameResult::Open,
            verbatim: Cause::named(reason) != ending.cause,
        }
    }
}

impl From<&Verdict> for Ending {
    fn from(verdict: &Verdict) -> Ending {
        Ending {
            cause: match verdict.verbatim {
                true => Cause::Other(verdict.reason.clone()),
                false => Cause::named(&verdict.reason),
            },
            result: match verdict.winner.and_then(|side| Side::BOTH.get(side)) {
                Some(&side) => GameResult::Win(side),
                None if verdict.unfinished => GameResult::Open,
                None => GameResult::Draw,
            },
        }
    }
}

/// Refuses a game of more moves than the page can hold.
pub(super) fn check_length(moves: usize) -> Reply<()> {
    let too_long = || ApiError::new("the board holds at most 20,000 moves of one game");
    (moves <= MAX_MOVES).then_some(()).ok_or_else(too_long)
}

/// Visits each step after the start, in order, with the position before it and the square of the move before
/// that. `find` says what a step is; if nothing, all that follows it is skipped.
pub(super) fn walk(
    start: &Position,
    parents: &[Option<usize>],
    mut find: impl FnMut(usize, &Position, Option<Square>) -> Option<Step>,
) {
    // A position is large, so it is kept only until its last child has been seen.
    let children = parents.iter().enumerate();
    let last_child: HashMap<_, _> = children
        .filter_map(|(index, &parent)| Some((parent?, index)))
        .collect();
    let mut open = HashMap::from([(0, (start.clone(), None))]);
    for (index, parent) in parents.iter().enumerate().skip(1) {
        let before = parent.and_then(|parent| match last_child[&parent] == index {
            true => open.remove(&parent),
            false => open.get(&parent).cloned(),
        });
        if let Some((mut position, last)) = before
            && let Some(step) = find(index, &position, last)
            && last_child.contains_key(&index)
        {
            step.apply(&mut position);
            open.insert(index, (position, step.square()));
        }
    }
}
