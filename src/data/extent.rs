//! Where points lie, and how widely. Axes and default widths follow from this.

use super::Data;
use crate::numeric::lanes::{Lanes, both};
use crate::numeric::{round, vector};
use std::ops::Add;

/// From its low end to its high end.
pub type Axis = [f64; 2];

/// The share of the weight, on each side, that may be far outliers.
const TAIL: f64 = 0.05;
/// The share of a table's axis, at each end, in which its points thin out.
const SPARSE_END: f64 = 0.08;

pub struct Extent {
    /// One for each feature.
    pub spans: Vec<Span>,
    /// How many points there are. A world has no end of them.
    pub count: f64,
}

pub struct Span {
    /// A round range that holds the points, less any far outliers.
    pub axis: Axis,
    /// The part of the axis where they are dense.
    pub core: Axis,
    pub mean: f64,
    pub sd: f64,
}

impl Span {
    /// The core leaves out a share `sparse_end` of the axis at each end.
    pub fn new([low, high]: Axis, sparse_end: f64, mean: f64, sd: f64) -> Self {
        let high = high.max(low + 4e-15 * low.abs().max(1.0));
        let step = round::nice((high - low) / 16.0);
        let [low, high] = [low - 0.499 * step, high + 0.499 * step].map(|end| round::to_step(end, step));
        let margin = sparse_end * (high - low);
        let core = [low + margin, high - margin].map(|end| round::to_step(end, round::nice((high - low) / 100.0)));
        Span { axis: [low, high], core, mean, sd }
    }
}

impl Data {
    /// There must be at least one point.
    pub fn extent(&self) -> Extent {
        let spans = self.x.columns.iter().map(|values| span(values, &self.weight)).collect();
        Extent { spans, count: vector::sum(&self.weight).max(self.len() as f64) }
    }
}

fn span(values: &[f64], weights: &[f64]) -> Span {
    let range = vector::range(values);
    if has_thick_ends(values, weights, range) {
        return span_of_all(values, weights, range);
    }
    let near = without_outliers(values, weights);
    let values = vector::pick(values, &near);
    span_of_all(&values, &vector::pick(weights, &near), vector::range(&values))
}

fn span_of_all(values: &[f64], weights: &[f64], [low, high]: Axis) -> Span {
    let middle = low.midpoint(high);
    let shift = weighted_mean(values, weights, |x| x - middle);
    let mean = middle + shift;
    let sd = weighted_mean(values, weights, |x| (x - mean) * (x - mean)).sqrt();
    let margin = if high > low { 0.03 * (high - low) } else { 0.1 * low.abs().max(10.0) };
    Span::new([low - margin, high + margin], SPARSE_END, mean, sd)
}

/// The rows within 1.5 times the distance between the 5% and the 95% quantile, of those quantiles.
fn without_outliers(values: &[f64], weights: &[f64]) -> Vec<usize> {
    let order = vector::order(values);
    let quantile = |rows: &mut dyn Iterator<Item = &usize>| {
        let mut left = TAIL * vector::sum(weights);
        let mut past_tail = rows.skip_while(|&&i| {
            left -= weights[i];
            left >= 0.0
        });
        values[*past_tail.next().unwrap_or(&0)]
    };
    let low = quantile(&mut order.iter());
    let high = quantile(&mut order.iter().rev());
    let reach = if high > low { 1.5 * (high - low) } else { f64::INFINITY };
    order.into_iter().filter(|&i| (low - reach..=high + reach).contains(&values[i])).collect()
}

/// Proves without a sort that there is no outlier: each of those quantiles is within 3/8 of the range from its end.
fn has_thick_ends(values: &[f64], weights: &[f64], [low, high]: Axis) -> bool {
    let near = both(0.375 * (high - low));
    [low, high].iter().all(|&end| weighted_mean(values, weights, |x| (x - end).abs().simd_le(near) & Lanes::ONE) > TAIL)
}

fn weighted_mean(values: &[f64], weights: &[f64], of: impl Fn(Lanes) -> Lanes) -> f64 {
    vector::fold(values, weights, |sum, x, weight| sum + weight * of(x), Lanes::add).reduce_add() / vector::sum(weights)
}
