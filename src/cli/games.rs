//! The games that `book` and `puzzles` draw on: those of some files, or self-play.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};

use super::evaluation::Eval;
use super::output::note;
use super::variant_args::Settings;
use super::{interrupt, pool, source};
use crate::definition::Side;
use crate::lab::selfplay::SelfPlay;
use crate::position::{Game, Position};
use crate::record::{GameResult, Record};
use crate::search::{Engine, Signals};
use crate::variant::Variant;

/// A small table, since it is cleared for each of many short searches.
const HASH_MIB: usize = 1;
const SELF_PLAY_GAMES: usize = 200;

#[derive(clap::Args)]
pub(super) struct Games {
    /// Files of games, or one variant for the engine to play against itself
    #[arg(value_name = "VARIANT|RECORDS", required = true)]
    pub names: Vec<String>,
    /// The variant of records that name none
    #[arg(long, value_name = "VARIANT")]
    variant: Option<String>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    eval: Eval,
    /// The most games to use [default: all of the files', or 200 of self-play]
    #[arg(long, value_name = "N")]
    games: Option<NonZeroUsize>,
    /// Chooses the games of self-play
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Work on this many games at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
}

/// Each with the name of its source.
type Records<'a> = Box<dyn Iterator<Item = anyhow::Result<(String, Record)>> + 'a>;

/// Where the games come from, and their one variant.
pub(super) struct Supply<'a> {
    args: &'a Games,
    pub variant: Variant,
    /// The most, without `--games`.
    pub self_play_games: usize,
    /// `None` for self-play.
    recorded: Option<Records<'a>>,
}

pub(super) struct Sample {
    pub game: Game,
    pub winner: Option<Side>,
    /// Such as `games.pgn, game 3`.
    pub source: String,
}

impl Games {
    pub fn open(&self) -> anyhow::Result<Supply<'_>> {
        if let [name] = &self.names[..]
            && !source::is_record(name)
        {
            ensure!(
                self.variant.is_none(),
                "--variant is for a record file, and `{name}` is a variant"
            );
            return Ok(Supply {
                args: self,
                variant: self.settings.variant(name)?,
                self_play_games: SELF_PLAY_GAMES,
                recorded: None,
            });
        }
        let given = (self.settings).optional(self.variant.as_deref(), "the records' --variant")?;
        let for_reading = given.clone();
        let files = self.names.iter().map(Path::new);
        let mut records = files.flat_map(move |path| read(path, for_reading.as_ref()));
        let first = records.next().context("there is no game to read")??;
        Ok(Supply {
            args: self,
            variant: given.unwrap_or_else(|| first.1.position_at(0).variant().clone()),
            self_play_games: 0,
            recorded: Some(Box::new([Ok(first)].into_iter().chain(records))),
        })
    }
}

/// A file that cannot be opened is an error. A faulty game is only left out, as large collections have some.
fn read<'a>(path: &'a Path, variant: Option<&Variant>) -> Records<'a> {
    let games = match source::open(path, variant) {
        Ok(games) => games,
        Err(error) => return Box::new([Err(error)].into_iter()),
    };
    let name = path.file_name().unwrap_or_default().display();
    Box::new(
        (1u64..)
            .zip(games)
            .filter_map(move |(number, found)| match found {
                Ok(record) => Some(Ok((format!("{name}, game {number}"), record))),
                Err(fault) => {
                    note(format!(
                        "warning: {}; the game is left out",
                        source::locate(path, &fault)
                    ));
                    None
                }
            }),
    )
}

impl Supply<'_> {
    /// Has each game made or read, and `work` done on it, on several threads. `take` gets the results in the
    /// games' order, so that the number of threads changes nothing. Ctrl-C is an error.
    pub fn each<T: Send>(
        self,
        selfplay: SelfPlay,
        work: impl Fn(Sample, &mut Engine, &Signals) -> T + Sync,
        take: impl FnMut(T) -> anyhow::Result<ControlFlow<()>>,
    ) -> anyhow::Result<()> {
        let Supply {
            args,
            variant,
            self_play_games,
            mut recorded,
        } = self;
        let evaluation = args.eval.fitting([&variant])?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = args.concurrency.map_or(cores, usize::from);
        let usual = if recorded.is_some() {
            usize::MAX
        } else {
            self_play_games
        };
        let most = args.games.map_or(usual, usize::from);
        let (start, signals) = (Position::start(&variant), interrupt::signals());
        let engine = |_| {
            let mut engine = Engine::new();
            engine
                .set_hash(HASH_MIB)
                .context("there is no room for a table")?;
            engine.set_evaluation(evaluation.clone());
            Ok(engine)
        };
        let engines = (0..threads).map(engine).collect::<anyhow::Result<_>>()?;
        // A job without a sample is a game to play.
        let jobs = std::iter::from_fn(|| match &mut recorded {
            Some(records) => Some(next_sample(records, &variant).transpose()?.map(Some)),
            None => Some(Ok(None)),
        });
        let serve = |engine: &mut Engine, index: usize, sample: Option<Sample>| {
            let sample = sample.unwrap_or_else(|| {
                let game = selfplay.game(&start, index as u64, engine, &signals);
                Sample {
                    winner: game.outcome().and_then(|outcome| outcome.winner()),
                    source: format!("self-play, game {}", index + 1),
                    game,
                }
            });
            work(sample, engine, &signals)
        };
        pool::in_order(engines, jobs.take(most), &signals, serve, take)
    }
}

/// The next game that is played by `variant`'s rules.
fn next_sample(
    records: &mut impl Iterator<Item = anyhow::Result<(String, Record)>>,
    variant: &Variant,
) -> anyhow::Result<Option<Sample>> {
    for found in records {
        let (source, record) = found?;
        let game = record.game();
        let own = game.start().variant();
        if !own.is(variant) && own.play_hash() != variant.play_hash() {
            let (own, wanted) = (own.id(), variant.id());
            note(format!(
                "warning: {source} is left out: its rules are those of `{own}`, not of `{wanted}`"
            ));
            continue;
        }
        let winner = match record.ending().map(|ending| ending.result) {
            Some(GameResult::Win(side)) => Some(side),
            _ => None,
        };
        return Ok(Some(Sample {
            game,
            winner,
            source,
        }));
    }
    Ok(None)
}
