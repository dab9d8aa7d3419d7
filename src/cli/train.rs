//! `komadai train`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};

use super::args::seconds;
use super::evaluation::Eval;
use super::output::note;
use super::variant_args::Settings;
use crate::api::training::{Event, Training};
use crate::arena::Shard;
use crate::search::Signals;
use crate::terminal;

/// Teach the engine a variant by self-play, and save what it learns as a network
#[derive(clap::Args)]
#[command(
    after_help = "The same command resumes; with more minutes it trains on.\n\nExamples:\n  \
    komadai train mygame.toml --minutes 30 -o mygame.net\n  komadai play mygame.toml --eval mygame.net"
)]
pub(super) struct Args {
    /// A variant's name, or a TOML file
    variant: String,
    #[command(flatten)]
    settings: Settings,
    /// Where the network goes. Games and checkpoints go in the folder FILE.work
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How long to train, counting earlier runs
    #[arg(long, value_name = "M", default_value = "30", value_parser = minutes)]
    minutes: Duration,
    /// Nodes a move in self-play
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// Begin with this network, or afresh with `derived` [default: `bundled`, the variant's own or a like game's]
    #[arg(long, value_name = "FILE")]
    from: Option<String>,
    /// Learn from the games in these folders too: shards, other runs, or any match of the variant
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with = "shard")]
    data: Vec<PathBuf>,
    /// Only play the Ith of N slices of --games games of self-play, for another run's --data
    #[arg(long, value_name = "I/N", requires = "games")]
    shard: Option<Shard>,
    /// The games of all shards together
    #[arg(long, value_name = "N", requires = "shard", value_parser = clap::value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,
    /// Games at once, and threads for fitting [default: the number of cores]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Chooses the openings and the network's first weights
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    seconds(text)
        .map(|time| time * 60)
        .map_err(|_| "give a positive number of minutes, such as 30")
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let training = Training {
        variant: args.settings.variant(&args.variant)?,
        output: args.output,
        time: args.minutes,
        nodes: args.nodes,
        seed: args.seed,
        concurrency: args.concurrency,
        from: Eval { eval: args.from }.fitting([])?,
        data: args.data,
    };
    let template = if args.shard.is_some() {
        "{spinner} {msg}"
    } else {
        "{bar:30} {percent:>3}% {msg}"
    };
    let bar = ProgressBar::new(training.time.as_secs())
        .with_style(ProgressStyle::with_template(template)?);
    let report = &mut |event| show(&bar, event);
    if let Some((shard, games)) = args.shard.zip(args.games) {
        let folder = training.play_shard(shard, games, report)?;
        bar.finish_and_clear();
        return Ok(writeln!(terminal::data(), "{}", folder.display())?);
    }
    let elo = training.run_with(&Signals::default(), report)?.elo;
    bar.finish_and_clear();
    let elo = elo.context(
        "no network has beaten the engine that it began with, so none is saved; run the command again with more --minutes",
    )?;
    let (path, nodes) = (training.output.display(), training.nodes);
    Ok(writeln!(
        terminal::stdout(),
        "{path}: about {elo:+.0} Elo over the engine that it began with, at {nodes} nodes a move"
    )?)
}

fn show(bar: &ProgressBar, event: Event) {
    let line = match event {
        Event::Borrowed { variant } => format!(
            "starting from the network of {variant}, with pieces and squares matched by their rules; `--from derived` starts afresh"
        ),
        Event::Game {
            round,
            games,
            seconds,
        } => {
            bar.set_position(seconds as u64);
            return bar.set_message(format!("round {round}, game {games}"));
        }
        Event::Fitted {
            round,
            positions,
            derived_loss,
            network_loss,
            plies,
            seconds,
        } => {
            format!(
                "round {round}: fitted to {positions} positions in {seconds:.1} s, {plies} plies played; \
                 loss on the new games {derived_loss:.5} derived, {network_loss:.5} with the network"
            )
        }
        Event::Tested {
            round,
            games,
            elo,
            kept,
        } => {
            let verdict = if kept { "kept" } else { "not kept" };
            format!(
                "round {round}: {:+.0} Elo ({:+.0} to {:+.0}) in {games} games against the start; {verdict}",
                elo.value, elo.low, elo.high
            )
        }
    };
    bar.suspend(|| note(line));
}
