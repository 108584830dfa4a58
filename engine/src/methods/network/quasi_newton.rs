//! Training in a blink: BFGS through a series of ever truer versions of the loss, each begun where the last ended.

use super::Training;
use super::cost::{Cost, Output};
use crate::data::cloud::{self, Cloud};
use crate::data::summary::Ladder;
use crate::fit::{Concern, Notice};
use crate::numeric::bfgs::{Bfgs, Objective};
use crate::numeric::lanes::Lanes;
use crate::task::Task;

/// The start is found with every point drawn in to so many standard deviations. A far point would otherwise
/// rule the first steps, and leave a sigmoid flat.
const NEAR: f64 = 6.0;

/// Limits on each version: its steps, and its steps × weights × points.
const MOST_STEPS: usize = 3000;
const MOST_WORK: f64 = 1e9;

/// The loss on one summary of the data, or on all of it.
struct Stage<'a, 'b> {
    training: &'a mut Training<'b>,
    clouds: &'a [Cloud],
    /// Those made since the last were reported.
    passes: f64,
}

impl Objective for Stage<'_, '_> {
    fn evaluate<'a>(&'a mut self, at: &'a [f64]) -> Task<'a, (f64, Vec<f64>)> {
        self.passes += cloud::size(self.clouds) as f64 / self.training.job.data.len() as f64;
        Box::pin(self.training.loss.over(self.clouds, at))
    }

    fn reached<'a>(&'a mut self, at: &'a [f64]) -> Task<'a, ()> {
        Box::pin(self.training.passed(std::mem::take(&mut self.passes), at))
    }
}

/// One version of the loss.
#[derive(Clone, Copy)]
struct Version<'a> {
    clouds: &'a [Cloud],
    cost: Cost,
    decay: f64,
}

/// From the easiest to the true one: ever more points, sharper kinks and less decay.
fn versions<'a>(training: &Training, ladder: &'a Ladder, near: Option<&'a [Cloud]>, is_warm: bool) -> Vec<Version<'a>> {
    let loss = &training.loss;
    let has_hidden = loss.layers.has_hidden();
    let is_linear = loss.layers.output == Output::Linear;
    let version = |clouds: &'a [Cloud], width: f64, least_decay: f64| Version {
        clouds,
        cost: match loss.cost {
            Cost::Absolute(_) if is_linear => Cost::Absolute(width),
            Cost::Hinge(_) if is_linear => Cost::Hinge(width),
            smooth => smooth,
        },
        // Unchecked, hidden units would learn a summary's points by heart, and saturate beyond recall.
        decay: loss.decay.max(if has_hidden { least_decay / cloud::size(clouds) as f64 } else { 0.0 }),
    };
    let first = &ladder.rungs[0][..];
    let mut versions = Vec::new();
    if !is_warm {
        versions.push(version(near.unwrap_or(first), 0.3, 0.1));
        // A squashed output that is wrong on a whole class gets no pull from these costs. Squared error starts it right.
        if matches!(loss.cost, Cost::Absolute(_) | Cost::Hinge(_)) && !is_linear {
            versions[0].cost = Cost::Squared;
        }
    }
    // A summary of a quadrature grid has ripples of its own, which the grid has not.
    let is_infinite = training.job.data.infinite;
    versions.push(version(first, 0.03, if is_infinite { 0.1 } else { 3e-3 }));
    let widths: &[f64] = if has_hidden { &[0.03, 0.003] } else { &[0.003, 1e-4, 1e-6] };
    ladder.rungs[1..]
        .iter()
        .for_each(|rung| versions.push(version(rung, widths[0], if is_infinite { 3e-3 } else { 3e-4 })));
    widths.iter().for_each(|&width| versions.push(version(ladder.data(), width, 0.0)));
    versions.dedup_by(|next, last| {
        std::ptr::eq(next.clouds, last.clouds) && (next.cost, next.decay) == (last.cost, last.decay)
    });
    versions
}

pub async fn minimise(
    training: &mut Training<'_>,
    ladder: &Ladder,
    start: Vec<f64>,
    is_warm: bool,
) -> (Vec<f64>, Option<Notice>) {
    // Hidden layers leave long flat valleys, along which the curve all but stands still.
    let tolerance = match (training.loss.layers.has_hidden(), training.job.data.infinite) {
        (false, _) => 1e-12,
        (true, true) => 1e-6,
        // Few points can afford more care.
        (true, false) => (5e-9 * training.job.data.len() as f64).clamp(1e-6, 1e-5),
    };
    let near = drawn_in(&ladder.rungs[0]);
    let versions = versions(training, ladder, near.as_deref(), is_warm);
    let mut bfgs = Bfgs::new(start.clone());
    let mut converged = false;
    // A summary cost a pass.
    let mut stage = Stage { passes: f64::from(ladder.rungs.len() > 1), training, clouds: ladder.data() };
    // Far points may overrule what the near ones taught, and more points what a summary did.
    let mut retreats = vec![start];
    for Version { clouds, cost, decay } in versions {
        stage.clouds = clouds;
        stage.training.loss.cost = cost;
        stage.training.loss.decay = decay;
        let steps = MOST_WORK / (bfgs.at.len() as f64 * (cloud::size(clouds) + bfgs.at.len()) as f64);
        converged = bfgs.minimise(&mut stage, &retreats, tolerance, (steps as usize).clamp(30, MOST_STEPS)).await;
        if retreats.len() == 1 {
            retreats.push(bfgs.at.clone());
        }
    }
    stage.reached(&bfgs.at).await;

    let has_classes = ladder.data().iter().filter(|cloud| !cloud.is_empty()).count() > 1;
    let is_unchecked = training.loss.layers.output != Output::Linear && training.loss.decay == 0.0;
    let notice = if has_classes && is_unchecked && bfgs.value < 1e-6 {
        let message = "The network parts the classes without a mistake, so it steepens without end and is certain \
                       everywhere. Add weight decay, or more points.";
        Some(Notice::new(Concern::Separated, message))
    } else {
        let message = "The cost was still creeping down when training stopped. More weight decay or fewer units \
                       would let it settle.";
        (!converged).then(|| Notice::new(Concern::NotConverged, message))
    };
    (bfgs.at, notice)
}

/// The points with none beyond [`NEAR`], if any was.
fn drawn_in(clouds: &[Cloud]) -> Option<Vec<Cloud>> {
    let mut near = clouds.to_vec();
    let limit = Lanes::splat(NEAR);
    let mut moved = false;
    for cloud in &mut near {
        for axis in 0..2 {
            for x in cloud.column_mut(axis) {
                moved |= x.abs().simd_gt(limit).any();
                *x = x.fast_min(limit).fast_max(-limit);
            }
        }
    }
    moved.then_some(near)
}
