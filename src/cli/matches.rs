//! `komadai match`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::args::Origin;
use super::evaluation::mention_lender;
use super::output::{self, note};
use super::standings;
use super::variant_args::{BOARD_HELP, Settings, army};
use crate::api::matches::{
    Adjudication, Armies, Event, Match, Player, Progress, Sprt, TimeControl,
};
use crate::arena::Shard;
use crate::protocol::seconds;
use crate::record::Format;
use crate::search::Signals;

const AFTER_HELP: &str = "\
An engine is `builtin`, or KEY=VALUE pairs with commas between:
  uci=COMMAND, usi=COMMAND, xboard=COMMAND   an external program, not the built-in engine
  name=TEXT, level=1..10, hash=MIB, threads=N, eval=FILE
  nodes=N, depth=N, tc=TC                    its own limits, in place of the match's
  option.NAME=VALUE, variant=NAME, dir=DIR   a program's option, name for the variant, folder

Examples:
  komadai match minishogi --engine level=10 --engine level=7 --nodes 20000
  komadai match shogi crazyhouse --engine builtin --engine uci=fairy-stockfish --tc 5+0.05 --out run
  komadai match shogi --engine usi=./new --engine usi=./old --tc 0.1/move --sprt 0,10
  komadai match --cross shogi shoshogi
  komadai match --cross shogi shoshogi heianshoshogi --nodes 2000";

/// Play engines against each other, and measure the difference in Elo
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(super) struct Args {
    /// Variants' names, or TOML files
    #[arg(value_name = "VARIANT", required_unless_present = "cross")]
    variants: Vec<String>,
    /// Pit A's army and rules against B's; the first engine plays A. More armies play a league
    #[arg(long, num_args = 2..=64, value_names = ["A", "B"], action = clap::ArgAction::Set,
        conflicts_with_all = ["variants", "openings", "position", "setup"])]
    cross: Vec<String>,
    #[arg(long, value_name = "SPEC", help = BOARD_HELP, requires = "cross", conflicts_with = "variants")]
    board: Option<String>,
    /// A player; the built-in engine makes up the number to two. More play a round robin
    #[arg(long = "engine", value_name = "SPEC")]
    engines: Vec<Player>,
    /// The first engine meets each of the others, who do not meet
    #[arg(long)]
    gauntlet: bool,
    /// Games for each variant and each two engines, rounded up to pairs [default: 100; 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,
    /// Stop when a sequential test accepts ELO0 or ELO1; two more numbers set its error rates
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Games at once [default: the number of cores, divided by the engines' threads]
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Keep the games and a log here; the same command then resumes
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The format of the games there [default: kif where it holds the variant, otherwise pgn]
    #[arg(long, value_name = "FORMAT", value_parser = output::format_parser(), ignore_case = true, requires = "out")]
    to: Option<Format>,
    /// Play only the Ith of N slices of the match, for `merge` to join
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Chooses the openings, and the mistakes of lower levels
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Copy all that external engines hear and say to standard error
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    openings: OpeningArgs,
    #[command(flatten)]
    adjudication: AdjudicationArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitArgs {
    /// Nodes a move [default: 10000 if every engine is built in]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// Seconds: 60, 10+0.1 (increment), 60b10 (byoyomi), 40/60 (periods) or 0.1/move
    /// [default: 5+0.05 with an external engine]
    #[arg(long)]
    tc: Option<TimeControl>,
    /// How far a move may overstep its clock
    #[arg(long, value_name = "SECONDS", default_value = "0.1", value_parser = duration)]
    margin: Duration,
    /// How long an external engine may take over anything that has no clock
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = duration)]
    timeout: Duration,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Openings")]
struct OpeningArgs {
    /// Take openings from a file: game records, or a FEN, EPD, SFEN or `position` command on each line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["unfiltered", "position", "setup"])]
    openings: Option<PathBuf>,
    /// The length of a generated opening [default: 6], or the most to take of one from a file
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1000))]
    opening_plies: Option<u32>,
    /// Keep generated openings that a short search finds lopsided
    #[arg(long)]
    unfiltered: bool,
    #[command(flatten)]
    origin: Origin,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Adjudication")]
