//! `komadai new`, `cross` and `schema`: the commands that write a file for a designer.

use std::fs;
use std::path::PathBuf;

use anyhow::ensure;

use super::output::Destination;
use super::variant_args::{self, BOARD_HELP, Settings};
use crate::definition::{self, annotated};
use crate::position::playable;

/// Start a commented definition from an existing variant
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai new \"My Game\" --from minishogi -o mygame.toml")]
pub(super) struct New {
    /// The new game's name
    name: String,
    /// The variant whose rules to start from
    #[arg(long, value_name = "VARIANT", default_value = "shogi")]
    from: String,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Target,
}

/// Write the game in which one variant's army and rules meet another's
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  komadai cross shogi shoshogi -o match.toml\n  komadai cross minishogi chess --board 8x10"
)]
pub(super) struct Cross {
    /// The first player's variant
    #[arg(value_name = "A")]
    first: String,
    /// The second player's variant
    #[arg(value_name = "B")]
    second: String,
    #[arg(long, value_name = "SPEC", help = BOARD_HELP)]
    board: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    output: Target,
}

/// Print a JSON Schema, with which editors complete and check definitions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai schema -o komadai.schema.json\n\n\
                        Then begin a definition with the line:  #:schema ./komadai.schema.json")]
pub(super) struct Schema {
    #[command(flatten)]
    output: Target,
}

#[derive(clap::Args)]
pub(super) struct Target {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it holds something else
    #[arg(long, requires = "output")]
    force: bool,
}

pub(super) fn new(args: New) -> anyhow::Result<()> {
    let plain = !args.name.trim().is_empty() && !args.name.contains(char::is_control);
    ensure!(plain, "the name must be one line of plain text");
    let rules = args.settings.rules(&args.from)?;
    playable(&rules)?;
    args.output.write(&definition::starter(&args.name, &rules))
}

pub(super) fn cross(args: Cross) -> anyhow::Result<()> {
    let both = variant_args::cross(&args.first, &args.second, args.board.as_deref())?;
    let (rules, mut notes) = (args.settings.apply(&both.rules)?, both.notes);
    playable(&rules)?;
    if !args.settings.is_empty() {
        notes.push("After these choices, --set changed the rules.".into());
    }
    args.output.write(&annotated(&notes, &rules.text))
}

pub(super) fn schema(args: Schema) -> anyhow::Result<()> {
    args.output.write(&format!("{:#}\n", definition::schema()))
}

impl Target {
    pub fn is_file(&self) -> bool {
        self.output.is_some()
    }

    pub fn write(&self, text: &str) -> anyhow::Result<()> {
        let Some(path) = &self.output else {
            return Destination::new(None, false).put(text);
        };
        // The file that is there may be an evening's work.
        let filled = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let at_risk = filled && !fs::read(path).is_ok_and(|old| old == text.as_bytes());
        let shown = path.display();
        ensure!(
            self.force || !at_risk,
            "{shown} already exists; --force replaces it"
        );
        Destination::new(Some(path), true).put(text)
    }
}
