//! Sums of many Gaussian kernels of one width, in a time that hardly depends on how many: a fast Gauss transform.
//!
//! Each cluster of kernels is spread onto a [`Grid`]. Scattered kernels, and sums too small for a grid to get right,
//! are added up exactly by a [`Tree`] that skips what is too far away to matter.

mod grid;
mod tree;
mod window;

use crate::data::{Data, MAX_CLASSES, Outputs, Point, Points};
use crate::numeric::{quadrature, vector};
use crate::task;
use grid::Grid;
use std::f64::consts::LN_2;
use tree::Tree;

/// Enough for each class to be a cluster of its own, far from the others.
const MOST_GRIDS: usize = MAX_CLASSES + 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Accuracy {
    /// To 10⁻⁷ of all classes' sum, however small that is.
    Relative,
    /// To 10⁻¹¹ of the weights nearby.
    Absolute,
}

/// For each class, Σ weight × exp(−‖(x − point) / σ‖² / 2) over its points.
pub struct GaussSum {
    classes: usize,
    /// For absolute accuracy, the logarithm of what is too small to matter.
    log_negligible: Option<f64>,
    clusters: Vec<(Option<Grid>, Tree)>,
    sigma: Point,
}

/// The classes' sums at one point. Each is e^log_scale × its total, so that none underflows.
#[derive(Clone, Copy)]
struct Sums {
    log_scale: f64,
    totals: [f64; MAX_CLASSES],
}

impl GaussSum {
    /// One sum whose weights have both signs, with absolute accuracy.
    pub async fn signed(x: Points, weight: Vec<f64>, sigma: Point) -> Self {
        let all = Data { y: vec![0; x.len()], x, weight, classes: 1, infinite: false };
        Self::new(all.select(|i| all.weight[i] != 0.0), sigma, Accuracy::Absolute).await
    }

    pub async fn new(mut data: Data, sigma: Point, accuracy: Accuracy) -> Self {
        let log_negligible = (accuracy == Accuracy::Absolute).then(|| log_weight(&data) - 30.0);
        let mut clusters = Vec::new();
        while !data.is_empty() && clusters.len() < MOST_GRIDS {
            let [rest, mut cluster] = split_off_cluster(&data, sigma);
            data = rest;
            task::yield_if_due().await;
            let grid = Grid::new(&cluster, sigma, accuracy).await;
            if grid.is_some() && accuracy == Accuracy::Absolute {
                // The grid answers everywhere, so its tree may be empty.
                cluster = cluster.pick(&[]);
            }
            clusters.push((grid, Tree::new(cluster, sigma).await));
        }
        let classes = data.classes;
        if !data.is_empty() {
            clusters.push((None, Tree::new(data, sigma).await));
        }
        GaussSum { classes, log_negligible, clusters, sigma }
    }

    /// The logarithm of a factor for each point, and each class's sums divided by those factors.
    pub fn scaled(&self, at: &Points) -> (Vec<f64>, Outputs) {
        let mut log_scales = vec![0.0; at.len()];
        let mut outputs = vec![vec![0.0; at.len()]; self.classes];
        let mut windows = Default::default();
        for (i, x) in at.iter().enumerate() {
            let mut sums = Sums::ZERO;
            for (grid, tree) in &self.clusters {
                match grid.as_ref().and_then(|grid| grid.gather(x, &mut windows)) {
                    Some(gathered) => sums.add(gathered),
                    None => tree.add_to(&mut sums, x, self.sigma, self.log_negligible),
                }
            }
            log_scales[i] = sums.log_scale;
            outputs.iter_mut().zip(sums.totals).for_each(|(outputs, total)| outputs[i] = total);
        }
        (log_scales, outputs)
    }

    pub fn values(&self, at: &Points) -> Outputs {
        let (mut factors, mut outputs) = self.scaled(at);
        vector::exp(&mut factors);
        outputs.iter_mut().for_each(|outputs| vector::multiply(outputs, &factors));
        outputs
    }
}

impl Sums {
    const ZERO: Self = Sums { log_scale: f64::MIN, totals: [0.0; MAX_CLASSES] };

    #[inline]
    fn add(&mut self, mut other: Sums) {
        if other.log_scale > self.log_scale {
            std::mem::swap(self, &mut other);
        }
        if other.log_scale > self.log_scale - 700.0 {
            vector::add_scaled(&mut self.totals, (other.log_scale - self.log_scale).exp(), &other.totals);
        }
    }

    /// The logarithm of the sum of the totals, rounded down to a power of two, which is read off its bits.
    #[inline]
    fn log_total(&self) -> f64 {
        let biased_exponent = self.totals.iter().sum::<f64>().abs().to_bits() >> 52;
        f64::from(biased_exponent as i32 - 1023) * LN_2
    }
}

/// ln Σ |weight|
fn log_weight(data: &Data) -> f64 {
    vector::sum_by(&data.weight, &data.weight, |weight, _| weight.abs()).ln()
}

/// Panel edges that resolve kernels at these centers. Of very many, a few hundred stand for all.
pub fn landmarks(centers: &[f64], sigma: f64) -> Vec<f64> {
    quadrature::edges_around(centers.iter().copied().step_by(centers.len() / 300 + 1), 3.0 * sigma, 3.0 * sigma)
}

/// The points outside a box around the central one, and those in it. Far outliers would stretch a grid.
fn split_off_cluster(data: &Data, sigma: Point) -> [Data; 2] {
    let center = data.x.get(data.x.central_row());
    let reach = Point::from_fn(data.features(), |axis| {
        let deviations = data.x.absolute_deviations(center, axis);
        // The nearest sixth of the points are in the center's cluster, even if each class is a cluster of its own.
        40.0 * deviations[deviations.len() / 6] + 0.1 * sigma[axis]
    });
    data.partition(|i| data.x.columns.iter().enumerate().all(|(axis, x)| (x[i] - center[axis]).abs() <= reach[axis]))
}
