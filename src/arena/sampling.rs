//! Openings in which each side picks at random among the moves that it thinks good.
//!
//! Purely random moves give pieces away, which drowns the advantage of the first move. These leave
//! the game as level or as lopsided as it is.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::definition::{Destination, Piece, Side};
use crate::position::{Game, Move, Position};
use crate::search::{Engine, Limits, Score};

/// A move's chance falls in a straight line to nothing at so many centipawns below the best.
const MARGIN: i32 = 80;
/// Where captures change sides, a piece counts twice and scores spread wider still.
const MARGIN_WITH_HANDS: i32 = 240;
const DEPTH: u32 = 3;
const MOST_NODES: u64 = 3_000;
/// Odds take at most one piece in so many.
const ODDS_SHARE: usize = 6;
/// How often odds are drawn again because they left no game to play.
const ODDS_TRIES: usize = 8;

/// Two rounds can come to the same opening.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Sampling {
    pub plies: u32,
    /// A few random pieces are first taken off the board.
    pub odds: bool,
}

impl Sampling {
    pub(super) fn game(self, start: &Position, seed: u64, engine: &mut Engine) -> Game {
        let mut rng = Rng::with_seed(seed);
        let tries = if self.odds { ODDS_TRIES } else { 0 };
        let mut game = (0..tries)
            .find_map(|_| at_odds(start, &mut rng))
            .unwrap_or_else(|| Game::new(start.clone()));
        for _ in 0..self.plies {
            let Some(mv) = choose(&game, engine, &mut rng) else {
                break;
            };
            game.play(mv).expect("the move was generated here");
            if game.outcome().is_some() {
                game.undo();
                break;
            }
        }
        game
    }
}

/// `None` once a forced win is in sight: that is for the players to finish.
fn choose(game: &Game, engine: &mut Engine, rng: &mut Rng) -> Option<Move> {
    let mut best_of = |only: Vec<Move>| {
        let limits = Limits {
            depth: Some(DEPTH),
            nodes: Some(MOST_NODES),
            only,
            ..Limits::default()
        };
        let analysis = engine.search(game, &limits);
        match analysis.lines().first()?.score() {
            Score::Cp(cp) => Some((analysis.best()?, cp)),
            Score::Mate(_) => None,
        }
    };
    let (best, top) = best_of(Vec::new())?;
    let mut sides = game.start().variant().definition().sides.iter();
    let hands = sides.any(|side| side.captures == Destination::Hand);
    let margin = if hands { MARGIN_WITH_HANDS } else { MARGIN };
    let mut moves = game.position().legal_moves();
    while !moves.is_empty() {
        let mv = moves.swap_remove(rng.u32(..moves.len() as u32) as usize);
        let least = top - rng.i32(0..margin);
        if mv == best || best_of(vec![mv]).is_some_and(|(_, cp)| cp >= least) {
            return Some(mv);
        }
    }
    None
}

/// The side that is ahead gives up the next piece, so that unlike pieces are weighed against each
/// other. Every kind is as likely, however many there are of it.
fn at_odds(start: &Position, rng: &mut Rng) -> Option<Game> {
    let (variant, mut setup) = (start.variant(), start.setup());
    let common = |piece: &Piece| !variant.definition().rules(*piece).royal;
    let most = setup.cells.iter().flatten().copied().filter(common).count() / ODDS_SHARE;
    let mut lead = 0;
    for _ in 0..rng.u32(1..=most.max(2) as u32) {
        let giver = match lead {
            0 => Side::BOTH[usize::from(rng.bool())],
            _ => Side::BOTH[usize::from(lead < 0)],
        };
        let own = |piece: &Piece| piece.side() == giver && common(piece);
        let mut kinds: Vec<Piece> = setup.cells.iter().flatten().copied().filter(own).collect();
        kinds.sort_unstable();
        kinds.dedup();
        let piece = *pick(&kinds, rng)?;
        let squares = (0..setup.cells.len()).filter(|&square| setup.cells[square] == Some(piece));
        let square = *pick(&squares.collect::<Vec<_>>(), rng)?;
        setup.cells[square] = None;
        lead += [-1, 1][giver.index()] * variant.value(piece);
    }
    let game = Game::new(Position::from_setup(variant, &setup).ok()?);
    game.outcome().is_none().then_some(game)
}

/// Draws 32 bits, so that a seed gives the same on every machine.
fn pick<'a, T>(items: &'a [T], rng: &mut Rng) -> Option<&'a T> {
    items.get(rng.u32(..items.len().max(1) as u32) as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::variant::Variant;

    fn games(fen: &str, plies: u32, odds: bool) -> Vec<Game> {
        let start = Position::parse(&Variant::load("chess").unwrap(), fen).unwrap();
        let mut engine = Engine::new();
        engine.set_hash(1).unwrap();
        (0..20)
            .map(|seed| Sampling { plies, odds }.game(&start, seed, &mut engine))
            .collect()
    }

    #[test]
    fn moves_vary_but_a_hanging_queen_is_taken() {
        let games = games("4k3/ppp5/8/3q4/4P3/8/5PPP/4K3 w - - 0 1", 3, false);
        let first = |game: &Game| game.start().coordinates(game.moves()[0]);
        assert!(games.iter().all(|game| first(game) == "e4d5"));
        let ends: HashSet<_> = games.iter().map(|game| game.position().key()).collect();
        assert!(ends.len() > 2);
    }

    #[test]
    fn a_small_drop_game_has_several_first_moves() {
        let start = Position::start(&Variant::load("minishogi").unwrap());
        let mut engine = Engine::new();
        engine.set_hash(1).unwrap();
        let sampling = Sampling {
            plies: 1,
            odds: false,
        };
        let first = |seed| sampling.game(&start, seed, &mut engine).moves()[0];
        assert!((0..40).map(first).collect::<HashSet<_>>().len() > 1);
    }

    #[test]
    fn odds_take_some_pieces_but_no_king() {
        let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
        for game in games(fen, 0, true) {
            let start = game.start();
            assert!((27..32).contains(&start.setup().cells.iter().flatten().count()));
            assert!(Side::BOTH.iter().all(|&side| start.king(side).is_some()));
        }
    }
}
