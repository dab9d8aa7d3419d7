//! Elo, its interval and the sequential test, as arithmetic on counts.
//!
//! The sample is the pair of games played from one opening. The two games are not independent, so
//! counting them singly would misjudge the error whenever openings favour a side.

use std::str::FromStr;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// Stands for an Elo difference without bound, as after a clean sweep.
pub(crate) const UNBOUNDED: f64 = 9999.0;
/// The normal distribution holds 95% within so many standard deviations.
pub(crate) const Z_95: f64 = 1.959_963_985;

/// How many pairs scored 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pentanomial(pub [u64; 5]);

/// An Elo difference with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Elo {
    /// The estimate.
    pub value: f64,
    /// The interval's lower end. An end without bound is at 9999 from zero.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
}

/// Of a sample of pairs' scores.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moments {
    pub count: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub squares: f64,
}

impl Pentanomial {
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs from the opponent's side.
    pub fn reversed(mut self) -> Pentanomial {
        self.0.reverse();
        self
    }

    /// Each outcome as a share of the points, with its count.
    fn bins(&self) -> [(f64, f64); 5] {
        std::array::from_fn(|points| (points as f64 / 4.0, self.0[points] as f64))
    }

    fn mean(&self) -> f64 {
        let points: f64 = self.bins().iter().map(|(score, count)| score * count).sum();
        if self.count() == 0 {
            0.5
        } else {
            points / self.count() as f64
        }
    }

    /// The mean score, where a clean sweep counts as if half a game had gone the other way.
    pub(super) fn score(&self) -> f64 {
        let half_game = 0.25 / self.count().max(1) as f64;
        self.mean().clamp(half_game, 1.0 - half_game)
    }

    /// For intervals, `weight` lost pairs and as many won are added, after Agresti and Coull: a short
    /// match whose pairs happen to be alike would otherwise claim to have no error at all.
    pub(super) fn padded(&self, weight: f64) -> Moments {
        let mut bins = self.bins();
        bins[0].1 += weight;
        bins[4].1 += weight;
        let count = self.count() as f64 + 2.0 * weight;
        let mean = bins.iter().map(|(score, n)| score * n).sum::<f64>() / count;
        let squares = bins.iter().map(|(score, n)| n * (score - mean).powi(2));
        Moments {
            count,
            mean,
            squares: squares.sum(),
        }
    }

    pub fn elo(&self) -> Elo {
        let padded = self.padded(1.0);
        let (centre, error) = (padded.mean, padded.squares.sqrt() / padded.count);
        Elo {
            value: elo_of(self.score()),
            low: elo_of(centre - Z_95 * error),
            high: elo_of(centre + Z_95 * error),
            superiority: Normal::standard().cdf((centre - 0.5) / error),
        }
    }

    /// The greatest log-likelihood of these pairs under any distribution with the given mean, less
    /// a constant. The Lagrange multiplier of that constraint is found by bisection.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let bins = self.bins();
        let seen = || {
            bins.iter()
                .filter(|bin| bin.1 > 0.0)
                .map(|&(score, n)| (score - mean, n))
        };
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..36 {
            let middle = f64::midpoint(low, high);
            let slope: f64 = seen().map(|(gap, n)| n * gap / (1.0 + middle * gap)).sum();
            *(if slope > 0.0 { &mut low } else { &mut high }) = middle;
        }
        let multiplier = f64::midpoint(low, high);
        -seen()
            .map(|(gap, n)| n * (multiplier * gap).ln_1p())
            .sum::<f64>()
    }
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    (400.0 * (score / (1.0 - score)).log10()).clamp(-UNBOUNDED, UNBOUNDED)
}

/// A generalised sequential probability ratio test between two logistic Elo differences.
///
/// It is parsed from `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub(crate) alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub(crate) beta: f64,
}

/// What a sequential test accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The lower difference.
    H0,
    /// The higher one.
    H1,
}

impl Sprt {
    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub(crate) fn llr(&self, pairs: &Pentanomial) -> f64 {
        pairs.log_likelihood(score_of(self.elo1)) - pairs.log_likelihood(score_of(self.elo0))
    }

    /// The ratios at which the test accepts `elo0` and `elo1`.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [
            self.beta / (1.0 - self.alpha),
            (1.0 - self.beta) / self.alpha,
        ]
        .map(f64::ln)
    }

    pub(crate) fn verdict(&self, pairs: &Pentanomial) -> Option<Hypothesis> {
        let ([lower, upper], llr) = (self.bounds(), self.llr(pairs));
        if llr >= upper {
            Some(Hypothesis::H1)
        } else {
            (llr <= lower).then_some(Hypothesis::H0)
        }
    }
}

/// Some text gives no sequential test.
#[derive(Debug, thiserror::Error)]
#[error(
    "write ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, as in 0,10: ELO0 below ELO1, both within 1000 of \
     zero, and error rates between 0 and 0.5"
)]
#[non_exhaustive]
pub struct SprtError;

impl FromStr for Sprt {
    type Err = SprtError;

    fn from_str(text: &str) -> Result<Sprt, SprtError> {
        let numbers: Result<Vec<f64>, _> = text.split(',').map(|n| n.trim().parse()).collect();
        let (elo0, elo1, alpha, beta) = match *numbers.map_err(|_| SprtError)? {
            [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
            [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
            _ => return Err(SprtError),
        };
        let sound = -1000.0 <= elo0
            && elo0 < elo1
            && elo1 <= 1000.0
            && [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5);
        sound
            .then_some(Sprt {
                elo0,
                elo1,
                alpha,
                beta,
            })
            .ok_or(SprtError)
    }
}

#[cfg(test)]
mod tests;
