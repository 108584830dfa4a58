//! EM run to convergence, accelerated by SQUAREM (Varadhan and Roland, 2008).

use super::family::Family;
use super::steps::Iterate;
use crate::data::moments::Moments;
use crate::data::{Data, classes};
use nalgebra::{Matrix2, Vector2, Vector6};

/// A limit on each run's steps × points × components.
const MAX_WORK: usize = 200_000_000;

/// A run has converged when a step gains less than `tolerance` in mean log-likelihood. One that takes long is on a
/// ridge of nearly equal fits, so the tolerance grows by a fifth with each step, up to `max_tolerance`.
#[derive(Clone, Copy)]
pub struct Stopping {
    pub tolerance: f64,
    pub max_tolerance: f64,
    pub steps: usize,
}

pub struct Squarem<'a> {
    family: Family,
    classes: &'a [Data],
    pub current: Iterate,
    pub stopping: Stopping,
    pub has_converged: bool,
    /// The moments before each plain step since the last extrapolation.
    history: Vec<Vec<Moments>>,
    max_length: f64,
    steps_left: usize,
}

impl<'a> Squarem<'a> {
    pub fn new(family: Family, classes: &'a [Data], start: Iterate, stopping: Stopping) -> Self {
        Squarem {
            family,
            classes,
            // The start's likelihood may be that of other points.
            current: Iterate { log_likelihood: f64::NEG_INFINITY, ..start },
            stopping,
            has_converged: false,
            history: Vec::new(),
            max_length: 4.0,
            steps_left: stopping.steps.min(MAX_WORK / (1 + classes::size(classes) * family.components)),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_converged || self.steps_left == 0
    }

    /// A gain in log-likelihood that is too small to count.
    pub fn negligible_gain(&self) -> f64 {
        self.stopping.tolerance * self.current.moments.iter().map(|moments| moments.mass).sum::<f64>()
    }

    /// Every third step starts from an extrapolation, and is kept only if the likelihood has not fallen.
    pub async fn step(&mut self) {
        if let [first, second] = &self.history[..] {
            let (moments, length) = self.extrapolate(first, second, &self.current.moments);
            let ahead = Iterate::from_moments(&self.family, moments, &self.current.estimate).await;
            let next = ahead.next(&self.family, self.classes).await;
            if next.log_likelihood >= self.current.log_likelihood {
                self.current = next;
                self.max_length = self.max_length.max(4.0 * length);
            } else {
                self.max_length = f64::max(length / 4.0, 2.0);
            }
            self.history.clear();
        } else {
            let next = self.current.next(&self.family, self.classes).await;
            self.has_converged = next.log_likelihood - self.current.log_likelihood < self.negligible_gain();
            let last = std::mem::replace(&mut self.current, next);
            self.history.extend(last.log_likelihood.is_finite().then_some(last.moments));
        }
        self.stopping.tolerance = self.stopping.max_tolerance.min(1.2 * self.stopping.tolerance);
        // An ill-conditioned M step is slow, and counts as several steps.
        self.steps_left = self.steps_left.saturating_sub(1 + self.current.estimate.newton_steps / 8 * 2);
    }

    /// From three successive θ with first difference r and second difference v: θ₀ + 2α r + α² v, and α = ‖r‖ / ‖v‖.
    fn extrapolate(&self, first: &[Moments], second: &[Moments], third: &[Moments]) -> (Vec<Moments>, f64) {
        let differences = |i: usize| {
            let r = parameters(&second[i]) - parameters(&first[i]);
            (r, parameters(&third[i]) - parameters(&second[i]) - r)
        };
        let mut r_squared = 0.0;
        let mut v_squared = 1e-300;
        for (i, moments) in third.iter().enumerate().filter(|(_, moments)| moments.mass > 1e-9) {
            // In these units the norm is close to that of the Fisher information.
            let sd = moments.sd() + self.family.floor;
            let units = Vector6::new(moments.mass, sd.x, sd.y, sd.x * sd.x, sd.x * sd.y, sd.y * sd.y);
            let (r, v) = differences(i);
            r_squared += moments.mass * r.component_div(&units).norm_squared();
            v_squared += moments.mass * v.component_div(&units).norm_squared();
        }
        let length = (r_squared / v_squared).sqrt().min(self.max_length).max(1.0);
        let mut ahead = third.to_vec();
        for (i, moments) in ahead.iter_mut().enumerate() {
            let (r, v) = differences(i);
            let [mass, x, y, xx, xy, yy] = (parameters(&first[i]) + length * (2.0 * r + length * v)).into();
            // A component that would be nearly emptied or flattened stays as it is.
            let old = moments.covariance;
            let keeps_volume = xx * yy - xy * xy >= 0.1 * (old.m11 * old.m22 - old.m12 * old.m12);
            if mass > 0.1 * moments.mass && xx >= 0.1 * old.m11 && keeps_volume {
                *moments = Moments { mass, mean: Vector2::new(x, y), covariance: Matrix2::new(xx, xy, xy, yy) };
            }
        }
        (ahead, length)
    }
}

fn parameters(Moments { mass, mean, covariance }: &Moments) -> Vector6<f64> {
    Vector6::new(*mass, mean.x, mean.y, covariance.m11, covariance.m12, covariance.m22)
}
