//! Steps of EM, plain and accelerated.

use super::family::{Estimate, Family};
use super::part;
use crate::data::cloud::Cloud;
use crate::numeric::moments::Moments;

/// Where EM stands.
#[derive(Clone)]
pub struct Climb {
    /// What the last E step found. The likelihood is a floor under the estimate's, which is an M step further on.
    pub likelihood: f64,
    pub moments: Vec<Moments>,
    pub estimate: Estimate,
}

impl Climb {
    pub async fn from_moments(family: &Family, moments: Vec<Moments>, near: &Estimate) -> Self {
        Climb { likelihood: f64::NEG_INFINITY, estimate: family.maximise(&moments, near).await, moments }
    }

    /// An E step and an M step. The classes of an implicit family tilt every part alike, so sharing a point among its
    /// own class's parts is the same as sharing it among the centered mixture's.
    pub async fn step(&self, family: &Family, clouds: &[Cloud]) -> Self {
        let (mut moments, mut likelihood) = (vec![Moments::default(); self.estimate.parts.len()], 0.0);
        for (class, cloud) in clouds.iter().enumerate() {
            let own = class * family.components..(class + 1) * family.components;
            likelihood += part::expect(&self.estimate.parts[own.clone()], cloud, &mut moments[own]).await;
        }
        Climb { likelihood, ..Self::from_moments(family, moments, &self.estimate).await }
    }
}

/// Where the moments of three steps in a row are heading, by Varadhan and Roland's squared extrapolation; and how many
/// steps' length that leap is, up to `longest`.
pub fn leap([first, second, third]: [&[Moments]; 3], longest: f64, family: &Family) -> (Vec<Moments>, f64) {
    let numbers = |m: &Moments| [m.mass, m.mean[0], m.mean[1], m.covariance[0], m.covariance[1], m.covariance[2]];
    let motion = |i: usize| {
        let [a, b, c] = [&first[i], &second[i], &third[i]].map(numbers);
        [0, 1, 2, 3, 4, 5].map(|j| (a[j], b[j] - a[j], (c[j] - b[j]) - (b[j] - a[j])))
    };
    let mut speed = 0.0;
    let mut braking = 1e-300;
    for (i, moments) in third.iter().enumerate().filter(|(_, moments)| moments.mass > 1e-9) {
        // Each number is measured by how much it matters to the likelihood.
        let [x, y] = [0, 1].map(|axis| moments.sd(axis) + family.blur[axis]);
        for ((_, step, bend), unit) in motion(i).into_iter().zip([moments.mass, x, y, x * x, x * y, y * y]) {
            speed += moments.mass * (step / unit) * (step / unit);
            braking += moments.mass * (bend / unit) * (bend / unit);
        }
    }
    let length = (speed / braking).sqrt().min(longest).max(1.0);
    let mut ahead = third.to_vec();
    for (i, moments) in ahead.iter_mut().enumerate() {
        let [mass, x, y, xx, xy, yy] = motion(i).map(|(from, step, bend)| from + length * (2.0 * step + length * bend));
        // No leap may all but empty or flatten a part.
        let [old_xx, old_xy, old_yy] = moments.covariance;
        let keeps_volume = xx * yy - xy * xy >= 0.1 * (old_xx * old_yy - old_xy * old_xy);
        if mass > 0.1 * moments.mass && xx >= 0.1 * old_xx && keeps_volume {
            *moments = Moments { mass, mean: [x, y], covariance: [xx, xy, yy] };
        }
    }
    (ahead, length)
}
