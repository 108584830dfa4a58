//! The inner loops of a grid: a Gaussian along each axis, and their product over the nodes.

use crate::numeric::lanes::{Lanes, RUN, Run, both, flat, flat_mut, plus, run_at};
use crate::numeric::vector;
use std::ops::Range;
use wide::bytemuck::cast;

/// A Gaussian's values on consecutive nodes of an axis.
pub struct Window {
    first: usize,
    len: usize,
    /// Filled up with zeros.
    runs: Vec<Run>,
}

/// The window of an axis that has one node.
impl Default for Window {
    fn default() -> Self {
        Window { first: 0, len: 1, runs: vec![[Lanes::ONE; _]] }
    }
}

impl Window {
    /// exp(−offset² / (2 × variance) − shift), at offsets that go from `start` in even steps.
    /// The ratios of those values are themselves in a fixed ratio, so few need an exponential.
    pub fn fill(&mut self, nodes: Range<usize>, [start, step]: [f64; 2], variance: f64, shift: f64) {
        self.first = nodes.start;
        self.len = nodes.len();
        let offsets = Lanes::from([start, start + step]);
        let step = both(step);
        let factor = both(-0.5 / variance);
        let slope = both(4.0) * factor * step;
        let mut seeds = [offsets * offsets * factor - both(shift), slope * (offsets + step), slope * (step + step)];
        vector::exp(flat_mut(&mut seeds));
        let [mut pair, mut ratio, decay] = seeds;
        if self.runs.len() != self.len.div_ceil(RUN) {
            self.runs.resize(self.len.div_ceil(RUN), [Lanes::ZERO; _]);
        }
        let pairs: &mut [Lanes] = self.runs.as_flattened_mut();
        for slot in &mut *pairs {
            *slot = pair;
            pair *= ratio;
            ratio *= decay;
        }
        flat_mut(pairs)[self.len..].iter_mut().for_each(|value| *value = 0.0);
    }

    #[inline(always)]
    fn values(&self) -> &[f64] {
        &flat(self.runs.as_flattened())[..self.len]
    }
}

/// Adds weight × the product of two windows to the nodes, which lie in rows of `stride`.
#[inline(never)]
pub fn add_product(nodes: &mut [f64], stride: usize, weight: f64, along: &Window, across: &Window) {
    let factors = across.values();
    for i in 0..along.runs.len() {
        let run = along.runs[i];
        let mut start = across.first * stride + along.first + i * RUN;
        for factor in factors {
            let sum = plus(run_at(nodes, start), weight * factor, run);
            nodes[start..start + RUN].as_chunks_mut::<RUN>().0[0] = cast(sum);
            start += stride;
        }
    }
}

/// The sum of the nodes, each times the product of two windows there.
#[inline(never)]
pub fn dot_product(nodes: &[f64], stride: usize, along: &Window, across: &Window) -> f64 {
    let factors = across.values();
    let mut total = Lanes::ZERO;
    for i in 0..along.runs.len() {
        let (mut sum, mut start) = ([Lanes::ZERO; _], across.first * stride + along.first + i * RUN);
        for &factor in factors {
            sum = plus(sum, factor, run_at(nodes, start));
            start += stride;
        }
        let run = &along.runs[i];
        total += sum[0] * run[0] + sum[1] * run[1] + (sum[2] * run[2] + sum[3] * run[3]);
    }
    total.reduce_add()
}
