mod corpus;
mod dialects;
mod encodings;
mod endings;
mod japanese;
mod large;
mod round_trip;
mod tagged;

pub(crate) use round_trip::random_record;

use super::tree::{NodeId, Step, Visit};
use super::{Format, Record};
use crate::notation::Style;

#[track_caller]
fn read(text: &str) -> Record {
    Record::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

#[track_caller]
fn fault(text: &str) -> String {
    Record::read(text.as_bytes())
        .map(|record| outline(&record))
        .unwrap_err()
        .to_string()
}

/// Each game's outline, or its error.
fn read_all(text: &str) -> Vec<String> {
    let games = Record::read_all(text.as_bytes(), None);
    games
        .map(|game| game.map_or_else(|error| error.to_string(), |record| outline(&record)))
        .collect()
}

#[track_caller]
fn write(record: &Record, format: Format) -> String {
    String::from_utf8(record.write(format).unwrap().bytes().to_vec()).unwrap()
}

/// The whole tree on one line, such as `e4 {best} ( d4 ) 1-0:resignation`.
pub(crate) fn outline(record: &Record) -> String {
    let (tree, style) = (
        &record.tree,
        Style::usual(record.start.variant().definition()),
    );
    let notes = |id: NodeId| {
        let notes = &tree[id].notes;
        let lines: Vec<&str> = notes.lines().collect();
        let mut words: Vec<String> = notes
            .glyphs
            .iter()
            .map(|glyph| format!("${glyph}"))
            .collect();
        words.extend(notes.time.map(|time| format!("{time:?}")));
        words.extend((!lines.is_empty()).then(|| format!("{{{}}}", lines.join("|"))));
        words.extend(notes.bookmarks.iter().map(|name| format!("&{name}")));
        words
    };
    let mut words = notes(NodeId::ROOT);
    tree.walk(&record.start, |visit| match visit {
        Visit::Open => words.push("(".into()),
        Visit::Close => words.push(")".into()),
        Visit::Step(id, position) => {
            words.push(match &tree[id].step {
                step @ Step::Play(gesture) => {
                    style.spell(position, gesture, None) + if step.is_foul() { ":foul" } else { "" }
                }
                Step::End(ending) => format!("{}:{}", ending.result.text(), ending.cause.name()),
                _ => "--".into(),
            });
            words.extend(notes(id));
        }
    });
    words.join(" ")
}
