//! Puzzles: the positions of a game in which one move alone wins, or mates soonest.

use super::selfplay::SelfPlay;
use crate::notation::names;
use crate::position::{Game, Move, Position};
use crate::record::Record;
use crate::search::{Analysis, Engine, Limits, Line, MAX_LEVEL, Score, Signals};

/// The solution must score at least so many hundredths of a pawn, and every other move at most so many.
const WINS: i32 = 450;
const DOES_NOT_WIN: i32 = 100;
/// The two are also so far apart, since a longer search moves both scores.
const GAP: i32 = 600;
/// A position is searched with so many tenths of the nodes in turn, and dropped as soon as it fails.
const TENTHS: [u64; 3] = [1, 10, 100];
/// Before that, it must look promising with this part of them.
const GLANCE_SHARE: u64 = 50;
/// The plies of the mates that are puzzles. A search cannot vouch for the length of longer ones.
const MATES: std::ops::RangeInclusive<i32> = 3..=5;
/// How much of a winning line is given.
const LINE_PLIES: usize = 5;

/// The nodes of a [`Finder`], unless the user gives them.
pub(crate) const USUAL_NODES: u64 = 50_000;
/// Self-play gives up after so many games for each puzzle that is wanted, since some variants have none.
pub(crate) const GAMES_PER_PUZZLE: usize = 50;

/// Games that are weak enough to leave chances, and strong enough to reach natural positions.
pub(crate) fn self_play(seed: u64) -> SelfPlay {
    SelfPlay {
        level: 3,
        nodes: None,
        plies: 300,
        seed,
    }
}

pub(crate) struct Puzzle {
    /// The plies of its game that came before it.
    pub ply: usize,
    /// It begins at the puzzle's position.
    pub solution: Game,
    pub score: Score,
}

impl Puzzle {
    pub fn record(&self, number: usize, source: &str) -> Record {
        let start = self.solution.start();
        let side = names::side(start.variant().definition(), start.turn());
        let task = match self.score {
            Score::Mate(plies) => format!("win in {plies} plies"),
            Score::Cp(_) => "win".to_owned(),
        };
        let mut record = Record::new(&self.solution);
        record.set_header(
            "Event",
            format!("Puzzle {number}: {side} to play and {task}"),
        );
        record.set_header("Source", format!("{source}, after ply {}", self.ply));
        record
    }
}

pub(crate) struct Finder<'a> {
    pub engine: &'a mut Engine,
    /// Those of the search that finds a puzzle. One ten times as long confirms it.
    pub nodes: u64,
    pub signals: &'a Signals,
}

impl Finder<'_> {
    /// The game's puzzles, of which none lies within another's solution.
    pub fn puzzles(&mut self, game: &Game) -> Vec<Puzzle> {
        self.engine.set_level(MAX_LEVEL);
        self.engine.set_variety(false);
        let (mut position, mut found) = (game.start().clone(), Vec::new());
        let (mut from_ply, mut capture) = (0, None);
        for (ply, played) in game.moves().iter().map(Some).chain([None]).enumerate() {
            if ply >= from_ply
                && !self.signals.is_stopped()
                && let Some((solution, score)) = self.solve(&position, capture)
            {
                from_ply = ply + solution.moves().len();
                found.push(Puzzle {
                    ply,
                    solution,
                    score,
                });
            }
            if let Some(&mv) = played {
                capture = position.captured(mv).map(|_| mv);
                position = position.after(mv);
            }
        }
        self.engine.set_lines(1);
        found
    }

    /// `capture` is the last move, if it was one.
    fn solve(&mut self, position: &Position, capture: Option<Move>) -> Option<(Game, Score)> {
        // The record of a puzzle has no earlier positions to repeat.
        let mut game = Game::new(position.clone());
        if game.outcome().is_some() || game.declaration().is_some() {
            return None;
        }
        let glance = self.search(&game, 1, self.nodes / GLANCE_SHARE);
        let first = glance.lines().first()?;
        let is_recapture = capture.is_some_and(|last| last.to() == first.moves()[0].to());
        match first.score() {
            Score::Mate(plies) if MATES.contains(&plies) => {}
            Score::Cp(score) if score >= WINS && !is_recapture => {}
            _ => return None,
        }
        let mut line = first.clone();
        for tenths in TENTHS {
            let analysis = self.search(&game, 2, self.nodes.saturating_mul(tenths) / 10);
            line = sole_win(&analysis)
                .filter(|best| best.moves()[0] == line.moves()[0])?
                .clone();
            if matches!(line.score(), Score::Cp(_)) && self.is_obvious(&game, line.moves()[0]) {
                return None;
            }
        }
        let (score, moves) = (line.score(), line.moves());
        // The search's reductions can hide a second mate.
        if let Score::Mate(plies) = score {
            let mut others = position.legal_moves().into_iter();
            if others.any(|mv| mv != moves[0] && is_mated_within(&position.after(mv), plies - 1)) {
                return None;
            }
        }
        // The solver has the last move.
        let length = (moves.len().min(LINE_PLIES) - 1) / 2 * 2 + 1;
        moves[..length]
            .iter()
            .try_for_each(|&mv| game.play(mv))
            .ok()?;
        let is_won = game.outcome().and_then(|end| end.winner()) == Some(position.turn());
        let is_whole = is_won || matches!(score, Score::Cp(_));
        (is_whole && !self.signals.is_stopped()).then_some((game, score))
    }

    /// Whether the move wins with no look ahead, as when it takes a loose piece.
    fn is_obvious(&mut self, game: &Game, mv: Move) -> bool {
        // Even one ply follows checks, and so would see through a fork.
        let after = Game::new(game.position().after(mv));
        if -self.engine.evaluate(&after) < WINS {
            return false;
        }
        let limits = Limits {
            depth: Some(1),
            only: vec![mv],
            ..Limits::default()
        };
        self.engine.clear();
        let analysis = (self.engine).search_with(game, &limits, self.signals, &mut |_| {});
        !matches!(analysis.score(game), Score::Cp(score) if score < WINS)
    }

    /// From an empty table, so that a position's result does not depend on the game around it.
    fn search(&mut self, game: &Game, lines: usize, nodes: u64) -> Analysis {
        let limits = Limits {
            nodes: Some(nodes),
            ..Limits::default()
        };
        self.engine.clear();
        self.engine.set_lines(lines);
        (self.engine).search_with(game, &limits, self.signals, &mut |_| {})
    }
}

/// The best line, if it wins and the second best does not.
fn sole_win(analysis: &Analysis) -> Option<&Line> {
    let [best, second] = analysis.lines() else {
        return None;
    };
    let is_alone = match (best.score(), second.score()) {
        (_, Score::Mate(1..)) => false,
        (Score::Mate(plies), _) => MATES.contains(&plies),
        (Score::Cp(best), Score::Cp(second)) => {
            best >= WINS && second <= DOES_NOT_WIN.min(best - GAP)
        }
        (Score::Cp(best), Score::Mate(_)) => best >= WINS,
    };
    is_alone.then_some(best)
}

/// Whether a series of checks mates the side to move, whatever it plays.
fn is_mated_within(position: &Position, plies: i32) -> bool {
    let loses = |&defence: &Move| {
        let attacked = position.after(defence);
        attacked.legal_moves().into_iter().any(|mv| {
            let next = attacked.after(mv);
            next.in_check() && is_mated_within(&next, plies - 2)
        })
    };
    position.is_mated()
        || plies >= 2 && {
            let defences = position.legal_moves();
            !defences.is_empty() && defences.iter().all(loses)
        }
}
