//! Moves between the page and the server: named by their coordinates, and shown in every notation.

use std::collections::HashSet;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::definition::Square;
use crate::notation::{Gesture, MoveNotation, Style};
use crate::position::{Action, Game, Move, Position, with_board};
use crate::record::Step;
use crate::variant::Variant;

/// What a record's null move goes by.
const PASS: &str = "0000";

/// The notations that the page offers, by its names for them; the usual one first.
pub(super) fn notations(variant: &Variant) -> impl Iterator<Item = (&'static str, MoveNotation)> {
    let all = variant.notations().iter().enumerate();
    all.filter_map(|(index, &notation)| match notation {
        MoveNotation::Algebraic => (index == 0).then_some(("algebraic", notation)),
        MoveNotation::Coordinates => Some(("coordinates", notation)),
        _ => Some((notation.key(), notation)),
    })
}

/// The page's name for a legal move or a null move.
pub(super) fn id(position: &Position, step: &Step) -> String {
    step.legal()
        .map_or(PASS.into(), |mv| position.coordinates(mv))
}

/// The reverse of [`id`].
pub(super) fn step(position: &Position, id: &str) -> Option<Step> {
    if id == PASS {
        return (!position.in_check()).then_some(Step::Pass);
    }
    Some(Step::Play(Gesture::of(
        position,
        position.move_by_squares(id)?,
    )))
}

/// As [`texts`], for a foul. Only the styles that people write can spell one.
pub(super) fn foul_texts(position: &Position, foul: &Gesture, last: Option<Square>) -> Value {
    let text = |(name, notation)| {
        let style = match notation {
            MoveNotation::Japanese => Style::Japanese,
            _ => Style::usual(position.variant().definition()),
        };
        (name, style.spell(position, foul, last))
    };
    notations(position.variant()).map(text).collect()
}

/// A move, or a null move, by notation.
pub(super) fn texts(position: &Position, mv: Option<Move>, last: Option<Square>) -> Value {
    let text = |(name, notation): (&'static str, MoveNotation)| {
        let written = mv.map_or("pass".into(), |mv| notation.display(position, mv, last));
        (name, written)
    };
    notations(position.variant()).map(text).collect()
}

/// A legal move, as the board needs it.
#[derive(Serialize)]
pub(super) struct BoardMove {
    id: String,
    from: Option<u8>,
    middle: Option<u8>,
    to: u8,
    piece: usize,
    held: Option<u8>,
    released: Option<u8>,
    castles: bool,
    swaps: bool,
    passes: bool,
    /// The piece that enters from the hand, and its square.
    gate: Option<[u8; 2]>,
    journeys: Vec<[u8; 2]>,
}

pub(super) fn describe(position: &Position, mv: Move) -> BoardMove {
    // A piece may be dropped with its other face up.
    let held = with_board!(position, |tables, _board| tables
        .traits(mv.piece())
        .dropped_from);
    let effects = position.effects(mv);
    BoardMove {
        id: position.coordinates(mv),
        from: mv.from().map(|square| square.0),
        middle: position.middle(mv).map(|square| square.0),
        to: mv.to().0,
        piece: mv.piece().index(),
        held: mv.is_drop().then_some(held.0),
        released: mv.released().map(|kind| kind.0),
        castles: mv.action() == Action::Castling,
        swaps: mv.action() == Action::Swap,
        passes: mv.action() == Action::Pass,
        gate: position
            .gated(mv)
            .map(|(piece, square)| [piece.0, square.0]),
        journeys: effects
            .journeys()
            .map(|(from, to)| [from.0, to.0])
            .collect(),
    }
}

/// Moves of one position. Each is described as it is sent, since there can be very many.
pub(super) struct MoveList(Position, Vec<Move>);

impl MoveList {
    /// The legal moves, and the other routes to them: a step out and back, or a swap begun by the other piece.
    pub fn legal_and_routes(position: &Position) -> [MoveList; 2] {
        let mut legal = position.legal_moves();
        // A variant may list a move once for each of its routes.
        legal.dedup();
        let listed: HashSet<&Move> = legal.iter().filter(|mv| mv.is_compound()).collect();
        let mut routes = position.compound_routes();
        routes.retain(|route| !listed.contains(route));
        [legal, routes].map(|moves| MoveList(position.clone(), moves))
    }
}

impl Serialize for MoveList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|&mv| describe(&self.0, mv)))
    }
}

/// Legal moves that continue a game.
pub(super) fn line(game: &Game, moves: &[Move]) -> Value {
    let (mut position, mut last) = (game.position().clone(), game.last_square());
    let (mut ids, mut text) = (Vec::new(), Vec::new());
    for &mv in moves {
        ids.push(position.coordinates(mv));
        text.push(texts(&position, Some(mv), last.replace(mv.to())));
        position.play_unchecked(mv);
    }
    json!({ "moves": ids, "text": text })
}
