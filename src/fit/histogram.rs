//! Counting: the frequency of each class in the bin ⌊(x − origin) / width⌋.

use super::{Fit, Idea, Job, Kind, Method, Model, Setting, thaw};
use crate::data::{Outputs, Point, Points};
use crate::numeric::quadrature;
use crate::task;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const WIDTH: Setting = Setting::new("width", "Bin width", Kind::Length { default: 1.0 });
const ORIGIN: Setting = Setting::new("origin", "Origin", Kind::Position { default: 0.0 });

pub static METHOD: Method = Method {
    name: "histogram",
    label: "Histogram",
    explanation: "Count how many points in each bin belong to each class.",
    idea: Idea::Counting,
    settings: &[&WIDTH, &ORIGIN],
    title: |_| "Histogram".into(),
    train: |job| Box::pin(train(job)),
    thaw: thaw::<Histogram>,
};

/// The bits of a bin's number along each axis, which can be too large for any integer.
type Bin = [u64; 2];

#[derive(Serialize, Deserialize)]
struct Histogram {
    width: Point,
    origin: Point,
    /// Occupied bins only, so that a far outlier costs nothing.
    weights: BTreeMap<Bin, Vec<f64>>,
    overall: Vec<f64>,
}

async fn train(job: Job) -> Fit {
    let (width, origin) = (job.settings.point(&WIDTH), job.settings.point(&ORIGIN));
    let data = &job.data;
    let mut histogram = Histogram { width, origin, weights: BTreeMap::new(), overall: data.class_weights() };
    for (i, x) in data.x.iter().enumerate() {
        let weights = histogram.weights.entry(histogram.bin(x)).or_insert_with(|| vec![0.0; data.classes]);
        weights[usize::from(data.y[i])] += data.weight[i];
        if i % 8192 == 8191 {
            task::breathe().await;
        }
    }
    Fit::new(histogram, Vec::new())
}

impl Histogram {
    fn bin(&self, x: Point) -> Bin {
        let number = |axis: usize| ((x[axis] - self.origin[axis]) / self.width[axis]).floor() + 0.0;
        std::array::from_fn(|axis| if axis < x.len() { number(axis).to_bits() } else { 0 })
    }
}

impl Model for Histogram {
    fn outputs(&self, at: &Points) -> Outputs {
        let bins: Vec<_> = at.iter().map(|x| self.weights.get(&self.bin(x)).unwrap_or(&self.overall)).collect();
        let frequency =
            |class: usize| bins.iter().map(|weights| weights[class] / weights.iter().sum::<f64>()).collect();
        (0..self.overall.len()).map(frequency).collect()
    }

    fn formula(&self, _: usize) -> String {
        "g(x) = points of the class in x’s bin / all points in that bin".into()
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let sides = self.weights.keys().map(|bin| f64::from_bits(bin[axis])).flat_map(|number| [number, number + 1.0]);
        quadrature::sorted_edges(sides.map(|number| self.origin[axis] + number * self.width[axis]).collect())
    }

    fn covers(&self, at: Point) -> bool {
        self.weights.contains_key(&self.bin(at))
    }
}
