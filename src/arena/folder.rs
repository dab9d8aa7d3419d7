//! A match's folder, open for writing. The log is the truth; all else in it is made from the log.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::archive::{Archive, GameFiles};
use super::error::MatchError;
use super::log::{FILE_NAME, Header, Reader};
use super::plan::Plan;
use super::played::Played;
use crate::locked_file;

/// So much disk is held back, to be given up for the games in progress when the rest is full.
const RESERVE_BYTES: usize = 256 << 10;
/// A killed runner loses nothing. A machine that loses power may lose games as recent as this.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

pub(super) struct Folder<'a> {
    path: PathBuf,
    /// Locked for as long as it is open.
    log: File,
    length: u64,
    synced: Instant,
    archive: Option<Archive<'a>>,
    /// A file with no name, which therefore goes with the process.
    reserve: Option<File>,
}

impl<'a> Folder<'a> {
    /// Opens or makes the folder of a match, and hands over the games that it has already.
    pub fn open(
        folder: &Path,
        plan: &'a Plan,
        header: &Header,
        files: Option<GameFiles>,
        found: &mut dyn FnMut(&Played),
    ) -> Result<Self, MatchError> {
        let path = folder.join(FILE_NAME);
        let failed = |error| MatchError::File {
            path: path.clone(),
            error,
        };
        let refuse = |why: String| Err(MatchError::Refused(format!("{} {why}", folder.display())));
        let fresh = !fs::metadata(&path).is_ok_and(|log| log.len() > 0);
        let archive = files.map(|files| Archive::new(plan, folder, files, fresh));
        let mut archive = archive.transpose()?;
        fs::create_dir_all(folder).map_err(|error| MatchError::File {
            path: folder.to_owned(),
            error,
        })?;
        let mut options = File::options();
        // Windows cannot shorten a file that is open for appending.
        options.read(true).write(true).append(cfg!(unix));
        let Some(log) = locked_file::open(&path, options.create(true)).map_err(failed)? else {
            return refuse(
                "is in use by another match; give each shard a folder of its own".to_owned(),
            );
        };

        let mut reader = Reader::new(log.try_clone().map_err(failed)?, &path);
        if let Some(old) = reader.header()? {
            if let Some(difference) = header.difference(&old) {
                return refuse(format!("holds another match: its {difference}"));
            } else if old.shard != header.shard {
                return refuse(format!("holds shard {}, not {}", old.shard, header.shard));
            }
            while let Some(played) = reader.game()? {
                archive
                    .as_mut()
                    .map_or(Ok(()), |archive| archive.add(&played, true))?;
                found(&played);
            }
        }
        log.set_len(reader.length).map_err(failed)?;
        let mut opened = Folder {
            path,
            log,
            length: reader.length,
            synced: Instant::now(),
            archive,
            reserve: None,
        };
        if opened.length == 0 {
            opened
                .write(header)
                .map_err(|error| opened.unsaved(error))?;
        }
        // Random bytes, since some file systems store zeros in no space at all.
        let mut filler = vec![0; RESERVE_BYTES];
        fastrand::Rng::with_seed(0).fill(&mut filler);
        let reserve = tempfile::tempfile_in(folder).ok();
        opened.reserve = reserve.filter(|mut file: &File| file.write_all(&filler).is_ok());
        Ok(opened)
    }

    /// Logs a game, or leaves the log as it was. On a full disk the game is still saved, in the
    /// reserve, but the error is given too: `saved` is called in either case.
    pub fn append(&mut self, played: &Played, saved: impl FnOnce()) -> Result<(), MatchError> {
        let written = self.write(played);
        if written.is_ok() || self.reserve.take().is_some() && self.write(played).is_ok() {
            saved();
        }
        written.map_err(|error| self.unsaved(error))?;
        self.archive
            .as_mut()
            .map_or(Ok(()), |archive| archive.add(played, false))?;
        if self.synced.elapsed() > SYNC_INTERVAL {
            self.sync()
        } else {
            Ok(())
        }
    }

    pub fn sync(&mut self) -> Result<(), MatchError> {
        self.synced = Instant::now();
        self.log.sync_data().map_err(|error| self.unsaved(error))
    }

    fn write(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.log.seek(SeekFrom::End(0))?;
        match self.log.write_all(&line) {
            Ok(()) => {
                self.length += line.len() as u64;
                Ok(())
            }
            Err(error) => self.log.set_len(self.length).and(Err(error)),
        }
    }

    fn unsaved(&self, error: io::Error) -> MatchError {
        MatchError::Unsaved {
            path: self.path.clone(),
            error,
        }
    }
}
