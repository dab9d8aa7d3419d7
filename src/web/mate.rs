//! Mating problems, plain or by the composers' conventions.

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::error::{ApiError, Reply};
use super::moves;
use super::search::Search;
use super::workers::Job;
use crate::api::mate::Solver;
use crate::position::Game;

const MEBIBYTES: usize = 64;

#[derive(Deserialize)]
pub(super) struct Request {
    #[serde(flatten)]
    search: Search,
    #[serde(default)]
    tsume: bool,
}

pub(super) fn mate(Context { variants, .. }: &Context, request: Request, job: &Job) -> Reply {
    let game = request.search.line.game(variants)?;
    let solver = Solver {
        time: request.search.limits().longest(),
        nodes: None,
        hash: MEBIBYTES,
        shortest: false,
        tsume: request.tsume,
    };
    let found = solver
        .solve_with(&game, &job.signals, &mut |_| {})
        .map_err(ApiError::new)?;
    let (result, moves, shortest) = found.answer.parts();
    let start = &found.position;
    let others = found.second_solutions.iter().map(|&(before, mv)| {
        let position = moves[..before]
            .iter()
            .fold(start.clone(), |position, &mv| position.after(mv));
        json!({ "ply": before + 1, "text": moves::texts(&position, Some(mv), None) })
    });
    let left = found.left_in_hand.iter();
    // The conventions may change the rules, and give the defender pieces that the line then drops.
    let is_other = start.setup() != game.position().setup();
    let mut reply = match is_other || !start.variant().is(game.position().variant()) {
        true => moves::line(&Game::new(start.clone()), moves),
        false => moves::line(&game, moves),
    };
    reply["result"] = result.into();
    reply["shortest"] = shortest.into();
    reply["start"] = is_other.then(|| start.fen()).into();
    reply["second_solutions"] = others.collect();
    reply["left_in_hand"] = left.map(|kind| kind.of(found.attacker).index()).collect();
    reply["complete"] = found.complete.into();
    Ok(reply)
}
