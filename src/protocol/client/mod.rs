//! The GUI's side of a conversation with someone else's engine.

#[cfg(all(test, unix))]
mod tests;
mod universal;
mod xboard;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::process::Process;
use super::{Dialect, Fault, Timer};
use crate::definition::Side;
use crate::position::{Game, Move};
use crate::search::Score;
use crate::variant::Variant;

/// The option by which our own engine takes a definition.
const VARIANT_FILE: &str = "VariantFile";

/// How to start an engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub protocol: Dialect,
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
    /// The engine's name for the variant, taken on trust.
    pub variant: Option<String>,
    pub options: Vec<(String, String)>,
}

/// What a player may spend on one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub nodes: Option<u64>,
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    pub clock: Option<Timer>,
    pub opponent: Option<Timer>,
    /// How long to wait for the answer.
    pub patience: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Move(Move),
    Resign,
    /// That the game is over with this winner, in the engine's words.
    Claim(Option<Side>, String),
}

#[derive(Clone, Debug)]
pub(crate) struct Reply {
    pub answer: Answer,
    /// From the mover's side.
    pub score: Option<Score>,
    pub elapsed: Duration,
}

/// One protocol's half of a [`Client`].
trait Conversation: Send {
    /// Readies the engine for a game, and waits until it says that it is ready.
    fn begin(&mut self, peer: &mut Peer, game: &Game, budget: &Budget) -> Result<(), Fault>;
    fn think(&mut self, peer: &mut Peer, game: &Game, budget: &Budget) -> Result<Reply, Fault>;
    /// Tells the engine, which played `side`, the result. Returns whether it can play another game.
    fn end(&mut self, peer: &mut Peer, side: Side, winner: Option<Side>) -> bool;
}

/// What the protocols share.
struct Peer {
    process: Process,
    launch: Launch,
    /// How long anything but thinking may take.
    timeout: Duration,
    /// Holds the definition that the engine was last given.
    definition: Option<TempDir>,
}

impl Peer {
    fn deadline(&self) -> Instant {
        Instant::now() + self.timeout
    }

    /// Writes out a variant for an engine that reads our definitions.
    fn write_definition(&mut self, variant: &Variant) -> Result<PathBuf, Fault> {
        let failed = |error| Fault::Unfit(format!("cannot be given the variant's file: {error}"));
        let folder = self.definition.insert(TempDir::new().map_err(failed)?);
        let path = folder.path().join(format!("{}.toml", variant.id()));
        std::fs::write(&path, variant.toml()).map_err(failed)?;
        Ok(path)
    }

    /// The engine's name for a variant, if the engine lists it or the user has named it.
    fn name_of(&self, variant: &Variant, listed: &[String]) -> Result<String, Fault> {
        let name = self.launch.protocol.variant_name(variant.id());
        let known = listed.iter().find(|known| known.eq_ignore_ascii_case(name));
        self.launch.variant.as_ref().or(known).cloned().ok_or_else(|| {
            Fault::Unfit(format!(
                "does not list the variant {name}; if it plays that game under another name, add \
                 variant=NAME"
            ))
        })
    }
}

fn no_such_option<'a>(name: &str, offered: impl Iterator<Item = &'a str>) -> Fault {
    let offered = offered.collect::<Vec<_>>().join(", ");
    Fault::Unfit(format!("has no option `{name}`; it has: {offered}"))
}

/// A running engine. After any [`Fault`] it is in an unknown state, and should be dropped.
pub(crate) struct Client {
    peer: Peer,
    conversation: Box<dyn Conversation>,
}

impl Client {
    /// Starts an engine with `hash` MiB and so many `threads`, where it has such settings.
    /// With `trace`, the conversation is copied to standard error under that label.
    pub fn start(
        launch: &Launch,
        (hash, threads): (Option<u32>, Option<u32>),
        timeout: Duration,
        trace: Option<&str>,
    ) -> Result<Client, Fault> {
        let Launch {
            program,
            arguments,
            folder,
            ..
        } = launch;
        let process = Process::spawn(&locate(program), arguments, folder.as_deref(), trace)
            .map_err(|error| {
                Fault::Unfit(format!("cannot be run as {}: {error}", program.display()))
            })?;
        let mut peer = Peer {
            process,
            launch: launch.clone(),
            timeout,
            definition: None,
        };
        let conversation: Box<dyn Conversation> = match launch.protocol {
            Dialect::XBoard => Box::new(xboard::XBoard::greet(&mut peer, hash, threads)?),
            _ => Box::new(universal::Universal::greet(&mut peer, hash, threads)?),
        };
        Ok(Client { peer, conversation })
    }

    pub fn begin(&mut self, game: &Game, budget: &Budget) -> Result<(), Fault> {
        self.conversation.begin(&mut self.peer, game, budget)
    }

    /// Asks for a move in the game last begun, which may since only have grown.
    pub fn think(&mut self, game: &Game, budget: &Budget) -> Result<Reply, Fault> {
        self.conversation.think(&mut self.peer, game, budget)
    }

    /// Tells the engine, which played `side`, the result. Returns whether it can play another game.
    pub fn end(&mut self, side: Side, winner: Option<Side>) -> bool {
        self.conversation.end(&mut self.peer, side, winner)
    }

    /// Lets the engine leave in its own way, where dropping it would kill it.
    pub fn quit(mut self) {
        self.peer.process.quit();
    }
}

/// A path is taken from our own folder, whichever folder the engine is to run in.
fn locate(program: &Path) -> PathBuf {
    let absolute = std::path::absolute(program).ok();
    absolute
        .filter(|_| program.components().count() > 1)
        .unwrap_or_else(|| program.to_owned())
}
