//! The weights of the evaluation's terms: one set for each family of games.

use std::sync::OnceLock;

use super::family::Family;
use super::terms::{self, ROWS, TERMS, Worth};
use crate::variant::Variant;

/// In the order of [`Family`].
pub(super) const FILES: [&str; 3] = [
    include_str!("general.tsv"),
    include_str!("queening.tsv"),
    include_str!("palace.tsv"),
];

/// In hundredths of a pawn, by row; and how many rows their text has, so that an older text is written as it was.
#[derive(Clone, PartialEq)]
pub(crate) struct Weights(pub [Worth; ROWS], usize);

/// Each row's name, such as `mobility 2`.
fn labels() -> impl Iterator<Item = String> {
    TERMS.iter().flat_map(|&(name, rows)| {
        (0..rows).map(move |row| format!("{} {row}", name.to_lowercase()))
    })
}

impl Weights {
    /// A build for tuning takes them from the file that `KOMADAI_WEIGHTS` names, to spare a rebuild.
    pub fn of(variant: &Variant) -> &'static Weights {
        static TUNED: [OnceLock<Weights>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let family = Family::of(variant) as usize;
        TUNED[family].get_or_init(|| {
            #[cfg(feature = "tuning")]
            if let Some(path) = std::env::var_os("KOMADAI_WEIGHTS") {
                return Weights::parse(
                    &std::fs::read_to_string(path).expect("a readable file of weights"),
                );
            }
            Weights::parse(FILES[family])
        })
    }

    /// The rows that steer a won ending to the mate. Games would teach them backwards, since a hunt lasts longest
    /// where it fails.
    pub const MOP_UP: [usize; 3] = [terms::HUNT, terms::HUNT + 1, terms::CORNER];

    /// A term that the text lacks weighs nothing, so a new one can be tuned from the old file.
    pub fn parse(text: &str) -> Weights {
        let rows: std::collections::BTreeMap<_, _> = text
            .lines()
            .filter_map(|line| line.split_once('\t'))
            .collect();
        let stated = labels()
            .zip(1..)
            .filter(|(label, _)| rows.contains_key(label.as_str()));
        let stated = stated.last().map_or(0, |(_, count)| count);
        let mut weights = Weights([Worth::default(); ROWS], stated);
        for (worth, label) in weights.0.iter_mut().zip(labels()) {
            let numbers = rows
                .get(label.as_str())
                .into_iter()
                .flat_map(|row| row.split('\t'));
            for (weight, number) in worth.0.iter_mut().zip(numbers) {
                *weight = number
                    .parse()
                    .ok()
                    .filter(|weight: &f32| weight.abs() < 1e4)
                    .unwrap_or_default();
            }
        }
        weights
    }
}

/// Writes a file of weights.
impl std::fmt::Display for Weights {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(formatter, "term\topening\tendgame\tempty hands\tfull hands")?;
        for (Worth([a, b, c, d]), label) in self.0[..self.1].iter().zip(labels()) {
            writeln!(formatter, "{label}\t{a:.1}\t{b:.1}\t{c:.1}\t{d:.1}")?;
        }
        Ok(())
    }
}
