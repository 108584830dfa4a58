//! A Gaussian of variance 1 is the convolution of two with variances a² + b² = 1. On nodes h = ab apart, the sum that
//! stands for that integral has a relative error of 2 exp(−2π²), or 5 × 10⁻⁹. So each source is spread onto the nodes
//! with width a, and each sum is gathered from them with width b. Lengths here are in units of σ.

use super::window::{Window, add_product, dot_product};
use super::{Accuracy, Source, Sums, bounds, size};
use crate::numeric::lanes::RUN;
use crate::task;
use std::f64::consts::{LN_2, TAU};
use std::ops::Range;

/// A source reaches so many nodes on each side.
const REACH: usize = 12;
const MOST_NODES: usize = 1 << 18;
/// Sources that lie within a few σ get this many nodes across them, so that the grid holds far into their tails.
const FINE_NODES: f64 = 32.0;
/// Fewer sources than this are sooner visited, out in the tails, than a fine grid is gathered from.
const FEW_SOURCES: usize = 600;

pub struct Grid {
    axes: [Axis; 2],
    /// For each class, a row of nodes along the first axis for each node along the second. A run of zeros ends it.
    values: Vec<Vec<f64>>,
    /// The logarithm of the sources' total weight, if sums must have relative accuracy.
    log_size: Option<f64>,
}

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

impl Grid {
    /// None if the sources are so sparse that it is quicker to visit them.
    pub async fn new(sources: &[Source], classes: usize, scale: [f64; 2], accuracy: Accuracy) -> Option<Self> {
        let [low, high] = bounds(sources);
        let axes = [0, 1].map(|axis| Axis::new(low[axis], high[axis], scale[axis], accuracy, sources.len()));
        let nodes = axes[0].nodes.saturating_mul(axes[1].nodes);
        if nodes > MOST_NODES.min(64 * sources.len()) || sources.len() < 8 {
            return None;
        }
        let mut values = vec![vec![0.0; nodes + RUN]; classes];
        let [along, across] = &mut <[Window; 2]>::default();
        let normaliser = axes[0].normaliser() * axes[1].normaliser();
        for block in sources.chunks(1024) {
            for source in block {
                axes[0].spread(source.x[0], along);
                axes[1].spread(source.x[1], across);
                let values = &mut values[usize::from(source.class)];
                add_product(values, axes[0].nodes, normaliser * source.weight, along, across);
            }
            task::yield_if_due().await;
        }
        Some(Grid { axes, values, log_size: (accuracy == Accuracy::Relative).then(|| size(sources).ln()) })
    }

    /// False, with nothing added, where the grid cannot vouch for the accuracy that was asked of it.
    /// `own` and the windows are only room to work in.
    pub fn add_to(&self, sums: &mut Sums, own: &mut Sums, x: [f64; 2], [along, across]: &mut [Window; 2]) -> bool {
        let shift = self.axes[0].gather(x[0], along) + self.axes[1].gather(x[1], across);
        // A source is spread far enough for sums up to 6.3 h / a² from it. No farther one may matter.
        let trusted = self.axes[0].trusted().min(self.axes[1].trusted());
        let least = -0.5 * trusted * trusted;
        if shift < least.min(-36.0) {
            return self.log_size.is_none();
        }
        own.shift = shift;
        for (class, values) in self.values.iter().enumerate() {
            own.totals.as_mut_slice()[class] = dot_product(values, self.axes[0].nodes, along, across);
        }
        let is_accurate = self.log_size.is_none_or(|log_size| {
            // The nodes that were not gathered weigh under e⁻³⁶ each. The sum's binary exponent is logarithm enough.
            let log_share = f64::from((own.size().to_bits() >> 52) as i32 - 1023) * LN_2 - log_size;
            log_share > -20.0 && shift + log_share > least
        });
        if is_accurate {
            sums.add(own);
        }
        is_accurate
    }
}

impl Axis {
    /// A scale of 0 stands for the second axis of a line, which has one node.
    fn new(low: f64, high: f64, scale: f64, accuracy: Accuracy, sources: usize) -> Self {
        let span = (high - low) * scale;
        let (step, narrow) = match accuracy {
            Accuracy::Relative => {
                let step = if sources < FEW_SOURCES { 0.5 } else { (span / FINE_NODES).clamp(1e-4, 0.5) };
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
        if self.nodes == 1 {
            return;
        }
        let offset = (x - self.origin) * self.scale;
        let first = (offset / self.step) as usize + 1;
        self.fill(window, first..first + 2 * REACH, offset, self.narrow, 0.0);
    }

    /// Fills the window with values that are to be multiplied by e^(what this returns).
    fn gather(&self, x: f64, window: &mut Window) -> f64 {
        if self.nodes == 1 {
            return 0.0;
        }
        let offset = (x - self.origin) * self.scale;
        let wide = 1.0 - self.narrow;
        let gap = if offset > self.span {
            offset - self.span
        } else if offset < 0.0 {
            offset
        } else {
            0.0
        };
        let reach = (gap * gap + 72.0 * wide).sqrt();
        let shift = -0.5 * gap * gap / wide;
        let node = |offset: f64| ((offset / self.step + (REACH + 1) as f64) as usize).min(self.nodes);
        self.fill(window, node(offset - reach)..node(offset + reach), offset, wide, shift);
        shift
    }

    fn fill(&self, window: &mut Window, nodes: Range<usize>, center: f64, variance: f64, shift: f64) {
        let start = (nodes.start as f64 - REACH as f64) * self.step - center;
        window.fill(nodes, [start, self.step], variance, shift);
    }
}
