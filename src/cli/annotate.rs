//! `komadai analyse --annotate`: a score for every move of a game, and the better line for each mistake.

use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::interrupt;
use super::output::{self, Output, note};
use super::source::Loaded;
use crate::definition::Side;
use crate::lab::annotation::{Grade, Judgement, View, annotate};
use crate::notation::{Style, names};
use crate::position::Game;
use crate::record::{Format, Record, Step};
use crate::search::{Engine, Limits};

/// Where the annotated game goes.
pub(super) struct Target<'a> {
    /// The input, which may be the same file.
    pub name: &'a str,
    pub path: Option<&'a Path>,
    pub format: Option<Format>,
    pub json: bool,
}

pub(super) fn run(
    loaded: Loaded,
    engine: &mut Engine,
    limits: &Limits,
    target: &Target,
) -> anyhow::Result<()> {
    let mut record = match loaded.record {
        Some((record, Some(_))) => record,
        Some((record, None)) => record.following(&loaded.game),
        None => Record::new(&loaded.game),
    };
    let steps: Vec<Step> = record
        .plies()
        .take_while(|step| !step.is_foul())
        .cloned()
        .collect();
    ensure!(
        !steps.is_empty(),
        "there are no moves to annotate; give a record, or --moves"
    );
    let same_file = target
        .path
        .is_some_and(|path| path.canonicalize().ok() == Path::new(target.name).canonicalize().ok());
    ensure!(
        loaded.alone || !same_file,
        "the output would replace a file of many games with one of them"
    );
    let variant = loaded.game.position().variant();
    let definition = variant.definition();
    let usual = if Format::Kifu.check(definition).is_ok() {
        Format::Kifu
    } else {
        Format::Pgn
    };
    let format = output::choose_format(target.format, target.path).unwrap_or(usual);
    format.check(definition)?;
    let mut output = Output::create(target.path)?;
    let tagged = matches!(format, Format::Pgn | Format::Psn);
    let style = match format {
        Format::Pgn => Style::Algebraic,
        _ if !tagged && names::has_kanji(definition) => Style::Japanese,
        _ => Style::usual(definition),
    };

    let length = steps.len() as u64;
    let layout = ProgressStyle::with_template("{bar:30} {pos}/{len} moves, {eta} left")?;
    let bar = ProgressBar::new(length).with_style(layout);
    let mut view =
        |game: &Game| View::new(game, &interrupt::search(engine, game, limits, &mut |_| {}));
    let (mut game, mut rows, mut judgements) = (record.game_at(0), Vec::new(), Vec::new());
    let (mut before, mut faults) = (view(&game), Vec::new());
    for (number, step) in (1..).zip(&steps) {
        let position = game.position().clone();
        step.advance(&mut game);
        let after = view(&game);
        ensure!(
            !interrupt::pressed(),
            "interrupted at move {number} of {length}; nothing is written"
        );
        let played = match step {
            Step::Play(gesture) => gesture.legal,
            _ => None,
        };
        let judgement = Judgement::new(position.turn(), played, before, &after);
        rows.push(json!({
            "ply": number,
            "move": played.map(|mv| position.coordinates(mv)),
            "score": judgement.score.json(),
            "grade": judgement.grade.map(|grade| grade.name),
            "pv": position.line_in_coordinates(&judgement.line),
        }));
        faults.extend(judgement.grade.map(|grade| (position.turn(), grade)));
        judgements.push(judgement);
        before = after;
        bar.inc(1);
    }
    bar.finish_and_clear();
    if target.json {
        output.write(format!("{}\n", Value::Array(rows)).as_bytes())?;
        return output.finish();
    }

    annotate(&mut record, &judgements, style, tagged);
    output.save(&record, format)?.into_iter().for_each(note);
    for side in Side::BOTH {
        let count = |grade| {
            faults
                .iter()
                .filter(|&&fault| fault == (side, grade))
                .count()
        };
        let [blunders, mistakes, inaccuracies] = Grade::ALL.map(count);
        note(format!(
            "{}: blunders {blunders}, mistakes {mistakes}, inaccuracies {inaccuracies}",
            names::side(definition, side)
        ));
    }
    Ok(())
}
