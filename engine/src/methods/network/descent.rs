//! Gradient descent at a fixed rate: a step for each point (SGD), or one for each pass (batch).

use super::layers::Activations;
use super::model::Network;
use super::settings::{self, OPTIMISER, Optimiser, RATE, SEED};
use super::training::{Batch, Loss, Training};
use crate::data::Data;
use crate::fit::{self, Concern, Job, Notice, PASSES, Value};
use crate::numeric::{random, vector};
use crate::{format, task};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Limits on the passes, and on passes × points × weights.
const MAX_PASSES: usize = 5000;
const MAX_WORK: f64 = 2e9;
/// However heavy the points, an epoch of SGD has no more steps than this, or than there are rows.
const MAX_EPOCH: f64 = 100_000.0;
/// A step of SGD counts as the work of so many points of a batch.
const SGD_WORK: f64 = 8.0;

/// Descent ends after so many passes without a new lowest loss.
const PATIENCE: usize = 50;
/// It has then converged if no entry of the gradient is larger than this.
const FINAL_TOLERANCE: f64 = 0.01;
/// Batch descent knows the gradient at each step, and ends as soon as every entry is below this.
const BATCH_TOLERANCE: f64 = 1e-4;

pub async fn minimise(training: &mut Training<'_>, loss: Loss<'_>, start: Vec<f64>) -> (Vec<f64>, Option<Notice>) {
    let mut weights = start.clone();
    let (concern, passes) = descend(training, loss, &mut weights).await;
    let first = training.evaluate(loss, &start).await.0;
    let (last, gradient) = training.evaluate(loss, &weights).await;
    let notice = if concern == Some(Concern::Diverged) || last > 1.2 * first {
        let message = "The steps overshoot, so the cost rose instead of falling. Lower the learning rate.";
        Some(Notice::new(Concern::Diverged, message))
    } else if concern == Some(Concern::NotConverged) {
        let passes = format::count(passes, "pass");
        let message =
            format!("The cost was still falling after {passes}. Raise the learning rate, or use quasi-Newton.");
        Some(Notice::new(Concern::NotConverged, message))
    } else if !is_within(&gradient, FINAL_TOLERANCE) {
        let message = "The cost has stopped falling, but the steps keep the weights jittering about their best values. \
                       Lower the learning rate.";
        Some(Notice::new(Concern::NotConverged, message))
    } else {
        let message = "Training has stalled on a plateau, far above the least cost: an output that is stuck at 0 or 1 \
                       has no slope to follow. Try another learning rate, or use quasi-Newton.";
        has_stalled(training, loss, first, last).await.then(|| Notice::new(Concern::NotConverged, message))
    };
    (weights, notice)
}

/// Returns why it stopped, unless it settled, and after how many passes.
async fn descend(training: &mut Training<'_>, loss: Loss<'_>, weights: &mut Vec<f64>) -> (Option<Concern>, usize) {
    let Job { data, settings, .. } = training.job;
    let is_stochastic = settings::optimiser(settings) == Optimiser::Sgd;
    let rate = settings.number(&RATE);
    let mut random = random::stream(settings.whole(&SEED) as u32, random::SHUFFLE);
    // A weight of 3 is three points.
    let epoch_size = vector::sum(&data.weight).round().min(MAX_EPOCH).max(data.len() as f64);
    let points = if is_stochastic { SGD_WORK * epoch_size } else { data.len() as f64 };
    let max_passes = ((MAX_WORK / (points * (weights.len() + 20) as f64)) as usize).clamp(5, MAX_PASSES);
    let mut lowest = f64::INFINITY;
    let mut pass_of_lowest = 0;
    for pass in 1..=max_passes {
        let mut next = weights.clone();
        let (value, is_stationary) = if is_stochastic {
            (epoch(training, loss, &mut next, rate, &shuffled(loss.classes, epoch_size, &mut random)).await, false)
        } else {
            let (value, gradient) = training.evaluate(loss, weights).await;
            vector::add_scaled(&mut next, -rate, &gradient);
            (value, is_within(&gradient, BATCH_TOLERANCE))
        };
        if !is_within(&next, 1e4) {
            training.report(weights).await;
            return (Some(Concern::Diverged), pass);
        }
        *weights = next;
        training.report(weights).await;
        if value < lowest * (1.0 - 1e-7) {
            lowest = value;
            pass_of_lowest = pass;
        }
        if is_stationary || pass >= pass_of_lowest + PATIENCE {
            return (None, pass);
        }
    }
    (Some(Concern::NotConverged), max_passes)
}

fn is_within(values: &[f64], limit: f64) -> bool {
    values.iter().all(|value| value.abs() < limit)
}

/// A small gradient proves little, since a saturated output has none. So the fall from the `first` loss to the `last`
/// is compared with quasi-Newton's.
async fn has_stalled(training: &mut Training<'_>, loss: Loss<'_>, first: f64, last: f64) -> bool {
    let Job { data, settings, .. } = training.job;
    let settings = settings.clone().with(&OPTIMISER, Value::Choice("quasi-newton")).with(&PASSES, Value::Unset);
    let fit = fit::fit(data.clone(), &settings).await;
    let Some(best) = fit.model.downcast::<Network>() else { return false };
    let least = training.evaluate(loss, &best.weights).await.0;
    last - least > f64::max(first - last, 0.05 * first)
}

/// A step for each (class, row) in turn. Returns the mean of the losses met on the way.
async fn epoch(
    training: &mut Training<'_>,
    loss: Loss<'_>,
    weights: &mut [f64],
    rate: f64,
    order: &[(usize, usize)],
) -> f64 {
    let mut total = 0.0;
    let layers = &training.layers;
    let mut activations = Activations::of(layers);
    let mut gradient = vec![0.0; weights.len()];
    for steps in order.chunks(128) {
        for &(class, row) in steps {
            let penalty = loss.penalty(layers, weights, &mut gradient);
            let point = Batch { class, rows: row..row + 1, shares: &[1.0] };
            total += penalty + loss.cost(layers, point, weights, &mut activations, &mut gradient);
            vector::add_scaled(weights, -rate, &gradient);
        }
        task::yield_if_due().await;
    }
    training.passes += 1.0;
    total / order.len() as f64
}

/// So many pairs (class, row), drawn in proportion to their weights by systematic sampling, in a random order.
fn shuffled(classes: &[Data], size: f64, random: &mut Pcg32) -> Vec<(usize, usize)> {
    let mut order = Vec::new();
    let mut due = 0.001 + 0.998 * random.random::<f64>();
    for (class, points) in classes.iter().enumerate() {
        for (row, weight) in points.weight.iter().enumerate() {
            due += weight * size;
            while due >= 1.0 {
                due -= 1.0;
                // Fisher and Yates's shuffle, as the list grows.
                let last = order.len();
                order.push((class, row));
                order.swap(last, random.random_range(0..=last as u32) as usize);
            }
        }
    }
    order
}
