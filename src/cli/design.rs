//! `komadai new`, `cross` and `schema`: the commands that write a file for a designer.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::output::Output;
use crate::definition::{self, Loaded};
use crate::variant::Variant;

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
    output: Target,
}

/// Write the game in which one variant's army and rules meet another's
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai cross shogi shoshogi -o match.toml")]
pub(super) struct Cross {
    /// The first player's variant
    #[arg(value_name = "A")]
    first: String,
    /// The second player's variant
    #[arg(value_name = "B")]
    second: String,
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
struct Target {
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
    let text = definition::starter(&args.name, &playable(&args.from)?);
    args.output.write(&text)
}

pub(super) fn cross(args: Cross) -> anyhow::Result<()> {
    let both = definition::cross(&playable(&args.first)?, &playable(&args.second)?)?;
    let variant = Variant::from_loaded(both).context("the two armies cannot start together")?;
    args.output.write(variant.toml())
}

pub(super) fn schema(args: Schema) -> anyhow::Result<()> {
    args.output.write(&format!("{:#}\n", definition::schema()))
}

fn playable(name: &str) -> anyhow::Result<Loaded> {
    let loaded = definition::load(name)?;
    Variant::from_loaded(loaded.clone())?;
    Ok(loaded)
}

impl Target {
    fn write(&self, text: &str) -> anyhow::Result<()> {
        let Some(path) = &self.output else {
            return Output::put(None, text);
        };
        // The file that is there may be an evening's work.
        let filled = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
        let at_risk = filled && !fs::read(path).is_ok_and(|old| old == text.as_bytes());
        let shown = path.display();
        ensure!(
            self.force || !at_risk,
            "{shown} already exists; --force replaces it"
        );
        Output::put(Some(path), text)
    }
}
