//! How the truth, the fits and the experiment share one frame's time.

use super::Results;
use super::external::External;
use super::live_fit::LiveFit;
use engine::numeric::vector;
use engine::task;
use std::time::Duration;
use web_time::Instant;

/// Every fit moves on, however many there are.
const MOST_FRAMES_MISSED: u32 = 4;
const LEAST_SLICE: Duration = Duration::from_micros(200);

impl Results {
    /// Works on the fits, and then on the experiment, for about that long. Returns whether there is more to do.
    pub fn advance(&mut self, budget: Duration) -> bool {
        let end = Instant::now() + budget;
        task::within(budget, || {
            self.truth.advance();
            self.sketch.advance();
        });
        if self.fits.iter().any(|live| live.is_busy(&self.inputs)) {
            self.advance_fits(budget, end);
            self.gather_reliability();
        }
        if self.is_fitting() {
            return true;
        }
        self.experiment.advance(until(end));
        self.experiment.is_busy()
    }

    fn advance_fits(&mut self, budget: Duration, end: Instant) {
        // A provider works meanwhile, so at rest its request should not wait for the other fits.
        let at_rest = self.inputs.at_rest;
        let is_quick = |live: &LiveFit| live.cost() < budget * 2 / 3 || (at_rest && live.external.is_some());
        // Quick fits go first, the quickest of them first, and may finish.
        // The slow ones share what is left, the longest passed over first.
        let turn = |live: &LiveFit| match is_quick(live) {
            true => live.cost().min(budget).as_secs_f64(),
            false => budget.as_secs_f64() + f64::from(MOST_FRAMES_MISSED - live.frames_missed),
        };
        let turns: Vec<_> = self.fits.iter().map(turn).collect();
        let mut waiting = self.fits.iter().filter(|live| live.is_busy(&self.inputs)).count() as u32;
        for index in vector::order(&turns) {
            let live = &mut self.fits[index];
            if !live.is_busy(&self.inputs) {
                continue;
            }
            // A quick fit may overrun the budget by half, rather than be a frame late.
            let slice = if is_quick(live) { until(end + budget / 2) } else { until(end) / waiting };
            waiting -= 1;
            // No step is shorter than a millisecond or so, and a drag has no time for one of each of many fits.
            if slice.is_zero() && !self.inputs.at_rest && live.frames_missed < MOST_FRAMES_MISSED {
                live.frames_missed += 1;
            } else {
                live.frames_missed = 0;
                self.fitting_time += live.advance(&self.inputs, slice.max(LEAST_SLICE));
            }
        }
    }

    fn is_fitting(&self) -> bool {
        let is_awaited =
            |live: &LiveFit| live.is_busy(&self.inputs) && !live.external.as_ref().is_some_and(External::is_overdue);
        self.truth.is_busy() || self.sketch.is_busy() || self.fits.iter().any(is_awaited)
    }
}

fn until(end: Instant) -> Duration {
    end.saturating_duration_since(Instant::now())
}
