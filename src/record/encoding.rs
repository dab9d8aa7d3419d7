//! Bytes to lines of text, in whatever encoding they come, and text to Shift-JIS.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, EUC_JP, Encoding, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::MAX_BYTES;

const BUFFER: usize = 1 << 16;
/// How much of what follows a line helps to guess its encoding.
const SAMPLE: usize = 4096;
/// A line that is so plausible in an encoding outweighs whatever follows it.
const CLEAR: i64 = 8;

/// One line of input, without its end.
pub(super) struct Line {
    pub text: String,
    /// Some bytes meant nothing in the encoding, and became U+FFFD.
    pub damaged: bool,
}

/// Reads lines that end in LF, CRLF or CR.
///
/// No encoding here hides a line end inside a character, so each line is decoded by itself. That keeps
/// the input streamed, and lets files in different encodings be concatenated.
pub(super) struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    bytes: Vec<u8>,
    after_cr: bool,
    /// The encoding of the last line that was not ASCII.
    encoding: &'static Encoding,
    /// A KIF has announced itself, and no PGN has followed.
    japanese: bool,
}

impl<'a> Lines<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Lines<'a>> {
        let mut head = Vec::new();
        input.by_ref().take(SAMPLE as u64).read_to_end(&mut head)?;
        let wide = match head[..] {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => Some(UTF_16LE),
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => Some(UTF_16BE),
            _ => None,
        };
        let whole = BufReader::with_capacity(BUFFER, io::Cursor::new(head).chain(input));
        let input: Box<dyn BufRead> = match wide {
            Some(encoding) => Box::new(BufReader::new(Utf16(whole, Some(encoding.new_decoder())))),
            None => Box::new(whole),
        };
        Ok(Lines {
            input,
            bytes: Vec::new(),
            after_cr: false,
            encoding: UTF_8,
            japanese: false,
        })
    }

    /// The next line. One longer than a game may be is an error.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        self.bytes.clear();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            if buffer.is_empty() {
                return Ok((!self.bytes.is_empty()).then(|| self.decode()));
            }
            if std::mem::take(&mut self.after_cr) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer
                .iter()
                .position(|&byte| byte == b'\n' || byte == b'\r');
            let length = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..length]);
            self.after_cr = buffer.get(length) == Some(&b'\r');
            self.input.consume(length + usize::from(end.is_some()));
            if self.bytes.len() > MAX_BYTES {
                return Err(io::Error::other(super::TOO_LARGE));
            }
            if end.is_some() {
                return Ok(Some(self.decode()));
            }
        }
    }

    fn decode(&mut self) -> Line {
        let bytes = &self.bytes[..];
        self.japanese = bytes.starts_with(b"#KI") || self.japanese && !bytes.starts_with(b"[");
        if bytes.is_ascii() {
            // Only a hint: files are often converted with this line left in.
            if bytes.starts_with(b"#KI") && bytes.ends_with(b"encoding=Shift_JIS") {
                self.encoding = SHIFT_JIS;
            }
        } else {
            // A few legacy characters pass for two-byte UTF-8 by chance, but hardly for longer sequences.
            let utf8 = std::str::from_utf8(bytes).is_ok();
            let short = bytes.iter().all(|&byte| byte < 0xE0);
            let before = self.encoding;
            let whole =
                |encoding: &'static Encoding| !encoding.decode_without_bom_handling(bytes).1;
            if utf8 && !(short && before == EUC_JP) {
                // Half-width kana do so in pairs, and a comment, unlike a header, goes on with its file.
                let comment = matches!(bytes, [b'*' | b'\'', ..]);
                let kana = short && comment && before == SHIFT_JIS && whole(before);
                self.encoding = if kana { SHIFT_JIS } else { UTF_8 };
            } else if before == UTF_8 || plausibility(before, bytes) <= 0 {
                let ahead = self.input.fill_buf().unwrap_or_default();
                let ahead = ahead[..ahead.len().min(SAMPLE)].split(|&b| b == b'\n' || b == b'\r');
                let sample = ahead
                    .filter(|line| std::str::from_utf8(line).is_err())
                    .chain([bytes]);
                let score = |encoding: &&'static Encoding| {
                    let total: i64 = sample
                        .clone()
                        .map(|line| plausibility(encoding, line))
                        .sum();
                    let clear = plausibility(encoding, bytes) >= CLEAR;
                    (clear, total, *encoding == before && before != UTF_8)
                };
                let candidates = [UTF_8, EUC_JP, SHIFT_JIS, WINDOWS_1252];
                // Whatever follows, a line that reads whole as it is must not be damaged by a change.
                let fits = |&encoding: &&'static Encoding| {
                    (!self.japanese || encoding != WINDOWS_1252)
                        && (whole(encoding) || !whole(before))
                };
                self.encoding = candidates
                    .into_iter()
                    .filter(fits)
                    .max_by_key(score)
                    .unwrap_or(before);
            }
        }
        let (text, damaged) = self.encoding.decode_without_bom_handling(bytes);
        let text = match bytes.is_ascii() && !bytes.contains(&0x1A) {
            true => text.into_owned(),
            false => text.replace(['\u{FEFF}', '\u{1A}'], ""),
        };
        Line { text, damaged }
    }
}

