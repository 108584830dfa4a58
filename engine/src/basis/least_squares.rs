//! Weighted least squares on unary targets: the W that minimises ‖AW − T‖², for the design matrix A.
//!
//! The normal equations are the quickest way, but square the condition number, so they serve only where that is seen to
//! be small. Otherwise A is factored as QR, and if R is nearly singular, its singular value decomposition gives W.

use crate::data::{Data, Points};
use crate::numeric::vector;
use crate::task;
use nalgebra::{DMatrix, SVD};
use std::ops::Range;

/// The normal equations lose about as many digits as this has.
const WORST_CONDITION: f64 = 1e6;
/// Kernels far from all of the data have values whose squares underflow. If the trace of A′A is under this, A is scaled
/// up.
const LEAST_TRACE: f64 = 1e-160;
/// The SVD takes two or three for each singular value.
const MOST_SVD_ITERATIONS: usize = 10_000;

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

impl Problem<'_> {
    pub async fn solve(&self) -> Solution {
        let products = self.products().await;
        if let Some(solution) = self.solve_normal_equations(&products) {
            return solution;
        }
        let trace = products.iter().enumerate().map(|(j, row)| row[j] + self.ridge[j]).sum::<f64>();
        let scale = if trace < LEAST_TRACE { 1e200 } else { 1.0 };
        let (weights, rank) = self.solve_triangle(&self.triangle(scale).await);
        Solution::new(&weights.map(|weight| (weight * scale).clamp(-1e300, 1e300)), rank, &products)
    }

    /// By the normal equations alone.
    pub async fn solve_if_well_conditioned(&self) -> Option<Solution> {
        self.solve_normal_equations(&self.products().await)
    }

    /// The columns of [A | T] for some of the points, each row times the root of its weight.
    fn columns(&self, rows: Range<usize>) -> Vec<Vec<f64>> {
        let mut columns = self.basis.values(&self.data.x.slice(rows.clone()));
        columns.extend(self.data.targets(rows.clone()));
        let weights = &self.data.weight[rows];
        if vector::range(weights) != [1.0, 1.0] {
            let roots: Vec<_> = weights.iter().map(|weight| weight.sqrt()).collect();
            columns.iter_mut().for_each(|column| vector::multiply(column, &roots));
        }
        columns
    }

    /// The rows of A′[A | T], from the diagonal on.
    async fn products(&self) -> Vec<Vec<f64>> {
        let size = self.ridge.len();
        let mut products = vec![vec![0.0; size + self.data.classes]; size];
        for block in self.data.blocks() {
            let columns = self.columns(block);
            for (j, row) in products.iter_mut().enumerate() {
                vector::add_dots(&mut row[j..], &columns[j], &columns[j..]);
            }
            task::yield_if_due().await;
        }
        products
    }

    fn solve_normal_equations(&self, products: &[Vec<f64>]) -> Option<Solution> {
        let size = self.ridge.len();
        let mut gram = DMatrix::from_fn(size, size, |i, j| products[j][i]);
        (0..size).for_each(|j| gram[(j, j)] += self.ridge[j]);
        let cholesky = gram.clone().cholesky()?;
        let inverse = cholesky.inverse();
        // This is within a factor of `size` of the condition number of A′A, once each column of A is scaled to length
        // 1.
        let condition: f64 = (0..size).map(|j| gram[(j, j)] * inverse[(j, j)]).sum();
        let is_accurate = condition < WORST_CONDITION && gram.trace() >= LEAST_TRACE;
        (is_accurate && self.has_full_rank(gram.trace(), inverse.trace())).then(|| {
            let mut weights = DMatrix::from_fn(size, self.data.classes, |j, class| products[j][size + class]);
            cholesky.solve_mut(&mut weights);
            Solution::new(&weights, size, products)
        })
    }

    /// Whether no singular value can be under the cutoff. The trace of A′A bounds the square of the largest, and the
    /// trace of its inverse bounds the inverse square of the least.
    fn has_full_rank(&self, trace: f64, inverse_trace: f64) -> bool {
        trace * inverse_trace * self.cutoff * self.cutoff < 1.0
    }

    /// [R | Q′T], where QR = scale × A. Each block of points is stacked under the triangle so far, and factored with
    /// it.
    async fn triangle(&self, scale: f64) -> DMatrix<f64> {
        let size = self.ridge.len();
        let width = size + self.data.classes;
        let mut triangle = DMatrix::zeros(width, width);
        (0..size).for_each(|j| triangle[(j, j)] = self.ridge[j].sqrt() * scale);
        for block in self.data.blocks() {
            let mut columns = self.columns(block.clone());
            columns[..size].iter_mut().for_each(|column| vector::rescale(column, 0.0, scale));
            let entry = |i: usize, j: usize| if i < width { triangle[(i, j)] } else { columns[j][i - width] };
            triangle = DMatrix::from_fn(width + block.len(), width, entry).qr().unpack_r();
            task::yield_if_due().await;
        }
        triangle
    }

    /// The least W that best solves RW = Q′T, and the rank of R.
    fn solve_triangle(&self, triangle: &DMatrix<f64>) -> (DMatrix<f64>, usize) {
        let size = self.ridge.len();
        let r = DMatrix::from_fn(size, size, |i, j| triangle[(i, j)]);
        let targets = DMatrix::from_fn(size, self.data.classes, |i, class| triangle[(i, size + class)]);
        let squares = |matrix: &DMatrix<f64>| vector::dot(matrix.as_slice(), matrix.as_slice());
        if let Some(inverse) = r.solve_upper_triangular(&DMatrix::identity(size, size))
            && self.has_full_rank(squares(&r), squares(&inverse))
            && let Some(weights) = r.solve_upper_triangular(&targets)
        {
            return (weights, size);
        }
        self.solve_by_svd(&r, &targets).unwrap_or_else(|| (DMatrix::zeros(size, self.data.classes), 0))
    }

    fn solve_by_svd(&self, r: &DMatrix<f64>, targets: &DMatrix<f64>) -> Option<(DMatrix<f64>, usize)> {
        if !vector::sum(r.as_slice()).is_finite() {
            return None;
        }
        let svd = SVD::try_new_unordered(r.clone(), true, true, f64::EPSILON, MOST_SVD_ITERATIONS)?;
        let least = self.cutoff * vector::range(svd.singular_values.as_slice())[1];
        let weights = svd.solve(targets, least).ok()?;
        // A step of iterative refinement keeps the rounding error of a huge weight out of the others.
        let correction = svd.solve(&(targets - r * &weights), least).ok()?;
        Some((weights + correction, svd.rank(least)))
    }
}

impl Solution {
    fn new(weights: &DMatrix<f64>, rank: usize, products: &[Vec<f64>]) -> Self {
        Solution {
            weights: weights.as_slice().chunks(weights.nrows()).map(<[f64]>::to_vec).collect(),
            rank,
            support: products.iter().enumerate().map(|(j, row)| row[j]).collect(),
        }
    }
}
