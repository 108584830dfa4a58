//! One weighted Gaussian, on the line or in the plane.

use crate::data::{Point, Points};
use serde::Serialize;
use std::f64::consts::{SQRT_2, TAU};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Gaussian {
    pub mean: Point,
    pub sd: Point,
    pub weight: f64,
    /// 0 on the line.
    pub correlation: f64,
}

impl Gaussian {
    pub fn new(mean: &[f64], sd: &[f64]) -> Self {
        Gaussian { mean: Point::new(mean), sd: Point::new(sd), weight: 1.0, correlation: 0.0 }
    }

    pub fn features(&self) -> usize {
        self.mean.len()
    }

    pub fn covariance(&self, i: usize, j: usize) -> f64 {
        self.sd[i] * self.sd[j] * if i == j { 1.0 } else { self.correlation }
    }

    /// √(1 − ρ²): the share of one feature's spread that remains once the other is known.
    fn unexplained(&self) -> f64 {
        ((1.0 - self.correlation) * (1.0 + self.correlation)).sqrt()
    }

    /// mean + L z, where L is the Cholesky factor of the covariance.
    pub fn at_standard(&self, z: [f64; 2]) -> Point {
        Point::from_fn(self.features(), |axis| {
            let mixed = if axis == 0 { z[0] } else { self.correlation * z[0] + self.unexplained() * z[1] };
            self.mean[axis] + self.sd[axis] * mixed
        })
    }

    /// log(weight × density) at the mean.
    pub fn log_peak(&self) -> f64 {
        let volume: f64 = self.sd.iter().map(|sd| sd * TAU.sqrt()).product();
        self.weight.ln() - (volume * self.unexplained()).ln()
    }

    /// log(weight × density) at each point.
    pub fn log_density(&self, at: &Points) -> Vec<f64> {
        let standard = |axis: usize| {
            let mean = self.mean[axis];
            let scale = 1.0 / self.sd[axis];
            at.columns[axis].iter().map(move |x| (x - mean) * scale)
        };
        let peak = self.log_peak();
        if self.features() == 1 {
            return standard(0).map(|u| peak - 0.5 * u * u).collect();
        }
        let correlation = self.correlation;
        let scale = 1.0 / self.unexplained();
        standard(0)
            .zip(standard(1))
            .map(|(u, v)| peak - 0.5 * (u * u + ((v - correlation * u) * scale).powi(2)))
            .collect()
    }

    /// The Gaussian along the first axis where the second is `height`, with weight 1, and the log of its weight.
    pub fn slice(&self, height: f64) -> (Gaussian, f64) {
        let v = (height - self.mean[1]) / self.sd[1];
        let along =
            Gaussian::new(&[self.mean[0] + self.sd[0] * self.correlation * v], &[self.sd[0] * self.unexplained()]);
        (along, self.weight.ln() - 0.5 * v * v - (self.sd[1] * TAU.sqrt()).ln())
    }

    /// The weight between two positions on the line.
    pub fn mass(&self, from: f64, to: f64) -> f64 {
        let [from, to] = [from, to].map(|x| (x - self.mean[0]) / (self.sd[0] * SQRT_2));
        // Subtracting within the nearer tail keeps a small mass accurate.
        let (near, far) = if from > 0.0 { (from, to) } else { (-to, -from) };
        self.weight * 0.5 * (libm::erfc(near) - libm::erfc(far))
    }
}
