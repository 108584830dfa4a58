//! Scores on points rather than on the truth, which is all that a user's own data allows.

use super::{miss, winners};
use crate::data::{Data, Outputs};
use crate::fit::{self, Settings};
use crate::numeric::{random, vector};
use crate::task;
use rand::seq::SliceRandom;
use std::rc::Rc;

const FOLDS: usize = 5;
/// As a share of a bin's width. A decimal on a bin's edge, such as 0.3, may fall this far short of it as a double.
pub const EDGE_ROUNDING: f64 = 1e-9;

/// Weighted means over some points.
#[derive(Clone, Debug, PartialEq)]
pub struct Losses {
    /// For each class, the mean of (output − target)².
    pub brier: Vec<f64>,
    /// The mean of −ln(output of the true class). Infinite if any such output is 0 or less.
    pub log_loss: f64,
    pub error_rate: f64,
    /// The output that is largest in size.
    pub wildest: f64,
}

/// The losses of `outputs`, taken at the points of `data`.
pub fn losses(data: &Data, outputs: &Outputs) -> Losses {
    let total: f64 = data.weight.iter().sum();
    let mut losses = Losses { brier: vec![0.0; outputs.len()], log_loss: 0.0, error_rate: 0.0, wildest: 0.0 };
    losses.wildest = outputs.iter().flatten().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default();
    for (i, (&y, weight)) in data.y.iter().zip(&data.weight).enumerate() {
        let y = usize::from(y);
        let share = weight / total;
        for (class, brier) in losses.brier.iter_mut().enumerate() {
            *brier += share * (outputs[class][i] - f64::from(y == class)).powi(2);
        }
        losses.log_loss -= share * outputs[y][i].clamp(0.0, 1.0).ln();
        losses.error_rate += share * miss(winners(outputs, i), y);
    }
    losses
}

/// Each point's outputs from a fit that never saw it. Five folds, dealt by the seed, share each class evenly.
pub async fn held_out_outputs(data: &Data, settings: &Settings, seed: u32) -> Outputs {
    let mut dealt: Vec<_> = (0..data.len()).collect();
    dealt.shuffle(&mut random::stream(seed, random::SETUP));
    let mut folds = vec![0; data.len()];
    let by_class = (0..data.classes).flat_map(|class| dealt.iter().filter(move |&&i| usize::from(data.y[i]) == class));
    by_class.enumerate().for_each(|(turn, &i)| folds[i] = turn % FOLDS);

    let mut outputs = vec![vec![0.0; data.len()]; data.classes];
    for fold in 0..FOLDS {
        task::yield_if_due().await;
        let fit = fit::fit(Rc::new(data.select(|i| folds[i] != fold)), settings).await;
        let held_out = fit::predict(&*fit.model, &data.select(|i| folds[i] == fold).x).await;
        for (all, held_out) in outputs.iter_mut().zip(held_out) {
            let places = all.iter_mut().zip(&folds).filter(|(_, of_point)| **of_point == fold);
            places.zip(held_out).for_each(|((place, _), output)| *place = output);
        }
    }
    outputs
}

/// For each class, how many points lie in each of `bins` equal bins along the first axis.
pub fn counts(data: &Data, [low, high]: [f64; 2], bins: usize) -> Outputs {
    let mut counts = vec![vec![0.0; bins]; data.classes];
    let bins_per_unit = bins as f64 / (high - low);
    for (&x, &y) in data.x.columns[0].iter().zip(&data.y).filter(|(x, _)| (low..=high).contains(x)) {
        counts[usize::from(y)][(((x - low) * bins_per_unit + EDGE_ROUNDING) as usize).min(bins - 1)] += 1.0;
    }
    counts
}

/// The sum over the classes, at each index.
pub fn totals(outputs: &Outputs) -> Vec<f64> {
    let mut totals = vec![0.0; outputs[0].len()];
    outputs.iter().for_each(|class| vector::add_scaled(&mut totals, 1.0, class));
    totals
}

/// Wilson's 95% interval for a frequency, which stays sensible at 0, at 1 and for few points.
pub fn interval(hits: f64, count: f64) -> [f64; 2] {
    const Z: f64 = 1.959_963_984_540_054;
    let reach = Z * (hits * (count - hits) / count + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|reach| (hits + Z * Z / 2.0 + reach) / (count + Z * Z))
}
