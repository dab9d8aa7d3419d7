//! Writing KIF and KI2.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::closing;
use super::syntax::{COUNTER, HANDICAP, PASS, is_step};
use crate::definition::{Dialect, Side};
use crate::notation::{Gesture, LEGS, Style};
use crate::position::Position;
use crate::record::bod::{self, SIDES};
use crate::record::encoding::Encoding;
use crate::record::ending::{Cause, Ending, GameResult, Vocabulary};
use crate::record::headers::{Headers, Naming};
use crate::record::model::Record;
use crate::record::output::{Extra, Output};
use crate::record::tree::{NodeId, Step};
use crate::record::{clock, handicaps, variants};

const KI2_MOVES_A_LINE: usize = 6;

/// The words for an ending that every site reads.
const COMMON_WORDS: [&str; 8] = [
    "中断",
    "投了",
    "持将棋",
    "千日手",
    "詰み",
    "切れ負け",
    "反則勝ち",
    "入玉勝ち",
];

/// `style` is [`Style::Kif`] for KIF and [`Style::Japanese`] for KI2.
pub(in crate::record) fn write(
    record: &Record,
    style: Style,
    encoding: Encoding,
    dialect: Option<&Dialect>,
    output: &mut Output,
) {
    let start = &record.start;
    let setups = start.variant().definition().all_setups();
    let handicap = start.turn() == Side::Second && handicaps::name_of(start, setups).is_some();
    let totals = clock::totals(&record.tree);
    let mut writer = Writer {
        record,
        style,
        dialect,
        sides: SIDES[usize::from(handicap)],
        totals,
        output,
        column: 0,
    };
    writer.head(encoding);
    writer.notes(NodeId::ROOT);

    let tree = &record.tree;
    let mut lines = Vec::from_iter(tree[NodeId::ROOT].next.map(|first| (first, start.clone())));
    while let Some((first, mut position)) = lines.pop() {
        let is_variation = tree[NodeId::ROOT].next != Some(first);
        // Sites read only moves in a variation.
        let is_written = |id: NodeId| tree[id].step.is_ply() || !is_variation || dialect.is_none();
        if is_variation && is_written(first) {
            writer
                .output
                .line(format!("\n変化：{}手", tree[first].depth));
        }
        for id in std::iter::successors(Some(first), |&id| tree[id].next) {
            lines.extend(tree[id].alternative.map(|other| (other, position.clone())));
            if is_written(id) {
                writer.step(id, &position);
            } else {
                writer.output.lose("how variations end");
            }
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
    dialect: Option<&'a Dialect>,
    sides: [&'static str; 2],
    totals: Vec<Duration>,
    output: &'a mut Output,
    /// How many KI2 moves stand on the open line.
    column: usize,
}

fn word<'a>(ending: &'a Ending, turn: Side, dialect: Option<&Dialect>) -> &'a str {
    let exact = match &ending.cause {
        Cause::Other(word) if ending.result == GameResult::Open && is_plain_word(word) => word,
        // Few programs know KIF's words for these.
        Cause::Draw | Cause::MoveLimit => Ending {
            cause: Cause::Impasse,
            ..*ending
        }
        .word(Vocabulary::Kif, turn),
        _ => ending.word(Vocabulary::Kif, turn),
    };
    if dialect.is_none() || COMMON_WORDS.contains(&exact) {
        return exact;
    }
    let result = Ending {
        cause: Cause::Unstated,
        result: ending.result,
    };
    result.word(Vocabulary::Kif, turn)
}

/// Whether a word can take a move's place and not be mistaken for one.
fn is_plain_word(word: &str) -> bool {
    word.chars().all(|c| c.is_alphabetic() && !c.is_ascii())
        && !is_step(word)
        && Encoding::SHIFT_JIS.holds(word)
}

fn pad(text: &str, width: usize) -> String {
    format!(
        "{text}{}",
        " ".repeat(width.saturating_sub(text.width_cjk()).max(1))
    )
}

fn has_long_moves(position: &Position) -> bool {
    let mut dialects = position.variant().definition().dialects.iter();
    dialects.any(|dialect| dialect.long_kif)
}

/// The headers that name the game or the handicap, and whether every reader then knows the start.
fn naming(start: &Position, dialect: Option<&Dialect>) -> (Headers, bool) {
    let (variant, mut lead) = (start.variant(), Headers::default());
    let mut known = false;
    if variants::is_usual(variant, variants::SHOGI_FAMILY) {
        let preset = handicaps::preset_of(start);
        known = preset.is_some_and(|preset| preset.common);
        let name = match dialect.filter(|_| !known) {
            Some(dialect) => handicaps::name_of(start, &dialect.setups)
                .and_then(|named| named.aliases.first().map(String::as_str)),
            None => preset.map(|preset| preset.japanese),
        };
        name.into_iter().for_each(|name| lead.push(HANDICAP, name));
    } else if let Some(name) =
        dialect.map_or_else(|| variants::japanese_name(variant), Dialect::japanese_name)
    {
        lead.push(HANDICAP, name);
        // shogiops knows Chu Shogi only by its diagram.
        known = !has_long_moves(start) && handicaps::starts_as(start, &variant.definition().start);
    } else {
        variants::describe(variant, &mut lead);
    }
    (lead, known)
}

impl Writer<'_> {
    fn head(&mut self, encoding: Encoding) {
        let (record, numbered, sides) = (self.record, self.style == Style::Kif, self.sides);
        let (start, variant) = (&record.start, record.start.variant());
        let dialect = self.dialect;
        let implied = record.implied_ending(self.output, |ending, turn| {
            let word = word(ending, turn, dialect);
            let closing = closing::read(&closing::write(ending, word, turn, sides), turn);
            let read =
                Ending::read(Vocabulary::Kif, word, turn).unwrap_or_else(|| Ending::unknown(word));
            if numbered {
                closing::merge(&read, closing)
            } else {
                closing
            }
        });
        let mut headers = record.headers_for(Naming::Kif, start.ply(), &implied);
        headers.rename(SIDES[0][0], sides[0]);
        headers.rename(SIDES[0][1], sides[1]);

        let (lead, known_by_name) = naming(start, dialect);
        if dialect.is_some() && start.setup().strike.is_some() {
            self.output
                .lose("the ban on a counter-strike at the start, in a way that sites read");
        }

        let (format, encoding) = (if numbered { "KIF" } else { "KI2" }, encoding.name());
        self.output
            .line(format!("#{format} version=2.0 encoding={encoding}"));
        for (key, value) in lead.iter().chain(headers.iter()) {
            let value = self.output.one_line(value);
            self.output.line(format!("{key}：{value}"));
        }
        if !known_by_name || start.ply() > 0 {
            self.output.text += &bod::diagram(variant.definition(), &start.setup(), sides, dialect);
        }
        self.output.line(if numbered {
            "手数----指手---------消費時間--"
        } else {
            ""
        });
    }

    /// A move's text. The first leg of a double move gets a line of its own at once.
    fn spell(&mut self, id: NodeId, position: &Position, gesture: &Gesture) -> String {
        let last = self.record.tree.square_before(id);
        let two_legs = gesture
            .legal
            .is_some_and(|mv| position.middle(mv).is_some());
        let swaps = !two_legs && gesture.legal.is_some_and(|mv| mv.is_compound());
        if self.style != Style::Kif || swaps || !(two_legs || has_long_moves(position)) {
            return self.style.spell(position, gesture, last);
        }
        let mut lines = position.long_kif(gesture, last);
        let text = lines.pop().unwrap_or_default();
        lines.iter().for_each(|leg| self.numbered(id, leg));
        text
    }

    fn numbered(&mut self, id: NodeId, text: &str) {
        let is_leg = LEGS.iter().any(|leg| text.starts_with(leg));
        let long = is_leg || has_long_moves(&self.record.start) && is_step(text);
        let counter = if long { COUNTER } else { "" };
        let gap = if is_leg { "" } else { " " };
        let number = self.record.tree[id].depth;
        self.output.line(format!("{number:4}{counter}{gap}{text}"));
    }

    fn step(&mut self, id: NodeId, position: &Position) {
        let (tree, turn) = (&self.record.tree, self.record.turn_at(id));
        let node = &tree[id];
        let text = match &node.step {
            Step::Play(gesture) => self.spell(id, position, gesture),
            Step::End(ending) => word(ending, turn, self.dialect).into(),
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
            // Some readers take the mark of a variation only after a time.
            let branches = node.alternative.is_some() && !times.is_empty();
            let more = if branches { "+" } else { "" };
            let text = format!("{}{times}{more}", pad(&text, 13));
            self.numbered(id, text.trim_end());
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
