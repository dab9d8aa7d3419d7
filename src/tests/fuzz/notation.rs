//! Positions and moves. The first byte of an input chooses the variant or position that it is read in.

use super::{Target, games};
use crate::notation::{Style, split_moves};
use crate::position::tests::{bundled_variants, invented_variants, playout};
use crate::position::{Game, Position};
use crate::variant::Variant;

fn variants() -> Vec<Variant> {
    bundled_variants()
        .chain(invented_variants().take(20))
        .collect()
}

fn seed(choice: usize, text: &str) -> Vec<u8> {
    [&[choice as u8], text.as_bytes()].concat()
}

fn unpack<'a, T>(choices: &'a [T], bytes: &[u8]) -> (&'a T, String) {
    let (&choice, text) = bytes.split_first().unwrap_or((&0, &[]));
    (
        &choices[usize::from(choice) % choices.len()],
        String::from_utf8_lossy(text).into(),
    )
}

/// Some of the legal moves, in each notation of the variant.
fn spellings(position: &Position) -> Vec<(crate::Move, String)> {
    let definition = position.variant().definition();
    let mut styles = vec![Style::Algebraic];
    if position.prefers_sfen() {
        styles.extend([Style::Western, Style::LongWestern]);
    }
    if crate::Format::Kifu.check(definition).is_ok() {
        styles.extend([Style::Japanese, Style::Kif]);
    }
    let (moves, mut all) = (position.legal_moves(), Vec::new());
    for &mv in moves.iter().step_by(moves.len() / 8 + 1) {
        all.extend([(mv, position.coordinates(mv)), (mv, position.usi(mv))]);
        all.extend(
            styles
                .iter()
                .map(|style| (mv, style.write(position, mv, None))),
        );
    }
    all
}

/// Writes a position and its moves, reads them back, and searches it.
pub(super) fn exercise(position: &Position) {
    let again = Position::parse(position.variant(), &position.fen());
    let again = again.unwrap_or_else(|error| panic!("{error}: {position}"));
    assert_eq!((again.key(), again.fen()), (position.key(), position.fen()));
    for (mv, text) in spellings(position) {
        let read = position
            .read_move(&text, None)
            .map_err(|error| error.to_string());
        assert_eq!(read, Ok(mv), "{text} in {position}");
    }
    games::search(&mut games::engine(), &Game::new(position.clone()), 2);
}

pub(super) fn positions() -> Target {
    let (variants, mut seeds) = (variants(), Vec::new());
    for (choice, variant) in variants.iter().enumerate() {
        for position in playout(variant, 1, 90).step_by(22) {
            seeds.push(seed(choice, &position.fen()));
            seeds.extend(
                position
                    .prefers_sfen()
                    .then(|| seed(choice, &position.sfen())),
            );
        }
    }
    let words = "K|k|P|p|R|r|+|~|*|/|[|]|#|-| w| b|KQkq|E|e3|e6|3+3|+0+0|200P|sfen |fen ";
    Target::new(seeds, words, move |bytes| {
        let (variant, text) = unpack(&variants, bytes);
        exercise(&Position::parse(variant, &text).map_err(|error| error.to_string())?);
        Ok(())
    })
}

pub(super) fn moves() -> Target {
    let positions: Vec<Position> = (variants().iter())
        .flat_map(|variant| playout(variant, 2, 80).step_by(19))
        .collect();
    let seeds = positions.iter().enumerate().flat_map(|(choice, position)| {
        spellings(position)
            .into_iter()
            .map(move |(_, text)| seed(choice, &text))
    });
    let words = "O-O|0-0-0|x|-|+|#|=|=Q|@|*|'|(B-N)|(8)|(77)|(00)|e.p.|mate|!?|♞|▲|△|同|同　|成|不成|打|\
                 左|右|直|上|引|寄|行|生|十|一|歩|成銀|a|p|1. ";
    Target::new(seeds.collect::<Vec<_>>(), words, move |bytes| {
        let (position, text) = unpack(&positions, bytes);
        let last = position
            .king(position.turn())
            .filter(|_| bytes.len() % 2 == 0);
        let mut verdict = Ok(());
        for text in split_moves(&text).into_iter().chain([text]) {
            let read = position.read_move(&text, last);
            verdict = (read.map(|mv| assert!(position.legal_moves().contains(&mv), "{text}")))
                .map_err(|error| error.to_string());
        }
        verdict
    })
}

#[test]
fn western_notation_tells_castling_from_a_step() {
    let rules = "extends = 'chess'\nnotation = 'shogi'\ncastling.kingside = { king_to = 'f1', rook_to = 'e1' }";
    let game = crate::position::tests::game(rules, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "");
    let position = game.position();
    assert_eq!(position.legal_moves().len(), 5 + 9 + 1);
    for mv in position.legal_moves() {
        let text = Style::Western.write(position, mv, None);
        assert_eq!(game.parse_move(&text).ok(), Some(mv), "{text}");
    }
}
