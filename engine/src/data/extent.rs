//! Where points lie, and how widely. Axes and default widths follow from this.

use super::Data;
use crate::numeric::lanes::Lanes;
use crate::numeric::{round, vector};

/// From its low end to its high end.
pub type Axis = [f64; 2];

/// The share of the weight beyond each quantile of the first fence.
const TAIL: f64 = 0.05;
/// A far outlier lies beyond a pair of quantiles, by so many times their distance. The second fence catches a code
/// such as −999 for "missing", which may be on more than a twentieth of the rows.
const FENCES: [(f64, f64); 2] = [(TAIL, 1.5), (0.25, 100.0)];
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
        // Rounds outwards, but spares an end that is already round.
        let [low, high] = [low - 0.499 * step, high + 0.499 * step].map(|end| round::to_step(end, step));
        let margin = sparse_end * (high - low);
        let core = [low + margin, high - margin].map(|end| round::to_step(end, round::nice((high - low) / 100.0)));
        Span { axis: [low, high], core, mean, sd }
    }
}

impl Data {
    /// There must be at least one point.
    pub fn extent(&self) -> Extent {
        let total = vector::sum(&self.weight);
        let spans = self.x.columns.iter().map(|values| Feature { values, weights: &self.weight, total }.span());
        Extent { spans: spans.collect(), count: total.max(self.len() as f64) }
    }
}

/// One feature of some weighted points.
struct Feature<'a> {
    values: &'a [f64],
    weights: &'a [f64],
    /// The sum of the weights.
    total: f64,
}

impl Feature<'_> {
    fn span(&self) -> Span {
        let range = vector::range(self.values);
        let middle = range[0].midpoint(range[1]);
        let mean = middle + self.mean_of(|x| x - middle);
        // Ordinary data needs no sort. Many far values on one side show as a mean that is far from the range's middle.
        if (mean - middle).abs() <= 0.25 * (range[1] - range[0]) && self.has_thick_ends(range) {
            return self.span_of_all(range, mean);
        }
        let near = self.without_outliers();
        let values = &vector::pick(self.values, &near);
        let weights = &vector::pick(self.weights, &near);
        let bulk = Feature { values, weights, total: vector::sum(weights) };
        bulk.span_of_all(vector::range(values), values[0] + bulk.mean_of(|x| x - values[0]))
    }

    fn span_of_all(&self, [low, high]: Axis, mean: f64) -> Span {
        let sd = self.mean_of(|x| (x - mean) * (x - mean)).sqrt();
        let margin = if high > low { 0.03 * (high - low) } else { 0.1 * low.abs().max(10.0) };
        Span::new([low - margin, high + margin], SPARSE_END, mean, sd)
    }

    /// The rows that are near the quantiles of both [`FENCES`], in order of value.
    fn without_outliers(&self) -> Vec<usize> {
        let Feature { values, weights, total } = *self;
        let order = vector::order(values);
        let quantile = |rows: &mut dyn Iterator<Item = &usize>, tail: f64| {
            let mut left = tail * total;
            let mut past_tail = rows.skip_while(|&&i| {
                left -= weights[i];
                left >= 0.0
            });
            values[*past_tail.next().unwrap_or(&0)]
        };
        let fences = FENCES.map(|(tail, reach)| {
            let low = quantile(&mut order.iter(), tail);
            let high = quantile(&mut order.iter().rev(), tail);
            let margin = if high > low { reach * (high - low) } else { f64::INFINITY };
            low - margin..=high + margin
        });
        order.into_iter().filter(|&i| fences.iter().all(|fence| fence.contains(&values[i]))).collect()
    }

    /// Whether the first fence's quantiles are each within 3/8 of the range from its end. All points are then inside
    /// that fence.
    fn has_thick_ends(&self, [low, high]: Axis) -> bool {
        let near = Lanes::splat(0.375 * (high - low));
        [low, high].iter().all(|&end| self.mean_of(|x| (x - end).abs().simd_le(near) & Lanes::ONE) > TAIL)
    }

    fn mean_of(&self, f: impl Fn(Lanes) -> Lanes) -> f64 {
        vector::sum_by(self.values, self.weights, |x, weight| weight * f(x)) / self.total
    }
}
