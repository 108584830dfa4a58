//! One class against another: f(x) = bias + Σ wᵢ K(x, xᵢ).
//!
//! A large problem starts from the solution of a coarser one, in which nearby points are merged. Few weights are then
//! left to change, so the time is nearly linear in the number of points.

use super::sites::{self, Site};
use super::smo::{self, Dual};
use crate::basis::gauss_sum::GaussSum;
use crate::data::{Point, Points};
use crate::numeric::vector;
use std::cell::Cell;

/// So few sites are solved from a cold start.
const SMALL: usize = 400;

pub struct Machine {
    /// The support vectors, and their signed weights.
    pub centers: Points,
    pub weights: Vec<f64>,
    pub bias: f64,
    sum: GaussSum,
}

pub struct Trainer {
    c: f64,
    pub sigma: Point,
    has_given_up: Cell<bool>,
}

impl Machine {
    async fn new(centers: Points, weights: Vec<f64>, bias: f64, sigma: Point) -> Self {
        Machine { sum: smo::kernel_sum(&centers, &weights, sigma).await, centers, weights, bias }
    }

    async fn constant(score: f64, sigma: Point) -> Self {
        Self::new(Points::empty(sigma.len()), Vec::new(), score, sigma).await
    }

    pub fn scores(&self, at: &Points) -> Vec<f64> {
        let mut scores = self.sum.values(at).remove(0);
        vector::rescale(&mut scores, -self.bias, 1.0);
        scores
    }
}

impl Trainer {
    pub fn new(c: f64, sigma: Point) -> Self {
        Trainer { c, sigma, has_given_up: Cell::new(false) }
    }

    /// Whether any of its machines reached the limit on its work.
    pub fn has_given_up(&self) -> bool {
        self.has_given_up.get()
    }

    /// A machine whose f is positive for `class`.
    pub async fn train(&self, sites: &[Site], class: u8, tolerance: f64) -> Machine {
        let own = sites.iter().filter(|site| site.source.class == class).count();
        if own == 0 || own == sites.len() {
            return Machine::constant(if own == 0 { -1.0 } else { 1.0 }, self.sigma).await;
        }
        // In visits to a point.
        let work_left = Cell::new(2e8 + 2e4 * sites.len() as f64);
        let dual = self.solve(sites, class, tolerance, &work_left).await;
        self.has_given_up.set(self.has_given_up() || work_left.get() <= 0.0);
        let support: Vec<_> = (0..sites.len()).filter(|&i| dual.weights[i] != 0.0).collect();
        Machine::new(dual.x.pick(&support), vector::pick(&dual.weights, &support), dual.bias(), self.sigma).await
    }

    async fn solve(&self, sites: &[Site], class: u8, tolerance: f64, work_left: &Cell<f64>) -> Dual {
        let limit = |site: &Site| self.c * site.source.weight * if site.source.class == class { 1.0 } else { -1.0 };
        let limits: Vec<_> = sites.iter().map(limit).collect();
        let mut start = Vec::new();
        if sites.len() > SMALL
            && let Some((coarse, counts)) = sites::coarser(sites).await
        {
            // The last digits are cheaper to settle there than here.
            let coarse = Box::pin(self.solve(&coarse, class, (0.6 * tolerance).max(2e-4), work_left)).await;
            // Each coarse weight fills its own sites in turn, which leaves at most one of them between its bounds.
            for (i, count) in counts.into_iter().enumerate() {
                let mut left = coarse.weights[i];
                let is_full = coarse.weights[i] == coarse.limits[i];
                for &limit in &limits[start.len()..][..count] {
                    let weight = if is_full || left.abs() > limit.abs() { limit } else { left };
                    start.push(weight);
                    left -= weight;
                }
            }
        }
        let mut dual = Dual::new(sites::places(sites, self.sigma.len()), self.sigma, limits, start).await;
        dual.solve(tolerance, work_left).await;
        dual
    }
}
