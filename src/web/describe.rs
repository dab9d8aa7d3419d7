//! What the page needs to know of a variant to draw it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::context::Context;
use super::error::{Reply, located};
use super::language;
use super::moves::notations;
use super::payload::Payload;
use super::variants::Rules;
use crate::definition::{
    self, Definition, Destination, Grid, Mode, Movement, Notation, Path, Piece, Setup, Side, Square,
};
use crate::lab::sheet::{background, moves_together};
use crate::lab::{Lint, Sheet};
use crate::notation::names;
use crate::position::Position;
use crate::record::Format;
use crate::variant::Variant;

#[derive(Deserialize)]
pub(super) struct Request {
    rules: Rules,
    #[serde(default)]
    language: language::Choice,
}

pub(super) fn sheet(Context { variants, .. }: &Context, payload: Payload<Request>) -> Reply {
    let Request { rules, language } = payload.request;
    Ok(json!(Sheet::in_language(
        &variants.get(&rules)?,
        language.get()
    )))
}

pub(super) fn variant(Context { variants, .. }: &Context, payload: Payload<Request>) -> Reply {
    let Lint { variant, warnings } = Lint::new(variants.load(&payload.request.rules)?)?;
    let (game, shape) = (variant.definition(), &variant.definition().board);
    // The editor cannot follow an `extends` that names a file.
    let source = Some(warnings.text()).filter(|text| definition::parse(text).is_ok());
    let squares = (0..shape.area()).map(|index| Square(index as u8));
    let squares = squares.map(|square| (!shape.missing.has(square)).then(|| shape.name(square)));
    let setups = game.setups.iter().filter_map(|named| {
        let start = Position::from_setup(&variant, &named.setup).ok()?;
        Some(json!({
            "name": named.name,
            "alias": named.aliases.first(),
            "fen": start.fen(),
            "ply": start.ply(),
            "usual": named.setup == game.start,
            "giver": giver(game, &named.setup).map(Side::index),
        }))
    });
    let formats = Format::NAMES
        .iter()
        .filter(|(_, format)| format.check(game).is_ok());
    Ok(json!({
        "rules": variants.rules_of(&variant),
        "id": game.id,
        "name": game.name,
        "description": game.description,
        "about": background(game),
        "source": source.unwrap_or(variant.toml()),
        "resolved": variant.toml(),
        "warnings": if source.is_some() { located(&warnings) } else { json!([]) },
        "family": if game.notation == Notation::Shogi { "shogi" } else { "chess" },
        "sides": Side::BOTH.map(|side| names::side(game, side)),
        "board": {
            "files": shape.files,
            "ranks": shape.ranks,
            "wraps": [shape.wrap_files, shape.wrap_ranks],
            "names": squares.collect::<Vec<_>>(),
            "grid": match game.grid() {
                Grid::Chequered => "chequered",
                Grid::Plain => "plain",
                Grid::Points => "points",
            },
            "river": game.drawing.river,
            "lines": game.drawing.lines.iter().map(|ends| ends.map(Square::index)).collect::<Vec<_>>(),
        },
        "pieces": game.pieces().map(|each| piece(&variant, each)).collect::<Value>(),
        "hands": Side::BOTH.map(|side| hand(game, side)),
        "prisons": Side::BOTH.map(|side| taken(game, side, Destination::Prison)),
        "castles": game.sides.0.each_ref().map(|side| side.castling.as_ref().map_or([false; 2], |rule| rule.wings.map(|wing| wing.is_some()))),
        "declares": game.sides.iter().any(|side| side.endings.declaration.is_some()),
        "setups": setups.collect::<Value>(),
        "openings": variants.book(&variant).openings(),
        "notations": notations(&variant).map(|(name, _)| name).collect::<Value>(),
        "formats": formats.map(|&(name, _)| name).collect::<Value>(),
    }))
}

/// The side that gives a handicap: it has lost more pieces against the usual start, or gained fewer.
fn giver(game: &Definition, setup: &Setup) -> Option<Side> {
    let worth = |setup: &Setup, side: Side| {
        let own = setup
            .cells
            .iter()
            .flatten()
            .filter(|piece| piece.side() == side);
        (own.count() + setup.hands[side].len()) as isize
    };
    let gain = |side| worth(setup, side) - worth(&game.start, side);
    Side::BOTH
        .into_iter()
        .find(|&side| gain(side) < gain(!side))
}

/// The kinds that a side's captures send to a place: those of the start, and whatever they promote to.
fn taken(game: &Definition, side: Side, place: Destination) -> Vec<u8> {
    let starts = [&game.start]
        .into_iter()
        .chain(game.setups.iter().map(|named| &named.setup));
    let pieces = starts.flat_map(|start| start.cells.iter().flatten().copied());
    // A piece that can change sides can be taken back.
    let recaptures = game.sides[!side].captures == Destination::Hand;
    let victims = pieces
        .filter(|piece| piece.side() != side || recaptures)
        .flat_map(|piece| {
            let promotion = game.rules(piece).promotion.iter();
            promotion
                .flat_map(|promotion| promotion.choices.iter().copied())
                .chain([piece.kind()])
        });
    let fates = victims.map(|kind| game.fate(kind.of(!side)));
    let mut kinds: Vec<u8> = fates
        .filter(|&(to, _)| to == place)
        .map(|(_, kind)| kind.0)
        .collect();
    kinds.sort_unstable();
    kinds.dedup();
    kinds
}

/// A side holds what it has captured, or those of its own pieces that the enemy has let go.
fn hand(game: &Definition, side: Side) -> Vec<u8> {
    let mut kinds = taken(game, side, Destination::Hand);
    if !game.sides[!side].exchanges.is_empty() && game.sides[!side].releases_to_hand {
        kinds.extend(taken(game, !side, Destination::Prison));
    }
    kinds
}

fn piece(variant: &Variant, piece: Piece) -> Value {
    let (game, kind) = (variant.definition(), piece.kind());
    let plain = game.unmarked(kind);
    let (identity, rules) = (&game.kinds[plain.index()], game.rules(piece));
    let usual = moves_together(&rules.moves);
    let moves = rules
        .moves
        .iter()
        .map(|one| movement(game, one, usual.contains(one)));
    let faces = rules.promotion.iter().flat_map(|rule| &rule.choices);
    json!({
        "name": names::word(game, kind),
        "letter": identity.symbol,
        "kanji": if game.grid() == Grid::Points { game.inscription(piece) } else { identity.kanji.as_deref() },
        "spelling": identity.kanji.as_ref().map(|_| names::spelling(game, kind)),
        "base": game.kinds[kind.index()].base.unwrap_or(kind).0,
        "face": faces.copied().find(|face| game.kinds[face.index()].base == Some(kind) && game.unmarked(*face) == *face).map(|face| face.0),
        "promoted": identity.base.is_some(),
        "marked": plain != kind,
        "royal": rules.royal,
        "value": variant.value(piece),
        "moves": moves.collect::<Value>(),
    })
}

/// `usual` says whether a piece that is on no square shows it.
fn movement(game: &Definition, movement: &Movement, usual: bool) -> Value {
    let is_bound = game
        .board
        .squares()
        .any(|square| !movement.from.has(square));
    json!({
        "vector": movement.vector,
        "range": (movement.range != u8::MAX).then_some(movement.range),
        "mode": match movement.mode {
            Mode::Both => "both",
            Mode::MoveOnly => "move",
            Mode::CaptureOnly => "capture",
        },
        "from": is_bound.then(|| movement.from.iter().map(Square::index).collect::<Value>()),
        "usual": usual,
        "hops": matches!(movement.path, Path::Hop { .. }),
    })
}
