//! Sharing a plan's games out among workers, and gathering them in.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::archive::GameFiles;
use super::error::MatchError;
use super::folder::Folder;
use super::instance::Instance;
use super::log::Header;
use super::openings::{Opening, OpeningSearch, OpeningSource};
use super::plan::{Plan, Schedule, Slot};
use super::played::Played;
use super::referee::Referee;
use super::shard::Shard;
use super::standings::Standings;
use crate::position::Game;
use crate::search::Signals;
use crate::search::mate::STACK_BYTES;

/// Which of a plan's games to play, and by what means. None of it changes any game.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// For each contest and each two players, over all shards.
    pub games: u64,
    pub shard: Shard,
    /// How many games are played at once.
    pub concurrency: NonZeroUsize,
    /// The folder to log in, and to resume from.
    pub out: Option<PathBuf>,
    /// Game files to keep in that folder beside the log.
    pub files: Option<GameFiles>,
    /// How long an external program may take over anything that has no clock.
    pub timeout: Duration,
    /// Copies all that external programs hear and say to standard error.
    pub trace: bool,
    /// Once it is stopped, games in progress are dropped and no more begin.
    pub signals: Signals,
}

impl Run {
    /// The whole match, on every core, with no log.
    pub fn new(games: u64) -> Run {
        Run {
            games,
            shard: Shard::WHOLE,
            concurrency: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            out: None,
            files: None,
            timeout: Duration::from_secs(60),
            trace: false,
            signals: Signals::default(),
        }
    }
}

/// What the caller of [`run`] hears of each game.
pub(crate) struct Progress<'a> {
    pub played: &'a Played,
    /// With that game added.
    pub standings: &'a Standings,
    /// Whether the game comes from the log of an earlier run.
    pub resumed: bool,
}

/// Plays the games that the folder does not hold yet.
///
/// `report` hears once of every game, on the calling thread: first of those in the log, then of
/// each new one when it is safely logged, in the order that they finish. If it breaks, games in
/// progress are dropped and the standings so far are returned.
pub(crate) fn run(
    plan: &Plan,
    run: &Run,
    report: &mut dyn FnMut(Progress<'_>) -> ControlFlow<()>,
) -> Result<Standings, MatchError> {
    plan.check()?;
    let schedule = plan.schedule();
    let instances = || -> Vec<_> {
        plan.terms
            .players
            .iter()
            .map(|player| Instance::new(player, run.timeout, run.trace, &run.signals))
            .collect()
    };
    let mut tried = Some(check_engines(plan, &schedule, instances())?);

    let mut standings = Standings::new(plan, run.shard, run.games);
    let cancelled: Vec<_> = schedule
        .pairings
        .iter()
        .map(|_| AtomicBool::new(false))
        .collect();
    let cancel_all = || cancelled.iter().for_each(|flag| flag.store(true, Relaxed));
    let mut count = |standings: &mut Standings, played: &Played, resumed| {
        if standings.add(played)
            && report(Progress {
                played,
                standings,
                resumed,
            })
            .is_break()
        {
            cancel_all();
        }
        let pairing = schedule.slot(played.game).pairing;
        cancelled[pairing].fetch_or(standings.pairings[pairing].is_over(), Relaxed);
    };
    let mut recount = |played: &Played| count(&mut standings, played, true);
    let open = |out: &PathBuf| {
        Folder::open(
            out,
            plan,
            &Header::new(plan, run.shard),
            run.files,
            &mut recount,
        )
    };
    let mut folder = run.out.as_ref().map(open).transpose()?;

    let workers = standings
        .planned()
        .saturating_sub(standings.finished)
        .min(run.concurrency.get() as u64);
    let queue = Mutex::new(Queue::new(plan, standings.clone(), &cancelled));
    let mut failure = None;
    thread::scope(|scope| {
        let (finished, arrivals) = mpsc::sync_channel(workers as usize);
        for _ in 0..workers {
            let (mut instances, finished) =
                (tried.take().unwrap_or_else(instances), finished.clone());
            let (queue, schedule, cancelled) = (&queue, &schedule, &cancelled);
            let work = move || {
                let mut search = OpeningSearch::default();
                while let Some((slot, opening)) =
                    queue.lock().ok().and_then(|mut queue| queue.next())
                {
                    let pairing = schedule.pairings[slot.pairing];
                    let places = [pairing.players[slot.leg], pairing.players[1 - slot.leg]];
                    let referee = Referee::new(
                        &plan.terms,
                        &mut instances,
                        places,
                        opening.game(&mut search),
                    );
                    let name = &plan.contests[pairing.contest].name;
                    let played =
                        referee.play(schedule.number(slot), name, &cancelled[slot.pairing]);
                    if run.signals.is_stopped()
                        || played.is_some_and(|played| finished.send(played).is_err())
                    {
                        break;
                    }
                }
            };
            if let Err(error) = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
            {
                failure = Some(MatchError::Refused(format!(
                    "cannot start {workers} workers: {error}"
                )));
                cancel_all();
                break;
            }
        }
        drop(finished);
        for played in arrivals {
            let mut saved = || count(&mut standings, &played, false);
            match &mut folder {
                None => saved(),
                Some(folder) => {
                    if let Err(error) = folder.append(&played, saved) {
                        failure.get_or_insert(error);
                        cancel_all();
                    }
                }
            }
        }
    });
    failure.map_or_else(|| folder.as_mut().map_or(Ok(()), Folder::sync), Err)?;
    Ok(standings.close())
}

/// Has every player get ready for every variant, so that a wrong command or option is an error at
/// once and not a match of forfeits.
fn check_engines<'a>(
    plan: &Plan,
    schedule: &Schedule,
    mut instances: Vec<Instance<'a>>,
) -> Result<Vec<Instance<'a>>, MatchError> {
    for pairing in &schedule.pairings {
        let game = Game::new(plan.contests[pairing.contest].starts[0].clone());
        Referee::new(&plan.terms, &mut instances, pairing.players, game)
            .dry_run()
            .map_err(|(side, fault)| MatchError::Engine {
                name: plan.terms.players[pairing.players[side.index()]]
                    .name
                    .clone(),
                fault,
            })?;
    }
    Ok(instances)
}

