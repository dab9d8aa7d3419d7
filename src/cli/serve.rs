//! `komadai serve`.

use std::io::{self, ErrorKind, Write};

use anyhow::anyhow;

use super::evaluation::Eval;
use super::output::note;
use crate::variant::Variant;
use crate::web::{Library, Server};

/// Play, study and design in the browser
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  komadai serve\n  komadai serve mygame.toml --port 8000")]
pub(super) struct Args {
    /// The variant to open with: a name, or a TOML file
    #[arg(default_value = "shogi")]
    variant: String,
    /// The port to listen on, on this computer only; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 8181)]
    port: u16,
    #[command(flatten)]
    eval: Eval,
}

pub(super) fn run(
    Args {
        variant,
        port,
        eval,
    }: Args,
) -> anyhow::Result<()> {
    let library = Library::new(&variant, eval.fitting([&Variant::load(&variant)?])?)?;
    let server = Server::bind(port).map_err(|error| {
        let why = match error.kind() {
            ErrorKind::AddrInUse => "it is in use, perhaps by another `komadai serve`".into(),
            _ => error.to_string(),
        };
        anyhow!("cannot listen on port {port}: {why}. Choose another with --port, or any free one with --port 0")
    })?;
    writeln!(io::stdout(), "http://{}/", server.address()?)?;
    note("Open that address in a browser. Ctrl-C stops the server.");
    Ok(server.run(library)?)
}
