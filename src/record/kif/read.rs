//! Reading KIF, KI2 and BOD.

use super::syntax::{Line, is_step};
use super::{HANDICAP, PASS, closing};
use crate::definition::Side;
use crate::notation::{marked_side, numerals, split_moves};
use crate::record::bod::{Diagram, take_side};
use crate::record::builder::{Builder, Custom};
use crate::record::ending::{Ending, Vocabulary};
use crate::record::headers::{self, Headers};
use crate::record::reader::Input;
use crate::record::{Record, RecordError, clock, quote, variants};

/// A sealed move interrupts a game that may go on in the same file.
const SEALED: &str = "封じ手";

pub(in crate::record) fn read(input: &mut Input) -> Result<Record, RecordError> {
    let lines: Vec<(usize, Line)> = input
        .lines()
        .map(|(number, line)| (number, Line::parse(line)))
        .collect();
    let (head, body) = lines.split_at(
        lines
            .iter()
            .position(|(_, line)| line.begins_moves())
            .unwrap_or(lines.len()),
    );
    let mut reader = Reader {
        builder: start(input, head, body)?,
        skipped: None,
        unknown: None,
    };
    for &(number, line) in head {
        match line {
            Line::Comment(_) | Line::Bookmark(_) => reader.line(input, number, line)?,
            Line::Text(_) | Line::Numbered(..) => {
                input.warn_of_text(number);
                reader.builder.comment(input.line(number).trim());
            }
            _ => {}
        }
    }
    for &(number, line) in body {
        reader.line(input, number, line)?;
    }
    reader.builder.finish(Custom::FoulLoses, input.warnings)
}

fn start(
    input: &Input,
    head: &[(usize, Line)],
    body: &[(usize, Line)],
) -> Result<Builder, RecordError> {
    let (mut headers, mut diagram) = (Headers::default(), Diagram::default());
    let (mut handicap, mut turn, mut played) = ((input.first_line, ""), None, 0);
    for &(number, line) in head {
        match line {
            Line::Header(HANDICAP, name) if variants::is_foreign_name(name) => {
                headers.push(headers::VARIANT, name)
            }
            Line::Header(HANDICAP, name) => handicap = (number, name),
            Line::Header("手番", mut name) => turn = take_side(&mut name),
            Line::Header(key, value) => headers.add(key, value),
            Line::Hand(side, hand) => diagram.hands[side] = Some((number, hand)),
            Line::Row(row) => diagram.rows.push((number, row)),
            Line::Turn(side) => turn = Some(side),
            Line::Played(plies) => played = plies,
            _ => {}
        }
    }
    let fits = |variant: &crate::variant::Variant| {
        [0, variant.definition().board.ranks.into()].contains(&diagram.rows.len())
    };
    let variant = variants::choose(
        &mut headers,
        input.variant,
        variants::SHOGI_FAMILY,
        fits,
        input.first_line,
    )?;
    let (line, mut setup) = match diagram.rows.first() {
        Some(&(line, _)) => (line, diagram.setup(variant.definition())?),
        None => {
            let (line, name) = handicap;
            let unknown = || {
                RecordError::at(
                    line,
                    format!(
                        "the start {} is unknown, and there is no diagram",
                        quote(name)
                    ),
                )
            };
            let mut setup = variants::handicap(&variant, name).ok_or_else(unknown)?;
            diagram.fill_hands(variant.definition(), &mut setup)?;
            (line, setup)
        }
    };
    let first_mark = body.iter().find_map(|(_, line)| match line {
        Line::Moves(text) | Line::Numbered(_, text) => {
            Some(text.chars().next().and_then(marked_side))
        }
        _ => None,
    });
    let marked: Option<Side> = first_mark.flatten().filter(|_| !diagram.rows.is_empty());
    setup.turn = turn.or(marked).unwrap_or(setup.turn);
    setup.ply = setup.ply.max(played);
    Builder::new(&variant, setup, headers, line)
}

