//! Polynomials that suit the data, whatever its offset, scale and outliers.
//!
//! Each is 1 at a point of its own, its node, and 0 at the nodes before. The node is where it is largest (Leja's
//! order), so the basis is well conditioned. On a line each is a product of differences, accurate to the last digits
//! even beside an outlier at 10¹⁵. In the plane, multiples of a few earlier ones are taken off as well.

mod choice;

use crate::basis::least_squares::Basis;
use crate::basis::monomials::{self, Powers};
use crate::data::{Data, Point, Points};
use crate::numeric::lanes::{self, both};
use crate::numeric::{linear, vector};

pub struct NewtonBasis {
    /// A monomial for each polynomial. Those that the data cannot tell from lower ones are left out.
    pub terms: Vec<Powers>,
    /// How to make each polynomial but the first, which is 1.
    steps: Vec<Step>,
}

/// (parent × (x − origin) − Σ multiples × the polynomials after the parent) / size
struct Step {
    parent: usize,
    axis: usize,
    origin: f64,
    multiples: Vec<f64>,
    size: f64,
}

impl NewtonBasis {
    pub async fn new(data: &Data, degree: usize) -> Self {
        // In the plane, a fixed order can lose several digits with each degree, as elimination does without pivots.
        // But where terms must be left out, only a fixed order leaves out the same ones whatever the order of the rows.
        let mut is_pivoted = data.features() > 1;
        loop {
            if let Some(basis) = choice::choose(data, degree, is_pivoted).await {
                return basis;
            }
            is_pivoted = false;
        }
    }

    /// Each polynomial's coefficients of `terms`.
    pub fn coefficients(&self) -> Vec<Vec<f64>> {
        self.build(linear::unit(self.terms.len(), 0), &|step, earlier| {
            monomials::times_offset(&self.terms, &earlier[step.parent], step.axis, step.origin)
        })
    }

    /// A point among the data, at which every polynomial is modest.
    pub fn home(&self, features: usize) -> Point {
        Point::from_fn(features, |axis| {
            self.steps.iter().find(|step| step.axis == axis).map_or(0.0, |step| step.origin)
        })
    }

    fn build(&self, one: Vec<f64>, raised: &Raise) -> Vec<Vec<f64>> {
        let mut columns = Vec::with_capacity(self.terms.len());
        columns.push(one);
        for step in &self.steps {
            let mut column = raised(step, &columns);
            vector::add_combination(&mut column, -1.0, &step.multiples, &columns[step.parent + 1..]);
            step.normalise(&mut column);
            columns.push(column);
        }
        columns
    }
}

impl Basis for NewtonBasis {
    fn values(&self, at: &Points) -> Vec<Vec<f64>> {
        self.build(vector::ones(at.len()), &|step, columns| step.raised(columns, &at.columns[step.axis]))
    }
}

/// parent × (x − origin), as values or as coefficients.
type Raise<'a> = dyn Fn(&Step, &[Vec<f64>]) -> Vec<f64> + 'a;

impl Step {
    fn raised(&self, columns: &[Vec<f64>], x: &[f64]) -> Vec<f64> {
        let mut column = columns[self.parent].clone();
        let origin = both(self.origin);
        lanes::zip(&mut column, x, move |parent, x| parent * (x - origin));
        column
    }

    /// This must give exactly 1 at the node, for later polynomials to be exactly 0 there. A product mostly does.
    fn normalise(&self, column: &mut [f64]) {
        if self.size * (1.0 / self.size) == 1.0 {
            return vector::rescale(column, 0.0, 1.0 / self.size);
        }
        let size = both(self.size);
        lanes::map(column, move |value| value / size);
    }
}
