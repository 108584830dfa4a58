//! The index of a bin in the grid, by arithmetic on two points at a time.
//!
//! This is the inner loop of the histogram's benchmarks. Its constants are stored as vectors, because V8 would
//! otherwise compute them anew in each turn of the loop.

use super::bins::Axis;
use crate::data::Points;
use crate::numeric::lanes::{self, Lanes, ROUNDER};
use std::ops::Range;

/// Its indices start at 1, and vary fastest along the first axis. A point outside it gets 0.
#[derive(Clone, Copy)]
pub struct Grid {
    along: Scale,
    across: Option<Scale>,
    stride: Lanes,
    /// The index of the middle bin, plus [`ROUNDER`].
    middle: Lanes,
}

/// ⌊slope × x + intercept⌋ is the number of x's bin, counted from the middle of the grid.
#[derive(Clone, Copy)]
struct Scale {
    slope: Lanes,
    intercept: Lanes,
    reach: Lanes,
}

impl Grid {
    pub fn new(axes: &[Axis], size: usize) -> Self {
        let scale = |axis: &Axis| Scale {
            slope: Lanes::splat(1.0 / axis.width),
            intercept: Lanes::splat(axis.rounding - (axis.origin / axis.width + axis.middle)),
            reach: Lanes::splat(axis.reach),
        };
        Grid {
            along: scale(&axes[0]),
            across: axes.get(1).map(scale),
            stride: Lanes::splat(axes[0].count() as f64),
            middle: Lanes::splat(size.div_ceil(2) as f64 + ROUNDER),
        }
    }

    /// From the first and the last coordinates of two points.
    #[inline(always)]
    pub fn indices(&self, first: [f64; 2], last: [f64; 2]) -> [usize; 2] {
        let mut offsets = (Lanes::new(first) * self.along.slope + self.along.intercept).floor();
        let mut excess = offsets.abs() - self.along.reach;
        if let Some(across) = self.across {
            let rows = (Lanes::new(last) * across.slope + across.intercept).floor();
            offsets += rows * self.stride;
            excess = excess.fast_max(rows.abs() - across.reach);
        }
        lanes::low_bits((offsets + self.middle) & excess.simd_le(Lanes::ZERO))
    }

    /// From i to the indices of the ith pair of these rows.
    #[inline(always)]
    pub fn pair_lookup(self, at: &Points, rows: Range<usize>) -> impl Fn(usize) -> [usize; 2] {
        let first = &at.columns[0][rows.clone()].as_chunks().0[..rows.len() / 2];
        let last = &at.columns[at.features() - 1][rows].as_chunks().0[..first.len()];
        #[inline(always)]
        move |i| self.indices(first[i], last[i])
    }
}
