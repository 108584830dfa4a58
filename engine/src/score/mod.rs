//! How close a model is to the truth. Every score is an integral over the known densities.
//!
//! The plane is integrated as a stack of lines, so both share one piece of code.

mod decisions;
pub mod empirical;

use crate::data::{Outputs, Points};
use crate::fit::{Model, predict};
use crate::numeric::quadrature::{self, Effort};
use crate::world::World;
use decisions::Decisions;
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
}

pub async fn score(world: &World, model: &dyn Model, quality: Quality) -> Score {
    let squared_gap = |output: f64, posterior: f64| (output - posterior).powi(2);
    let (squares, error_rate) = Integral::new(world, model, squared_gap, quality).over_world().await;
    Score { distance: squares.into_iter().map(f64::sqrt).collect(), error_rate }
}

pub async fn floor(world: &World, quality: Quality) -> Floor {
    let variance = |_, posterior: f64| posterior * (1.0 - posterior);
    let (noise, bayes_error) = Integral::new(world, world, variance, quality).over_world().await;
    Floor { noise, bayes_error }
}

/// For each class, the mean of (output − target)² over the world, where the target is 1 with the posterior's probability.
pub async fn squared_error(world: &World, model: &dyn Model) -> Vec<f64> {
    let loss = |output: f64, posterior: f64| posterior * (output - 1.0).powi(2) + (1.0 - posterior) * output.powi(2);
    Integral::new(world, model, loss, Quality::Final).over_world().await.0
}

struct Plan {
    /// The first panels' width, and how far they go, in standard deviations.
    step: f64,
    reach: f64,
    most_landmarks: usize,
    effort: Effort,
    /// How often the gap around a change of decision is halved.
    bisections: usize,
}

/// A polynomial of degree 20, squared, outweighs a Gaussian out to 11 standard deviations.
const LINE: Plan = Plan {
    step: 1.0,
    reach: 12.0,
    most_landmarks: usize::MAX,
    effort: Effort { tolerance: 1e-7, splits: 400 },
    bisections: 30,
};
const PLANE: Plan =
    Plan { step: 2.5, reach: 7.5, most_landmarks: 96, effort: Effort { tolerance: 1e-4, splits: 24 }, bisections: 14 };
const PLANE_DRAFT: Plan =
    Plan { step: 4.0, reach: 4.0, most_landmarks: 0, effort: Effort { tolerance: 1.0, splits: 0 }, bisections: 4 };

/// For each class the mean of `loss(output, posterior)`, and with them the error rate.
struct Integral<'a> {
    world: &'a World,
    model: &'a dyn Model,
    loss: fn(f64, f64) -> f64,
    plan: &'static Plan,
    landmarks: Vec<Vec<f64>>,
}

impl<'a> Integral<'a> {
    fn new(world: &'a World, model: &'a dyn Model, loss: fn(f64, f64) -> f64, quality: Quality) -> Self {
        let plan = match (world.features(), quality) {
            (1, _) => &LINE,
            (_, Quality::Final) => &PLANE,
            (_, Quality::Draft) => &PLANE_DRAFT,
        };
        let along = |axis| {
            let all = if plan.most_landmarks > 0 { model.landmarks(axis) } else { Vec::new() };
            all.iter().copied().step_by(all.len().div_ceil(plan.most_landmarks.max(1)).max(1)).collect()
        };
        Integral { world, model, loss, plan, landmarks: (0..world.features()).map(along).collect() }
    }

    async fn over_world(&self) -> (Vec<f64>, f64) {
        let mut totals = match self.world.features() {
            1 => self.along_line(self.world, None).await,
            _ => self.over_plane().await,
        };
        let error_rate = totals.pop().unwrap_or_default();
        (totals, error_rate)
    }

    async fn over_plane(&self) -> Vec<f64> {
        let lines = async |heights: &[f64]| {
            let mut values = vec![Vec::new(); self.world.classes.len() + 1];
            for &height in heights {
                let (slice, density) = self.world.slice(height);
                let totals = self.along_line(&slice.without_traces(), Some(height)).await;
                values.iter_mut().zip(totals).for_each(|(values, total)| values.push(total * density));
            }
            values
        };
        quadrature::integrate(&self.edges(self.world, 1), self.plan.effort, lines).await
    }

    /// `line` is the world, or its slice at `height`. The error rate comes last.
    async fn along_line(&self, line: &World, height: Option<f64>) -> Vec<f64> {
        let outputs_at = async |x: &[f64]| {
            let columns = [Some(x.to_vec()), height.map(|height| vec![height; x.len()])];
            predict(self.model, &Points { columns: columns.into_iter().flatten().collect() }).await
        };
        let mut decisions = Decisions::default();
        let losses = async |x: &[f64]| {
            let mut outputs = outputs_at(x).await;
            decisions.note(x, &outputs);
            let (posterior, density) = line.posterior_and_density(&Points::on_line(x.to_vec()));
            for (outputs, posterior) in outputs.iter_mut().zip(posterior) {
                let values = outputs.iter_mut().zip(posterior).zip(&density);
                values.for_each(|((value, posterior), density)| *value = (self.loss)(*value, posterior) * density);
            }
            outputs
        };
        let mut totals = quadrature::integrate(&self.edges(line, 0), self.plan.effort, losses).await;
        totals.push(decisions.error_rate(line, self.plan.bisections, outputs_at).await);
        totals
    }

    fn edges(&self, world: &World, axis: usize) -> Vec<f64> {
        let mut edges = world.edges(axis, self.plan.step, self.plan.reach);
        edges.extend(&self.landmarks[axis]);
        quadrature::sorted_edges(edges)
    }
}

/// The classes whose output at one point is the largest, as a set of bits.
pub fn winners(outputs: &Outputs, point: usize) -> u8 {
    let largest = outputs.iter().map(|class| class[point]).fold(f64::MIN, f64::max);
    // Outputs that are equal in exact arithmetic can differ in their last bits.
    let least_tie = largest - 1e-13 * largest.abs();
    outputs.iter().enumerate().fold(0, |set, (class, outputs)| set | u8::from(outputs[point] >= least_tie) << class)
}

/// The first of the [`winners`].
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
