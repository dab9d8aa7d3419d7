//! A variant's rule sheet, as data that a terminal, a report or a web page can lay out.

mod diagram;
mod pieces;
mod rules;
mod text;
pub(super) mod words;

use serde::Serialize;

pub(crate) use diagram::Diagram;
pub(super) use text::wrap;

use super::reach::Reach;
use crate::definition::{Definition, Kind, Notation, Side, Square};
use crate::position::Position;
use crate::variant::Variant;

/// Everything that a newcomer needs to play. It displays as plain text.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Sheet {
    /// Its id.
    pub variant: String,
    pub name: String,
    pub description: String,
    pub start: Start,
    pub pieces: Vec<PieceSheet>,
    /// The board, promotion, drops, castling, endings and set-ups, where the game has them.
    pub sections: Vec<Section>,
}

/// The starting position, as the first player sees it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Start {
    pub fen: String,
    /// Labels, from left to right.
    pub files: Vec<String>,
    /// Labels, from top to bottom.
    pub ranks: Vec<String>,
    /// Each square's symbol as in a FEN, with `.` for an empty square and `*` for a missing one.
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct PieceSheet {
    pub name: String,
    pub symbol: String,
    pub kanji: Option<String>,
    /// The side that this entry is for, where the two sides' pieces differ.
    pub owner: Option<&'static str>,
    /// In hundredths of a pawn. A royal piece has none.
    pub value: Option<i32>,
    pub diagram: Diagram,
    /// Sentences on how it moves, promotes and is dropped.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Section {
    pub title: &'static str,
    pub sentences: Vec<String>,
}

impl Sheet {
    pub fn new(variant: &Variant) -> Sheet {
        let game = variant.definition();
        let reach = Reach::new(variant);
        let kinds = (0..game.kinds.len()).map(|index| Kind(index as u8));
        let kinds = kinds.filter(|&kind| game.unmarked(kind) == kind);
        Sheet {
            variant: variant.id().to_owned(),
            name: game.name.clone(),
            description: game.description.clone(),
            start: start(game, Position::start(variant).fen()),
            pieces: kinds
                .flat_map(|kind| pieces::describe(variant, &reach, kind))
                .collect(),
            sections: rules::sections(game, &reach),
        }
    }
}

fn start(game: &Definition, fen: String) -> Start {
    let shape = &game.board;
    let letter = |index: u8| char::from(b'a' + index).to_string();
    let (files, ranks) = (0..shape.files, 0..shape.ranks);
    let (files, ranks) = match game.notation {
        Notation::Chess => (
            files.map(letter).collect(),
            ranks.rev().map(|rank| (rank + 1).to_string()).collect(),
        ),
        Notation::Shogi => (
            files.rev().map(|file| (file + 1).to_string()).collect(),
            ranks.map(letter).collect(),
        ),
    };
    let cells: Vec<String> = (game.start.cells.iter().zip(0..=u8::MAX))
        .map(|(cell, index)| match cell {
            Some(piece) => game.symbol(*piece),
            None if shape.missing.has(Square(index)) => "*".to_owned(),
            None => ".".to_owned(),
        })
        .collect();
    let rows = cells
        .chunks(shape.files.into())
        .rev()
        .map(<[String]>::to_vec);
    Start {
        fen,
        files,
        ranks,
        rows: rows.collect(),
    }
}

/// What holds for both sides once, and what holds for one under its name.
fn for_each_side(game: &Definition, sentences: impl Fn(Side) -> Vec<String>) -> Vec<String> {
    let [first, second] = Side::BOTH.map(sentences);
    let own = |side: Side, sentence: &str| {
        format!(
            "{} only: {}",
            words::side(game, side),
            words::uncapitalised(sentence)
        )
    };
    let mut all: Vec<String> = (first.iter())
        .map(|one| {
            if second.contains(one) {
                one.clone()
            } else {
                own(Side::First, one)
            }
        })
        .collect();
    all.extend(
        second
            .iter()
            .filter(|one| !first.contains(one))
            .map(|one| own(Side::Second, one)),
    );
    all
}
