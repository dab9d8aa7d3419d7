//! `komadai analyse --annotate`: a review of one game, or of every game of a file.

use std::io;
use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::interrupt;
use super::output::{self, Destination, note};
use crate::api::review::Reviewer;
use crate::definition::Side;
use crate::lab::annotation::{Judgement, Summary, judged_plies};
use crate::notation::names;
use crate::record::{Format, Record, Step};

/// Where the annotated games go.
pub(super) struct Target<'a> {
    /// The input, which may be the same file.
    pub name: &'a str,
    pub path: Option<&'a Path>,
    pub format: Option<Format>,
    pub json: bool,
    pub force: bool,
}

pub(super) fn run(
    mut records: Vec<Record>,
    reviewer: &Reviewer,
    target: &Target,
) -> anyhow::Result<()> {
    let length = records.iter().flat_map(judged_plies).count();
    ensure!(
        length > 0,
        "there are no moves to annotate; give a record, or --moves"
    );
    let variants: Vec<_> = records
        .iter()
        .map(|record| record.position_at(0).variant().clone())
        .collect();
    let format = output::format_for(&variants, target.format, target.path)?;
    let destination = Destination::new(target.path, target.force);
    let destination = destination
        .with_inputs([target.name])
        .with_variant(variants.first());
    let mut output = destination.create()?;
    match target.json {
        true => destination.check(io::empty())?,
        false => destination.check(&unannotated(&records, format)?[..])?,
    }

    let layout = ProgressStyle::with_template("{bar:30} {pos}/{len} moves, {eta} left")?;
    let (bar, signals) = (
        ProgressBar::new(length as u64).with_style(layout),
        interrupt::signals(),
    );
    let mut messages = Vec::new();
    for (index, (record, variant)) in records.iter_mut().zip(&variants).enumerate() {
        let review = reviewer.review_with(record, &signals, &mut |_| bar.inc(1));
        ensure!(
            !interrupt::pressed(),
            "interrupted at move {} of {length}; no file is written",
            bar.position()
        );
        let review = review?;
        let judgements = review.judgements();
        if target.json {
            output.write_text(&format!("{}\n", rows(record, judgements)))?;
            continue;
        }
        review.annotate(record, format)?;
        output.write_text(if index > 0 { format.separator() } else { "" })?;
        let warning = output.write_record(record, format)?;
        messages.extend(warning.filter(|warning| !messages.contains(warning)));
        let game = if variants.len() > 1 {
            format!("Game {}, ", index + 1)
        } else {
            String::new()
        };
        messages.extend(Side::BOTH.map(|side| {
            format!(
                "{game}{}: {}",
                names::side(variant.definition(), side),
                Summary::of(side, judgements)
            )
        }));
    }
    bar.finish_and_clear();
    output.finish()?;
    messages.into_iter().for_each(note);
    Ok(())
}

/// The least that the output will hold.
fn unannotated(records: &[Record], format: Format) -> anyhow::Result<Vec<u8>> {
    let format = format.in_utf8();
    let games = records
        .iter()
        .map(|record| Ok(record.write(format)?.bytes().to_vec()));
    Ok(games
        .collect::<anyhow::Result<Vec<_>>>()?
        .join(format.separator().as_bytes()))
}

fn rows(record: &Record, judgements: &[Judgement]) -> Value {
    let mut position = record.position_at(0);
    let row = |(ply, (step, judgement)): (usize, (&Step, &Judgement))| {
        let row = json!({
            "ply": ply,
            "move": step.legal().map(|mv| position.coordinates(mv)),
            "score": judgement.score.json(),
            "grade": judgement.grade.map(|grade| grade.name()),
            "pv": position.line_in_coordinates(&judgement.line),
            "loss": (judgement.loss * 1000.0).round() / 1000.0,
            "accuracy": judgement.accuracy().round(),
            "missed_mate": judgement.missed_mate,
            "allowed_mate": judgement.allowed_mate,
            "turning_point": judgement.turning_point,
        });
        step.apply(&mut position);
        row
    };
    (1..).zip(record.plies().zip(judgements)).map(row).collect()
}
