//! The engine's side of a conversation with a GUI.

mod options;
mod pieces;
mod problem;
mod session;
mod universal;
mod xboard;

use std::io::{self, Read, Write};

use super::Dialect;
use super::lines::excerpt;
use crate::eval::Evaluation;
use crate::variant::Variant;
use session::{Event, Session};

const NAME: &str = concat!("Komadai ", env!("CARGO_PKG_VERSION"));

/// Plays `variant`, or else the protocol's own game, in the protocol that the first line names.
/// Returns at `quit` or at the end of the input.
pub(crate) fn serve(
    variant: Option<Variant>,
    evaluation: Evaluation,
    input: impl Read + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut session = Session::new(evaluation, input, output)?;
    loop {
        let line = match session.next() {
            Event::Command(line) if line.is_empty() => continue,
            Event::Command(line) if line != "quit" => line,
            Event::TooLong => "…".to_owned(),
            _ => return Ok(()),
        };
        let Some(dialect) = line.split_whitespace().find_map(Dialect::from_greeting) else {
            let line = excerpt(&line);
            session.say(format!(
                "info string error: expected usi, uci or xboard, not `{line}`"
            ))?;
            continue;
        };
        session.begin(dialect, variant);
        return match dialect {
            Dialect::XBoard => xboard::converse(session),
            Dialect::Uci | Dialect::Usi => universal::converse(session),
        };
    }
}
