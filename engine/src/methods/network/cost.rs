//! A network's outputs, and what they cost against unary targets.

use crate::data::MAX_CLASSES;
use crate::numeric::lanes::{self, Lanes, flat_mut};
use crate::numeric::vector;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    Sigmoid,
    Softmax,
    /// ½ + a, so that zero weights sit on the fence like the others.
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    Squared,
    CrossEntropy,
    /// |g − t|, with its kink rounded off over this width.
    Absolute(f64),
    /// max(0, 1 − (2t − 1)(2g − 1)), likewise.
    Hinge(f64),
}

impl Output {
    /// Turns the last layer's sums, a row of `pairs` for each class, into outputs.
    pub fn apply(self, rows: &mut [Lanes], pairs: usize) {
        match self {
            Output::Linear => rows.iter_mut().for_each(|a| *a += Lanes::HALF),
            Output::Sigmoid => squash(rows, -1.0, 0.0, 1.0),
            Output::Softmax => {
                for i in 0..pairs {
                    let largest = column(rows, i, pairs).fold(rows[i], Lanes::fast_max);
                    (i..rows.len()).step_by(pairs).for_each(|j| rows[j] -= largest);
                }
                vector::exp(flat_mut(rows));
                for i in 0..pairs {
                    let scale = Lanes::ONE / column(rows, i, pairs).fold(Lanes::ZERO, |sum, share| sum + share);
                    (i..rows.len()).step_by(pairs).for_each(|j| rows[j] *= scale);
                }
            }
        }
    }
}

#[inline(always)]
fn column(rows: &[Lanes], i: usize, pairs: usize) -> impl Iterator<Item = Lanes> {
    std::iter::successors(Some(i), move |j| Some(j + pairs)).map_while(|j| rows.get(j).copied())
}

/// a ← low + range / (1 + e^(slope × a)): a sigmoid, or tanh.
#[inline(never)]
pub fn squash(values: &mut [Lanes], slope: f64, low: f64, range: f64) {
    let limit = Lanes::splat(200.0);
    values.iter_mut().for_each(|a| *a = (*a * slope).fast_min(limit).fast_max(-limit));
    vector::exp(flat_mut(values));
    values.iter_mut().for_each(|a| *a = range / (*a + 1.0) + low);
}

impl Cost {
    /// The weighted cost of points of one class. `sums` are the last layer's, and become the cost's slopes by them.
    pub fn charge(self, output: Output, class: usize, weight: &[Lanes], sums: &mut [Lanes], g: &mut Vec<Lanes>) -> f64 {
        let pairs = weight.len();
        let classes = sums.len() / weight.len();
        g.clear();
        g.extend_from_slice(sums);
        output.apply(g, pairs);
        let mut total = Lanes::ZERO;
        let mut slopes = [Lanes::ZERO; MAX_CLASSES];
        for (i, &weight) in weight.iter().enumerate() {
            let [mut cost, mut mean_slope] = [Lanes::ZERO; 2];
            if self == Cost::CrossEntropy {
                cost = cross_entropy(output, class, i, pairs, sums, g);
            }
            for (k, slope) in slopes[..classes].iter_mut().enumerate() {
                let g = g[k * pairs + i];
                let (term, by_output) = self.of_error(if k == class { g - 1.0 } else { g }, k == class);
                cost += term;
                mean_slope += by_output * g;
                *slope = by_output;
            }
            for (k, &slope) in slopes[..classes].iter().enumerate() {
                let g = g[k * pairs + i];
                sums[k * pairs + i] = weight
                    * match (self, output) {
                        (Cost::CrossEntropy, _) | (_, Output::Linear) => slope,
                        (_, Output::Sigmoid) => slope * g * (1.0 - g),
                        (_, Output::Softmax) => (slope - mean_slope) * g,
                    };
            }
            total += weight * cost;
        }
        total.reduce_add()
    }

    /// One output's cost and its slope, given g − t. For cross-entropy the slope is by the sum instead.
    #[inline(always)]
    fn of_error(self, error: Lanes, is_own: bool) -> (Lanes, Lanes) {
        // Huber's function: a parabola within the width, and |error| − width / 2 beyond.
        let rounded = |width: f64, [least, most]: [f64; 2], factor: f64| {
            let slope = (error / width).fast_max(Lanes::splat(least)).fast_min(Lanes::splat(most));
            (slope * (error - slope * (0.5 * width)) * factor, slope * factor)
        };
        match self {
            Cost::Squared => (error * error, error * 2.0),
            Cost::CrossEntropy => (Lanes::ZERO, error),
            Cost::Absolute(width) => rounded(width, [-1.0, 1.0], 1.0),
            Cost::Hinge(width) => rounded(width, if is_own { [-1.0, 0.0] } else { [0.0, 1.0] }, 2.0),
        }
    }
}

/// Only outputs far from 0 go into the logarithm, so the cost stays exact however wrong the network is.
#[inline(always)]
fn cross_entropy(output: Output, class: usize, i: usize, pairs: usize, sums: &[Lanes], g: &[Lanes]) -> Lanes {
    let own = sums[class * pairs + i];
    let (shortfall, likeliest) = if output == Output::Softmax {
        (column(sums, i, pairs).fold(own, Lanes::fast_max), column(g, i, pairs).fold(Lanes::ZERO, Lanes::fast_max))
    } else {
        let excess = column(sums, i, pairs).fold(Lanes::ZERO, |sum, a| sum + a.fast_max(Lanes::ZERO));
        (excess, column(g, i, pairs).fold(Lanes::ONE, |product, g| product * g.fast_max(1.0 - g)))
    };
    shortfall - own - lanes::ln(likeliest)
}
