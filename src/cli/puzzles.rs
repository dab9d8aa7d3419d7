//! `komadai puzzles`.

use std::collections::HashSet;
use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::games::{Games, Sample};
use super::output::{self, Destination, note};
use crate::lab::puzzle::{self, Finder, GAMES_PER_PUZZLE, Puzzle};
use crate::record::Format;
use crate::search::{Engine, Signals};

/// Find puzzles in records or in self-play: one move wins, or one alone mates soonest
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  komadai puzzles game.kif\n  \
                  komadai puzzles hostage --count 20 -o puzzles.pgn")]
pub(super) struct Args {
    #[command(flatten)]
    games: Games,
    /// Stop at this many puzzles; self-play may take 50 games for each
    #[arg(long, value_name = "N")]
    count: Option<NonZeroUsize>,
    /// The nodes of the search that finds a puzzle; one ten times as long confirms it
    #[arg(long, value_name = "N", default_value_t = puzzle::USUAL_NODES, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The puzzles' format [default: the output's extension, or else kifu or pgn]
    #[arg(long, value_name = "FORMAT", value_parser = output::format_parser(), ignore_case = true, conflicts_with = "json")]
    to: Option<Format>,
    /// Write the puzzles to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace that file whatever it holds
    #[arg(long, requires = "output")]
    force: bool,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let mut supply = args.games.open()?;
    if let Some(count) = args.count {
        supply.self_play_games = count.get().saturating_mul(GAMES_PER_PUZZLE);
    }
    let (variants, path) = ([supply.variant.clone()], args.output.as_deref());
    let format = output::format_for(&variants, args.to, path)?;
    let destination = Destination::new(path, args.force);
    let destination = destination
        .with_inputs(&args.games.names)
        .with_variant(variants.first());
    // Puzzles hold none of the games that the file may have.
    destination.check(io::empty())?;
    let mut output = destination.create()?;
    let selfplay = puzzle::self_play(args.games.seed);
    let find = |sample: Sample, engine: &mut Engine, signals: &Signals| {
        let mut finder = Finder {
            engine,
            nodes: args.nodes,
            signals,
        };
        (finder.puzzles(&sample.game), sample.source)
    };
    let (mut seen, mut warnings, bar) = (HashSet::new(), Vec::new(), ProgressBar::new_spinner());
    supply.each(selfplay, find, |(puzzles, source)| {
        bar.inc(1);
        for puzzle in puzzles {
            if !seen.insert(puzzle.solution.start().key()) {
                continue;
            } else if args.json {
                output.write_text(&format!("{}\n", describe(&puzzle, &source)))?;
            } else {
                output.write_text(if seen.len() > 1 {
                    format.separator()
                } else {
                    ""
                })?;
                let warning = output.write_record(&puzzle.record(seen.len(), &source), format)?;
                warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
            }
            if args.count.is_some_and(|count| seen.len() >= count.get()) {
                return Ok(ControlFlow::Break(()));
            }
        }
        bar.set_message(format!("{} games, {} puzzles", bar.position(), seen.len()));
        Ok(ControlFlow::Continue(()))
    })?;
    bar.finish_and_clear();
    ensure!(
        bar.position() > 0,
        "there is no game of `{}` to read",
        variants[0].id()
    );
    if !seen.is_empty() {
        output.finish()?;
    }
    warnings.into_iter().for_each(note);
    let unwritten = if seen.is_empty() && path.is_some() {
        " No file is written."
    } else {
        ""
    };
    note(format!(
        "Games: {}. Puzzles: {}.{unwritten}",
        bar.position(),
        seen.len()
    ));
    Ok(())
}

fn describe(puzzle: &Puzzle, source: &str) -> Value {
    let start = puzzle.solution.start();
    json!({
        "variant": start.variant().id(),
        "fen": start.fen(),
        "moves": start.line_in_coordinates(puzzle.solution.moves()),
        "score": puzzle.score.json(),
        "source": source,
        "ply": puzzle.ply,
    })
}
