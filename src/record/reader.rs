//! Reading games one at a time, from input of any length.

use std::io::Read;

use super::encoding::{Encoding, Lines};
use super::error::{Advice, RecordError, quote};
use super::input::{Cut, Input, is_filler};
use super::limits::{MAX_BYTES, TOO_LARGE};
use super::model::Record;
use super::split::Splitter;
use super::{csa, jkf, kif, line, pgn};
use crate::variant::Variant;

/// The games of a file, from [`Record::read_all`]. A faulty game is an `Err`, and the next follows it.
pub struct Records<'a> {
    /// The input, until the first game is asked for.
    unopened: Option<Box<dyn Read + 'a>>,
    /// `None` once the input is exhausted.
    lines: Option<Lines<'a>>,
    encoding: Option<Encoding>,
    variant: Option<Variant>,
    site: Option<String>,
    /// The line last read, its number, and the byte from which it has yet to join a game.
    line: String,
    number: usize,
    unread: Option<usize>,
    /// The game that outgrew the limit, while its remains are being skipped.
    oversized: Option<Splitter>,
    found_any: bool,
    warnings: Vec<RecordError>,
}

/// A game's text, gathered.
#[derive(Default)]
struct Chunk {
    text: String,
    first_line: usize,
    body: usize,
    body_line: usize,
    splitter: Option<Splitter>,
}

impl Record {
    /// Reads the first game of a file. Its format and encoding are told from the content.
    pub fn read(bytes: &[u8]) -> Result<Record, RecordError> {
        Record::read_all(bytes, None)
            .next()
            .unwrap_or_else(|| Err(no_game()))
    }

    /// Reads every game, holding one in memory at a time. `variant` is for games that name none.
    pub fn read_all<'a>(input: impl Read + 'a, variant: Option<&Variant>) -> Records<'a> {
        Records {
            unopened: Some(Box::new(input)),
            lines: None,
            encoding: None,
            variant: variant.cloned(),
            site: None,
            line: String::new(),
            number: 0,
            unread: None,
            oversized: None,
            found_any: false,
            warnings: Vec::new(),
        }
    }
}

fn no_game() -> RecordError {
    RecordError::new(
        "no game was found: this is not KIF, KI2, BOD, CSA, JKF, PSN, PGN or a position line",
    )
}

