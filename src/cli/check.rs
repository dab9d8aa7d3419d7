//! `komadai check`.

use std::io::{self, Write};

use annotate_snippets::Level;
use anyhow::bail;

use super::variant_args::Settings;
use crate::definition::Faults;
use crate::lab::Lint;
use crate::lab::balance::count;
use crate::position::Position;
use crate::terminal;

/// Report every fault in a definition, and warn of what is surely unmeant
#[derive(clap::Args)]
#[command(after_help = "Example:\n  komadai check mygame.toml")]
pub(super) struct Args {
    /// A variant's name, or a TOML file
    variant: String,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.settings.rules(&args.variant);
    let Lint { variant, warnings } = match rules.and_then(Lint::new) {
        Ok(review) => review,
        Err(error) if error.faults().has_sources() => {
            let faults = error.faults();
            report(faults, &Level::ERROR)?;
            let more = if faults.is_full() { "at least " } else { "" };
            bail!(
                "{} has {more}{}",
                args.variant,
                count(faults.len(), "fault")
            );
        }
        Err(error) => return Err(error.into()),
    };
    if !warnings.is_empty() {
        report(&warnings, &Level::WARNING)?;
    }
    let game = variant.definition();
    let mut out = terminal::stdout();
    let verdict = match warnings.len() {
        0 => "is ready to play".to_owned(),
        some => format!("can be played, with {}", count(some, "warning")),
    };
    writeln!(out, "{} {verdict}.", game.name)?;
    let kinds = game.kinds.iter().filter(|kind| kind.unmarked.is_none());
    writeln!(
        out,
        "  {}x{}, {} of piece, {} at the start",
        game.board.files,
        game.board.ranks,
        count(kinds.count(), "kind"),
        count(Position::start(&variant).legal_moves().len(), "legal move")
    )?;
    let state = |enabled| if enabled { "on" } else { "off" };
    for (key, title, written, automatic) in [
        ("see", "SEE", game.see, variant.automatic_see()),
        (
            "dedupe",
            "deduplication",
            game.dedupe,
            variant.automatic_dedupe(),
        ),
    ] {
        let (chosen, reason) = (state(automatic.enabled), automatic.reason);
        match written {
            None => writeln!(out, "  {title} is {chosen} ({key} = \"auto\"): {reason}")?,
            Some(set) => {
                let now = state(set);
                writeln!(
                    out,
                    "  {title} is {now} ({key} = {set}); \"auto\" would choose {chosen}: {reason}"
                )?;
            }
        }
    }
    Ok(())
}

fn report(faults: &Faults, level: &Level<'static>) -> io::Result<()> {
    terminal::stderr().write_styled(|colour| faults.render(level, colour) + "\n\n")
}
