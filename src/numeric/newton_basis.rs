//! Polynomials that suit the data, whatever its offset, scale and outliers.
//!
//! Each is 1 at a point of its own, its node, and 0 at the nodes before. The node is where it is largest (Leja's
//! order), so the basis is well conditioned. On a line each is a product of differences, accurate to the last digits
//! even beside an outlier at 10¹⁵. In the plane, multiples of a few earlier ones are taken off as well.

use super::lanes::{self, both};
use super::least_squares::Basis;
use super::monomials::{self, Powers};
use super::{linear, vector};
use crate::data::{Data, Point, Points};
use crate::task;
use speedy::{Readable, Writable};

/// What is left of a polynomial is rounding, if it is under this share of what was taken off.
const CANCELLED: f64 = 1e-11;

#[derive(Readable, Writable)]
pub struct NewtonBasis {
    /// Each polynomial's highest term. Those that the data cannot tell from lower ones are left out.
    pub terms: Vec<Powers>,
    /// How to make each polynomial but the first, which is 1.
    steps: Vec<Step>,
}

/// (parent × (x − origin) − Σ multiples × the polynomials after the parent) / size
#[derive(Readable, Writable)]
struct Step {
    parent: usize,
    axis: usize,
    origin: f64,
    multiples: Vec<f64>,
    size: f64,
}

impl NewtonBasis {
    pub async fn new(data: &Data, degree: usize) -> Self {
        let mut basis = NewtonBasis { terms: vec![[0, 0]], steps: Vec::new() };
        let mut roots = data.weight.clone();
        if !data.is_unweighted(0..data.len()) {
            lanes::map(&mut roots, |weight| weight.sqrt());
        }
        let (mut nodes, mut columns) = (vec![data.x.central()], vec![vector::ones(data.len())]);
        for &powers in &monomials::up_to(degree, data.features())[1..] {
            let lower = |axis| monomials::lower(&basis.terms, powers, axis);
            let axis = monomials::growing_axis(powers);
            let Some(parent) = lower(axis).filter(|_| powers[1] == 0 || lower(1).is_some()) else { continue };
            // No later polynomial needs these.
            columns[..parent].fill(Vec::new());
            let x = &data.x.columns[axis];
            let mut step = Step { parent, axis, origin: x[nodes[parent]], multiples: Vec::new(), size: 1.0 };
            let mut column = step.raised(&columns, x);
            for earlier in parent + 1..columns.len() {
                let multiple = column[nodes[earlier]];
                vector::add_scaled(&mut column, -multiple, &columns[earlier]);
                step.multiples.push(multiple);
                task::breathe().await;
            }
            let node = vector::index_of_largest_product(&column, &roots);
            let taken_off = vector::product(&step.multiples, &linear::column(&columns[parent + 1..], node));
            let mut noise = CANCELLED * vector::largest_product(&taken_off, &vec![1.0; taken_off.len()]);
            if noise > 0.0 {
                // Points on a slanted line are only as straight as their coordinates' last digits.
                noise += 4.0 * f64::EPSILON * (columns[parent][node] * x[node]).abs();
            }
            step.size = column[node];
            if step.size.abs() > noise.max(1e-290) {
                step.normalise(&mut column);
                basis.terms.push(powers);
                basis.steps.push(step);
                nodes.push(node);
                columns.push(column);
            }
            task::breathe().await;
        }
        basis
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
        let (mut column, origin) = (columns[self.parent].clone(), both(self.origin));
        lanes::zip(&mut column, x, move |parent, x| parent * (x - origin));
        column
    }

    /// It must give exactly 1 at the node, so that later polynomials are exactly 0 there. The quicker product mostly does.
    fn normalise(&self, column: &mut [f64]) {
        if self.size * (1.0 / self.size) == 1.0 {
            return vector::rescale(column, 0.0, 1.0 / self.size);
        }
        let size = both(self.size);
        lanes::map(column, move |value| value / size);
    }
}
