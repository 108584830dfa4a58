//! How close a model is to the truth, and what its choices cost.

mod cases;
pub mod empirical;
mod integral;
pub mod nodes;
mod regions;
mod reliability;
mod rule;

pub use cases::{Cases, Losses, Roc};
pub use reliability::{Pool, Reliability};
pub use rule::{ByClassAndChoice, Rule};

use crate::data::Outputs;
use crate::fit::Model;
use crate::world::World;
use integral::Integral;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Score {
    /// For each class, the root mean square of output − posterior under p(x).
    pub distance: Vec<f64>,
    /// How often the largest output is the wrong class, with ties shared equally.
    pub error_rate: f64,
}

/// What no fit can do better than.
#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    /// For each class, ∫ P (1 − P) p.
    pub noise: Vec<f64>,
    pub bayes_error: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    /// Good to two or three digits in the plane, for the frames of a drag.
    Draft,
    Final,
    /// The same, with finer cases on the line. Slices need them where the output rises and falls.
    Fine,
}

impl Quality {
    pub fn for_slices(self) -> Self {
        if self == Quality::Draft { self } else { Quality::Fine }
    }
}

fn squared_gap(output: f64, posterior: f64) -> f64 {
    (output - posterior).powi(2)
}

/// Scores one model. The world's cases are slow to find, so all the scores that need them share one set.
pub struct Scorer<'a> {
    world: &'a World,
    model: &'a dyn Model,
    quality: Quality,
    cases: Option<Cases>,
}

impl<'a> Scorer<'a> {
    pub fn new(world: &'a World, model: &'a dyn Model, quality: Quality) -> Self {
        Scorer { world, model, quality, cases: None }
    }

    pub async fn cases(&mut self) -> &Cases {
        let cases = match self.cases.take() {
            Some(cases) => cases,
            None => Cases::of_world(self.world, self.model, self.quality).await,
        };
        self.cases.insert(cases)
    }

    pub async fn score(&mut self) -> Score {
        if nodes::are_needed(self.world, self.model) {
            return self.cases().await.score();
        }
        let (squares, errors) = Integral::new(self.world, self.model, squared_gap, self.quality).over_world().await;
        Score { distance: squares.into_iter().map(f64::sqrt).collect(), error_rate: errors[0] }
    }

    /// The joint probability of each class and each of a rule's choices.
    pub async fn confusion(&mut self, rule: &Rule) -> ByClassAndChoice {
        let shares = if nodes::are_needed(self.world, self.model) {
            let cases = self.cases().await;
            cases.confusion(&cases.choices(rule), rule).concat()
        } else {
            // The distance is not wanted, but its nodes gather wherever the model changes quickly.
            Integral::new(self.world, self.model, squared_gap, self.quality).under(rule).over_world().await.1
        };
        // A draft's grid leaves out a little of the tails.
        let total = shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        shares.chunks(rule.choices()).map(|row| row.iter().map(|share| share / total).collect()).collect()
    }
}

pub async fn score(world: &World, model: &dyn Model, quality: Quality) -> Score {
    Scorer::new(world, model, quality).score().await
}

pub async fn floor(world: &World, quality: Quality) -> Floor {
    if nodes::are_needed(world, world) {
        let cases = Cases::of_world(world, world, quality).await;
        let noise = (0..world.classes.len()).map(|class| cases.noise(class)).collect();
        return Floor { noise, bayes_error: cases.score().error_rate };
    }
    let variance = |_, posterior: f64| posterior * (1.0 - posterior);
    let (noise, errors) = Integral::new(world, world, variance, quality).over_world().await;
    Floor { noise, bayes_error: errors[0] }
}

/// For each class, the mean of (output − target)² over the world, where the target is 1 with the posterior's probability.
pub async fn squared_error(world: &World, model: &dyn Model) -> Vec<f64> {
    if nodes::are_needed(world, model) {
        return Cases::of_world(world, model, Quality::Final).await.losses().brier;
    }
    let loss = |output: f64, posterior: f64| posterior * (output - 1.0).powi(2) + (1.0 - posterior) * output.powi(2);
    Integral::new(world, model, loss, Quality::Final).over_world().await.0
}

/// The classes whose output at one point is the largest, as a set of bits.
pub fn winners(outputs: &Outputs, point: usize) -> u8 {
    let largest = outputs.iter().map(|class| class[point]).fold(f64::MIN, f64::max);
    // Outputs that are equal in exact arithmetic can differ in their last bits.
    let least_tie = largest - 1e-13 * largest.abs();
    outputs.iter().enumerate().fold(0, |set, (class, outputs)| set | u8::from(outputs[point] >= least_tie) << class)
}

/// The first of the [`winners`]. Outputs of NaN have none, and give any class.
pub fn leader(outputs: &Outputs, point: usize) -> usize {
    winners(outputs, point).trailing_zeros() as usize % outputs.len()
}

/// How far from one point to another, as a share of the way, the first's leader gives way to the second's.
pub fn crossing(outputs: &Outputs, from: usize, to: usize) -> f64 {
    let [old, new] = [from, to].map(|point| &outputs[leader(outputs, point)]);
    let [before, after] = [from, to].map(|point| old[point] - new[point]);
    if before > after { (before / (before - after)).clamp(0.0, 1.0) } else { 0.5 }
}

/// The chance of missing `class` when choosing at random among `winners`.
pub fn miss(winners: u8, class: usize) -> f64 {
    if winners >> class & 1 == 1 { 1.0 - 1.0 / f64::from(winners.count_ones()) } else { 1.0 }
}
