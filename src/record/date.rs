//! Dates and times of day: read as people write them, and kept as PGN writes them.

use crate::notation::numerals;

/// `1999/07/15(木) 19:07` or `1999年7月15日`, as `1999.07.15` and what follows it.
pub(super) fn split(text: &str) -> Option<(String, &str)> {
    let mut rest = text;
    let year = take(&mut rest, 1000..=9999, &['/', '.', '-', '年'])?;
    let month = take(&mut rest, 1..=12, &['/', '.', '-', '月'])?;
    let day = take(&mut rest, 1..=31, &[])?;
    rest = rest.strip_prefix('日').unwrap_or(rest).trim_start();
    // The day of the week follows from the date.
    let weekday = rest.strip_prefix(['(', '（']);
    let weekday = weekday.and_then(|rest| rest.strip_prefix(|c| "月火水木金土日".contains(c)));
    let rest = (weekday.and_then(|rest| rest.strip_prefix([')', '）']))).unwrap_or(rest);
    Some((format!("{year}.{month:02}.{day:02}"), rest.trim_start()))
}

/// `9:30` as `09:30:00`.
pub(super) fn time_of_day(text: &str) -> Option<String> {
    let mut rest = text;
    let hours = take(&mut rest, 0..=24, &[':', '：'])?;
    let minutes = take(&mut rest, 0..=59, &[])?;
    let seconds = match rest.strip_prefix([':', '：']) {
        Some(after) => {
            rest = after;
            take(&mut rest, 0..=60, &[])?
        }
        None => 0,
    };
    rest.is_empty()
        .then(|| format!("{hours:02}:{minutes:02}:{seconds:02}"))
}

/// Takes a number and, if there are `marks`, one of them.
fn take(text: &mut &str, range: std::ops::RangeInclusive<u32>, marks: &[char]) -> Option<u32> {
    let number = numerals::take_number(text).filter(|number| range.contains(number))?;
    if !marks.is_empty() {
        *text = text.strip_prefix(marks)?;
    }
    Some(number)
}

/// Whether text fits a pattern in which `9` is any digit, and `?` a digit or a question mark.
pub(super) fn has_shape(text: &str, pattern: &str) -> bool {
    let fits = |(byte, wanted): (u8, u8)| match wanted {
        b'9' => byte.is_ascii_digit(),
        b'?' => byte.is_ascii_digit() || byte == b'?',
        _ => byte == wanted,
    };
    text.len() == pattern.len() && text.bytes().zip(pattern.bytes()).all(fits)
}
