//! Newton's basis of polynomials, with nodes among the data, so that it suits any offset, scale and outliers.
//!
//! Each polynomial is 1 at its own node, and 0 at the nodes before. The node is the point where it is largest (Leja's
//! order), so the basis is well conditioned. On a line each is a product of differences, accurate to the last digits
//! even beside an outlier at 10¹⁵. In the plane, multiples of a few earlier ones are subtracted as well.
//!
//! Monomials fail the cases on years and timestamps, and Chebyshev's polynomials fail once an outlier sets the range.

mod elimination;

use crate::basis::least_squares::Basis;
use crate::basis::monomials::{self, Powers};
use crate::data::{Data, Point, Points};
use crate::numeric::vector;
use elimination::{Pivoting, eliminate};

#[derive(Clone)]
pub struct NewtonBasis {
    /// A monomial for each polynomial. Those that the data cannot tell from lower ones are left out.
    pub terms: Vec<Powers>,
    /// How to make each polynomial but the first, which is 1.
    steps: Vec<Step>,
}

/// (parent × (x − origin) − Σ multiples × the polynomials after the parent) / pivot
#[derive(Clone)]
struct Step {
    parent: usize,
    axis: usize,
    origin: f64,
    multiples: Vec<f64>,
    pivot: f64,
}

impl NewtonBasis {
    pub async fn new(data: &Data, degree: usize) -> Self {
        // In the plane, a fixed order can lose several digits with each degree, as elimination does without pivots.
        // But where terms must be left out, only a fixed order leaves out the same ones whatever the order of the rows.
        if data.features() > 1 {
            let basis = eliminate(data, degree, Pivoting::WithinDegree).await;
            if basis.terms == monomials::up_to(degree, data.features()) {
                return basis;
            }
        }
        eliminate(data, degree, Pivoting::None).await
    }

    /// Plain monomials, of features that are shifted and scaled to suit the bulk of the points: the case in which all
    /// nodes coincide. Unlike [`Self::new`], it can hold terms that the data does not determine.
    pub fn of_monomials(terms: Vec<Powers>, x: &Points) -> Self {
        let center = x.get(x.central_row());
        let scale = Point::from_fn(x.features(), |axis| {
            let mut deviations = x.absolute_deviations(center, axis);
            deviations.retain(|&deviation| deviation > 0.0);
            // If the subsample is all on one spot, the range of all the points must do.
            let median = deviations.get(deviations.len().saturating_sub(1) / 2);
            let [low, high] = median.map_or_else(|| vector::range(&x.columns[axis]), |&median| [0.0, median]);
            // The floor keeps the fourth power of the farthest point finite.
            if high > low { (high - low).max(1e-40) } else { 1.0 }
        });
        let step = |&powers: &Powers| {
            let axis = monomials::growing_axis(powers);
            let parent = monomials::lower(&terms, powers, axis).unwrap_or_default();
            Step { parent, axis, origin: center[axis], multiples: Vec::new(), pivot: scale[axis] }
        };
        NewtonBasis { steps: terms[1..].iter().map(step).collect(), terms }
    }

    /// Whether either of two bases of monomials would do for the other's data.
    pub fn is_near(&self, other: &Self) -> bool {
        let is_near = |(own, other): (&Step, &Step)| {
            (own.origin - other.origin).abs() < 10.0 * own.pivot && (0.1..10.0).contains(&(own.pivot / other.pivot))
        };
        self.terms == other.terms && self.steps.iter().zip(&other.steps).all(is_near)
    }

    /// Each polynomial's coefficients of `terms`.
    pub fn coefficients(&self) -> Vec<Vec<f64>> {
        self.build(vector::unit(self.terms.len(), 0), &|step, earlier| {
            monomials::times_offset(&self.terms, &earlier[step.parent], step.axis, step.origin)
        })
    }

    /// A point among the data, at which every polynomial is modest.
    pub fn center(&self, features: usize) -> Point {
        Point::from_fn(features, |axis| {
            self.steps.iter().find(|step| step.axis == axis).map_or(0.0, |step| step.origin)
        })
    }

    fn build(&self, one: Vec<f64>, raised: &Raise) -> Vec<Vec<f64>> {
        let mut columns = Vec::with_capacity(self.terms.len());
        columns.push(one);
        for step in &self.steps {
            let mut column = raised(step, &columns);
            for (multiple, earlier) in step.multiples.iter().zip(&columns[step.parent + 1..]) {
                vector::add_scaled(&mut column, -multiple, earlier);
            }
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
        columns[self.parent].iter().zip(x).map(|(parent, x)| parent * (x - self.origin)).collect()
    }

    /// A division gives exactly 1 at the node, where a reciprocal may not. Later polynomials are then exactly 0 there.
    fn normalise(&self, column: &mut [f64]) {
        column.iter_mut().for_each(|value| *value /= self.pivot);
    }
}
