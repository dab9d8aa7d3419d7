//! A [`Record`] as the page holds it: the same steps with the same notes, and nothing left out.

use std::time::Duration;

use axum::Json;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::context::Context;
use super::error::{ApiError, Reply};
use super::moves;
use super::payload::Payload;
use super::play::Origin;
use super::tree::{Verdict, check_length, walk};
use super::variants::Variants;
use crate::definition::{Kind, Square};
use crate::position::Position;
use crate::record::{Entry, Format, Notes, Record, Step};
use crate::variant::Variant;

#[derive(Deserialize, Serialize)]
pub(super) struct RecordJson {
    #[serde(flatten)]
    origin: Origin,
    headers: Vec<(String, String)>,
    /// As the [`Entry`]s stand: the start, and then each step after its parent.
    steps: Vec<StepJson>,
    /// The file left open a game that the rules have ended, so it stays open.
    #[serde(default)]
    undecided: bool,
}

/// One of `id`, `foul` and `ending` says what it is, unless it is the start.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct StepJson {
    parent: Option<usize>,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<Foul>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<Verdict>,
    #[serde(skip_serializing_if = "String::is_empty")]
    preface: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    glyphs: Vec<u8>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bookmarks: Vec<String>,
    /// In milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
}

#[derive(Deserialize, Serialize)]
struct Foul {
    from: Option<u8>,
    to: u8,
    /// The kind that the piece lands as.
    kind: u8,
}

impl Foul {
    fn step(&self, position: &Position) -> Option<Step> {
        let game = position.variant().definition();
        let mut squares = self.from.into_iter().chain([self.to]);
        let exists = squares.all(|index| game.board.squares().any(|square| square.0 == index));
        (exists && usize::from(self.kind) < game.kinds.len())
            .then(|| position.foul(self.from.map(Square), Square(self.to), Kind(self.kind)))?
            .map(Step::Play)
    }
}

impl StepJson {
    fn new(
        Entry {
            parent,
            step,
            notes,
        }: &Entry,
        before: &Position,
    ) -> StepJson {
        let mut json = StepJson {
            parent: *parent,
            preface: notes.preface.clone(),
            comment: notes.comment.clone(),
            glyphs: notes.glyphs.clone(),
            bookmarks: notes.bookmarks.clone(),
            time: notes.time.map(|time| time.as_millis() as u64),
            ..StepJson::default()
        };
        match step {
            Step::Start => {}
            Step::End(ending) => json.ending = Some(ending.into()),
            Step::Play(foul) if step.is_foul() => {
                let (from, to, kind) = (foul.from.map(|from| from.0), foul.to.0, foul.landed.0);
                json.foul = Some(Foul { from, to, kind });
            }
            Step::Play(_) | Step::Pass => json.id = Some(moves::id(before, step)),
        }
        json
    }

    /// What it is after `parent`, if the rules allow it there.
    fn step(&self, parent: &StepJson, position: &Position) -> Option<Step> {
        match (&self.ending, &self.foul, &self.id) {
            _ if parent.ending.is_some() => None,
            (Some(verdict), ..) => Some(Step::End(verdict.into())),
            _ if parent.foul.is_some() => None,
            (_, Some(foul), _) => foul.step(position),
            (.., id) => moves::step(position, id.as_ref()?),
        }
    }

    fn notes(&self) -> Notes {
        // No format can write a longer one.
        let longest = Duration::from_secs(u32::MAX.into());
        Notes {
            preface: self.preface.clone(),
            comment: self.comment.clone(),
            glyphs: self.glyphs.clone(),
            bookmarks: self.bookmarks.clone(),
            time: self
                .time
                .map(|time| Duration::from_millis(time).min(longest)),
        }
    }
}

impl RecordJson {
    pub fn new(record: Record, variants: &Variants) -> Reply<RecordJson> {
        let undecided = record.ending().is_none() && record.game().outcome().is_some();
        let (start, headers, entries) = record.into_entries();
        check_length(entries.iter().filter(|entry| entry.step.is_ply()).count())?;
        let mut steps = vec![StepJson::new(&entries[0], &start)];
        let parents: Vec<_> = entries.iter().map(|entry| entry.parent).collect();
        walk(&start, &parents, |index, position, _| {
            steps.push(StepJson::new(&entries[index], position));
            Some(entries[index].step.clone())
        });
        let origin = Origin::new(&start, variants);
        Ok(RecordJson {
            origin,
            headers,
            steps,
            undecided,
        })
    }

    /// Visits each step that the rules allow, with the position and the square of the move before it.
    fn walk(
        &self,
        start: &Position,
        mut visit: impl FnMut(usize, &Step, &Position, Option<Square>),
    ) -> Reply<()> {
        let plies = self
            .steps
            .iter()
            .skip(1)
            .filter(|step| step.ending.is_none());
        check_length(plies.count())?;
        let parents: Vec<_> = self.steps.iter().map(|step| step.parent).collect();
        walk(start, &parents, |index, position, last| {
            let step = self.steps[index].step(&self.steps[parents[index]?], position)?;
            visit(index, &step, position, last);
            Some(step)
        });
        Ok(())
    }

    /// The record, without the steps that other rules once allowed.
    pub fn record(&self, variants: &Variants) -> Reply<Record> {
        let start = self.origin.position(variants)?;
        let notes = self.steps.first().map(StepJson::notes).unwrap_or_default();
        let mut entries = vec![Entry {
            parent: None,
            step: Step::Start,
            notes,
        }];
        let mut places = vec![0; self.steps.len()];
        self.walk(&start, |index, step, _, _| {
            places[index] = entries.len();
            entries.push(Entry {
                parent: self.steps[index].parent.map(|parent| places[parent]),
                step: step.clone(),
                notes: self.steps[index].notes(),
            });
        })?;
        let mut record = Record::from_entries(start, self.headers.clone(), entries);
        if !self.undecided {
            record.adopt_outcome();
        }
        Ok(record)
    }
}

/// The format that a variant's games are kept in.
pub(super) fn usual_format(variant: &Variant) -> Format {
    Format::Kifu.or_pgn([variant.definition()])
}

/// Each step in every notation, or null if it cannot be played.
pub(super) fn spell(
    Context { variants, .. }: &Context,
    payload: Payload<RecordJson>,
) -> Reply<Json<Value>> {
    let record = payload.request;
    let mut texts = vec![Value::Null; record.steps.len()];
    record.walk(
        &record.origin.position(variants)?,
        |index, step, position, last| {
            texts[index] = match step {
                Step::Play(foul) if step.is_foul() => moves::foul_texts(position, foul, last),
                Step::Play(_) | Step::Pass => moves::texts(position, step.legal(), last),
                Step::Start | Step::End(_) => json!({}),
            };
        },
    )?;
    Ok(Json(texts.into()))
}

#[derive(Deserialize)]
pub(super) struct Writing {
    record: RecordJson,
    format: String,
}

pub(super) fn write(
    Context { variants, .. }: &Context,
    payload: Payload<Writing>,
) -> Reply<Json<Value>> {
    export(
        &payload.request.record.record(variants)?,
        &payload.request.format,
    )
    .map(Json)
}

pub(super) fn export(record: &Record, format: &str) -> Reply {
    let format =
        Format::from_name(format).ok_or_else(|| ApiError::new("there is no such format"))?;
    let export = record.write(format).map_err(ApiError::new)?;
    // Not every format is in UTF-8, so each byte travels as the character of its number.
    let bytes: String = export.bytes().iter().copied().map(char::from).collect();
    Ok(json!({ "bytes": bytes, "losses": export.losses() }))
}
