//! The formats that a record is written in, and what each of them loses.

use super::encoding::Encoding;
use super::error::{RecordError, quote};
use super::model::Record;
use super::output::Output;
use super::tree::Step;
use super::{bod, csa, jkf, kif, line, pgn};
use crate::definition::{Definition, Destination, Dialect, Kind, Notation, Passing};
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

    /// The encoding that the format's specification asks for.
    pub(crate) fn encoding(self) -> Encoding {
        match self {
            Format::Kif | Format::Ki2 => Encoding::SHIFT_JIS,
            _ => Encoding::UTF_8,
        }
    }

    /// Whether a dialect says anything about this format.
    fn is_spoken_in(self, dialect: &Dialect) -> bool {
        match self {
            Format::Kif | Format::Kifu | Format::Usi => dialect.japanese_name().is_some(),
            Format::Pgn => dialect.ascii_name().is_some(),
            _ => false,
        }
    }

    /// This format if it holds all the `games` and none of them prefers PGN, and otherwise PGN.
    pub(crate) fn or_pgn<'a>(self, games: impl IntoIterator<Item = &'a Definition>) -> Format {
        let suits = |game: &Definition| !game.prefers_pgn && self.check(game).is_ok();
        if games.into_iter().all(suits) {
            self
        } else {
            Format::Pgn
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
            _ if definition.sides.iter().any(|side| {
                side.tracks_unmoved()
                    || side.turn.pass != Passing::Never
                    || side.endings.counting.is_some()
                    || side.pieces.iter().any(|piece| piece.promotes_in_place())
            }) =>
            {
                "it has passes, gating, first moves, a count or promotion in place"
            }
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
    Encoding::SHIFT_JIS.holds(&names.concat())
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

impl Record {
    /// Writes the record. It fails only if the format cannot express the variant's moves.
    pub fn write(&self, format: Format) -> Result<Export, RecordError> {
        self.write_in(format, format.encoding())
    }

    /// [`Record::write`] in another encoding. A file of such games begins with [`Encoding::bom`].
    pub(crate) fn write_in(
        &self,
        format: Format,
        encoding: Encoding,
    ) -> Result<Export, RecordError> {
        self.write_for(None, format, encoding)
    }

    /// The dialect in which a site reads a format, if it has one.
    fn dialect(&self, site: &str, format: Format) -> Result<Option<&Dialect>, RecordError> {
        let definition = self.start.variant().definition();
        let Some(dialect) = definition.dialect(site) else {
            let known: Vec<&str> =
                (definition.dialects.iter().map(|it| it.site.as_str())).collect();
            let known = if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            };
            let (name, site) = (&definition.name, quote(site));
            return Err(RecordError::new(format!(
                "{name} has no dialect {site}; it has {known}"
            )));
        };
        let dialect = Some(dialect).filter(|dialect| format.is_spoken_in(dialect));
        if dialect.is_some() && self.tree.nodes().iter().any(|node| node.step == Step::Pass) {
            return Err(RecordError::new(format!("{site} cannot read a null move")));
        }
        Ok(dialect)
    }

    /// [`Record::write_in`], as a site or program reads it.
    pub(crate) fn write_for(
        &self,
        site: Option<&str>,
        format: Format,
        encoding: Encoding,
    ) -> Result<Export, RecordError> {
        let dialect = site.map_or(Ok(None), |site| self.dialect(site, format))?;
        let sjis = encoding == Encoding::SHIFT_JIS;
        let format = if sjis { format } else { format.in_utf8() };
        format.check(self.start.variant().definition())?;
        let mut output = Output::default();
        match format {
            Format::Kif | Format::Kifu => {
                kif::write(self, Style::Kif, encoding, dialect, &mut output)
            }
            Format::Ki2 | Format::Ki2u => {
                kif::write(self, Style::Japanese, encoding, None, &mut output)
            }
            Format::Bod => bod::write(self, &mut output),
            Format::Csa => csa::write(self, encoding, &mut output)?,
            Format::Jkf => jkf::write(self, &mut output)?,
            Format::Psn => pgn::write(self, Style::LongWestern, None, &mut output),
            Format::Pgn => pgn::write(self, Style::Algebraic, dialect, &mut output),
            Format::Usi | Format::Uci => {
                line::write(self, format == Format::Usi, dialect, &mut output)
            }
        }
        if sjis {
            output.text = output.text.replace('\n', "\r\n");
        }
        let (bytes, lost) = encoding.encode(&output.text);
        if !lost.is_empty() {
            let shown: String = lost.iter().take(12).collect();
            let name = encoding.name().replace('_', "-");
            output.lose(&format!("characters that {name} lacks ({shown})"));
        }
        Ok(Export {
            bytes,
            losses: output.losses,
        })
    }
}
