//! Playing from a book.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::model::{Book, BookError, Plan};
use crate::definition::fold;
use crate::position::{Game, Move, Position};
use crate::search::{Analysis, Engine, Limits, Line, Score, Signals};
use crate::variant::Variant;
use crate::variant::keys::mix;

/// A plan's move is played if a search of this depth, or so many nodes, finds it no more than
/// so many hundredths of a pawn worse than the best.
const CHECK_DEPTH: u32 = 5;
const CHECK_NODES: u64 = 8_000;
const MARGIN: i32 = 150;
/// Each such search takes at most this part of the time for a move.
const CHECK_SHARE: u32 = 8;
/// So many of a stage's moves are tried.
const MOST_TRIED: usize = 3;
/// A side gives up its plan once it has made so many more moves than the plan has.
const SPARE_MOVES: usize = 10;

/// A book, and the opening that was asked of it. The default is no book.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repertoire {
    book: Option<Arc<Book>>,
    opening: Option<String>,
}

impl Repertoire {
    /// `name` is a file, `bundled` or `none`.
    pub fn named(name: &str, variant: &Variant) -> Result<Repertoire, BookError> {
        let book = match name {
            "none" => None,
            "bundled" => Book::bundled(variant),
            path => Some(Book::load(path.as_ref(), variant)?),
        };
        Ok(Repertoire::of(book))
    }

    /// For a game that may have other rules than this book, which then gets its bundled one.
    pub fn or_bundled(&self, variant: &Variant) -> Repertoire {
        match self.fits(variant) {
            true => self.clone(),
            false => Repertoire::of(Book::bundled(variant)),
        }
    }

    pub(super) fn of(book: Option<Book>) -> Repertoire {
        Repertoire {
            book: book.map(Arc::new),
            opening: None,
        }
    }

    pub fn openings(&self) -> Vec<&str> {
        self.book.as_deref().map_or(Vec::new(), Book::openings)
    }

    /// The moves that it lists for a position, with their weights.
    pub fn moves(&self, position: &Position) -> impl Iterator<Item = (Move, u32)> {
        let listed = self
            .book
            .as_ref()
            .and_then(|book| book.positions.get(&position.key()));
        listed
            .into_iter()
            .flatten()
            .copied()
            .filter(|&(mv, _)| position.is_legal(mv))
    }

    fn fits(&self, variant: &Variant) -> bool {
        (self.book.as_ref()).is_some_and(|book| book.rules == variant.play_hash())
    }

    /// Keeps to one of the book's [`openings`](Self::openings), or to none for `any`.
    pub fn with_opening(&self, asked: &str) -> Result<Repertoire, BookError> {
        let openings = self.openings();
        let found = openings.iter().find(|name| fold(name) == fold(asked));
        if found.is_none() && !["", "any"].contains(&fold(asked).as_str()) {
            let known = match (&self.book, &openings[..]) {
                (None, _) => "no book is in use for this game".to_owned(),
                (_, []) => "the book names none".to_owned(),
                _ => format!("the book has {}", openings.join(", ")),
            };
            let asked = asked.to_owned();
            return Err(BookError::NoOpening { asked, known });
        }
        Ok(Repertoire {
            book: self.book.clone(),
            opening: found.map(|&name| name.to_owned()),
        })
    }

    /// As [`Engine::search_with`], but with a move from the book if it has one. The engine's seed chooses it.
    pub fn search(
        &self,
        engine: &mut Engine,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        report: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        let (started, mut limits) = (Instant::now(), limits.clone());
        let applies = limits.only.is_empty() && self.fits(game.position().variant());
        if let Some(book) = self.book.as_deref().filter(|_| applies) {
            let opening = self.opening.as_deref();
            // A position's moves belong to no one opening.
            let listed = listed(book, game, engine).filter(|_| opening.is_none());
            let planned = || {
                let plan = plan(book, opening, game, engine.seed())?;
                let moves = next_moves(plan, game, engine.seed());
                first_sound(&moves, engine, game, &limits, signals)
            };
            if let Some(analysis) = listed.or_else(planned) {
                return analysis;
            }
            let spent = started.elapsed();
            limits.time = limits.time.map(|time| time.saturating_sub(spent));
            limits.overhead += spent;
        }
        engine.search_with(game, &limits, signals, report)
    }
}

