//! Pieces that stand where the referee accepts them, but where no game could have brought them.

use crate::definition::{Definition, Piece, Setup, Square};
use crate::notation::{Phrase, phrase};

/// A sentence for each such piece.
pub(crate) fn doubts(game: &Definition, setup: &Setup) -> impl Iterator<Item = Phrase> {
    let squares = game.board.squares();
    squares.filter_map(|square| doubt(game, setup, square, setup.cells[square.index()]?))
}

/// Why no game could have brought a piece to its square.
fn doubt(game: &Definition, setup: &Setup, square: Square, piece: Piece) -> Option<Phrase> {
    let (rules, shape) = (game.rules(piece), &game.board);
    let (name, there) = (
        Phrase::piece(game, piece.kind()),
        Phrase::square(game, square),
    );
    if !rules.zone.has(square) {
        return Some(phrase!(
            "the {name} on {there} is outside its zone",
            name,
            there
        ));
    }
    // A piece that borrows its moves can get anywhere.
    if game.sides[piece.side()].borrows.is_some() || rules.moves.is_empty() {
        return None;
    }
    let mut steps = rules
        .moves
        .iter()
        .map(|one| shape.step(square, piece.side(), one.vector));
    let may_stay = rules.drop.dead_squares
        || rules
            .promotion
            .iter()
            .any(|rule| rule.dead_squares || rule.in_place.is_some());
    if !may_stay && steps.all(|to| to.is_none()) {
        return Some(phrase!(
            "the {name} on {there} could never move",
            name,
            there
        ));
    }
    let below = shape
        .squares()
        .filter(|&other| shape.file(other) == shape.file(square) && other < square);
    let others = below
        .filter(|other| setup.cells[other.index()] == Some(piece))
        .count();
    let keeps_file = rules.moves.iter().all(|one| one.vector[0] == 0);
    (keeps_file
        && rules
            .drop
            .per_file
            .is_some_and(|limit| others == usize::from(limit)))
    .then(|| {
        phrase!(
            "the {name} on {there} is one too many for its file",
            name,
            there
        )
    })
}
