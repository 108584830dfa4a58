//! The terms of an activation, on features that are shifted and scaled to suit the bulk of the data.
//! Newton's steps are the same on any scale; a good one only keeps their rounding small.

use crate::basis::monomials::{self, Powers};
use crate::data::{Point, Points};
use crate::numeric::vector;

#[derive(Clone)]
pub struct Terms {
    pub powers: Vec<Powers>,
    center: Point,
    scale: Point,
}

impl Terms {
    pub fn new(x: &Points, powers: Vec<Powers>) -> Self {
        let center = x.get(x.central_row());
        let scale = |axis: usize| {
            let mut deviations = x.absolute_deviations(center, axis);
            deviations.retain(|&deviation| deviation > 0.0);
            // If the subsample is all on one spot, the range of all the points must do.
            let median = deviations.get(deviations.len().saturating_sub(1) / 2);
            let [low, high] = median.map_or_else(|| vector::range(&x.columns[axis]), |&median| [0.0, median]);
            // The floor keeps the fourth power of the farthest point finite.
            if high > low { 1.0 / (high - low).max(1e-40) } else { 1.0 }
        };
        Terms { powers, center, scale: Point::from_fn(x.features(), scale) }
    }

    pub fn features(&self) -> usize {
        self.center.len()
    }

    /// Whether either scale would do for the other's data.
    pub fn is_near(&self, other: &Terms) -> bool {
        let is_near = |axis: usize| {
            let shift = (self.center[axis] - other.center[axis]) * self.scale[axis];
            shift.abs() < 10.0 && (0.1..10.0).contains(&(self.scale[axis] / other.scale[axis]))
        };
        self.powers == other.powers && self.features() == other.features() && (0..self.features()).all(is_near)
    }

    /// Each term's value at each point.
    pub fn values(&self, at: &Points) -> Vec<Vec<f64>> {
        self.build(vector::ones(at.len()), &|lower, axis| {
            let center = self.center[axis];
            let scale = self.scale[axis];
            at.columns[axis].iter().zip(lower).map(|(x, lower)| (x - center) * scale * lower).collect()
        })
    }

    /// Each term as a polynomial in raw x.
    pub fn coefficients(&self) -> Vec<Vec<f64>> {
        self.build(vector::unit(self.powers.len(), 0), &|lower, axis| {
            let mut coefficients = monomials::times_offset(&self.powers, lower, axis, self.center[axis]);
            vector::rescale(&mut coefficients, 0.0, self.scale[axis]);
            coefficients
        })
    }

    /// Makes each term from a lower one, which `raised` multiplies by the scaled feature of an axis.
    fn build(&self, one: Vec<f64>, raised: &dyn Fn(&[f64], usize) -> Vec<f64>) -> Vec<Vec<f64>> {
        let mut all = vec![one];
        for &powers in &self.powers[1..] {
            let axis = monomials::growing_axis(powers);
            all.push(raised(&all[monomials::lower(&self.powers, powers, axis).unwrap_or_default()], axis));
        }
        all
    }
}
