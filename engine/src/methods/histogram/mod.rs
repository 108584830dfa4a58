//! Counting: the frequency of each class in the bin ⌊(x − origin) / width⌋.

mod bins;

use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{Fit, Idea, Job, Kind, Method, Model, Recipe, Setting};
use crate::numeric::lanes::{self, Lanes};
use crate::numeric::{linear, quadrature, vector};
use crate::task;
use bins::Bins;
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
    /// For each class, its share at each of the bins' places. An empty bin has the overall shares.
    shares: Vec<Vec<f64>>,
    /// The weight at each place.
    totals: Vec<f64>,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let mut bins = Bins::around(&data.x, job.settings.point(&ORIGIN), job.settings.point(&WIDTH));
    let mut tallies = vec![[0.0; 2]; bins.count() * data.classes];
    for rows in data.blocks() {
        for i in tally(&mut tallies, &bins, data, rows) {
            let place = bins.place_or_add(data.x.get(i));
            tallies.resize(bins.count() * data.classes, [0.0; 2]);
            tallies[place * data.classes + usize::from(data.y[i])][0] += data.weight[i];
        }
        task::yield_if_due().await;
    }

    let mut shares = linear::zeros(data.classes, bins.count());
    for (class, weights) in shares.iter_mut().enumerate() {
        for (place, weight) in weights.iter_mut().enumerate() {
            let [even, odd] = tallies.as_slice()[place * data.classes + class];
            *weight = even + odd;
        }
        weights[0] = vector::sum(weights);
    }
    let totals = vector::normalise(&mut shares);
    for shares in &mut shares {
        let overall = lanes::both(shares[0]);
        lanes::zip(shares, &totals, move |share, total| total.simd_gt(Lanes::ZERO).select(share, overall));
    }
    Fit::new(Histogram { bins, shares, totals }, Vec::new())
}

/// Adds up, by place and class, the weights of the pairs of rows in the bins' table. Returns the other rows.
/// Even and odd rows are kept apart, so that neither waits for the other's sum.
#[inline(never)]
fn tally(tallies: &mut [[f64; 2]], bins: &Bins, data: &Data, rows: Range<usize>) -> Vec<usize> {
    let table = bins.table();
    let [first, last] = data.x.pairs(rows.clone());
    let classes = data.classes;
    let y = &data.y[rows.clone()].as_chunks::<2>().0[..first.len()];
    let weight = &data.weight[rows.clone()].as_chunks::<2>().0[..first.len()];
    for i in 0..first.len() {
        let [even, odd] = table.places(first[i].into(), last[i].into());
        tallies[even * classes + usize::from(y[i][0])][0] += weight[i][0];
        tallies[odd * classes + usize::from(y[i][1])][1] += weight[i][1];
    }
    let mut others = Vec::from_iter(rows.start + 2 * first.len()..rows.end);
    // Place 0 has caught the points outside the table.
    if vector::sum(tallies[..classes].as_flattened()) > 0.0 {
        tallies[..classes].fill([0.0; 2]);
        let places = bins.table_places(&data.x, rows.clone());
        others.extend(rows.zip(places).filter(|&(_, place)| place == 0).map(|(i, _)| i));
    }
    others
}

impl Model for Histogram {
    fn outputs(&self, at: &Points) -> Outputs {
        let places = self.bins.places_of(at);
        self.shares.iter().map(|shares| vector::pick(shares, &places)).collect()
    }

    fn formula(&self, _: usize) -> String {
        "g(x) = points of the class in x’s bin / all points in that bin".into()
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let occupied = (1..self.totals.len()).filter(|&place| self.totals[place] > 0.0);
        quadrature::sorted_edges(occupied.flat_map(|place| self.bins.sides(place, axis)).collect())
    }

    fn covers(&self, at: Point) -> bool {
        let place = self.bins.place(at);
        place > 0 && self.totals[place] > 0.0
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
