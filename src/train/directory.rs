//! The folder in which a training run keeps its games, its networks and its place.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::error::TrainError;
use crate::eval::Network;
use crate::variant::Variant;

const FORMAT: u64 = 2;

/// How far a training run has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Progress {
    format: u64,
    /// What a resumed run must share with the first.
    rules: String,
    seed: u64,
    /// The fits so far, and the games that they have learnt from.
    pub rounds: u32,
    pub learnt: usize,
    /// The last round whose network was tested.
    pub tested: u32,
    /// What the network in the output gained in its test. `None` until one has been kept.
    pub elo: Option<f64>,
    /// Time spent, over all runs.
    pub seconds: f64,
}

/// Format 1, whose rounds each had a match log and a candidate.
#[derive(Deserialize)]
struct FirstFormat {
    /// As in `rules 3a782cdb4530f93e, 100 nodes, seed 0 and no network`.
    settings: String,
    rounds: u32,
    best: Option<u32>,
    elo: f64,
    seconds: f64,
}

impl FirstFormat {
    fn migrated(&self) -> Option<Progress> {
        let after = |label| self.settings.split_once(label)?.1.split([',', ' ']).next();
        Some(Progress {
            format: FORMAT,
            rules: after("rules ")?.to_owned(),
            seed: after("seed ")?.parse().ok()?,
            rounds: self.rounds.saturating_sub(1),
            learnt: 0,
            tested: self.rounds.saturating_sub(1),
            elo: self.best.map(|_| self.elo),
            seconds: self.seconds,
        })
    }
}

/// The networks that a run keeps.
#[derive(Clone, Copy)]
pub(super) enum Checkpoint {
    /// What the engine played with when it began; absent for the derived evaluation.
    Start,
    Latest,
    /// The last that passed its test.
    Best,
}

pub(crate) struct RunDirectory(pub PathBuf);

/// Replaces a file only once the new one is whole.
pub(super) fn save(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    crate::atomic_file::replace(path, bytes).map_err(TrainError::file(path))
}

fn read_network(path: &Path, variant: &Variant) -> Result<Network, TrainError> {
    let network = Network::read(path).and_then(|network| network.fits(variant).map(|()| network));
    network.map_err(|error| TrainError::Network {
        path: path.to_owned(),
        error,
    })
}

impl RunDirectory {
    pub fn beside(output: &Path) -> RunDirectory {
        RunDirectory(output.with_added_extension("work"))
    }

    /// The match logs of a run that began in format 1.
    pub fn logs(&self) -> impl Iterator<Item = PathBuf> {
        let folders = (0..).map(|round| self.0.join(format!("round-{round}")));
        folders.take_while(|folder| {
            folder
                .join("match.jsonl")
                .metadata()
                .is_ok_and(|log| log.len() > 0)
        })
    }

    fn path(&self, checkpoint: Checkpoint) -> PathBuf {
        self.0.join(match checkpoint {
            Checkpoint::Start => "start.net",
            Checkpoint::Latest => "latest.net",
            Checkpoint::Best => "best.net",
        })
    }

    pub(super) fn read(
        &self,
        checkpoint: Checkpoint,
        variant: &Variant,
    ) -> Result<Option<Network>, TrainError> {
        let path = self.path(checkpoint);
        path.exists()
            .then(|| read_network(&path, variant))
            .transpose()
    }

    pub(super) fn write(
        &self,
        checkpoint: Checkpoint,
        network: &Network,
    ) -> Result<(), TrainError> {
        save(&self.path(checkpoint), &network.to_bytes())
    }

    fn progress_file(&self) -> PathBuf {
        self.0.join("progress.json")
    }

    /// The time of earlier runs, or none if that cannot be read; [`RunDirectory::resume`] then says why.
    #[cfg(feature = "web")]
    pub fn spent(&self) -> Option<std::time::Duration> {
        let file = std::fs::read(self.progress_file()).ok()?;
        let progress: serde_json::Value = serde_json::from_slice(&file).ok()?;
        std::time::Duration::try_from_secs_f64(progress["seconds"].as_f64()?).ok()
    }

    /// Where an earlier run stopped, or the beginning of one that starts with `from`.
    pub fn resume(
        &self,
        variant: &Variant,
        seed: u64,
        from: Option<&Network>,
    ) -> Result<Progress, TrainError> {
        let (path, rules) = (
            self.progress_file(),
            format!("{:016x}", variant.rules_hash()),
        );
        let refuse = |why: String| {
            TrainError::Refused(format!(
                "{} {why}; choose another output, or delete its folder",
                path.display()
            ))
        };
        let begin = || from.map_or(Ok(()), |network| self.write(Checkpoint::Start, network));
        let text =
            match std::fs::create_dir_all(&self.0).and_then(|()| std::fs::read_to_string(&path)) {
                Ok(text) => text,
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    begin()?;
                    return Ok(Progress {
                        format: FORMAT,
                        rules,
                        seed,
                        ..Progress::default()
                    });
                }
                Err(error) => return Err(TrainError::File { path, error }),
            };
        let value: serde_json::Value = serde_json::from_str(&text).unwrap_or_default();
        let (progress, old) = match value["format"].as_u64() {
            Some(1) => {
                let old: Option<FirstFormat> = serde_json::from_value(value).ok();
                (old.as_ref().and_then(FirstFormat::migrated), old)
            }
            Some(FORMAT) | None => (serde_json::from_value(value).ok(), None),
            Some(format) => {
                return Err(refuse(format!(
                    "has format {format}, and this version reads only formats 1 to {FORMAT}"
                )));
            }
        };
        let progress = progress.ok_or_else(|| refuse("is damaged".into()))?;
        if progress.rules != rules {
            return Err(refuse("is of a run under other rules".into()));
        } else if progress.seed != seed {
            return Err(refuse(format!(
                "is of a run with seed {}, not seed {seed}",
                progress.seed
            )));
        }
        if let Some(old) = old {
            if !old.settings.ends_with("no network") {
                begin()?;
            }
            if let Some(round) = old.best {
                let best = read_network(&self.0.join(format!("round-{round}.net")), variant)?;
                self.write(Checkpoint::Latest, &best)?;
                self.write(Checkpoint::Best, &best)?;
            }
        }
        Ok(progress)
    }

    pub fn save_progress(&self, progress: &Progress) -> Result<(), TrainError> {
        save(
            &self.progress_file(),
            &serde_json::to_vec_pretty(progress).unwrap_or_default(),
        )
    }
}