struct AdjudicationArgs {
    /// Draw a game at this length
    #[arg(long, value_name = "N", default_value_t = Adjudication::default().max_plies,
        value_parser = value_parser!(u32).range(1..=100_000))]
    max_plies: u32,
    /// Award a game once both engines put one side so many centipawns ahead
    #[arg(long, value_name = "CP", value_parser = value_parser!(u32).range(1..))]
    win_score: Option<u32>,
    /// Draw a game once both engines' scores are within so many centipawns of zero
    #[arg(long, value_name = "CP")]
    draw_score: Option<u32>,
    /// The ply from which --draw-score applies
    #[arg(long, value_name = "N", default_value_t = Adjudication::default().draw_after)]
    draw_after: u32,
    /// For how many moves each, in a row, the scores must agree
    #[arg(long, value_name = "N", default_value_t = Adjudication::default().score_moves,
        value_parser = value_parser!(u32).range(1..))]
    score_moves: u32,
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    seconds(text).ok_or("expected a number of seconds")
}

impl Args {
    fn into_match(self) -> anyhow::Result<Match> {
        let start = |name: &String| self.openings.origin.position(&self.settings.variant(name)?);
        let starts = self
            .variants
            .iter()
            .map(start)
            .collect::<anyhow::Result<_>>()?;
        let (limits, rules) = (self.limits, self.adjudication);
        Ok(Match {
            starts,
            armies: Armies {
                rules: self
                    .cross
                    .iter()
                    .map(|name| army(name))
                    .collect::<Result<_, _>>()?,
                board: self.board,
                changes: self.settings.set,
            },
            players: self.engines,
            gauntlet: self.gauntlet,
            games: self
                .games
                .unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 }),
            nodes: limits.nodes,
            depth: limits.depth.map(u32::from),
            time_control: limits.tc,
            margin: limits.margin,
            timeout: limits.timeout,
            openings: self.openings.openings,
            opening_plies: self.openings.opening_plies,
            balanced_openings: !self.openings.unfiltered,
            adjudication: Adjudication {
                max_plies: rules.max_plies,
                win_score: rules.win_score,
                draw_score: rules.draw_score,
                draw_after: rules.draw_after,
                score_moves: rules.score_moves,
            },
            sprt: self.sprt,
            seed: self.seed,
            concurrency: self.concurrency,
            folder: self.out,
            format: self.to,
            shard: self.shard,
            trace: self.trace,
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{bar:20} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = if args.trace {
        ProgressBar::hidden()
    } else {
        ProgressBar::new(0).with_style(style)
    };
    let json = args.json;
    let contest = args.into_match()?;
    if contest.players.len() < 2 || contest.players.iter().any(Player::evaluates_by_default) {
        (contest.starts.iter()).for_each(|start| mention_lender(start.variant()));
    }
    let results = contest.run_with(&Signals::default(), &mut |event| match event {
        Event::Warning(warning) => note(format_args!("warning: {warning}")),
        Event::Game(progress) => show(&bar, &progress),
    });
    bar.finish_and_clear();
    let results = results?;
    Ok(standings::print(&results.plan, &results.standings, json)?)
}

fn show(bar: &ProgressBar, progress: &Progress) {
    bar.set_length(progress.planned());
    bar.set_position(progress.finished());
    if progress.resumed() {
        bar.reset_eta();
    } else if let Some(detail) = progress.forfeit() {
        let (game, result) = (progress.number(), progress.update.played.result());
        bar.suspend(|| note(format_args!("game {game} ({result}): {detail}")));
    }
    if !bar.is_hidden() {
        bar.set_message(standings::headline(
            progress.plan,
            progress.update.standings,
        ));
    }
}
