//! `/api/read`, `write` and `spell`, whose tree has only legal moves. They are kept for scripts: the page uses the
//! routes of `record.rs` and `files.rs`, which hold a record whole.

use std::time::Duration;

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::moves;
use super::payload::Payload;
use super::play::Origin;
use super::record::export;
use super::tree::{Verdict, check_length, walk};
use super::variants::Rules;
use crate::notation::Style;
use crate::position::Position;
use crate::record::{Entry, Notes, Record, RecordError, Step};
use crate::variant::Variant;

/// How many games of a file are offered.
const MAX_GAMES: usize = 1000;

/// One step. The first of a list is the start, which has no parent and no move.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Node {
    parent: Option<usize>,
    #[serde(rename = "move")]
    id: String,
    comment: String,
    /// In milliseconds.
    spent: Option<u64>,
    ending: Option<Verdict>,
    kept: Option<Annotations>,
}

/// A step's preface, annotation marks and bookmarks.
type Annotations = (String, Vec<u8>, Vec<String>);

#[derive(Deserialize)]
pub(super) struct Tree {
    #[serde(flatten)]
    origin: Origin,
    tree: Vec<Node>,
}

impl Tree {
    fn parents(&self) -> Reply<Vec<Option<usize>>> {
        check_length(self.tree.len().saturating_sub(1))?;
        Ok(self.tree.iter().map(|node| node.parent).collect())
    }
}

/// Each step in every notation, or null if it cannot be played.
pub(super) fn spell(
    Context { variants, .. }: &Context,
    Payload { request, .. }: Payload<Tree>,
) -> Reply {
    let start = request.origin.position(variants)?;
    let mut texts = vec![Value::Null; request.tree.len()];
    walk(&start, &request.parents()?, |index, position, last| {
        let step = moves::step(position, &request.tree[index].id)?;
        texts[index] = moves::texts(position, step.legal(), last);
        Some(step)
    });
    Ok(json!(texts))
}

#[derive(Deserialize)]
pub(super) struct ReadRequest {
    /// The variant on the board.
    rules: Rules,
    /// Whether a game that names no variant is of that one, rather than of its format's usual one.
    assume: bool,
    game: usize,
}

/// One game of a file with the doubts about it, and the titles of them all.
struct Found {
    game: Result<Record, RecordError>,
    warnings: Vec<String>,
    titles: Vec<String>,
}

fn title(game: &Result<Record, RecordError>) -> String {
    let record = match game {
        Ok(record) => record,
        Err(error) => return error.to_string(),
    };
    let players = ["White", "Black"].map(|key| record.header(key).unwrap_or("?"));
    let plies = record.plies().count();
    let unit = if plies == 1 { "ply" } else { "plies" };
    format!(
        "{}, {}, {plies} {unit}",
        players.join(" – "),
        record.result()
    )
}

fn find(file: &[u8], variant: Option<&Variant>, wanted: usize) -> Reply<Found> {
    let mut games = Record::read_all(file, variant);
    let (mut titles, mut found) = (Vec::new(), None);
    while let Some(game) = games.next().filter(|_| titles.len() < MAX_GAMES) {
        titles.push(title(&game));
        if titles.len() - 1 == wanted {
            found = Some((
                game,
                games.warnings().iter().map(ToString::to_string).collect(),
            ));
        }
    }
    let (game, warnings) = found.ok_or_else(|| ApiError::new("there is no game in it"))?;
    Ok(Found {
        game,
        warnings,
        titles,
    })
}

pub(super) fn read(
    Context { variants, .. }: &Context,
    Payload { request, file }: Payload<ReadRequest>,
) -> Reply<Json<Value>> {
    let shown = variants.get(&request.rules)?;
    // A bare position never names its variant.
    let is_position =
        str::from_utf8(&file).is_ok_and(|text| Position::parse(&shown, text.trim()).is_ok());
    let mut found = find(
        &file,
        (request.assume || is_position).then_some(&shown),
        request.game,
    )?;
    if let Err(error) = &found.game {
        let other = find(&file, Some(&shown), request.game)?;
        if other
            .game
            .as_ref()
            .err()
            .is_none_or(|other| other.line() > error.line())
        {
            found = other;
        }
    }
    let record = match found.game {
        Ok(record) => record,
        Err(error) => {
            return Ok(Json(
                json!({ "games": found.titles, "fault": error.to_string() }),
            ));
        }
    };
    let (start, headers, entries) = record.into_entries();
    Ok(Json(json!({
        "games": found.titles,
        "warnings": found.warnings,
        "rules": variants.rules_of(start.variant()),
        "start": (start.fen() != Position::start(start.variant()).fen()).then(|| start.fen()),
        "headers": headers,
        "tree": nodes(&start, &entries)?,
    })))
}

