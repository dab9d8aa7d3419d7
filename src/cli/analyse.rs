//! `komadai analyse`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};

use super::args::seconds;
use super::evaluation::Eval;
use super::output::{self, note};
use super::source::Source;
use super::{annotate, diagram, interrupt};
use crate::notation::{Style, names};
use crate::position::Game;
use crate::record::Format;
use crate::search::{Analysis, Engine, Limits, Line, Score};

/// The time for one position, and for each position of a game, when no limit is given.
const ONE_POSITION: Duration = Duration::from_secs(3);
const EACH_POSITION: Duration = Duration::from_millis(300);

/// Find the best move of a position, or annotate a whole game
#[derive(clap::Args)]
#[command(
    alias = "analyze",
    after_help = "Examples:\n  komadai analyse shogi --moves \"P-7f P-3d\" --time 5\n  \
                  komadai analyse game.kif --ply 60 --lines 3\n  komadai analyse game.kif --annotate -o annotated.kif"
)]
pub(super) struct Args {
    /// A variant's name, a TOML file, or a game record
    #[arg(value_name = "VARIANT|RECORD")]
    name: String,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    eval: Eval,
    /// Search to this many plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search for this many seconds [default: 3, or 0.3 a move with --annotate]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Show this many of the best moves
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..), conflicts_with = "annotate")]
    lines: u16,
    /// Search on this many threads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: u16,
    /// The size of the transposition table
    #[arg(long, value_name = "MIB", default_value_t = 16)]
    hash: usize,
    /// Score every move of the game, and mark mistakes with the better line
    #[arg(long, conflicts_with = "ply")]
    annotate: bool,
    /// The annotated game's format [default: the output's extension, or else kifu or pgn]
    #[arg(long, value_name = "FORMAT", value_parser = output::format_parser(), ignore_case = true, requires = "annotate", conflicts_with = "json")]
    to: Option<Format>,
    /// Write the annotated game to this file
    #[arg(short, long, value_name = "FILE", requires = "annotate")]
    output: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let loaded = args.source.load(&args.name)?;
    let mut engine = Engine::new();
    engine
        .set_hash(args.hash)
        .with_context(|| format!("there is no room for a table of {} MiB", args.hash))?;
    engine.set_evaluation(args.eval.fitting([loaded.game.start().variant()])?);
    engine.set_threads(args.threads.into());
    engine.set_lines(args.lines.into());
    let usual = if args.annotate {
        EACH_POSITION
    } else {
        ONE_POSITION
    };
    let time = args
        .time
        .or((args.depth.is_none() && args.nodes.is_none()).then_some(usual));
    let limits = Limits {
        depth: args.depth,
        nodes: args.nodes,
        time,
        ..Limits::default()
    };
    if args.annotate {
        let target = annotate::Target {
            name: &args.name,
            path: args.output.as_deref(),
            format: args.to,
            json: args.json,
        };
        return annotate::run(loaded, &mut engine, &limits, &target);
    }

    let game = &loaded.game;
    let live = !args.json && io::stderr().is_terminal();
    let analysis = interrupt::search(&mut engine, game, &limits, &mut |analysis| {
        if let Some(line) = analysis.lines().first().filter(|_| live) {
            note(format!(
                "depth {:2}  {}",
                analysis.depth(),
                line_text(game, line)
            ));
        }
    });
    let mut out = io::stdout().lock();
    if args.json {
        return Ok(writeln!(out, "{}", describe(game, &analysis))?);
    }
    let definition = game.position().variant().definition();
    if let Some(outcome) = game.outcome() {
        writeln!(
            out,
            "{}",
            diagram::verdict(&outcome.into(), |side| names::side(definition, side))
        )?;
    }
    if let Some(outcome) = game.declaration() {
        writeln!(
            out,
            "The side to move may declare now, for {}",
            outcome.result()
        )?;
    }
    let Some(best) = analysis.best() else {
        return Ok(());
    };
    let (mover, coordinates) = (
        names::side(definition, game.position().turn()),
        game.position().coordinates(best),
    );
    let best = Style::usual(definition).write(game.position(), best, None);
    writeln!(out, "Best move for {mover}: {best} ({coordinates})")?;
    analysis
        .lines()
        .iter()
        .try_for_each(|line| writeln!(out, "{}", line_text(game, line)))?;
    let seconds = analysis.elapsed.as_secs_f64();
    Ok(writeln!(
        out,
        "Depth {}, {} nodes, {seconds:.1} s",
        analysis.depth(),
        analysis.nodes()
    )?)
}

fn line_text(game: &Game, line: &Line) -> String {
    let moves = Style::usual(game.position().variant().definition()).line(game, line.moves());
    format!("{:>7}  {}", score_text(line.score()), moves.join(" "))
}

/// `+0.35`, or `wins in 5 plies`.
pub(super) fn score_text(score: Score) -> String {
    match score {
        Score::Cp(hundredths) => format!("{:+.2}", f64::from(hundredths) / 100.0),
        Score::Mate(1) => "wins at once".into(),
        Score::Mate(plies @ 2..) => format!("wins in {plies} plies"),
        Score::Mate(plies) => format!("loses in {} plies", -plies),
    }
}

fn describe(game: &Game, analysis: &Analysis) -> Value {
    let position = game.position();
    let pv = |line: &Line| position.line_in_coordinates(line.moves());
    let mut fields = json!({
        "best": analysis.best().map(|mv| position.coordinates(mv)),
        "score": analysis.score(game).json(),
        "pv": analysis.lines().first().map_or(Vec::new(), pv),
        "depth": analysis.depth(),
        "nodes": analysis.nodes(),
    });
    if analysis.lines().len() > 1 {
        let line = |line: &Line| json!({ "score": line.score().json(), "pv": pv(line) });
        fields["lines"] = analysis.lines().iter().map(line).collect();
    }
    fields
}
