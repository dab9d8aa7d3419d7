//! CSA: `+7776FU`.

mod start;

use super::builder::{Builder, Custom};
use super::ending::{Cause, Ending, Tally, Vocabulary};
use super::format::{Extra, Output};
use super::headers::{self, Dialect, Headers};
use super::reader::Input;
use super::tree::{NodeId, Step};
use super::{Record, RecordError, clock, quote, variants};
use crate::definition::{Side, Square};
use crate::notation::names::{self, Kinds};
use crate::notation::{MoveError, Pattern, Promote, Source};
use crate::position::{Move, Position};
use crate::variant::Variant;
use start::{numbers, read_start, write_start};

const SIGNS: [char; 2] = ['+', '-'];

/// The one header that may have line breaks.
const NOTE: &str = "NOTE";
/// The headers that version 3 added.
const MODERN_HEADERS: [&str; 6] = ["TIME", "TIME+", "TIME-", "MAX_MOVES", "JISHOGI", NOTE];

/// How the summary of a game server begins when the last move was a foul. No `%` line says so.
const SERVER_FOULS: [&str; 3] = ["illegal", "oute_kaihimore", "uchifuzume"];

fn take_sign(text: &str) -> Option<(Side, &str)> {
    Side::BOTH
        .into_iter()
        .find_map(|side| Some((side, text.strip_prefix(SIGNS[side.index()])?)))
}

fn is_move(line: &str) -> bool {
    matches!(
        line.as_bytes(),
        [
            b'+' | b'-',
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9',
            b'A'..=b'Z',
            ..
        ]
    )
}

/// Whether a line can only open a game.
fn is_opening(line: &str) -> bool {
    match line.as_bytes() {
        [b'V', b'1'..=b'9', rest @ ..] => rest
            .iter()
            .all(|byte| byte.is_ascii_digit() || *byte == b'.'),
        [b'N', b'+', ..]
        | [b'P', b'I']
        | [b'P', b'I', b'1'..=b'9', ..]
        | [b'P', b'1', b' ', ..] => true,
        [b'P', b'1', b'+' | b'-', b'A'..=b'Z', ..] => true,
        _ => false,
    }
}

/// Whether a line shows that a CSA has begun.
pub(super) fn announces(line: &str) -> bool {
    let listed = matches!(
        line.as_bytes(),
        [b'P', b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z', ..]
    );
    let header = line.starts_with('$') && line.contains(':');
    is_opening(line) || is_move(line) || listed || header
}

/// Whether a line belongs to the game after one that is `in_moves`.
pub(super) fn begins_another(in_moves: &mut bool, line: &str) -> bool {
    *in_moves |= is_move(line) || line.starts_with('%') || line == "+" || line == "-";
    *in_moves && (is_opening(line) || line.starts_with("'CSA encoding"))
}

/// The statements of a line. Commas join them, except in names, headers and comments.
fn statements(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches([',', ' ', '\t']);
        let whole = line.starts_with(['\'', 'N', '$']);
        let end = line
            .find([',', '\''])
            .filter(|_| !whole)
            .unwrap_or(line.len());
        let statement;
        (statement, line) = line.split_at(end);
        Some(if whole {
            statement
        } else {
            statement.trim_end()
        })
        .filter(|_| end > 0)
    })
}

pub(super) fn read(input: &mut Input) -> Result<Record, RecordError> {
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
                    tally: Tally::Win(builder.turn()),
                });
            }
        } else if let Some(code) = text.strip_prefix('%') {
            if builder
                .ending()
                .is_none_or(|ending| ending.tally == Tally::Open)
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
    builder.finish(Custom::FoulLoses, input.warnings)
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

/// The ending that a code means, without its `%`.
pub(super) fn ending(code: &str, turn: Side) -> Ending {
    match take_sign(code) {
        Some((offender, "ILLEGAL_ACTION")) => Ending {
            cause: Cause::Foul,
            tally: Tally::Win(!offender),
        },
        _ => Ending::read(Vocabulary::Csa, code, turn).unwrap_or_else(|| Ending::unknown(code)),
    }
}

/// The reverse of [`ending`].
pub(super) fn code(ending: &Ending, turn: Side) -> String {
    match (&ending.cause, ending.tally) {
        (cause, Tally::Win(winner)) if winner == turn && cause.is_foul() => {
            format!("{}ILLEGAL_ACTION", SIGNS[(!turn).index()])
        }
        (Cause::Other(code), Tally::Open)
            if code.bytes().all(|b| b.is_ascii_uppercase() || b == b'_') =>
        {
            code.clone()
        }
        _ => ending.word(Vocabulary::Csa, turn).into(),
    }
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

pub(super) fn write(record: &Record, output: &mut Output) -> Result<(), RecordError> {
    let (tree, variant) = (&record.tree, record.start.variant());
    let definition = variant.definition();
    let implied = record.implied_ending(&mut Output::default(), |end, turn| {
        ending(&code(end, turn), turn)
    });
    let mut headers = record.headers_for(Dialect::Csa, 0, &implied);
    if !variants::is_usual(variant, variants::SHOGI_FAMILY) {
        variants::describe(variant, &mut headers);
    }
    for (sign, key) in SIGNS.into_iter().zip([headers::FIRST, headers::SECOND]) {
        if let Some(name) = headers.take(key) {
            let name = output.one_line(&name);
            output.line(format!("N{sign}{name}"));
        }
    }
    let mut modern = false;
    for (key, value) in headers.iter() {
        modern |= MODERN_HEADERS.contains(&key);
        let value = match key {
            NOTE => headers::escape(value),
            _ => output.one_line(value),
        };
        output.line(format!("${key}:{value}"));
    }
    write_start(definition, &record.start.setup(), output);

    let digits =
        |square: Option<Square>| square.map_or((0, 0), |square| names::numbers(definition, square));
    for id in [NodeId::ROOT].into_iter().chain(tree.main_line()) {
        let (node, turn) = (&tree[id], record.turn_at(id));
        match &node.step {
            Step::Start => {}
            Step::Play(gesture) => {
                let (sign, (a, b), (c, d)) = (
                    SIGNS[turn.index()],
                    digits(gesture.from),
                    digits(Some(gesture.to)),
                );
                output.line(format!(
                    "{sign}{a}{b}{c}{d}{}",
                    names::code(definition, gesture.landed)
                ));
            }
            Step::Pass => return Err(RecordError::new("CSA cannot hold a null move")),
            Step::End(ending) => {
                modern |= ending.cause == Cause::MoveLimit;
                output.line(format!("%{}", code(ending, turn)));
            }
        }
        if let Some(time) = node.notes.time {
            modern |= time.subsec_millis() > 0;
            output.line(format!("T{}{}", time.as_secs(), clock::fraction(time)));
        }
        node.notes
            .lines()
            .for_each(|line| output.line(format!("'*{line}")));
    }
    // Version 2.2 is the more widely read, but has no way to say that it is in UTF-8.
    let version = if modern || !output.text.is_ascii() {
        "'CSA encoding=UTF-8\nV3.0\n"
    } else {
        "V2.2\n"
    };
    output.text.insert_str(0, version);
    output.lacks(
        record,
        &[Extra::Variations, Extra::Glyphs, Extra::Bookmarks],
    );
    Ok(())
}