fn node(parent: Option<usize>, id: String, notes: &Notes) -> Node {
    let kept = (
        notes.preface.clone(),
        notes.glyphs.clone(),
        notes.bookmarks.clone(),
    );
    Node {
        parent,
        id,
        comment: notes.comment.clone(),
        spent: notes.time.map(|time| time.as_millis() as u64),
        ending: None,
        kept: Some(kept).filter(|kept| *kept != Default::default()),
    }
}

/// The page's steps are legal moves. An ending belongs to the move before it, and a foul is told there in words.
fn nodes(start: &Position, entries: &[Entry]) -> Reply<Vec<Node>> {
    let steps = entries.iter().map(|entry| &entry.step);
    check_length(
        steps
            .filter(|step| step.is_ply() && !step.is_foul())
            .count(),
    )?;
    let mut tree = vec![node(None, String::new(), &entries[0].notes)];
    // For each entry: its node, and whether a move has come after it.
    let mut places = vec![(0, false); entries.len()];
    let parents: Vec<_> = entries.iter().map(|entry| entry.parent).collect();
    walk(start, &parents, |index, position, last| {
        let Entry {
            parent,
            step,
            notes,
        } = &entries[index];
        let (before, continued) = places[(*parent)?];
        places[(*parent)?].1 = true;
        places[index] = (before, continued);
        let mut remarks = vec![tree[before].comment.clone()];
        match step {
            Step::End(ending) if !continued => tree[before].ending = Some(ending.into()),
            Step::End(_) | Step::Start => {}
            Step::Play(foul) if step.is_foul() => {
                let text =
                    Style::usual(position.variant().definition()).spell(position, foul, last);
                remarks.push(format!("Then came the foul {text}."));
            }
            Step::Play(_) | Step::Pass => {
                places[index] = (tree.len(), false);
                tree.push(node(Some(before), moves::id(position, step), notes));
                return Some(step.clone());
            }
        }
        remarks.push(notes.comment.clone());
        remarks.retain(|remark| !remark.is_empty());
        tree[before].comment = remarks.join("\n");
        Some(step.clone())
    });
    Ok(tree)
}

fn notes(node: &Node) -> Notes {
    let (preface, glyphs, bookmarks) = node.kept.clone().unwrap_or_default();
    Notes {
        preface,
        comment: node.comment.clone(),
        glyphs,
        bookmarks,
        time: node.spent.map(Duration::from_millis),
    }
}

#[derive(Deserialize)]
pub(super) struct WriteRequest {
    #[serde(flatten)]
    game: Tree,
    headers: Vec<(String, String)>,
    format: String,
}

pub(super) fn write(Context { variants, .. }: &Context, payload: Payload<WriteRequest>) -> Reply {
    let WriteRequest {
        game,
        headers,
        format,
    } = payload.request;
    let start = game.origin.position(variants)?;
    let (mut entries, mut places) = (Vec::new(), vec![0; game.tree.len()]);
    let mut add = |index: usize, step: Step| {
        let node: &Node = &game.tree[index];
        let parent = node
            .parent
            .filter(|_| index > 0)
            .map(|parent| places[parent]);
        places[index] = entries.len();
        entries.push(Entry {
            parent,
            step,
            notes: notes(node),
        });
        entries.extend(node.ending.as_ref().map(|verdict| Entry {
            parent: Some(places[index]),
            step: Step::End(verdict.into()),
            notes: Notes::default(),
        }));
    };
    if !game.tree.is_empty() {
        add(0, Step::Start);
    }
    walk(&start, &game.parents()?, |index, position, _| {
        moves::step(position, &game.tree[index].id).inspect(|step| add(index, step.clone()))
    });
    let mut record = Record::from_entries(start, headers, entries);
    record.adopt_outcome();
    export(&record, &format)
}
