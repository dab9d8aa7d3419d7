//! `komadai import`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::design::Target;
use crate::definition::{Ini, annotated};
use crate::position::playable;
use crate::terminal;

/// Write a game of Fairy-Stockfish's variants.ini as a definition
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  komadai import variants.ini\n  komadai import variants.ini pocketrook -o pocketrook.toml"
)]
pub(super) struct Args {
    /// A file of variants for Fairy-Stockfish
    #[arg(value_name = "FILE.ini")]
    file: PathBuf,
    /// One of its games, or one that Fairy-Stockfish has built in [default: list each game and what stops it]
    name: Option<String>,
    #[command(flatten)]
    output: Target,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        args.name.is_some() || !args.output.is_file(),
        "--output needs the NAME of a game"
    );
    let ini = Ini::read(&args.file)?;
    if let Some(name) = &args.name {
        let game = ini.import(name, &playable)?;
        return args.output.write(&annotated(&game.notes, &game.text));
    }
    let (total, mut ready, mut out) = (ini.names().count(), 0, terminal::stdout());
    ensure!(
        total > 0,
        "{} has no games; each begins with [name] or [name:parent]",
        args.file.display()
    );
    for name in ini.names() {
        let Err(error) = ini.check(name, &playable) else {
            ready += 1;
            writeln!(out, "{name:<22} imports")?;
            continue;
        };
        for (index, (line, message, _)) in error.faults().by_line().into_iter().enumerate() {
            let place = line.map_or(String::new(), |line| format!("line {line}: "));
            writeln!(
                out,
                "{:<22} {place}{message}",
                if index == 0 { name } else { "" }
            )?;
        }
    }
    Ok(writeln!(out, "\n{ready} of {total} can be imported.")?)
}