struct Reader {
    builder: Builder,
    /// How far the file's move numbers run ahead, as they may after a diagram.
    skipped: Option<usize>,
    /// An unknown word that was taken for the ending. If a move follows, it was a faulty move.
    unknown: Option<RecordError>,
}

impl Reader {
    fn line(&mut self, input: &mut Input, number: usize, line: Line) -> Result<(), RecordError> {
        match line {
            Line::Ignored | Line::Ruler | Line::Frame => {}
            Line::Comment(text) => self.builder.comment(text),
            Line::Bookmark(name) => self.builder.notes().bookmarks.push(name.into()),
            Line::Header(key, value) => self.builder.header(key, value),
            Line::Numbered(ply, text) => {
                self.count(ply as usize, self.builder.depth() + 1);
                self.timed_step(input, number, text)?;
            }
            Line::Moves(text) if text.contains(':') => self.timed_step(input, number, text)?,
            Line::Moves(text) => {
                let (moves, closing) = text
                    .split_once("まで")
                    .map_or((text, None), |(a, b)| (a, Some(b)));
                for text in split_moves(moves) {
                    self.step(input, number, text.trim_end_matches(['、', '。', ',']))?;
                }
                closing.into_iter().for_each(|words| self.close(words));
            }
            Line::Closing(words) => self.close(words),
            Line::Branch(ply) => {
                let ply = ply
                    .ok_or_else(|| RecordError::at(number, "this variation has no move number"))?;
                self.unknown = None;
                self.builder.branch(
                    number,
                    (ply as usize).saturating_sub(self.skipped.unwrap_or(0)),
                )?;
            }
            _ if self.builder.ending().is_some() => {
                input.warn_of_text(number);
                self.builder.comment(input.line(number).trim());
            }
            _ => {
                return Err(RecordError::at(
                    number,
                    format!(
                        "{} is neither a move nor a comment",
                        quote(input.line(number))
                    ),
                ));
            }
        }
        Ok(())
    }

    /// Learns from the first number in the file whether it counts the moves before the diagram.
    fn count(&mut self, written: usize, actual: usize) {
        self.skipped.get_or_insert(written.saturating_sub(actual));
    }

    fn timed_step(
        &mut self,
        input: &mut Input,
        number: usize,
        text: &str,
    ) -> Result<(), RecordError> {
        let text = text.trim_end_matches(['+', ' ']);
        let times = text.find(':').and_then(|colon| text[..colon].rfind('('));
        let (step, times) = text.split_at(times.unwrap_or(text.len()));
        self.step(input, number, step.trim())?;
        self.builder.notes().time = times.split(['(', '/', ')']).nth(1).and_then(clock::parse);
        Ok(())
    }

    fn step(&mut self, input: &mut Input, number: usize, text: &str) -> Result<(), RecordError> {
        if let Some(fault) = self.unknown.take() {
            return Err(fault);
        }
        let word = text.trim_start_matches(|c| marked_side(c).is_some());
        if word == PASS {
            return self.builder.pass(number, text);
        }
        let known = Ending::read(Vocabulary::Kif, word, self.builder.turn());
        let has_square = word.chars().any(|c| numerals::narrow(c).is_ascii_digit());
        if known.is_none() && (has_square || is_step(word) || word.is_empty()) {
            return self.builder.read(number, text);
        }
        if known.is_none() && word != SEALED {
            let fault = self.builder.position().read_move(text, None).err();
            self.unknown = fault.map(|fault| RecordError::at(number, fault));
            input.warn(number, format!("{} is taken for the ending", quote(word)));
        }
        self.builder
            .end(known.unwrap_or_else(|| Ending::unknown(word)));
        Ok(())
    }

    fn close(&mut self, words: &str) {
        if let Some(plies) = numerals::take_number(&mut { words })
            .filter(|_| self.builder.position().ply() as usize > self.builder.depth())
        {
            self.count(plies as usize, self.builder.depth());
        }
        let closing = closing::read(words, self.builder.turn());
        match self.builder.ending() {
            Some(word) => self.builder.end(closing::merge(word, closing)),
            None if closing == Ending::NONE => {}
            None => self.builder.end(closing),
        }
    }
}
