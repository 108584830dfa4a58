//! Platt's sigmoid and the temperature. Both are a softmax of slope × score, fitted to the least cross-entropy by
//! Newton's method. The sigmoid's is of two outputs, and has an intercept.

use crate::data::moments::outer;
use crate::data::{Outputs, Points};
use crate::numeric::{linear, vector};
use crate::task;
use nalgebra::{DMatrix, Matrix2, Vector2};

/// A far score costs a step for each factor of e in its size.
const MOST_STEPS: usize = 300;

#[derive(Clone, Copy)]
pub struct Line {
    pub intercept: f64,
    pub slope: f64,
}

/// `targets` has each point's weight outside the class, and in it. A sigmoid that would fall is flat instead.
pub async fn sigmoid(scores: &[f64], targets: &Outputs) -> Line {
    let flat = Line { intercept: vector::sum(&targets[1]).ln() - vector::sum(&targets[0]).ln(), slope: 0.0 };
    // The scores of a flattened line differ only in their last digits.
    let center = scores[Points::on_line(scores.to_vec()).central_row()];
    let centered = vec![vec![0.0; scores.len()], scores.iter().map(|score| score - center).collect()];
    let Line { intercept, slope } = Problem { scores: &centered, targets, has_intercept: true }.solve(flat).await;
    if slope > 0.0 { Line { intercept: intercept - slope * center, slope } } else { flat }
}

pub async fn inverse_temperature(scores: &Outputs, targets: &Outputs) -> f64 {
    Problem { scores, targets, has_intercept: false }.solve(Line { intercept: 0.0, slope: 0.0 }).await.slope.max(0.0)
}

struct Problem<'a> {
    scores: &'a Outputs,
    targets: &'a Outputs,
    /// It is added to output 1.
    has_intercept: bool,
}

impl Problem<'_> {
    async fn solve(&self, start: Line) -> Line {
        let mut best = Vector2::new(start.slope, start.intercept);
        let mut least_loss = f64::INFINITY;
        let mut step = Vector2::zeros();
        for _ in 0..MOST_STEPS {
            let (loss, gradient, hessian) = self.evaluate(best - step).await;
            // Backtracking: a step that raises the loss is halved, and tried again.
            if loss.is_nan() || loss > least_loss {
                step /= 2.0;
                continue;
            }
            best -= step;
            least_loss = loss;
            let hessian = DMatrix::from_column_slice(2, 2, hessian.as_slice());
            let Some(newton) = linear::solve_damped(&hessian, gradient.as_slice(), 1e-300) else { break };
            step = Vector2::new(newton[0], newton[1]);
            if gradient.dot(&step) <= 1e-12 * loss {
                best -= step;
                break;
            }
        }
        Line { slope: best.x, intercept: best.y }
    }

    /// The loss and its first two derivatives. For outputs g and the terms φ that the parameters multiply, these are
    /// Σ (g − t) φ and the covariance of φ under g.
    async fn evaluate(&self, parameters: Vector2<f64>) -> (f64, Vector2<f64>, Matrix2<f64>) {
        let terms = |k: usize, i: usize| Vector2::new(self.scores[k][i], f64::from(self.has_intercept && k == 1));
        let classes = 0..self.scores.len();
        let points = 0..self.scores[0].len();
        let mut outputs: Outputs =
            classes.clone().map(|k| points.clone().map(|i| terms(k, i).dot(&parameters)).collect()).collect();
        let log_sums = vector::softmax(&mut outputs);
        task::yield_if_due().await;

        let mut loss = 0.0;
        let mut gradient = Vector2::zeros();
        let mut hessian = Matrix2::zeros();
        for i in points {
            let weight: f64 = self.targets.iter().map(|targets| targets[i]).sum();
            let mean = classes.clone().fold(Vector2::zeros(), |mean, k| mean + outputs[k][i] * terms(k, i));
            for k in classes.clone() {
                let gap = mean - terms(k, i);
                loss += self.targets[k][i] * (log_sums[i] - terms(k, i).dot(&parameters));
                gradient += self.targets[k][i] * gap;
                hessian += weight * outputs[k][i] * outer(gap);
            }
        }
        (loss, gradient, hessian)
    }
}
