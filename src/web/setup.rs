//! The position editor's questions: what is this position called, and what is wrong with it?

use serde::Deserialize;
use serde_json::json;

use super::context::Context;
use super::error::{ApiError, Reply};
use super::language;
use super::payload::Payload;
use super::variants::Rules;
use crate::definition::{BySide, Destination, Kind, Setup, Side, Square};
use crate::lab::doubts;
use crate::notation::{Phrase, phrase};
use crate::position::Position;
use crate::record::hold_the_rest;
use crate::variant::Variant;

#[derive(Deserialize)]
pub(super) struct Request {
    rules: Rules,
    cells: Vec<Option<usize>>,
    /// Counts, by side and kind.
    hands: [Vec<u8>; 2],
    prisons: [Vec<u8>; 2],
    turn: usize,
    /// By side and wing.
    castling: [[bool; 2]; 2],
    /// Give the side that is not to move every piece of the set that is nowhere else.
    #[serde(default)]
    rest: bool,
    #[serde(default)]
    language: language::Choice,
}

impl Request {
    fn setup(&self, variant: &Variant) -> Option<Setup> {
        let game = variant.definition();
        let mut setup = Setup::empty(game.board.area());
        setup.set_turn(*Side::BOTH.get(self.turn)?, game.notation);
        for square in game.board.squares() {
            if let Some(index) = *self.cells.get(square.index())? {
                setup.cells[square.index()] =
                    Some(game.pieces().find(|piece| piece.index() == index)?);
            }
        }
        let held = |counts: &[u8]| {
            let kinds = (0..game.kinds.len() as u8).map(Kind).zip(counts);
            kinds
                .flat_map(|(kind, &count)| std::iter::repeat_n(kind, count.into()))
                .collect()
        };
        setup.hands = BySide::from_fn(|side| held(&self.hands[side.index()]));
        setup.prisons = BySide::from_fn(|side| held(&self.prisons[side.index()]));
        for side in Side::BOTH {
            setup.castling[side].wings = self.castling[side.index()];
            // A piece that stands where it starts has not moved, unless it has given up castling.
            let castlers = game.sides[side]
                .castling
                .iter()
                .flat_map(|rule| [rule.king, rule.rook]);
            let is_unmoved = |square: &Square| {
                let piece = setup.cells[square.index()];
                let castles = castlers.clone().any(|kind| piece == Some(kind.of(side)));
                piece == game.start.cells[square.index()] && !castles
            };
            let rank = game.board.first_rank(side);
            let home = (0..game.board.files).filter_map(|file| game.board.square(file, rank));
            let files = home
                .filter(is_unmoved)
                .map(|square| 1 << game.board.file(square));
            setup.unmoved[side] = files.sum::<u16>() & game.start.unmoved[side];
        }
        Some(setup)
    }
}

/// The position, or why the rules cannot be played from it.
fn check(variant: &Variant, setup: &Setup) -> Result<Position, Phrase> {
    let game = variant.definition();
    if let Some((message, help)) = setup.flaw(game) {
        return Err(format!("{message}; {help}").into());
    }
    let position = Position::from_setup(variant, setup).map_err(|_| {
        let turn = !setup.turn;
        let waiting = Position::unchecked(
            variant,
            &Setup {
                turn,
                ..setup.clone()
            },
        );
        match waiting.checked_king() {
            Some(king) => phrase!(
                "{side} is in check on {square}, but it is {mover}'s turn",
                side = Phrase::side(game, turn),
                square = Phrase::square(game, king),
                mover = Phrase::side(game, setup.turn)
            ),
            None => phrase!("the two royal pieces face each other"),
        }
    })?;
    Position::parse(variant, &position.fen()).map_err(|error| Phrase::from(error.to_string()))?;
    Ok(position)
}

pub(super) fn examine(
    Context { variants, .. }: &Context,
    Payload { request, .. }: Payload<Request>,
) -> Reply {
    let (variant, language) = (variants.get(&request.rules)?, request.language.get());
    let game = variant.definition();
    let mut setup = request
        .setup(&variant)
        .ok_or_else(|| ApiError::new("that is no position of this variant"))?;
    let defender = !setup.turn;
    let takes_rest = game
        .sides
        .iter()
        .all(|side| side.captures == Destination::Hand);
    if request.rest && takes_rest {
        hold_the_rest(game, &mut setup, defender);
    }
    let counts = |side: Side| {
        let count = |index| {
            setup.hands[side]
                .iter()
                .filter(|kind| kind.index() == index)
                .count()
        };
        (0..game.kinds.len()).map(count).collect::<Vec<_>>()
    };
    let mut reply = json!({
        "hands": Side::BOTH.map(counts),
        "takes_rest": takes_rest,
        "doubts": doubts(game, &setup).map(|doubt| doubt.say(language)).collect::<Vec<_>>(),
    });
    match check(&variant, &setup) {
        Ok(position) => {
            let is_exact = |sfen: &String| {
                Position::parse(&variant, sfen).is_ok_and(|read| read.setup() == position.setup())
            };
            let sfen = position
                .prefers_sfen()
                .then(|| position.sfen())
                .filter(is_exact);
            reply["text"] = sfen.unwrap_or_else(|| position.fen()).into();
        }
        Err(fault) => reply["fault"] = fault.say(language).into(),
    }
    Ok(reply)
}
