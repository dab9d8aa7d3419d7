//! A match's settings, and the plan that they make.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::player::Player;
use super::results::{Event, Progress, Results};
use super::time_control::TimeControl;
use crate::api::WorkError;
use crate::arena::{
    self, Adjudication, Contest, Effort, GameFiles, OpeningFile, Openings, Plan, Run, Shard, Sprt,
    Terms, USUAL_PLIES,
};
use crate::definition::{DefinitionError, Loaded};
use crate::position::{self, Position};
use crate::protocol::MAX_TIME;
use crate::record::Format;
use crate::search::Signals;
use crate::variant::Variant;

const USUAL_NODES: u64 = 10_000;
const USUAL_CLOCK: &str = "5+0.05";
const MAX_GAMES: u64 = 1 << 40;
const MAX_OPENING_PLIES: u32 = 1_000;

/// What to play, and how. Each opening is played twice, with the sides changed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The built-in engine makes up the number to two. More play a round robin.
    pub players: Vec<Player>,
    /// Whether the first player meets each of the others, who do not meet.
    pub gauntlet: bool,
    /// For each variant and each two players, rounded up to pairs; 100 by default.
    pub games: u64,
    /// Nodes a move, for the players that have no limit of their own. With no limit at all, they get 10,000 nodes, or
    /// `5+0.05` if one is an outside program.
    pub nodes: Option<u64>,
    /// Depth a move, likewise. More than 255 counts as 255.
    pub depth: Option<u32>,
    /// Their clock, likewise.
    pub time_control: Option<TimeControl>,
    /// How far a move may overstep its clock.
    pub margin: Duration,
    /// How long an outside program may take over anything that has no clock.
    pub timeout: Duration,
    /// A file of records or positions to begin from. Without one, openings are random.
    pub openings: Option<PathBuf>,
    /// The length of a random opening, 6 by default, or the most to take of one from a file.
    pub opening_plies: Option<u32>,
    /// Whether random openings that a short search finds lopsided are left out, as by default.
    pub balanced_openings: bool,
    /// When games are cut short.
    pub adjudication: Adjudication,
    /// A test that ends the match early.
    pub sprt: Option<Sprt>,
    /// Chooses the openings, and the seeds that players get.
    pub seed: u64,
    /// Games at once. By default the players' threads fill all cores.
    pub concurrency: Option<NonZeroUsize>,
    /// Where the games and a log are kept. The same match then resumes.
    pub folder: Option<PathBuf>,
    /// The format of the games there. By default it is KIF where that holds the variant, and otherwise PGN.
    pub format: Option<Format>,
    pub(crate) shard: Shard,
    pub(crate) trace: bool,
    pub(crate) starts: Vec<Position>,
    pub(crate) armies: Armies,
}

/// The variants of a cross or a league.
#[derive(Clone, Debug, Default)]
pub(crate) struct Armies {
    pub rules: Vec<Loaded>,
    pub board: Option<String>,
    /// Changes to each cross, as `KEY=VALUE`.
    pub changes: Vec<String>,
}

impl Armies {
    fn is_league(&self) -> bool {
        self.rules.len() > 2
    }

    fn cross(&self, first: usize, second: usize) -> Result<Variant, DefinitionError> {
        let both = position::cross(
            &self.rules[first],
            &self.rules[second],
            self.board.as_deref(),
        )?;
        match self.changes.is_empty() {
            true => Ok(both.variant),
            false => Variant::from_loaded(both.rules.with_settings("--set", &self.changes)?),
        }
    }
}

impl Match {
    /// A match from each of some positions, which are of different variants.
    pub fn new(starts: impl IntoIterator<Item = Position>) -> Match {
        Match {
            players: Vec::new(),
            gauntlet: false,
            games: 100,
            nodes: None,
            depth: None,
            time_control: None,
            margin: Duration::from_millis(100),
            timeout: Run::new(0).timeout,
            openings: None,
            opening_plies: None,
            balanced_openings: true,
            adjudication: Adjudication::default(),
            sprt: None,
            seed: 0,
            concurrency: None,
            folder: None,
            format: None,
            shard: Shard::WHOLE,
            trace: false,
            starts: starts.into_iter().collect(),
            armies: Armies::default(),
        }
    }

    /// One variant's army and rules against another's, on a `board` as in [`Variant::cross`]. The first player has the
    /// first army. More than two play a league, with one player for all or one for each.
    pub fn cross(armies: &[Variant], board: Option<&str>) -> Result<Match, DefinitionError> {
        Ok(Match {
            armies: Armies {
                rules: armies
                    .iter()
                    .map(Variant::rules)
                    .collect::<Result<_, _>>()?,
                board: board.map(str::to_owned),
                changes: Vec::new(),
            },
            ..Match::new([])
        })
    }

    /// Plays the match.
    pub fn run(&self) -> Result<Results, WorkError> {
        self.run_with(&Signals::default(), &mut |_| {})
    }

