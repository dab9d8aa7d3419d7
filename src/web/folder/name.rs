//! The names of the folder's files. None of them can lead out of it.

use std::path::Path;

use serde::Serialize;

use crate::record::Format;
use crate::web::error::{ApiError, Reply};

/// Beside those of the record formats.
const EXTENSIONS: [&str; 7] = ["toml", "html", "book", "db", "net", "sfen", "txt"];
/// Leaves room for a number and two extensions, where a name may take 255 bytes.
const MAX_STEM: usize = 180;
/// What some system forbids in a name.
const FORBIDDEN: &str = "/\\:*?\"<>|";

/// A file of the folder itself, which is not hidden and is of a kind that the page knows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(in crate::web) struct Name(String);

/// Windows takes these for devices, with any extension.
fn is_device(stem: &str) -> bool {
    let word = stem
        .split('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_lowercase();
    let numbered = word.strip_suffix(|c: char| c.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&word.as_str()) || matches!(numbered, Some("com" | "lpt"))
}

impl Name {
    /// The name of a file that may be there.
    pub fn new(text: &str) -> Reply<Name> {
        let (stem, extension) = text.rsplit_once('.').unwrap_or_default();
        let is_known = Format::from_name(extension).is_some()
            || EXTENSIONS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(extension));
        let is_plain = Path::new(text).file_name().is_some_and(|last| last == text)
            && !text.contains(|c: char| c.is_control() || c == '\\')
            && (!cfg!(windows) || !text.contains(|c: char| FORBIDDEN.contains(c)))
            && !text.starts_with('.')
            && !is_device(stem);
        match is_known && is_plain {
            true => Ok(Name(text.into())),
            false => Err(ApiError::new(format!(
                "`{text:.60}` cannot be the name of a file in the folder"
            ))),
        }
    }

    /// The nearest name to any text that every system allows.
    pub fn like(stem: &str, extension: &str) -> Reply<Name> {
        let stem = stem.replace(|c: char| c.is_control() || FORBIDDEN.contains(c), "_");
        let stem = stem.trim_start_matches(['.', ' ']);
        let stem = stem[..stem.floor_char_boundary(MAX_STEM)].trim_end();
        let mark = if stem.is_empty() || is_device(stem) {
            "_"
        } else {
            ""
        };
        Name::new(&format!("{mark}{stem}.{extension}"))
    }

    /// `game.pgn` as `game` and `pgn`.
    pub fn parts(&self) -> (&str, &str) {
        self.0.rsplit_once('.').unwrap_or_default()
    }

    /// Itself, and then `game (2).pgn` and so on.
    pub fn and_numbered(&self) -> impl Iterator<Item = Name> {
        let (stem, extension) = self.parts();
        let numbered = stem
            .strip_suffix(')')
            .and_then(|rest| rest.rsplit_once(" ("));
        let numbered = numbered.filter(|(_, number)| number.parse::<u16>().is_ok());
        let stem = numbered.map_or(stem, |(plain, _)| plain);
        let others =
            (2..=u16::MAX).map(move |number| Name(format!("{stem} ({number}).{extension}")));
        [self.clone()].into_iter().chain(others)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colon_is_refused_where_it_names_a_stream_of_another_file() {
        assert_eq!(Name::new("game.pgn:more.toml").is_err(), cfg!(windows));
    }
}
