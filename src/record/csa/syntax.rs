//! The statements of a CSA, and its codes for endings.

use crate::definition::Side;
use crate::record::ending::{Cause, Ending, GameResult, Vocabulary};

pub(super) const SIGNS: [char; 2] = ['+', '-'];

/// The one header that may have line breaks.
pub(super) const NOTE: &str = "NOTE";

pub(super) fn take_sign(text: &str) -> Option<(Side, &str)> {
    Side::BOTH
        .into_iter()
        .find_map(|side| Some((side, text.strip_prefix(SIGNS[side.index()])?)))
}

pub(super) fn is_move(line: &str) -> bool {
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
pub(super) fn is_opening(line: &str) -> bool {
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
pub(in crate::record) fn announces(line: &str) -> bool {
    let listed = matches!(
        line.as_bytes(),
        [b'P', b'+' | b'-', b'0'..=b'9', b'0'..=b'9', b'A'..=b'Z', ..]
    );
    let header = line.starts_with('$') && line.contains(':');
    is_opening(line) || is_move(line) || listed || header
}

/// Whether a line belongs to the game after one that is `in_moves`.
pub(in crate::record) fn begins_another(in_moves: &mut bool, line: &str) -> bool {
    *in_moves |= is_move(line) || line.starts_with('%') || line == "+" || line == "-";
    *in_moves && (is_opening(line) || line.starts_with("'CSA encoding"))
}

/// The statements of a line. Commas join them, except in names, headers and comments.
pub(super) fn statements(mut line: &str) -> impl Iterator<Item = &str> {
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

/// The ending that a code means, without its `%`.
pub(in crate::record) fn ending(code: &str, turn: Side) -> Ending {
    match take_sign(code) {
        Some((offender, "ILLEGAL_ACTION")) => Ending {
            cause: Cause::Foul,
            result: GameResult::Win(!offender),
        },
        _ => Ending::read(Vocabulary::Csa, code, turn).unwrap_or_else(|| Ending::unknown(code)),
    }
}

/// The reverse of [`ending`].
pub(in crate::record) fn code(ending: &Ending, turn: Side) -> String {
    match (&ending.cause, ending.result) {
        (cause, GameResult::Win(winner)) if winner == turn && cause.is_foul() => {
            format!("{}ILLEGAL_ACTION", SIGNS[(!turn).index()])
        }
        (Cause::Other(code), GameResult::Open)
            if code.bytes().all(|b| b.is_ascii_uppercase() || b == b'_') =>
        {
            code.clone()
        }
        _ => ending.word(Vocabulary::Csa, turn).into(),
    }
}
