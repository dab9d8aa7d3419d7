//! Reading KIF, KI2 and BOD.

use super::closing;
use super::syntax::{HANDICAP, Line, PASS, TURN, is_signature, is_step};
use crate::definition::Side;
use crate::notation::{LEGS, marked_side, numerals, split_moves};
use crate::position::Position;
use crate::record::bod::{Diagram, take_side};
use crate::record::builder::Builder;
use crate::record::ending::{Ending, Vocabulary};
use crate::record::error::{RecordError, quote};
use crate::record::headers::{self, Headers};
use crate::record::input::Input;
use crate::record::model::Record;
use crate::record::{clock, handicaps, variants};
use crate::variant::Variant;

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
        first_leg: None,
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
    reader.expect_no_leg()?;
    reader.builder.finish_by_words(input.warnings)
}

fn start(
    input: &mut Input,
    head: &[(usize, Line)],
    body: &[(usize, Line)],
) -> Result<Builder, RecordError> {
    let (mut headers, mut diagram) = (Headers::default(), Diagram::default());
    let (mut handicap, mut turn, mut played) = ((input.first_line, ""), None, 0);
    // The programs that sign a file put no notes in its headers, so there a `#` is part of the value.
    let signed = input
        .lines()
        .take(head.len())
        .any(|(_, line)| is_signature(line));
    for &(number, line) in head {
        match line {
            Line::Header(HANDICAP, name) => handicap = (number, name),
            Line::Header(TURN, mut name) => turn = take_side(&mut name),
            Line::Header(key, value) if signed || key == headers::DEFINITION => {
                headers.add(key, value)
            }
            Line::Header(key, value) => headers.add(key, without_note(value)),
            Line::Hand(side, hand) => diagram.hands[side] = Some((number, hand)),
            Line::Row(row) => diagram.rows.push((number, row)),
            Line::Turn(side) => turn = Some(side),
            Line::Played(plies) => played = plies,
            _ => {}
        }
    }
    let (name_line, name) = handicap;
    let name = variants::take_game_name(&mut headers, name, input.variant);
    let is_named = input.variant.is_some() || headers.get(headers::VARIANT).is_some();
    let first_move = body.iter().find_map(|(_, line)| match *line {
        Line::Moves(text) | Line::Numbered(_, text) => Some(text),
        _ => None,
    });
    // lishogi gives Chu Shogi no name, and leaves it to be told by its moves.
    let long_move = first_move.filter(|text| text.contains('←'));
    let opens = |variant: &Variant, setup| {
        long_move.is_none_or(|text| {
            let text = split_times(text).0.trim_start_matches(LEGS[0]);
            Position::from_setup(variant, &setup).is_ok_and(|it| it.read_move(text, None).is_ok())
        })
    };
    let fits = |variant: &Variant| match diagram.rows.len() {
        0 => handicaps::find(variant, name, None).is_some_and(|setup| opens(variant, setup)),
        rows => rows == usize::from(variant.definition().board.ranks),
    };
    let variant = variants::choose(
        &mut headers,
        input.variant,
        variants::SHOGI_FAMILY,
        fits,
        input.first_line,
    )?;
    let mut doubt = None;
    let (line, mut setup) = match diagram.rows.first() {
        Some(&(line, _)) => {
            let warning = handicaps::warning(&variant, name, name_line);
            input.warnings.extend(warning.filter(|_| !is_named));
            (line, diagram.setup(variant.definition())?)
        }
        None => {
            let dialect = variants::dialect_of(&variant, &headers).or(input.dialect(&variant));
            let mut setup = handicaps::find(&variant, name, dialect).ok_or_else(|| {
                let name = quote(name);
                let message = format!("the start {name} is unknown, and there is no diagram");
                RecordError::at(name_line, message)
            })?;
            doubt = handicaps::doubt(&variant, name, &setup);
            diagram.fill_hands(variant.definition(), &mut setup)?;
            (name_line, setup)
        }
    };
    let first_mark = first_move.and_then(|text| marked_side(text.chars().next()?));
    let marked: Option<Side> = first_mark.filter(|_| !diagram.rows.is_empty());
    setup.turn = turn.or(marked).unwrap_or(setup.turn);
    setup.ply = setup.ply.max(played);
    let mut builder = Builder::new(&variant, setup, headers, line)?;
    builder.doubt = doubt;
    Ok(builder)
}

/// A header's value without a note. `Cup #3` and an address with a fragment have none.
fn without_note(value: &str) -> &str {
    let is_note = |&(at, _): &(usize, &str)| {
        let (before, after) = (&value[..at], &value[at + 1..]);
        before.ends_with(char::is_whitespace) && !after.trim_start().starts_with(char::is_numeric)
    };
    let note = value.match_indices('#').find(is_note);
    &value[..note.map_or(value.len(), |(at, _)| at)]
}

/// A move, and the times in brackets after it.
fn split_times(text: &str) -> (&str, &str) {
    let text = text.trim_end_matches(['+', ' ']);
    let times = text.find(':').and_then(|colon| text[..colon].rfind('('));
    let (step, times) = text.split_at(times.unwrap_or(text.len()));
    (step.trim(), times)
}

struct Reader {
    builder: Builder,
    /// How far the file's move numbers run ahead, as they may after a diagram.
    skipped: Option<usize>,
    /// An unknown word that was taken for the ending. If a move follows, it was a faulty move.
    unknown: Option<RecordError>,
    /// The first half of a double move, and its line.
    first_leg: Option<(usize, String)>,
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
            Line::Moves(text) if text.contains([':', '←']) => {
                self.timed_step(input, number, text)?
            }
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
                self.expect_no_leg()?;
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
        let (step, times) = split_times(text);
        if let Some(second) = step.strip_prefix(LEGS[1]) {
            let missing = || RecordError::at(number, "this second leg has no first");
            let (_, first) = self.first_leg.take().ok_or_else(missing)?;
            let last = self.builder.last_square();
            let found = self.builder.position().read_legs([&first, second], last);
            self.builder
                .accept(number, &format!("{}{second}", first.trim()), found)?;
        } else if let Some(first) = step.strip_prefix(LEGS[0]) {
            self.expect_no_leg()?;
            self.first_leg = Some((number, first.into()));
            return Ok(());
        } else {
            self.step(input, number, step)?;
        }
        self.builder.notes().time = times.split(['(', '/', ')']).nth(1).and_then(clock::parse);
        Ok(())
    }

    fn expect_no_leg(&self) -> Result<(), RecordError> {
        match self.first_leg {
            Some((line, _)) => Err(RecordError::at(line, "this first leg has no second")),
            None => Ok(()),
        }
    }

    fn step(&mut self, input: &mut Input, number: usize, text: &str) -> Result<(), RecordError> {
        self.expect_no_leg()?;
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
