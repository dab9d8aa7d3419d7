//! Adam with weight decay, over a network's rows.

use super::float::{LIMIT, Layers, add};
use crate::eval::HIDDEN;

/// Keeps the moments of inputs that are never on from sinking to subnormal numbers, which are slow.
const FLOOR: f32 = 1e-12;

pub(super) struct Adam {
    means: Layers,
    squares: Layers,
    /// What the weights decay towards.
    anchor: Layers,
}

impl Adam {
    pub fn new(anchor: Layers) -> Adam {
        Adam {
            means: anchor.zeroed(),
            squares: anchor.zeroed(),
            anchor,
        }
    }

    /// Takes one step, and clears the threads' gradients. A weight loses `rate * decay` of its way
    /// to the anchor.
    #[inline(always)]
    pub fn step(&mut self, layers: &mut Layers, gradients: &mut [Layers], rate: f32, decay: f32) {
        for (row, weights) in layers.0.iter_mut().enumerate() {
            let mut slopes = [FLOOR; HIDDEN];
            for gradient in gradients.iter_mut() {
                add(&mut slopes, &gradient.0[row]);
                gradient.0[row] = [0.0; HIDDEN];
            }
            let (means, squares) = (&mut self.means.0[row], &mut self.squares.0[row]);
            let anchor = &self.anchor.0[row];
            for unit in 0..HIDDEN {
                means[unit] = 0.9 * means[unit] + 0.1 * slopes[unit];
                squares[unit] = 0.99 * squares[unit] + 0.01 * slopes[unit] * slopes[unit];
                let step = means[unit] / (squares[unit].sqrt() + 1e-3)
                    + decay * (weights[unit] - anchor[unit]);
                weights[unit] = (weights[unit] - rate * step).clamp(-LIMIT, LIMIT);
            }
        }
    }
}