/// The games yet to be handed out, in the order of their numbers.
struct Queue<'a> {
    schedule: Schedule,
    /// What the log held at the start.
    known: Standings,
    cancelled: &'a [AtomicBool],
    number: u64,
    /// For each contest, and for each of its starts that differs.
    sources: Vec<Vec<CachedSource>>,
}

struct CachedSource {
    source: OpeningSource,
    /// The latest round's opening, which all its pairings share.
    latest: Option<(u64, Arc<Opening>)>,
}

impl<'a> Queue<'a> {
    fn new(plan: &Plan, known: Standings, cancelled: &'a [AtomicBool]) -> Self {
        let cached = |start| CachedSource {
            source: OpeningSource::new(start, &plan.terms.openings, plan.terms.seed),
            latest: None,
        };
        let sources = plan.contests.iter().map(|contest| {
            let [first, second] = &contest.starts;
            let alike = first.variant().is(second.variant()) && first.key() == second.key();
            contest.starts[..if alike { 1 } else { 2 }]
                .iter()
                .map(cached)
                .collect()
        });
        Queue {
            schedule: plan.schedule(),
            known,
            cancelled,
            number: 0,
            sources: sources.collect(),
        }
    }

    fn next(&mut self) -> Option<(Slot, Arc<Opening>)> {
        loop {
            self.number += 1;
            let slot = self.schedule.slot(self.number);
            if slot.round >= self.known.rounds()
                || self.cancelled.iter().all(|flag| flag.load(Relaxed))
            {
                return None;
            }
            if self.known.lacks(slot) && !self.cancelled[slot.pairing].load(Relaxed) {
                let sources = &mut self.sources[self.schedule.pairings[slot.pairing].contest];
                let index = slot.leg % sources.len();
                let CachedSource { source, latest } = &mut sources[index];
                latest.take_if(|(round, _)| *round != slot.round);
                let (_, opening) = latest
                    .get_or_insert_with(|| (slot.round, Arc::new(source.opening(slot.round))));
                return Some((slot, Arc::clone(opening)));
            }
        }
    }
}
