//! A composed problem ends in checkmate, even in a game that ends by taking the king or baring it.

use crate::definition::{BareKing, RoyalRule, Side};
use crate::position::{Game, Position, PositionError, with_board};
use crate::variant::{Bitboard, Role, Variant};

/// The game's present position as a problem. Composers leave the attacker's king out; in a game that has been
/// played, it was taken.
pub(crate) fn as_problem(game: &Game) -> Result<Position, PositionError> {
    match game.moves().is_empty() && lacks_royal(game.position()) {
        true => until_checkmate(game.position()),
        false => Ok(game.position().clone()),
    }
}

/// Whether a side has no royal piece, so that the game's own rules would call it lost.
fn lacks_royal(position: &Position) -> bool {
    with_board!(position, |tables, board| {
        let lacks = |side| board.role(Role::Royal, side).is_empty();
        (Side::BOTH.into_iter()).any(|side| tables.sides[side].needs_royal && lacks(side))
    })
}

/// The same position, under a problem's rules.
pub(super) fn until_checkmate(position: &Position) -> Result<Position, PositionError> {
    let variant = position.variant();
    let mut definition = variant.definition().clone();
    for side in Side::BOTH {
        let endings = &mut definition.sides[side].endings;
        (endings.royal, endings.bare_king) = (RoyalRule::Checkmate, BareKing::PlayOn);
    }
    if definition == *variant.definition() {
        return Ok(position.clone());
    }
    let variant = Variant::compile(definition, variant.toml().into());
    Position::from_setup(&variant, &position.setup())
}
