//! Weighted cases with a model's outputs, and what follows from ranking them: the ROC, and the errors at each threshold.
//!
//! A world's cases are the cells of a fine grid. Those of the user's own data are its points, each held out.

use super::rule::{ByClassAndChoice, Rule, share_among};
use super::{Quality, winners};
use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{Model, predict};
use crate::numeric::{quadrature, vector};
use crate::task;
use crate::world::World;

/// How far the grid goes from each component, in standard deviations.
const REACH: f64 = 6.0;
/// An ROC keeps a point for each such step along it.
const ROC_STEP: f64 = 0.004;

pub struct Cases {
    pub outputs: Outputs,
    /// For each class, its share of all cases at each one.
    mass: Outputs,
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

    /// By the midpoint rule, whose error in an AUC falls as the square of the cells' width.
    pub async fn of_world(world: &World, model: &dyn Model, quality: Quality) -> Self {
        // The width of a cell in standard deviations, and the most cells along an axis.
        let grid = match (world.features(), quality) {
            (1, _) => (0.01, 4000),
            (_, Quality::Final) => (0.08, 220),
            (_, Quality::Draft) => (0.4, 40),
        };
        let landmarks: Vec<_> = (0..world.features()).map(|axis| model.landmarks(axis)).collect();
        let lines = match &landmarks[..] {
            [_, across] => cells(world, 1, across, grid),
            _ => vec![(0.0, 1.0)],
        };
        let mut at = Points::empty(world.features());
        let mut mass = vec![Vec::new(); world.classes.len()];
        for (height, thickness) in lines {
            let (line, density) = if world.features() == 1 { (world.clone(), 1.0) } else { world.slice(height) };
            let (x, widths): (Vec<_>, Vec<_>) =
                cells(&line.without_negligible(), 0, &landmarks[0], grid).into_iter().unzip();
            x.iter().for_each(|&x| at.push(Point::new(&[x, height][..world.features()])));
            for (mass, joint) in mass.iter_mut().zip(line.joint(&Points::on_line(x))) {
                mass.extend(joint.iter().zip(&widths).map(|(joint, width)| joint * width * density * thickness));
            }
            task::yield_if_due().await;
        }
        Self::new(predict(model, &at).await, mass)
    }

    fn new(outputs: Outputs, mut mass: Outputs) -> Self {
        let total = mass.iter().map(|mass| vector::sum(mass)).sum::<f64>().max(f64::MIN_POSITIVE);
        mass.iter_mut().flatten().for_each(|mass| *mass /= total);
        Cases { outputs, mass }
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

/// The middle and the width of each cell along an axis. Cells end where the model's outputs jump.
fn cells(world: &World, axis: usize, landmarks: &[f64], (step, most): (f64, usize)) -> Vec<(f64, f64)> {
    let wanted = world.edges(axis, 1.0, REACH).len() as f64 / step;
    let mut edges = world.edges(axis, (step * wanted / most as f64).clamp(step, 1.0), REACH);
    edges.extend(landmarks.iter().step_by(landmarks.len() / most + 1));
    quadrature::sorted_edges(edges).windows(2).map(|ends| (ends[0].midpoint(ends[1]), ends[1] - ends[0])).collect()
}
