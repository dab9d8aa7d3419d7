//! What would be lost if one file took the place of another. Both are read, so that the answer holds
//! for every command and format.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use crate::book::is_book;
use crate::lab::annotation::without_remarks;
use crate::record::{Format, GameResult, Record, Step};
use crate::variant::Variant;

/// `-` is whatever standard input reads.
pub(super) fn same_file(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| match path.to_str() {
        Some("-") => Path::new("/dev/stdin").canonicalize().ok(),
        _ => path.canonicalize().ok(),
    };
    real(a).is_some_and(|a| Some(a) == real(b))
}

/// What the file at `path` holds and `new` lacks, such as `moves`.
///
/// An input must be kept whole. Any other file may be the output of an earlier run, which scripts expect to
/// replace: it is kept only from something of another kind, from fewer games, and from less of its own game.
pub(super) fn lost(
    path: &Path,
    is_input: bool,
    new: impl Read,
    variant: Option<&Variant>,
) -> Option<&'static str> {
    let mut old = BufReader::new(File::open(path).ok()?);
    let head = old.fill_buf().ok().filter(|head| !head.is_empty())?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    if extension.eq_ignore_ascii_case("toml") {
        Some("a definition")
    } else if head.starts_with(b"KOMADAI-NET") {
        Some("a network")
    } else if is_book(head) {
        Some("an opening book")
    } else if extension == "jsonl" && head.starts_with(b"{\"format\":") {
        Some("a match log")
    } else if is_input {
        lost_from_input(old, new, variant)
    } else {
        Format::from_name(&extension).and_then(|_| lost_from_output(old, new, variant))
    }
}

/// Each old game must be in a new one, in order.
pub(super) fn lost_from_input(
    old: impl Read,
    new: impl Read,
    variant: Option<&Variant>,
) -> Option<&'static str> {
    let mut old = Record::read_all(old, variant);
    let mut new = Record::read_all(new, variant).flatten().map(Inventory::of);
    for game in old.by_ref() {
        let Ok(game) = game.map(Inventory::of) else {
            return Some("text that is not a readable game");
        };
        let mut first_loss = None;
        let kept = new.any(|new| {
            let loss = game.missing_from(&new);
            first_loss = first_loss.or(loss);
            loss.is_none()
        });
        if !kept {
            return Some(first_loss.map_or("games", Part::name));
        }
    }
    (!old.warnings().is_empty()).then_some("the text after its last game")
}

fn lost_from_output(
    old: impl Read,
    new: impl Read,
    variant: Option<&Variant>,
) -> Option<&'static str> {
    // A diagram reads as a game of no moves.
    let has_moves = |game: &Record| game.plies().next().is_some();
    let old = Record::read_all(old, variant).flatten().filter(has_moves);
    let mut new = Record::read_all(new, variant).flatten();
    for old in old {
        let Some(new) = new.find(|new| has_moves(new) || is_same_game(&old, new)) else {
            return Some("games");
        };
        if is_same_game(&old, &new) {
            let (old, new) = (Inventory::of(old), Inventory::of(new));
            if new.plies < old.plies {
                return Some(Part::Move.name());
            } else if new.count(Part::Word) < old.count(Part::Word) {
                return Some(Part::Word.name());
            }
        }
    }
    None
}

/// Whether one main line begins with the other.
fn is_same_game(a: &Record, b: &Record) -> bool {
    let start = |record: &Record| record.position_at(0).fen();
    start(a) == start(b) && a.plies().zip(b.plies()).all(|(a, b)| a == b)
}

/// The parts of a game, the most important first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Start,
    Move,
    Result,
    Word,
    Header,
    Mark,
    Time,
}

impl Part {
    fn name(self) -> &'static str {
        match self {
            Part::Start => "games",
            Part::Move => "moves",
            Part::Result => "a result",
            Part::Word => "comments",
            Part::Header => "headers",
            Part::Mark => "annotation marks or bookmarks",
            Part::Time => "times",
        }
    }
}

/// Everything in a game that a person put there, counted by its hash.
#[derive(Default)]
struct Inventory {
    parts: HashMap<(Part, u64), usize>,
    /// The length of the main line.
    plies: usize,
    /// Some text was not understood, so no copy has it.
    damaged: bool,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Inventory {
    fn of(record: Record) -> Inventory {
        let mut all = Inventory {
            plies: record.plies().count(),
            ..Inventory::default()
        };
        let (start, headers, entries) = record.into_entries();
        for (key, value) in headers {
            all.damaged |= value.contains(char::REPLACEMENT_CHARACTER);
            // A game that goes on changes its players' levels, and no longer ends as it did.
            if key != "Termination" {
                all.add(Part::Header, key);
            }
        }
        // A step is known by the whole line that leads to it.
        let mut lines: Vec<u64> = Vec::new();
        for entry in entries {
            let before = entry.parent.map(|parent| lines[parent]);
            lines.push(match entry.step {
                Step::Start => all.add(Part::Start, start.fen()),
                Step::Play(mv) => {
                    all.add(Part::Move, (before, mv.legal, mv.from, mv.to, mv.landed.0))
                }
                Step::Pass => all.add(Part::Move, before),
                Step::End(ending) if ending.result == GameResult::Open => 0,
                Step::End(ending) => all.add(Part::Result, (before, ending.result.text())),
            });
            let notes = entry.notes;
            for text in [notes.preface, without_remarks(&notes.comment)] {
                all.damaged |= text.contains(char::REPLACEMENT_CHARACTER);
                all.extend(Part::Word, text.split_whitespace());
            }
            all.extend(Part::Mark, notes.glyphs);
            all.extend(Part::Mark, notes.bookmarks);
            all.extend(Part::Time, notes.time);
        }
        all
    }

    fn add(&mut self, part: Part, value: impl Hash) -> u64 {
        let hash = hash(value);
        *self.parts.entry((part, hash)).or_default() += 1;
        hash
    }

    fn extend(&mut self, part: Part, values: impl IntoIterator<Item: Hash>) {
        for value in values {
            self.add(part, value);
        }
    }

    fn count(&self, part: Part) -> usize {
        let counts = self.parts.iter().filter(|((kind, _), _)| *kind == part);
        counts.map(|(_, count)| count).sum()
    }

    fn missing_from(&self, other: &Inventory) -> Option<Part> {
        let lacks = |(key, count): &(_, &usize)| other.parts.get(*key).unwrap_or(&0) < count;
        let missing = self.parts.iter().filter(lacks).map(|((part, _), _)| *part);
        missing.chain(self.damaged.then_some(Part::Word)).min()
    }
}
