//! The penalised cross-entropy of a softmax, with its first two derivatives.

use super::Logistic;
use crate::basis::least_squares::Basis;
use crate::data::Data;
use crate::numeric::{linear, vector};
use crate::task;
use nalgebra::DMatrix;

pub struct Likelihood<'a> {
    blocks: Vec<Block<'a>>,
    /// The rows of the matrix P, for a penalty of ½ w′Pw.
    penalty: Vec<Vec<f64>>,
    /// A bound on the length of any point's vector of terms.
    pub largest_norm: f64,
}

/// Some of the points.
struct Block<'a> {
    terms: Vec<Vec<f64>>,
    /// For each present class.
    targets: Vec<Vec<f64>>,
    weight: &'a [f64],
}

/// The loss and its derivatives at some weights.
pub struct Evaluation {
    pub loss: f64,
    /// Σ weight × (1 − output of the own class), plus the penalty. Like the loss, but accurate however small it is.
    pub misfit: f64,
    pub gradient: Vec<f64>,
    /// The columns of its lower triangle.
    hessian: Vec<Vec<f64>>,
}

/// Each present class's activation at each point, given the terms' values there.
pub fn activations(weights: &[f64], terms: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut all = vec![vec![0.0; terms[0].len()]];
    all.extend(weights.chunks(terms.len()).map(|weights| vector::combination(weights, terms)));
    all
}

/// As in scikit-learn, the penalty falls on raw coefficients other than the constant: of the one activation for
/// two classes, and otherwise of all the activations, which then sum to zero.
fn penalty_matrix(model: &Logistic, strength: f64) -> Vec<Vec<f64>> {
    let size = model.weights.len();
    if strength == 0.0 {
        return vec![vec![0.0; size]; size];
    }
    let raw = model.basis.coefficients();
    let centering = if model.present.len() == 2 { 0.0 } else { 1.0 / model.present.len() as f64 };
    let entry = |i: usize, j: usize| {
        let between_classes = f64::from(i / raw.len() == j / raw.len()) - centering;
        strength * between_classes * vector::dot(&raw[i % raw.len()][1..], &raw[j % raw.len()][1..])
    };
    (0..size).map(|i| (0..size).map(|j| entry(i, j)).collect()).collect()
}

impl<'a> Likelihood<'a> {
    pub async fn new(data: &'a Data, model: &Logistic, penalty: f64) -> Self {
        let mut blocks = Vec::new();
        for rows in data.blocks() {
            let mut targets = data.targets(rows.clone());
            let targets = model.present.iter().map(|&class| std::mem::take(&mut targets[class])).collect();
            let terms = model.basis.values(&data.x.slice(rows.clone()));
            blocks.push(Block { terms, targets, weight: &data.weight[rows] });
            task::yield_if_due().await;
        }
        let squares = blocks.iter().map(|block| block.terms.iter().map(|term| vector::dot(term, term)).sum());
        Likelihood { largest_norm: squares.fold(0.0, f64::max).sqrt(), blocks, penalty: penalty_matrix(model, penalty) }
    }

    /// One pass over the data.
    pub async fn at(&self, weights: &[f64]) -> Evaluation {
        let gradient = vector::combination(weights, &self.penalty);
        let penalty = 0.5 * vector::dot(weights, &gradient).abs();
        let mut total = Evaluation { loss: penalty, misfit: penalty, gradient, hessian: self.penalty.clone() };
        for block in &self.blocks {
            match block.targets.len() {
                2 => total.add_sigmoid(block, weights),
                _ => total.add_softmax(block, weights),
            }
            task::yield_if_due().await;
        }
        total
    }
}