/// How much a line looks like text in an encoding. Windows-1252 decodes anything, and is the zero.
fn plausibility(encoding: &'static Encoding, line: &[u8]) -> i64 {
    if encoding == WINDOWS_1252 {
        return 0;
    }
    let text = encoding.decode_without_bom_handling(line).0;
    let mut before = ' ';
    let score = |c: char| {
        // An accent or a curly quote before a letter makes a valid kanji, but in the middle of a word.
        let in_word = std::mem::replace(&mut before, c).is_ascii_alphabetic();
        match c {
            '\0'..='\x7F' => 0,
            '\u{FFFD}' | '\u{E000}'..='\u{F8FF}' => -4,
            _ if encoding == UTF_8 => 5,
            '：' | '…' => 3,
            _ if in_word => -1,
            '\u{3000}'..='\u{30FF}' | '！'..='～' | '▲' | '△' | '▽' => 3,
            '\u{4E00}'..='\u{9FFF}' if is_common(c) => 2,
            _ => -1,
        }
    };
    let plain = text.chars().map(score).sum::<i64>();
    // Curly quotes that open a word decode as common kanji too, and only their rarity gives them away.
    let sparse = line.iter().filter(|byte| !byte.is_ascii()).count() == 1;
    if sparse && line.len() > 24 {
        plain.min(0)
    } else {
        plain
    }
}

/// Whether a kanji is in the first level of JIS X 0208.
fn is_common(kanji: char) -> bool {
    matches!(
        *SHIFT_JIS.encode(kanji.encode_utf8(&mut [0; 4])).0,
        [0x88..=0x98, _]
    )
}

/// A UTF-16 stream as UTF-8. The decoder is dropped at the end of the input.
struct Utf16<R>(R, Option<Decoder>);

impl<R: BufRead> Read for Utf16<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.1 {
            let input = self.0.fill_buf()?;
            let last = input.is_empty();
            let (_, read, written, _) = decoder.decode_to_utf8(input, output, last);
            self.0.consume(read);
            if last {
                self.1 = None;
            }
            if written > 0 {
                return Ok(written);
            }
        }
        Ok(0)
    }
}

/// Encodes as Windows code page 932. What that lacks becomes `?`, and is returned beside the bytes.
pub(super) fn shift_jis(text: &str) -> (Vec<u8>, Vec<char>) {
    let faithful = |text: &str| {
        let (bytes, _, unmappable) = SHIFT_JIS.encode(text);
        // The encoder also turns a few characters, such as the yen sign, into others without saying so.
        let same = !unmappable && SHIFT_JIS.decode_without_bom_handling(&bytes).0 == text;
        same.then(|| bytes.into_owned())
    };
    if let Some(bytes) = faithful(text) {
        return (bytes, Vec::new());
    }
    let (mut bytes, mut lost) = (Vec::new(), Vec::new());
    for c in text.chars() {
        let encoded = faithful(c.encode_utf8(&mut [0; 4]));
        lost.extend(encoded.is_none().then_some(c));
        bytes.extend(encoded.unwrap_or_else(|| b"?".to_vec()));
    }
    lost.sort_unstable();
    lost.dedup();
    (bytes, lost)
}

/// Whether a text in Shift-JIS, alone on its line, cannot be mistaken for another encoding.
pub(super) fn is_plainly_shift_jis(text: &str) -> bool {
    let (bytes, lost) = shift_jis(text);
    lost.is_empty() && std::str::from_utf8(&bytes).is_err() && plausibility(SHIFT_JIS, &bytes) > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new(bytes).unwrap();
        std::iter::from_fn(|| lines.next().unwrap().map(|line| line.text)).collect()
    }

    #[test]
    fn every_line_end_is_read() {
        assert_eq!(lines(b"a\r\nb\rc\n\nd"), ["a", "b", "c", "", "d"]);
    }

    #[test]
    fn encodings_are_told_from_the_content() {
        let japanese = ["先手：羽生善治", "N-山田将棋", "*ソ表のポイント"];
        let text = japanese.join("\r\n");
        for encoding in [UTF_8, SHIFT_JIS, EUC_JP] {
            assert_eq!(lines(&encoding.encode(&text).0), japanese, "{encoding:?}");
        }
        let units = || "\u{FEFF}".encode_utf16().chain(text.encode_utf16());
        assert_eq!(
            lines(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            japanese
        );
        assert_eq!(
            lines(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
            japanese
        );
        for western in [
            "[White \"Réti\"]",
            "{völlige Überraschung}",
            "{don’t}",
            "[Site \"Århus\"]",
        ] {
            assert_eq!(lines(&WINDOWS_1252.encode(western).0), [western]);
        }
    }

    #[test]
    fn a_later_line_does_not_damage_an_earlier_one() {
        // The row looks like words with accents, and the comment's bytes are nearly UTF-8.
        let comment = format!("*{}", "犯".repeat(400));
        let japanese = ["後手の持駒：なし", "|v歩v歩v歩v歩v歩|三", &comment];
        let text = format!(
            "#KI2 version=2.0 encoding=Shift_JIS\n{}",
            japanese.join("\n")
        );
        assert_eq!(lines(&SHIFT_JIS.encode(&text).0)[1..], japanese);
    }

    #[test]
    fn a_comment_in_half_width_kana_stays_in_shift_jis() {
        // Each of these comments is also valid UTF-8.
        let japanese = ["手合割：平手", "*ﾐｽ", "*ﾖｾ", "'*ﾏｹ"];
        let mut bytes = SHIFT_JIS.encode(&japanese.join("\n")).0.into_owned();
        let appended = ["[White \"José\"]", "*café"];
        bytes.extend(format!("\n{}", appended.join("\n")).bytes());
        assert_eq!(lines(&bytes), [&japanese[..], &appended].concat());
    }

    #[test]
    fn shift_jis_names_what_it_lacks() {
        assert_eq!(shift_jis("歩é¥"), (b"\x95\xE0??".to_vec(), vec!['¥', 'é']));
    }
}
