//! Sums of kernels by way of an even grid of nodes.
//!
//! A Gaussian of variance 1 is the convolution of two with variances a² + b² = 1. On nodes h = ab apart, the sum that
//! stands for that integral has a relative error of 2 exp(−2π²), or 5 × 10⁻⁹. So each point is scattered onto the nodes
//! with width a, and each sum is gathered from them with width b. Lengths here are in units of σ.

use super::window::{CHUNK, Window, add_product, dot_product};
use super::{Accuracy, Sums, log_weight};
use crate::data::{Data, Point};
use crate::numeric::vector;
use crate::task;
use std::f64::consts::TAU;
use std::ops::Range;

/// A point is scattered onto so many nodes on each side.
const REACH: usize = 12;
const MOST_NODES: usize = 1 << 18;
/// Points that lie within a few σ get this many nodes across them, so that the grid is accurate far into their tails.
const FINE_NODES: f64 = 32.0;
/// For fewer points than this, the tree gives the tails sooner than a fine grid would.
const LEAST_FOR_FINE_NODES: usize = 600;
/// A sum gathers from the nodes at which the logarithm of its window is within this of the window's peak.
const LOG_WINDOW_EDGE: f64 = -36.0;

pub struct Grid {
    axes: Vec<Axis>,
    /// For each class, a row of nodes along the first axis for each node along the second.
    values: Vec<Vec<f64>>,
    accuracy: Accuracy,
    /// The logarithm of the points' total weight.
    log_weight: f64,
    /// The logarithm of the kernel at the greatest distance for which points are scattered widely enough: 6.3 h / a².
    least_log_kernel: f64,
}

struct Axis {
    /// The least coordinate of a point, which is at node `REACH`.
    origin: f64,
    /// 1 / σ
    scale: f64,
    /// From the least coordinate to the greatest.
    span: f64,
    /// h
    step: f64,
    /// a²
    scatter_variance: f64,
    nodes: usize,
}

impl Grid {
    /// None if the points are so sparse that a tree is quicker.
    pub async fn new(data: &Data, sigma: Point, accuracy: Accuracy) -> Option<Self> {
        let axes: Vec<_> =
            data.x.columns.iter().zip(&*sigma).map(|(x, &sigma)| Axis::new(x, sigma, accuracy)).collect();
        let nodes = axes.iter().fold(1, |nodes, axis| axis.nodes.saturating_mul(nodes));
        if nodes > MOST_NODES.min(64 * data.len()) || data.len() < 8 {
            return None;
        }
        let mut values = vec![vec![0.0; nodes + CHUNK]; data.classes];
        let mut windows = <[Window; 2]>::default();
        let normaliser: f64 = axes.iter().map(Axis::normaliser).product();
        for block in data.blocks() {
            for i in block {
                for ((axis, x), window) in axes.iter().zip(&data.x.columns).zip(&mut windows) {
                    axis.scatter_window(x[i], window);
                }
                add_product(&mut values[usize::from(data.y[i])], axes[0].nodes, normaliser * data.weight[i], &windows);
            }
            task::yield_if_due().await;
        }
        let distance = axes.iter().map(|axis| 6.3 * axis.step / axis.scatter_variance).fold(f64::INFINITY, f64::min);
        Some(Grid {
            axes,
            values,
            accuracy,
            log_weight: log_weight(data),
            least_log_kernel: -0.5 * distance * distance,
        })
    }

    /// None where the grid cannot give the accuracy that was asked of it. The windows are only room to work in.
    pub fn gather(&self, x: Point, windows: &mut [Window; 2]) -> Option<Sums> {
        let mut sums = Sums { log_scale: 0.0, ..Sums::ZERO };
        for ((axis, &x), window) in self.axes.iter().zip(&*x).zip(&mut *windows) {
            sums.log_scale += axis.gather_window(x, window);
        }
        if sums.log_scale < self.least_log_kernel.min(LOG_WINDOW_EDGE) {
            return (self.accuracy == Accuracy::Absolute).then_some(Sums::ZERO);
        }
        for (total, values) in sums.totals.iter_mut().zip(&self.values) {
            *total = dot_product(values, self.axes[0].nodes, windows);
        }
        // The sum must dwarf what lies outside the window, and what comes from points that were not scattered far
        // enough.
        let log_share = sums.log_total() - self.log_weight;
        let is_large = log_share > LOG_WINDOW_EDGE + 16.0 && sums.log_scale + log_share > self.least_log_kernel;
        (self.accuracy == Accuracy::Absolute || is_large).then_some(sums)
    }
}

impl Axis {
    fn new(x: &[f64], sigma: f64, accuracy: Accuracy) -> Self {
        let [low, high] = vector::range(x);
        let scale = 1.0 / sigma;
        let span = (high - low) * scale;
        let (step, scatter_variance) = match accuracy {
            Accuracy::Relative => {
                let step = if x.len() < LEAST_FOR_FINE_NODES { 0.5 } else { (span / FINE_NODES).clamp(1e-4, 0.5) };
                // The lesser root of a² (1 − a²) = h².
                (step, 2.0 * step * step / (1.0 + (1.0 - 4.0 * step * step).sqrt()))
            }
            // Nodes closer than ab bring the error down to 10⁻¹¹.
            Accuracy::Absolute => (0.43, 0.5),
        };
        let nodes = ((span / step) as usize).saturating_add(2 * REACH + 2);
        Axis { origin: low, scale, span, step, scatter_variance, nodes }
    }

    /// h / √(2π a² b²), which makes the sum over the nodes a kernel of height 1.
    fn normaliser(&self) -> f64 {
        self.step / (TAU * self.scatter_variance * (1.0 - self.scatter_variance)).sqrt()
    }

    fn scatter_window(&self, x: f64, window: &mut Window) {
        let offset = (x - self.origin) * self.scale;
        let first = (offset / self.step) as usize + 1;
        self.fill(window, first..first + 2 * REACH, offset, self.scatter_variance, 0.0);
    }

    /// Returns the logarithm of the factor that the window's values are to be multiplied by.
    fn gather_window(&self, x: f64, window: &mut Window) -> f64 {
        let offset = (x - self.origin) * self.scale;
        let variance = 1.0 - self.scatter_variance;
        let gap = offset - offset.clamp(0.0, self.span);
        let log_scale = -0.5 * gap * gap / variance;
        let reach = (gap * gap - 2.0 * LOG_WINDOW_EDGE * variance).sqrt();
        let node = |offset: f64| ((offset / self.step + (REACH + 1) as f64) as usize).min(self.nodes);
        self.fill(window, node(offset - reach)..node(offset + reach), offset, variance, log_scale);
        log_scale
    }

    fn fill(&self, window: &mut Window, nodes: Range<usize>, center: f64, variance: f64, log_scale: f64) {
        let start = (nodes.start as f64 - REACH as f64) * self.step - center;
        window.fill(nodes, [start, self.step], variance, log_scale);
    }
}
