//! Times as records write them.

use std::time::Duration;

/// Reads `7`, `1.5`, `0:16` or `1:02:03`, however it is padded.
pub(super) fn parse(text: &str) -> Option<Duration> {
    let text: String = text.split_whitespace().collect();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let mut parts = whole.split(':');
    let add = |total: u64, part: &str| Some(total * 60 + u64::from(part.parse::<u32>().ok()?));
    let seconds = parts
        .by_ref()
        .take(3)
        .try_fold(0, add)
        .filter(|_| parts.next().is_none())?;
    let millis: u64 = format!("{fraction:0<3.3}").parse().ok()?;
    Some(Duration::from_secs(seconds) + Duration::from_millis(millis)).filter(is_plausible)
}

/// Whether every format can write it as the time of one move.
pub(super) fn is_plausible(time: &Duration) -> bool {
    u32::try_from(time.as_secs()).is_ok()
}

/// Hours, minutes and seconds.
pub(super) fn parts(time: Duration) -> [u64; 3] {
    let seconds = time.as_secs();
    [seconds / 3600, seconds / 60 % 60, seconds % 60]
}

/// `.250`, or nothing for a whole second.
pub(super) fn fraction(time: Duration) -> String {
    match time.subsec_millis() {
        0 => String::new(),
        millis => format!(".{millis:03}"),
    }
}

/// For each node of a tree, the whole seconds that its side has used up to and including it.
pub(super) fn totals(tree: &super::tree::Tree) -> Vec<Duration> {
    let mut totals: Vec<Duration> = Vec::new();
    for node in tree.nodes() {
        let before = if node.depth > 2 {
            totals[tree[node.parent].parent.index()]
        } else {
            Duration::ZERO
        };
        let spent = Duration::from_secs(node.notes.time.unwrap_or_default().as_secs());
        totals.push(before.saturating_add(spent));
    }
    totals
}
