//! How a run changes pace as its network's experience grows. Experience is counted in plies of self-play.

use crate::eval::{Architecture, WHOLE_SHARE};
use crate::variant::Variant;

/// The least and the most plies of a round. The most keeps a fit, which an interruption loses, under a minute.
const ROUND: (u64, u64) = (12_000, 400_000);
/// A fit takes so many old games for each new one. More only overfits.
pub(super) const REUSE: usize = 4;
/// The λ of a network's targets.
pub(super) const LAMBDA: f32 = 0.8;
/// From so much experience, the derived evaluation loses a sixteenth of its share with every so many plies.
const FADE: (u64, u64) = (500_000_000, 5_000_000);

/// The plies to play before the next fit. Early rounds are short, because a better player soon makes better games.
pub(super) fn round_plies(experience: u64) -> u64 {
    (experience / 8).clamp(ROUND.0, ROUND.1)
}

/// A fit takes its old games from so many of the latest plies.
pub(super) fn window(plies: u64) -> u64 {
    plies / 10 * 9
}

/// Whether to refit the derived weights as experience grows so. They need few games, and later the network
/// relies on them.
pub(super) fn retunes(before: u64, after: u64) -> bool {
    [1, 50_000, 250_000]
        .iter()
        .any(|&mark| before < mark && mark <= after)
}

/// The settings of one fit.
pub(super) struct Pace {
    pub batch: usize,
    /// The rate of its first step, from which it falls to nothing.
    pub rate: f32,
    /// The share of a weight that such a step takes away.
    pub decay: f32,
}

impl Pace {
    pub fn at(experience: u64) -> Pace {
        let millions = experience.max(ROUND.0) as f32 / 1e6;
        let batch = (512.0 * millions.sqrt()).clamp(128.0, 4_096.0);
        Pace {
            batch: batch as usize,
            // The noise that a round leaves must shrink as the games add up, or further rounds gain nothing.
            rate: (2.8e-4 / millions.sqrt()).clamp(4e-5, 2.8e-4),
            decay: 0.6 * batch / (millions * 1e6),
        }
    }
}

/// The shape for so much experience. It has all that `present` has.
pub(super) fn architecture(
    variant: &Variant,
    present: &Architecture,
    experience: u64,
) -> Architecture {
    let width = match experience {
        ..30_000_000 => 64,
        30_000_000..120_000_000 => 128,
        120_000_000..500_000_000 => 256,
        _ => 512,
    };
    let pieces = variant.definition().start.cells.iter().flatten().count() as u16;
    let thresholds = match present.buckets() {
        1 if width >= 256 => vec![pieces * 7 / 10, pieces * 8 / 10, pieces * 9 / 10],
        _ => present.thresholds.clone(),
    };
    let faded = (experience.saturating_sub(FADE.0) / FADE.1).min(WHOLE_SHARE.into()) as u8;
    Architecture {
        attacks: true,
        derived_share: present.derived_share.min(WHOLE_SHARE - faded),
        width: width.max(present.width),
        thresholds,
    }
}
