//! Layers of tanh units: their sums, and by backpropagation the cost's gradient.

use super::cost::{Cost, Output, squash};
use crate::data::cloud::{Block, Cloud};
use crate::numeric::lanes::Lanes;
use crate::numeric::random;
use crate::task;
use rand::RngExt;
use std::f64::consts::TAU;

/// Weights are kept in one list: layer by layer and unit by unit, a bias and then a weight for each input.
#[derive(Clone)]
pub struct Layers {
    /// The features, the hidden layers, and the classes.
    pub widths: Vec<usize>,
    pub output: Output,
}

/// Room for a block's values: a row for each input and each unit.
#[derive(Default)]
pub struct Scratch {
    rows: Vec<Lanes>,
    spare: Vec<Lanes>,
}

impl Layers {
    pub fn has_hidden(&self) -> bool {
        self.widths.len() > 2
    }

    /// 1 for each weight that decays, and 0 for each bias.
    pub fn decaying(&self) -> Vec<f64> {
        let mut mask = Vec::new();
        for layer in self.widths.windows(2) {
            (0..layer[1] * (layer[0] + 1)).for_each(|i| mask.push(f64::from(i % (layer[0] + 1) > 0)));
        }
        mask
    }

    /// The first layer's units bend at places spread over the data, facing all ways. The last layer starts at zero,
    /// so that the start favours no class.
    pub fn start(&self, seed: u32) -> Vec<f64> {
        let mut random = random::stream(seed, random::SETUP);
        let mut uniform = || 2.0 * random.random::<f64>() - 1.0;
        let mut weights = Vec::new();
        for (depth, layer) in self.widths[..self.widths.len() - 1].windows(2).enumerate() {
            let inputs = layer[0];
            let units = layer[1] as f64;
            for unit in 0..layer[1] {
                if depth > 0 {
                    (0..=inputs).for_each(|_| weights.push(uniform() * (3.0 / inputs as f64).sqrt()));
                    continue;
                }
                let slope = 1.5 + 0.5 * uniform();
                let bend = 1.5 * ((2.0 * unit as f64 + 1.0 + uniform()) / units - 1.0);
                // Steps of the golden angle fill the circle evenly.
                let [cos, sin] = crate::numeric::angle::direction(0.382 * unit as f64 + 0.3 * uniform() / TAU);
                weights.push(-slope * bend);
                if inputs == 1 { weights.push(slope) } else { weights.extend([slope * cos, slope * sin]) }
            }
        }
        weights.resize(self.decaying().len(), 0.0);
        weights
    }

    /// The last layer's sums: a row for each class.
    pub fn sums<'a>(&self, mut weights: &[f64], block: Block, scratch: &'a mut Scratch) -> &'a mut [Lanes] {
        let pairs = block.weight.len();
        scratch.rows.resize(pairs * self.widths.iter().sum::<usize>(), Lanes::ZERO);
        let (mut inputs, mut later) = scratch.rows.split_at_mut(pairs * self.widths[0]);
        inputs.chunks_mut(pairs).zip(block.x).for_each(|(row, x)| row.copy_from_slice(x));
        for layer in self.widths.windows(2) {
            let units;
            (units, later) = later.split_at_mut(pairs * layer[1]);
            for row in units.chunks_mut(pairs) {
                let own;
                (own, weights) = weights.split_at(layer[0] + 1);
                row.iter_mut().zip(&*inputs).for_each(|(sum, &input)| *sum = input * own[1] + own[0]);
                inputs.chunks(pairs).zip(&own[1..]).skip(1).for_each(|(input, &weight)| add_scaled(row, weight, input));
            }
            if !later.is_empty() {
                squash(units, 2.0, 1.0, -2.0);
            }
            inputs = units;
        }
        inputs
    }

    /// The cost of a block of one class's points. Its gradient is added to `gradient`.
    pub fn charge(
        &self,
        weights: &[f64],
        cost: Cost,
        (class, block): (usize, Block),
        gradient: &mut [f64],
        scratch: &mut Scratch,
    ) -> f64 {
        let pairs = block.weight.len();
        let mut spare = std::mem::take(&mut scratch.spare);
        let total = cost.charge(self.output, class, block.weight, self.sums(weights, block, scratch), &mut spare);

        // From the last layer back, each unit's row is replaced by the cost's slope by its sum.
        let mut rows = &mut scratch.rows[..];
        let mut end = weights.len();
        for (depth, layer) in self.widths.windows(2).enumerate().rev() {
            let slopes;
            (rows, slopes) = rows.split_at_mut(rows.len() - pairs * layer[1]);
            let first_input = rows.len() - pairs * layer[0];
            let stride = layer[0] + 1;
            end -= layer[1] * stride;
            for (unit, slope) in slopes.chunks(pairs).enumerate() {
                gradient[end + unit * stride] += slope.iter().fold(Lanes::ZERO, |sum, &slope| sum + slope).reduce_add();
            }
            for (input, row) in rows[first_input..].chunks_mut(pairs).enumerate() {
                spare.clear();
                spare.resize(if depth > 0 { pairs } else { 0 }, Lanes::ZERO);
                for (unit, slope) in slopes.chunks(pairs).enumerate() {
                    let index = end + unit * stride + 1 + input;
                    gradient[index] += dot(slope, row);
                    add_scaled(&mut spare, weights[index], slope);
                }
                row.iter_mut().zip(&spare).for_each(|(value, &sum)| *value = sum * (1.0 - *value * *value));
            }
        }
        scratch.spare = spare;
        total
    }
}

