//! The mass, mean and covariance of weighted points, and the coordinates in which they are standardised.
//!
//! The line is treated as the first axis of the plane, so that one piece of code serves both.

use super::Points;
use nalgebra::{Matrix2, Vector2};

/// A smaller mass counts as none, since its inverse could overflow.
pub const MIN_MASS: f64 = 1e-250;

impl Points {
    /// On the line, each second coordinate is 0.
    pub fn vectors(&self) -> impl Iterator<Item = Vector2<f64>> {
        let is_plane = self.features() > 1;
        let pairs = self.columns[0].iter().zip(&self.columns[self.features() - 1]);
        pairs.map(move |(&x, &y)| Vector2::new(x, if is_plane { y } else { 0.0 }))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    /// The sum of the weights.
    pub mass: f64,
    pub mean: Vector2<f64>,
    pub covariance: Matrix2<f64>,
}

impl Moments {
    /// By the corrected two-pass algorithm.
    pub fn of(points: &Points, weights: &[f64]) -> Self {
        // Measured from one of the points, copies of a point have a variance of exactly 0.
        let first = points.vectors().next().unwrap_or_default();
        let mut mass = 0.0;
        let mut sum = Vector2::zeros();
        for (x, &weight) in points.vectors().zip(weights) {
            mass += weight;
            sum += weight * (x - first);
        }
        if mass < MIN_MASS {
            return Moments::default();
        }
        let mean = first + sum / mass;
        let mut error = Vector2::zeros();
        let mut scatter = Matrix2::zeros();
        for (x, &weight) in points.vectors().zip(weights) {
            error += weight * (x - mean);
            scatter += weight * outer(x - mean);
        }
        Moments { mass, mean: mean + error / mass, covariance: scatter / mass - outer(error / mass) }
    }

    pub fn of_point(mean: Vector2<f64>, mass: f64) -> Self {
        Moments { mass, mean, covariance: Matrix2::zeros() }
    }

    pub fn pooled(all: &[Moments]) -> Self {
        let mut pooled = Moments::default();
        all.iter().for_each(|moments| pooled.merge(moments));
        pooled
    }

    /// Adds more points, by the update of Chan, Golub and LeVeque, in which nothing cancels.
    pub fn merge(&mut self, other: &Moments) {
        if other.mass < MIN_MASS {
            return;
        }
        let (heavy, light) = if self.mass > other.mass { (&*self, other) } else { (other, &*self) };
        let mass = heavy.mass + light.mass;
        let share = light.mass / mass;
        let gap = light.mean - heavy.mean;
        let covariance = (1.0 - share) * (heavy.covariance + share * outer(gap)) + share * light.covariance;
        *self = Moments { mass, mean: heavy.mean + share * gap, covariance };
    }

    pub fn sd(&self) -> Vector2<f64> {
        Vector2::new(self.covariance.m11.max(0.0).sqrt(), self.covariance.m22.max(0.0).sqrt())
    }

    /// The frame in which the points have mean 0 and unit covariance, once floor² is added to each variance.
    pub fn frame(&self, floor: Vector2<f64>) -> Frame {
        let sd = (self.covariance.m11.max(0.0) + floor.x * floor.x).sqrt();
        let variance = self.covariance.m22.max(0.0) + floor.y * floor.y;
        let shear = if sd > 0.0 { self.covariance.m12 / sd } else { 0.0 };
        // Below 10⁻¹³ of the variance, this difference is only rounding.
        let conditional_variance = (variance - shear * shear).max(1e-13 * variance);
        Frame { origin: self.mean, scale: Vector2::new(sd, conditional_variance.sqrt()), shear }
    }
}

/// x x′
pub fn outer(x: Vector2<f64>) -> Matrix2<f64> {
    Matrix2::new(x.x * x.x, x.x * x.y, x.x * x.y, x.y * x.y)
}

/// Standard coordinates z, with x = origin + L z. The Cholesky factor L has `scale` on its diagonal and `shear` below.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub origin: Vector2<f64>,
    pub scale: Vector2<f64>,
    pub shear: f64,
}

impl Frame {
    pub fn unstandardise(&self, z: Vector2<f64>) -> Vector2<f64> {
        self.origin + Vector2::new(self.scale.x * z.x, self.shear * z.x + self.scale.y * z.y)
    }

    #[inline]
    pub fn standardise(&self, x: Vector2<f64>) -> Vector2<f64> {
        let offset = x - self.origin;
        // The reciprocals move out of a loop over points, which the benchmark's small mixtures need.
        let first = offset.x * self.scale.x.recip();
        Vector2::new(first, (offset.y - self.shear * first) * self.scale.y.recip())
    }
}
