//! The game that a command starts from: a variant, or a record at some ply.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};

use super::args::Start;
use super::output::{format_of, note};
use super::variant_args::Crossing;
use crate::position::Game;
use crate::record::{Record, RecordError, Records};
use crate::variant::Variant;

#[derive(clap::Args)]
pub(super) struct Source {
    #[command(flatten)]
    start: Start,
    /// In a record, stop after this many moves [default: all, or none of a mating problem]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// In a file of many games, take this one [default: 1]
    #[arg(long, value_name = "N")]
    game: Option<std::num::NonZeroUsize>,
    /// The variant of a record that names none
    #[arg(long, value_name = "VARIANT", id = "record_variant")]
    variant: Option<String>,
}

/// A game, and where it came from.
pub(super) struct LoadedGame {
    pub game: Game,
    /// The record, and the ply of it at which `game` stands, unless more moves were played.
    pub record: Option<(Record, Option<usize>)>,
    /// Whether the record's file holds nothing else.
    pub alone: bool,
}

impl LoadedGame {
    /// The record with the game as its main line.
    pub fn into_record(self) -> Record {
        match self.record {
            Some((record, Some(_))) => record,
            Some((record, None)) => record.following(&self.game),
            None => Record::new(&self.game),
        }
    }
}

impl Source {
    /// The game of `--cross`, if that was given.
    pub fn load_cross(&self, crossing: &Crossing) -> anyhow::Result<Option<LoadedGame>> {
        let Some(rules) = crossing.rules(&self.start.settings)? else {
            return Ok(None);
        };
        let variant = Variant::from_loaded(rules)?;
        self.begin(variant.name(), &variant).map(Some)
    }

    /// The options that bear on the rules, as they were given.
    pub fn rule_arguments(&self) -> Vec<String> {
        let game = self.game.map(|number| ("--game", number.to_string()));
        let variant = self.variant.clone().map(|name| ("--variant", name));
        let changes = self
            .start
            .settings
            .set
            .iter()
            .map(|change| ("--set", change.clone()));
        let options = game.into_iter().chain(variant).chain(changes);
        options
            .flat_map(|(option, value)| [option.to_owned(), value])
            .collect()
    }

    fn begin(&self, name: &str, variant: &Variant) -> anyhow::Result<LoadedGame> {
        ensure!(
            self.ply.is_none() && self.game.is_none() && self.variant.is_none(),
            "--ply, --game and --variant are for a record file, and `{name}` is a variant"
        );
        Ok(LoadedGame {
            game: self.start.game(variant)?,
            record: None,
            alone: true,
        })
    }

    fn record_variant(&self) -> anyhow::Result<Option<Variant>> {
        let settings = &self.start.settings;
        settings.optional(self.variant.as_deref(), "a record's --variant")
    }

    fn check_settings_apply(
        &self,
        name: &str,
        record: &Record,
        variant: Option<&Variant>,
    ) -> anyhow::Result<()> {
        let is_read_by = |variant: &Variant| record.position_at(0).variant().is(variant);
        ensure!(
            self.start.settings.is_empty() || variant.is_some_and(is_read_by),
            "{name} names its own rules, which --set cannot change"
        );
        Ok(())
    }

    /// Every game of a file. A faulty one is an error.
    pub fn load_all(&self, name: &str) -> anyhow::Result<Vec<Record>> {
        ensure!(is_record(name), "`{name}` is not a file of games");
        let variant = self.record_variant()?;
        let (path, mut records) = (Path::new(name), Vec::new());
        let mut games = open(path, variant.as_ref())?;
        loop {
            let found = games.next();
            print_warnings(path, &games);
            let Some(found) = found else {
                return Ok(records);
            };
            let record = found.map_err(|fault| anyhow!(locate(path, &fault)))?;
            self.check_settings_apply(name, &record, variant.as_ref())?;
            records.push(record);
        }
    }

    /// `name` is a variant or a record file.
    pub fn load(&self, name: &str) -> anyhow::Result<LoadedGame> {
        self.load_at(name, |_| false)
    }

    /// As [`Source::load`], but a record that sets up its own position stands at its start: its moves are the solution.
    pub fn load_problem(&self, name: &str) -> anyhow::Result<Game> {
        let is_composed = |record: &Record| record.position_at(0).is_composed();
        Ok(self.load_at(name, is_composed)?.game)
    }

    fn load_at(&self, name: &str, at_start: fn(&Record) -> bool) -> anyhow::Result<LoadedGame> {
        if !is_record(name) {
            return self.begin(name, &self.start.settings.variant(name)?);
        }
        ensure!(
            self.start.origin.is_usual(),
            "a record has its own start; leave out --position and --setup"
        );
        let variant = self.record_variant()?;
        let (record, alone) = read_game(
            Path::new(name),
            self.game.map_or(1, usize::from),
            variant.as_ref(),
        )?;
        self.check_settings_apply(name, &record, variant.as_ref())?;
        let length = record.plies().count();
        let ply = self
            .ply
            .unwrap_or(if at_start(&record) { 0 } else { length });
        ensure!(
            ply <= length,
            "there is no ply {ply}: the game has {length}"
        );
        let mut game = record.game_at(ply);
        self.start.play_moves(&mut game)?;
        Ok(LoadedGame {
            game,
            record: Some((record, self.start.moves.is_none().then_some(ply))),
            alone,
        })
    }
}

pub(super) fn is_record(name: &str) -> bool {
    let path = Path::new(name);
    if name == "-" || format_of(path).is_some() {
        return true;
    }
    let known = Variant::bundled().any(|id| id.eq_ignore_ascii_case(name));
    if known
        || path
            .extension()
            .is_some_and(|extension| extension == "toml")
        || !path.is_file()
    {
        return false;
    }
    // Every definition says which version of the language it is in.
    let mut head = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut head));
    !head
        .split(|&byte| byte == b'\n')
        .any(|line| line.trim_ascii_start().starts_with(b"format"))
}

/// The games of a file, or of standard input for `-`.
pub(super) fn open(path: &Path, variant: Option<&Variant>) -> anyhow::Result<Records<'static>> {
    if path == Path::new("-") {
        return Ok(Record::read_all(io::stdin().lock(), variant));
    }
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        !path.is_dir(),
        "cannot read {}: it is a folder",
        path.display()
    );
    Ok(Record::read_all(file, variant))
}

/// `game.kif:12: what is wrong`.
pub(super) fn locate(path: &Path, fault: &RecordError) -> String {
    let name = if path == Path::new("-") {
        "<stdin>".into()
    } else {
        path.display().to_string()
    };
    let line = fault
        .line()
        .map_or(String::new(), |line| format!(":{line}"));
    format!("{name}{line}: {}", fault.message())
}

pub(super) fn print_warnings(path: &Path, games: &Records) {
    games
        .warnings()
        .iter()
        .for_each(|warning| note(format!("warning: {}", locate(path, warning))));
}

/// One game of a file, counted from 1, and whether it is the only one.
pub(super) fn read_game(
    path: &Path,
    number: usize,
    variant: Option<&Variant>,
) -> anyhow::Result<(Record, bool)> {
    let mut games = open(path, variant)?;
    let skipped = games.by_ref().take(number - 1).count();
    let Some(found) = games.next() else {
        bail!("{} has no game {number}, only {skipped}", path.display());
    };
    print_warnings(path, &games);
    let record = found.map_err(|fault| anyhow!(locate(path, &fault)))?;
    Ok((record, number == 1 && games.next().is_none()))
}