#[inline(always)]
fn add_scaled(total: &mut [Lanes], factor: f64, values: &[Lanes]) {
    total.iter_mut().zip(values).for_each(|(total, &value)| *total += value * factor);
}

#[inline(always)]
fn dot(a: &[Lanes], b: &[Lanes]) -> f64 {
    a.iter().zip(b).fold(Lanes::ZERO, |sum, (&a, &b)| sum + a * b).reduce_add()
}

/// cost + ½ decay × ‖W‖², divided by the data's total weight.
pub struct Loss {
    pub layers: Layers,
    pub cost: Cost,
    /// Divided likewise.
    pub decay: f64,
    /// [`Layers::decaying`]
    pub decaying: Vec<f64>,
    pub scratch: Scratch,
}

impl Loss {
    /// The penalty and its gradient.
    pub fn penalty(&self, weights: &[f64], gradient: &mut [f64]) -> f64 {
        let mut penalty = 0.0;
        for ((slope, weight), decaying) in gradient.iter_mut().zip(weights).zip(&self.decaying) {
            *slope = self.decay * decaying * weight;
            penalty += 0.5 * weight * *slope;
        }
        penalty
    }

    /// The loss and its gradient.
    pub async fn over(&mut self, clouds: &[Cloud], weights: &[f64]) -> (f64, Vec<f64>) {
        let mut gradient = vec![0.0; weights.len()];
        let mut total = self.penalty(weights, &mut gradient);
        let mut work = 0;
        for (class, cloud) in clouds.iter().enumerate() {
            for block in cloud.blocks() {
                total += self.layers.charge(weights, self.cost, (class, block), &mut gradient, &mut self.scratch);
                work += block.weight.len() * (weights.len() + 20);
                if work > 100_000 {
                    work = 0;
                    task::yield_if_due().await;
                }
            }
        }
        (total, gradient)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gradients_agree_with_finite_differences() {
        let mut random = random::stream(1, 0);
        let mut uniform = || 2.0 * random.random::<f64>() - 1.0;
        let costs = [Cost::Squared, Cost::CrossEntropy, Cost::Absolute(0.3), Cost::Hinge(0.3)];
        let outputs = [Output::Sigmoid, Output::Softmax, Output::Linear];
        for widths in [&[1, 2][..], &[2, 3], &[1, 4, 2], &[2, 3, 4, 5]] {
            let mut clouds = vec![Cloud::default(); widths[widths.len() - 1]];
            for cloud in &mut clouds {
                (0..131).for_each(|_| cloud.push([2.0 * uniform(), uniform()], 0.01 * uniform().abs()));
            }
            for (cost, output) in costs.into_iter().flat_map(|cost| outputs.map(|output| (cost, output))) {
                if (cost, output) == (Cost::CrossEntropy, Output::Linear) {
                    continue;
                }
                let layers = Layers { widths: widths.to_vec(), output };
                let weights: Vec<_> = layers.decaying().iter().map(|_| uniform()).collect();
                let mut loss =
                    Loss { decaying: layers.decaying(), layers, cost, decay: 0.2, scratch: Scratch::default() };
                for (i, slope) in task::finish(loss.over(&clouds, &weights)).1.into_iter().enumerate() {
                    let [below, above] = [-1e-6, 1e-6].map(|step| {
                        let mut moved = weights.clone();
                        moved[i] += step;
                        task::finish(loss.over(&clouds, &moved)).0
                    });
                    assert!(
                        (slope - (above - below) / 2e-6).abs() < 1e-7,
                        "{widths:?}, {cost:?}, {output:?}, weight {i}"
                    );
                }
            }
        }
    }
}
