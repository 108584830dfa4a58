//! Layers of tanh units: the forward pass and backpropagation.

use super::cost::Output;
use crate::data::{Outputs, Points};
use crate::numeric::{random, vector};
use rand::RngExt;
use std::f64::consts::TAU;

/// Weights are kept in one list: layer by layer and unit by unit, a bias and then a weight for each input.
#[derive(Clone)]
pub struct Layers {
    /// The features, the hidden layers, and the classes.
    pub widths: Vec<usize>,
    pub output: Output,
    /// For each weight in the list, whether it is a bias.
    pub is_bias: Vec<bool>,
}

/// A value for each layer, unit and point. The inputs are layer 0.
type Activations = Vec<Vec<Vec<f64>>>;

impl Layers {
    pub fn new(widths: Vec<usize>, output: Output) -> Self {
        let mut is_bias = Vec::new();
        for &[inputs, units] in widths.array_windows() {
            is_bias.extend((0..units * (inputs + 1)).map(|i| i % (inputs + 1) == 0));
        }
        Layers { widths, output, is_bias }
    }

    pub fn has_hidden(&self) -> bool {
        self.widths.len() > 2
    }

    /// The first layer's units cross zero at places spread over the data, in all directions.
    /// The last layer starts at zero, and so favours no class.
    pub fn initial_weights(&self, seed: u32) -> Vec<f64> {
        let mut random = random::stream(seed, random::SETUP);
        let mut uniform = || 2.0 * random.random::<f64>() - 1.0;
        let mut weights = Vec::new();
        for (depth, &[inputs, units]) in self.widths[..self.widths.len() - 1].array_windows().enumerate() {
            for unit in 0..units {
                if depth > 0 {
                    (0..=inputs).for_each(|_| weights.push(uniform() * (3.0 / inputs as f64).sqrt()));
                    continue;
                }
                let slope = 1.5 + 0.5 * uniform();
                let crossing = 1.5 * ((2.0 * unit as f64 + 1.0 + uniform()) / units as f64 - 1.0);
                // Steps of the golden angle fill the circle evenly.
                let (sin, cos) = (0.382 * TAU * unit as f64 + 0.3 * uniform()).sin_cos();
                weights.push(-slope * crossing);
                if inputs == 1 { weights.push(slope) } else { weights.extend([slope * cos, slope * sin]) }
            }
        }
        weights.resize(self.is_bias.len(), 0.0);
        weights
    }

    /// The last layer is left as sums, for [`Output::apply`].
    pub fn forward(&self, weights: &[f64], x: Points) -> Activations {
        let mut activations = vec![x.columns];
        let mut start = 0;
        for (depth, &[inputs, units]) in self.widths.array_windows().enumerate() {
            let unit = |own: &[f64]| {
                let mut sums = vector::combination(&own[1..], &activations[depth]);
                sums.iter_mut().for_each(|sum| *sum += own[0]);
                if depth + 2 < self.widths.len() {
                    tanh(&mut sums);
                }
                sums
            };
            activations.push(weights[start..].chunks(inputs + 1).take(units).map(unit).collect());
            start += units * (inputs + 1);
        }
        activations
    }

    /// Adds the cost's gradient to `gradient`. A unit's delta is ∂cost/∂sum, and the last layer's are given.
    pub fn backpropagate(&self, weights: &[f64], activations: &Activations, mut deltas: Outputs, gradient: &mut [f64]) {
        let mut start = weights.len();
        for (depth, &[inputs, units]) in self.widths.array_windows().enumerate().rev() {
            start -= units * (inputs + 1);
            for (delta, own) in deltas.iter().zip(gradient[start..].chunks_mut(inputs + 1)) {
                own[0] += vector::sum(delta);
                vector::add_dots(&mut own[1..], delta, &activations[depth]);
            }
            let earlier_delta = |(input, tanh): (usize, &Vec<f64>)| {
                let outgoing: Vec<_> =
                    (0..units).map(|unit| weights[start + unit * (inputs + 1) + 1 + input]).collect();
                let mut delta = vector::combination(&outgoing, &deltas);
                delta.iter_mut().zip(tanh).for_each(|(delta, tanh)| *delta *= 1.0 - tanh * tanh);
                delta
            };
            if depth > 0 {
                deltas = activations[depth].iter().enumerate().map(earlier_delta).collect();
            }
        }
    }
}

fn tanh(values: &mut [f64]) {
    values.iter_mut().for_each(|a| *a *= 2.0);
    vector::exp(values);
    values.iter_mut().for_each(|power| *power = 1.0 - 2.0 / (1.0 + *power));
}
