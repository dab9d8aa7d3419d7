//! Fitting the derived evaluation's weights to games, of one variant or of several at once.

use super::game::{LAMBDA, TrainingGame, expected, scale};
use crate::eval::{COLUMNS, Derived, Weights};
use crate::position::with_board;

const STEPS: usize = 1_200;
/// The positions of one step, shared evenly among the variants.
const BATCH: usize = 2_048;
/// The first step's length, in hundredths of a pawn for a term of the usual size.
const LEARNING_RATE: f32 = 1.0;
/// The L2 penalty on leaving the starting weights. It is divided by the number of games.
const REGULARISATION: f32 = 2e-6;
/// About so many plies of one variant are used: so few weights have no use for more.
const MAX_PLIES: usize = 600_000;
/// One pair of games in so many is held out.
const HELD_OUT: usize = 10;

struct Sample {
    amounts: Box<[(u16, f32)]>,
    /// Each column's share, over the scale.
    shares: [f32; COLUMNS],
    target: f32,
}

#[derive(Default)]
pub(crate) struct Tuner {
    games: usize,
    /// By variant.
    samples: Vec<Vec<Sample>>,
    held_out: Vec<Sample>,
}

impl Tuner {
    /// Adds one variant's games. Of too many it takes some positions from each, as those of one game are alike.
    pub fn add(&mut self, games: &[TrainingGame]) {
        let Some(first) = games.first() else { return };
        let plies: usize = games.iter().map(|game| game.moves.len()).sum();
        let (mut samples, mut random) = (Vec::new(), fastrand::Rng::with_seed(0));
        with_board!(first.start, |tables, _start| {
            let derived = Derived::new(
                tables,
                first.start.variant().geometry(),
                Weights::of(first.start.variant()),
            );
            let scale = scale(&derived);
            for (index, game) in games.iter().enumerate() {
                // The two games of a match's pair share an opening, so they stay together.
                let list = if (index / 2 + 1).is_multiple_of(HELD_OUT) {
                    &mut self.held_out
                } else {
                    &mut samples
                };
                game.for_each_sample(tables, scale, LAMBDA, &|_| true, &mut |board, target| {
                    if random.u64(..plies as u64) >= MAX_PLIES as u64 {
                        return;
                    }
                    let trace = derived.trace(tables, board);
                    let amounts = (0..)
                        .zip(trace.amounts)
                        .filter(|&(_, amount)| amount.abs() > 1e-4)
                        .collect();
                    list.push(Sample {
                        amounts,
                        shares: trace.shares.map(|share| share / scale),
                        target,
                    });
                });
            }
        });
        self.games += games.len();
        self.samples
            .extend(Some(samples).filter(|samples| !samples.is_empty()));
    }

    #[cfg(any(test, feature = "tuning"))]
    pub fn held_out_loss(&self, weights: &Weights) -> f32 {
        let errors = self
            .held_out
            .iter()
            .map(|sample| f64::from(predict(weights, sample) - sample.target));
        (errors.map(|error| error * error).sum::<f64>() / self.held_out.len().max(1) as f64) as f32
    }

    /// Adam on the squared error, every variant counting alike.
    pub fn fit(&self, start: &Weights) -> Weights {
        let mut weights = start.clone();
        let sizes = self.sizes(weights.0.len());
        let penalty = REGULARISATION / self.games.max(1) as f32;
        let mut moments = vec![[(0.0_f32, 0.0_f32); COLUMNS]; sizes.len()];
        let mut random = fastrand::Rng::with_seed(0);
        for step in 0..STEPS {
            let gradient = self.gradient(&weights, &mut random);
            let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
            let rows = (0..sizes.len()).filter(|row| !Weights::MOP_UP.contains(row));
            for (row, column) in rows.flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
            {
                let weight = &mut weights.0[row].0[column];
                let slope = gradient[row][column]
                    + penalty * sizes[row] * sizes[row] * (*weight - start.0[row].0[column]);
                let (mean, square) = &mut moments[row][column];
                (*mean, *square) = (
                    0.9 * *mean + 0.1 * slope,
                    0.98 * *square + 0.02 * slope * slope,
                );
                *weight -= rate / sizes[row] * *mean / (square.sqrt() + 1e-12);
            }
        }
        // As they will be read back from a file.
        Weights::parse(&weights.to_string())
    }

    /// Each term's usual amount: a large one needs small steps.
    fn sizes(&self, rows: usize) -> Vec<f32> {
        let mut sums = vec![(0.0_f32, 1e-3_f32); rows];
        for &(row, amount) in self
            .samples
            .iter()
            .flatten()
            .flat_map(|sample| &sample.amounts)
        {
            let (squares, count) = &mut sums[usize::from(row)];
            (*squares, *count) = (*squares + amount * amount, *count + 1.0);
        }
        sums.iter()
            .map(|(squares, count)| (squares / count).sqrt().max(0.3))
            .collect()
    }

    fn gradient(&self, weights: &Weights, random: &mut fastrand::Rng) -> Vec<[f32; COLUMNS]> {
        let mut gradient = vec![[0.0; COLUMNS]; weights.0.len()];
        for samples in &self.samples {
            let share = BATCH.div_ceil(self.samples.len()).min(samples.len());
            for _ in 0..share {
                let sample = &samples[random.u32(..samples.len() as u32) as usize];
                let chance = predict(weights, sample);
                let slope = (chance - sample.target) * chance * (1.0 - chance)
                    / (share * self.samples.len()) as f32;
                for &(row, amount) in &sample.amounts {
                    for (sum, share) in gradient[usize::from(row)].iter_mut().zip(sample.shares) {
                        *sum += slope * amount * share;
                    }
                }
            }
        }
        gradient
    }
}

fn predict(weights: &Weights, sample: &Sample) -> f32 {
    let terms = sample
        .amounts
        .iter()
        .map(|&(row, amount)| weights.0[usize::from(row)].times(amount));
    let total = terms.reduce(std::ops::Add::add).unwrap_or_default();
    expected(
        total
            .0
            .iter()
            .zip(sample.shares)
            .map(|(worth, share)| worth * share)
            .sum(),
    )
}
