//! The penalised cross-entropy of a softmax, with its first two derivatives.

use super::{Frame, Logistic};
use crate::data::Data;
use crate::numeric::{lanes, linear, vector};
use crate::task;
use std::ops::Range;

pub struct Likelihood<'a> {
    data: &'a Data,
    frame: Frame,
    present: Vec<usize>,
    /// The penalty is ½ w′ × this × w.
    penalty: Vec<Vec<f64>>,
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
    pub fn new(data: &'a Data, model: &Logistic, strength: f64) -> Self {
        let (raw, count, size) = (model.frame.coefficients(), model.present.len(), model.weights.len());
        let mut penalty = linear::zeros(size, size);
        let shared = if count == 2 { 0.0 } else { 1.0 / count as f64 };
        for (i, row) in penalty.iter_mut().enumerate().filter(|_| strength > 0.0) {
            for (j, entry) in row.iter_mut().enumerate() {
                let between_classes = f64::from(i / raw.len() == j / raw.len()) - shared;
                *entry = strength * between_classes * vector::dot(&raw[i % raw.len()][1..], &raw[j % raw.len()][1..]);
            }
        }
        Likelihood { data, frame: model.frame.clone(), present: model.present.clone(), penalty }
    }

    /// One pass over the data.
    pub async fn at(&self, weights: &[f64]) -> Local {
        let gradient = vector::combination(weights, &self.penalty);
        let penalty = 0.5 * vector::dot(weights, &gradient).abs();
        let mut local = Local { loss: penalty, doubt: penalty, gradient, hessian: self.penalty.clone() };
        for block in self.data.blocks() {
            self.add(&mut local, weights, block);
            task::breathe().await;
        }
        local
    }

    fn add(&self, local: &mut Local, weights: &[f64], block: Range<usize>) {
        let terms = self.frame.values(&self.data.x.slice(block.clone()));
        let (size, weight, targets) = (terms.len(), &self.data.weight[block.clone()], self.data.targets(block));
        let mut shares = activations(weights, &terms);
        let mut own = vec![0.0; weight.len()];
        for (activation, &class) in shares.iter().zip(&self.present) {
            vector::add_scaled(&mut own, 1.0, &vector::product(activation, &targets[class]));
        }
        let mut losses = vector::softmax(&mut shares);
        vector::add_scaled(&mut losses, -1.0, &own);
        local.loss += vector::dot(&losses, weight);

        for (k, &class) in self.present.iter().enumerate() {
            // 1 − share, summed from the other shares so that it stays accurate for a far point.
            let mut rest = vec![0.0; weight.len()];
            (0..shares.len()).filter(|&l| l != k).for_each(|l| vector::add_scaled(&mut rest, 1.0, &shares[l]));
            let mut missed = vector::product(&rest, &targets[class]);
            vector::multiply(&mut missed, weight);
            local.doubt += vector::sum(&missed);
            let Some(first) = k.checked_sub(1).map(|k| k * size) else { continue };

            let weighted = vector::product(&shares[k], weight);
            let mut residuals = weighted.clone();
            lanes::zip(&mut residuals, &targets[class], |share, target| share - share * target);
            vector::add_scaled(&mut residuals, -1.0, &missed);
            vector::add_dots(&mut local.gradient[first..], &residuals, &terms);
            for l in k..shares.len() {
                let mut curvatures = vector::product(&weighted, if l == k { &rest } else { &shares[l] });
                vector::rescale(&mut curvatures, 0.0, if l == k { 1.0 } else { -1.0 });
                for (row, term) in local.hessian[first..].iter_mut().zip(&terms) {
                    vector::add_dots(&mut row[(l - 1) * size..], &vector::product(&curvatures, term), &terms);
                }
            }
        }
    }
}

impl Local {
    /// A far point can swamp the others' curvature until the Hessian rounds to a singular one.
    /// A trace of damping then still gives a step downhill.
    pub fn newton_step(&self) -> Vec<f64> {
        let mut damping = 1e-15;
        while damping < 1e3 {
            let mut hessian = self.hessian.clone();
            hessian.iter_mut().enumerate().for_each(|(i, row)| row[i] += damping * row[i] + 1e-300);
            if let Some(mut step) = linear::solve(hessian, &self.gradient) {
                vector::rescale(&mut step, 0.0, -1.0);
                return step;
            }
            damping *= 10.0;
        }
        vec![0.0; self.gradient.len()]
    }
}
