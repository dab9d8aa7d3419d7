//! Small changes to an input, most of which respect its tokens and lines.

use std::ops::Range;

use fastrand::Rng;

/// At and beside the ends of our limits and of the integer types.
const NUMBERS: &str = "0 1 2 3 4 5 7 8 9 10 11 15 16 17 00 -1 -2 64 65 100 127 128 -128 255 256 \
    32767 65535 65536 999999999 2147483647 -2147483648 4294967295 4294967296 \
    9223372036854775807 18446744073709551615 18446744073709551616 0.5 1e18 1e400 nan";
const ODDITIES: [&str; 16] = [
    " ", "\n", "\r", "\t", "\0", "\u{1a}", "\u{feff}", "\u{3000}", "\u{85}", "é", "İ", "😀", "７",
    "\\", "\"", "\n\n",
];
/// Inputs may grow to this, or to twice the longest seed.
const ROOM: usize = 4096;

pub(super) struct Mutator<'a> {
    seeds: &'a [Vec<u8>],
    words: Vec<&'a str>,
    numbers: Vec<&'a str>,
    longest: usize,
}

/// The run of letters, the run of digits or the one character at a byte.
fn token(bytes: &[u8], at: usize) -> Range<usize> {
    let run = |test: fn(&u8) -> bool| {
        let before = bytes[..at].iter().rev().take_while(|byte| test(byte));
        at - before.count()..at + bytes[at..].iter().take_while(|byte| test(byte)).count()
    };
    let continues = |byte: &&u8| *byte & 0xC0 == 0x80;
    match bytes.get(at) {
        None => at..at,
        Some(b'0'..=b'9') => run(u8::is_ascii_digit),
        Some(b'a'..=b'z' | b'_') => run(|byte| byte.is_ascii_lowercase() || *byte == b'_'),
        Some(_) => {
            let back = bytes[..=at].iter().rev().take_while(continues).count();
            at.saturating_sub(back)..at + 1 + bytes[at + 1..].iter().take_while(continues).count()
        }
    }
}

/// The stretch around a byte that has no `stop`, with the `stop` that ends it.
fn stretch(bytes: &[u8], at: usize, stop: fn(&u8) -> bool) -> Range<usize> {
    let start = bytes[..at].iter().rposition(stop).map_or(0, |at| at + 1);
    let length = bytes[at..].iter().position(stop);
    start..length.map_or(bytes.len(), |length| at + length + 1)
}

impl<'a> Mutator<'a> {
    pub fn new(seeds: &'a [Vec<u8>], words: &'a str) -> Self {
        Mutator {
            seeds,
            words: words.split('|').collect(),
            numbers: NUMBERS.split(' ').collect(),
            longest: seeds
                .iter()
                .map(|seed| 2 * seed.len())
                .fold(ROOM, usize::max),
        }
    }

    pub fn mutate(&self, input: &[u8], random: &mut Rng) -> Vec<u8> {
        let mut bytes = input.to_vec();
        for _ in 0..[1, 1, 1, 2, 2, 3, 6][random.usize(..7)] {
            let (range, patch) = self.edit(&bytes, random);
            bytes.splice(range, patch);
        }
        bytes.truncate(self.longest);
        bytes
    }

    /// What to replace, and with what.
    fn edit(&self, bytes: &[u8], random: &mut Rng) -> (Range<usize>, Vec<u8>) {
        let unit = random.u8(..4);
        let piece = |bytes: &[u8], at: usize| match unit {
            0 | 1 => token(bytes, at),
            2 => stretch(bytes, at, |byte| b" \n,".contains(byte)),
            _ => stretch(bytes, at, |byte| *byte == b'\n'),
        };
        let at = random.usize(..=bytes.len());
        let (here, donor) = (
            piece(bytes, at),
            &self.seeds[random.usize(..self.seeds.len())],
        );
        let donor = if random.u8(..4) == 0 { bytes } else { donor };
        let from = random.usize(..=donor.len());
        let gift = donor[piece(donor, from)].to_vec();
        let mut one_of = |words: &[&str]| words[random.usize(..words.len())].as_bytes().to_vec();
        let [word, number, oddity] = [&self.words[..], &self.numbers, &ODDITIES].map(&mut one_of);
        let before = here.start..here.start;
        let over = |patch: Vec<u8>| (at..bytes.len().min(at + patch.len()), patch);
        match random.u8(..20) {
            0 | 1 => (here, Vec::new()),
            2 | 3 => (here, gift),
            4 => (before, gift),
            5 | 6 => (here, word),
            7 | 8 => (before, word),
            9 => (before, oddity),
            10 => (before, bytes[here].repeat([1, 1, 2, 30][random.usize(..4)])),
            11 | 12 => {
                let digit = bytes[at..].iter().position(u8::is_ascii_digit);
                (token(bytes, at + digit.unwrap_or(0)), number)
            }
            // These keep the length, as a binary file needs.
            13 => over(number),
            14 => {
                let byte = [0, 0x7F, 0x80, 0xFF, random.u8(..)][random.usize(..5)];
                over(vec![byte; [1, 1, 2, 4, 500][random.usize(..5)]])
            }
            15 => over(Vec::from_iter(
                bytes.get(at).map(|byte| byte ^ 1 << random.u8(..3)),
            )),
            16 => (
                here.start..bytes.len(),
                donor[piece(donor, from).start..].repeat(random.usize(..2)),
            ),
            // The line goes on as it does after the same token elsewhere: a key gets another value.
            _ => {
                let key = token(bytes, at);
                let same = |&at: &usize| donor[at..].starts_with(&bytes[key.clone()]);
                let found = (from..donor.len())
                    .chain(0..from)
                    .find(same)
                    .unwrap_or(from);
                let end = |bytes, at| stretch(bytes, at, |byte| *byte == b'\n').end;
                (
                    key.start..end(bytes, at),
                    donor[found..end(donor, found)].to_vec(),
                )
            }
        }
    }
}
