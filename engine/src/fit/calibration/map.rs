//! From each class's score to its probability.

use super::Calibration;
use super::isotonic::Isotonic;
use super::scaling::{self, Line};
use crate::data::{Data, Outputs};
use crate::format;
use crate::numeric::vector;
use crate::task;

/// Some points, and a list of their scores for each of the classes that are present.
pub struct Sample<'a> {
    pub data: &'a Data,
    pub present: &'a [usize],
    pub scores: Outputs,
}

pub enum Map {
    /// One for each class against the rest. Their outputs are scaled to sum to one.
    Sigmoids(Vec<Line>),
    Isotonic(Vec<Isotonic>),
    /// The softmax of the scores times this, which is 1 / the temperature.
    Softmax(f64),
}

impl Sample<'_> {
    /// For each of some groups of classes, the weight that each point gives it.
    ///
    /// With `smoothing`, Platt's targets stop short of 1 by 1 / (n + 2), for a group of n points. So there is always
    /// an optimum.
    fn targets(&self, groups: usize, group_of: impl Fn(usize) -> usize, smoothing: bool) -> Outputs {
        let Data { y, weight, infinite, .. } = self.data;
        let mut totals = vec![0.0; groups];
        y.iter().zip(weight).for_each(|(&y, weight)| totals[group_of(y.into())] += weight);
        let target = |group: usize, y: u8| {
            let own = group_of(y.into());
            let doubt = if smoothing && !infinite { 1.0 / (totals[own] + 2.0) } else { 0.0 };
            if group == own { 1.0 - doubt } else { doubt / (groups - 1) as f64 }
        };
        (0..groups).map(|group| y.iter().zip(weight).map(|(&y, weight)| weight * target(group, y)).collect()).collect()
    }
}

impl Map {
    pub async fn learn(kind: Calibration, sample: Sample<'_>) -> Self {
        if kind == Calibration::Temperature {
            let index = |class: usize| sample.present.partition_point(|&other| other < class);
            return Map::Softmax(
                scaling::inverse_temperature(&sample.scores, &sample.targets(sample.present.len(), index, true)).await,
            );
        }
        let mut sigmoids = Vec::new();
        let mut isotonic = Vec::new();
        for (&class, scores) in sample.present.iter().zip(&sample.scores) {
            let targets = sample.targets(2, |other| usize::from(other == class), kind == Calibration::Sigmoid);
            match kind {
                Calibration::Sigmoid => sigmoids.push(scaling::sigmoid(scores, &targets).await),
                _ => isotonic.push(Isotonic::new(scores, &targets[1], &sample.data.weight)),
            }
            task::yield_if_due().await;
        }
        if isotonic.is_empty() { Map::Sigmoids(sigmoids) } else { Map::Isotonic(isotonic) }
    }

    /// False if it ignores some class's score.
    pub fn rises(&self) -> bool {
        match self {
            Map::Sigmoids(lines) => lines.iter().all(|line| line.slope > 0.0),
            Map::Isotonic(maps) => maps.iter().all(|map| map.levels() > 1),
            Map::Softmax(factor) => *factor > 0.0,
        }
    }

    pub fn apply(&self, mut scores: Outputs) -> Outputs {
        for (class, values) in scores.iter_mut().enumerate() {
            match self {
                Map::Sigmoids(lines) => {
                    values
                        .iter_mut()
                        .for_each(|score| *score = -(lines[class].intercept + lines[class].slope * *score));
                    vector::exp(values);
                    values.iter_mut().for_each(|odds| *odds = 1.0 / (1.0 + odds.min(1e300)));
                }
                Map::Isotonic(maps) => values.iter_mut().for_each(|score| *score = maps[class].at(*score)),
                Map::Softmax(factor) => vector::rescale(values, 0.0, *factor),
            }
        }
        if let Map::Softmax(_) = self {
            vector::softmax(&mut scores);
            return scores;
        }
        // Where no class has any chance, all have the same.
        for i in vector::normalise(&mut scores).iter().enumerate().filter_map(|(i, &sum)| (sum == 0.0).then_some(i)) {
            let even = 1.0 / scores.len() as f64;
            scores.iter_mut().for_each(|outputs| outputs[i] = even);
        }
        scores
    }

    pub fn formula(&self, class: usize, score: &str) -> String {
        match self {
            Map::Sigmoids(lines) => {
                let sum = format::sum_of_terms([(lines[class].intercept, ""), (lines[class].slope, "s")]);
                format!("calibrated to 1 / (1 + exp(−({sum}))), where s is its {score}")
            }
            Map::Isotonic(maps) => {
                format!("calibrated by a rising map of {}", format::count(maps[class].levels(), "level"))
            }
            Map::Softmax(factor) => {
                format!("calibrated at a temperature of {}", format::significant(factor.recip(), 3))
            }
        }
    }
}