impl Records<'_> {
    /// What the last call of `next` read with a doubt: a foul, stray text, undecodable bytes.
    pub fn warnings(&self) -> &[RecordError] {
        &self.warnings
    }

    /// Reads in this encoding, if one is given, instead of detecting it.
    pub(crate) fn in_encoding(self, encoding: Option<Encoding>) -> Self {
        Records { encoding, ..self }
    }

    /// Lets this site's dialect decide where a game can be read in two ways.
    pub(crate) fn in_dialect(self, site: Option<&str>) -> Self {
        let site = site.map(String::from);
        Records { site, ..self }
    }

    /// Skips games without playing through them.
    pub(crate) fn pass_over(&mut self, count: usize) {
        for _ in 0..count {
            self.found_any = true;
            if self.gather().is_ok_and(|chunk| chunk.splitter.is_none()) {
                return;
            }
        }
    }

    /// Makes `self.line` the next line unless part of it is unread, and says where that part begins.
    fn advance(&mut self) -> Result<Option<usize>, RecordError> {
        if let Some(start) = self.unread.take() {
            return Ok(Some(start));
        }
        let unreadable = |error| RecordError::at(self.number + 1, error);
        if let Some(input) = self.unopened.take() {
            self.lines = Some(Lines::new(input, self.encoding).map_err(unreadable)?);
        }
        let Some(mut lines) = self.lines.take() else {
            return Ok(None);
        };
        let Some(line) = lines.next().map_err(unreadable)? else {
            return Ok(None);
        };
        self.encoding = lines.encoding();
        (self.lines, self.line, self.number) = (Some(lines), line, self.number + 1);
        if self.warnings.is_empty() && self.line.contains(char::REPLACEMENT_CHARACTER) {
            self.warnings.push(RecordError::at(
                self.number,
                "some bytes are no text in the file's encoding",
            ));
        }
        Ok(Some(0))
    }

    fn gather(&mut self) -> Result<Chunk, RecordError> {
        let mut skipping = self.oversized.is_some();
        let mut chunk = Chunk {
            splitter: self.oversized.take(),
            ..Chunk::default()
        };
        while let Some(start) = self.advance()? {
            let line = &self.line[start..];
            if chunk.text.is_empty() {
                chunk.first_line = self.number;
            }
            let opening = chunk.splitter.is_none();
            if opening {
                (chunk.body, chunk.body_line, chunk.splitter) =
                    (chunk.text.len(), self.number, Splitter::opened_by(line));
            }
            let cut = chunk
                .splitter
                .as_mut()
                .map_or(Cut::None, |splitter| splitter.feed(line));
            let end = match cut {
                Cut::At(0) | Cut::Title if opening => line.len(),
                Cut::None => line.len(),
                Cut::At(end) => end,
                Cut::Separator | Cut::Title => 0,
            };
            if !skipping {
                chunk.text += &line[..end];
                chunk
                    .text
                    .extend((end > 0 || cut == Cut::None).then_some('\n'));
            }
            self.unread = (end < line.len() && cut != Cut::Separator).then_some(start + end);
            if chunk.text.len() > MAX_BYTES {
                self.oversized = chunk.splitter.filter(|_| cut == Cut::None);
                if self.oversized.is_none() && cut == Cut::None {
                    self.lines = None;
                }
                return Err(RecordError::at(chunk.first_line, TOO_LARGE));
            }
            match cut {
                Cut::None => {}
                _ if std::mem::take(&mut skipping) => chunk = Chunk::default(),
                Cut::Title if !opening => chunk.splitter = None,
                _ => break,
            }
        }
        Ok(if skipping { Chunk::default() } else { chunk })
    }

    fn parse(&mut self, chunk: &Chunk) -> Option<Result<Record, RecordError>> {
        let by_line = matches!(
            chunk.splitter,
            None | Some(Splitter::Kif(_) | Splitter::Csa { .. })
        ) || chunk.body > 0;
        let input = &mut Input {
            lines: if by_line {
                chunk.text.lines().collect()
            } else {
                Vec::new()
            },
            text: &chunk.text,
            body: chunk.body,
            first_line: chunk.first_line,
            body_line: chunk.body_line,
            variant: self.variant.as_ref(),
            site: self.site.as_deref(),
            warnings: &mut self.warnings,
            warned_of_text: false,
        };
        Some(match chunk.splitter {
            Some(Splitter::Kif(_)) => kif::read(input),
            Some(Splitter::Csa { .. }) => csa::read(input),
            Some(Splitter::Jkf { .. }) => jkf::read(input),
            Some(Splitter::Pgn(_)) => pgn::read(input),
            Some(Splitter::Line) => line::read(input),
            None if self.found_any => {
                if let Some((number, text)) = input.lines().find(|(_, line)| !is_filler(line)) {
                    input.warn(
                        number,
                        format!("{} follows the last game, and is left out", quote(text)),
                    );
                }
                return None;
            }
            None if kif::is_only_headers(&chunk.text) => kif::read(input),
            None => Err(no_game()),
        })
    }
}

impl Iterator for Records<'_> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        let item = self
            .gather()
            .map_or_else(|error| Some(Err(error)), |chunk| self.parse(&chunk));
        self.found_any = true;
        // Nothing in a Japanese record is legible in a wrongly guessed encoding.
        let doubtful = self.encoding.filter(|encoding| encoding.is_doubtful());
        item.map(|game| {
            game.map_err(|mut fault| {
                if let Some(encoding) =
                    doubtful.filter(|_| fault.line.is_none() || !fault.message.is_ascii())
                {
                    let name = encoding.name();
                    let words = format!("the file was read as {name}, which --encoding can change");
                    fault = fault.advising(Advice::Encoding, &words);
                }
                fault
            })
        })
    }
}
