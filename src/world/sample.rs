//! Samples that glide: a point is mean + L z, with z fixed by the seed, the class and the point's index.
//! So dragging a mean carries the points along, and a larger sample keeps the earlier points.

use super::World;
use crate::data::Data;
use crate::numeric::random;
use rand::RngExt;
use rand_distr::StandardNormal;

/// Where the samples' streams begin. Any number would do; this one makes seed 1 a good sample to teach from.
const FIRST_STREAM: u32 = 726_816;

impl World {
    /// round(n × prior), halves rounding up.
    pub fn class_size(&self, class: usize, n: usize) -> usize {
        // A half must not be lost to the rounding of the prior itself, as in 10 × 0.35.
        (n as f64 * self.prior(class) + 0.5 + 1e-9) as usize
    }

    /// Class 0's points, then class 1's, and so on.
    pub fn sample(&self, n: usize, seed: u32) -> Data {
        let features = self.features();
        let mut data = Data::empty(features, self.classes.len());
        for (class, parts) in self.classes.iter().enumerate() {
            // Each choice has its own stream, so that adding a part or a feature leaves the others as they were.
            let [mut which, mut first, mut second] =
                [0, 1, 2].map(|role| random::stream(seed, FIRST_STREAM + 3 * class as u32 + role));
            let prior = self.prior(class);
            for _ in 0..self.class_size(class, n) {
                let mut left = if parts.len() > 1 { which.random::<f64>() * prior } else { 0.0 };
                let chosen = parts.iter().find(|part| {
                    left -= part.weight;
                    left < 0.0
                });
                let z = [first.sample(StandardNormal), if features > 1 { second.sample(StandardNormal) } else { 0.0 }];
                data.push(chosen.unwrap_or(&parts[0]).at_standard(z), class, 1.0);
            }
        }
        data
    }
}
