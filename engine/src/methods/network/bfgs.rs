//! The quasi-Newton method of Broyden, Fletcher, Goldfarb and Shanno.
//!
//! A library's would neither yield between evaluations, nor carry its inverse Hessian from one loss to the next.

use super::training::{Loss, Training};
use crate::numeric::vector::{dot, plus};
use crate::task;

/// Progress is judged over so many steps, as a single one says little.
const WINDOW: usize = 10;
const MAX_TRIALS: usize = 60;

pub struct Iterate {
    pub weights: Vec<f64>,
    pub value: f64,
    gradient: Vec<f64>,
}

impl Iterate {
    pub async fn new(training: &mut Training<'_>, loss: Loss<'_>, weights: Vec<f64>) -> Self {
        let (value, gradient) = training.evaluate(loss, &weights).await;
        Iterate { weights, value, gradient }
    }
}

/// The estimate H, by rows. The default has no rows, and stands for the identity.
#[derive(Default)]
pub struct InverseHessian(Vec<Vec<f64>>);

/// Moves `current` downhill until at most `tolerance` of its value is left to gain. False if the steps run out first.
pub async fn minimise(
    training: &mut Training<'_>,
    loss: Loss<'_>,
    current: &mut Iterate,
    inverse: &mut InverseHessian,
    tolerance: f64,
    steps: usize,
) -> bool {
    // An H inherited from a like loss predicts the gain well, so the first steps need not wait for a full window.
    let mut trusted_steps = if inverse.0.is_empty() { 0 } else { WINDOW + 1 };
    let mut values = Vec::new();
    for step in 0..steps {
        let uphill = inverse.times(&current.gradient);
        // g′H g is twice the gain that a full step is predicted to make.
        let decrement = dot(&current.gradient, &uphill);
        let negligible = tolerance * (current.value + 1e-6);
        let has_stagnated = step >= WINDOW && values[step - WINDOW] - current.value < negligible;
        if has_stagnated || (step < trusted_steps && (0.0..negligible).contains(&decrement)) {
            return true;
        }
        values.push(current.value);
        if let Some(next) = line_search(training, loss, current, &uphill, decrement).await {
            training.report(&next.weights).await;
            inverse.update(current, &next);
            *current = next;
            task::yield_if_due().await;
        } else if inverse.0.is_empty() || (0.0..1e-3 * negligible).contains(&decrement) {
            return true;
        } else {
            // Rounding or a kink has spoilt H.
            *inverse = InverseHessian::default();
            trusted_steps = 0;
        }
    }
    false
}

/// A step against `uphill` that meets the weak Wolfe conditions, which serve at kinks too (Lewis and Overton).
async fn line_search(
    training: &mut Training<'_>,
    loss: Loss<'_>,
    from: &Iterate,
    uphill: &[f64],
    decrement: f64,
) -> Option<Iterate> {
    // No step more than doubles the weights' norm, which would saturate the sigmoids.
    let max_length = ((1.0 + dot(&from.weights, &from.weights)) / dot(uphill, uphill)).sqrt();
    let mut length = max_length.min(1.0);
    let mut too_short = 0.0;
    let mut too_long = f64::INFINITY;
    let mut found = None;
    for _ in 0..MAX_TRIALS {
        if decrement.is_nan() || length * decrement <= 1e-15 * from.value {
            break;
        }
        let trial = Iterate::new(training, loss, plus(&from.weights, -length, uphill)).await;
        if trial.value < from.value - 1e-4 * length * decrement {
            if dot(&trial.gradient, uphill) <= 0.9 * decrement || length >= max_length {
                return Some(trial);
            }
            found = Some(trial);
            too_short = length;
            length = if too_long.is_finite() { (too_short + too_long) / 2.0 } else { max_length.min(4.0 * length) };
        } else {
            too_long = length;
            // The minimum of the parabola through both values and the first slope, as a share of this length.
            let share = 0.5 * length * decrement / (trial.value - from.value + length * decrement);
            length = if too_short > 0.0 { (too_short + too_long) / 2.0 } else { length * share.max(0.1) };
        }
    }
    found
}

impl InverseHessian {
    fn times(&self, vector: &[f64]) -> Vec<f64> {
        if self.0.is_empty() { vector.to_vec() } else { self.0.iter().map(|row| dot(row, vector)).collect() }
    }

    /// Makes H y = s, where s is the step and y the change of the gradient.
    fn update(&mut self, from: &Iterate, to: &Iterate) {
        let s = plus(&to.weights, -1.0, &from.weights);
        let y = plus(&to.gradient, -1.0, &from.gradient);
        let hy = self.times(&y);
        let sy = dot(&s, &y);
        let yhy = dot(&y, &hy);
        if !(sy > 1e-150 && yhy > 1e-150) {
            return;
        }
        if self.0.is_empty() {
            self.0 = vec![vec![0.0; s.len()]; s.len()];
            self.0.iter_mut().enumerate().for_each(|(i, row)| row[i] = 1.0);
        }
        // Al-Baali's self-scaling: BFGS soon shrinks an H that is too large, but is slow to grow one that is too small.
        let growth = (sy / yhy).clamp(1.0, 10.0);
        let factor = 0.5 * (1.0 + growth * yhy / sy);
        let u: Vec<_> = s.iter().zip(&hy).map(|(s, hy)| (factor * s - growth * hy) / sy).collect();
        // H ← growth × H + s u′ + u s′
        for ((row, &s_i), &u_i) in self.0.iter_mut().zip(&s).zip(&u) {
            row.iter_mut().zip(&s).zip(&u).for_each(|((h, s_j), u_j)| *h = growth * *h + s_i * u_j + u_i * s_j);
        }
    }
}
