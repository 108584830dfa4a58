//! Plain gradient descent at a fixed rate: a step for each point, or one for each pass.

use super::{Network, OPTIMISER, Training};
use crate::data::Data;
use crate::data::cloud::{self, Block, Cloud};
use crate::fit::{self, Concern, Notice, PASSES, Value};
use crate::format;
use crate::numeric::lanes::Lanes;
use crate::numeric::{random, vector};
use crate::task;
use rand::RngExt;
use rand_pcg::Pcg32;

/// Limits on the passes, and on passes × points × weights.
const MOST_PASSES: usize = 5000;
const MOST_WORK: f64 = 2e9;
/// However heavy the weights, SGD's pass has no more steps than this, or than there are rows.
const MOST_STEPS: f64 = 100_000.0;
/// A step for a single point costs about so many times its share of a batch.
const SINGLE: f64 = 8.0;

/// Descent ends after so many passes without a new lowest loss.
const PATIENCE: usize = 50;
/// It has converged if then no slope of the mean loss is steeper than this.
const FLAT: f64 = 0.01;
/// Batch descent knows those slopes at each step, and ends as soon as all are below this.
const LEVEL: f64 = 1e-4;

/// Stochastic if there is a seed to shuffle by.
pub async fn descend(
    training: &mut Training<'_>,
    data: &[Cloud],
    mut weights: Vec<f64>,
    rate: f64,
    seed: Option<u32>,
) -> (Vec<f64>, Option<Notice>) {
    let mut random = seed.map(|seed| random::stream(seed, random::SHUFFLE));
    let steps = steps_in_epoch(&training.job.data);
    let points = if seed.is_some() { SINGLE * steps } else { cloud::size(data) as f64 };
    let work = points * (weights.len() + 20) as f64;
    let most = ((MOST_WORK / work) as usize).clamp(5, MOST_PASSES);
    let start = weights.clone();
    let mut lowest = f64::INFINITY;
    let mut stale = 0;
    let mut passes = 0;
    let mut has_exploded = false;
    let mut is_level = false;
    while passes < most && stale < PATIENCE && !is_level {
        let mut next = weights.clone();
        let loss = match &mut random {
            Some(random) => epoch(training, data, &mut next, rate, &draw(data, steps, random)).await,
            None => {
                let (loss, gradient) = training.loss.over(data, &weights).await;
                vector::add_scaled(&mut next, -rate, &gradient);
                is_level = gradient.iter().all(|slope| slope.abs() < LEVEL);
                loss
            }
        };
        has_exploded = !next.iter().all(|weight| weight.abs() < 1e4);
        if has_exploded {
            training.passed(1.0, &weights).await;
            break;
        }
        (lowest, stale) = if loss < lowest * (1.0 - 1e-7) { (loss, 0) } else { (lowest, stale + 1) };
        weights = next;
        passes += 1;
        training.passed(1.0, &weights).await;
    }

    let first = training.loss.over(data, &start).await.0;
    let (last, gradient) = training.loss.over(data, &weights).await;
    let is_flat = gradient.iter().all(|slope| slope.abs() < FLAT);
    let notice = if has_exploded || last > 1.2 * first {
        let message = "The steps overshoot, so the cost rose instead of falling. Lower the learning rate.";
        Some(Notice::new(Concern::Diverged, message))
    } else if stale < PATIENCE && !is_level {
        let passes = format::count(passes, "pass");
        let message =
            format!("The cost was still falling after {passes}. Raise the learning rate, or use quasi-Newton.");
        Some(Notice::new(Concern::NotConverged, message))
    } else if !is_flat {
        let message = "The cost has stopped falling, but the steps keep the weights jittering about their best values. \
                       Lower the learning rate.";
        Some(Notice::new(Concern::NotConverged, message))
    } else {
        let message = "Training has stalled on a plateau, far above the least cost: an output that is stuck at 0 or 1 \
                       has no slope to follow. Try another learning rate, or use quasi-Newton.";
        has_stalled(training, data, first, last).await.then(|| Notice::new(Concern::NotConverged, message))
    };
    (weights, notice)
}

/// Flat slopes prove little, as an output that is stuck at 0 or 1 has none. So the gain from the `first` loss to the
/// `last` is held against quasi-Newton's.
async fn has_stalled(training: &mut Training<'_>, data: &[Cloud], first: f64, last: f64) -> bool {
    let settings =
        training.job.settings.clone().with(&OPTIMISER, Value::Choice("quasi-newton")).with(&PASSES, Value::Unset);
    let fit = fit::fit(training.job.data.clone(), &settings).await;
    let Some(best) = fit.model.downcast::<Network>() else { return false };
    let least = training.loss.over(data, &best.weights).await.0;
    last - least > f64::max(first - last, 0.05 * first)
}

/// One for each point, where a weight of 3 is three points.
fn steps_in_epoch(data: &Data) -> f64 {
    vector::sum(&data.weight).round().min(MOST_STEPS).max(data.len() as f64)
}

/// One pass in that order. Gives the mean of the losses met on the way.
async fn epoch(
    training: &mut Training<'_>,
    data: &[Cloud],
    weights: &mut [f64],
    rate: f64,
    order: &[(usize, usize)],
) -> f64 {
    let loss = &mut training.loss;
    let (mut total, mut gradient) = (0.0, vec![0.0; weights.len()]);
    for (step, &(class, i)) in order.iter().enumerate() {
        let [x, y] = data[class].get(i).0.map(|x| [Lanes::splat(x)]);
        let block = Block { x: [&x, &y], weight: &[Lanes::HALF] };
        total += loss.penalty(weights, &mut gradient);
        total += loss.layers.charge(weights, loss.cost, (class, block), &mut gradient, &mut loss.scratch);
        vector::add_scaled(weights, -rate, &gradient);
        if step % 64 == 63 {
            task::yield_if_due().await;
        }
    }
    total / order.len() as f64
}

/// So many points in a random order, each as often as its weight deserves.
fn draw(data: &[Cloud], size: f64, random: &mut Pcg32) -> Vec<(usize, usize)> {
    let mut order = Vec::new();
    let mut owed = 0.001 + 0.998 * random.random::<f64>();
    for (class, cloud) in data.iter().enumerate() {
        for (i, (_, weight)) in cloud.iter().enumerate() {
            owed += weight * size;
            while owed >= 1.0 {
                owed -= 1.0;
                // Fisher and Yates's shuffle, as the list grows.
                let last = order.len();
                order.push((class, i));
                order.swap(last, random.random_range(0..=last as u32) as usize);
            }
        }
    }
    order
}
