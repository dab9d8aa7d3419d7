//! A match's games as files that other programs open.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Ending, MatchError, Plan, Played};
use crate::definition::Side;
use crate::position::Game;
use crate::record::{self, Cause, Format, Record, Tally};

/// Which game files a folder gets beside its log.
#[derive(Clone, Copy, Debug)]
pub(crate) enum GameFiles {
    /// KIF where it can hold the variant, and otherwise PGN.
    Usual,
    In(Format),
}

pub(super) struct Archive<'a> {
    plan: &'a Plan,
    folder: PathBuf,
    /// By the name of the contest.
    formats: HashMap<&'a str, Format>,
    /// The files of many games that have been begun in this run.
    files: HashMap<PathBuf, File>,
}

/// Whether programs expect many games in one such file.
fn is_collection(format: Format) -> bool {
    matches!(
        format,
        Format::Pgn | Format::Psn | Format::Usi | Format::Uci
    )
}

impl<'a> Archive<'a> {
    /// `fresh` says that the folder has no log yet, so nothing in it is ours to replace.
    pub fn new(
        plan: &'a Plan,
        folder: &Path,
        files: GameFiles,
        fresh: bool,
    ) -> Result<Self, MatchError> {
        let mut formats = HashMap::new();
        for contest in &plan.contests {
            let holds = |format: Format| {
                contest
                    .starts
                    .iter()
                    .try_for_each(|start| format.check(start.variant().definition()))
            };
            let format = match files {
                GameFiles::In(format) => format,
                GameFiles::Usual => holds(Format::Kif).map_or(Format::Pgn, |()| Format::Kif),
            };
            holds(format).map_err(|error| MatchError::Refused(error.to_string()))?;
            let path = folder.join(format!("{}.{}", contest.name, format.name()));
            if fresh && is_collection(format) && path.exists() {
                return Err(MatchError::Refused(format!(
                    "{} is in the way; choose another folder",
                    path.display()
                )));
            }
            formats.insert(contest.name.as_str(), format);
        }
        Ok(Archive {
            plan,
            folder: folder.to_owned(),
            formats,
            files: HashMap::new(),
        })
    }

    /// A file of many games is begun afresh in each run, since a kill may have cut it short.
    pub fn add(&mut self, played: &Played) -> Result<(), MatchError> {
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
        if !is_collection(format) && path.exists() {
            return Ok(());
        }
        let export = record(played, &played.replay(self.plan)?).write(format);
        let export = export.map_err(|error| MatchError::Refused(error.to_string()))?;
        self.save(&path, format, export.bytes())
            .map_err(|error| MatchError::Unsaved { path, error })
    }

    fn save(&mut self, path: &Path, format: Format, bytes: &[u8]) -> io::Result<()> {
        if !is_collection(format) {
            let draft = self.folder.join(".draft");
            let saved = fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, path));
            return saved.inspect_err(|_| drop(fs::remove_file(&draft)));
        }
        let file = match self.files.entry(path.to_owned()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(File::create(path)?),
        };
        file.write_all(&[bytes, format.separator().as_bytes()].concat())
    }
}

fn record(played: &Played, game: &Game) -> Record {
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
            tally: played.winner.map_or(Tally::Draw, Tally::Win),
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
