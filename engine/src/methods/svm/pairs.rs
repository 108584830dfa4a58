//! A machine for each pair of classes. One class against the rest would lose a class that lies between others.

use super::machine::{Machine, Trainer};
use crate::data::{Data, Outputs, Points};
use crate::fit::Job;
use crate::numeric::vector;

#[derive(Default)]
pub struct OneAgainstOne {
    /// The classes that have points.
    pub classes: Vec<u8>,
    pub pairs: Vec<Machine>,
}

impl OneAgainstOne {
    pub async fn train(trainer: &mut Trainer, data: &Data, classes: &[u8], tolerance: f64, job: &Job) -> Self {
        let mut pairs = Vec::new();
        for (i, &first) in classes.iter().enumerate() {
            for &second in &classes[i + 1..] {
                job.reached(pairs.len() as f64 / (classes.len() * (classes.len() - 1) / 2) as f64);
                pairs.push(trainer.train(data, [first, second], tolerance).await);
            }
        }
        OneAgainstOne { classes: classes.to_vec(), pairs }
    }

    /// A class's machines, each with the sign that makes its f positive for that class.
    pub fn machines_of(&self, class: usize) -> impl Iterator<Item = (f64, &Machine)> {
        self.pairs.iter().filter_map(move |pair| Some((pair.sign_for(class as u8)?, pair)))
    }

    /// For each of the classes, scikit-learn's `decision_function`. That is ±f for two classes. For more it is a class's
    /// votes, with the sum of its f squeezed into ±⅓ to break ties.
    pub fn scores(&self, at: &Points) -> Outputs {
        let values = self.values(at);
        let score = |&class: &u8| {
            let mut scores = self.sum_for(class, &values);
            if self.pairs.len() == 1 {
                return scores;
            }
            scores.iter_mut().for_each(|sum| *sum /= 3.0 * (sum.abs() + 1.0));
            for (pair, values) in self.pairs.iter().zip(&values) {
                let winners = values.iter().map(|&f| pair.classes[usize::from(f > 0.0)]);
                scores.iter_mut().zip(winners).for_each(|(score, winner)| *score += f64::from(winner == class));
            }
            scores
        };
        self.classes.iter().map(score).collect()
    }

    /// For each of the classes, the mean of (1 + f) / 2 over its machines.
    pub fn outputs(&self, at: &Points) -> Outputs {
        let values = self.values(at);
        let machines = self.classes.len() as f64 - 1.0;
        let mut outputs: Outputs = self.classes.iter().map(|&class| self.sum_for(class, &values)).collect();
        outputs.iter_mut().for_each(|sums| vector::rescale(sums, -machines, 0.5 / machines));
        outputs
    }

    fn values(&self, at: &Points) -> Outputs {
        self.pairs.iter().map(|machine| machine.scores(at)).collect()
    }

    fn sum_for(&self, class: u8, values: &Outputs) -> Vec<f64> {
        let signs: Vec<_> = self.pairs.iter().map(|pair| pair.sign_for(class).unwrap_or(0.0)).collect();
        vector::combination(&signs, values)
    }
}
