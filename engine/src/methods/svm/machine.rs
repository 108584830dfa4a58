//! One class against another: f(x) = bias + Σ wᵢ K(x, xᵢ).
//!
//! A large problem starts from the solution of a coarser one, in which nearby points are merged. Few weights are then
//! left to change, so the time is nearly linear in the number of points.

use super::cells;
use super::expansion::Expansion;
use super::smo::Dual;
use crate::data::{Data, Point, Points};
use crate::numeric::vector;

/// Up to so many points are solved from a cold start.
const SMALL: usize = 400;

pub struct Machine {
    /// The support vectors, and their signed weights.
    pub centers: Points,
    pub weights: Vec<f64>,
    pub bias: f64,
    expansion: Expansion,
}

pub struct Trainer {
    pub c: f64,
    pub sigma: Point,
    /// Whether any of its machines reached the limit on its work.
    pub has_given_up: bool,
}

impl Machine {
    async fn new(centers: Points, weights: Vec<f64>, bias: f64, sigma: Point) -> Self {
        Machine { expansion: Expansion::new(&centers, &weights, sigma).await, centers, weights, bias }
    }

    pub fn scores(&self, at: &Points) -> Vec<f64> {
        let mut scores = vec![self.bias; at.len()];
        self.expansion.add_to(&mut scores, 1.0, at);
        scores
    }
}

impl Trainer {
    /// A machine whose f is positive for `class`. The data must be [`cells::sorted`].
    pub async fn train(&mut self, data: &Data, class: u8, tolerance: f64) -> Machine {
        let own = data.y.iter().filter(|&&y| y == class).count();
        if own == 0 || own == data.len() {
            let bias = if own == 0 { -1.0 } else { 1.0 };
            return Machine::new(Points::empty(data.features()), Vec::new(), bias, self.sigma).await;
        }
        let mut work_left = 2e8 + 2e4 * data.len() as f64;
        let dual = self.solve(data, class, tolerance, &mut work_left).await;
        self.has_given_up |= work_left <= 0.0;
        let support: Vec<_> = (0..data.len()).filter(|&i| dual.weights[i] != 0.0).collect();
        Machine::new(data.x.pick(&support), vector::pick(&dual.weights, &support), dual.bias(), self.sigma).await
    }

    async fn solve(&self, data: &Data, class: u8, tolerance: f64, work_left: &mut f64) -> Dual {
        let limit = |(&y, weight): (&u8, &f64)| self.c * weight * if y == class { 1.0 } else { -1.0 };
        let limits: Vec<_> = data.y.iter().zip(&data.weight).map(limit).collect();
        let mut start = vec![0.0; data.len()];
        if data.len() > SMALL
            && let Some((coarse, counts)) = cells::coarser(data, self.sigma).await
        {
            // Steps cost less on the coarse problem, so it is solved more closely.
            let coarse = Box::pin(self.solve(&coarse, class, (0.6 * tolerance).max(2e-4), work_left)).await;
            start = refined(&coarse, &counts, &limits);
        }
        let mut dual = Dual::new(data.x.clone(), self.sigma, limits, start).await;
        dual.solve(tolerance, work_left).await;
        dual
    }
}

/// Each coarse weight fills its cell's points to their limits in turn, which leaves at most one of them free.
fn refined(coarse: &Dual, counts: &[usize], limits: &[f64]) -> Vec<f64> {
    let mut weights = Vec::with_capacity(limits.len());
    for (i, &count) in counts.iter().enumerate() {
        let mut left = coarse.weights[i];
        let is_full = coarse.weights[i] == coarse.limits[i];
        for &limit in &limits[weights.len()..][..count] {
            let weight = if is_full || left.abs() > limit.abs() { limit } else { left };
            weights.push(weight);
            left -= weight;
        }
    }
    weights
}
