//! Square cells of several sizes, which give the points one order, and coarser versions of them.
//!
//! A cell's code is the bits of its numbers along the axes, interleaved (Morton's Z-order). In order of their codes,
//! the points of a cell of any size are consecutive.

use crate::data::{Data, Point};
use crate::task;
use std::cmp::Ordering;

/// Cells of level l are 2ˡ⁻¹² σ wide, so those of this level are σ wide.
pub const TOP_LEVEL: u32 = 12;

/// The points by class and then in Z-order, with copies merged. The order of the rows then has no effect on a fit.
pub async fn sorted(data: &Data, sigma: Point) -> Data {
    let mut sorted = Data { infinite: data.infinite, ..Data::empty(data.features(), data.classes) };
    let row = |i: usize| (data.x.columns[0][i], data.x.columns[data.features() - 1][i], data.weight[i]);
    let mut classes = vec![Vec::new(); data.classes];
    for block in data.blocks() {
        block.for_each(|i| classes[usize::from(data.y[i])].push((code(data.x.get(i), sigma), i)));
        task::yield_if_due().await;
    }
    for (class, rows) in classes.iter_mut().enumerate() {
        rows.sort_unstable_by(|a, b| {
            a.0.cmp(&b.0).then_with(|| row(a.1).partial_cmp(&row(b.1)).unwrap_or(Ordering::Equal))
        });
        task::yield_if_due().await;
        for copies in rows.chunk_by(|a, b| a.0 == b.0 && data.x.get(a.1) == data.x.get(b.1)) {
            sorted.push(data.x.get(copies[0].1), class, copies.iter().map(|&(_, i)| data.weight[i]).sum());
        }
    }
    sorted
}

/// For each of some [`sorted`] points, the least level at which it shares its class and cell with the point before.
pub struct Levels(Vec<u32>);

impl Levels {
    pub async fn new(data: &Data, sigma: Point) -> Self {
        let mut levels = Vec::with_capacity(data.len());
        let mut previous = 0;
        for block in data.blocks() {
            for i in block {
                let code = code(data.x.get(i), sigma);
                let differing_bits = u64::BITS - (code ^ previous).leading_zeros();
                let starts_class = i == 0 || data.y[i] != data.y[i - 1];
                levels.push(if starts_class { u32::MAX } else { differing_bits.div_ceil(2) });
                previous = code;
            }
            task::yield_if_due().await;
        }
        Levels(levels)
    }

    /// How many cells are occupied, counted once for each class.
    pub fn occupied(&self, level: u32) -> usize {
        self.0.iter().filter(|&&shared| shared > level).count()
    }
}

/// At most a third as many points, each at the mean of a cell, and how many each stands for.
/// None if that would take cells wider than σ.
pub async fn coarser(data: &Data, sigma: Point) -> Option<(Data, Vec<usize>)> {
    let levels = Levels::new(data, sigma).await;
    let level = (0..=TOP_LEVEL).find(|&level| 3 * levels.occupied(level) <= data.len())?;
    let counts: Vec<_> = levels.0.chunk_by(|_, &shared| shared <= level).map(<[u32]>::len).collect();
    let mut means = Data::empty(data.features(), data.classes);
    let mut start = 0;
    for &count in &counts {
        let rows = start..start + count;
        let weight = data.weight[rows.clone()].iter().sum();
        let mean = |axis: usize| {
            let x = &data.x.columns[axis];
            x[start] + rows.clone().map(|i| data.weight[i] / weight * (x[i] - x[start])).sum::<f64>()
        };
        means.push(Point::from_fn(data.features(), mean), data.y[start].into(), weight);
        start += count;
    }
    Some((means, counts))
}

/// The code of a point's cell of level 0.
fn code(x: Point, sigma: Point) -> u64 {
    // The numbers wrap around, far apart. That can only make a coarse version less useful.
    let number = |axis: usize| (x[axis] / sigma[axis] * f64::from(1 << TOP_LEVEL)).floor() as i64 as u32 ^ 1 << 31;
    (0..x.len()).map(|axis| with_gaps(number(axis)) << axis).sum()
}

/// The same bits, with a 0 before each.
fn with_gaps(bits: u32) -> u64 {
    let mut bits = u64::from(bits);
    for shift in [16, 8, 4, 2, 1] {
        bits = (bits | bits << shift) & (u64::MAX / ((1 << shift) + 1));
    }
    bits
}
