//! Where games begin: positions from a file, or short random walks from the start.

use std::sync::OnceLock;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::opening_file::{OpeningFile, USUAL_PLIES};
use super::sampling::Sampling;
use crate::eval::Evaluation;
use crate::position::{Game, Move, Position};
use crate::search::{Engine, Limits, Score};
use crate::variant::keys::mix;

/// How many walks are drawn for one level opening. If none is level, the nearest is taken.
const CANDIDATES: usize = 12;
/// An opening is level if a search of so many nodes scores it within so many centipawns of the start.
const SEARCH_NODES: u64 = 2_000;
const LEVEL: i32 = 100;
/// The bits that remember which positions have been used.
const SEEN_BITS: usize = 1 << 24;
/// After so many used positions in a row, walks grow by a ply, at most [`MOST_EXTRA`] times.
const TRIES_PER_LENGTH: u32 = 48;
const MOST_EXTRA: u32 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Openings {
    /// Distinct positions after so many random plies; with `level`, only roughly level ones.
    Random {
        plies: u32,
        level: bool,
    },
    Book(OpeningFile),
    Sampled(Sampling),
}

impl Default for Openings {
    fn default() -> Openings {
        Openings::Random {
            plies: USUAL_PLIES,
            level: true,
        }
    }
}

/// One round's opening. The costly choice among candidates is left to the first game that needs it.
pub(super) struct Opening {
    candidates: Vec<Game>,
    /// The start's score for the first side, where candidates are to be near it.
    start_score: i32,
    chosen: OnceLock<usize>,
    /// How the game goes on from the one candidate, and with what seed.
    sampling: Option<(Sampling, u64)>,
}

impl Opening {
    pub fn game(&self, search: &mut OpeningSearch) -> Game {
        if let Some((sampling, seed)) = self.sampling {
            return sampling.game(self.candidates[0].start(), seed, search.fresh());
        }
        let choose = || {
            let mut nearest = (i32::MAX, 0);
            for (index, game) in self.candidates.iter().enumerate() {
                if self.candidates.len() == 1 || nearest.0 <= LEVEL {
                    break;
                }
                nearest = nearest.min(((search.score(game) - self.start_score).abs(), index));
            }
            nearest.1
        };
        self.candidates[*self.chosen.get_or_init(choose)].clone()
    }
}

/// A short search whose answer depends on nothing but the position.
#[derive(Default)]
pub(super) struct OpeningSearch(Option<Engine>);

impl OpeningSearch {
    fn fresh(&mut self) -> &mut Engine {
        let engine = self.0.get_or_insert_with(|| {
            let mut engine = Engine::new();
            // Failing that, the search makes do with whatever table it can get.
            let _ = engine.set_hash(1);
            // Openings must not change with the networks that are bundled.
            engine.set_evaluation(Evaluation::derived());
            engine
        });
        engine.clear();
        engine
    }

    /// For the first side.
    fn score(&mut self, game: &Game) -> i32 {
        let analysis = self.fresh().search(
            game,
            &Limits {
                nodes: Some(SEARCH_NODES),
                ..Limits::default()
            },
        );
        let score = match analysis.lines().first().map(|line| line.score()) {
            Some(Score::Cp(cp)) => cp,
            Some(Score::Mate(plies)) if plies > 0 => 100_000,
            _ => -100_000,
        };
        [score, -score][game.position().turn().index()]
    }
}

/// The openings from one start, round by round.
///
/// A round's candidates depend on the earlier rounds' but on no search, so a shard or a resumed
/// match passes quickly over the rounds that are not its own.
pub(super) struct OpeningSource {
    start: Position,
    openings: Openings,
    seed: u64,
    rng: Rng,
    round: u64,
    start_score: i32,
    extra_plies: u32,
    /// One bit for each position, by its key. A clash only wastes a walk, and the size never grows.
    seen: Vec<u64>,
    seen_count: usize,
}

impl OpeningSource {
    pub fn new(start: &Position, openings: &Openings, seed: u64) -> OpeningSource {
        let level = matches!(openings, Openings::Random { level: true, .. });
        OpeningSource {
            start: start.clone(),
            openings: openings.clone(),
            seed,
            rng: Rng::with_seed(mix(seed, 0)),
            round: 0,
            start_score: if level {
                OpeningSearch::default().score(&Game::new(start.clone()))
            } else {
                0
            },
            extra_plies: 0,
            seen: vec![0; SEEN_BITS / 64],
            seen_count: 0,
        }
    }

