//! The referee's answers: how a game stands, and what is wrong with a move.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::language;
use super::moves::{self, MoveList};
use super::payload::Payload;
use super::variants::{Rules, Variants};
use crate::definition::{Kind, Piece, Setup, Side, Square};
use crate::notation::{Phrase, phrase};
use crate::position::{Attempt, Game, Move, Outcome, Position, Refusal};

/// As in a record.
const MAX_START_PLY: u32 = 999_000_000;

/// Where a game began.
#[derive(Deserialize, Serialize)]
pub(super) struct Origin {
    rules: Rules,
    /// A FEN; the usual start if absent.
    start: Option<String>,
    /// The plies played before it. A FEN cannot say that the second player makes move 1.
    ply: Option<u32>,
}

impl Origin {
    pub fn new(start: &Position, variants: &Variants) -> Origin {
        let is_usual = start.setup() == Position::start(start.variant()).setup();
        Origin {
            rules: variants.rules_of(start.variant()),
            start: (!is_usual).then(|| start.fen()),
            ply: (!is_usual).then(|| start.ply()),
        }
    }

    pub fn position(&self, variants: &Variants) -> Reply<Position> {
        let variant = variants.get(&self.rules)?;
        let Some(fen) = &self.start else {
            return Ok(Position::start(&variant));
        };
        let written = Position::parse(&variant, fen).map_err(ApiError::new)?;
        let Some(ply) = self.ply else {
            return Ok(written);
        };
        let setup = Setup {
            ply: ply.min(MAX_START_PLY),
            ..written.setup()
        };
        Position::from_setup(&variant, &setup).map_err(ApiError::new)
    }
}

/// A game up to some move.
#[derive(Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    origin: Origin,
    moves: Vec<String>,
}

fn not_legal(id: &str) -> ApiError {
    ApiError::new(format!("the move `{id:.40}` is not legal"))
}

fn replay(start: Position, moves: &[String]) -> Reply<Game> {
    let mut game = Game::new(start);
    for id in moves {
        moves::step(game.position(), id)
            .ok_or_else(|| not_legal(id))?
            .advance(&mut game);
    }
    Ok(game)
}

impl Line {
    pub fn game(&self, variants: &Variants) -> Reply<Game> {
        replay(self.origin.position(variants)?, &self.moves)
    }
}

pub(super) fn outcome(outcome: Option<Outcome>) -> Value {
    let describe = |outcome: Outcome| json!({ "winner": outcome.winner().map(Side::index), "reason": outcome.reason().to_string() });
    outcome.map(describe).into()
}

#[derive(Serialize)]
pub(super) struct View {
    moves: MoveList,
    routes: MoveList,
    #[serde(flatten)]
    rest: Value,
}

pub(super) fn position(Context { variants, .. }: &Context, payload: Payload<Line>) -> Reply<View> {
    let Line { origin, mut moves } = payload.request;
    let latest = moves.pop();
    let mut game = replay(origin.position(variants)?, &moves)?;
    let (mut last, mut text) = (None, json!({}));
    if let Some(id) = latest {
        let step = moves::step(game.position(), &id).ok_or_else(|| not_legal(&id))?;
        let mv = step.legal();
        last = mv.map(|mv| moves::describe(game.position(), mv));
        text = moves::texts(game.position(), mv, game.last_square());
        step.advance(&mut game);
    }
    let (position, setup) = (game.position(), game.position().setup());
    let definition = position.variant().definition();
    let counts = |count: fn(&Position, Side, Kind) -> u8| {
        let kinds = || (0..definition.kinds.len() as u8).map(Kind);
        Side::BOTH.map(|side| {
            kinds()
                .map(|kind| count(position, side, kind))
                .collect::<Value>()
        })
    };
    let counts_checks = definition
        .sides
        .iter()
        .any(|side| side.endings.checks.is_some());
    let loan = |square: Square| Some([square.0, position.borrowed(square)?.0]);
    let rest = json!({
        "fen": position.fen(),
        "sfen": position.prefers_sfen().then(|| position.sfen()),
        "turn": position.turn().index(),
        "ply": position.ply(),
        "cells": setup.cells.iter().map(|cell| cell.map(Piece::index)).collect::<Value>(),
        "loans": definition.board.squares().filter_map(loan).collect::<Vec<_>>(),
        "hands": counts(Position::in_hand),
        "prisons": counts(Position::in_prison),
        "checks": counts_checks.then_some(setup.checks.0),
        "castling": setup.castling.0.map(|rights| rights.wings),
        "check": position.checked_king().map(Square::index),
        "last": last,
        "text": text,
        "outcome": outcome(game.outcome()),
        "declaration": outcome(game.declaration()),
    });
    let [moves, routes] = MoveList::legal_and_routes(position);
    Ok(View {
        moves,
        routes,
        rest,
    })
}

