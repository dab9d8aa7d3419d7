//! Saving a game.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use crate::cli::output::{self, Destination};
use crate::cli::{interrupt, overwrite};
use crate::position::Game;
use crate::record::{Ending, Format, Record};

/// The headers that name the players.
const PLAYERS: [&str; 2] = ["White", "Black"];
/// How a saved game names the engine, so that resuming it seats the engine again.
const ENGINE_NAME: &str = "Komadai level ";
/// How it names a player who is not the engine.
const PERSON: &str = "Player";

/// The engine's level on each side that it played, if `play` saved this record.
pub(super) fn engine_levels(record: &Record) -> Option<[Option<u8>; 2]> {
    let names = PLAYERS.map(|key| record.header(key));
    let levels = names.map(|name| name?.strip_prefix(ENGINE_NAME)?.parse().ok());
    (levels != [None; 2] || names == [Some(PERSON); 2]).then_some(levels)
}

#[derive(Default)]
pub(super) struct Saving {
    /// What was loaded. Its headers, comments and variations are saved with the game.
    loaded: Option<Record>,
    /// The file that it came from.
    source: Option<PathBuf>,
    /// What that file held, until the player gives it up.
    original: Option<Vec<u8>>,
    /// The file that this game may replace.
    file: Option<PathBuf>,
}

impl Saving {
    /// `path` is the record's file, if that holds no other game.
    pub fn of(record: Record, path: Option<&Path>) -> Saving {
        let path = path.filter(|path| path.is_file());
        Saving {
            loaded: Some(record),
            source: path.map(Into::into),
            original: path.and_then(|path| fs::read(path).ok()),
            file: path.map(Into::into),
        }
    }

    pub fn record(&self, game: &Game, ending: Option<Ending>, levels: [Option<u8>; 2]) -> Record {
        let loaded = self.loaded.as_ref();
        let mut record = loaded.map_or_else(|| Record::new(game), |loaded| loaded.following(game));
        if let Some(ending) = ending {
            record.set_ending(ending);
        }
        for (key, level) in PLAYERS.into_iter().zip(levels) {
            let ours = |name: &str| name == PERSON || name.starts_with(ENGINE_NAME);
            if record.header(key).is_none_or(ours) {
                let engine = level.map(|level| format!("{ENGINE_NAME}{level}"));
                record.set_header(key, engine.unwrap_or(PERSON.into()));
            }
        }
        record
    }

    /// Returns what to tell the player. Only `force` gives up anything that a file held before this game.
    pub fn save(
        &mut self,
        record: &Record,
        path: Option<&Path>,
        force: bool,
    ) -> anyhow::Result<String> {
        let path = path.or(self.file.as_deref());
        let path = path.context("name the file: save FILE")?.to_owned();
        let is = |file: &Option<PathBuf>| file.iter().any(|file| overwrite::same_file(file, &path));
        let (shown, is_source) = (path.display(), is(&self.source));
        let advice = format!("choose another name, or use `save! {shown}` or --force");
        let taken = path.metadata().is_ok_and(|file| file.len() > 0);
        ensure!(
            force || is(&self.file) || is_source || !taken,
            "{shown} holds something else; {advice}"
        );
        let format = output::format_of(&path).unwrap_or(Format::Pgn);
        ensure!(
            force || format != Format::Bod,
            "BOD holds a position and no moves; {advice}"
        );
        // Moves that were taken back may go, so the measure is the file as it was loaded, not as it is.
        let destination = Destination::new(Some(&path), true);
        let mut output = destination.with_inputs(&self.source).create()?;
        if let Some(original) = self.original.as_deref().filter(|_| is_source && !force) {
            let (new, start) = (record.write(format.in_utf8())?, record.game_at(0));
            let variant = Some(start.position().variant());
            if let Some(what) = overwrite::lost_from_input(original, new.bytes(), variant) {
                bail!("{shown} would lose {what}; {advice}");
            }
        }
        let warning = output.write_record(record, format)?;
        output.finish()?;
        let message = format!("Saved {shown}.\n{}", warning.unwrap_or_default());
        if is_source && force {
            self.original = None;
        }
        if format != Format::Bod {
            interrupt::set_exit_hook(|| {});
        }
        self.file = Some(path);
        Ok(message)
    }
}