    /// Rounds must be asked for in rising order.
    pub fn opening(&mut self, round: u64) -> Opening {
        let candidates = match self.openings {
            Openings::Book(ref book) => vec![book.game(self.start.variant(), round)],
            Openings::Random { plies: 0, .. } | Openings::Sampled(_) => {
                vec![Game::new(self.start.clone())]
            }
            Openings::Random { plies, level } => {
                let mut candidates = Vec::new();
                while self.round <= round {
                    let count = if level { CANDIDATES } else { 1 };
                    candidates = (0..count).map(|_| self.fresh_walk(plies)).collect();
                    self.round += 1;
                }
                candidates
            }
        };
        Opening {
            candidates,
            start_score: self.start_score,
            chosen: OnceLock::new(),
            sampling: match self.openings {
                Openings::Sampled(sampling) => Some((sampling, mix(mix(self.seed, 0), round))),
                _ => None,
            },
        }
    }

    fn fresh_walk(&mut self, plies: u32) -> Game {
        if self.seen_count > SEEN_BITS / 2 {
            self.seen.fill(0);
            self.seen_count = 0;
        }
        let mut tries = 0;
        loop {
            let game = self.walk(plies + self.extra_plies);
            let bit = (game.position().key() % SEEN_BITS as u64) as usize;
            if self.seen[bit / 64] >> (bit % 64) & 1 == 0 {
                self.seen[bit / 64] |= 1 << (bit % 64);
                self.seen_count += 1;
                return game;
            } else if self.extra_plies == MOST_EXTRA {
                // The game is so small that it has no more positions to offer.
                return game;
            }
            tries += 1;
            self.extra_plies += u32::from(tries % TRIES_PER_LENGTH == 0);
        }
    }

    /// Random moves that do not end the game; fewer than asked for if every move would.
    fn walk(&mut self, plies: u32) -> Game {
        let mut game = Game::new(self.start.clone());
        let mut moves: Vec<Move> = game.position().legal_moves();
        while game.moves().len() < plies as usize && !moves.is_empty() {
            let mv = moves.swap_remove(self.rng.u32(..moves.len() as u32) as usize);
            game.play(mv).expect("the move was generated here");
            if game.outcome().is_some() {
                game.undo();
            } else {
                moves = game.position().legal_moves();
            }
        }
        game
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::variant::Variant;

    fn source(name: &str, plies: u32, level: bool, seed: u64) -> OpeningSource {
        let start = Position::start(&Variant::load(name).unwrap());
        OpeningSource::new(&start, &Openings::Random { plies, level }, seed)
    }

    #[test]
    fn openings_stay_distinct_when_short_ones_run_out() {
        let (mut source, mut search) = (source("dobutsu", 2, false, 1), OpeningSearch::default());
        let games: Vec<_> = (0..300)
            .map(|round| source.opening(round).game(&mut search))
            .collect();
        assert!(games.iter().all(|game| game.outcome().is_none()));
        assert_eq!(
            games
                .iter()
                .map(|game| game.position().key())
                .collect::<HashSet<_>>()
                .len(),
            300
        );
    }

    #[test]
    fn a_rounds_opening_depends_only_on_the_seed() {
        let mut search = OpeningSearch::default();
        let mut fen = |source: &mut OpeningSource, round| {
            source.opening(round).game(&mut search).position().fen()
        };
        let mut every = source("minishogi", 6, true, 1);
        let fens: Vec<_> = (0..4).map(|round| fen(&mut every, round)).collect();
        assert_eq!(fen(&mut source("minishogi", 6, true, 1), 3), fens[3]);
        assert_ne!(fen(&mut source("minishogi", 6, true, 2), 3), fens[3]);
    }

    #[test]
    fn the_filter_takes_a_level_candidate_or_else_the_nearest() {
        let (mut source, mut search) = (source("minishogi", 6, true, 1), OpeningSearch::default());
        let mut passed_over = 0;
        for round in 0..12 {
            let opening = source.opening(round);
            let chosen = opening.game(&mut search);
            let mut imbalance = |game: &Game| (search.score(game) - opening.start_score).abs();
            let (taken, mut others) = (imbalance(&chosen), opening.candidates.iter());
            assert!(taken <= LEVEL || others.all(|other| imbalance(other) >= taken));
            passed_over += usize::from(chosen.moves() != opening.candidates[0].moves());
        }
        // Random moves often leave a piece hanging.
        assert!(passed_over > 0);
    }
}
