//! `komadai rules`.

use std::io::{self, Write};

use crate::lab::Sheet;
use crate::variant::Variant;

/// Print a variant's rule sheet: set-up, pieces, promotion, drops and endings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai rules torishogi")]
pub(super) struct Args {
    /// A variant's name, or a TOML file
    variant: String,
    /// Print the sheet as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let sheet = Sheet::new(&Variant::load(&args.variant)?);
    let text = if args.json {
        serde_json::to_string(&sheet)? + "\n"
    } else {
        sheet.to_string()
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
