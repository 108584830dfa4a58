//! The Bayes decision rule: choose what has the least expected loss, taking the outputs for probabilities.

use crate::data::Outputs;
use crate::numeric::vector;

/// `[k][j]` is for class k and choice j. A last column, past the classes, is for "don't know".
pub type ByClassAndChoice = Vec<Vec<f64>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub loss: ByClassAndChoice,
}

impl Rule {
    pub fn choices(&self) -> usize {
        self.loss[0].len()
    }

    /// For each choice j, −Σₖ gₖ loss[k][j] at each point. The largest wins, as among outputs.
    pub fn utilities(&self, outputs: &Outputs) -> Outputs {
        let utility = |choice: usize| {
            let gains: Vec<_> = self.loss.iter().map(|losses| -losses[choice]).collect();
            vector::combination(&gains, outputs)
        };
        (0..self.choices()).map(utility).collect()
    }

    /// The mean loss, from the joint probability of each class and choice.
    pub fn risk(&self, confusion: &ByClassAndChoice) -> f64 {
        self.loss.iter().zip(confusion).map(|(losses, shares)| vector::dot(losses, shares)).sum()
    }

    /// Of two classes, what a false alarm and a miss of `class` cost beyond the right choice.
    pub fn regrets(&self, class: usize) -> [f64; 2] {
        [1 - class, class].map(|truth| self.loss[truth][1 - truth] - self.loss[truth][truth])
    }

    /// Of two classes, the probability of `class` above which it is chosen over the other.
    /// None where a mistake costs less than the right choice, or no mistake costs more.
    pub fn threshold(&self, class: usize) -> Option<f64> {
        let [false_alarm, miss] = (self.loss.len() == 2).then(|| self.regrets(class))?;
        (false_alarm.min(miss) >= 0.0 && false_alarm + miss > 0.0).then(|| false_alarm / (false_alarm + miss))
    }

    /// The regrets that put the threshold at t, between 0 and 1. The lesser stays what it is now.
    pub fn regrets_at(&self, class: usize, t: f64) -> [f64; 2] {
        let unit = self.regrets(class).into_iter().filter(|&regret| regret > 0.0).reduce(f64::min).unwrap_or(1.0);
        [t, 1.0 - t].map(|share| unit * share / t.min(1.0 - t))
    }

    /// Of two classes, the probabilities of `class` between which "don't know" is best, if it ever is (Chow's rule).
    pub fn doubt(&self, class: usize) -> Option<[f64; 2]> {
        let reject = *self.loss[0].get(2).filter(|_| self.loss.len() == 2)?;
        let [mut low, mut high] = [0.0f64, 1.0];
        for choice in 0..2 {
            // The choice's expected loss, less that of rejecting, is a line from probability 0 to 1.
            let [at_zero, at_one] = [1 - class, class].map(|truth| self.loss[truth][choice] - reject);
            match (at_zero > 0.0, at_one > 0.0) {
                (true, true) => {}
                (false, true) => low = low.max(at_zero / (at_zero - at_one)),
                (true, false) => high = high.min(at_zero / (at_zero - at_one)),
                (false, false) => return None,
            }
        }
        (low < high).then_some([low, high])
    }
}

/// Adds a mass to a row of a confusion table, shared equally among a set of tied choices.
pub fn share_among(winners: u8, mass: f64, row: &mut [f64]) {
    for choice in (0..row.len()).filter(|choice| winners >> choice & 1 == 1) {
        row[choice] += mass / f64::from(winners.count_ones());
    }
}
