//! Polynomials of degree two in the plane.

use crate::data::moments::Frame;
use nalgebra::Vector2;
use std::f64::consts::SQRT_2;

/// The coefficients of 1, u, v, u², uv and v².
#[derive(Clone, Copy, Debug, Default)]
pub struct Quadratic(pub [f64; 6]);

impl Quadratic {
    /// The indices of the coefficients that a polynomial of this degree has.
    pub fn terms(degree: usize, features: usize) -> &'static [usize] {
        if features == 1 { &[0, 1, 3][..=degree] } else { &[0, 1, 2, 3, 4, 5][..3 * degree] }
    }

    pub fn plus(mut self, factor: f64, other: &Quadratic) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own += factor * other);
        self
    }

    pub fn at(&self, z: Vector2<f64>) -> f64 {
        let [constant, u, v, uu, uv, vv] = self.0;
        constant + z.x * (u + uu * z.x + uv * z.y) + z.y * (v + vv * z.y)
    }

    /// Rewrites a function of one frame's standard coordinates in those of another.
    pub fn change_frame(&self, from: &Frame, to: &Frame) -> Self {
        // The new frame, written in the standard coordinates of the old.
        let origin = from.standardise(to.origin);
        let scale = to.scale.component_div(&from.scale);
        let shear = (to.shear - from.shear * scale.x) / from.scale.y;
        let [_, u, v, uu, uv, vv] = self.0;
        let slope = Vector2::new(u + 2.0 * uu * origin.x + uv * origin.y, v + uv * origin.x + 2.0 * vv * origin.y);
        Quadratic([
            self.at(origin),
            slope.x * scale.x + slope.y * shear,
            slope.y * scale.y,
            scale.x * (uu * scale.x + uv * shear) + vv * shear * shear,
            scale.y * (uv * scale.x + 2.0 * vv * shear),
            vv * scale.y * scale.y,
        ])
    }

    /// Its mean under the standard Gaussian.
    pub fn mean(&self) -> f64 {
        self.0[0] + self.0[3] + self.0[5]
    }

    /// Its coefficients in the orthonormal Hermite polynomials. The mean of a product is the dot product of these.
    pub fn hermite(&self) -> [f64; 6] {
        let [_, u, v, uu, uv, vv] = self.0;
        [self.mean(), u, v, SQRT_2 * uu, uv, SQRT_2 * vv]
    }
}
