//! One component of one class's mixture.

use super::quadratic::Quadratic;
use crate::data::moments::Frame;
use crate::data::{Point, Points};
use crate::numeric::vector;
use crate::world::Gaussian;
use nalgebra::Vector2;

/// A weighted Gaussian that is standard in its frame. Unlike a correlation, that stays precise for a thin one.
/// On the line its second axis has mean 0 and variance 1.
#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub log_weight: f64,
    pub frame: Frame,
}

impl Component {
    pub fn gaussian(&self, features: usize) -> Gaussian {
        let Frame { origin, scale, shear } = self.frame;
        let sd = [scale.x, (scale.y * scale.y + shear * shear).sqrt()];
        Gaussian {
            mean: Point::from_fn(features, |axis| origin[axis]),
            sd: Point::new(&sd[..features]),
            weight: self.log_weight.exp(),
            correlation: (shear / sd[1]).clamp(1e-15 - 1.0, 1.0 - 1e-15),
        }
    }

    /// ln(2π × weight × density), in the component's own frame.
    pub fn log_density(&self) -> Quadratic {
        Quadratic([self.log_weight - (self.frame.scale.x * self.frame.scale.y).ln(), 0.0, 0.0, -0.5, 0.0, -0.5])
    }

    /// `peak` less half of each point's squared Mahalanobis distance.
    pub fn log_densities(&self, points: &Points, peak: f64) -> Vec<f64> {
        points.vectors().map(|x| self.frame.standardise(x)).map(|z| peak - 0.5 * (z.x * z.x + z.y * z.y)).collect()
    }

    /// This times exp(tilt), with the tilt in the component's own frame. None if the product has no finite mass.
    pub fn tilted(&self, tilt: &Quadratic) -> Option<Component> {
        let [constant, u, v, uu, uv, vv] = tilt.0;
        // The new precision is [[1 − 2uu, −uv], [−uv, 1 − 2vv]]. Its two pivots give the covariance's Cholesky factor.
        let second = 1.0 - 2.0 * vv;
        let slope = uv / second;
        let first = 1.0 - 2.0 * uu - uv * slope;
        let mean_u = (u + slope * v) / first;
        let mean_v = v / second + slope * mean_u;
        let log_weight = self.log_weight + constant + 0.5 * (u * mean_u + v * mean_v - (first * second).ln());
        let Frame { scale, shear, .. } = self.frame;
        let frame = Frame {
            origin: self.frame.unstandardise(Vector2::new(mean_u, mean_v)),
            scale: Vector2::new(scale.x / first.sqrt(), scale.y / second.sqrt()),
            shear: (shear + scale.y * slope) / first.sqrt(),
        };
        (first > 0.0 && second > 0.0 && log_weight.is_finite()).then_some(Component { log_weight, frame })
    }

    /// How many of the points lie under it: Kish's (Σ d)² / Σ d², with d its density at each.
    pub fn effective_points(&self, points: &Points) -> f64 {
        let mut densities = self.log_densities(points, 0.0);
        vector::exp(&mut densities);
        vector::sum(&densities).powi(2) / vector::dot(&densities, &densities).max(f64::MIN_POSITIVE)
    }

    /// Along how many directions it is little wider than the floor, or than rounding.
    pub fn collapsed_directions(&self, floor: Vector2<f64>, features: usize) -> usize {
        let Frame { scale, shear, .. } = self.frame;
        let floor_across = floor.y + (floor.x / scale.x + 3e-7) * shear.abs();
        usize::from(scale.x < 1.5 * floor.x) + usize::from(features > 1 && scale.y < 1.5 * floor_across)
    }
}

/// Makes the weights sum to one.
pub fn normalise(components: &mut [Component]) {
    let largest = components.iter().fold(f64::MIN, |largest, component| largest.max(component.log_weight));
    let log_sum = components.iter().map(|component| (component.log_weight - largest).exp()).sum::<f64>().ln();
    components.iter_mut().for_each(|component| component.log_weight = component.log_weight - largest - log_sum);
}
