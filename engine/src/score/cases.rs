//! Weighted cases with a model's outputs, and what follows from them: losses, the ROC, and the errors at each threshold.
//!
//! A world's cases are fixed nodes that cover it finely. Those of the user's own data are its points, each held out.

use super::rule::{ByClassAndChoice, Rule, share_among};
use super::{Quality, Score, empirical, miss, nodes, winners};
use crate::data::{Data, Outputs};
use crate::fit::{Model, predict};
use crate::numeric::vector;
use crate::task;
use crate::world::World;

/// An ROC keeps a point for each such step along it.
const ROC_STEP: f64 = 0.004;

pub struct Cases {
    pub outputs: Outputs,
    /// For each class, its share of all cases at each one.
    pub(super) mass: Outputs,
}

/// Means over the cases.
#[derive(Clone, Debug, PartialEq)]
pub struct Losses {
    /// For each class, the mean of (output − target)².
    pub brier: Vec<f64>,
    /// The mean of −ln(output of the true class). Infinite if any such output is 0 or less.
    pub log_loss: f64,
    pub error_rate: f64,
    /// The output that is largest in size.
    pub wildest: f64,
}

/// One class against the rest, ranked by that class's output.
pub struct Roc {
    /// The rates of false alarms and of hits, from (0, 0) to (1, 1). Equal outputs make one straight step.
    pub points: Vec<[f64; 2]>,
    /// The chance that a case of the class outranks one of the rest. Ties count half.
    pub auc: f64,
    /// The class's share of all cases.
    pub prevalence: f64,
}

impl Cases {
    pub fn of_points(data: &Data, outputs: Outputs) -> Self {
        let mut mass = vec![vec![0.0; data.len()]; data.classes];
        data.y.iter().zip(&data.weight).enumerate().for_each(|(i, (&y, &weight))| mass[usize::from(y)][i] = weight);
        Self::new(outputs, mass)
    }

    pub async fn of_world(world: &World, model: &dyn Model, quality: Quality) -> Self {
        let (at, mass) = nodes::covering(world, model, quality).await;
        Self::new(predict(model, &at).await, mass)
    }

    /// The masses need only be in proportion.
    pub fn new(outputs: Outputs, mut mass: Outputs) -> Self {
        let total = mass.iter().map(|mass| vector::sum(mass)).sum::<f64>().max(f64::MIN_POSITIVE);
        mass.iter_mut().flatten().for_each(|mass| *mass /= total);
        Cases { outputs, mass }
    }

    pub fn losses(&self) -> Losses {
        let totals = empirical::totals(&self.mass);
        let wildest = self.outputs.iter().flatten().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()));
        let mut losses = Losses {
            brier: Vec::new(),
            log_loss: 0.0,
            error_rate: self.error_rate(),
            wildest: wildest.unwrap_or_default(),
        };
        for (outputs, mass) in self.outputs.iter().zip(&self.mass) {
            let mut brier = 0.0;
            for ((output, &own), total) in outputs.iter().zip(mass).zip(&totals) {
                brier += own * (output - 1.0).powi(2) + (total - own) * output.powi(2);
                losses.log_loss -= if own > 0.0 { own * output.clamp(0.0, 1.0).ln() } else { 0.0 };
            }
            losses.brier.push(brier);
        }
        losses
    }

    fn error_rate(&self) -> f64 {
        let missed = |i: usize| {
            let winners = winners(&self.outputs, i);
            self.mass.iter().enumerate().map(|(class, mass)| mass[i] * miss(winners, class)).sum::<f64>()
        };
        (0..self.mass[0].len()).map(missed).sum()
    }

    /// Of a world's cases: for a class, the mean of P (1 − P).
    pub fn noise(&self, class: usize) -> f64 {
        let cases = self.mass[class].iter().zip(empirical::totals(&self.mass)).filter(|&(_, total)| total > 0.0);
        cases.map(|(own, total)| own * (1.0 - own / total)).sum()
    }

    /// Of a world's cases, where each class's share of a case's mass is its posterior.
    pub fn score(&self) -> Score {
        let totals = empirical::totals(&self.mass);
        let distance = |(outputs, mass): (&Vec<f64>, &Vec<f64>)| {
            let cases = outputs.iter().zip(mass).zip(&totals).filter(|&(_, &total)| total > 0.0);
            cases.map(|((output, own), total)| total * (output - own / total).powi(2)).sum::<f64>().sqrt()
        };
        Score { distance: self.outputs.iter().zip(&self.mass).map(distance).collect(), error_rate: self.error_rate() }
    }

    /// For each case, the best choices as a set of bits.
    pub fn choices(&self, rule: &Rule) -> Vec<u8> {
        let utilities = rule.utilities(&self.outputs);
        (0..utilities[0].len()).map(|i| winners(&utilities, i)).collect()
    }

    pub fn confusion(&self, choices: &[u8], rule: &Rule) -> ByClassAndChoice {
        let mut confusion = vec![vec![0.0; rule.choices()]; self.mass.len()];
        for (i, &chosen) in choices.iter().enumerate() {
            for (row, mass) in confusion.iter_mut().zip(&self.mass).filter(|(_, mass)| mass[i] > 0.0) {
                share_among(chosen, mass[i], row);
            }
        }
        confusion
    }

    /// For each class. None where it has no cases, or all of them.
    pub async fn rocs(&self) -> Vec<Option<Roc>> {
        let mut rocs = Vec::new();
        for class in 0..self.mass.len() {
            rocs.push(self.roc(class));
            task::yield_if_due().await;
        }
        rocs
    }

    fn roc(&self, class: usize) -> Option<Roc> {
        let others: Vec<_> = (0..self.mass.len()).map(|other| f64::from(other != class)).collect();
        let sides = [&vector::combination(&others, &self.mass), &self.mass[class]];
        let totals = sides.map(|mass| vector::sum(mass));
        if totals.contains(&0.0) {
            return None;
        }
        let outputs = &self.outputs[class];
        let mut roc = Roc { points: vec![[0.0; 2]], auc: 0.0, prevalence: totals[1] };
        let mut here = [0.0; 2];
        for tied in vector::order(outputs).chunk_by(|&a, &b| outputs[a] == outputs[b]).rev() {
            let step = [0, 1].map(|side| tied.iter().map(|&i| sides[side][i]).sum::<f64>() / totals[side]);
            let last = roc.points[roc.points.len() - 1];
            if here != last && here[0] + here[1] + step[0] + step[1] > last[0] + last[1] + ROC_STEP {
                roc.points.push(here);
            }
            roc.auc += step[0] * (here[1] + step[1] / 2.0);
            here = [here[0] + step[0], here[1] + step[1]];
        }
        roc.points.push([1.0; 2]);
        Some(roc)
    }

    /// Of two classes: how often each is mistaken for the other, when class 1 is chosen where (1 − t) g₁ > t g₀.
    pub fn errors_at(&self, t: f64) -> [f64; 2] {
        let mut errors = [0.0; 2];
        for (i, (g0, g1)) in self.outputs[0].iter().zip(&self.outputs[1]).enumerate() {
            let lead = (1.0 - t) * g1 - t * g0;
            let is_tie = lead.abs() <= 1e-13 * (t * g0).abs();
            let says_one = if is_tie { 0.5 } else { f64::from(lead > 0.0) };
            errors[0] += says_one * self.mass[0][i];
            errors[1] += (1.0 - says_one) * self.mass[1][i];
        }
        errors
    }
}
