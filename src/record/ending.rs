//! How a recorded game ended, and each format's word for it.

use crate::definition::Side;
use crate::position::{Game, Outcome, Reason};

/// Who won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Win(Side),
    Draw,
    Open,
}

impl GameResult {
    pub fn text(self) -> &'static str {
        match self {
            GameResult::Win(Side::First) => "1-0",
            GameResult::Win(Side::Second) => "0-1",
            GameResult::Draw => "1/2-1/2",
            GameResult::Open => "*",
        }
    }

    pub fn parse(text: &str) -> Option<GameResult> {
        Some(match text {
            "1-0" | "1–0" | "1:0" => GameResult::Win(Side::First),
            "0-1" | "0–1" | "0:1" => GameResult::Win(Side::Second),
            "1/2-1/2" | "1/2–1/2" | "1/2" | "½-½" | "½–½" | "½:½" | "0.5-0.5" => {
                GameResult::Draw
            }
            "*" => GameResult::Open,
            _ => return None,
        })
    }
}

/// Why the game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Unstated,
    Resignation,
    Mate,
    Time,
    Foul,
    Declaration,
    /// A player did not come.
    Forfeit,
    Repetition,
    Impasse,
    Draw,
    MoveLimit,
    Interruption,
    /// A mating problem has no solution.
    NoMate,
    /// In the words of whoever recorded it.
    Other(String),
}

/// A result and its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    pub cause: Cause,
    pub result: GameResult,
}

/// The result that a word implies, for the side to move.
#[derive(Clone, Copy)]
enum Implies {
    Loss,
    Win,
    Draw,
    Nothing,
}

/// Whose words.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Vocabulary {
    Kif,
    Csa,
    Psn,
    /// PGN's `Termination`.
    English,
}

/// The words in the order of [`Vocabulary`]. The first of each is written, and the rest are also read.
static WORDS: [(Cause, Implies, [&[&str]; 4]); 14] = [
    (
        Cause::Resignation,
        Implies::Loss,
        [
            &["投了"],
            &["TORYO"],
            &["Resigns", "Resign", "Resigned"],
            &["resignation"],
        ],
    ),
    (
        Cause::Mate,
        Implies::Loss,
        [
            &["詰み", "詰"],
            &["TSUMI"],
            &["Mate", "Checkmate"],
            &["checkmate"],
        ],
    ),
    (
        Cause::Time,
        Implies::Loss,
        [
            &["切れ負け", "時間切れ", "Time-up"],
            &["TIME_UP"],
            &["Timeup"],
            &["time forfeit", "time"],
        ],
    ),
    (
        Cause::Foul,
        Implies::Loss,
        [
            &["反則負け", "反則"],
            &["ILLEGAL_MOVE"],
            &[],
            &["rules infraction", "illegal move"],
        ],
    ),
    (Cause::Foul, Implies::Win, [&["反則勝ち"], &[], &[], &[]]),
    (
        Cause::Declaration,
        Implies::Win,
        [
            &["入玉勝ち", "入玉宣言", "宣言勝ち"],
            &["KACHI"],
            &["DeclarationWin"],
            &["declaration"],
        ],
    ),
    (
        Cause::Forfeit,
        Implies::Loss,
        [&["不戦敗"], &[], &[], &["forfeit"]],
    ),
    (Cause::Forfeit, Implies::Win, [&["不戦勝"], &[], &[], &[]]),
    (
        Cause::Repetition,
        Implies::Draw,
        [
            &["千日手"],
            &["SENNICHITE"],
            &["Sennichite", "RepetitionDraw"],
            &["repetition"],
        ],
    ),
    (
        Cause::Impasse,
        Implies::Draw,
        [&["持将棋"], &["JISHOGI"], &["Jishogi"], &["impasse"]],
    ),
    (
        Cause::Draw,
        Implies::Draw,
        [
            &["引き分け", "引分"],
            &["HIKIWAKE"],
            &["Draw", "Drawn"],
            &["agreement"],
        ],
    ),
    (
        Cause::MoveLimit,
        Implies::Draw,
        [
            &["最大手数"],
            &["MAX_MOVES"],
            &["MaxMovesDraw"],
            &["move limit"],
        ],
    ),
    (
        Cause::Interruption,
        Implies::Nothing,
        [&["中断"], &["CHUDAN"], &["Interrupt"], &["unterminated"]],
    ),
    (
        Cause::NoMate,
        Implies::Nothing,
        [&["不詰"], &["FUZUMI"], &[], &["no mate"]],
    ),
];

