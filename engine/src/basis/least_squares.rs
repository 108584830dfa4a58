//! Weighted least squares on unary targets, a block of points at a time.
//!
//! Both routes end in the triangle [R | Q′T] of the design matrix QR and the targets T. The normal equations are
//! the quicker, but square the condition number, so they serve only where that is seen to be small.

use crate::data::{Data, Points};
use crate::numeric::{lanes, linear, vector};
use crate::task;

/// The normal equations lose about as many digits as this has.
const WORST_CONDITION: f64 = 1e6;

/// Kernels far from all of the data have values whose squares would underflow. Under this trace they are scaled up.
const LEAST_TRACE: f64 = 1e-160;

pub trait Basis {
    /// The value of each function at each point.
    fn values(&self, at: &Points) -> Vec<Vec<f64>>;
}

pub struct Problem<'a> {
    pub data: &'a Data,
    pub basis: &'a dyn Basis,
    /// For each basis function, the cost of its squared weight.
    pub ridge: Vec<f64>,
    /// Singular values under this share of the largest are dropped.
    pub cutoff: f64,
}

pub struct Solution {
    /// For each class, the weight of each basis function. Of all the best ones, these have the least norm.
    pub weights: Vec<Vec<f64>>,
    pub rank: usize,
    /// For each basis function, Σ weight × value² over the data.
    pub support: Vec<f64>,
}

/// What the normal equations tell.
struct Normal {
    support: Vec<f64>,
    trace: f64,
    /// The triangle and its [`inverse_diagonal`], if they can be trusted.
    triangle: Option<(Vec<Vec<f64>>, Vec<f64>)>,
}

impl Problem<'_> {
    pub async fn solve(&self) -> Solution {
        let normal = self.normal_equations().await;
        self.finish(normal).await
    }

    /// None, at little cost, where the basis is ill conditioned on the data.
    pub async fn solve_if_easy(&self) -> Option<Solution> {
        let normal = self.normal_equations().await;
        normal.triangle.as_ref()?;
        Some(self.finish(normal).await)
    }

    async fn finish(&self, Normal { support, trace, triangle }: Normal) -> Solution {
        let size = self.ridge.len();
        let scale = if trace < LEAST_TRACE { 1e200 } else { 1.0 };
        let (mut rows, inverse) = match triangle {
            Some((rows, inverse)) => (rows, Some(inverse)),
            None => {
                let rows = self.householder(scale).await;
                let inverse = (scale == 1.0).then(|| inverse_diagonal(&rows));
                (rows, inverse)
            }
        };
        // The two traces bound the squares of the largest singular value, and of the least one's inverse.
        let spread = inverse.map_or(f64::INFINITY, |inverse| vector::sum(&inverse) * trace);
        let is_regular = spread * self.cutoff * self.cutoff < 1.0;
        if !is_regular {
            rows = singular_rows(rows, self.cutoff).await;
        }
        let class_weights = |class: usize| {
            let targets = linear::column(&rows, size + class);
            let weights =
                if is_regular { linear::back_substitute(&rows, targets) } else { least_norm(&rows, size, &targets) };
            weights.into_iter().map(|weight| (weight * scale).clamp(-1e300, 1e300)).collect()
        };
        Solution { weights: (0..self.data.classes).map(class_weights).collect(), rank: rows.len(), support }
    }

    /// The columns of [design | targets] for some of the points, each row times the root of its weight.
    fn columns(&self, block: std::ops::Range<usize>) -> Vec<Vec<f64>> {
        let mut columns = self.basis.values(&self.data.x.slice(block.clone()));
        columns.extend(self.data.targets(block.clone()));
        if !self.data.is_unweighted(block.clone()) {
            let mut roots = self.data.weight[block].to_vec();
            lanes::map(&mut roots, |weight| weight.sqrt());
            columns.iter_mut().for_each(|column| vector::multiply(column, &roots));
        }
        columns
    }

    fn empty_rows(&self) -> Vec<Vec<f64>> {
        linear::zeros(self.ridge.len(), self.ridge.len() + self.data.classes)
    }

    async fn normal_equations(&self) -> Normal {
        let mut rows = self.empty_rows();
        for block in self.data.blocks() {
            let columns = self.columns(block);
            for (i, row) in rows.iter_mut().enumerate() {
                vector::add_dots(&mut row[i..], &columns[i], &columns[i..]);
            }
            task::yield_if_due().await;
        }
        let (mut support, mut diagonal) = (vec![0.0; rows.len()], vec![0.0; rows.len()]);
        for (j, row) in rows.iter_mut().enumerate() {
            support[j] = row[j];
            row[j] += self.ridge[j];
            diagonal[j] = row[j];
        }
        let trace = vector::sum(&diagonal);
        let inverse = (trace >= LEAST_TRACE && linear::cholesky(&mut rows)).then(|| inverse_diagonal(&rows));
        let inverse = inverse.filter(|inverse| vector::dot(inverse, &diagonal) < WORST_CONDITION);
        Normal { support, trace, triangle: inverse.map(|inverse| (rows, inverse)) }
    }

    /// Reflects each block into the triangle so far. The design matrix is multiplied by `scale`.
    async fn householder(&self, scale: f64) -> Vec<Vec<f64>> {
        let mut rows = self.empty_rows();
        rows.iter_mut().enumerate().for_each(|(j, row)| row[j] = self.ridge[j].sqrt() * scale);
        for block in self.data.blocks() {
            let mut columns = self.columns(block);
            columns[..rows.len()].iter_mut().for_each(|column| vector::rescale(column, 0.0, scale));
            for (j, row) in rows.iter_mut().enumerate() {
                let (done, later) = columns.split_at_mut(j + 1);
                let below = &done[j];
                let squares = vector::dot(&done[j], &done[j]);
                if squares < 1e-290 {
                    continue;
                }
                let diagonal = -(row[j] * row[j] + squares).sqrt().copysign(row[j]);
                let head = row[j] - diagonal;
                for (entry, column) in row[j + 1..].iter_mut().zip(later) {
                    let factor = (head * *entry + vector::dot(below, column)) / (diagonal * head);
                    *entry += factor * head;
                    vector::add_scaled(column, factor, below);
                }
                row[j] = diagonal;
            }
            task::yield_if_due().await;
        }
        rows
    }
}

