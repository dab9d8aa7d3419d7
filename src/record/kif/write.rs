//! Writing KIF and KI2.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::syntax::is_step;
use super::{HANDICAP, PASS, closing};
use crate::definition::Side;
use crate::notation::Style;
use crate::position::Position;
use crate::record::bod::{self, SIDES};
use crate::record::ending::{Cause, Ending, Tally, Vocabulary};
use crate::record::format::{Extra, Output};
use crate::record::headers::{Dialect, Headers};
use crate::record::tree::{NodeId, Step};
use crate::record::{Record, clock, encoding, variants};

const KI2_MOVES_A_LINE: usize = 6;

/// `style` is [`Style::Kif`] for KIF and [`Style::Japanese`] for KI2.
pub(in crate::record) fn write(
    record: &Record,
    style: Style,
    shift_jis: bool,
    output: &mut Output,
) {
    let start = &record.start;
    let handicap = variants::setup_of(start).is_some() && start.turn() == Side::Second;
    let totals = clock::totals(&record.tree);
    let mut writer = Writer {
        record,
        style,
        sides: SIDES[usize::from(handicap)],
        totals,
        output,
        column: 0,
    };
    writer.head(shift_jis);
    writer.notes(NodeId::ROOT);

    let tree = &record.tree;
    let mut lines = Vec::from_iter(tree[NodeId::ROOT].next.map(|first| (first, start.clone())));
    while let Some((first, mut position)) = lines.pop() {
        if tree[NodeId::ROOT].next != Some(first) {
            writer
                .output
                .line(format!("\n変化：{}手", tree[first].depth));
        }
        for id in std::iter::successors(Some(first), |&id| tree[id].next) {
            lines.extend(tree[id].alternative.map(|other| (other, position.clone())));
            writer.step(id, &position);
            tree[id].step.apply(&mut position);
        }
        writer.end_row();
    }
    let times = if style == Style::Kif {
        Extra::Fractions
    } else {
        Extra::Times
    };
    output.lacks(record, &[Extra::Glyphs, times]);
}

struct Writer<'a> {
    record: &'a Record,
    style: Style,
    sides: [&'static str; 2],
    totals: Vec<Duration>,
    output: &'a mut Output,
    /// How many KI2 moves stand on the open line.
    column: usize,
}

fn word(ending: &Ending, turn: Side) -> &str {
    match &ending.cause {
        Cause::Other(word) if ending.tally == Tally::Open && is_plain_word(word) => word,
        // Few programs know KIF's words for these.
        Cause::Draw | Cause::MoveLimit => Ending {
            cause: Cause::Impasse,
            ..*ending
        }
        .word(Vocabulary::Kif, turn),
        _ => ending.word(Vocabulary::Kif, turn),
    }
}

/// Whether a word can take a move's place and not be mistaken for one.
fn is_plain_word(word: &str) -> bool {
    word.chars().all(|c| c.is_alphabetic() && !c.is_ascii())
        && !is_step(word)
        && encoding::is_plainly_shift_jis(word)
}

fn pad(text: &str, width: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(width.saturating_sub(text.width_cjk()).max(1))
    )
}

impl Writer<'_> {
    fn head(&mut self, shift_jis: bool) {
        let (record, numbered, sides) = (self.record, self.style == Style::Kif, self.sides);
        let (start, variant) = (&record.start, record.start.variant());
        let implied = record.implied_ending(self.output, |ending, turn| {
            let word = word(ending, turn);
            let closing = closing::read(&closing::write(ending, word, turn, sides), turn);
            let read =
                Ending::read(Vocabulary::Kif, word, turn).unwrap_or_else(|| Ending::unknown(word));
            if numbered {
                closing::merge(&read, closing)
            } else {
                closing
            }
        });
        let mut headers = record.headers_for(Dialect::Kif, start.ply(), &implied);
        headers.rename(SIDES[0][0], sides[0]);
        headers.rename(SIDES[0][1], sides[1]);

        let mut lead = Headers::default();
        let mut known_by_name = false;
        if let Some(preset) = variants::preset_of(start) {
            lead.push(HANDICAP, preset.japanese);
            known_by_name = preset.common;
        } else if let Some(name) = variants::japanese_name(variant) {
            lead.push(HANDICAP, name);
            known_by_name = variants::starts_as(start, &variant.definition().start);
        } else if !variants::is_usual(variant, variants::SHOGI_FAMILY) {
            variants::describe(variant, &mut lead);
        }

        let (format, encoding) = (
            if numbered { "KIF" } else { "KI2" },
            if shift_jis { "Shift_JIS" } else { "UTF-8" },
        );
        self.output
            .line(format!("#{format} version=2.0 encoding={encoding}"));
        for (key, value) in lead.iter().chain(headers.iter()) {
            let value = self.output.one_line(value);
            self.output.line(format!("{key}：{value}"));
        }
        if !known_by_name || start.ply() > 0 {
            self.output.text += &bod::diagram(variant.definition(), &start.setup(), sides);
        }
        self.output.line(if numbered {
            "手数----指手---------消費時間--"
        } else {
            ""
        });
    }

    fn step(&mut self, id: NodeId, position: &Position) {
        let (tree, turn) = (&self.record.tree, self.record.turn_at(id));
        let node = &tree[id];
        let text = match &node.step {
            Step::Play(gesture) => self.style.spell(position, gesture, tree.square_before(id)),
            Step::End(ending) => word(ending, turn).into(),
            _ if self.style == Style::Kif => PASS.into(),
            _ => format!("{}{PASS}", ['▲', '△'][turn.index()]),
        };
        let closing = match &node.step {
            Step::End(ending) => Some(format!(
                "まで{}手で{}",
                node.depth - 1,
                closing::write(ending, &text, turn, self.sides)
            )),
            _ => None,
        };
        if self.style == Style::Kif {
            let times = node.notes.time.map_or(String::new(), |time| {
                let ([hours, minutes, seconds], spent) =
                    (clock::parts(self.totals[id.index()]), time.as_secs());
                format!(
                    "({:2}:{:02}/{hours:02}:{minutes:02}:{seconds:02})",
                    spent / 60,
                    spent % 60
                )
            });
            let more = if node.alternative.is_some() { "+" } else { "" };
            self.output
                .line(format!("{:4} {}{times}{more}", node.depth, pad(&text, 13)).trim_end());
            self.notes(id);
            closing.into_iter().for_each(|line| self.output.line(line));
            return;
        }
        if let Some(line) = closing {
            self.end_row();
            self.output.line(line);
        } else {
            self.output.text += &pad(&text, 12);
            self.column += 1;
        }
        if self.column == KI2_MOVES_A_LINE {
            self.end_row();
        }
        self.notes(id);
    }

    fn end_row(&mut self) {
        if std::mem::take(&mut self.column) > 0 {
            self.output.text.truncate(self.output.text.trim_end().len());
            self.output.line("");
        }
    }

    fn notes(&mut self, id: NodeId) {
        let notes = &self.record.tree[id].notes;
        let bookmarks = notes.bookmarks.iter().map(|name| ('&', name.as_str()));
        for (mark, text) in notes.lines().map(|line| ('*', line)).chain(bookmarks) {
            self.end_row();
            self.output.line(format!("{mark}{text}"));
        }
    }
}
