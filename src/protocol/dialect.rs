//! How each protocol spells variants, positions, moves and scores.

use serde::{Deserialize, Serialize};

use super::lines::{excerpt, split_keyword, split_word};
use crate::definition;
use crate::position::{Game, Move, Position};
use crate::search::Score;
use crate::variant::Variant;

/// XBoard writes a mate in N moves as this plus N.
const XBOARD_MATE: i32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dialect {
    Uci,
    Usi,
    XBoard,
}

impl Dialect {
    /// The command that opens a session.
    pub fn greeting(self) -> &'static str {
        match self {
            Dialect::Uci => "uci",
            Dialect::Usi => "usi",
            Dialect::XBoard => "xboard",
        }
    }

    pub fn from_greeting(word: &str) -> Option<Dialect> {
        let all = [Dialect::Uci, Dialect::Usi, Dialect::XBoard];
        all.into_iter().find(|dialect| dialect.greeting() == word)
    }

    /// The game that the protocol means when it names none.
    pub(super) fn home_variant(self) -> &'static str {
        match self {
            Dialect::Usi => "shogi",
            Dialect::Uci | Dialect::XBoard => "chess",
        }
    }

    /// What the protocol calls one of our variants.
    pub(super) fn variant_name(self, id: &str) -> &str {
        if self == Dialect::XBoard && id == self.home_variant() {
            "normal"
        } else {
            id
        }
    }

    pub(super) fn write_move(self, position: &Position, mv: Move) -> String {
        match self {
            Dialect::Uci => position.coordinates(mv),
            Dialect::Usi => position.usi(mv),
            Dialect::XBoard => shift_ranks(position, &position.coordinates(mv), -1),
        }
    }

    pub(super) fn null_move(self) -> &'static str {
        match self {
            Dialect::Uci | Dialect::Usi => "0000",
            Dialect::XBoard => "@@@@",
        }
    }

    /// A line of play from `position`.
    pub fn write_moves(self, position: &Position, moves: &[Move]) -> Vec<String> {
        let mut position = position.clone();
        let write = |&mv| {
            let text = self.write_move(&position, mv);
            position = position.after(mv);
            text
        };
        moves.iter().map(write).collect()
    }

    /// The legal move that `text` names.
    pub(super) fn read_move(self, position: &Position, text: &str) -> Option<Move> {
        match self {
            Dialect::Uci | Dialect::Usi => position.move_by_squares(text),
            // XBoard engines may also write SAN, and often do for castling.
            Dialect::XBoard => position
                .read_move(&shift_ranks(position, text, 1), None)
                .ok(),
        }
    }

    /// The `position` command for the start of a game, without moves.
    pub(super) fn write_start(self, start: &Position) -> String {
        if is_usual_start(start) {
            "position startpos".to_owned()
        } else if self == Dialect::Usi {
            format!("position sfen {}", start.sfen())
        } else {
            format!("position fen {}", start.fen())
        }
    }

    /// The game that the arguments of a `position` command describe.
    pub fn read_game(self, variant: &Variant, text: &str) -> Result<Game, String> {
        let (start, moves) = split_keyword(text, "moves");
        let mut game = Game::new(match split_word(start) {
            ("startpos", "") => Position::start(variant),
            ("fen" | "sfen", text) => {
                Position::parse(variant, text).map_err(|error| format!("bad position: {error}"))?
            }
            _ => return Err("bad position: expected `startpos`, `fen` or `sfen`".to_owned()),
        });
        for (index, text) in moves.unwrap_or_default().split_whitespace().enumerate() {
            if !self.play_on(&mut game, text) {
                let (text, fen) = (excerpt(text), game.position().fen());
                return Err(format!("move {}, `{text}`, is illegal in {fen}", index + 1));
            }
        }
        Ok(game)
    }

    /// Plays a move if it is legal, even after an ending such as a repetition, which a GUI may
    /// leave to be claimed. After a null move the game begins afresh.
    pub(super) fn play_on(self, game: &mut Game, text: &str) -> bool {
        if text == self.null_move() {
            let mut position = game.position().clone();
            return position
                .pass()
                .map(|()| *game = Game::new(position))
                .is_ok();
        }
        self.read_move(game.position(), text)
            .is_some_and(|mv| game.play(mv).is_ok())
    }

    pub(super) fn write_score(self, score: Score) -> String {
        let moves = |plies: i32| (plies + plies.signum()) / 2;
        match (self, score) {
            (Dialect::XBoard, Score::Cp(cp)) => cp.to_string(),
            (Dialect::XBoard, Score::Mate(plies)) => {
                (if plies > 0 { XBOARD_MATE } else { -XBOARD_MATE } + moves(plies)).to_string()
            }
            (_, Score::Cp(cp)) => format!("cp {cp}"),
            (Dialect::Uci, Score::Mate(plies)) => format!("mate {}", moves(plies)),
            (Dialect::Usi, Score::Mate(plies)) => format!("mate {plies}"),
        }
    }

    /// Reads a score; `unit` is `cp` or `mate`. USI may give a mate as a bare sign.
    pub(super) fn read_score(self, unit: &str, number: &str) -> Option<Score> {
        let plies = |moves: i32| 2 * moves - i32::from(moves > 0);
        let number: i32 = match number {
            "+" => 999,
            "-" => -998,
            _ => number
                .parse::<i32>()
                .ok()?
                .clamp(-2 * XBOARD_MATE, 2 * XBOARD_MATE),
        };
        match (self, unit) {
            (Dialect::XBoard, _) if number.abs() >= XBOARD_MATE => {
                Some(Score::Mate(plies(number % XBOARD_MATE)))
            }
            (_, "cp") => Some(Score::Cp(number)),
            (Dialect::Usi, "mate") => Some(Score::Mate(number)),
            (_, "mate") => Some(Score::Mate(plies(number))),
            _ => None,
        }
    }
}

