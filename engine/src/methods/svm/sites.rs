//! The data in one order whatever that of its rows, with copies merged, and coarser versions of it.

use crate::basis::gauss_sum::Source;
use crate::data::{Data, Point, Points};
use crate::task;

/// Cells of level l are 2ˡ⁻¹² σ wide.
pub const WIDEST_CELL: u32 = 12;

/// All of one class's weight on one spot.
#[derive(Clone, Copy)]
pub struct Site {
    pub source: Source,
    /// The bits of its finest cell's two numbers, interleaved (Morton's order), so that each cell's sites are in a run.
    cell: u64,
}

impl Site {
    fn is_before(&self, other: &Site) -> bool {
        let a = &self.source;
        let b = &other.source;
        if a.class != b.class {
            return a.class < b.class;
        }
        if self.cell != other.cell {
            return self.cell < other.cell;
        }
        (a.x[0], a.x[1], a.weight) < (b.x[0], b.x[1], b.weight)
    }

    fn shares_cell(&self, other: &Site, level: u32) -> bool {
        self.source.class == other.source.class && (self.cell ^ other.cell) >> (2 * level) == 0
    }

    pub fn with_weight(mut self, weight: f64) -> Self {
        self.source.weight = weight;
        self
    }
}

/// The sites, by class and then by cell. Each weight is multiplied by `scale`.
pub async fn distinct(data: &Data, scale: f64, sigma: Point) -> Vec<Site> {
    let mut sites = Vec::with_capacity(data.len());
    for block in data.blocks() {
        // The far tails of infinite data would add many sites, and nothing that shows.
        for i in block.filter(|&i| !data.infinite || data.weight[i] > 1e-11) {
            let source = Source::at(&data.x, i, scale * data.weight[i], data.y[i]);
            let mut cell = 0;
            for (axis, sigma) in sigma.iter().enumerate() {
                // The numbers wrap around, far apart. That can only make a coarse version less useful.
                let number = (source.x[axis] / sigma * f64::from(1 << WIDEST_CELL)).floor() as i64;
                cell |= with_gaps(number as u32 ^ 1 << 31) << axis;
            }
            sites.push(Site { source, cell });
        }
        task::yield_if_due().await;
    }
    let mut sites = sorted(sites).await;
    sites.dedup_by(|Site { source: later, .. }, Site { source: first, .. }| {
        let is_copy = later.class == first.class && later.x == first.x;
        first.weight += if is_copy { later.weight } else { 0.0 };
        is_copy
    });
    sites
}

/// How many cells are occupied, counted once for each class.
pub fn cells(sites: &[Site], level: u32) -> usize {
    1 + sites.windows(2).filter(|pair| !pair[0].shares_cell(&pair[1], level)).count()
}

/// At most a third as many sites, each at the mean of a cell, and how many each stands for.
/// None if that would take cells wider than σ.
pub async fn coarser(sites: &[Site]) -> Option<(Vec<Site>, Vec<usize>)> {
    let mut level = WIDEST_CELL + 1;
    while level > 0 && 3 * cells(sites, level - 1) <= sites.len() {
        level -= 1;
        task::yield_if_due().await;
    }
    if level > WIDEST_CELL {
        return None;
    }
    let mut merged = Vec::new();
    let mut counts = Vec::new();
    for run in sites.chunk_by(|a, b| a.shares_cell(b, level)) {
        let mut mean = run[0].with_weight(0.0);
        for Site { source, .. } in run {
            mean.source.weight += source.weight;
            let share = source.weight / mean.source.weight;
            (0..2).for_each(|axis| mean.source.x[axis] += share * (source.x[axis] - mean.source.x[axis]));
        }
        merged.push(mean);
        counts.push(run.len());
    }
    Some((merged, counts))
}

pub fn places(sites: &[Site], features: usize) -> Points {
    Points { columns: (0..features).map(|axis| sites.iter().map(|site| site.source.x[axis]).collect()).collect() }
}

/// The same bits, with a 0 after each.
fn with_gaps(bits: u32) -> u64 {
    let mut bits = u64::from(bits);
    for shift in [16, 8, 4, 2, 1] {
        bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    bits
}

/// A merge sort. The standard library's could not yield.
async fn sorted(mut sites: Vec<Site>) -> Vec<Site> {
    let mut merged = sites.clone();
    let mut width = 1;
    while width < sites.len() {
        for (from, to) in sites.chunks(2 * width).zip(merged.chunks_mut(2 * width)) {
            let mut left = 0;
            let mut right = width;
            for slot in to {
                let takes_right = left == width || (right < from.len() && from[right].is_before(&from[left]));
                let next = if takes_right { &mut right } else { &mut left };
                *slot = from[*next];
                *next += 1;
            }
        }
        (sites, merged, width) = (merged, sites, 2 * width);
        task::yield_if_due().await;
    }
    sites
}
