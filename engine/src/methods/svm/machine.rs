//! One class against another: f(x) = bias + Σ wᵢ K(x, xᵢ).
//!
//! A large problem starts from the solution of a coarser one, in which nearby points are merged. Few weights are then
//! left to change, so the time is nearly linear in the number of points.

use super::cells;
use super::smo::Dual;
use crate::basis::gauss_sum::GaussSum;
use crate::data::{Data, Point, Points};
use crate::numeric::vector;

/// Up to so many points are solved from a cold start.
const SMALL: usize = 400;

pub struct Machine {
    /// f is negative for the first, and positive for the second.
    pub classes: [u8; 2],
    /// The support vectors, and their signed weights.
    pub centers: Points,
    pub weights: Vec<f64>,
    pub bias: f64,
    expansion: GaussSum,
}

pub struct Trainer {
    pub c: f64,
    pub sigma: Point,
    /// Whether any of its machines reached the limit on its work.
    pub has_given_up: bool,
}

impl Machine {
    /// The sign that makes f positive for a class, if it is one of the two.
    pub fn sign_for(&self, class: u8) -> Option<f64> {
        self.classes.iter().position(|&own| own == class).map(|side| [-1.0, 1.0][side])
    }

    pub fn scores(&self, at: &Points) -> Vec<f64> {
        self.expansion.values(at)[0].iter().map(|sum| self.bias + sum).collect()
    }
}

impl Trainer {
    /// The data must be [`cells::sorted`], and have both classes.
    pub async fn train(&mut self, data: &Data, classes: [u8; 2], tolerance: f64) -> Machine {
        let data = data.select(|i| classes.contains(&data.y[i]));
        let mut work_left = 2e8 + 2e4 * data.len() as f64;
        let dual = self.solve(&data, classes[1], tolerance, &mut work_left).await;
        self.has_given_up |= work_left <= 0.0;
        let support: Vec<_> = (0..data.len()).filter(|&i| dual.weights[i] != 0.0).collect();
        let centers = data.x.pick(&support);
        let weights = vector::pick(&dual.weights, &support);
        let expansion = GaussSum::signed(centers.clone(), weights.clone(), self.sigma).await;
        Machine { classes, centers, weights, bias: dual.bias(), expansion }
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
