//! The closing line, `まで77手で先手の勝ち`. It is free-form, and the only ending that KI2 has.

use crate::definition::Side;
use crate::notation::numerals;
use crate::record::bod::take_side;
use crate::record::ending::{Cause, Ending, GameResult};

const CAUSES: [(&str, Cause); 16] = [
    ("切れ", Cause::Time),
    ("反則", Cause::Foul),
    ("二歩", Cause::Foul),
    ("入玉", Cause::Declaration),
    ("宣言", Cause::Declaration),
    ("不戦", Cause::Forfeit),
    ("千日手", Cause::Repetition),
    ("持将棋", Cause::Impasse),
    ("引き分け", Cause::Draw),
    ("引分", Cause::Draw),
    ("最大手数", Cause::MoveLimit),
    ("中断", Cause::Interruption),
    ("不詰", Cause::NoMate),
    ("詰", Cause::Mate),
    ("投了", Cause::Resignation),
    ("勝", Cause::Resignation),
];

/// Reads what follows `まで`, when `turn` is to move.
pub(super) fn read(mut words: &str, turn: Side) -> Ending {
    words = words.trim_start_matches([' ', '　', '、']);
    numerals::take_number(&mut words);
    let words = words.strip_prefix('手').unwrap_or(words);
    let words = words.strip_prefix('で').unwrap_or(words).trim();
    let Some((_, cause)) = CAUSES.iter().find(|(word, _)| words.contains(word)) else {
        return if words.is_empty() {
            Ending::NONE
        } else {
            Ending::unknown(words)
        };
    };
    // In 先手の反則により後手の勝ち the verdict is on the side named last.
    let named = words
        .char_indices()
        .rev()
        .find_map(|(at, _)| take_side(&mut &words[at..]));
    let result = match (named, cause) {
        (Some(side), _) if words.contains('勝') => GameResult::Win(side),
        (Some(side), _) if words.contains(['負', '敗']) => GameResult::Win(!side),
        (_, Cause::Repetition | Cause::Impasse | Cause::Draw | Cause::MoveLimit) => {
            GameResult::Draw
        }
        (_, Cause::Interruption | Cause::NoMate) => GameResult::Open,
        (_, Cause::Declaration) => GameResult::Win(turn),
        (_, Cause::Foul | Cause::Forfeit) if words.contains('勝') => GameResult::Win(turn),
        _ => GameResult::Win(!turn),
    };
    match cause {
        Cause::Resignation if result == GameResult::Win(turn) => Ending {
            cause: Cause::Unstated,
            result,
        },
        _ => Ending {
            cause: cause.clone(),
            result,
        },
    }
}

/// What follows `までN手で`. `word` is the ending's word in a KIF.
pub(super) fn write(ending: &Ending, word: &str, turn: Side, sides: [&str; 2]) -> String {
    let GameResult::Win(winner) = ending.result else {
        return word.into();
    };
    let name = sides[winner.index()];
    match ending.cause {
        Cause::Mate if winner != turn => "詰み".into(),
        Cause::Time => format!("時間切れにより{name}の勝ち"),
        _ if ending.cause.is_foul() && winner == turn => format!("{name}の反則勝ち"),
        _ if ending.cause.is_foul() => format!("{}の反則負け", sides[turn.index()]),
        Cause::Declaration => format!("{name}の入玉勝ち"),
        Cause::Forfeit => format!("{name}の不戦勝"),
        Cause::Repetition => format!("千日手により{name}の勝ち"),
        _ => format!("{name}の勝ち"),
    }
}

/// The ending of a KIF that has both a last word and a closing line. The word is the firmer, but has no
/// way to give every result.
pub(super) fn merge(word: &Ending, closing: Ending) -> Ending {
    match (&word.cause, word.result, closing.result) {
        (Cause::Impasse, _, GameResult::Win(_)) => Ending {
            cause: Cause::Declaration,
            ..closing
        },
        (Cause::Other(_), _, GameResult::Win(_)) => Ending {
            cause: word.cause.clone(),
            ..closing
        },
        (_, GameResult::Open | GameResult::Draw, GameResult::Win(_)) => closing,
        _ => word.clone(),
    }
}
