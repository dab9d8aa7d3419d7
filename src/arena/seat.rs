//! A player at one worker's board: the built-in engine, or a program that is started when needed.

use std::time::{Duration, Instant};

use super::Player;
use crate::definition::Side;
use crate::position::Game;
use crate::protocol::{Answer, Budget, Client, Fault, Reply};
use crate::search::{Clock, Engine, Limits};

/// What the built-in engine keeps back from its clock, for a busy machine.
const OVERHEAD: Duration = Duration::from_millis(30);

enum Mind {
    BuiltIn(Engine),
    External(Box<Client>),
}

pub(super) struct Seat<'a> {
    pub player: &'a Player,
    /// How long a program may take over anything that has no clock.
    pub timeout: Duration,
    trace: bool,
    mind: Option<Mind>,
}

impl<'a> Seat<'a> {
    pub fn new(player: &'a Player, timeout: Duration, trace: bool) -> Self {
        Seat {
            player,
            timeout,
            trace,
            mind: None,
        }
    }

    fn start(&self) -> Result<Mind, Fault> {
        let Player {
            name,
            launch,
            level,
            hash,
            threads,
            ..
        } = self.player;
        if let Some(launch) = launch {
            let trace = self.trace.then_some(name.as_str());
            let client = Client::start(launch, (*hash, *threads), self.timeout, trace)?;
            return Ok(Mind::External(Box::new(client)));
        }
        let mut engine = Engine::new();
        if let Some(hash) = *hash {
            let too_much = |_| Fault::Unfit(format!("cannot get {hash} MiB for its hash table"));
            engine.set_hash(hash as usize).map_err(too_much)?;
        }
        engine.set_threads(threads.unwrap_or(1) as usize);
        engine.set_evaluation(self.player.evaluation.clone());
        engine.set_level(level.unwrap_or(u8::MAX));
        Ok(Mind::BuiltIn(engine))
    }

    /// Readies the player for a game that owes nothing to earlier ones.
    pub fn begin(&mut self, game: &Game, budget: &Budget, seed: u64) -> Result<(), Fault> {
        let begin = |mut mind| {
            match &mut mind {
                Mind::BuiltIn(engine) => {
                    engine.clear();
                    engine.set_seed(seed);
                }
                Mind::External(client) => client.begin(game, budget)?,
            }
            Ok(mind)
        };
        // A program that died after its last game has not yet lost this one.
        self.mind = Some(match self.mind.take().map(begin) {
            Some(Ok(mind)) => mind,
            _ => begin(self.start()?)?,
        });
        Ok(())
    }

    pub fn think(&mut self, game: &Game, budget: &Budget) -> Result<Reply, Fault> {
        match self.mind.as_mut().expect("the game has begun") {
            Mind::BuiltIn(engine) => Ok(search(engine, game, budget)),
            Mind::External(client) => client.think(game, budget),
        }
    }

    pub fn end(&mut self, side: Side, winner: Option<Side>) {
        if let Some(Mind::External(client)) = &mut self.mind
            && !client.end(side, winner)
        {
            self.leave();
        }
    }

    /// Kills a program that has misbehaved. The next game starts it afresh.
    pub fn eject(&mut self) {
        self.mind.take_if(|mind| matches!(mind, Mind::External(_)));
    }

    fn leave(&mut self) {
        if let Some(Mind::External(client)) = self.mind.take() {
            client.quit();
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.leave();
    }
}

fn search(engine: &mut Engine, game: &Game, budget: &Budget) -> Reply {
    let (started, turn) = (Instant::now(), Some(game.position().turn()));
    if game
        .declaration()
        .is_some_and(|outcome| outcome.winner() == turn)
    {
        return Reply {
            answer: Answer::Claim(turn, String::new()),
            score: None,
            elapsed: Duration::ZERO,
        };
    }
    let limits = Limits {
        depth: budget.depth.map(u32::from),
        nodes: budget.nodes,
        time: budget.time,
        clock: budget.clock.map(|timer| Clock {
            remaining: timer.remaining,
            increment: timer.allotment.increment,
            byoyomi: timer.allotment.byoyomi,
            moves_to_go: timer.moves_to_go(),
        }),
        overhead: OVERHEAD,
        ..Limits::default()
    };
    let analysis = engine.search(game, &limits);
    Reply {
        answer: analysis.best().map_or(Answer::Resign, Answer::Move),
        score: analysis.lines().first().map(|line| line.score()),
        elapsed: started.elapsed(),
    }
}
