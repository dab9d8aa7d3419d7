//! Boards: positions, heat maps, and games to step through.

use maud::{Markup, html};
use serde_json::json;

use crate::definition::{Definition, Destination, Kind, Notation, Piece, Side, Square};
use crate::lab::balance::figure::count;
use crate::lab::balance::samples::SampleGame;
use crate::lab::sheet::Start;
use crate::notation::names;
use crate::position::Position;

/// The squares as the first player sees them, with the labels of `start`.
fn grid(
    definition: &Definition,
    start: &Start,
    class: &str,
    cell: impl Fn(Square) -> Markup,
) -> Markup {
    let shape = &definition.board;
    let chequered = definition.notation == Notation::Chess;
    html! {
        div class={ "board " (class) } style={ "--files:" (shape.files) } {
            @for (rank, label) in (0..shape.ranks).rev().zip(&start.ranks) {
                @for (file, square) in (0..shape.files).filter_map(|file| Some((file, shape.square(file, rank)?))) {
                    div.dark[chequered && (file + rank) % 2 == 0].gap[shape.missing.has(square)]
                        data-square=(square.0) { (cell(square)) }
                }
                small { (label) }
            }
            @for label in &start.files { small { (label) } }
        }
    }
}

fn piece(definition: &Definition, piece: Piece) -> Markup {
    let kind = piece.kind();
    let wedge = definition.notation == Notation::Shogi;
    let face = if wedge {
        names::kanji(definition, kind)
    } else {
        names::letter(definition, kind)
    };
    let promoted = definition.kinds[kind.index()].base.is_some();
    html! {
        b.piece.wedge[wedge].second[piece.side() == Side::Second].promoted[promoted]
            title={ (names::side(definition, piece.side())) " " (names::word(definition, kind)) } { (face) }
    }
}

pub(super) fn position(position: &Position, start: &Start) -> Markup {
    let definition = position.variant().definition();
    grid(definition, start, "wood", |square| {
        html! {
            @if let Some(found) = position.piece_at(square) { (piece(definition, found)) }
        }
    })
}

/// `rows` are counts from the top left.
pub(super) fn heat_map(
    definition: &Definition,
    start: &Start,
    title: &str,
    rows: &[Vec<usize>],
) -> Markup {
    let shape = &definition.board;
    let most = rows.iter().flatten().copied().max().unwrap_or(0).max(1);
    let cell = |square| {
        let moves = rows[usize::from(shape.ranks - 1 - shape.rank(square))]
            [usize::from(shape.file(square))];
        html! { i style={ "opacity:" (100 * moves / most) "%" } title=(moves) {} }
    };
    html! { figure { figcaption { (title) } (grid(definition, start, "heat", cell)) } }
}

/// What a side holds off the board, in words.
fn holdings(position: &Position, side: Side) -> String {
    let (definition, setup) = (position.variant().definition(), position.setup());
    let list = |kinds: &[Kind]| {
        let groups = kinds.chunk_by(Kind::eq).map(|same| match same.len() {
            1 => names::kanji(definition, same[0]).to_owned(),
            many => format!("{}×{many}", names::kanji(definition, same[0])),
        });
        if kinds.is_empty() {
            "none".to_owned()
        } else {
            groups.collect::<Vec<_>>().join(" ")
        }
    };
    let (name, hand) = (names::side(definition, side), list(&setup.hands[side]));
    match definition.sides[side].captures {
        Destination::Prison => format!(
            "{name}. Airfield: {hand}. Hostages: {}",
            list(&setup.prisons[side])
        ),
        Destination::Nowhere if setup.hands[side].is_empty() => name.to_owned(),
        _ => format!("{name}. In hand: {hand}"),
    }
}

/// For `stepper.js`: at each ply the squares that changed, each with its piece, and the holdings.
fn frames(start: &Position, game: &SampleGame) -> String {
    let squares = || start.variant().definition().board.squares();
    let frame = |before: Option<&Position>, now: &Position| {
        let changed = squares()
            .filter(|&at| before.and_then(|before| before.piece_at(at)) != now.piece_at(at));
        let changes: Vec<_> = changed
            .map(|at| (at.0, now.piece_at(at).map(|piece| piece.0)))
            .collect();
        json!([changes, Side::BOTH.map(|side| holdings(now, side))])
    };
    let (mut position, mut frames) = (start.clone(), vec![frame(None, start)]);
    for &mv in &game.played {
        let next = position.after(mv);
        frames.push(frame(Some(&position), &next));
        position = next;
    }
    json!(frames).to_string()
}

/// Without the script, it is the starting position and each game's moves.
pub(super) fn stepper(start: &Position, labels: &Start, games: &[&SampleGame]) -> Markup {
    let definition = start.variant().definition();
    html! {
        div.card.stepper tabindex="0" aria-label="Sample games; the arrow keys step through one" {
            template { @for each in definition.pieces() { (piece(definition, each)) } }
            div {
                p.holdings { (holdings(start, Side::Second)) }
                (position(start, labels))
                p.holdings { (holdings(start, Side::First)) }
                p.controls hidden {
                    button data-step="-1" aria-label="Back one move" { "‹" }
                    input type="range" value="0" aria-label="Ply";
                    button data-step="1" aria-label="Forward one move" { "›" }
                }
            }
            div {
                select aria-label="Game" hidden { @for game in games { option { (game.title) } } }
                @for game in games {
                    div.game data-frames=(frames(start, game)) {
                        p.note { (game.title) ": " (game.result) ", " (game.reason) ", " (count(game.moves.len(), "ply")) }
                        ol { @for text in &game.text { li { (text) } } }
                    }
                }
            }
        }
    }
}
