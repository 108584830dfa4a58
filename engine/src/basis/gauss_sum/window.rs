//! The inner loops of a grid: a Gaussian along each axis, and their product over the nodes.
//!
//! They take a chunk of nodes at a time, in vector registers. The benchmark of Parzen windows on 200 points in the
//! plane needs that, and needs [`Window::fill`] to spare exponentials.

use crate::numeric::lanes::Lanes;
use crate::numeric::vector;
use std::ops::Range;
use wide::bytemuck::{cast, cast_slice, cast_slice_mut};

/// A window may overhang the last node by less than this.
pub const CHUNK: usize = 8;
type Chunk = [Lanes; CHUNK / 2];

/// A Gaussian's values on consecutive nodes of an axis.
pub struct Window {
    nodes: Range<usize>,
    /// Zeros fill the last chunk.
    chunks: Vec<Chunk>,
}

/// The window of an axis that has one node.
impl Default for Window {
    fn default() -> Self {
        Window { nodes: 0..1, chunks: vec![[Lanes::ONE; _]] }
    }
}

impl Window {
    /// exp(−offset² / (2 × variance) − log_scale), at offsets that go from `start` in even steps.
    /// The ratio of neighbouring values shrinks by a fixed factor, so a few exponentials give all.
    pub fn fill(&mut self, nodes: Range<usize>, [start, step]: [f64; 2], variance: f64, log_scale: f64) {
        // One lane takes the even nodes, and the other the odd ones.
        let offsets = Lanes::new([start, start + step]);
        let factor = -0.5 / variance;
        let slope = Lanes::splat(4.0 * factor * step);
        let mut seeds = [offsets * offsets * factor - log_scale, slope * (offsets + step), slope * (2.0 * step)];
        vector::exp(cast_slice_mut(&mut seeds));
        let [mut pair, mut ratio, decay] = seeds;
        self.chunks.resize(nodes.len().div_ceil(CHUNK), [Lanes::ZERO; _]);
        let pairs = self.chunks.as_flattened_mut();
        for slot in &mut *pairs {
            *slot = pair;
            pair *= ratio;
            ratio *= decay;
        }
        cast_slice_mut::<_, f64>(pairs)[nodes.len()..].fill(0.0);
        self.nodes = nodes;
    }

    #[inline(always)]
    fn values(&self) -> &[f64] {
        &cast_slice(self.chunks.as_flattened())[..self.nodes.len()]
    }
}

/// total + factor × chunk
#[inline(always)]
fn plus(mut total: Chunk, factor: f64, chunk: Chunk) -> Chunk {
    for i in 0..CHUNK / 2 {
        total[i] += chunk[i] * factor;
    }
    total
}

#[inline(always)]
fn chunk_at(nodes: &[f64], start: usize) -> Chunk {
    cast(nodes[start..start + CHUNK].as_chunks::<CHUNK>().0[0])
}

/// Adds weight × the product of two windows to the nodes, which lie in rows of `stride`.
#[inline(never)]
pub fn add_product(nodes: &mut [f64], stride: usize, weight: f64, [along, across]: &[Window; 2]) {
    for (i, &chunk) in along.chunks.iter().enumerate() {
        let mut start = across.nodes.start * stride + along.nodes.start + i * CHUNK;
        for factor in across.values() {
            let sum = plus(chunk_at(nodes, start), weight * factor, chunk);
            nodes[start..start + CHUNK].as_chunks_mut::<CHUNK>().0[0] = cast(sum);
            start += stride;
        }
    }
}

/// The sum of the nodes, each times the product of two windows there.
#[inline(never)]
pub fn dot_product(nodes: &[f64], stride: usize, [along, across]: &[Window; 2]) -> f64 {
    let mut total = Lanes::ZERO;
    for (i, &chunk) in along.chunks.iter().enumerate() {
        let mut start = across.nodes.start * stride + along.nodes.start + i * CHUNK;
        let mut columns = [Lanes::ZERO; _];
        for &factor in across.values() {
            columns = plus(columns, factor, chunk_at(nodes, start));
            start += stride;
        }
        total += columns[0] * chunk[0] + columns[1] * chunk[1] + (columns[2] * chunk[2] + columns[3] * chunk[3]);
    }
    total.reduce_add()
}
