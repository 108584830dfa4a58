//! One part of one class's mixture, and the quadratics that reshape it.

use crate::data::Point;
use crate::data::cloud::{Block, Cloud};
use crate::numeric::lanes::{self, Lanes, flat, flat_mut};
use crate::numeric::moments::{Frame, LEAST_MASS, Moments, Place};
use crate::numeric::vector;
use crate::task;
use crate::world::Gaussian;
use std::f64::consts::FRAC_1_SQRT_2;

/// A Gaussian that is standard in its frame. On the line its second axis is standard too, and every point lies at 0.
#[derive(Clone, Copy, Debug)]
pub struct Part {
    pub log_weight: f64,
    pub frame: Frame,
}

/// The coefficients of 1, u, v, u², uv and v².
#[derive(Clone, Copy, Debug, Default)]
pub struct Quadratic(pub [f64; 6]);

impl Quadratic {
    pub fn plus(mut self, factor: f64, other: &Quadratic) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += factor * other);
        self
    }

    /// Which coefficients a polynomial of a degree has.
    pub fn terms(degree: usize, features: usize) -> &'static [usize] {
        if features == 1 { &[0, 1, 3][..=degree] } else { &[0, 1, 2, 3, 4, 5][..3 * degree] }
    }

    #[inline(always)]
    pub fn at(&self, [u, v]: Place) -> f64 {
        let [one, by_u, by_v, uu, uv, vv] = self.0;
        one + u * (by_u + uu * u + uv * v) + v * (by_v + vv * v)
    }

    /// The same function, of a frame's standard coordinates.
    pub fn within(&self, frame: &Frame) -> Self {
        let [_, by_u, by_v, uu, uv, vv] = self.0;
        let [u, v] = frame.origin;
        let [a, c] = frame.scale;
        let b = frame.shear;
        let by_u = by_u + 2.0 * uu * u + uv * v;
        let by_v = by_v + uv * u + 2.0 * vv * v;
        let first = a * (uu * a + uv * b) + vv * b * b;
        let mixed = c * (uv * a + 2.0 * vv * b);
        Quadratic([self.at(frame.origin), by_u * a + by_v * b, by_v * c, first, mixed, vv * c * c])
    }

    /// Its mean under the standard Gaussian.
    pub fn mean(&self) -> f64 {
        self.0[0] + self.0[3] + self.0[5]
    }
}

impl Part {
    /// The likeliest part for some points, each blurred a little.
    pub fn of(moments: &Moments, blur: Place) -> Self {
        Part { log_weight: moments.mass.max(LEAST_MASS).ln(), frame: moments.frame(blur) }
    }

    pub fn from_gaussian(gaussian: &Gaussian) -> Self {
        let second = |point: Point, otherwise: f64| point.get(1).copied().unwrap_or(otherwise);
        let x = gaussian.sd[0];
        let y = second(gaussian.sd, 1.0);
        let mean = [gaussian.mean[0], second(gaussian.mean, 0.0)];
        let covariance = [x * x, gaussian.correlation * x * y, y * y];
        Part::of(&Moments { mass: gaussian.weight, mean, covariance }, [0.0; 2])
    }

    pub fn gaussian(&self, features: usize) -> Gaussian {
        let Frame { origin, scale, shear } = self.frame;
        let sd = [scale[0], (scale[1] * scale[1] + shear * shear).sqrt()];
        Gaussian {
            weight: self.log_weight.exp(),
            correlation: (shear / sd[1]).clamp(1e-15 - 1.0, 1.0 - 1e-15),
            ..Gaussian::new(&origin[..features], &sd[..features])
        }
    }

    /// log(weight × density), less a constant that all parts share, in the part's own standard coordinates.
    pub fn log_density(&self) -> Quadratic {
        Quadratic([self.log_weight - (self.frame.scale[0] * self.frame.scale[1]).ln(), 0.0, 0.0, -0.5, 0.0, -0.5])
    }

    /// This times e^tilt, with the tilt in the part's standard coordinates. None if that has no finite mass.
    pub fn tilted(&self, tilt: &Quadratic) -> Option<Part> {
        let [one, by_u, by_v, uu, uv, vv] = tilt.0;
        // The new precision is [[1 − 2uu, −uv], [−uv, 1 − 2vv]]. Its factors give those of the covariance.
        let second = 1.0 - 2.0 * vv;
        let slope = uv / second;
        let first = 1.0 - 2.0 * uu - uv * slope;
        let u = (by_u + slope * by_v) / first;
        let v = by_v / second + slope * u;
        let log_weight = self.log_weight + one + 0.5 * (by_u * u + by_v * v - (first * second).ln());
        let Frame { scale, shear, .. } = self.frame;
        let frame = Frame {
            origin: self.frame.place([u, v]),
            scale: [scale[0] / first.sqrt(), scale[1] / second.sqrt()],
            shear: (shear + scale[1] * slope) / first.sqrt(),
        };
        (first > 0.0 && second > 0.0 && log_weight.is_finite()).then_some(Part { log_weight, frame })
    }

