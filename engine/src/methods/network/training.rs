//! What every optimiser needs: the loss with its gradient, and a way to report progress.

use super::cost::Cost;
use super::layers::{Activations, Layers};
use super::model::Network;
use crate::data::moments::Frame;
use crate::data::{Data, classes};
use crate::fit::Job;
use crate::numeric::vector;
use crate::task;
use std::ops::Range;

/// Σ weight × cost + ½ decay × ‖W‖², where the points' weights sum to one.
#[derive(Clone, Copy)]
pub struct Loss<'a> {
    pub classes: &'a [Data],
    pub cost: Cost,
    pub decay: f64,
}

/// Some rows of one class, and each one's share of the loss.
pub struct Batch<'a> {
    pub class: usize,
    pub rows: Range<usize>,
    pub shares: &'a [f64],
}

pub struct Training<'a> {
    pub job: &'a Job,
    pub layers: Layers,
    pub frame: Frame,
    /// The passes over the data since the last report.
    pub passes: f64,
}

impl Training<'_> {
    pub fn network(&self, weights: &[f64]) -> Network {
        Network { layers: self.layers.clone(), frame: self.frame, weights: weights.to_vec() }
    }

    pub async fn report(&mut self, weights: &[f64]) {
        self.job.passed(std::mem::take(&mut self.passes), || self.network(weights)).await;
    }

    /// The loss and its gradient.
    pub async fn evaluate(&mut self, loss: Loss<'_>, weights: &[f64]) -> (f64, Vec<f64>) {
        self.passes += classes::size(loss.classes) as f64 / self.job.data.len() as f64;
        loss.evaluate(&self.layers, weights).await
    }
}

impl Loss<'_> {
    async fn evaluate(self, layers: &Layers, weights: &[f64]) -> (f64, Vec<f64>) {
        let mut gradient = vec![0.0; weights.len()];
        let mut activations = Activations::of(layers);
        let mut total = self.penalty(layers, weights, &mut gradient);
        for (class, points) in self.classes.iter().enumerate() {
            for rows in points.blocks() {
                let batch = Batch { class, shares: &points.weight[rows.clone()], rows };
                total += self.cost(layers, batch, weights, &mut activations, &mut gradient);
                task::yield_if_due().await;
            }
        }
        (total, gradient)
    }

    /// ½ decay × ‖W‖². Sets `gradient` to its gradient.
    pub fn penalty(self, layers: &Layers, weights: &[f64], gradient: &mut [f64]) -> f64 {
        for ((slope, weight), &is_bias) in gradient.iter_mut().zip(weights).zip(&layers.is_bias) {
            *slope = if is_bias { 0.0 } else { self.decay * weight };
        }
        0.5 * vector::dot(weights, gradient)
    }

    /// The cost of a batch. Adds its gradient to `gradient`.
    pub fn cost(
        self,
        layers: &Layers,
        batch: Batch,
        weights: &[f64],
        activations: &mut Activations,
        gradient: &mut [f64],
    ) -> f64 {
        let Batch { class, rows, shares } = batch;
        let Activations { values, deltas } = activations;
        let last = layers.widths.len() - 1;
        layers.forward(weights, &self.classes[class].x, rows, values);
        let cost = self.cost.evaluate(layers.output, class, shares, &mut values[last], &mut deltas[last]);
        layers.backpropagate(weights, activations, gradient);
        cost
    }
}

#[cfg(test)]
mod tests {
    use super::super::cost::Output;
    use super::*;
    use crate::data::Point;
    use crate::numeric::random;
    use rand::RngExt;

    #[test]
    fn gradients_agree_with_finite_differences() {
        let mut random = random::stream(1, 0);
        let mut uniform = || 2.0 * random.random::<f64>() - 1.0;
        let costs = [Cost::Squared, Cost::CrossEntropy, Cost::Absolute(0.3), Cost::Hinge(0.3)];
        let outputs = [Output::Sigmoid, Output::Softmax, Output::Linear];
        for widths in [&[1, 2][..], &[2, 3], &[1, 4, 2], &[2, 3, 4, 5]] {
            let mut data = Data::empty(widths[0], widths[widths.len() - 1]);
            for i in 0..131 * data.classes {
                data.push(Point::from_fn(widths[0], |_| 2.0 * uniform()), i / 131, uniform().abs());
            }
            let classes = &task::finish(classes::split(&data));
            for (cost, output) in costs.into_iter().flat_map(|cost| outputs.map(|output| (cost, output))) {
                if (cost, output) == (Cost::CrossEntropy, Output::Linear) {
                    continue;
                }
                let layers = Layers::new(widths.to_vec(), output);
                let weights: Vec<_> = layers.is_bias.iter().map(|_| uniform()).collect();
                let evaluate = |at: &[f64]| task::finish(Loss { classes, cost, decay: 0.2 }.evaluate(&layers, at));
                for (i, slope) in evaluate(&weights).1.into_iter().enumerate() {
                    let [below, above] = [-1e-6, 1e-6].map(|step| {
                        let mut moved = weights.clone();
                        moved[i] += step;
                        evaluate(&moved).0
                    });
                    let error = slope - (above - below) / 2e-6;
                    assert!(error.abs() < 1e-7, "{widths:?}, {cost:?}, {output:?}, weight {i}");
                }
            }
        }
    }
}
