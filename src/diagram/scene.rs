//! What a diagram shows, whatever its format.

use crate::definition::{Definition, Destination, Kind, Notation, Piece, Side, Square};
use crate::notation::{Gesture, Style, names};
use crate::position::{Game, Position};
use crate::record::{Cause, Ending, GameResult};
use crate::terminal;

/// What a diagram shows.
pub(crate) struct Scene {
    pub position: Position,
    /// The last move, in ASCII and in Japanese.
    pub(super) last: Option<(Gesture, [String; 2])>,
    /// The two squares of a step that a second one is to follow.
    pub first_step: Option<[Square; 2]>,
    pub ending: Option<Ending>,
    /// The second player is at the bottom.
    pub flipped: bool,
    pub kanji: bool,
}

/// Pieces off the board: a hand, an airfield or a prison.
pub(super) struct Hand {
    pub title: &'static str,
    /// Whose colour the pieces have.
    pub owner: Side,
    pub pieces: Vec<(Kind, u8)>,
}

impl Scene {
    pub fn of(game: &Game) -> Scene {
        let (position, mut before) = (game.position().clone(), game.clone());
        let scene = match before.undo() {
            Some(mv) => Scene::after(
                position,
                before.position(),
                &Gesture::of(before.position(), mv),
                before.last_square(),
            ),
            None => Scene {
                position,
                last: None,
                first_step: None,
                ending: None,
                flipped: false,
                kanji: false,
            },
        };
        Scene {
            ending: game.outcome().map(Ending::from),
            ..scene
        }
    }

    /// `position` as it came about from `before`, where the move before that ended on `previous`.
    pub fn after(
        position: Position,
        before: &Position,
        gesture: &Gesture,
        previous: Option<Square>,
    ) -> Scene {
        let styles = [
            Style::usual(position.variant().definition()),
            Style::Japanese,
        ];
        let last = Some((
            *gesture,
            styles.map(|style| style.spell(before, gesture, previous)),
        ));
        Scene {
            position,
            last,
            first_step: None,
            ending: None,
            flipped: false,
            kanji: false,
        }
    }

    pub(super) fn definition(&self) -> &Definition {
        self.position.variant().definition()
    }

    pub(super) fn piece_at(&self, square: Square) -> Option<Piece> {
        match self.first_step {
            Some([from, _]) if square == from => None,
            Some([from, middle]) if square == middle => self.position.piece_at(from),
            _ => self.position.piece_at(square),
        }
    }

    /// Whether the last move or step began, turned or ended there.
    pub(super) fn is_marked(&self, square: Square) -> bool {
        if let Some(step) = self.first_step {
            return step.contains(&square);
        }
        self.last.as_ref().is_some_and(|(last, _)| {
            let middle = last.legal.and_then(|mv| self.position.middle(mv));
            [last.from, middle, Some(last.to)].contains(&Some(square))
        })
    }

    /// The sides from top to bottom.
    pub(super) fn sides(&self) -> [Side; 2] {
        if self.flipped {
            [Side::First, Side::Second]
        } else {
            [Side::Second, Side::First]
        }
    }

    /// The squares from top left to bottom right.
    pub(super) fn rows(&self) -> Vec<Vec<Square>> {
        let board = &self.definition().board;
        let turned =
            |index: u8, size: u8, reverse: bool| if reverse { size - 1 - index } else { index };
        let row = |row| {
            let rank = turned(row, board.ranks, !self.flipped);
            (0..board.files)
                .filter_map(|column| board.square(turned(column, board.files, self.flipped), rank))
                .collect()
        };
        (0..board.ranks).map(row).collect()
    }

    /// A square's file and rank as the game's players name them.
    pub(super) fn labels(&self, square: Square) -> (String, String) {
        let board = &self.definition().board;
        let mut name = match self.definition().notation {
            Notation::Chess => board.name(square),
            Notation::Shogi => board.usi_name(square),
        };
        let rank = name.split_off(if self.position.prefers_sfen() {
            name.len() - 1
        } else {
            1
        });
        (name, rank)
    }

    pub(super) fn hands(&self, side: Side) -> Vec<Hand> {
        let (definition, position) = (self.definition(), &self.position);
        let hand = |title, owner, count: fn(&Position, Side, Kind) -> u8| {
            let counts = (0..definition.kinds.len() as u8)
                .map(|index| (Kind(index), count(position, side, Kind(index))));
            Hand {
                title,
                owner,
                pieces: counts.filter(|&(_, count)| count > 0).collect(),
            }
        };
        match definition.sides[side].captures {
            Destination::Prison => vec![
                hand("airfield", side, Position::in_hand),
                hand("prison", !side, Position::in_prison),
            ],
            _ if definition.holds_pieces() => vec![hand("hand", side, Position::in_hand)],
            _ => Vec::new(),
        }
    }

    /// The last move, and whose turn it is or how the game ended. `side` names the sides.
    pub(super) fn status(&self, side: impl Fn(Side) -> &'static str) -> String {
        let last = self
            .last
            .as_ref()
            .map_or(String::new(), |(gesture, [ascii, japanese])| {
                let foul = if gesture.legal.is_none() {
                    ", a foul"
                } else {
                    ""
                };
                let text = if self.kanji {
                    format!("{japanese} ({ascii})")
                } else {
                    ascii.clone()
                };
                format!("{} played {text}{foul}. ", side(!self.position.turn()))
            });
        let Some(ending) = &self.ending else {
            let check = if self.position.in_check() {
                ", in check"
            } else {
                ""
            };
            return format!("{last}{} to move{check}.", side(self.position.turn()));
        };
        last + &verdict(ending, side)
    }
}

/// `Sente wins: checkmate (1-0).`
pub(crate) fn verdict(ending: &Ending, side: impl Fn(Side) -> &'static str) -> String {
    let who = match ending.result {
        GameResult::Win(winner) => format!("{} wins", side(winner)),
        GameResult::Draw => "Draw".into(),
        GameResult::Open => "No result".into(),
    };
    let cause = terminal::one_line(ending.cause.name());
    let why = if ending.cause == Cause::Unstated {
        String::new()
    } else {
        format!(": {cause}")
    };
    format!("{who}{why} ({}).", ending.result.text())
}

/// The position as its players would paste it.
pub(crate) fn position_line(position: &Position) -> String {
    match position.prefers_sfen() {
        true => format!("SFEN: {}", position.sfen()),
        false => format!("FEN: {}", position.fen()),
    }
}

pub(super) fn side_name(scene: &Scene, side: Side) -> &'static str {
    names::side(scene.definition(), side)
}
