//! Openings from a file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::MatchError;
use crate::position::Game;
use crate::protocol::Dialect;
use crate::variant::Variant;
use crate::variant::keys::mix;

/// A log keeps only the number of its openings and a digest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Book {
    pub count: usize,
    digest: String,
    /// With their line numbers.
    #[serde(skip)]
    lines: Arc<Vec<(usize, String)>>,
}

impl Book {
    /// Takes one opening a line, and shuffles them. Blank lines and `#` comments are skipped.
    pub fn new(text: &str, seed: u64) -> Book {
        let numbered = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        let mut lines: Vec<_> = numbered
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(number, line)| (number, line.to_owned()))
            .collect();
        let bytes = lines
            .iter()
            .flat_map(|(_, line)| line.bytes().chain([b'\n']));
        let digest = bytes.fold(0, |digest, byte| mix(digest, byte.into()));
        lines.sort_by_key(|&(number, _)| mix(seed, number as u64));
        Book {
            count: lines.len(),
            digest: format!("{digest:016x}"),
            lines: Arc::new(lines),
        }
    }

    /// Fails unless every line begins a game of the variant.
    pub(super) fn check(&self, variant: &Variant) -> Result<(), MatchError> {
        if self.lines.is_empty() {
            return Err(MatchError::Refused(
                "the file of openings has none".to_owned(),
            ));
        }
        self.lines.iter().try_for_each(|(number, line)| {
            let fault = match read_opening(variant, line).map(|game| game.outcome()) {
                Ok(None) => return Ok(()),
                Ok(Some(outcome)) => format!("the game is over: {outcome}"),
                Err(fault) => fault,
            };
            let id = variant.id();
            Err(MatchError::Refused(format!(
                "line {number} of the openings, as {id}: {fault}"
            )))
        })
    }

    /// The opening of a round, in a variant that has passed [`Book::check`].
    pub(super) fn game(&self, variant: &Variant, round: u64) -> Game {
        let (_, line) = &self.lines[(round % self.lines.len() as u64) as usize];
        read_opening(variant, line).expect("the plan has been checked")
    }
}

/// Reads a FEN, an EPD, an SFEN, or a `position` command with or without its first word.
fn read_opening(variant: &Variant, line: &str) -> Result<Game, String> {
    let line = line.strip_prefix("position ").unwrap_or(line).trim_start();
    let command = if ["startpos", "fen ", "sfen "]
        .iter()
        .any(|word| line.starts_with(word))
    {
        line.to_owned()
    } else if line.ends_with(';') {
        format!(
            "fen {}",
            line.split_whitespace()
                .take(4)
                .collect::<Vec<_>>()
                .join(" ")
        )
    } else {
        format!("fen {line}")
    };
    Dialect::Uci.read_game(variant, &command)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn books_take_every_usual_kind_of_line() {
        let chess = Variant::load("chess").unwrap();
        let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -";
        for line in [
            "position startpos moves e2e4".to_owned(),
            format!("{after_e4} 0 1"),
            format!("{after_e4} id \"king's pawn\";"),
        ] {
            assert_eq!(
                read_opening(&chess, &line).unwrap().position().fen(),
                format!("{after_e4} 0 1")
            );
        }
    }
}
