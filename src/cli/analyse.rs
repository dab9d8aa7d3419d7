//! `komadai analyse`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use serde_json::{Value, json};

use super::args::seconds;
use super::evaluation::Eval;
use super::output::{self, note};
use super::source::Source;
use super::{annotate, interrupt};
use crate::api::review::Reviewer;
use crate::diagram;
use crate::eval::Evaluation;
use crate::notation::{Style, names};
use crate::position::{Game, Position};
use crate::record::Format;
use crate::search::{Analysis, Engine, Limits, Line, Score};
use crate::terminal;

/// The time for a position when no limit is given.
const ONE_POSITION: Duration = Duration::from_secs(3);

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
    /// Search for this many seconds [default: 3, or 0.1 for a first look with --annotate]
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
    /// Annotate every game of the file
    #[arg(long, requires = "annotate", conflicts_with_all = ["game", "moves", "position", "setup"])]
    all_games: bool,
    /// Annotate this many moves at once [default: the number of cores]
    #[arg(long, value_name = "N", requires = "annotate", value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
    /// The annotated game's format [default: the output's extension, or else kifu or pgn]
    #[arg(long, value_name = "FORMAT", value_parser = output::format_parser(), ignore_case = true, requires = "annotate", conflicts_with = "json")]
    to: Option<Format>,
    /// Write the annotated game to this file
    #[arg(short, long, value_name = "FILE", requires = "annotate")]
    output: Option<PathBuf>,
    /// Replace that file even if it then holds less than it did
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    fn engine(&self, evaluation: &Evaluation) -> anyhow::Result<Engine> {
        let mut engine = Engine::new();
        let no_room = || format!("there is no room for a table of {} MiB", self.hash);
        engine.set_hash(self.hash).with_context(no_room)?;
        engine.set_evaluation(evaluation.clone());
        engine.set_threads(self.threads.into());
        engine.set_lines(self.lines.into());
        Ok(engine)
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let usual = if args.annotate {
        Reviewer::default().time
    } else {
        Some(ONE_POSITION)
    };
    let time = args
        .time
        .or(usual.filter(|_| args.depth.is_none() && args.nodes.is_none()));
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
            force: args.force,
        };
        let records = match args.all_games {
            true => args.source.load_all(&args.name)?,
            false => vec![args.source.load(&args.name)?.into_record()],
        };
        let starts: Vec<_> = records.iter().map(|record| record.position_at(0)).collect();
        let reviewer = Reviewer {
            time,
            nodes: args.nodes,
            depth: args.depth,
            evaluation: args.eval.fitting(starts.iter().map(Position::variant))?,
            concurrency: args
                .concurrency
                .and_then(|count| NonZeroUsize::new(count.into())),
            threads: args.threads.into(),
            hash: args.hash,
        };
        return annotate::run(records, &reviewer, &target);
    }

    let game = &args.source.load(&args.name)?.game;
    let mut engine = args.engine(&args.eval.fitting([game.start().variant()])?)?;
    if game.declaration().is_some_and(|won| won.winner().is_some()) {
        return print_declaration(game, args.json);
    }
    let live = !args.json && terminal::stderr().is_terminal();
    let analysis = interrupt::search(&mut engine, game, &limits, &mut |analysis| {
        if let Some(line) = analysis.lines().first().filter(|_| live) {
            note(format!(
                "depth {:2}  {}",
                analysis.depth(),
                line_text(game, line)
            ));
        }
    });
    let mut out = terminal::stdout();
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

/// No move is better than a declaration that wins.
fn print_declaration(game: &Game, json: bool) -> anyhow::Result<()> {
    let (position, score) = (game.position(), Score::Mate(1));
    let text = if json {
        let mut fields = describe(game, &Analysis::default());
        fields["score"] = score.json();
        fields.to_string()
    } else {
        let mover = names::side(position.variant().definition(), position.turn());
        format!("Best for {mover}: declare, which {}", score_text(score))
    };
    Ok(writeln!(terminal::stdout(), "{text}")?)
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
    if let Some(outcome) = game.declaration() {
        fields["declaration"] = outcome.result().into();
    }
    if analysis.lines().len() > 1 {
        let line = |line: &Line| json!({ "score": line.score().json(), "pv": pv(line) });
        fields["lines"] = analysis.lines().iter().map(line).collect();
    }
    fields
}
