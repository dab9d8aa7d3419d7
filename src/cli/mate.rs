//! `komadai mate`.

use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;

use super::args::{Start, seconds};
use crate::notation::Style;
use crate::search::mate::{Answer, Effort, solve};
use crate::search::{Limits, Signals};
use crate::variant::Variant;

/// Solve a mating problem: the side to move must check with every move
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  komadai mate shogi --position \"3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1\""
)]
pub(super) struct Args {
    /// A variant's name, or a TOML file
    variant: String,
    #[command(flatten)]
    start: Start,
    /// Give up after so many seconds
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Give up after so many nodes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most memory for the solver's tables, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Effort::default().mebibytes)]
    hash: usize,
    /// Keep looking for a shorter mate until there is none, or the time is up
    #[arg(long)]
    shortest: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let game = args.start.game(&Variant::load(&args.variant)?)?;
    let limits = Limits {
        time: Some(args.time),
        nodes: args.nodes,
        ..Limits::default()
    };
    let mut effort = Effort {
        mebibytes: args.hash,
        ..Effort::default()
    };
    if args.shortest {
        effort.shortening = u64::MAX;
    }
    let solution = solve(game.position(), &limits, effort, &Signals::default());
    let (result, moves, shortest) = match &solution.answer {
        Answer::Mate { moves, shortest } => ("mate", moves.as_slice(), *shortest),
        Answer::NoMate => ("nomate", &[][..], false),
        Answer::Unknown => ("unknown", &[][..], false),
    };
    let mut out = io::stdout().lock();
    if args.json {
        let line = game.position().line_in_coordinates(moves);
        let nodes = solution.nodes;
        let report =
            json!({ "result": result, "moves": line, "shortest": shortest, "nodes": nodes });
        return Ok(writeln!(out, "{report}")?);
    }
    match solution.answer {
        Answer::Mate { .. } => {
            let line = Style::usual(game.position().variant().definition()).line(&game, moves);
            let plies = if line.len() == 1 { "ply" } else { "plies" };
            let doubt = if shortest {
                ""
            } else {
                ", not proved shortest"
            };
            writeln!(out, "Mate in {} {plies}{doubt}", line.len())?;
            writeln!(out, "{}", line.join(" "))?;
        }
        Answer::NoMate => writeln!(out, "No mate by checks")?,
        Answer::Unknown => writeln!(out, "Unknown: the search ran out of time or nodes")?,
    }
    Ok(())
}
