//! The games that a training run learns from. They stay on disk, and only their places are in memory.

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::directory::save;
use super::error::TrainError;
use super::game::TrainingGame;
use super::game_file::{self, FILE_NAME, Packed, Reader};
use crate::arena;
use crate::locked_file;
use crate::variant::Variant;

/// How much of the file lies before a game.
#[derive(Clone, Copy)]
struct Mark {
    bytes: u64,
    plies: u64,
}

pub(super) struct Dataset {
    pub variant: Variant,
    path: PathBuf,
    file: Mutex<File>,
    /// One for each game, and one for the end.
    marks: Vec<Mark>,
    /// The hashes of the games, so that a folder that is given again adds only what is new.
    known: HashSet<u64>,
    hasher: RandomState,
}

impl Dataset {
    /// Opens or begins a folder's game file, and keeps other runs out of it.
    pub fn open(folder: &Path, variant: &Variant) -> Result<Dataset, TrainError> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            save(&path, &game_file::head(variant))?;
        }
        let failed = TrainError::file(&path);
        let mut reader = Reader::open(&path, variant)?;
        let opened = locked_file::open(&path, File::options().read(true).write(true));
        let Some(file) = opened.map_err(&failed)? else {
            return Err(TrainError::Refused(format!(
                "another run is using {}",
                folder.display()
            )));
        };
        let mut dataset = Dataset {
            variant: variant.clone(),
            path: path.clone(),
            file: Mutex::new(file),
            marks: vec![Mark {
                bytes: reader.length,
                plies: 0,
            }],
            known: HashSet::new(),
            hasher: RandomState::new(),
        };
        while let Some(packed) = reader.game()? {
            dataset.index(&packed);
        }
        let file = dataset
            .file
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        file.set_len(reader.length).map_err(&failed)?;
        Ok(dataset)
    }

    pub fn len(&self) -> usize {
        self.marks.len() - 1
    }

    pub fn plies(&self, games: Range<usize>) -> u64 {
        self.marks[games.end].plies - self.marks[games.start].plies
    }

    /// How many games it takes to reach so many plies; all, if they do not.
    pub fn games_for(&self, plies: u64) -> usize {
        self.marks
            .partition_point(|mark| mark.plies < plies)
            .min(self.len())
    }

    fn index(&mut self, packed: &Packed) {
        let end = self.marks[self.len()];
        self.marks.push(Mark {
            bytes: end.bytes + packed.0.len() as u64,
            plies: end.plies + packed.plies() as u64,
        });
        self.known.insert(self.hasher.hash_one(packed));
    }

    pub fn add(&mut self, packed: &Packed) -> Result<(), TrainError> {
        let end = SeekFrom::Start(self.marks[self.len()].bytes);
        let file = self.file.get_mut().unwrap_or_else(PoisonError::into_inner);
        file.seek(end)
            .and_then(|_| file.write_all(&packed.0))
            .map_err(TrainError::file(&self.path))?;
        self.index(packed);
        Ok(())
    }

    fn add_new(&mut self, packed: &Packed) -> Result<(), TrainError> {
        if self.known.contains(&self.hasher.hash_one(packed)) {
            return Ok(());
        }
        self.add(packed)
    }

    pub fn game(&self, index: usize) -> Result<TrainingGame, TrainError> {
        let [start, end] = [index, index + 1].map(|index| self.marks[index].bytes);
        let mut packed = Packed(vec![0; (end - start) as usize]);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(start))
            .and_then(|_| file.read_exact(&mut packed.0))
            .map_err(TrainError::file(&self.path))?;
        drop(file);
        packed
            .unpack(&self.variant)
            .ok_or_else(|| game_file::damaged(&self.path, start))
    }

    /// Adds the games that it lacks from the folder of a match, of a shard or of another run.
    pub fn import(&mut self, folder: &Path) -> Result<(), TrainError> {
        let path = folder.join(FILE_NAME);
        if !path.exists() {
            return self.import_log(folder);
        }
        let mut reader = Reader::open(&path, &self.variant)?;
        while let Some(packed) = reader.game()? {
            if packed.unpack(&self.variant).is_none() {
                return Err(game_file::damaged(
                    &path,
                    reader.length - packed.0.len() as u64,
                ));
            }
            self.add_new(&packed)?;
        }
        Ok(())
    }

    fn import_log(&mut self, folder: &Path) -> Result<(), TrainError> {
        let plan = arena::logged_plan(folder)?;
        let mut starts = plan.contests.iter().flat_map(|contest| &contest.starts);
        if let Some(other) =
            starts.find(|start| start.variant().play_hash() != self.variant.play_hash())
        {
            return Err(TrainError::Refused(format!(
                "{} holds games of {} under other rules",
                folder.display(),
                other.variant().id()
            )));
        }
        let mut written = Ok(());
        arena::merge(&[folder.to_owned()], None, None, &mut |played| {
            let packed =
                TrainingGame::new(&self.variant, played).and_then(|game| Packed::new(&game));
            if let Some(packed) = packed.filter(|_| written.is_ok()) {
                written = self.add_new(&packed);
            }
        })?;
        written
    }
}