/// One of the position's moves, by their weights.
fn listed(book: &Book, game: &Game, engine: &Engine) -> Option<Analysis> {
    let position = game.position();
    // A book that goes round in a circle would otherwise draw, or lose, by repetition.
    if game.visits().repeats() {
        return None;
    }
    // Two positions can share a key.
    let moves = book.positions.get(&position.key())?.iter();
    let mut moves = moves.filter(|&&(mv, _)| position.is_legal(mv));
    let total: u64 = moves.clone().map(|&(_, weight)| u64::from(weight)).sum();
    let (lot, mut sum) = (mix(engine.seed(), position.key()).checked_rem(total)?, 0);
    let &(mv, _) = moves.find(|&&(_, weight)| {
        sum += u64::from(weight);
        sum > lot
    })?;
    let (score, moves) = (Score::Cp(engine.evaluate(game)), vec![mv]);
    Some(Analysis {
        lines: vec![Line { score, moves }],
        ..Analysis::default()
    })
}

/// The plan that the side to move follows throughout this game, which must begin as games do.
fn plan<'a>(book: &'a Book, opening: Option<&str>, game: &Game, seed: u64) -> Option<&'a Plan> {
    if game.start().is_composed() {
        return None;
    }
    let side = game.position().turn();
    let wanted =
        |plan: &&Plan| plan.side == side && opening.is_none_or(|name| name == plan.opening);
    let plans: Vec<&Plan> = book.plans.iter().filter(wanted).collect();
    let lot = mix(seed, side.index() as u64).checked_rem(plans.len() as u64)?;
    Some(plans[lot as usize])
}

/// The legal moves of the first stage that has any left to play.
fn next_moves(plan: &Plan, game: &Game, seed: u64) -> Vec<Move> {
    let length: usize = plan.stages.iter().map(Vec::len).sum();
    if game.moves().len() / 2 >= length + SPARE_MOVES {
        return Vec::new();
    }
    let is_open = |mv: &Move| !game.moves().contains(mv) && game.position().is_legal(*mv);
    let open = |stage: &Vec<Move>| stage.iter().copied().filter(is_open).collect::<Vec<_>>();
    let mut stages = plan.stages.iter().map(open);
    let mut moves = stages.find(|moves| !moves.is_empty()).unwrap_or_default();
    moves.sort_by_key(|mv| mix(seed, mv.bits().into()));
    moves.truncate(MOST_TRIED);
    moves
}

/// The search of the first of `moves` that loses little.
///
/// It is at full strength, since a low level would leave its plan for a gain that is only its own oversight.
fn first_sound(
    moves: &[Move],
    engine: &Engine,
    game: &Game,
    limits: &Limits,
    signals: &Signals,
) -> Option<Analysis> {
    moves.first()?;
    let mut engine = engine.adviser();
    let time = time_for_move(limits).map(|time| time / CHECK_SHARE);
    let mut search = |only: Vec<Move>| {
        let limits = Limits {
            depth: Some(CHECK_DEPTH.min(limits.depth.unwrap_or(u32::MAX))),
            nodes: Some(CHECK_NODES.min(limits.nodes.unwrap_or(u64::MAX))),
            time,
            only,
            ..Limits::default()
        };
        let analysis = engine.search_with(game, &limits, signals, &mut |_| {});
        match analysis.score(game) {
            Score::Cp(score) if analysis.depth() > 0 => Some((score, analysis)),
            _ => None,
        }
    };
    let (best, _) = search(Vec::new())?;
    let mut found = moves.iter().filter_map(|&mv| search(vec![mv]));
    let (_, analysis) = found.find(|&(score, _)| score >= best - MARGIN)?;
    Some(analysis)
}

/// On the safe side, for an early move.
fn time_for_move(limits: &Limits) -> Option<Duration> {
    let on_clock = limits.clock.map(|clock| {
        let share = (clock.remaining / 30 + clock.increment).min(clock.remaining / 2);
        (share + clock.byoyomi).saturating_sub(limits.overhead)
    });
    [limits.time, on_clock].into_iter().flatten().min()
}
