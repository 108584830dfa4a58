//! Minimisation by the quasi-Newton method of Broyden, Fletcher, Goldfarb and Shanno.
//!
//! It is written here because it must pause between any two evaluations, and carry what it has learnt of the curvature
//! from one objective to the next.

use super::vector;
use crate::task::{self, Task};

/// Progress is judged over so many steps, as a single one says little.
const WINDOW: usize = 10;
const MOST_TRIALS: usize = 60;

pub trait Objective {
    /// The value at a point, which is not negative, and the gradient there.
    fn evaluate<'a>(&'a mut self, at: &'a [f64]) -> Task<'a, (f64, Vec<f64>)>;

    /// Hears of each point that is the best so far.
    fn reached<'a>(&'a mut self, at: &'a [f64]) -> Task<'a, ()>;
}

pub struct Bfgs {
    pub at: Vec<f64>,
    pub value: f64,
    /// The estimate of the inverse Hessian, by rows. Empty while nothing is known, which stands for the identity.
    inverse: Vec<f64>,
}

impl Bfgs {
    pub fn new(at: Vec<f64>) -> Self {
        Bfgs { at, value: f64::INFINITY, inverse: Vec::new() }
    }

    /// Goes downhill until no more than `tolerance` of the value is left to gain. False if the steps run out first.
    ///
    /// If this objective finds the point worse than the last one did, it may begin anew from one of the `retreats`.
    pub async fn minimise(
        &mut self,
        objective: &mut dyn Objective,
        retreats: &[Vec<f64>],
        tolerance: f64,
        steps: usize,
    ) -> bool {
        let (expected, mut gradient);
        expected = self.value;
        (self.value, gradient) = objective.evaluate(&self.at).await;
        for retreat in if self.value > 1.001 * expected { retreats } else { &[] } {
            let (value, slopes) = objective.evaluate(retreat).await;
            if value < self.value {
                (*self, gradient) = (Bfgs { value, ..Bfgs::new(retreat.clone()) }, slopes);
            }
        }
        let mut is_polish = !self.inverse.is_empty();
        let mut scaled = self.times_inverse(&gradient).await;
        let mut values = Vec::new();
        while values.len() < steps {
            let negligible = tolerance * (self.value + 1e-6);
            let promise = vector::dot(&gradient, &scaled);
            // Curvature from a finished run on much the same objective can be trusted at once.
            let is_flat = is_polish && (0.0..negligible).contains(&promise);
            if is_flat || (values.len() >= WINDOW && values[values.len() - WINDOW] - self.value < negligible) {
                return true;
            }
            is_polish &= values.len() < WINDOW;
            values.push(self.value);

            let Some((length, next)) = self.search(objective, &scaled, promise).await else {
                if self.inverse.is_empty() || (0.0..1e-3 * negligible).contains(&promise) {
                    return true;
                }
                // Rounding or a kink has spoilt the estimate.
                self.inverse = Vec::new();
                scaled = gradient.clone();
                is_polish = false;
                continue;
            };
            objective.reached(&self.at).await;
            scaled = self.learn(length, &scaled, &gradient, &next).await;
            gradient = next;
        }
        false
    }

    /// Moves by some length against `scaled` that meets Wolfe's weak conditions, which serve at kinks too
    /// (Lewis and Overton). Gives that length, and the gradient there.
    async fn search(&mut self, objective: &mut dyn Objective, scaled: &[f64], promise: f64) -> Option<(f64, Vec<f64>)> {
        let start = self.at.clone();
        let from = self.value;
        let mut short = 0.0;
        let mut long = f64::INFINITY;
        let mut found = None;
        // No step more than doubles the point's size, which would throw a sigmoid out on to its flat ends.
        let longest = ((1.0 + vector::dot(&start, &start)) / vector::dot(scaled, scaled)).sqrt();
        let mut length = longest.min(1.0);
        for _ in 0..MOST_TRIALS {
            if promise.is_nan() || length * promise <= 1e-15 * from {
                break;
            }
            let mut at = start.clone();
            vector::add_scaled(&mut at, -length, scaled);
            let (value, gradient) = objective.evaluate(&at).await;
            if value < from - 1e-4 * length * promise {
                let is_steep = vector::dot(&gradient, scaled) > 0.9 * promise;
                self.at = at;
                self.value = value;
                short = length;
                found = Some((length, gradient));
                if !is_steep || length >= longest {
                    break;
                }
                length = if long.is_finite() { (short + long) / 2.0 } else { longest.min(4.0 * length) };
            } else {
                long = length;
                let parabola = 0.5 * length * promise / (value - from + length * promise);
                length = if short > 0.0 { (short + long) / 2.0 } else { length * parabola.max(0.1) };
            }
        }
        found
    }

    async fn times_inverse(&self, vector: &[f64]) -> Vec<f64> {
        let mut product = vector.to_vec();
        for (i, row) in self.inverse.chunks(vector.len()).enumerate() {
            product[i] = vector::dot(row, vector);
            if i % 256 == 255 {
                task::yield_if_due().await;
            }
        }
        product
    }

    /// Makes the inverse H agree with the step s = −length × scaled and the gradient's change y. Gives H × next.
    async fn learn(&mut self, length: f64, scaled: &[f64], gradient: &[f64], next: &[f64]) -> Vec<f64> {
        let size = next.len();
        let mut scaled_next = self.times_inverse(next).await;
        let (mut s, mut y, mut hy) = (vec![0.0; size], next.to_vec(), scaled_next.clone());
        vector::add_scaled(&mut s, -length, scaled);
        vector::add_scaled(&mut y, -1.0, gradient);
        vector::add_scaled(&mut hy, -1.0, scaled);
        let sy = vector::dot(&s, &y);
        let yhy = vector::dot(&y, &hy);
        if !(sy > 1e-150 && yhy > 1e-150) {
            return scaled_next;
        }
        if self.inverse.is_empty() {
            self.inverse = vec![0.0; size * size];
            self.inverse.iter_mut().step_by(size + 1).for_each(|diagonal| *diagonal = 1.0);
        }
        // BFGS soon shrinks an H that is too large, and is slow to grow one that is too small (Al-Baali).
        let growth = (sy / yhy).clamp(1.0, 10.0);
        // H ← growth × H + s u′ + u s′
        let mut u = vec![0.0; size];
        vector::add_scaled(&mut u, 0.5 * (1.0 + growth * yhy / sy) / sy, &s);
        vector::add_scaled(&mut u, -growth / sy, &hy);
        let s_next = vector::dot(&s, next);
        let u_next = vector::dot(&u, next);
        for (i, row) in self.inverse.chunks_mut(size).enumerate() {
            vector::add_two(row, growth, [(s[i], &u), (u[i], &s)]);
            scaled_next[i] = growth * scaled_next[i] + s[i] * u_next + u[i] * s_next;
            if i % 256 == 255 {
                task::yield_if_due().await;
            }
        }
        scaled_next
    }
}
