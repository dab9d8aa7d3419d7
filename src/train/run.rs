//! The loop of self-play, fitting and testing.
//!
//! In each round the latest network plays some games and then learns from them. Now and then, and at the end,
//! it is tested against the engine that the run began with.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::dataset::Dataset;
use super::directory::{Checkpoint, Progress, RunDirectory, save};
use super::error::TrainError;
use super::event::Event;
use super::fit::Trainer;
use super::game_file::Packed;
use super::matches::Matches;
use super::schedule;
use super::self_play::SelfPlay;
use crate::arena::Shard;
use crate::eval::{Architecture, Evaluation, Network};
use crate::search::Signals;
use crate::variant::Variant;

/// A first round has at least so many games, however long they take.
const MIN_GAMES: usize = 60;
/// A network is kept when it is the stronger with this likelihood.
const CONFIDENCE: f64 = 0.9;
/// A test takes this share of the run's time, and at most so many seconds. One comes every so many.
const TEST_SHARE: f64 = 0.04;
const TEST_SECONDS: f64 = 20.0;
const TEST_EVERY: f64 = 900.0;
/// The most seconds that an interrupted run can lose from its count.
const SAVE_EVERY: f64 = 2.0;

pub(crate) struct TrainingRun {
    pub variant: Variant,
    /// Where the best network goes. The folder beside it, with `.work` added, holds the rest.
    pub output: PathBuf,
    /// Over all runs.
    pub time: Duration,
    pub nodes: u64,
    pub seed: u64,
    pub threads: NonZeroUsize,
    /// The network that the engine plays with now, if any: the one to beat. A run that is resumed has its own.
    pub from: Option<Arc<Network>>,
    /// Another game's network, to begin with in place of `from`. It may be the weaker, so beating it proves nothing.
    pub borrowed: Option<Arc<Network>>,
    /// Folders of further games to learn from.
    pub data: Vec<PathBuf>,
    pub signals: Signals,
}

impl TrainingRun {
    fn directory(&self) -> RunDirectory {
        RunDirectory::beside(&self.output)
    }

    fn matches(&self, seed: u64) -> Matches<'_> {
        Matches {
            variant: &self.variant,
            nodes: self.nodes,
            seed,
            threads: self.threads,
            signals: &self.signals,
        }
    }

    /// Only plays one slice of some self-play, and returns the folder that another run can take as its `data`.
    pub fn play_shard(
        &self,
        shard: Shard,
        games: u64,
        report: &mut dyn FnMut(Event),
    ) -> Result<PathBuf, TrainError> {
        let name = format!("shard-{}", shard.to_string().replace('/', "-of-"));
        let (folder, start) = (self.directory().0.join(name), Instant::now());
        let mut count = |games| {
            report(Event::Game {
                round: 0,
                games,
                seconds: start.elapsed().as_secs_f64(),
            })
        };
        let network = self.borrowed.as_ref().or(self.from.as_ref());
        self.matches(!self.seed)
            .shard(network, shard, games, &folder, &mut count)?;
        Ok(folder)
    }

    /// Trains until the time is spent, going on from wherever an earlier run stopped.
    pub fn run(&self, report: &mut dyn FnMut(Event)) -> Result<Progress, TrainError> {
        let mut session = Session::open(self, report)?;
        let time = self.time.as_secs_f64();
        let test_time = (TEST_SHARE * time).min(TEST_SECONDS);
        let (mut last_test, mut fit_time) = (session.seconds(), 0.0);
        loop {
            session.play(time - test_time - fit_time)?;
            session.obey_stop()?;
            if session.progress.learnt == session.dataset.len() {
                break;
            }
            // The longest, or the short last fit would put off the deadline, and ever smaller rounds would follow.
            fit_time = session.fit()?.max(fit_time);
            if session.seconds() > last_test + TEST_EVERY {
                session.test(session.seconds() + test_time)?;
                last_test = session.seconds();
            }
        }
        session.test(time.max(session.seconds() + test_time / 2.0))?;
        // What is left is too little for a round, and the same command again must find nothing to do.
        session.progress.seconds = session.seconds().max(time);
        session.directory.save_progress(&session.progress)?;
        Ok(session.progress)
    }
}

/// A run while it is open.
struct Session<'a> {
    run: &'a TrainingRun,
    report: &'a mut dyn FnMut(Event),
    directory: RunDirectory,
    progress: Progress,
    dataset: Dataset,
    start: Option<Arc<Network>>,
    trainer: Trainer,
    self_play: SelfPlay,
    /// When it was opened, and the seconds spent until then.
    opened: (Instant, f64),
}

impl<'a> Session<'a> {
    fn open(run: &'a TrainingRun, report: &'a mut dyn FnMut(Event)) -> Result<Self, TrainError> {
        let (variant, directory, opened) = (&run.variant, run.directory(), Instant::now());
        let mut progress = directory.resume(variant, run.seed, run.from.as_deref())?;
        let best = directory.read(Checkpoint::Best, variant)?;
        if run.output.exists() && best.is_none() {
            return Err(TrainError::Refused(format!(
                "{} exists; to improve on it, pass it as --from with a new output",
                run.output.display()
            )));
        }
        let mut dataset = Dataset::open(&directory.0, variant)?;
        // The games may have been deleted, or left on another machine.
        progress.learnt = progress.learnt.min(dataset.len());
        for folder in directory.logs().chain(run.data.iter().cloned()) {
            dataset.import(&folder)?;
        }
        directory.save_progress(&progress)?;
        if let Some(best) = &best {
            save(&run.output, &best.to_bytes())?;
        }
        let start = directory.read(Checkpoint::Start, variant)?;
        let mut network = directory.read(Checkpoint::Latest, variant)?.or(best);
        if let (None, Some(borrowed)) = (&network, &run.borrowed) {
            directory.write(Checkpoint::Latest, borrowed)?;
            network = Some(Network::clone(borrowed));
        }
        let network = network.or(start.clone()).unwrap_or_else(|| {
            Network::blank(
                variant,
                schedule::architecture(variant, &Architecture::PLAIN, 0),
                run.seed,
            )
        });
        Ok(Session {
            self_play: SelfPlay::new(
                variant,
                run.nodes,
                run.seed ^ network.experience.rotate_left(32),
                run.threads.get(),
            ),
            trainer: Trainer::new(variant, network),
            opened: (opened, progress.seconds),
            start: start.map(Arc::new),
            run,
            report,
            directory,
            progress,
            dataset,
        })
    }

