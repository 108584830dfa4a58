//! Parzen's windows: a Gaussian kernel on every point gives each class's density, and Bayes' rule the posterior.

use crate::basis::gauss;
use crate::basis::gauss_sum::{self, Accuracy, GaussSum};
use crate::data::{Outputs, Point, Points};
use crate::fit::{Densities, Fit, Idea, Job, Kind, Method, Model, RunningTime, Setting};
use crate::numeric::vector;
use std::f64::consts::TAU;

const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 0.4 });

pub static METHOD: Method = Method {
    name: "parzen",
    label: "Parzen windows",
    explanation: "Put a bump on every point to estimate each density, then use Bayes’ rule.",
    idea: Idea::Densities,
    settings: &[&SIGMA],
    running_time: |_| RunningTime { fixed: [400.0, 30_000.0], per_point: [0.2, 5.0] },
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct Parzen {
    sigma: Point,
    /// Each point's weight is its share of all.
    sums: GaussSum,
    landmarks: Vec<Vec<f64>>,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let sigma = job.settings.point(&SIGMA);
    let total = vector::sum(&data.weight);
    let mut shares = data.clone();
    shares.weight.iter_mut().for_each(|weight| *weight = (*weight / total).max(1e-300));
    let sums = GaussSum::new(shares, sigma, Accuracy::Relative).await;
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