/// An option's name without its case, spaces or protocol prefix: `USI_Hash` is `hash`.
pub(super) fn option_key(name: &str) -> String {
    let name = name.to_lowercase();
    let bare = name.strip_prefix("usi_").or(name.strip_prefix("uci_"));
    bare.unwrap_or(&name).replace([' ', '\t', '_'], "")
}

/// Whether a variant's name means these very rules to everyone.
pub(super) fn is_bundled(variant: &Variant) -> bool {
    let id = variant.id();
    Variant::bundled().any(|name| name == id)
        && definition::load(id).is_ok_and(|bundled| bundled.definition == *variant.definition())
}

/// Whether an engine that knows the variant by name starts from this position too.
pub(super) fn is_usual_start(position: &Position) -> bool {
    let variant = position.variant();
    position.fen() == Position::start(variant).fen() && is_bundled(variant)
}

/// XBoard counts ranks from zero on boards of exactly ten ranks.
fn shift_ranks(position: &Position, text: &str, by: i16) -> String {
    if position.variant().definition().board.ranks != 10 {
        return text.to_owned();
    }
    let runs = text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let shift = |run: &[u8]| {
        let run = String::from_utf8_lossy(run);
        run.parse::<u8>()
            .map_or(run.to_string(), |rank| (i16::from(rank) + by).to_string())
    };
    runs.map(shift).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_each_protocols_unit() {
        let cases = [
            (Dialect::Uci, 3, "mate 2"),
            (Dialect::Uci, -4, "mate -2"),
            (Dialect::Usi, -4, "mate -4"),
            (Dialect::XBoard, 3, "100002"),
            (Dialect::XBoard, -4, "-100002"),
        ];
        for (dialect, plies, text) in cases {
            assert_eq!(dialect.write_score(Score::Mate(plies)), text);
            let (unit, number) = text.split_once(' ').unwrap_or(("cp", text));
            assert_eq!(dialect.read_score(unit, number), Some(Score::Mate(plies)));
        }
    }

    #[test]
    fn xboard_counts_ten_ranks_from_zero() {
        let position = Position::start(&Variant::load("grandhouse").unwrap());
        let mv = Dialect::XBoard.read_move(&position, "a0b0").unwrap();
        assert_eq!(position.coordinates(mv), "a1b1");
        assert_eq!(Dialect::XBoard.write_move(&position, mv), "a0b0");
    }

    #[test]
    fn xboard_castling_is_read_by_name() {
        let chess = Variant::load("chess").unwrap();
        let position = Position::parse(&chess, "r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1").unwrap();
        let read = |text| position.coordinates(Dialect::XBoard.read_move(&position, text).unwrap());
        assert_eq!([read("O-O"), read("O-O-O")], ["e8g8", "e8c8"]);
    }
}
