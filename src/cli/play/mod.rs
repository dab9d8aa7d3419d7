//! `komadai play`.

mod commands;
mod lists;
mod prompt;
mod rescue;
mod saving;
mod seats;
mod session;
mod steps;

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::seconds;
use super::book::Choice;
use super::evaluation::Eval;
use super::interrupt;
use super::source::Source;
use super::variant_args::Crossing;
use crate::search::MAX_LEVEL;
use prompt::Prompt;
use rescue::Arguments;
use seats::Seats;
use session::{Session, say};

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  komadai play\n  komadai play shogi --setup 2-piece --level 8\n  \
                        komadai play shogi --opening ranging-rook\n  komadai play hostage --engine-plays first\n  komadai play saved.kif"
)]
pub(super) struct Args {
    /// A variant's name, a TOML file, or a game record to resume
    #[arg(
        value_name = "VARIANT|RECORD",
        default_value = "shogi",
        conflicts_with = "cross"
    )]
    name: String,
    #[command(flatten)]
    crossing: Crossing,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    eval: Eval,
    /// Whom the engine plays [default: second]
    #[arg(long, value_name = "SIDE", value_enum, ignore_case = true)]
    engine_plays: Option<Seats>,
    /// The engine's level, from 1 for a beginner to 10 for full strength [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_LEVEL)))]
    level: Option<u8>,
    /// The most seconds that the engine takes for a move or a hint
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time: Duration,
    #[command(flatten)]
    book: Choice,
    /// The opening that the engine is to play; in shogi, static-rook or ranging-rook
    #[arg(long, value_name = "NAME")]
    opening: Option<String>,
    /// The engine never resigns, and declines every draw
    #[arg(long)]
    play_on: bool,
    /// Make the engine's choices repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw pieces as letters, even if they have kanji
    #[arg(long)]
    letters: bool,
    /// Save the game to this file after every move, in the format of its extension
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Save to that file even if it then holds less than it did
    #[arg(long, requires = "save")]
    force: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let crossed = args.source.load_cross(&args.crossing)?;
    let loaded = crossed.map_or_else(|| args.source.load(&args.name), Ok)?;
    let evaluation = args.eval.fitting([loaded.game.start().variant()])?;
    let book = args.book.fitting(loaded.game.start().variant())?;
    let book = book.with_opening(args.opening.as_deref().unwrap_or_default())?;
    let rules = args
        .crossing
        .arguments()
        .unwrap_or_else(|| vec![args.name.clone()]);
    let arguments = Arguments {
        words: [rules, args.source.rule_arguments()].concat(),
        is_record: loaded.record.is_some(),
    };
    let mut session = Session::new(loaded, Path::new(&args.name), arguments, args.time);
    (session.book, session.concedes) = (book, !args.play_on);
    session
        .engine
        .set_seed(args.seed.unwrap_or_else(|| fastrand::u64(..)));
    session.engine.set_evaluation(evaluation);
    session.letters = args.letters;
    session.level = args.level.unwrap_or(session.level);
    session.seat(args.engine_plays.map_or(session.seats, Seats::sides));
    if let Some(path) = &args.save {
        session.save(Some(path), args.force)?;
        session.autosave = true;
    }
    interrupt::run_exit_hook_on_signals()?;
    let played = converse(&mut session);
    interrupt::run_exit_hook();
    played
}

fn converse(session: &mut Session) -> anyhow::Result<()> {
    session.greet()?;
    let mut prompt = Prompt::new()?;
    while !interrupt::pressed() {
        if session.engine_is_to_move() {
            session.engine_moves()?;
            continue;
        }
        let Some(line) = prompt.read(&session.prompt())? else {
            break;
        };
        match commands::execute(session, line.trim()) {
            Ok(flow) if flow.is_break() => break,
            Ok(_) => {}
            // A command's own failure is an answer. If even that cannot be printed, the game ends.
            Err(error) => say(format!("{error:#}"))?,
        }
    }
    if interrupt::pressed() {
        // The terminal has echoed `^C`.
        say("")?;
    }
    Ok(())
}
