//! Printing a game that is left unsaved, as a command that resumes it.

use std::io::Write;

use crate::cli::interrupt;
use crate::notation::Style;
use crate::position::{Game, Position};
use crate::terminal;
use crate::variant::Variant;

/// The arguments of `play` that choose a game's rules.
#[derive(Clone)]
pub(super) struct Arguments {
    pub words: Vec<String>,
    /// They name a record, which has its own start.
    pub is_record: bool,
}

/// Windows' `cmd` knows only double quotes.
fn quoted(text: &str) -> String {
    match cfg!(windows) {
        true => format!("\"{text}\""),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}

fn shell_word(word: &str) -> String {
    match word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./".contains(c))
    {
        true => word.to_owned(),
        false => quoted(word),
    }
}

/// Until it is saved, the game is printed when the command ends.
pub(super) fn at_exit(game: &Game, arguments: Arguments) {
    let (start, moves) = (game.start().clone(), game.moves().to_vec());
    interrupt::set_exit_hook(move || {
        if moves.is_empty() {
            return;
        }
        let variant = start.variant();
        // A name outlasts any file.
        let by_name = Variant::load(variant.id()).is_ok_and(|named| named.toml() == variant.toml());
        let rules = match by_name {
            true => shell_word(variant.id()),
            false => Vec::from_iter(arguments.words.iter().map(|word| shell_word(word))).join(" "),
        };
        let line = Style::usual(variant.definition()).line(&Game::new(start.clone()), &moves);
        let mut options = format!("--moves {}", quoted(&line.join(" ")));
        if arguments.is_record && !by_name {
            options = format!("--ply 0 {options}");
        } else if start.setup() != Position::start(variant).setup() {
            options = format!("--position {} {options}", quoted(&start.fen()));
        }
        let text =
            format!("\nThe game was not saved. To return to it, play {rules} with:\n{options}");
        let _ = writeln!(terminal::stdout(), "{text}")
            .or_else(|_| writeln!(terminal::stderr(), "{text}"));
    });
}
