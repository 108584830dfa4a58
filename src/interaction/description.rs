//! A curve or a map in words, for those who cannot see it.

use super::Lab;
use super::reshape::pixel_step;
use crate::results::{Decider, Trace};
use crate::words;
use engine::fit::Model;
use engine::format;
use engine::numeric::vector;

/// A rise or a fall of less than this is a ripple.
const LEAST_TURN: f64 = 0.1;

impl Lab {
    /// On the line, a curve's course and its boundaries. In the plane, how far its decisions are from the exact ones.
    pub(super) fn describe(&self, model: &dyn Model, trace: &Trace) -> String {
        // No one listens during a drag, and it has no time to spare.
        if self.is_pressed() {
            return String::new();
        }
        let [[low, high]] = self.scene.view.axes[..] else { return self.disagreement(trace).unwrap_or_default() };
        let place = |x: f64| format::to_step(x, pixel_step([low, high]));
        let x = &trace.at.columns[0];
        let values = &trace.outputs[self.scene.view.class];
        let turns = turns(values, &|i| model.covers(trace.at.get(i)));
        let course: Vec<_> = turns.iter().map(|&i| (values[i], place(x[i]))).collect();
        words::course(&course) + &words::boundaries(&trace.crossings.iter().copied().map(place).collect::<Vec<_>>())
    }

    /// In Decide, the confusion table and what follows from it.
    pub(super) fn describe_choices(&self) -> String {
        let Some(Decider { title, decided, .. }) = self.results.decider() else { return String::new() };
        let source = &self.scene.source;
        let class = self.scene.view.class;
        let counts = words::decide::counts(&decided.thousandths(), title.as_deref(), source);
        counts + " " + &words::decide::recall_and_precision(&decided.confusion, class, &source.class_name(class))
    }

    fn disagreement(&self, trace: &Trace) -> Option<String> {
        // For a moment, one of the two may be sharper than the other.
        let truth = self.results.truth().filter(|truth| truth.trace.quality == trace.quality)?;
        let mut differing = 0.0;
        for (i, density) in truth.density.iter().enumerate() {
            if truth.trace.leaders.get(i) != trace.leaders.get(i) {
                differing += density;
            }
        }
        let all = vector::sum(&truth.density);
        (all > 0.0).then(|| words::disagreement(differing / all))
    }
}

/// Where a curve starts, and where each of its rises and falls ends.
fn turns(values: &[f64], is_drawn: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let mut turns = Vec::new();
    let mut direction = 0.0;
    for i in (0..values.len()).filter(|&i| is_drawn(i)) {
        let Some(last) = turns.last_mut() else {
            turns.push(i);
            continue;
        };
        let change = values[i] - values[*last];
        if change * direction > 0.0 {
            *last = i;
        } else if change.abs() >= LEAST_TURN {
            direction = change.signum();
            turns.push(i);
        }
    }
    turns
}
