//! The formats that a record is written in, and what each of them loses.

use super::ending::Ending;
use super::headers::{self, Dialect, Headers};
use super::tree::{Node, Notes, Step};
use super::{Record, RecordError, bod, csa, encoding, jkf, kif, line, pgn};
use crate::definition::{Definition, Destination, Kind, Notation};
use crate::notation::{Style, names};

/// A file format for games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Kakinoki's numbered moves, in Shift-JIS.
    Kif,
    /// The same in UTF-8.
    Kifu,
    /// Moves as Japanese newspapers print them, in Shift-JIS.
    Ki2,
    /// The same in UTF-8.
    Ki2u,
    /// A Japanese diagram of the start position.
    Bod,
    /// The Computer Shogi Association's format.
    Csa,
    /// JSON Kifu Format.
    Jkf,
    /// Portable Shogi Notation.
    Psn,
    /// Portable Game Notation, which serves every variant.
    Pgn,
    /// One line: `position sfen … moves …`.
    Usi,
    /// One line: `position fen … moves …`.
    Uci,
}

impl Format {
    pub(crate) const NAMES: [(&str, Format); 11] = [
        ("kif", Format::Kif),
        ("kifu", Format::Kifu),
        ("ki2", Format::Ki2),
        ("ki2u", Format::Ki2u),
        ("bod", Format::Bod),
        ("csa", Format::Csa),
        ("jkf", Format::Jkf),
        ("psn", Format::Psn),
        ("pgn", Format::Pgn),
        ("usi", Format::Usi),
        ("uci", Format::Uci),
    ];

    /// The format that a name or file extension stands for, in any letter case.
    pub fn from_name(name: &str) -> Option<Format> {
        let found = Format::NAMES
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|&(_, format)| format)
    }

    /// Its name, which is also its file extension.
    pub fn name(self) -> &'static str {
        Format::NAMES[self as usize].0
    }

    /// What stands between two games of one file.
    pub fn separator(self) -> &'static str {
        match self {
            Format::Kif | Format::Ki2 => "\r\n",
            Format::Csa => "/\n",
            Format::Jkf | Format::Psn | Format::Pgn | Format::Usi | Format::Uci => "",
            _ => "\n",
        }
    }

    /// The same format in UTF-8.
    pub(crate) fn in_utf8(self) -> Format {
        match self {
            Format::Kif => Format::Kifu,
            Format::Ki2 => Format::Ki2u,
            other => other,
        }
    }

    /// Fails if the format cannot express the variant's games.
    pub(crate) fn check(self, definition: &Definition) -> Result<(), RecordError> {
        let kinds = || (0..definition.kinds.len() as u8).map(Kind);
        let distinct = |name: fn(&Definition, Kind) -> &str| {
            kinds().all(|a| kinds().all(|b| a == b || name(definition, a) != name(definition, b)))
        };
        let pieces = definition.sides.iter().flat_map(|side| &side.pieces);
        let chooses = pieces.clone().any(|piece| {
            piece
                .promotion
                .as_ref()
                .is_some_and(|p| p.choices.len() > 1)
        });
        let foreign = chooses
            || pieces.clone().any(|piece| piece.en_passant)
            || definition
                .sides
                .iter()
                .any(|side| side.castling.is_some() || side.captures == Destination::Prison);
        let obstacle = match self {
            Format::Pgn | Format::Uci => return Ok(()),
            _ if definition.notation != Notation::Shogi => "it is not of the shogi family",
            Format::Psn => return Ok(()),
            _ if foreign => "it has castling, en passant, prisons or a choice of promotions",
            Format::Usi => return Ok(()),
            Format::Csa | Format::Jkf
                if kinds().any(|kind| names::code(definition, kind).is_empty()) =>
            {
                "some of its pieces have no `csa` code"
            }
            Format::Csa | Format::Jkf if !distinct(names::code) => {
                "two of its pieces share a `csa` code"
            }
            Format::Csa if definition.board.files.max(definition.board.ranks) > 9 => {
                "its board is too large"
            }
            Format::Csa | Format::Jkf => return Ok(()),
            _ if !names::has_kanji(definition) => "some of its pieces have no `kanji`",
            _ if !kinds().all(|kind| names::is_distinct_in_japanese(definition, kind)) => {
                "two of its pieces share a `kanji` or a spelling"
            }
            _ if !kinds().all(|kind| names::is_legible_in_japanese(definition, kind)) => {
                "a `kanji` or a spelling would not read as a piece"
            }
            Format::Kif | Format::Ki2 if !kinds().all(|kind| fits_shift_jis(definition, kind)) => {
                "Shift-JIS lacks the kanji of its pieces (kifu and ki2u are in UTF-8)"
            }
            _ => return Ok(()),
        };
        let (format, name) = (self.name().to_uppercase(), &definition.name);
        Err(RecordError::new(format!(
            "{format} cannot hold {name}: {obstacle}; PGN holds every variant"
        )))
    }
}

fn fits_shift_jis(definition: &Definition, kind: Kind) -> bool {
    let names = [
        names::kanji(definition, kind),
        names::spelling(definition, kind),
    ];
    encoding::shift_jis(&names.concat()).1.is_empty()
}

