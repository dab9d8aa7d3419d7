//! `komadai merge`.

use std::path::PathBuf;

use super::output::{self, note};
use super::standings;
use crate::arena::{self, GameFiles};
use crate::record::Format;

/// Join the folders of a match's shards, and print the result
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai merge shard-* --out all")]
pub(super) struct Args {
    /// Folders written by `komadai match --out`
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Also gather the games in this folder, which `match` can then resume
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The format of the games there [default: kif where it holds the variant, otherwise pgn]
    #[arg(long, value_name = "FORMAT", value_parser = output::format_parser(), ignore_case = true, requires = "out")]
    to: Option<Format>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let files = Some(args.to.map_or(GameFiles::Usual, GameFiles::In));
    let (mut last, mut games) = (0, 0);
    let (plan, standings) =
        arena::merge(&args.folders, args.out.as_deref(), files, &mut |played| {
            (last, games) = (played.game.max(last), games + 1);
        })?;
    if last > games {
        let missing = last - games;
        note(format_args!(
            "warning: {missing} of the first {last} games are missing; is every shard here, and finished?"
        ));
    }
    Ok(standings::print(&plan, &standings, args.json)?)
}
