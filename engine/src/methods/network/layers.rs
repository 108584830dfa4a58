//! Layers of tanh units: the forward pass and backpropagation.

use super::cost::Output;
use crate::data::{Outputs, Points};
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

/// The values that a batch of points gives each layer and unit. The inputs are layer 0.
///
/// One set of lists serves batch after batch. A step of SGD would otherwise spend most of its time in allocating them.
pub struct Activations {
    /// The last layer's are left as sums, for [`Output::apply`].
    pub values: Vec<Outputs>,
    /// ∂cost/∂sum
    pub deltas: Vec<Outputs>,
}

impl Activations {
    pub fn of(layers: &Layers) -> Self {
        let empty: Vec<_> = layers.widths.iter().map(|&width| vec![Vec::new(); width]).collect();
        Activations { values: empty.clone(), deltas: empty }
    }
}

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

    /// Fills in the `values` of some rows of x.
    pub fn forward(&self, weights: &[f64], x: &Points, rows: Range<usize>, values: &mut [Outputs]) {
        values[0].iter_mut().zip(&x.columns).for_each(|(input, column)| column[rows.clone()].clone_into(input));
        let mut start = 0;
        for depth in 1..self.widths.len() {
            let (earlier, later) = values.split_at_mut(depth);
            let inputs = &earlier[depth - 1];
            for sums in &mut later[0] {
                let own = &weights[start..=start + inputs.len()];
                start += own.len();
                zero(sums, rows.len());
                vector::add_combination(sums, &own[1..], inputs);
                sums.iter_mut().for_each(|sum| *sum += own[0]);
                if depth + 1 < self.widths.len() {
                    tanh(sums);
                }
            }
        }
    }

    /// Adds the cost's gradient to `gradient`. The last layer's deltas are given, and the others follow from them.
    pub fn backpropagate(
        &self,
        weights: &[f64],
        Activations { values, deltas }: &mut Activations,
        gradient: &mut [f64],
    ) {
        let mut start = weights.len();
        for (depth, &[inputs, units]) in self.widths.array_windows().enumerate().rev() {
            start -= units * (inputs + 1);
            let (earlier, later) = deltas.split_at_mut(depth + 1);
            for (delta, own) in later[0].iter().zip(gradient[start..].chunks_mut(inputs + 1)) {
                own[0] += vector::sum(delta);
                vector::add_dots(&mut own[1..], delta, &values[depth]);
            }
            if depth == 0 {
                break;
            }
            for (input, (delta, tanh)) in earlier[depth].iter_mut().zip(&values[depth]).enumerate() {
                zero(delta, tanh.len());
                for (unit, later) in later[0].iter().enumerate() {
                    vector::add_scaled(delta, weights[start + unit * (inputs + 1) + 1 + input], later);
                }
                delta.iter_mut().zip(tanh).for_each(|(delta, tanh)| *delta *= 1.0 - tanh * tanh);
            }
        }
    }
}

fn zero(list: &mut Vec<f64>, length: usize) {
    list.clear();
    list.resize(length, 0.0);
}

fn tanh(values: &mut [f64]) {
    values.iter_mut().for_each(|a| *a *= 2.0);
    vector::exp(values);
    values.iter_mut().for_each(|power| *power = 1.0 - 2.0 / (1.0 + *power));
}