    /// `report` is called on this thread. A match that is stopped drops the games in progress, and gives the results
    /// so far.
    pub fn run_with(
        &self,
        signals: &Signals,
        report: &mut dyn FnMut(Event<'_>),
    ) -> Result<Results, WorkError> {
        let plan = self.plan(&mut |warning| report(Event::Warning(warning)))?;
        let usual = Run::new(self.games);
        let threads = plan
            .terms
            .players
            .iter()
            .filter_map(|player| player.threads)
            .max();
        let fitting = NonZeroUsize::new(usual.concurrency.get() / threads.unwrap_or(1) as usize);
        let run = Run {
            shard: self.shard,
            concurrency: self.concurrency.or(fitting).unwrap_or(NonZeroUsize::MIN),
            out: self.folder.clone(),
            files: Some(self.format.map_or(GameFiles::Usual, GameFiles::In)),
            // A deadline must fit in an `Instant`.
            timeout: self.timeout.min(MAX_TIME),
            trace: self.trace,
            signals: signals.clone(),
            ..usual
        };
        let standings = arena::run(&plan, &run, &mut |update| {
            report(Event::Game(Progress {
                plan: &plan,
                update,
            }));
            ControlFlow::Continue(())
        });
        Ok(Results {
            standings: standings.map_err(WorkError::new)?,
            plan,
        })
    }

    fn plan(&self, warn: &mut dyn FnMut(&str)) -> Result<Plan, WorkError> {
        let contests = self.contests().map_err(WorkError::new)?;
        let refuse = |reason: &str| Err(WorkError::new(reason));
        let Some(first) = contests.first() else {
            return refuse("a match needs a variant, or two armies");
        };
        if self.games > MAX_GAMES || self.opening_plies > Some(MAX_OPENING_PLIES) {
            return refuse("a match has at most 2^40 games, and openings of at most 1,000 plies");
        } else if self.adjudication.score_moves == 0 {
            return refuse("scores must agree for at least one move");
        }
        let terms = Terms {
            openings: self.openings(first.starts[0].variant(), warn)?,
            players: self.players(&contests)?,
            gauntlet: self.gauntlet,
            adjudication: self.adjudication,
            seed: self.seed,
            sprt: self.sprt,
            margin_ms: self.margin.as_millis().try_into().unwrap_or(u32::MAX),
        };
        Ok(Plan { contests, terms })
    }

    fn contests(&self) -> Result<Vec<Contest>, DefinitionError> {
        let (armies, count) = (&self.armies, self.armies.rules.len());
        let firsts = 0..if self.gauntlet { 1 } else { count };
        let pairs = firsts.flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        let crosses = pairs.map(|players @ [a, b]| {
            Ok(Contest {
                players: armies.is_league().then_some(players),
                ..Contest::cross([armies.cross(a, b)?, armies.cross(b, a)?])
            })
        });
        self.starts
            .iter()
            .cloned()
            .map(Contest::new)
            .map(Ok)
            .chain(crosses)
            .collect()
    }

    /// The players, as many as there are seats.
    fn seated(&self) -> Result<Vec<Player>, WorkError> {
        let (mut players, armies) = (self.players.clone(), self.armies.rules.len());
        // Ratings tell of the armies only if the players are alike.
        if self.armies.is_league() && players.windows(2).all(|two| two[0] == two[1]) {
            players = vec![players.pop().unwrap_or_default(); armies];
        }
        players.resize_with(players.len().max(2), Player::default);
        match armies {
            _ if armies == 0 || players.len() == armies => Ok(players),
            2 => Err(WorkError::new(
                "a cross of two armies takes two engines at most",
            )),
            _ => Err(WorkError::new(
                "a league takes one engine for all its armies, or one for each",
            )),
        }
    }

    fn players(&self, contests: &[Contest]) -> Result<Vec<arena::Player>, WorkError> {
        let variants = || {
            contests
                .iter()
                .flat_map(|contest| &contest.starts)
                .map(Position::variant)
        };
        let players = self
            .seated()?
            .into_iter()
            .map(|player| player.equipped(variants()));
        let mut players = players.collect::<Result<Vec<_>, _>>()?;
        let (mut nodes, mut clock) = (self.nodes, self.time_control);
        if nodes.is_none() && self.depth.is_none() && clock.is_none() {
            match players.iter().any(|player| player.launch.is_some()) {
                true => clock = Some(USUAL_CLOCK.parse()?),
                false => nodes = Some(USUAL_NODES),
            }
        }
        let effort = Effort {
            nodes,
            depth: self.depth.map(|depth| depth.try_into().unwrap_or(u8::MAX)),
            tc: clock.map(|clock| clock.0),
        };
        for index in 0..players.len() {
            if players[index].effort == Effort::default() {
                players[index].effort = effort;
            }
            if let Some(army) = self.armies.rules.get(index) {
                players[index].name += &format!(" as {}", army.definition.id);
            }
            if players[..index]
                .iter()
                .any(|other| other.name == players[index].name)
            {
                players[index].name += &format!(" #{}", index + 1);
            }
        }
        Ok(players)
    }

    /// `variant` is for records that name none.
    fn openings(
        &self,
        variant: &Variant,
        warn: &mut dyn FnMut(&str),
    ) -> Result<Openings, WorkError> {
        let (openings, count) = match &self.openings {
            None => {
                let plies = self.opening_plies.unwrap_or(USUAL_PLIES);
                let level = self.balanced_openings;
                (
                    Openings::Random { plies, level },
                    if plies == 0 { 1 } else { u64::MAX },
                )
            }
            Some(path) => {
                let unread =
                    |error| WorkError::new(format!("cannot read {}: {error}", path.display()));
                let file = std::fs::read(path).map_err(unread)?;
                let (book, warnings) =
                    OpeningFile::read(&file, variant, self.opening_plies, self.seed)
                        .map_err(WorkError::new)?;
                warnings.iter().for_each(|warning| warn(warning));
                let count = book.count as u64;
                (Openings::Book(book), count)
            }
        };
        if (1..self.games.div_ceil(2)).contains(&count) {
            let games = 2 * count;
            warn(&format!(
                "openings repeat after {games} games, and a game that is played again counts only once"
            ));
        }
        Ok(openings)
    }
}
