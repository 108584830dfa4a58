//! Square cells of several sizes, which give the points one order, and coarser versions of them.
//!
//! A cell's code is the bits of its numbers along the axes, interleaved (Morton's Z-order). In order of their codes,
//! the points of a cell of any size are consecutive.

use crate::data::{Data, Point, Tally};
use crate::numeric::vector;
use crate::task;

/// Cells of level l are 2ˡ⁻¹² σ wide, so those of this level are σ wide.
pub const TOP_LEVEL: u32 = 12;

/// The points by class and then in Z-order, with copies merged. The order of the rows then has no effect on a fit.
pub async fn sorted(data: &Data, sigma: Point) -> Data {
    let tally = Tally::of(data);
    task::yield_if_due().await;
    tally.points(&|places| {
        let order = vector::order_of_whole(places.iter().map(|&i| code(tally.x.get(i), sigma)).collect());
        order.into_iter().map(|i| places[i]).collect()
    })
}

/// Each point's class, and the code of its cell of level 0.
pub async fn codes(data: &Data, sigma: Point) -> Vec<(u8, u64)> {
    let mut codes = Vec::with_capacity(data.len());
    for block in data.blocks() {
        codes.extend(block.map(|i| (data.y[i], code(data.x.get(i), sigma))));
        task::yield_if_due().await;
    }
    codes
}

/// How many points are in each occupied cell of a level, class by class. The points must be [`sorted`].
pub fn counts(codes: &[(u8, u64)], level: u32) -> impl Iterator<Item = usize> {
    codes.chunk_by(move |a, b| a.0 == b.0 && (a.1 ^ b.1) >> (2 * level) == 0).map(<[_]>::len)
}

/// At most a third as many points, each at the mean of a cell, and how many each stands for.
/// None if that would take cells wider than σ.
pub async fn coarser(data: &Data, sigma: Point) -> Option<(Data, Vec<usize>)> {
    let codes = codes(data, sigma).await;
    let level = (0..=TOP_LEVEL).find(|&level| counts(&codes, level).nth(data.len() / 3).is_none())?;
    let counts: Vec<_> = counts(&codes, level).collect();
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
