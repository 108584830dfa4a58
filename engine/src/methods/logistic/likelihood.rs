//! The penalised cross-entropy of a softmax, with its first two derivatives.

use super::Logistic;
use crate::data::Data;
use crate::numeric::lanes::{self, Lanes};
use crate::numeric::{linear, vector};
use crate::task;
use std::ops::Add;

pub struct Likelihood<'a> {
    blocks: Vec<Block<'a>>,
    /// The penalty is ½ w′ × this × w.
    penalty: Vec<Vec<f64>>,
    /// No point's terms are longer than this, as a vector.
    pub reach: f64,
}

/// Some of the points.
struct Block<'a> {
    terms: Vec<Vec<f64>>,
    /// For each present class.
    targets: Vec<Vec<f64>>,
    weight: &'a [f64],
    is_unweighted: bool,
}

/// The loss around some weights.
pub struct Local {
    pub loss: f64,
    /// The weight that goes to wrong classes, plus the penalty. Like the loss, but accurate however small it is.
    pub doubt: f64,
    pub gradient: Vec<f64>,
    /// The upper triangle.
    hessian: Vec<Vec<f64>>,
}

/// Each present class's activation at each point, given the terms' values there.
pub fn activations(weights: &[f64], terms: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut all = vec![vec![0.0; terms[0].len()]];
    weights.chunks(terms.len()).for_each(|weights| all.push(vector::combination(weights, terms)));
    all
}

impl<'a> Likelihood<'a> {
    /// As in scikit-learn, the penalty falls on raw coefficients other than the constant: of the one activation for
    /// two classes, and otherwise of all the activations, which then sum to zero.
    pub async fn new(data: &'a Data, model: &Logistic, strength: f64) -> Self {
        let raw = model.terms.coefficients();
        let count = model.present.len();
        let size = model.weights.len();
        let mut penalty = linear::zeros(size, size);
        let shared = if count == 2 { 0.0 } else { 1.0 / count as f64 };
        for (i, row) in penalty.iter_mut().enumerate().filter(|_| strength > 0.0) {
            for (j, entry) in row.iter_mut().enumerate() {
                let between_classes = f64::from(i / raw.len() == j / raw.len()) - shared;
                *entry = strength * between_classes * vector::dot(&raw[i % raw.len()][1..], &raw[j % raw.len()][1..]);
            }
        }
        let mut blocks = Vec::new();
        for rows in data.blocks() {
            let mut targets = data.targets(rows.clone());
            let targets = model.present.iter().map(|&class| std::mem::take(&mut targets[class])).collect();
            let terms = model.terms.values(&data.x.slice(rows.clone()));
            blocks.push(Block {
                terms,
                targets,
                is_unweighted: data.is_unweighted(rows.clone()),
                weight: &data.weight[rows],
            });
            task::yield_if_due().await;
        }
        let squares = blocks.iter().map(|block| block.terms.iter().map(|term| vector::dot(term, term)).sum());
        Likelihood { reach: squares.fold(0.0, f64::max).sqrt(), blocks, penalty }
    }

    /// One pass over the data.
    pub async fn at(&self, weights: &[f64]) -> Local {
        let gradient = vector::combination(weights, &self.penalty);
        let penalty = 0.5 * vector::dot(weights, &gradient).abs();
        let mut local = Local { loss: penalty, doubt: penalty, gradient, hessian: self.penalty.clone() };
        for block in &self.blocks {
            if block.targets.len() == 2 {
                local.add_sigmoid(block, weights)
            } else {
                local.add_softmax(block, weights)
            }
            task::yield_if_due().await;
        }
        local
    }
}

