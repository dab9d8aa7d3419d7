//! Printing. Names, comments and file names come from anywhere, and a terminal obeys the control
//! characters in them, so all that is printed goes through [`printable`].

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

/// Whether a terminal would obey a character, or reorder the line for it, instead of showing it.
fn is_command(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Unicode has a symbol for each ASCII control, such as ␛.
fn symbol(c: char) -> char {
    let picture = (c < ' ').then(|| char::from_u32(0x2400 + u32::from(c)));
    picture.flatten().unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// `text` with a symbol in place of each control character, other than tabs and line ends.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let stays = |at: usize, c: char| {
        !is_command(c) || matches!(c, '\t' | '\n') || text[at..].starts_with("\r\n")
    };
    if text.char_indices().all(|(at, c)| stays(at, c)) {
        return text.into();
    }
    let shown = |(at, c)| if stays(at, c) { c } else { symbol(c) };
    text.char_indices().map(shown).collect()
}

/// As [`printable`], for a name that must keep to its line: in a list, a table or a progress bar.
pub(crate) fn one_line(text: &str) -> String {
    let shown = |c| if is_command(c) { symbol(c) } else { c };
    text.chars().map(shown).collect()
}

/// A standard stream that makes what it is given [`printable`].
pub(crate) struct Printer<W> {
    stream: W,
    exact: bool,
}

/// Standard output, for text that people read.
pub(crate) fn stdout() -> Printer<io::Stdout> {
    Printer {
        stream: io::stdout(),
        exact: false,
    }
}

/// Standard output, for records, JSON and paths: a pipe or a file gets every byte as it is.
pub(crate) fn data() -> Printer<io::Stdout> {
    Printer {
        stream: io::stdout(),
        exact: !io::stdout().is_terminal(),
    }
}

pub(crate) fn stderr() -> Printer<io::Stderr> {
    Printer {
        stream: io::stderr(),
        exact: false,
    }
}

impl<W: Write + IsTerminal> Printer<W> {
    pub fn is_terminal(&self) -> bool {
        self.stream.is_terminal()
    }

    /// Prints what `render` gives, which is told whether to use colour. Our own escape sequences
    /// cannot be told from a user's, so text that has any without colour is printed without.
    pub fn write_styled(&mut self, render: impl Fn(bool) -> String) -> io::Result<()> {
        let variable = |name| std::env::var_os(name).unwrap_or_default();
        let colour =
            self.is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb";
        // A Windows console prints escape sequences as text until it is asked to obey them.
        let colour = colour && anstyle_query::windows::enable_ansi_colors().unwrap_or(true);
        self.stream.write_all(styled(render, colour).as_bytes())
    }
}

fn styled(render: impl Fn(bool) -> String, colour: bool) -> String {
    match printable(&render(false)) {
        Cow::Borrowed(_) if colour => render(true),
        plain => plain.into_owned(),
    }
}

impl<W: Write> Write for Printer<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.exact {
            return self.stream.write(bytes);
        }
        let text = String::from_utf8_lossy(bytes);
        self.stream.write_all(printable(&text).as_bytes())?;
        Ok(bytes.len())
    }

    /// In one piece, so that the lines of several threads do not mix.
    fn write_fmt(&mut self, text: std::fmt::Arguments) -> io::Result<()> {
        self.write_all(text.to_string().as_bytes())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_symbols_and_the_layout_stays() {
        let text = "a\x1b[2J\x07\u{9b}\u{202e}\x7f\rb\t王\r\nc\n";
        assert_eq!(printable(text), "a␛[2J␇���␍b\t王\r\nc\n");
        assert_eq!(one_line("a\x1b\tb\r\n"), "a␛␉b␍␊");
    }

    #[test]
    fn colour_never_lets_a_users_escape_through() {
        let bold = |name: &'static str| {
            move |colour| format!("{}{name}", if colour { "\x1b[1m" } else { "" })
        };
        assert_eq!(styled(bold("name"), true), "\x1b[1mname");
        assert_eq!(styled(bold("name"), false), "name");
        assert_eq!(styled(bold("\x1b[8m"), true), "␛[8m");
    }
}
