//! Scores on points rather than on the truth, which is all that a user's own data allows.

use crate::data::{Data, Outputs};
use crate::fit::{self, FOLDS, Settings};
use crate::numeric::{random, vector};
use crate::task;
use rand::seq::SliceRandom;
use std::rc::Rc;

/// As a share of a bin's width. A decimal on a bin's edge, such as 0.3, may fall this far short of it as a double.
pub const EDGE_ROUNDING: f64 = 1e-9;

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