impl Implies {
    fn result(self, turn: Side) -> GameResult {
        match self {
            Implies::Loss => GameResult::Win(!turn),
            Implies::Win => GameResult::Win(turn),
            Implies::Draw => GameResult::Draw,
            Implies::Nothing => GameResult::Open,
        }
    }
}

impl Cause {
    /// The cause that English words name, or else the words themselves.
    pub fn named(words: &str) -> Cause {
        match Ending::read(Vocabulary::English, words, Side::First) {
            Some(ending) => ending.cause,
            None if words.is_empty() || words.eq_ignore_ascii_case("normal") => Cause::Unstated,
            None => Cause::Other(words.into()),
        }
    }

    /// Japanese formats count perpetual check among the fouls.
    pub(super) fn is_foul(&self) -> bool {
        *self == Cause::Foul || self.name() == Reason::PerpetualCheck.to_string()
    }

    /// The reverse of [`Cause::named`].
    pub fn name(&self) -> &str {
        match (self, WORDS.iter().find(|(cause, ..)| cause == self)) {
            (Cause::Other(words), _) => words,
            (_, Some((_, _, words))) => words[Vocabulary::English as usize][0],
            (_, None) => "normal",
        }
    }
}

impl Ending {
    /// What a record with no ending says.
    pub const NONE: Ending = Ending {
        cause: Cause::Unstated,
        result: GameResult::Open,
    };

    /// The ending that a known word means when `turn` is to move.
    pub(super) fn read(vocabulary: Vocabulary, word: &str, turn: Side) -> Option<Ending> {
        let (cause, implies, _) = WORDS.iter().find(|(_, _, words)| {
            words[vocabulary as usize]
                .iter()
                .any(|known| known.eq_ignore_ascii_case(word))
        })?;
        Some(Ending {
            cause: cause.clone(),
            result: implies.result(turn),
        })
    }

    /// An ending that only an unknown word describes.
    pub(super) fn unknown(word: &str) -> Ending {
        Ending {
            cause: Cause::Other(word.into()),
            result: GameResult::Open,
        }
    }

    /// The ending once the rules have had their say. A word names the cause, and implies only the result
    /// that is usual in shogi. `game` leads to it.
    pub(super) fn under_rules(self, game: impl FnOnce() -> Game) -> Ending {
        let outcome = match (&self.cause, self.result) {
            (Cause::Repetition, GameResult::Draw) => game().repetition(),
            (Cause::Mate, GameResult::Win(_)) => game().outcome(),
            (Cause::Declaration, GameResult::Win(_)) => game().declaration(),
            _ => None,
        };
        let ruled = outcome.map(Ending::from);
        ruled
            .filter(|ruled| ruled.result != self.result)
            .unwrap_or(self)
    }

    /// The word for this cause with this result, or else the most common word for the result.
    pub(super) fn word(&self, vocabulary: Vocabulary, turn: Side) -> &'static str {
        let find = |wanted: &Cause| {
            let mut rows = WORDS.iter().filter(|(cause, ..)| cause == wanted);
            // Who wins by repetition is for the rules to say.
            let ruled = *wanted == Cause::Repetition && self.result != GameResult::Open;
            let row = rows.find(|(_, implies, _)| ruled || implies.result(turn) == self.result)?;
            row.2[vocabulary as usize].first()
        };
        // Few KIF programs know a word for a plain draw.
        let draw = if vocabulary == Vocabulary::Kif {
            Cause::Impasse
        } else {
            Cause::Draw
        };
        let stand_in = WORDS
            .iter()
            .find(|(cause, ..)| *cause == Cause::Interruption);
        let stand_in = stand_in.map_or("", |row| row.2[vocabulary as usize][0]);
        let cause = if self.cause.is_foul() {
            &Cause::Foul
        } else {
            &self.cause
        };
        [cause, &Cause::Resignation, &draw]
            .into_iter()
            .find_map(find)
            .unwrap_or(&stand_in)
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        let cause = match outcome.reason() {
            Reason::Checkmate => Cause::Mate,
            Reason::Repetition => Cause::Repetition,
            Reason::Declaration => Cause::Declaration,
            reason => Cause::Other(reason.to_string()),
        };
        Ending {
            cause,
            result: outcome.winner().map_or(GameResult::Draw, GameResult::Win),
        }
    }
}
