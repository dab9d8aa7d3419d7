//! Openings from a file: a list of positions, or game records.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::MatchError;
use crate::position::{Game, Position};
use crate::protocol::Protocol;
use crate::record::{Record, decode};
use crate::variant::Variant;
use crate::variant::keys::mix;

/// The length of an opening that is generated or cut from a finished game, unless one is given.
pub(crate) const USUAL_PLIES: u32 = 6;
/// So many of the record reader's warnings are passed on.
const MOST_WARNINGS: usize = 5;

/// A log keeps only the number of its openings and a digest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OpeningFile {
    pub count: usize,
    digest: String,
    /// With their numbers in the file.
    #[serde(skip)]
    lines: Arc<Vec<(usize, String)>>,
    /// Whether those numbers count games, not lines.
    #[serde(skip)]
    of_records: bool,
}

impl OpeningFile {
    /// Reads a file's openings, each at most `plies` long, and shuffles them. `variant` is for
    /// records that name none. Also returns what the user should be warned of.
    pub fn read(
        file: &[u8],
        variant: &Variant,
        plies: Option<u32>,
        seed: u64,
    ) -> Result<(OpeningFile, Vec<String>), MatchError> {
        let text = decode(file)
            .map_err(|fault| MatchError::Refused(format!("the file of openings: {fault}")))?;
        let mut listed = (1..)
            .zip(text.lines().map(str::trim))
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .peekable();
        let of_records = listed.peek().is_some_and(|(_, line)| {
            !looks_like_position(line) && read_opening(variant, line).is_err()
        });
        let mut reader = Reader {
            variant,
            plies,
            finished: 0,
            warnings: Vec::new(),
        };
        let mut lines: Vec<_> = if of_records {
            reader.records(file)?
        } else {
            let opening = |(number, line)| (number, reader.line(line));
            listed.map(opening).collect()
        };
        let bytes = lines
            .iter()
            .flat_map(|(_, line)| line.bytes().chain([b'\n']));
        let digest = bytes.fold(0, |digest, byte| mix(digest, byte.into()));
        lines.sort_by_key(|&(number, _)| mix(seed, number as u64));
        let book = OpeningFile {
            count: lines.len(),
            digest: format!("{digest:016x}"),
            lines: Arc::new(lines),
            of_records,
        };
        Ok((book, reader.into_warnings()))
    }

    /// Fails unless every opening begins a game of the variant.
    pub(super) fn check(&self, variant: &Variant) -> Result<(), MatchError> {
        if self.lines.is_empty() {
            return Err(MatchError::Refused(
                "the file of openings has none".to_owned(),
            ));
        }
        let fault = |(number, line): &(usize, String)| {
            let fault = match read_opening(variant, line).map(|game| game.outcome()) {
                Ok(outcome) => format!("the game is over: {}", outcome?),
                Err(fault) => fault,
            };
            Some((*number, fault))
        };
        let Some((number, fault)) = self.lines.iter().filter_map(fault).min() else {
            return Ok(());
        };
        let (unit, id) = (if self.of_records { "game" } else { "line" }, variant.id());
        Err(MatchError::Refused(format!(
            "{unit} {number} of the openings, as {id}: {fault}"
        )))
    }

    /// The opening of a round, in a variant that has passed [`OpeningFile::check`].
    pub(super) fn game(&self, variant: &Variant, round: u64) -> Game {
        let (_, line) = &self.lines[(round % self.lines.len() as u64) as usize];
        read_opening(variant, line).expect("the plan has been checked")
    }
}

/// Turns lines and records into openings, which are kept as text that any variant may try to read.
struct Reader<'a> {
    variant: &'a Variant,
    plies: Option<u32>,
    /// How many games were cut short unasked, because they were over.
    finished: usize,
    warnings: Vec<String>,
}

impl Reader<'_> {
    /// A line that cannot be read is left for [`OpeningFile::check`] to report.
    fn line(&mut self, line: &str) -> String {
        let fits = |game: &Game| {
            self.plies
                .is_none_or(|most| game.moves().len() <= most as usize)
        };
        match read_opening(self.variant, line) {
            Ok(game) if fits(&game) && game.outcome().is_none() => line.to_owned(),
            Ok(game) => self.opening(game, false),
            // GUIs end a saved game with a word such as `resign`.
            Err(_) => {
                let mut games = Record::read_all(line.as_bytes(), Some(self.variant));
                match games.next() {
                    Some(Ok(record))
                        if record.ending().is_some() && games.warnings().is_empty() =>
                    {
                        self.record(&record)
                    }
                    _ => line.to_owned(),
                }
            }
        }
    }

    fn records(&mut self, file: &[u8]) -> Result<Vec<(usize, String)>, MatchError> {
        let (mut games, mut lines) = (Record::read_all(file, Some(self.variant)), Vec::new());
        loop {
            let (game, number) = (games.next(), lines.len() + 1);
            let doubts = games.warnings().iter();
            (self.warnings).extend(doubts.map(|doubt| format!("in the openings, {doubt}")));
            self.warnings.truncate(MOST_WARNINGS);
            match game {
                Some(Ok(record)) => lines.push((number, self.record(&record))),
                Some(Err(fault)) => {
                    let message = format!("game {number} of the openings: {fault}");
                    return Err(MatchError::Refused(message));
                }
                None => return Ok(lines),
            }
        }
    }

    /// Books give their unfinished lines the result of a draw, so only a winner marks a whole game.
    fn record(&mut self, record: &Record) -> String {
        self.opening(record.game(), matches!(record.result(), "1-0" | "0-1"))
    }

    fn opening(&mut self, mut game: Game, won: bool) -> String {
        let over = won || game.outcome().is_some();
        self.finished += usize::from(over && self.plies.is_none() && !game.moves().is_empty());
        let most = self.plies.or(over.then_some(USUAL_PLIES));
        let too_long = |game: &Game| most.is_some_and(|most| game.moves().len() > most as usize);
        while (too_long(&game) || game.outcome().is_some()) && game.undo().is_some() {}
        let (start, fen) = (game.start(), game.start().fen());
        let moves = Protocol::Uci.write_moves(start, game.moves()).join(" ");
        if fen == Position::start(start.variant()).fen() {
            format!("startpos moves {moves}")
        } else {
            format!("fen {fen} moves {moves}")
        }
    }

    fn into_warnings(mut self) -> Vec<String> {
        if self.finished > 0 {
            self.warnings.push(format!(
                "a finished game gives its first {USUAL_PLIES} plies as an opening, and the file \
                 has {}; --opening-plies chooses another length",
                self.finished
            ));
        }
        self.warnings
    }
}