impl Evaluation {
    /// For outputs g, a point adds (gₖ − tₖ) × terms to class k's gradient, and gₖ (δₖₗ − gₗ) × terms × terms′ to the
    /// Hessian.
    fn add_softmax(&mut self, Block { terms, targets, weight }: &Block, weights: &[f64]) {
        let activations = activations(weights, terms);
        let mut outputs = activations.clone();
        let mut losses = vector::softmax(&mut outputs);
        for (activation, targets) in activations.iter().zip(targets) {
            vector::add_scaled(&mut losses, -1.0, &vector::product(activation, targets));
        }
        self.loss += vector::dot(&losses, weight);

        for (k, targets) in targets.iter().enumerate() {
            // 1 − gₖ, summed from the other outputs so that it stays accurate for a far point.
            let others: Vec<_> = (0..outputs.len()).map(|l| f64::from(l != k)).collect();
            let complement = vector::combination(&others, &outputs);
            self.misfit += vector::dot(&vector::product(&complement, targets), weight);
            if k == 0 {
                continue;
            }
            let points = targets.iter().zip(&outputs[k]).zip(&complement).zip(*weight);
            let residuals: Vec<_> =
                points.map(|(((t, g), rest), weight)| weight * ((1.0 - t) * g - t * rest)).collect();
            vector::add_dots(&mut self.gradient[(k - 1) * terms.len()..], &residuals, terms);

            let mut weighted = vector::product(&outputs[k], weight);
            self.add_to_hessian([k - 1, k - 1], &vector::product(&weighted, &complement), terms);
            vector::rescale(&mut weighted, 0.0, -1.0);
            for (l, other) in outputs.iter().enumerate().skip(k + 1) {
                self.add_to_hessian([k - 1, l - 1], &vector::product(&weighted, other), terms);
            }
        }
    }

    /// The same for two classes, and much quicker, which the benchmarks on 20,000 points or more need.
    fn add_sigmoid(&mut self, Block { terms, targets, weight }: &Block, weights: &[f64]) {
        let signs: Vec<_> = targets[1].iter().map(|target| 2.0 * target - 1.0).collect();
        let mut margins = vector::combination(weights, terms);
        vector::multiply(&mut margins, &signs);
        // The odds of each point's less likely class, which are at most 1.
        let mut odds: Vec<_> = margins.iter().map(|margin| -margin.abs()).collect();
        vector::exp(&mut odds);

        // ln(1 + exp(−margin)) = ln(1 + odds) + max(0, −margin)
        let mut logs: Vec<_> = odds.iter().map(|odds| 1.0 + odds).collect();
        vector::ln(&mut logs);
        let shortfall = 0.5 * vector::sum_by(&margins, weight, |margin, weight| weight * (margin.abs() - margin));
        self.loss += vector::dot(&logs, weight) + shortfall;

        let mut residuals = margins;
        let mut curvatures = odds;
        for ((residual, curvature), weight) in residuals.iter_mut().zip(&mut curvatures).zip(*weight) {
            let margin = *residual;
            let lesser = *curvature / (1.0 + *curvature);
            *residual = weight * if margin < 0.0 { 1.0 - lesser } else { lesser };
            *curvature = weight * (lesser - lesser * lesser);
        }
        self.misfit += vector::sum(&residuals);
        residuals.iter_mut().zip(signs).for_each(|(residual, sign)| *residual *= -sign);
        vector::add_dots(&mut self.gradient, &residuals, terms);
        self.add_to_hessian([0, 0], &curvatures, terms);
    }

    /// Adds Σ curvature × terms × terms′ to the block between the weights of classes k ≤ l.
    fn add_to_hessian(&mut self, [k, l]: [usize; 2], curvatures: &[f64], terms: &[Vec<f64>]) {
        for (i, column) in self.hessian[k * terms.len()..][..terms.len()].iter_mut().enumerate() {
            let first = if k == l { i } else { 0 };
            // The first term is 1.
            let weighted = if i == 0 { curvatures } else { &vector::product(curvatures, &terms[i]) };
            vector::add_dots(&mut column[l * terms.len() + first..], weighted, &terms[first..]);
        }
    }

    /// −H⁻¹g, or no step at all where even a damped Hessian gives none.
    pub fn newton_step(&self) -> Vec<f64> {
        let size = self.gradient.len();
        let hessian = DMatrix::from_vec(size, size, self.hessian.concat());
        let mut step = linear::solve_damped(&hessian, &self.gradient, 1e-300).unwrap_or_else(|| vec![0.0; size]);
        vector::rescale(&mut step, 0.0, -1.0);
        step
    }
}
