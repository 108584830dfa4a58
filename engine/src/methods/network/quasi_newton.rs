//! Continuation: BFGS on a series of losses that lead up to the true one, each begun where the last ended.

use super::bfgs::{self, InverseHessian, Iterate};
use super::cost::{Cost, Output};
use super::training::{Loss, Training};
use crate::data::coreset::Coresets;
use crate::data::{Data, classes};
use crate::fit::{Concern, Notice};

/// A cold start clips the points to so many standard deviations. Otherwise a far point rules the first steps and
/// saturates a sigmoid, as in the test `a_mislabelled_far_point_wrecks_cross_entropy_and_spares_squared_error`.
const CLIP: f64 = 6.0;

/// Limits for each loss: on its steps, and on steps × weights × points.
const MAX_STEPS: usize = 3000;
const MAX_WORK: f64 = 1e9;

pub async fn minimise(
    training: &mut Training<'_>,
    loss: Loss<'_>,
    coresets: &Coresets,
    start: Vec<f64>,
    is_warm: bool,
) -> (Vec<f64>, Option<Notice>) {
    // Hidden layers leave long flat valleys, along which the outputs barely change.
    let tolerance = match (training.layers.has_hidden(), training.job.data.infinite) {
        (false, _) => 1e-12,
        (true, true) => 1e-6,
        // Few points can afford more care. The saved scene with outliers in `tests/format` needs it.
        (true, false) => (2.5e-12 * (training.job.data.len() as f64).powi(2)).clamp(1e-7, 1e-5),
    };
    let clipped = clipped(&coresets.levels[0]);
    let first = clipped.as_deref().unwrap_or(&coresets.levels[0]);
    // Making the coresets took a pass.
    training.passes += f64::from(coresets.levels.len() > 1);
    let mut inverse = InverseHessian::default();
    let mut weights = start.clone();
    let mut value = f64::INFINITY;
    let mut fallbacks = vec![start];
    let mut converged = false;
    for loss in series(training, loss, coresets, (!is_warm).then_some(first)) {
        let mut current = Iterate::new(training, loss, weights).await;
        // Far points may overrule what the near ones taught, and more points what a coreset did.
        for fallback in if current.value > 1.001 * value { &fallbacks[..] } else { &[] } {
            let other = Iterate::new(training, loss, fallback.clone()).await;
            if other.value < current.value {
                current = other;
                inverse = InverseHessian::default();
            }
        }
        let size = current.weights.len() as f64;
        let steps = (MAX_WORK / (size * (classes::size(loss.classes) as f64 + size))) as usize;
        converged =
            bfgs::minimise(training, loss, &mut current, &mut inverse, tolerance, steps.clamp(30, MAX_STEPS)).await;
        Iterate { weights, value, .. } = current;
        if fallbacks.len() == 1 {
            fallbacks.push(weights.clone());
        }
    }
    training.report(&weights).await;

    let has_two_classes = loss.classes.iter().filter(|class| !class.is_empty()).count() > 1;
    let can_saturate = training.layers.output != Output::Linear && loss.decay == 0.0;
    let notice = if has_two_classes && can_saturate && value < 1e-6 {
        let message = "The network parts the classes without a mistake, so it steepens without end and is certain \
                       everywhere. Add weight decay, or more points.";
        Some(Notice::new(Concern::Separated, message))
    } else {
        let message = "The cost was still creeping down when training stopped. More weight decay or fewer units \
                       would let it settle.";
        (!converged).then(|| Notice::new(Concern::NotConverged, message))
    };
    (weights, notice)
}

/// Ever more points, sharper kinks and less decay. A cold start begins with one more loss, on the points `cold_start`.
fn series<'a>(
    training: &Training,
    loss: Loss,
    coresets: &'a Coresets,
    cold_start: Option<&'a [Data]>,
) -> Vec<Loss<'a>> {
    let has_hidden = training.layers.has_hidden();
    let is_linear = training.layers.output == Output::Linear;
    let eased = |classes: &'a [Data], kink_width: f64, min_decay: f64| Loss {
        classes,
        cost: match loss.cost {
            Cost::Absolute(_) if is_linear => Cost::Absolute(kink_width),
            Cost::Hinge(_) if is_linear => Cost::Hinge(kink_width),
            smooth => smooth,
        },
        // Without decay, hidden units would overfit a coreset and saturate for good.
        decay: loss.decay.max(if has_hidden { min_decay / classes::size(classes) as f64 } else { 0.0 }),
    };
    let mut series = Vec::new();
    if let Some(classes) = cold_start {
        series.push(eased(classes, 0.3, 0.1));
        // These costs have almost no gradient where a sigmoid is wrong on a whole class.
        if loss.cost.has_kink() && !is_linear {
            series[0].cost = Cost::Squared;
        }
    }
    // Infinite data has no noise, so a coreset's error matters more, and needs more decay.
    let [first_decay, later_decay] = if training.job.data.infinite { [0.1, 3e-3] } else { [3e-3, 3e-4] };
    let kink_widths: &[f64] = if has_hidden { &[0.03, 0.003] } else { &[0.003, 1e-4, 1e-6] };
    series.push(eased(&coresets.levels[0], 0.03, first_decay));
    coresets.levels[1..].iter().for_each(|level| series.push(eased(level, kink_widths[0], later_decay)));
    kink_widths.iter().for_each(|&width| series.push(eased(coresets.data(), width, 0.0)));
    series.dedup_by(|a, b| std::ptr::eq(a.classes, b.classes) && a.cost == b.cost && a.decay == b.decay);
    series
}

/// The points with none beyond [`CLIP`], if any was.
fn clipped(classes: &[Data]) -> Option<Vec<Data>> {
    let mut clipped = classes.to_vec();
    for column in clipped.iter_mut().flat_map(|class| &mut class.x.columns) {
        column.iter_mut().for_each(|x| *x = x.clamp(-CLIP, CLIP));
    }
    (clipped != classes).then_some(clipped)
}
