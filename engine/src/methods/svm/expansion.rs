//! The kernel expansion Σ wᵢ K(x, xᵢ), whose weights have both signs.

use crate::basis::gauss_sum::{Accuracy, GaussSum};
use crate::data::{Data, Point, Points};
use crate::numeric::vector;
use crate::task;

/// The negative weights make the sum of class 0, and the positive ones that of class 1.
pub struct Expansion(GaussSum);

impl Expansion {
    pub async fn new(centers: &Points, weights: &[f64], sigma: Point) -> Self {
        Expansion(GaussSum::new(by_sign(centers, weights), sigma, Accuracy::Absolute).await)
    }

    /// totals += factor × the expansion at each point
    pub fn add_to(&self, totals: &mut [f64], factor: f64, at: &Points) {
        let sums = self.0.values(at);
        vector::add_scaled(totals, factor, &vector::combination(&[-1.0, 1.0], &sums));
    }

    /// The same for many points, with stops on the way.
    pub async fn add_in_blocks(&self, totals: &mut [f64], factor: f64, at: &Points) {
        for block in at.blocks() {
            self.add_to(&mut totals[block.clone()], factor, &at.slice(block));
            task::yield_if_due().await;
        }
    }
}

/// The centers with a negative weight as class 0, and those with a positive one as class 1.
fn by_sign(centers: &Points, weights: &[f64]) -> Data {
    let mut data = Data::empty(centers.features(), 2);
    for (i, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight != 0.0) {
        data.push(centers.get(i), usize::from(weight > 0.0), weight.abs());
    }
    data
}
