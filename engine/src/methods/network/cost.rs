//! A network's outputs g, and their cost against one-hot targets t.

use crate::data::Outputs;
use crate::numeric::vector;

/// The function from the last layer's sums a to the outputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Sigmoid,
    Softmax,
    /// ½ + a, so that zero weights favour neither target.
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Squared,
    CrossEntropy,
    /// |g − t|, with its kink smoothed over this width by Huber's function.
    Absolute(f64),
    /// max(0, 1 − (2t − 1)(2g − 1)), smoothed likewise.
    Hinge(f64),
}

impl Output {
    /// Turns each class's sums into outputs.
    pub fn apply(self, sums: &mut [Vec<f64>]) {
        match self {
            Output::Linear => sums.iter_mut().flatten().for_each(|a| *a += 0.5),
            Output::Softmax => drop(vector::softmax(sums)),
            Output::Sigmoid => {
                for sums in sums {
                    // The limit keeps products of outputs clear of subnormal numbers, which are slow.
                    sums.iter_mut().for_each(|a| *a = -a.clamp(-200.0, 200.0));
                    vector::exp(sums);
                    sums.iter_mut().for_each(|power| *power = 1.0 / (1.0 + *power));
                }
            }
        }
    }
}

impl Cost {
    pub fn has_kink(self) -> bool {
        matches!(self, Cost::Absolute(_) | Cost::Hinge(_))
    }

    /// The weighted cost of some points of one class. Sets each ∂cost/∂a in `deltas`, and may overwrite the sums.
    pub fn evaluate(
        self,
        output: Output,
        class: usize,
        weights: &[f64],
        sums: &mut Outputs,
        deltas: &mut Outputs,
    ) -> f64 {
        deltas.clone_from(sums);
        if self == Cost::CrossEntropy {
            return cross_entropy(output, class, weights, sums, deltas);
        }
        let outputs = sums;
        output.apply(outputs);
        let mut total = 0.0;
        for (k, (outputs, deltas)) in outputs.iter().zip(&mut *deltas).enumerate() {
            for ((&g, delta), weight) in outputs.iter().zip(deltas).zip(weights) {
                let (cost, slope) = self.of_output(g, k == class);
                total += weight * cost;
                *delta = match output {
                    Output::Linear => weight * slope,
                    Output::Sigmoid => weight * slope * g * (1.0 - g),
                    Output::Softmax => weight * slope * g,
                };
            }
        }
        if output == Output::Softmax {
            // ∂gⱼ/∂aₖ = gⱼ [j = k] − gⱼ gₖ, and only the first term is in the deltas so far.
            for i in 0..weights.len() {
                let sum: f64 = deltas.iter().map(|deltas| deltas[i]).sum();
                deltas.iter_mut().zip(&*outputs).for_each(|(deltas, outputs)| deltas[i] -= sum * outputs[i]);
            }
        }
        total
    }

    /// The cost of one output, and ∂cost/∂g.
    fn of_output(self, g: f64, is_target: bool) -> (f64, f64) {
        let error = g - f64::from(is_target);
        let huber = |width: f64, min_slope: f64, max_slope: f64, factor: f64| {
            let slope = (error / width).clamp(min_slope, max_slope);
            (factor * slope * (error - 0.5 * width * slope), factor * slope)
        };
        match self {
            Cost::Absolute(width) => huber(width, -1.0, 1.0, 1.0),
            Cost::Hinge(width) if is_target => huber(width, -1.0, 0.0, 2.0),
            Cost::Hinge(width) => huber(width, 0.0, 1.0, 2.0),
            _ => (error * error, 2.0 * error),
        }
    }
}

/// Works from the sums, so that it stays exact where an output rounds to 0 or 1. `deltas` starts as a copy of them.
fn cross_entropy(output: Output, class: usize, weights: &[f64], sums: &[Vec<f64>], deltas: &mut [Vec<f64>]) -> f64 {
    let mut total = 0.0;
    if output == Output::Softmax {
        // −ln g = ln Σₖ exp(aₖ − a)
        deltas.iter_mut().for_each(|deltas| vector::add_scaled(deltas, -1.0, &sums[class]));
        total = vector::dot(weights, &vector::softmax(deltas));
    } else {
        output.apply(deltas);
        for (k, (sums, outputs)) in sums.iter().zip(&*deltas).enumerate() {
            let sign = if k == class { -1.0 } else { 1.0 };
            // ln(1 + exp(±a)) = max(±a, 0) − ln max(g, 1 − g)
            let costs = sums.iter().zip(outputs).map(|(a, g)| f64::max(sign * a, 0.0) - g.max(1.0 - g).ln());
            total += costs.zip(weights).map(|(cost, weight)| weight * cost).sum::<f64>();
        }
    }
    // For either output, ∂cost/∂a = g − t.
    for (k, deltas) in deltas.iter_mut().enumerate() {
        deltas.iter_mut().zip(weights).for_each(|(g, weight)| *g = weight * (*g - f64::from(k == class)));
    }
    total
}
