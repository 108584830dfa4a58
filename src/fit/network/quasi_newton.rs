//! Training in a blink: BFGS through a series of ever truer versions of the loss, each begun where the last ended.

use super::Training;
use super::cost::{Cost, Output};
use crate::fit::Notice;
use crate::numeric::bfgs::{Bfgs, Objective};
use crate::numeric::cloud::{self, Cloud};
use crate::numeric::lanes::Lanes;
use crate::numeric::summary::Ladder;
use crate::task::Task;

/// The start is found with every point drawn in to so many standard deviations. A far point would otherwise
/// rule the first steps, and leave a sigmoid flat.
const NEAR: f64 = 6.0;

/// Limits on each version: its steps, and its steps × weights × points.
const MOST_STEPS: usize = 3000;
const MOST_WORK: f64 = 2e9;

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

pub async fn minimise(
    training: &mut Training<'_>,
    ladder: &Ladder,
    start: Vec<f64>,
    is_warm: bool,
) -> (Vec<f64>, Option<Notice>) {
    let (cost, layers) = (training.loss.cost, training.loss.layers.clone());
    // Hidden layers leave long flat valleys, along which the curve all but stands still.
    let tolerance = match (layers.has_hidden(), training.job.data.infinite) {
        (false, _) => 1e-12,
        (true, true) => 1e-7,
        (true, false) => 1e-5,
    };
    let near = drawn_in(&ladder.rungs[0]);
    let rounded = |width: f64| match cost {
        Cost::Absolute(_) if layers.output == Output::Linear => Cost::Absolute(width),
        Cost::Hinge(_) if layers.output == Output::Linear => Cost::Hinge(width),
        smooth => smooth,
    };

    let mut stages: Vec<(&[Cloud], Cost)> = Vec::new();
    // A squashed output that is wrong on a whole class gets no pull from a bounded slope. Squared error starts it right.
    let is_bounded = matches!(cost, Cost::Absolute(_) | Cost::Hinge(_)) && layers.output != Output::Linear;
    if !is_warm && (near.is_some() || is_bounded) {
        stages.push((near.as_ref().unwrap_or(&ladder.rungs[0]), if is_bounded { Cost::Squared } else { rounded(0.3) }));
    }
    let widths: &[f64] = if layers.has_hidden() { &[0.3, 0.03] } else { &[0.3, 0.03, 0.003] };
    widths.iter().for_each(|&width| stages.push((&ladder.rungs[0], rounded(width))));
    let last_width = widths[widths.len() - 1];
    ladder.rungs.iter().for_each(|rung| stages.push((rung, rounded(last_width))));
    let sharper: &[f64] = if layers.has_hidden() { &[0.003] } else { &[1e-4, 1e-6] };
    sharper.iter().for_each(|&width| stages.push((ladder.data(), rounded(width))));
    stages.dedup_by(|next, last| std::ptr::eq(next.0, last.0) && next.1 == last.1);

    let (mut bfgs, mut converged) = (Bfgs::new(start.clone()), false);
    // The summary cost a pass.
    let mut stage = Stage { passes: f64::from(ladder.rungs.len() > 1), training, clouds: ladder.data() };
    for (i, (clouds, cost)) in stages.into_iter().enumerate() {
        (stage.clouds, stage.training.loss.cost) = (clouds, cost);
        if i == 1 && near.is_some() && stage.evaluate(&start).await.0 < stage.evaluate(&bfgs.at).await.0 {
            // The far points overrule the rest.
            bfgs = Bfgs::new(start.clone());
        }
        let steps = MOST_WORK / (start.len() as f64 * (cloud::size(clouds) + start.len()) as f64);
        converged = bfgs.minimise(&mut stage, tolerance, (steps as usize).clamp(30, MOST_STEPS)).await;
    }
    stage.reached(&bfgs.at).await;

    let has_classes = ladder.data().iter().filter(|cloud| !cloud.is_empty()).count() > 1;
    let is_unchecked = layers.output != Output::Linear && training.loss.decay.iter().all(|&decay| decay == 0.0);
    let notice = if has_classes && is_unchecked && bfgs.value < 1e-6 {
        let message = "The network parts the classes without a mistake, so it steepens without end and is certain \
                       everywhere. Add weight decay, or more points.";
        Some(Notice::new("separated", message))
    } else {
        let message = "The cost was still creeping down when training stopped. More weight decay or fewer units \
                       would let it settle.";
        (!converged).then(|| Notice::new("not-converged", message))
    };
    (bfgs.at, notice)
}

/// The points with none beyond [`NEAR`], if any was.
fn drawn_in(clouds: &[Cloud]) -> Option<Vec<Cloud>> {
    let (mut near, limit, mut moved) = (clouds.to_vec(), Lanes::splat(NEAR), false);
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