/// The diagonal of (R′R)⁻¹.
fn inverse_diagonal(rows: &[Vec<f64>]) -> Vec<f64> {
    let (mut diagonal, mut inverse) = (vec![0.0; rows.len()], linear::zeros(rows.len(), rows.len()));
    // Each row of R⁻¹ is a combination of those below it.
    for (i, row) in rows.iter().enumerate().rev() {
        let (above, below) = inverse.split_at_mut(i + 1);
        let own = &mut above[i];
        own[i] = 1.0;
        vector::add_combination(own, -1.0, &row[i + 1..], below);
        vector::rescale(own, 0.0, 1.0 / row[i]);
        diagonal[i] = vector::dot(own, own);
    }
    diagonal
}

/// Jacobi's rotations make the rows of R orthogonal, so that each is a singular value times its right vector.
/// They keep even a tiny column accurate. Rows under the cutoff are left out.
async fn singular_rows(mut rows: Vec<Vec<f64>>, cutoff: f64) -> Vec<Vec<f64>> {
    let size = rows.len();
    let square = |row: &[f64]| vector::dot(&row[..size], row);
    let largest = |rows: &[Vec<f64>]| rows.iter().map(|row| square(row)).fold(0.0, f64::max);
    let negligible = 1e-50 * largest(&rows);
    for _ in 0..60 {
        let mut has_turned = false;
        for i in 1..size {
            let (earlier, rest) = rows.split_at_mut(i);
            let second = &mut rest[0];
            for first in earlier {
                let a = square(first);
                let b = square(second);
                let overlap = vector::dot(&first[..size], second);
                if a.min(b) <= negligible || overlap.abs() <= 1e-14 * a.sqrt() * b.sqrt() {
                    continue;
                }
                let cotangent = (a - b) / (2.0 * overlap);
                let tangent = 1f64.copysign(cotangent) / (cotangent.abs() + (1.0 + cotangent * cotangent).sqrt());
                let cosine = 1.0 / (1.0 + tangent * tangent).sqrt();
                // Two shears and two scalings, which need no copy of a row.
                vector::add_scaled(first, tangent, second);
                vector::rescale(first, 0.0, cosine);
                vector::add_scaled(second, -tangent * cosine, first);
                vector::rescale(second, 0.0, 1.0 / cosine);
                has_turned = true;
            }
            task::yield_if_due().await;
        }
        if !has_turned {
            break;
        }
    }
    let least = cutoff * cutoff * largest(&rows);
    rows.retain(|row| square(row) > least);
    rows
}

/// The shortest solution for orthogonal rows. The second round keeps a huge weight's rounding out of the others.
fn least_norm(rows: &[Vec<f64>], size: usize, targets: &[f64]) -> Vec<f64> {
    let mut weights = vec![0.0; size];
    for _ in 0..2 {
        for (row, target) in rows.iter().zip(targets) {
            let factor = (target - vector::dot(&weights, row)) / vector::dot(&row[..size], row);
            vector::add_scaled(&mut weights, factor, row);
        }
    }
    weights
}