/// Whether a line is meant as a position, though it may be faulty.
fn looks_like_position(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    let board = word.split('[').next().unwrap_or_default();
    let in_board = |c: char| c.is_ascii_alphanumeric() || "/+~*".contains(c);
    ["position", "startpos", "fen", "sfen"].contains(&&*word.to_lowercase())
        || board.matches('/').count() > 1 && board.chars().all(in_board)
}

/// Reads a FEN, an EPD, an SFEN, or a `position` command with or without its first word.
fn read_opening(variant: &Variant, line: &str) -> Result<Game, String> {
    let mut words: Vec<_> = line.split_whitespace().collect();
    for word in &mut words {
        let mut keywords = ["position", "startpos", "fen", "sfen", "moves"].into_iter();
        *word = keywords
            .find(|keyword| keyword.eq_ignore_ascii_case(word))
            .unwrap_or(word);
    }
    let command = match words.strip_prefix(&["position"]).unwrap_or(&words) {
        words @ ["startpos" | "fen" | "sfen", ..] => words.join(" "),
        words if line.ends_with(';') => format!("fen {}", words[..words.len().min(4)].join(" ")),
        words => format!("fen {}", words.join(" ")),
    };
    Protocol::Uci.read_game(variant, &command)
}

#[cfg(test)]
mod tests {
    use super::*;

    const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";

    /// The moves of each opening, in alphabetical order, and the number of warnings.
    fn read(name: &str, file: &[u8], plies: Option<u32>) -> Result<(Vec<String>, usize), String> {
        let variant = Variant::load(name).unwrap();
        let (book, warnings) =
            OpeningFile::read(file, &variant, plies, 0).map_err(|e| e.to_string())?;
        book.check(&variant).map_err(|e| e.to_string())?;
        let moves = |round| {
            let game = book.game(&variant, round);
            game.start().line_in_coordinates(game.moves()).join(" ")
        };
        let mut lines: Vec<_> = (0..book.count as u64).map(moves).collect();
        lines.sort();
        Ok((lines, warnings.len()))
    }

    #[test]
    fn books_take_every_usual_kind_of_line() {
        let chess = Variant::load("chess").unwrap();
        for line in [
            "position startpos moves e2e4".to_owned(),
            "Position\tStartpos  Moves e2e4".to_owned(),
            format!("{AFTER_E4} 0 1"),
            format!("{AFTER_E4} id \"king's pawn\";"),
        ] {
            assert_eq!(
                read_opening(&chess, &line).unwrap().position().fen(),
                format!("{AFTER_E4} 0 1")
            );
        }
    }

    #[test]
    fn line_ends_and_encodings_change_no_opening() {
        let text =
            format!("# Réti\r{AFTER_E4} id \"a\";\rstartpos moves d2d4\r\rstartpos moves c2c4");
        let wide = format!("\u{feff}{}", text.replace('\r', "\r\n"));
        let wide: Vec<_> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), &wide] {
            assert_eq!(read("chess", file, None).unwrap().0, ["", "c2c4", "d2d4"]);
        }
    }

    #[test]
    fn records_give_their_main_lines() {
        let pgn =
            b"[Event \"a/b/c\"]\n\n1. e4 (1. c4) e5 2. Nf3 1/2-1/2\n\n[Event \"b\"]\n\n1. d4 *";
        let (lines, warnings) = read("crazyhouse", pgn, None).unwrap();
        assert_eq!(
            (lines.join(", "), warnings),
            ("d2d4, e2e4 e7e5 g1f3".into(), 0)
        );
        assert_eq!(
            read("chess", pgn, Some(2)).unwrap().0,
            ["d2d4", "e2e4 e7e5"]
        );
        for file in ["▲７六歩 △３四歩", "PI\n+\n+7776FU\n-3334FU"] {
            assert_eq!(
                read("shogi", file.as_bytes(), None).unwrap().0,
                ["c3c4 g7g6"]
            );
        }
        let fault = read("chess", b"1. e4 *\n\n[Event \"b\"]\n\n1. e5 *", None).unwrap_err();
        assert!(fault.starts_with("game 2 of the openings"), "{fault}");
    }

    #[test]
    fn a_finished_game_gives_its_beginning() {
        for (name, file, expected) in [
            (
                "chess",
                "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 1-0",
                "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6",
            ),
            (
                "chess",
                "startpos moves f2f3 e7e5 g2g4 d8h4",
                "f2f3 e7e5 g2g4",
            ),
            ("shogi", "position startpos moves 7g7f resign", "c3c4"),
        ] {
            assert_eq!(
                read(name, file.as_bytes(), None),
                Ok((vec![expected.into()], 1))
            );
        }
        let mated = read("chess", b"R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1", None).unwrap_err();
        assert!(
            mated.contains("line 1 of the openings, as chess: the game is over"),
            "{mated}"
        );
    }
}
