//! Lines of bounded length from a stream that nobody vouches for.

use std::io::BufRead;

/// The longest protocol line, in bytes.
pub(super) const MAX_LINE: usize = 1 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Line {
    Text(String),
    /// The line passed [`MAX_LINE`]. Its remainder is skipped.
    TooLong,
}

/// The trimmed lines of `input`, up to its end or first error. They end in LF, CRLF or CR, and bytes
/// that are not UTF-8 are replaced.
pub(super) fn lines(input: impl BufRead) -> impl Iterator<Item = Line> {
    let mut input = input.bytes().map_while(Result::ok).fuse();
    let (mut skipping, mut after_cr) = (false, false);
    let decode = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        Line::Text(text.trim_start_matches('\u{feff}').trim().to_owned())
    };
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        for byte in input.by_ref() {
            let follows_cr = std::mem::replace(&mut after_cr, byte == b'\r');
            match byte {
                b'\n' if follows_cr => {}
                b'\n' | b'\r' if skipping => skipping = false,
                b'\n' | b'\r' => return Some(decode(&bytes)),
                _ if skipping => {}
                _ if bytes.len() == MAX_LINE => {
                    skipping = true;
                    return Some(Line::TooLong);
                }
                _ => bytes.push(byte),
            }
        }
        (!bytes.is_empty()).then(|| decode(&bytes))
    })
}

/// The first word of a line, and the rest.
pub(super) fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// A line from its first word that is `known`. UCI and USI say to skip the words before that.
pub(super) fn skip_unknown(mut line: &str, known: impl Fn(&str) -> bool) -> Option<&str> {
    while !known(split_word(line).0) {
        line = Some(split_word(line).1).filter(|rest| !rest.is_empty())?;
    }
    Some(line)
}

/// The text before and after the first `keyword` that stands as a word of its own.
pub(super) fn split_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if word == keyword {
            return (text[..text.len() - rest.len()].trim(), Some(after));
        }
        rest = after;
    }
    (text.trim(), None)
}

/// Someone else's text, made short and printable enough to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 160;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut short: String = text.chars().take(LENGTH).map(printable).collect();
    if text.chars().nth(LENGTH).is_some() {
        short.push('…');
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_line_costs_only_itself() {
        let mut input = b"\xef\xbb\xbfusi\r\n".to_vec();
        input.extend(vec![b'x'; 3 * MAX_LINE]);
        input.extend(b"\nbad \xff\rquit");
        let text = |text: &str| Line::Text(text.to_owned());
        assert_eq!(
            lines(&input[..]).collect::<Vec<_>>(),
            [
                text("usi"),
                Line::TooLong,
                text("bad \u{fffd}"),
                text("quit")
            ]
        );
    }

    #[test]
    fn keywords_are_whole_words() {
        assert_eq!(
            split_keyword("Piece values value a  b", "value"),
            ("Piece values", Some("a  b"))
        );
        assert_eq!(
            split_keyword("startpos moves", "moves"),
            ("startpos", Some(""))
        );
        assert_eq!(split_keyword("startpos", "moves"), ("startpos", None));
    }
}
