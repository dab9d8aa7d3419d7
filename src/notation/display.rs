//! Moves as a board shows them, which is plainer than what a file holds.

use super::public::MoveNotation;
use crate::definition::{Definition, Side, Square};
use crate::position::{Move, Position};

/// The faces that turn back again, and so are pieces in their own right: the symbol of each, and the letter
/// that a site gives it.
fn turning_faces(game: &Definition) -> impl Iterator<Item = (&str, &str)> {
    let letters = game.dialects.iter().flat_map(|dialect| &dialect.letters);
    letters.filter_map(|(kind, letter)| {
        let (face, rules) = (&game.kinds[kind.index()], game.rules(kind.of(Side::First)));
        let turns_back = rules.promotion.as_ref()?.choices.contains(&face.base?);
        turns_back.then_some((face.symbol.as_str(), letter.as_str()))
    })
}

impl Definition {
    /// A move as it is displayed, `T-1b+`, in the letters that can be read: `+L-1b+`.
    pub(crate) fn in_own_letters(&self, text: &str) -> String {
        let own =
            |(symbol, letter)| Some(format!("{symbol}{}", text.strip_prefix::<&str>(letter)?));
        turning_faces(self).find_map(own).unwrap_or(text.into())
    }
}

impl MoveNotation {
    pub(crate) fn display(self, position: &Position, mv: Move, last: Option<Square>) -> String {
        let text = self.write(position, mv, last);
        let lettered =
            |(symbol, letter)| Some(format!("{letter}{}", text.strip_prefix::<&str>(symbol)?));
        let plainer = match self {
            MoveNotation::Western => {
                turning_faces(position.variant().definition()).find_map(lettered)
            }
            MoveNotation::Japanese => position.legs_in_japanese(mv),
            _ => None,
        };
        plainer.unwrap_or(text)
    }
}