    fn seconds(&self) -> f64 {
        self.opened.1 + self.opened.0.elapsed().as_secs_f64()
    }

    fn save_progress(&mut self) -> Result<(), TrainError> {
        self.progress.seconds = self.seconds();
        self.directory.save_progress(&self.progress)
    }

    fn obey_stop(&mut self) -> Result<(), TrainError> {
        match self.run.signals.is_stopped() {
            true => self.save_progress().and(Err(TrainError::Stopped)),
            false => Ok(()),
        }
    }

    /// How many plies the dataset holds at the end of the present round.
    fn round_end(&self) -> u64 {
        self.dataset.plies(0..self.progress.learnt)
            + schedule::round_plies(self.trainer.network.experience)
    }

    /// Plays what the round lacks, until `deadline`.
    fn play(&mut self, deadline: f64) -> Result<(), TrainError> {
        let (end, (opened, before)) = (self.round_end(), self.opened);
        let seconds = || before + opened.elapsed().as_secs_f64();
        let (dataset, progress) = (&mut self.dataset, &mut self.progress);
        let least = if progress.rounds == 0 { MIN_GAMES } else { 0 };
        let is_done = |dataset: &Dataset| {
            dataset.len() >= least
                && (dataset.plies(0..dataset.len()) >= end || seconds() >= deadline)
        };
        if is_done(dataset) {
            return Ok(());
        }
        let evaluation = Evaluation::of(Some(Arc::new(self.trainer.network.clone())));
        let (mut kept, mut played, mut has_samples) = (Ok(()), 0, false);
        self.self_play
            .play(&evaluation, dataset.len() as u64, &mut |game| {
                (played, has_samples) = (played + 1, has_samples || game.has_samples());
                if kept.is_ok() {
                    kept = Packed::new(&game).map_or(Ok(()), |packed| dataset.add(&packed));
                }
                if kept.is_ok() && seconds() > progress.seconds + SAVE_EVERY {
                    progress.seconds = seconds();
                    kept = self.directory.save_progress(progress);
                }
                (self.report)(Event::Game {
                    round: progress.rounds + 1,
                    games: dataset.len() as u64,
                    seconds: seconds(),
                });
                let is_barren = !has_samples && played >= MIN_GAMES;
                if kept.is_err() || is_barren || is_done(dataset) || self.run.signals.is_stopped() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        if !has_samples && played >= MIN_GAMES {
            return Err(TrainError::NoSamples(self.run.variant.id().into()));
        }
        kept
    }

    /// Learns from the round's games, and returns the seconds that it took.
    fn fit(&mut self) -> Result<f64, TrainError> {
        let (began, first) = (self.seconds(), self.progress.learnt);
        let end = self.dataset.games_for(self.round_end()).max(first + 1);
        // A few games that other threads finished late are no round of their own.
        let end = if self.dataset.len() - end <= self.run.threads.get() {
            self.dataset.len()
        } else {
            end
        };
        let fitted = self.trainer.learn(
            &self.dataset,
            first..end,
            self.run.seed,
            self.run.threads.get(),
        )?;
        self.directory
            .write(Checkpoint::Latest, &self.trainer.network)?;
        (self.progress.rounds, self.progress.learnt) =
            (self.progress.rounds.saturating_add(1), end);
        self.save_progress()?;
        let (plies, seconds) = (self.dataset.plies(0..end), self.seconds() - began);
        (self.report)(Event::Fitted {
            round: self.progress.rounds,
            positions: fitted.positions,
            derived_loss: fitted.losses[0],
            network_loss: fitted.losses[1],
            plies,
            seconds,
        });
        Ok(seconds)
    }

    /// Tests the latest network, if it is new, and makes it the output if it is stronger than the start.
    fn test(&mut self, deadline: f64) -> Result<(), TrainError> {
        let round = self.progress.rounds;
        if self.progress.tested == round {
            return Ok(());
        }
        let candidate = Arc::new(self.trainer.network.clone());
        let matches = self.run.matches(self.run.seed.wrapping_add(round.into()));
        let tally = matches.test(&candidate, self.start.as_ref(), &mut || {
            self.seconds() < deadline
        })?;
        self.obey_stop()?;
        let elo = tally.pairs.elo();
        let kept = elo.superiority >= CONFIDENCE;
        if kept {
            self.directory.write(Checkpoint::Best, &candidate)?;
            save(&self.run.output, &candidate.to_bytes())?;
            self.progress.elo = Some(elo.value);
        }
        (self.report)(Event::Tested {
            round,
            games: tally.games(),
            elo,
            kept,
        });
        self.progress.tested = round;
        self.save_progress()
    }
}