/// What the user did.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Input {
    Text(String),
    Step {
        from: u8,
        middle: Option<u8>,
        to: u8,
    },
    Drop {
        kind: u8,
        to: u8,
    },
    Exchange {
        kind: u8,
        to: u8,
        ransom: Option<u8>,
    },
}

#[derive(Deserialize)]
pub(super) struct AttemptRequest {
    #[serde(flatten)]
    line: Line,
    attempt: Input,
    /// The notation whose squares the user sees.
    notation: String,
    #[serde(default)]
    language: language::Choice,
}

pub(super) fn attempt(
    Context { variants, .. }: &Context,
    payload: Payload<AttemptRequest>,
) -> Reply {
    let AttemptRequest {
        line,
        attempt,
        notation,
        language,
    } = payload.request;
    let game = line.game(variants)?;
    let position = game.position();
    let definition = position.variant().definition();
    let square = |index: u8| {
        let found = definition.board.squares().find(|square| square.0 == index);
        found.ok_or_else(|| ApiError::new("there is no square there"))
    };
    let kinds = || (0..definition.kinds.len() as u8).map(Kind);
    let kind_at = |index: u8| {
        kinds()
            .nth(index.into())
            .ok_or_else(|| ApiError::new("there is no such piece"))
    };
    let by_letters = notation == "coordinates" || !position.prefers_sfen();
    let found = match attempt {
        Input::Text(text) => (game.parse_move(&text))
            .or_else(|error| {
                game.parse_move(&definition.in_own_letters(&text))
                    .or(Err(error))
            })
            .map_err(Phrase::from),
        Input::Step { from, middle, to } => {
            let (from, to) = (square(from)?, square(to)?);
            let middle = middle.map(square).transpose()?;
            let rules = position
                .piece_at(from)
                .and_then(|piece| definition.rules(piece).promotion.as_ref());
            let choices = rules
                .iter()
                .flat_map(|rules| rules.choices.iter().copied().map(Some));
            let ways = [None]
                .into_iter()
                .chain(choices)
                .map(|promotion| Attempt::by_squares(from, middle, to, promotion));
            nearest(position, ways, to, by_letters)
        }
        Input::Drop { kind, to } => {
            let (kind, to) = (kind_at(kind)?, square(to)?);
            nearest(
                position,
                [Attempt::Drop {
                    kind,
                    to,
                    released: None,
                }],
                to,
                by_letters,
            )
        }
        Input::Exchange { kind, to, ransom } => {
            let (kind, to) = (kind_at(kind)?, square(to)?);
            let held = |hostage: &Kind| position.in_prison(position.turn(), *hostage) > 0;
            let hostages = kinds()
                .filter(held)
                .filter(|hostage| ransom.is_none_or(|index| index == hostage.0));
            let ways = hostages.map(|hostage| Attempt::Drop {
                kind,
                to,
                released: Some(hostage),
            });
            nearest(position, ways, to, by_letters)
        }
    };
    Ok(match found {
        Ok(mv) => json!({ "move": moves::describe(position, mv) }),
        Err(refusal) => json!({ "refusal": refusal.say(language.get()) }),
    })
}

/// The verdict on the way to finish a move that gets furthest. The user has yet to choose a promotion or a
/// hostage, so a fault in that choice is told only if every way has one.
fn nearest(
    position: &Position,
    ways: impl IntoIterator<Item = Attempt>,
    to: Square,
    by_letters: bool,
) -> Result<Move, Phrase> {
    let verdicts = ways.into_iter().map(|way| position.resolve(way));
    let best = verdicts.min_by_key(|verdict| match verdict {
        Ok(_) => 0,
        Err(Refusal::MustPromote(_)) => 4,
        Err(Refusal::RansomTooLow { .. } | Refusal::CannotPromote(_) | Refusal::Limit(_)) => 3,
        Err(Refusal::NotInEnemyPrison(_)) => 2,
        Err(_) => 1,
    });
    best.ok_or(phrase!("you hold no hostage to give for it"))?
        .map_err(|refusal| position.explain(&refusal, to, by_letters))
}
