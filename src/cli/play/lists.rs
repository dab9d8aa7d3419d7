//! Lists of moves, wrapped to the page.

use textwrap::{Options, WordSplitter};

use crate::notation::Style;
use crate::position::{Game, Position};

const PAGE_WIDTH: usize = 78;

pub(super) fn legal_moves(position: &Position) -> String {
    let style = Style::usual(position.variant().definition());
    let moves = position.legal_moves().into_iter();
    let mut moves: Vec<String> = moves.map(|mv| style.write(position, mv, None)).collect();
    moves.sort();
    moves.dedup();
    fill(&moves)
}

pub(super) fn history(game: &Game, style: Style) -> String {
    let start = game.start();
    let moves = style.line(&Game::new(start.clone()), game.moves());
    // An SFEN numbers each ply, and a FEN each pair, which the first side begins.
    let first = match start.prefers_sfen() {
        true => start.ply() as usize,
        false => start.ply() as usize / 2 * 2 + start.turn().index(),
    };
    let numbered = (first..).zip(moves).map(|(ply, text)| match ply % 2 {
        _ if start.prefers_sfen() => format!("{}.{text}", ply + 1),
        0 => format!("{}.{text}", ply / 2 + 1),
        _ if ply == first => format!("{}...{text}", ply / 2 + 1),
        _ => text,
    });
    fill(&numbered.collect::<Vec<_>>())
}

fn fill(moves: &[String]) -> String {
    let options = Options::new(PAGE_WIDTH).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(&moves.join(" "), options)
}
