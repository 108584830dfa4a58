//! Newton's method on the likelihood, made safe against far points and separated classes.

use super::likelihood::{Evaluation, Likelihood};
use super::{Logistic, PENALTY};
use crate::fit::{Concern, Job};
use crate::numeric::vector::{self, norm};

/// A far point costs a pass for each factor of e in its largest term, and there can be 140 of those.
const MOST_PASSES: usize = 500;

/// Moves the model's weights, at which `current` was evaluated, to the least loss, or says why it could not.
pub async fn minimise(
    job: &Job,
    likelihood: &Likelihood<'_>,
    model: &mut Logistic,
    mut current: Evaluation,
) -> Option<Concern> {
    let total_weight = vector::sum(&job.data.weight);
    let is_unpenalised = job.settings.number(&PENALTY) == 0.0;
    let mut passes = 0;
    let mut latest_passes = 1;
    while passes < MOST_PASSES {
        // Every point is then all but certain of its own class.
        if is_unpenalised && current.misfit < 1e-8 && current.misfit < 1e-8 * vector::range(&job.data.weight)[0] {
            return Some(Concern::Separated);
        }
        let step = current.newton_step();
        let stepped = vector::plus(&model.weights, 1.0, &step);
        let decrement = -vector::dot(&current.gradient, &step);
        // While a far point holds the steps back, Newton's decrement is tiny but the gradient is not.
        if decrement <= 1e-10 * current.misfit && norm(&current.gradient) <= 1e-4 * total_weight {
            // At an optimum the steps shrink with the decrement. Where classes only touch, they do not.
            let diverges = is_unpenalised && norm(&step) > 1e-3 * norm(&stepped).max(1.0);
            // The last step needs no pass to check it, unless it is enough to throw a far point to the wrong side.
            if likelihood.largest_norm * norm(&step) < 1.0 || likelihood.at(&stepped).await.loss <= 1.001 * current.loss
            {
                model.weights = stepped;
            }
            return diverges.then_some(Concern::Separated);
        }
        if stepped == model.weights {
            break;
        }
        job.passed(latest_passes as f64, || Logistic { weights: stepped, ..model.clone() }).await;
        (model.weights, current, latest_passes) = line_search(likelihood, &model.weights, &current, &step).await;
        passes += latest_passes;
    }
    Some(Concern::NotConverged)
}

/// Takes the whole step if that lowers the loss. Otherwise a far point crosses to the wrong side on the way, and the
/// loss rises steeply there. Bisection then finds a length just short of that, at which Wolfe's curvature condition
/// holds, so that the next Hessian includes the point. Returns the weights, their evaluation, and the passes made.
async fn line_search(
    likelihood: &Likelihood<'_>,
    from: &[f64],
    start: &Evaluation,
    step: &[f64],
) -> (Vec<f64>, Evaluation, usize) {
    // The loss is known to fall at the length `low`, and not to at `high`.
    let mut low = 0.0;
    let mut high = 1.0;
    let mut length = 1.0;
    let mut passes = 0;
    loop {
        let weights = vector::plus(from, length, step);
        let trial = likelihood.at(&weights).await;
        passes += 1;
        let slope = vector::dot(&trial.gradient, step);
        // The loss is convex, so a slope that is still downhill proves a fall, even one that rounding hides.
        // But if the loss has doubled, it is the slope that rounding has spoilt.
        let has_fallen = trial.loss <= start.loss * if slope <= 0.0 { 2.0 } else { 1.0 + 1e-13 };
        let has_levelled = slope >= 0.9 * vector::dot(&start.gradient, step);
        if (has_fallen && (has_levelled || length == low || length == 1.0)) || length == 0.0 {
            return (weights, trial, passes);
        }
        if has_fallen {
            low = length;
        } else {
            high = length;
        }
        length = if passes > 100 || high - low < 1e-15 * high {
            low
        } else if low > 0.0 || trial.loss < 500.0 * start.loss {
            low.midpoint(high)
        } else {
            1e-3 * high
        };
    }
}