/// A record in some format.
#[derive(Clone, Debug)]
pub struct Export {
    bytes: Vec<u8>,
    losses: Vec<String>,
}

impl Export {
    /// The contents of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the record has and the format cannot hold, such as `variations`.
    pub fn losses(&self) -> &[String] {
        &self.losses
    }
}

/// What a writer has produced so far.
#[derive(Default)]
pub(super) struct Output {
    pub text: String,
    losses: Vec<String>,
}

/// Something that a step may carry.
#[derive(Clone, Copy)]
pub(super) enum Extra {
    Comments,
    Glyphs,
    Bookmarks,
    Times,
    Fractions,
    Variations,
}

impl Output {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += line.as_ref();
        self.text.push('\n');
    }

    pub fn lose(&mut self, what: &str) {
        if !self.losses.iter().any(|known| known == what) {
            self.losses.push(what.into());
        }
    }

    /// Reports those of `extras` that the record has.
    pub fn lacks(&mut self, record: &Record, extras: &[Extra]) {
        for extra in extras {
            let (what, test): (_, fn(&Node, &Notes) -> bool) = match extra {
                Extra::Comments => ("comments", |_, notes| notes.lines().next().is_some()),
                Extra::Glyphs => ("annotation marks", |_, notes| !notes.glyphs.is_empty()),
                Extra::Bookmarks => ("bookmarks", |_, notes| !notes.bookmarks.is_empty()),
                Extra::Times => ("times", |_, notes| notes.time.is_some()),
                Extra::Fractions => ("fractions of a second", |_, notes| {
                    notes.time.is_some_and(|time| time.subsec_nanos() > 0)
                }),
                Extra::Variations => ("variations", |node, _| node.alternative.is_some()),
            };
            if record
                .tree
                .nodes()
                .iter()
                .any(|node| test(node, &node.notes))
            {
                self.lose(what);
            }
        }
    }

    /// A header's value, for a format that gives it one line.
    pub fn one_line(&mut self, value: &str) -> String {
        if value.contains(['\n', '\r']) {
            self.lose("line breaks in headers");
        }
        value.replace("\r\n", " ").replace(['\n', '\r'], " ")
    }
}

impl Record {
    /// Writes the record. It fails only if the format cannot express the variant's moves.
    pub fn write(&self, format: Format) -> Result<Export, RecordError> {
        format.check(self.start.variant().definition())?;
        let mut output = Output::default();
        let sjis = format != format.in_utf8();
        match format {
            Format::Kif | Format::Kifu => kif::write(self, Style::Kif, sjis, &mut output),
            Format::Ki2 | Format::Ki2u => kif::write(self, Style::Japanese, sjis, &mut output),
            Format::Bod => bod::write(self, &mut output),
            Format::Csa => csa::write(self, &mut output)?,
            Format::Jkf => jkf::write(self, &mut output)?,
            Format::Psn => pgn::write(self, Style::LongWestern, &mut output),
            Format::Pgn => pgn::write(self, Style::Algebraic, &mut output),
            Format::Usi | Format::Uci => line::write(self, format == Format::Usi, &mut output),
        }
        if !sjis {
            return Ok(Export {
                bytes: output.text.into_bytes(),
                losses: output.losses,
            });
        }
        let (bytes, lost) = encoding::shift_jis(&output.text.replace('\n', "\r\n"));
        if !lost.is_empty() {
            let shown: String = lost.iter().take(12).collect();
            output.lose(&format!("characters that Shift-JIS lacks ({shown})"));
        }
        Ok(Export {
            bytes,
            losses: output.losses,
        })
    }

    /// The headers to write. They include the start's ply and the ending wherever a reader would otherwise
    /// take them to be `implied_ply` and `implied`.
    pub(super) fn headers_for(
        &self,
        dialect: Dialect,
        implied_ply: u32,
        implied: &Ending,
    ) -> Headers {
        let mut headers = Headers::from(self.headers.clone()).translate(dialect);
        if self.start.ply() != implied_ply {
            headers.push(headers::START_PLY, self.start.ply().to_string());
        }
        let ending = self.ending().unwrap_or(&Ending::NONE);
        if ending.tally != implied.tally {
            headers.push(headers::RESULT, ending.tally.text());
        }
        if ending.cause != implied.cause && headers.get(headers::TERMINATION).is_none() {
            headers.push(headers::TERMINATION, ending.cause.name());
        }
        headers
    }

    /// What a reader makes of the main line's ending, given how `reread` passes any ending through a format.
    /// Variations have no headers to correct theirs, so any that changes is reported.
    pub(super) fn implied_ending(
        &self,
        output: &mut Output,
        reread: impl Fn(&Ending, crate::definition::Side) -> Ending,
    ) -> Ending {
        let (main, mut implied) = (self.tree.main_line().last(), Ending::NONE);
        for id in self.tree.ids() {
            if let Step::End(ending) = &self.tree[id].step {
                let read = reread(ending, self.turn_at(id));
                if Some(id) == main {
                    implied = read;
                } else if read != *ending {
                    output.lose("how variations end");
                }
            }
        }
        implied
    }
}
