//! Chooses the polynomials one by one, by Gaussian elimination on their values at the data.

use super::{NewtonBasis, Step};
use crate::basis::monomials;
use crate::data::{Data, Points};
use crate::numeric::vector;
use crate::task;

/// A value is only rounding error if it is under this share of the largest number that it was computed from.
const CANCELLED: f64 = 1e-13;
/// Anything smaller is about to underflow.
const LEAST_PIVOT: f64 = 1e-290;

#[derive(Clone, Copy, PartialEq)]
pub enum Pivoting {
    /// The terms come in a fixed order. One that the data cannot determine is skipped.
    None,
    /// Any polynomial of one degree less may be the parent. The basis ends where the data cannot determine another.
    WithinDegree,
}

pub async fn eliminate(data: &Data, degree: usize, pivoting: Pivoting) -> NewtonBasis {
    let mut basis = NewtonBasis { terms: vec![[0, 0]], steps: Vec::new() };
    let mut chosen = Chosen {
        x: &data.x,
        root_weights: data.weight.iter().map(|weight| weight.sqrt()).collect(),
        nodes: vec![data.x.central_row()],
        columns: vec![vector::ones(data.len())],
    };
    let mut candidates = Vec::new();
    for &powers in &monomials::up_to(degree, data.features())[1..] {
        if pivoting == Pivoting::None {
            let lower = |axis| monomials::lower(&basis.terms, powers, axis);
            let axis = monomials::growing_axis(powers);
            let Some(parent) = lower(axis).filter(|_| powers[1] == 0 || lower(1).is_some()) else { continue };
            candidates = vec![chosen.candidate(parent, axis)];
        } else if let [total, 0] = powers {
            // A new degree: each polynomial of the last, times each feature.
            let first = chosen.columns.len() - total;
            candidates = (0..2 * total).map(|i| chosen.candidate(first + i / 2, i % 2)).collect();
        }
        // No later polynomial needs these columns.
        chosen.columns[..candidates[0].step.parent].fill(Vec::new());
        for candidate in &mut candidates {
            chosen.reduce(candidate).await;
        }
        let (best, _) = vector::argmax(candidates.iter().map(|candidate| -candidate.cancellation));
        if chosen.is_independent(&basis.steps, &candidates[best]) {
            let Candidate { step, mut column, node, .. } = candidates.remove(best);
            step.normalise(&mut column);
            basis.terms.push(powers);
            basis.steps.push(step);
            chosen.nodes.push(node);
            chosen.columns.push(column);
        } else if pivoting == Pivoting::WithinDegree {
            break;
        }
    }
    basis
}

/// The polynomials so far, as their values on the data.
struct Chosen<'a> {
    x: &'a Points,
    root_weights: Vec<f64>,
    /// The row of each one's node.
    nodes: Vec<usize>,
    columns: Vec<Vec<f64>>,
}

/// A polynomial that may come next.
struct Candidate {
    step: Step,
    column: Vec<f64>,
    node: usize,
    /// At the node, what has been subtracted from it, divided by what is left.
    cancellation: f64,
}

impl Chosen<'_> {
    fn candidate(&self, parent: usize, axis: usize) -> Candidate {
        let x = &self.x.columns[axis];
        let step = Step { parent, axis, origin: x[self.nodes[parent]], multiples: Vec::new(), pivot: 1.0 };
        Candidate { column: step.raised(&self.columns, x), step, node: 0, cancellation: 0.0 }
    }

    /// Makes a candidate 0 at every node so far, and finds its own.
    async fn reduce(&self, Candidate { step, column, node, cancellation }: &mut Candidate) {
        for earlier in step.parent + 1 + step.multiples.len()..self.columns.len() {
            let multiple = column[self.nodes[earlier]];
            vector::add_scaled(column, -multiple, &self.columns[earlier]);
            step.multiples.push(multiple);
            task::yield_if_due().await;
        }
        *node = vector::argmax(column.iter().zip(&self.root_weights).map(|(value, root)| (value * root).abs())).0;
        step.pivot = column[*node];
        let subtracted = step.multiples.iter().zip(&self.columns[step.parent + 1..]);
        let subtracted: f64 = subtracted.map(|(multiple, earlier)| (multiple * earlier[*node]).abs()).sum();
        *cancellation = if step.pivot.abs() > LEAST_PIVOT { subtracted / step.pivot.abs() } else { f64::INFINITY };
        task::yield_if_due().await;
    }

    /// Whether a candidate, made after these steps, differs from 0 by more than rounding error.
    fn is_independent(&self, steps: &[Step], Candidate { step, node, cancellation, .. }: &Candidate) -> bool {
        let at = self.x.get(*node);
        // For each polynomial, the largest number that its value at the node is computed from.
        let mut largest = vec![1.0];
        for step in steps.iter().chain([step]) {
            let mut most = largest[step.parent] * (at[step.axis] - step.origin).abs();
            for (multiple, earlier) in step.multiples.iter().zip(&largest[step.parent + 1..]) {
                most = most.max(multiple.abs() * earlier);
            }
            largest.push(most / step.pivot.abs());
        }
        // Points on a slanted line are only as straight as their coordinates' last digits.
        let data_rounding = 4.0 * f64::EPSILON * (self.columns[step.parent][*node] * at[step.axis]).abs();
        let is_data_rounding = *cancellation > 0.0 && step.pivot.abs() <= data_rounding;
        cancellation.is_finite() && !is_data_rounding && CANCELLED * largest[steps.len() + 1] < 1.0
    }
}
