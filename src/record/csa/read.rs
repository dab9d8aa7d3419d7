//! Reading CSA.

use super::start::{numbers, read_start};
use super::syntax::{NOTE, ending, is_move, is_opening, statements, take_sign};
use crate::notation::names::{self, Kinds};
use crate::notation::{MoveError, Pattern, Promote, Source};
use crate::position::{Move, Position};
use crate::record::builder::Builder;
use crate::record::ending::{Cause, Ending, GameResult};
use crate::record::error::{RecordError, quote};
use crate::record::headers::{self, Headers};
use crate::record::input::Input;
use crate::record::model::Record;
use crate::record::{clock, variants};
use crate::variant::Variant;

/// How the summary of a game server begins when the last move was a foul. No `%` line says so.
const SERVER_FOULS: [&str; 3] = ["illegal", "oute_kaihimore", "uchifuzume"];

pub(in crate::record) fn read(input: &mut Input) -> Result<Record, RecordError> {
    let all: Vec<(usize, &str)> = input
        .lines()
        .flat_map(|(number, line)| statements(line).map(move |s| (number, s)))
        .collect();
    let moves = all.iter().position(|&(number, text)| {
        number >= input.body_line
            && (is_move(text) || text.starts_with('%') || text == "+" || text == "-")
    });
    let (head, body) = all.split_at(moves.unwrap_or(all.len()));
    let (mut headers, mut placements, mut comments) = (Headers::default(), Vec::new(), Vec::new());
    for &(number, text) in head {
        if let Some((side, name)) = text.strip_prefix('N').and_then(take_sign) {
            headers.add([headers::FIRST, headers::SECOND][side.index()], name);
        } else if let Some((key, value)) = header(text) {
            headers.add(key, &value);
        } else if let Some(comment) = text.strip_prefix('\'') {
            comments.extend(comment.strip_prefix('*'));
        } else if number >= input.body_line && text.starts_with('P') {
            placements.push((number, &text[1..]));
        } else if number < input.body_line {
            input.warn_of_text(number);
            comments.push(text);
        } else if !is_opening(text) {
            return Err(stray(number, text));
        }
    }
    let fits = |variant: &Variant| read_start(variant.definition(), &placements).is_ok();
    let variant = variants::choose(
        &mut headers,
        input.variant,
        variants::SHOGI_FAMILY,
        fits,
        input.body_line,
    )?;
    let mut start = read_start(variant.definition(), &placements)?;
    let signed = body.first().and_then(|(_, text)| take_sign(text));
    start.turn = signed.map_or(start.turn, |(side, _)| side);
    let mut builder = Builder::new(
        &variant,
        start,
        headers,
        placements.first().map_or(input.body_line, |first| first.0),
    )?;
    comments
        .into_iter()
        .for_each(|comment| builder.comment(comment));

    for &(number, text) in body {
        if let Some(comment) = text.strip_prefix('\'') {
            comment
                .strip_prefix('*')
                .into_iter()
                .for_each(|comment| builder.comment(comment));
            let summary = comment.strip_prefix("summary:").unwrap_or_default();
            if builder.ending().is_none()
                && SERVER_FOULS.iter().any(|foul| summary.starts_with(foul))
                && builder.has_fouled()
            {
                builder.end(Ending {
                    cause: Cause::Foul,
                    result: GameResult::Win(builder.turn()),
                });
            }
        } else if let Some(code) = text.strip_prefix('%') {
            if builder
                .ending()
                .is_none_or(|ending| ending.result == GameResult::Open)
            {
                builder.end(ending(code, builder.turn()));
            }
        } else if let Some(time) = text.strip_prefix('T').and_then(clock::parse) {
            builder.notes().time = Some(time);
        } else if let Some((key, value)) = header(text) {
            builder.header(key, &value);
        } else if let Some((_, rest)) = take_sign(text) {
            if !rest.is_empty() {
                builder.play(number, read_move(builder.position(), text))?;
            }
        } else if builder.ending().is_some() {
            input.warn_of_text(number);
            builder.comment(text);
        } else {
            return Err(stray(number, text));
        }
    }
    builder.finish_by_words(input.warnings)
}

/// `$EVENT:Final`.
fn header(text: &str) -> Option<(&str, String)> {
    Some(match text.strip_prefix('$')?.split_once(':')? {
        (NOTE, value) => (NOTE, headers::unescape(value)),
        (key, value) => (key, value.into()),
    })
}

fn stray(line: usize, text: &str) -> RecordError {
    RecordError::at(line, format!("{} is no CSA statement", quote(text)))
}

fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let definition = position.variant().definition();
    let square = |(file, rank)| names::numbered(definition, file, rank);
    let parse = || {
        let (side, rest) = take_sign(text)?;
        let (from, to) = (numbers(rest)?, square(numbers(rest.get(2..)?)?)?);
        let landed = names::by_code(definition, &rest[4..])?;
        if from == (0, 0) {
            return Some((side, Pattern::new(to, landed, Source::Hand)));
        }
        let from = square(from)?;
        let choices = |piece| {
            definition
                .rules(piece)
                .promotion
                .iter()
                .flat_map(|promotion| &promotion.choices)
        };
        let promotes = position
            .piece_at(from)
            .is_some_and(|piece| choices(piece).any(|&kind| landed.has(kind)));
        let mut pattern = Pattern::new(
            to,
            if promotes { Kinds::ALL } else { landed },
            Source::Board,
        );
        pattern.promote = if promotes {
            Promote::To(landed)
        } else {
            Promote::No
        };
        Some((side, pattern.starting(definition, from)))
    };
    let (side, pattern) =
        parse().ok_or_else(|| MoveError::unreadable(text, "a CSA move looks like +7776FU"))?;
    if side != position.turn() {
        return Err(MoveError::illegal(
            text,
            format!("it is {}'s turn", names::side(definition, position.turn())),
        ));
    }
    position.find_move(text, &pattern)
}