impl Local {
    fn add_softmax(&mut self, Block { terms, targets, weight, .. }: &Block, weights: &[f64]) {
        let mut shares = activations(weights, terms);
        let mut own = vec![0.0; weight.len()];
        for (activation, targets) in shares.iter().zip(targets) {
            vector::add_scaled(&mut own, 1.0, &vector::product(activation, targets));
        }
        let mut losses = vector::softmax(&mut shares);
        vector::add_scaled(&mut losses, -1.0, &own);
        self.loss += vector::dot(&losses, weight);

        for (k, targets) in targets.iter().enumerate() {
            // 1 − share, summed from the other shares so that it stays accurate for a far point.
            let mut rest = vec![0.0; weight.len()];
            (0..shares.len()).filter(|&l| l != k).for_each(|l| vector::add_scaled(&mut rest, 1.0, &shares[l]));
            let mut missed = vector::product(&rest, targets);
            vector::multiply(&mut missed, weight);
            self.doubt += vector::sum(&missed);
            if k == 0 {
                continue;
            }
            let weighted = vector::product(&shares[k], weight);
            let mut residuals = weighted.clone();
            lanes::zip(&mut residuals, targets, |share, target| share - share * target);
            vector::add_scaled(&mut residuals, -1.0, &missed);
            vector::add_dots(&mut self.gradient[(k - 1) * terms.len()..], &residuals, terms);
            for (l, other) in shares.iter().enumerate().skip(k) {
                let mut curvatures = vector::product(&weighted, if l == k { &rest } else { other });
                vector::rescale(&mut curvatures, 0.0, if l == k { 1.0 } else { -1.0 });
                self.add_curvature([k - 1, l - 1], &curvatures, terms);
            }
        }
    }

    /// The same for two classes, and much quicker.
    fn add_sigmoid(&mut self, Block { terms, targets, weight, is_unweighted }: &Block, weights: &[f64]) {
        // How far each point is on the wrong side, and the odds of its less likely class.
        let mut wrong = vector::combination(weights, terms);
        lanes::zip(&mut wrong, &targets[1], |activation, target| activation - (target + target) * activation);
        let mut odds = wrong.clone();
        lanes::map(&mut odds, |wrong| -wrong.abs());
        vector::exp(&mut odds);
        // A point's loss is ln(1 + odds), plus how far it is wrong. Without weights, one logarithm serves the block.
        self.loss += vector::fold(&wrong, weight, |sum, wrong, w| sum + w * wrong.fast_max(Lanes::ZERO), Lanes::add)
            .reduce_add();
        self.loss += if *is_unweighted {
            // (1 + a)(1 + b) − 1. A block's product is at most 2⁵¹².
            let excess = |a: Lanes, b: Lanes| a + b + a * b;
            let [a, b] = vector::fold(&odds, &odds, |all, odds, _| excess(all, odds), excess).to_array();
            (1.0 + a + b + a * b).ln()
        } else {
            let mut logs = odds.clone();
            vector::rescale(&mut logs, -1.0, 1.0);
            vector::ln(&mut logs);
            vector::dot(&logs, weight)
        };

        // The less likely class's share is at most ½, so 1 − share loses nothing.
        let mut shares = odds;
        let mut missed = wrong;
        lanes::map(&mut shares, |odds| odds / (odds + 1.0));
        lanes::zip(&mut missed, &shares, |wrong, share| wrong.simd_gt(Lanes::ZERO).select(1.0 - share, share));
        let mut curvatures = shares;
        lanes::map(&mut curvatures, |share| share - share * share);
        if !is_unweighted {
            vector::multiply(&mut missed, weight);
            vector::multiply(&mut curvatures, weight);
        }
        self.doubt += vector::sum(&missed);
        lanes::zip(&mut missed, &targets[1], |missed, target| missed - (target + target) * missed);
        vector::add_dots(&mut self.gradient, &missed, terms);
        self.add_curvature([0, 0], &curvatures, terms);
    }

    /// Adds to the block of the Hessian between two classes' weights. The first term is 1.
    fn add_curvature(&mut self, [k, l]: [usize; 2], curvatures: &[f64], terms: &[Vec<f64>]) {
        for (i, row) in self.hessian[k * terms.len()..][..terms.len()].iter_mut().enumerate() {
            let first = if k == l { i } else { 0 };
            let weighted = if i == 0 { curvatures } else { &vector::product(curvatures, &terms[i]) };
            vector::add_dots(&mut row[l * terms.len() + first..], weighted, &terms[first..]);
        }
    }

    /// A far point can swamp the others' curvature until the Hessian rounds to a singular one.
    /// A trace of damping then still gives a step downhill.
    pub fn newton_step(&self) -> Vec<f64> {
        let size = self.gradient.len();
        let hessian = nalgebra::DMatrix::from_vec(size, size, self.hessian.concat());
        let mut step = linear::solve_damped(&hessian, &self.gradient, 1e-300).unwrap_or_else(|| vec![0.0; size]);
        vector::rescale(&mut step, 0.0, -1.0);
        step
    }
}
