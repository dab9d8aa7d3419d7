//! A match's games as files that other programs open.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::collection::Collection;
use super::error::MatchError;
use super::plan::Plan;
use super::played::{Ending, Played};
use crate::definition::Side;
use crate::position::Game;
use crate::record::{self, Cause, Format, GameResult, Record};

/// Which game files a folder gets beside its log.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameFiles {
    /// KIF where it can hold the variant, unless that prefers PGN; and otherwise PGN.
    Usual,
    In(Format),
}

pub(super) struct Archive<'a> {
    plan: &'a Plan,
    folder: PathBuf,
    /// By the name of the contest.
    formats: HashMap<&'a str, Format>,
    /// The files of many games that this run has met.
    collections: HashMap<PathBuf, Collection>,
}

/// Whether programs expect many games in one such file.
fn is_collection(format: Format) -> bool {
    matches!(
        format,
        Format::Pgn | Format::Psn | Format::Usi | Format::Uci
    )
}

/// A file in the folder that would pass for games of the plan.
fn stray_game_file(plan: &Plan, folder: &Path) -> Option<PathBuf> {
    let is_games = |path: &Path| {
        Format::from_name(path.extension()?.to_str()?)?;
        let stem = path.file_stem()?.to_str()?;
        let numbered = stem.rsplit_once('-').is_some_and(|(_, number)| {
            number.len() >= 6 && number.bytes().all(|byte| byte.is_ascii_digit())
        });
        Some(numbered || plan.contests.iter().any(|contest| contest.name == stem))
    };
    let paths = fs::read_dir(folder)
        .ok()?
        .flatten()
        .map(|entry| entry.path());
    paths.filter(|path| is_games(path) == Some(true)).min()
}

impl<'a> Archive<'a> {
    /// `fresh` says that the folder has no log yet, so nothing in it is ours to replace.
    pub fn new(
        plan: &'a Plan,
        folder: &Path,
        files: GameFiles,
        fresh: bool,
    ) -> Result<Self, MatchError> {
        if fresh && let Some(path) = stray_game_file(plan, folder) {
            return Err(MatchError::Refused(format!(
                "{} is in the way, with no log of its match; choose another folder",
                path.display()
            )));
        }
        let mut formats = HashMap::new();
        for contest in &plan.contests {
            let games = contest
                .starts
                .each_ref()
                .map(|start| start.variant().definition());
            let format = match files {
                GameFiles::In(format) => format,
                GameFiles::Usual => Format::Kif.or_pgn(games),
            };
            let held = games.into_iter().try_for_each(|game| format.check(game));
            held.map_err(|error| MatchError::Refused(error.to_string()))?;
            formats.insert(contest.name.as_str(), format);
        }
        Ok(Archive {
            plan,
            folder: folder.to_owned(),
            formats,
            collections: HashMap::new(),
        })
    }

    /// Writes a new game, or one that is `resumed` from the log if its file lacks it.
    pub fn add(&mut self, played: &Played, resumed: bool) -> Result<(), MatchError> {
        let name = &self.plan.contest_of(played.game).0.name;
        let format = self.formats[name.as_str()];
        let number = if is_collection(format) {
            String::new()
        } else {
            format!("-{:06}", played.game)
        };
        let path = self
            .folder
            .join(format!("{name}{number}.{}", format.name()));
        if resumed && !is_collection(format) && path.exists() {
            return Ok(());
        }
        let export = record(played, &played.replay(self.plan)?).write(format);
        let export = export.map_err(|error| MatchError::Refused(error.to_string()))?;
        self.save(&path, format, export.bytes(), resumed)
            .map_err(|error| MatchError::Unsaved { path, error })
    }

    fn save(&mut self, path: &Path, format: Format, bytes: &[u8], resumed: bool) -> io::Result<()> {
        if !is_collection(format) {
            // Not an `AtomicFile`, which would sync twice for every game; the log restores one that is missing.
            let temporary = self.folder.join(".komadai-game");
            let saved = fs::write(&temporary, bytes)
                .and_then(|()| set_aside(path))
                .and_then(|()| fs::rename(&temporary, path));
            return saved.inspect_err(|_| drop(fs::remove_file(&temporary)));
        }
        let collection = match self.collections.entry(path.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Collection::open(path)?),
        };
        let game = [bytes, format.separator().as_bytes()].concat();
        if resumed {
            collection.restore(&game)
        } else {
            collection.append(&game)
        }
    }
}

/// A game that is played again, because its line left the log, must not replace its old file.
fn set_aside(path: &Path) -> io::Result<()> {
    let mut free = path.to_owned();
    while free.exists() {
        free.as_mut_os_string().push(".old");
    }
    if free == path {
        Ok(())
    } else {
        fs::rename(path, free)
    }
}

pub(crate) fn record(played: &Played, game: &Game) -> Record {
    let mut record = Record::new(game);
    record.set_header("Event", "Komadai match");
    record.set_header("Round", played.game.to_string());
    record.set_header("White", &played.first);
    record.set_header("Black", &played.second);
    if game.outcome().is_none() {
        let cause = match (played.ending, played.reason.as_str()) {
            (Ending::Adjudicated, "length") => Cause::MoveLimit,
            (Ending::Adjudicated, _) => Cause::named("adjudication"),
            (Ending::Natural, reason) | (Ending::Forfeit, reason @ "time") => Cause::named(reason),
            (Ending::Forfeit, _) => Cause::Foul,
        };
        record.set_ending(record::Ending {
            cause,
            result: played.winner.map_or(GameResult::Draw, GameResult::Win),
        });
    }
    let (turn, length) = (game.start().turn().index(), game.moves().len());
    record.annotate(|ply, notes| {
        let searched = ply.checked_sub(played.opening);
        notes.time = searched
            .and_then(|index| played.micros.get(index))
            .map(|&micros| Duration::from_millis(micros / 1000));
        let score = searched.and_then(|index| *played.scores.get(index)?);
        let mover = Side::BOTH[(turn + ply) % 2];
        notes.comment = score.map_or(String::new(), |score| score.for_first(mover).comment());
        if ply + 1 == length && !played.detail.is_empty() {
            notes.comment = format!("{} {}", notes.comment, played.detail)
                .trim()
                .to_owned();
        }
    });
    record
}