    /// How many of the points lie under it: Kish's (Σ d)² / Σ d², with d its density at each.
    pub fn effective_points(&self, cloud: &Cloud) -> f64 {
        let standard = cloud.iter().map(|(at, _)| self.frame.standard(at));
        let mut densities: Vec<_> = standard.map(|[u, v]| -0.5 * (u * u + v * v)).collect();
        vector::exp(&mut densities);
        vector::sum(&densities).powi(2) / vector::dot(&densities, &densities).max(f64::MIN_POSITIVE)
    }

    /// Along how many directions it is little wider than the blur, or than rounding.
    pub fn flat_directions(&self, blur: Place, features: usize) -> usize {
        let Frame { scale, shear, .. } = self.frame;
        let across = blur[1] + (blur[0] / scale[0] + 3e-7) * shear.abs();
        usize::from(scale[0] < 1.5 * blur[0]) + usize::from(features > 1 && scale[1] < 1.5 * across)
    }
}

/// Makes the weights sum to one.
pub fn normalise(parts: &mut [Part]) {
    let largest = parts.iter().fold(f64::MIN, |largest, part| largest.max(part.log_weight));
    let log_sum = parts.iter().map(|part| (part.log_weight - largest).exp()).sum::<f64>().ln();
    parts.iter_mut().for_each(|part| part.log_weight = part.log_weight - largest - log_sum);
}

/// The E step for one class: shares each point among the parts. Adds each part's share to its `moments`, and gives
/// the points' weighted log-likelihood.
pub async fn expect(parts: &[Part], cloud: &Cloud, moments: &mut [Moments]) -> f64 {
    let peaks: Vec<_> = parts.iter().map(|part| part.log_density().0[0]).collect();
    let mut rows = Vec::new();
    let mut likelihood = 0.0;
    for (i, block) in cloud.blocks().enumerate() {
        rows.resize((parts.len() + 2) * block.weight.len(), Lanes::ZERO);
        likelihood += share_out(parts, &peaks, block, &mut rows, moments);
        if i % 64 == 63 {
            task::yield_if_due().await;
        }
    }
    likelihood
}

#[inline(never)]
fn share_out(parts: &[Part], peaks: &[f64], block: Block, rows: &mut [Lanes], moments: &mut [Moments]) -> f64 {
    let pairs = block.weight.len();
    let (largest, rows) = rows.split_at_mut(pairs);
    let (sums, rows) = rows.split_at_mut(pairs);
    let [x, y, weight] = [&block.x[0][..pairs], &block.x[1][..pairs], block.weight];
    (0..pairs).for_each(|i| (largest[i], sums[i]) = (lanes::both(f64::MIN), Lanes::ZERO));
    for ((row, part), peak) in rows.chunks_exact_mut(pairs).zip(parts).zip(peaks) {
        let Frame { origin, scale, shear } = part.frame;
        let first = FRAC_1_SQRT_2 / scale[0];
        let second = FRAC_1_SQRT_2 / scale[1];
        let slope = shear / scale[0];
        for i in 0..pairs {
            let along = x[i] - origin[0];
            let u = along * first;
            let v = (y[i] - origin[1] - along * slope) * second;
            row[i] = *peak - u * u - v * v;
            largest[i] = largest[i].fast_max(row[i]);
        }
    }
    for row in rows.chunks_exact_mut(pairs) {
        (0..pairs).for_each(|i| row[i] -= largest[i]);
    }
    vector::exp(flat_mut(rows));
    for row in rows.chunks_exact(pairs) {
        (0..pairs).for_each(|i| sums[i] += row[i]);
    }
    let likelihood = vector::dot(flat(weight), flat(largest));
    let shares = largest;
    (0..pairs).for_each(|i| shares[i] = weight[i] / sums[i]);
    for (row, moments) in rows.chunks_exact_mut(pairs).zip(moments) {
        (0..pairs).for_each(|i| row[i] *= shares[i]);
        moments.merge(&block.moments(row));
    }
    vector::ln(flat_mut(sums));
    likelihood + vector::dot(flat(weight), flat(sums))
}
