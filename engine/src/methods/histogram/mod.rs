//! Counting: the frequency of each class in the bin ⌊(x − origin) / width⌋.

mod bins;
mod grid;

use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{Fit, Idea, Job, Kind, Method, Model, Recipe, Setting};
use crate::numeric::{quadrature, vector};
use crate::task;
use bins::{Bins, NO_BIN};
use std::ops::Range;

const WIDTH: Setting = Setting::new("width", "Bin width", Kind::Length { default: 1.0 });
const ORIGIN: Setting = Setting::new("origin", "Origin", Kind::Position { default: 0.0 });

pub static METHOD: Method = Method {
    name: "histogram",
    label: "Histogram",
    explanation: "Count how many points in each bin belong to each class.",
    idea: Idea::Counting,
    settings: &[&WIDTH, &ORIGIN],
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct Histogram {
    bins: Bins,
    /// For each class, its share of each bin. An empty bin and [`NO_BIN`] have its share of all the points.
    shares: Vec<Vec<f64>>,
    /// The weight in each bin.
    totals: Vec<f64>,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let classes = data.classes;
    let mut bins = Bins::around(&data.x, job.settings.point(&ORIGIN), job.settings.point(&WIDTH));
    // The weight of each class in the first bin, then in the second, and so on. Even and odd rows are summed apart,
    // so that neither waits for the other, which the benchmarks need.
    let mut counts = vec![[0.0; 2]; bins.count() * classes];
    for rows in data.blocks() {
        for i in count_in_grid(&mut counts, &bins, data, rows) {
            let bin = bins.index_or_insert(data.x.get(i));
            counts.resize(bins.count() * classes, [0.0; 2]);
            counts[bin * classes + usize::from(data.y[i])][0] += data.weight[i];
        }
        task::yield_if_due().await;
    }

    let class_counts = |class: usize| {
        let mut own: Vec<_> = (0..bins.count()).map(|bin| counts[bin * classes + class].iter().sum()).collect();
        own[NO_BIN] = vector::sum(&own);
        own
    };
    let mut shares: Vec<_> = (0..classes).map(class_counts).collect();
    let totals = vector::normalise(&mut shares);
    for shares in &mut shares {
        let overall = shares[NO_BIN];
        shares.iter_mut().zip(&totals).for_each(|(share, &total)| *share = if total > 0.0 { *share } else { overall });
    }
    Fit::new(Histogram { bins, shares, totals }, Vec::new())
}

/// Counts the pairs of rows that fall in the bins' grid, and returns the other rows.
#[inline(never)]
fn count_in_grid(counts: &mut [[f64; 2]], bins: &Bins, data: &Data, rows: Range<usize>) -> Vec<usize> {
    let classes = data.classes;
    let lookup = bins.grid.pair_lookup(&data.x, rows.clone());
    let y = &data.y[rows.clone()].as_chunks::<2>().0[..rows.len() / 2];
    let weight = &data.weight[rows.clone()].as_chunks::<2>().0[..y.len()];
    // The benchmarks need this loop to be free of branches, so it counts the rows outside the grid too, under `NO_BIN`.
    for i in 0..y.len() {
        let [even, odd] = lookup(i);
        counts[even * classes + usize::from(y[i][0])][0] += weight[i][0];
        counts[odd * classes + usize::from(y[i][1])][1] += weight[i][1];
    }
    let mut others = Vec::from_iter(rows.start + 2 * y.len()..rows.end);
    if vector::sum(counts[..classes].as_flattened()) > 0.0 {
        counts[..classes].fill([0.0; 2]);
        let indices = (0..y.len()).flat_map(bins.grid.pair_lookup(&data.x, rows.clone()));
        others.extend(rows.zip(indices).filter(|&(_, index)| index == NO_BIN).map(|(i, _)| i));
    }
    others
}

impl Model for Histogram {
    fn outputs(&self, at: &Points) -> Outputs {
        let indices = self.bins.indices(at);
        self.shares.iter().map(|shares| vector::pick(shares, &indices)).collect()
    }

    fn formula(&self, _: usize) -> String {
        "g(x) = points of the class in x’s bin / all points in that bin".into()
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        quadrature::sorted_edges(self.bins.edges(axis, |bin| self.totals[bin] > 0.0))
    }

    fn covers(&self, at: Point) -> bool {
        let bin = self.bins.index(at);
        bin != NO_BIN && self.totals[bin] > 0.0
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[],
    unless: &[],
    code: r#"def histogram(width, origin):
    """The class frequencies in each bin. An empty bin leaves a gap."""
    def bin_of(at):
        """As in decimals. In floats 4.3 / 0.1 falls short of 43, so the most that rounding can cost is added."""
        rounding = (np.abs(at) + np.abs(origin)) * (3 * np.finfo(float).eps / np.array(width))
        return np.floor((at - origin) / width + np.minimum(rounding, 1e-3))

    bins, grid_bins = bin_of(X), bin_of(grid)
    members = ((bins == wanted).all(axis=1) for wanted in grid_bins)
    return np.array([targets[inside].mean(axis=0) if inside.any() else [np.nan] * len(classes) for inside in members])"#,
};
