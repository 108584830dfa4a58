//! A Gaussian of variance 1 is the convolution of two with variances a² + b² = 1. On nodes h = ab apart, the sum that
//! stands for that integral has a relative error of 2 exp(−2π²), or 5 × 10⁻⁹. So each source is spread onto the nodes
//! with width a, and each sum is gathered from them with width b. Lengths here are in units of σ.

use super::{Accuracy, Source, Sums, bounds, size};
use crate::data::MAX_CLASSES;
use crate::numeric::lanes::{self, both};
use crate::numeric::vector;
use crate::task;
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

/// A source reaches so many nodes on each side.
const REACH: usize = 12;
const MOST_NODES: usize = 1 << 18;
/// Sources that lie within a few σ get this many nodes across them, so that the grid holds far into their tails.
const FINE_NODES: f64 = 32.0;

#[derive(Serialize, Deserialize)]
pub struct Grid {
    axes: [Axis; 2],
    /// For each class, a row of nodes along the first axis for each node along the second.
    values: Vec<Vec<f64>>,
    /// The logarithm of the sources' total weight, if sums must have relative accuracy.
    log_size: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct Axis {
    /// The least source, which is at node `REACH`.
    origin: f64,
    scale: f64,
    span: f64,
    step: f64,
    /// a²
    narrow: f64,
    nodes: usize,
}

/// A Gaussian's values on consecutive nodes of an axis.
#[derive(Default)]
pub struct Window {
    first: usize,
    values: Vec<f64>,
}

impl Grid {
    /// None if the sources are so sparse that it is quicker to visit them.
    pub async fn new(sources: &[Source], classes: usize, scale: [f64; 2], accuracy: Accuracy) -> Option<Self> {
        let [low, high] = bounds(sources);
        let axes = [0, 1].map(|axis| Axis::new(low[axis], high[axis], scale[axis], accuracy));
        let nodes = axes[0].nodes.saturating_mul(axes[1].nodes);
        if nodes > MOST_NODES.min(64 * sources.len()) || sources.len() < 8 {
            return None;
        }
        let mut values = vec![vec![0.0; nodes]; classes];
        let [along, across] = &mut <[Window; 2]>::default();
        let normaliser = axes[0].normaliser() * axes[1].normaliser();
        for block in sources.chunks(1024) {
            for source in block {
                axes[0].spread(source.x[0], along);
                axes[1].spread(source.x[1], across);
                let values = &mut values[usize::from(source.class)][along.first..];
                for (row, factor) in across.values.iter().enumerate() {
                    let start = (across.first + row) * axes[0].nodes;
                    vector::add_scaled(&mut values[start..], normaliser * source.weight * factor, &along.values);
                }
            }
            task::breathe().await;
        }
        Some(Grid { axes, values, log_size: (accuracy == Accuracy::Relative).then(|| size(sources).ln()) })
    }

    /// None where the grid cannot vouch for the accuracy that was asked of it.
    pub fn sums(&self, x: [f64; 2], [along, across]: &mut [Window; 2]) -> Option<Sums> {
        let shift = self.axes[0].gather(x[0], along) + self.axes[1].gather(x[1], across);
        let mut sums = Sums { shift, totals: [0.0; MAX_CLASSES] };
        // A source is spread far enough for sums up to 6.3 h / a² from it. No farther one may matter.
        let trusted = self.axes[0].trusted().min(self.axes[1].trusted());
        let least = -0.5 * trusted * trusted;
        if shift < least.min(-36.0) {
            return self.log_size.is_none().then_some(sums);
        }
        for (total, values) in sums.totals.iter_mut().zip(&self.values) {
            let row = |row: usize| &values[(across.first + row) * self.axes[0].nodes + along.first..];
            let (fours, rest) = across.values.as_chunks::<4>();
            for (i, [a, b, c, d]) in fours.iter().enumerate() {
                let dots =
                    vector::four_dots(&along.values, [row(4 * i), row(4 * i + 1), row(4 * i + 2), row(4 * i + 3)]);
                *total += a * dots[0] + b * dots[1] + (c * dots[2] + d * dots[3]);
            }
            for (i, factor) in rest.iter().enumerate() {
                *total += factor * vector::dot(&along.values, row(4 * fours.len() + i));
            }
        }
        let Some(log_size) = self.log_size else { return Some(sums) };
        // The nodes that were not gathered weigh under e⁻³⁶ each.
        let log_share = sums.size().ln() - log_size;
        (log_share > -20.0 && shift + log_share > least).then_some(sums)
    }
}

impl Axis {
    /// A scale of 0 stands for the second axis of a line, which has one node.
    fn new(low: f64, high: f64, scale: f64, accuracy: Accuracy) -> Self {
        let span = (high - low) * scale;
        let (step, narrow) = match accuracy {
            Accuracy::Relative => {
                let step = (span / FINE_NODES).clamp(1e-4, 0.5);
                (step, 2.0 * step * step / (1.0 + (1.0 - 4.0 * step * step).sqrt()))
            }
            // Large weights of both signs cancel. Nodes closer than ab bring the error down to 10⁻¹¹.
            Accuracy::Absolute => (0.43, 0.5),
        };
        let nodes = if scale == 0.0 { 1 } else { ((span / step) as usize).saturating_add(2 * REACH + 2) };
        Axis { origin: low, scale, span, step, narrow, nodes }
    }

    fn normaliser(&self) -> f64 {
        if self.nodes == 1 { 1.0 } else { self.step / (TAU * self.narrow * (1.0 - self.narrow)).sqrt() }
    }

    fn trusted(&self) -> f64 {
        6.3 * self.step / self.narrow
    }

    fn spread(&self, x: f64, window: &mut Window) {
        let offset = (x - self.origin) * self.scale;
        let first = (offset / self.step) as usize + 1;
        self.fill(window, first..first + 2 * REACH, offset, self.narrow, 0.0);
    }

    /// Fills the window with values that are to be multiplied by e^(what this returns).
    fn gather(&self, x: f64, window: &mut Window) -> f64 {
        let (offset, wide) = ((x - self.origin) * self.scale, 1.0 - self.narrow);
        let gap = offset - offset.clamp(0.0, self.span);
        let (reach, shift) = ((gap * gap + 72.0 * wide).sqrt(), -0.5 * gap * gap / wide);
        let node = |offset: f64| ((offset / self.step + (REACH + 1) as f64) as usize).min(self.nodes);
        self.fill(window, node(offset - reach)..node(offset + reach), offset, wide, shift);
        shift
    }

    fn fill(&self, window: &mut Window, nodes: std::ops::Range<usize>, center: f64, variance: f64, shift: f64) {
        if self.nodes == 1 {
            return window.values.resize(1, 1.0);
        }
        window.first = nodes.start;
        window.values.resize(nodes.len().next_multiple_of(2), 0.0);
        let start = (nodes.start as f64 - REACH as f64) * self.step - center;
        let mut offsets = lanes::Lanes::from([start, start + self.step]);
        let (factor, shift, stride) = (both(-0.5 / variance), both(shift), both(2.0 * self.step));
        for pair in window.values.as_chunks_mut().0 {
            *pair = (offsets * offsets * factor - shift).to_array();
            offsets += stride;
        }
        vector::exp(&mut window.values);
        window.values.truncate(nodes.len());
    }
}
