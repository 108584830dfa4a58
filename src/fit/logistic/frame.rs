//! The terms of an activation, on features that are shifted and scaled to suit the bulk of the data.
//! Newton's steps are the same in any frame; a good one only keeps their rounding small.

use crate::data::{Point, Points};
use crate::numeric::monomials::{self, Powers};
use crate::numeric::{linear, vector};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Frame {
    pub terms: Vec<Powers>,
    center: Point,
    scale: Point,
}

impl Frame {
    pub fn new(x: &Points, terms: Vec<Powers>) -> Self {
        let center = x.get(x.central());
        let scale = |axis: usize| {
            let column = &x.columns[axis];
            let mut gaps: Vec<_> = x.some_rows().map(|i| (column[i] - center[axis]).abs()).collect();
            gaps.retain(|&gap| gap > 0.0);
            vector::sort(&mut gaps);
            // If those rows are all on one spot, the range of all must do.
            let [low, high] =
                gaps.get(gaps.len().saturating_sub(1) / 2).map_or_else(|| vector::range(column), |&gap| [0.0, gap]);
            // The floor keeps the fourth power of the farthest point finite.
            if high > low { 1.0 / (high - low).max(1e-40) } else { 1.0 }
        };
        Frame { terms, center, scale: Point::from_fn(x.features(), scale) }
    }

    pub fn features(&self) -> usize {
        self.center.len()
    }

    /// Whether either frame would do for the other's data.
    pub fn is_near(&self, other: &Frame) -> bool {
        let is_near = |axis: usize| {
            let shift = (self.center[axis] - other.center[axis]) * self.scale[axis];
            shift.abs() < 10.0 && (0.1..10.0).contains(&(self.scale[axis] / other.scale[axis]))
        };
        self.terms == other.terms && self.features() == other.features() && (0..self.features()).all(is_near)
    }

    /// Each term's value at each point.
    pub fn values(&self, at: &Points) -> Vec<Vec<f64>> {
        self.build(vec![1.0; at.len()], &|lower, axis| {
            let mut values = at.columns[axis].clone();
            vector::rescale(&mut values, self.center[axis], self.scale[axis]);
            vector::multiply(&mut values, lower);
            values
        })
    }

    /// Each term as a polynomial in raw x.
    pub fn coefficients(&self) -> Vec<Vec<f64>> {
        self.build(linear::unit(self.terms.len(), 0), &|lower, axis| {
            let mut coefficients = monomials::times_offset(&self.terms, lower, axis, self.center[axis]);
            vector::rescale(&mut coefficients, 0.0, self.scale[axis]);
            coefficients
        })
    }

    fn build(&self, one: Vec<f64>, raised: &dyn Fn(&[f64], usize) -> Vec<f64>) -> Vec<Vec<f64>> {
        let mut all = vec![one];
        for &powers in &self.terms[1..] {
            let axis = monomials::growing_axis(powers);
            all.push(raised(&all[monomials::lower(&self.terms, powers, axis).unwrap_or_default()], axis));
        }
        all
    }
}
