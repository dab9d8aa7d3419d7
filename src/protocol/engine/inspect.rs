//! `d` and `eval`, with the labels that scripts look for in Fairy-Stockfish's answers.

use crate::definition::Side;
use crate::position::Position;
use crate::protocol::spelling::Protocol;

/// The board, then its FEN, SFEN, key and the pieces that give check.
pub(super) fn display(protocol: Protocol, position: &Position) -> String {
    let definition = position.variant().definition();
    let board = &definition.board;
    let cell = |square| match position.piece_at(square) {
        Some(piece) => definition.symbol(piece),
        None if board.missing.has(square) => String::new(),
        None => ".".to_owned(),
    };
    let width = board
        .squares()
        .map(|square| cell(square).len())
        .max()
        .unwrap_or(1)
        + 1;
    let mut text = String::from("\n");
    for rank in (0..board.ranks).rev() {
        let squares = (0..board.files).filter_map(|file| board.square(file, rank));
        text.extend(squares.map(|square| format!("{:>width$}", cell(square))));
        text.push('\n');
    }
    let name = |square| match protocol {
        Protocol::Usi => board.usi_name(square),
        Protocol::Uci | Protocol::XBoard => board.name(square),
    };
    let checkers: Vec<_> = position.checkers().into_iter().map(name).collect();
    format!(
        "{text}\nFen: {}\nSfen: {}\nKey: {:016X}\nCheckers: {}",
        position.fen(),
        position.sfen(),
        position.key(),
        checkers.join(" ")
    )
}

/// `centipawns` are the mover's. The answer is in pawns for the first side, as Stockfish's is.
pub(super) fn evaluation(position: &Position, centipawns: i32) -> String {
    let first = if position.turn() == Side::First {
        centipawns
    } else {
        -centipawns
    };
    format!(
        "Final evaluation {:+.2} (white side)",
        f64::from(first) / 100.0
    )
}
