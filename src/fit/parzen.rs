//! Parzen's windows: a Gaussian kernel on every point gives each class's density, and Bayes' rule the posterior.

use super::{Densities, Fit, Idea, Job, Kind, Method, Model, Setting, thaw};
use crate::data::{Outputs, Point, Points};
use crate::numeric::gauss_sum::{self, Accuracy, GaussSum, Source};
use crate::numeric::{gauss, vector};
use speedy::{Readable, Writable};
use std::f64::consts::TAU;

const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 0.4 });

pub static METHOD: Method = Method {
    name: "parzen",
    label: "Parzen windows",
    explanation: "Put a bump on every point to estimate each density, then use Bayes’ rule.",
    idea: Idea::Densities,
    settings: &[&SIGMA],
    title: |_| "Parzen windows".into(),
    train: |job| Box::pin(train(job)),
    pace: |_| [[400.0, 0.2], [30_000.0, 5.0]],
    thaw: thaw::<Parzen>,
};

#[derive(Readable, Writable)]
struct Parzen {
    sigma: Point,
    /// Each point's weight is its share of all.
    sums: GaussSum,
    landmarks: Vec<Vec<f64>>,
}

async fn train(job: Job) -> Fit {
    let (data, sigma) = (&*job.data, job.settings.point(&SIGMA));
    let total = vector::sum(&data.weight);
    let source = |i: usize| Source::at(&data.x, i, (data.weight[i] / total).max(1e-300), data.y[i]);
    let sums = GaussSum::new((0..data.len()).map(source).collect(), data.classes, sigma, Accuracy::Relative).await;
    let mut landmarks = vec![Vec::new(); data.features()];
    // Infinite data gives a smooth fit, with no narrow bump for an integral to miss.
    for axis in (0..data.features()).filter(|_| !data.infinite) {
        landmarks[axis] = gauss_sum::landmarks(&data.x.columns[axis], sigma[axis]);
    }
    Fit::new(Parzen { sigma, sums, landmarks }, Vec::new())
}

impl Model for Parzen {
    fn outputs(&self, at: &Points) -> Outputs {
        let (_, mut sums) = self.sums.scaled(at);
        vector::normalise(&mut sums);
        sums
    }

    fn formula(&self, _: usize) -> String {
        format!("g(x) = Σ {} over the class’s points / the same over all points", gauss::text("x", self.sigma))
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        self.landmarks[axis].clone()
    }

    fn densities(&self, at: &Points) -> Option<Densities> {
        let volume: f64 = self.sigma.iter().map(|sigma| sigma * TAU.sqrt()).product();
        let mut joint = self.sums.values(at);
        joint.iter_mut().for_each(|joint| vector::rescale(joint, 0.0, 1.0 / volume));
        Some(Densities { joint, centered: None })
    }
}
