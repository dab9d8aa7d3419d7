//! TOML that the page cannot write by itself: a cross, an import, and a draft with another start.

use std::ops::Range;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;
use toml::de::DeTable;

use super::context::Context;
use super::error::{ApiError, Reply, located};
use super::payload::Payload;
use super::variants::Rules;
use super::workers::Job;
use crate::definition::{Ini, annotated};
use crate::position::{self, playable};
use crate::record::decode;

#[derive(Deserialize)]
pub(super) struct Crossing {
    armies: [Rules; 2],
    /// A size such as `9x9`.
    board: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Import {
    name: String,
}

#[derive(Deserialize)]
pub(super) struct Start {
    toml: String,
    start: String,
}

pub(super) fn cross(Context { variants, .. }: &Context, payload: Payload<Crossing>) -> Reply {
    let Crossing { armies, board } = payload.request;
    // Anything else would be taken for a variant's name, or for a path.
    let is_size =
        |size: &str| size.split('x').all(|part| part.parse::<u8>().is_ok()) && size.contains('x');
    if !board.as_deref().is_none_or(is_size) {
        return Err(ApiError::new("give the board as a size, such as 9x9"));
    }
    let (first, second) = (variants.load(&armies[0])?, variants.load(&armies[1])?);
    [&first, &second].into_iter().try_for_each(playable)?;
    let both = position::cross(&first, &second, board.as_deref())?;
    Ok(json!({ "toml": annotated(&both.notes, &both.rules.text) }))
}

fn ini(file: &[u8]) -> Reply<Ini> {
    Ok(Ini::parse(&decode(file).map_err(ApiError::new)?)?)
}

/// Reports each game of an `.ini`, and what stops its import.
pub(super) fn survey(_: &Context, _: IgnoredAny, job: &Job) -> Reply {
    let ini = ini(&job.file)?;
    for name in ini.names().take_while(|_| !job.signals.is_stopped()) {
        let faults = ini.check(name, &playable).err();
        let faults = faults.map_or(json!([]), |error| located(error.faults()));
        job.report(&json!({ "name": name, "faults": faults }));
    }
    Ok(json!({ "games": ini.names().count() }))
}

pub(super) fn import(_: &Context, Payload { request, file }: Payload<Import>) -> Reply {
    let game = ini(&file)?.import(&request.name, &playable)?;
    Ok(json!({ "toml": annotated(&game.notes, &game.text) }))
}

/// The ways in which `board.start` might be set: some bytes, and what replaces them.
fn edits(text: &str, table: &DeTable, value: &str) -> Vec<(Range<usize>, String)> {
    let Some((key, board)) = table.iter().find(|(key, _)| key.get_ref() == "board") else {
        return vec![(
            text.len()..text.len(),
            format!("\n[board]\nstart = {value}\n"),
        )];
    };
    if let Some(start) = board.get_ref().get("start") {
        return vec![(start.span(), value.into())];
    }
    let (before, after) = text.split_at(key.span().start);
    let line = before.rfind('\n').map_or(0, |at| at + 1);
    let end = before.len() + after.find(['\r', '\n']).unwrap_or(after.len());
    let inside = before.len() + after.find('{').map_or(0, |at| at + 1);
    vec![
        (end..end, format!("\nstart = {value}")),
        (line..line, format!("board.start = {value}\n")),
        (inside..inside, format!(" start = {value},")),
        (
            text.len()..text.len(),
            format!("\n[board]\nstart = {value}\n"),
        ),
    ]
}

/// The same text, comments and all, with another `start`.
pub(super) fn start(_: &Context, payload: Payload<Start>) -> Reply {
    let Start { toml: text, start } = payload.request;
    let faulty = || ApiError::new("mend the faults in the text first");
    let table = DeTable::parse(&text).map_err(|_| faulty())?;
    let value = toml::Value::from(start);
    let mut edited = edits(&text, table.get_ref(), &value.to_string())
        .into_iter()
        .map(|(bytes, new)| {
            let mut text = text.clone();
            text.replace_range(bytes, &new);
            text
        });
    let has_it = |text: &String| {
        let table: toml::Table = text.parse().unwrap_or_default();
        table.get("board").and_then(|board| board.get("start")) == Some(&value)
    };
    Ok(json!({ "toml": edited.find(has_it).ok_or_else(faulty)? }))
}
