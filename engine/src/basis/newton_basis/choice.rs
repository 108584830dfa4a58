//! Choosing the polynomials one by one, by elimination on the data.

use super::{NewtonBasis, Step};
use crate::basis::monomials;
use crate::data::{Data, Points};
use crate::numeric::{lanes, vector};
use crate::task;

/// A value is rounding, if it is under this share of the largest number on the way to it.
const CANCELLED: f64 = 1e-13;
/// Anything smaller is about to underflow.
const LEAST_SIZE: f64 = 1e-290;

/// With pivots, any polynomial of one degree less may be a parent, and the result is None if a term is left out.
pub async fn choose(data: &Data, degree: usize, is_pivoted: bool) -> Option<NewtonBasis> {
    let mut basis = NewtonBasis { terms: vec![[0, 0]], steps: Vec::new() };
    let mut roots = data.weight.clone();
    if !data.is_unweighted(0..data.len()) {
        lanes::map(&mut roots, |weight| weight.sqrt());
    }
    let mut made = Made { x: &data.x, roots, nodes: vec![data.x.central()], columns: vec![vector::ones(data.len())] };
    let mut candidates = Vec::new();
    for &powers in &monomials::up_to(degree, data.features())[1..] {
        if !is_pivoted {
            let lower = |axis| monomials::lower(&basis.terms, powers, axis);
            let axis = monomials::growing_axis(powers);
            let Some(parent) = lower(axis).filter(|_| powers[1] == 0 || lower(1).is_some()) else { continue };
            candidates = vec![made.candidate(parent, axis)];
        } else if let [total, 0] = powers {
            let first = made.columns.len() - total;
            candidates = (0..2 * total).map(|i| made.candidate(first + i / 2, i % 2)).collect();
        }
        // No later polynomial needs these.
        made.columns[..candidates[0].step.parent].fill(Vec::new());
        let mut best = 0;
        for i in 0..candidates.len() {
            made.reduce(&mut candidates[i]).await;
            best = if candidates[i].loss < candidates[best].loss { i } else { best };
        }
        if made.is_real(&basis.steps, &candidates[best]) {
            let Candidate { step, mut column, node, .. } = candidates.remove(best);
            step.normalise(&mut column);
            basis.terms.push(powers);
            basis.steps.push(step);
            made.nodes.push(node);
            made.columns.push(column);
        } else if is_pivoted {
            return None;
        }
    }
    Some(basis)
}

/// The polynomials so far, as their values on the data.
struct Made<'a> {
    x: &'a Points,
    /// Of the weights.
    roots: Vec<f64>,
    nodes: Vec<usize>,
    columns: Vec<Vec<f64>>,
}

/// A polynomial that may come next.
struct Candidate {
    step: Step,
    column: Vec<f64>,
    node: usize,
    /// What was taken off it at the node, over what is left.
    loss: f64,
}

impl Made<'_> {
    fn candidate(&self, parent: usize, axis: usize) -> Candidate {
        let x = &self.x.columns[axis];
        let step = Step { parent, axis, origin: x[self.nodes[parent]], multiples: Vec::new(), size: 1.0 };
        Candidate { column: step.raised(&self.columns, x), step, node: 0, loss: 0.0 }
    }

    /// Makes a candidate 0 at every node so far, and finds its own.
    async fn reduce(&self, Candidate { step, column, node, loss }: &mut Candidate) {
        for earlier in step.parent + 1 + step.multiples.len()..self.columns.len() {
            let multiple = column[self.nodes[earlier]];
            vector::add_scaled(column, -multiple, &self.columns[earlier]);
            step.multiples.push(multiple);
            task::yield_if_due().await;
        }
        *node = vector::index_of_largest_product(column, &self.roots);
        step.size = column[*node];
        let taken_off = step.multiples.iter().zip(&self.columns[step.parent + 1..]);
        let taken_off: f64 = taken_off.map(|(multiple, earlier)| (multiple * earlier[*node]).abs()).sum();
        *loss = if step.size.abs() > LEAST_SIZE { taken_off / step.size.abs() } else { f64::INFINITY };
        task::yield_if_due().await;
    }

    /// Whether a candidate is more than rounding, at the end of these steps.
    fn is_real(&self, steps: &[Step], Candidate { step, node, loss, .. }: &Candidate) -> bool {
        let at = self.x.get(*node);
        // For each polynomial, the largest number on the way to its value at the node.
        let mut largest = vec![1.0];
        for step in steps.iter().chain([step]) {
            let mut most = largest[step.parent] * (at[step.axis] - step.origin).abs();
            for (multiple, earlier) in step.multiples.iter().zip(&largest[step.parent + 1..]) {
                most = if multiple.abs() * earlier > most { multiple.abs() * earlier } else { most };
            }
            largest.push(most / step.size.abs());
        }
        // Points on a slanted line are only as straight as their coordinates' last digits.
        let crookedness = 4.0 * f64::EPSILON * (self.columns[step.parent][*node] * at[step.axis]).abs();
        let is_crooked = *loss > 0.0 && step.size.abs() <= crookedness;
        loss.is_finite() && !is_crooked && CANCELLED * largest[steps.len() + 1] < 1.0
    }
}
