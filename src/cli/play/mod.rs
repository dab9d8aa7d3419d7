//! `komadai play`.

mod commands;
mod prompt;
mod table;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::args::seconds;
use super::evaluation::Eval;
use super::source::Source;
use super::{interrupt, output};
use crate::definition::{BySide, Side};
use crate::search::MAX_LEVEL;
use prompt::Prompt;
use table::Table;

/// Play a game in the terminal
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  komadai play\n  komadai play shogi --setup 2-piece --level 8\n  \
                        komadai play hostage --engine-plays first\n  komadai play saved.kif"
)]
pub(super) struct Args {
    /// A variant's name, a TOML file, or a game record to resume
    #[arg(value_name = "VARIANT|RECORD", default_value = "shogi")]
    name: String,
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
    /// Make the lower levels' mistakes repeatable
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw pieces as letters, even if they have kanji
    #[arg(long)]
    letters: bool,
    /// Save the game to this file after every move, in the format of its extension
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// The sides that the engine plays.
#[derive(Clone, Copy, clap::ValueEnum)]
enum Seats {
    /// Sente or White
    #[value(aliases = ["sente", "white"])]
    First,
    /// Gote or Black
    #[value(aliases = ["gote", "black"])]
    Second,
    Both,
    #[value(alias = "neither")]
    None,
}

impl Seats {
    fn sides(self) -> BySide<bool> {
        BySide::from_fn(|side| {
            matches!(
                (self, side),
                (Seats::Both, _) | (Seats::First, Side::First) | (Seats::Second, Side::Second)
            )
        })
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let colour = output::takes_colour(&io::stdout());
    let loaded = args.source.load(&args.name)?;
    let evaluation = args.eval.fitting([loaded.game.start().variant()])?;
    let mut table = Table::new(loaded, Path::new(&args.name), args.time, colour);
    table
        .engine
        .set_seed(args.seed.unwrap_or_else(|| fastrand::u64(..)));
    table.engine.set_evaluation(evaluation);
    table.letters = args.letters;
    table.level = args.level.unwrap_or(table.level);
    table.seat(args.engine_plays.map_or(table.seats, Seats::sides));
    if let Some(path) = &args.save {
        table.save(Some(path), false)?;
        table.autosave = true;
    }
    table.greet()?;
    let mut prompt = Prompt::new()?;
    while !interrupt::pressed() {
        if table.engine_is_to_move() {
            table.engine_moves()?;
            continue;
        }
        let Some(line) = prompt.read(&table.prompt())? else {
            break;
        };
        match commands::obey(&mut table, line.trim()) {
            Ok(flow) if flow.is_break() => break,
            Ok(_) => {}
            // A command's own failure is an answer. If even that cannot be printed, the game ends.
            Err(error) => table::say(format!("{error:#}"))?,
        }
    }
    if interrupt::pressed() {
        // The terminal has echoed `^C`.
        table::say("")?;
    }
    table.leave()
}
