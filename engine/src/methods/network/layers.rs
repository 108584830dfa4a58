//! Layers of tanh units: the forward pass and backpropagation.

use super::cost::Output;
use crate::data::Points;
use crate::numeric::{random, vector};
use rand::RngExt;
use std::f64::consts::TAU;
use std::ops::Range;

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
pub type UnitValues = Vec<Vec<Vec<f64>>>;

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

    pub fn unit_values(&self) -> UnitValues {
        self.widths.iter().map(|&width| vec![Vec::new(); width]).collect()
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

    /// Finds the activations for some rows of `x`. The last layer is left as sums, for [`Output::apply`].
    pub fn forward(&self, weights: &[f64], x: &Points, rows: Range<usize>, activations: &mut UnitValues) {
        activations[0].iter_mut().zip(&x.columns).for_each(|(input, column)| column[rows.clone()].clone_into(input));
        let mut bias = 0;
        for depth in 1..self.widths.len() {
            let (earlier, later) = activations.split_at_mut(depth);
            let inputs = &earlier[depth - 1];
            for unit in &mut later[0] {
                unit.clear();
                unit.resize(rows.len(), weights[bias]);
                for (input, &weight) in inputs.iter().zip(&weights[bias + 1..]) {
                    vector::add_scaled(unit, weight, input);
                }
                if depth + 1 < self.widths.len() {
                    tanh(unit);
                }
                bias += inputs.len() + 1;
            }
        }
    }

    /// Adds the cost's gradient to `gradient`. A unit's delta is ∂cost/∂sum, and the last layer's must be given.
    pub fn backpropagate(
        &self,
        weights: &[f64],
        activations: &UnitValues,
        deltas: &mut UnitValues,
        gradient: &mut [f64],
    ) {
        let mut start = weights.len();
        for (depth, &[inputs, units]) in self.widths.array_windows().enumerate().rev() {
            start -= units * (inputs + 1);
            let bias = |unit: usize| start + unit * (inputs + 1);
            let (earlier, later) = deltas.split_at_mut(depth + 1);
            for (unit, delta) in later[0].iter().enumerate() {
                gradient[bias(unit)] += vector::sum(delta);
                for (input, activation) in activations[depth].iter().enumerate() {
                    gradient[bias(unit) + 1 + input] += vector::dot(delta, activation);
                }
            }
            if depth == 0 {
                break;
            }
            for (input, (own, activation)) in earlier[depth].iter_mut().zip(&activations[depth]).enumerate() {
                own.clear();
                own.resize(activation.len(), 0.0);
                for (unit, delta) in later[0].iter().enumerate() {
                    vector::add_scaled(own, weights[bias(unit) + 1 + input], delta);
                }
                own.iter_mut().zip(activation).for_each(|(delta, tanh)| *delta *= 1.0 - tanh * tanh);
            }
        }
    }
}

fn tanh(values: &mut [f64]) {
    values.iter_mut().for_each(|a| *a *= 2.0);
    vector::exp(values);
    values.iter_mut().for_each(|power| *power = 1.0 - 2.0 / (1.0 + *power));
}
