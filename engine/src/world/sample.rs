//! Samples that glide: a point is mean + L z, with z fixed by the seed, the class and the point's index.
//! So dragging a mean carries the points along, and a larger sample keeps the earlier points.

use super::{Gaussian, World};
use crate::data::Data;
use crate::numeric::random;
use rand::RngExt;
use rand_distr::StandardNormal;

/// Where the samples' streams begin. Any number would do; this one makes seed 1 a good sample to teach from.
const FIRST_STREAM: u32 = 726_816;

impl World {
    /// round(n × prior), halves rounding up.
    fn class_size(&self, class: usize, n: usize) -> usize {
        // A half must not be lost to the rounding of the prior itself, as in 10 × 0.35.
        (n as f64 * self.prior(class) + 0.5 + 1e-9) as usize
    }

    /// Class 0's points, then class 1's, and so on.
    pub fn sample(&self, n: usize, seed: u32) -> Data {
        let features = self.features();
        let mut data = Data::empty(features, self.classes.len());
        for (class, components) in self.classes.iter().enumerate() {
            // Each choice has its own stream, so that adding a component or a feature leaves the others as they were.
            let [mut which, mut first, mut second] =
                [0, 1, 2].map(|role| random::stream(seed, FIRST_STREAM + 3 * class as u32 + role));
            let prior = self.prior(class);
            let size = self.class_size(class, n);
            data.x.columns.iter_mut().for_each(|column| column.reserve(size));
            for _ in 0..size {
                let mut chosen = &components[0];
                if components.len() > 1 {
                    let mut left = which.random::<f64>() * prior;
                    let is_chosen = |component: &&Gaussian| {
                        left -= component.weight;
                        left < 0.0
                    };
                    chosen = components.iter().find(is_chosen).unwrap_or(chosen);
                }
                let z = first.sample(StandardNormal);
                match &mut data.x.columns[..] {
                    [x] => x.push(chosen.mean[0] + chosen.sd[0] * z),
                    _ => data.x.push(chosen.at_standard([z, second.sample(StandardNormal)])),
                }
            }
            data.y.resize(data.x.len(), class as u8);
        }
        data.weight = vec![1.0; data.len()];
        data
    }
}
