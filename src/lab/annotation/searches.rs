//! The searches behind a review.
//!
//! A move is compared with the best one by searching the positions after each with the same limits. Every search
//! begins with an empty table, so that neither profits from an earlier one and the order of work does not matter.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::judgement::{Assessment, Judgement};
use crate::position::{Game, Move};
use crate::record::{Record, Step};
use crate::search::mate::STACK_BYTES;
use crate::search::{Engine, Limits, Score, Signals};

/// How much of a better line is shown.
const LINE_PLIES: usize = 8;
/// Each further look has so many times the nodes and the time of the one before, or so many more plies.
const DEEPER_TIMES: u32 = 4;
const DEEPER_PLIES: u32 = 2;

/// The main line, as far as it is legal.
pub(crate) fn judged_plies(record: &Record) -> impl Iterator<Item = &Step> {
    record.plies().take_while(|step| !step.is_foul())
}

/// Judges each of the [`judged_plies`], on a thread for each engine. After a stop the result means nothing.
pub(crate) fn judge_game(
    record: &Record,
    engines: &mut [Engine],
    limits: &Limits,
    signals: &Signals,
    on_ply: &(dyn Fn() + Sync),
) -> std::io::Result<Vec<Judgement>> {
    let steps: Vec<&Step> = judged_plies(record).collect();
    // The position after one move is the position before the next.
    let assessments: Vec<OnceLock<Assessment>> = vec![OnceLock::new(); steps.len() + 1];
    let judgements: Vec<OnceLock<Judgement>> = steps.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = |engine: &mut Engine| {
        let mut searcher = Searcher { engine, signals };
        let (mut game, mut at) = (record.game_at(0), 0);
        loop {
            let ply = next.fetch_add(1, Relaxed);
            if ply >= steps.len() || signals.is_stopped() {
                return;
            }
            steps[at..ply]
                .iter()
                .for_each(|step| step.advance(&mut game));
            at = ply;
            let mut then = game.clone();
            steps[ply].advance(&mut then);
            // The later one first, since another thread may be at the earlier one.
            let after = assessments[ply + 1].get_or_init(|| searcher.assess(&then, limits));
            let before = assessments[ply].get_or_init(|| searcher.assess(&game, limits));
            let played = steps[ply].legal();
            let mut judgement = searcher.compare(&game, played, [before, after], limits);
            // A short search misses faults as often as it imagines them, so a doubt is enough for a second look.
            // Only what that faults gets a third.
            let mut limits = limits.clone();
            for goes_on in [Judgement::is_doubtful, Judgement::is_faulted] {
                if goes_on(&judgement) {
                    limits = deeper(&limits);
                    let [before, after] = [&game, &then].map(|game| searcher.assess(game, &limits));
                    judgement = searcher.compare(&game, played, [&before, &after], &limits);
                }
            }
            let _ = judgements[ply].set(judgement);
            on_ply();
        }
    };
    std::thread::scope(|scope| {
        engines.iter_mut().try_for_each(|engine| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, || work(engine)).map(drop)
        })
    })?;
    Ok(judgements
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect())
}

fn deeper(limits: &Limits) -> Limits {
    Limits {
        depth: limits.depth.map(|depth| depth.saturating_add(DEEPER_PLIES)),
        nodes: limits
            .nodes
            .map(|nodes| nodes.saturating_mul(DEEPER_TIMES.into())),
        time: limits.time.map(|time| time.saturating_mul(DEEPER_TIMES)),
        ..Limits::default()
    }
}

struct Searcher<'a> {
    engine: &'a mut Engine,
    signals: &'a Signals,
}

impl Searcher<'_> {
    fn assess(&mut self, game: &Game, limits: &Limits) -> Assessment {
        let turn = game.position().turn();
        if game.declaration().is_some_and(|won| won.winner().is_some()) {
            return Assessment::new(Score::Mate(1).for_first(turn), None, Vec::new());
        }
        self.engine.clear();
        let analysis = self
            .engine
            .search_with(game, limits, self.signals, &mut |_| {});
        let line = analysis.lines().first().map(|line| line.moves());
        let line = line.unwrap_or_default().iter().copied().take(LINE_PLIES);
        let winner = game.outcome().and_then(|outcome| outcome.winner());
        Assessment::new(analysis.score(game).for_first(turn), winner, line.collect())
    }

    /// `played` is `None` for a null move, which is never faulted.
    fn compare(
        &mut self,
        game: &Game,
        played: Option<Move>,
        [before, after]: [&Assessment; 2],
        limits: &Limits,
    ) -> Judgement {
        let (mover, mut other) = (game.position().turn(), game.clone());
        let differs = |&&best: &&Move| played.is_some_and(|played| played != best);
        match before.line.first().filter(differs) {
            Some(&best) if other.play(best).is_ok() => {
                let better = self.assess(&other, limits);
                let line = [best].into_iter().chain(better.line.iter().copied());
                Judgement::new(mover, line.take(LINE_PLIES).collect(), &better, after)
            }
            _ => Judgement::new(mover, before.line.clone(), after, after),
        }
    }
}
