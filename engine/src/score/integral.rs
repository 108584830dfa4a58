//! Integrals of a model over the known densities. The plane is a stack of lines, so both share one piece of code.

use super::regions::Regions;
use super::{Quality, Rule};
use crate::data::{Outputs, Points};
use crate::fit::{Model, predict};
use crate::numeric::quadrature::{self, Effort};
use crate::task::Task;
use crate::world::World;

struct Plan {
    /// The first panels' width, and how far they go, in standard deviations.
    step: f64,
    reach: f64,
    /// Of more of a model's landmarks than this, only evenly spaced ones are kept.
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

/// For each class the mean of `loss(output, posterior)`, and with them how often each choice is made.
pub struct Integral<'a> {
    world: &'a World,
    model: &'a dyn Model,
    loss: fn(f64, f64) -> f64,
    /// Without one, the largest output is chosen.
    rule: Option<&'a Rule>,
    plan: &'static Plan,
    landmarks: Vec<Vec<f64>>,
}

impl<'a> Integral<'a> {
    pub fn new(world: &'a World, model: &'a dyn Model, loss: fn(f64, f64) -> f64, quality: Quality) -> Self {
        let plan = match (world.features(), quality) {
            (1, _) => &LINE,
            (_, Quality::Final | Quality::Fine) => &PLANE,
            (_, Quality::Draft) => &PLANE_DRAFT,
        };
        let along = |axis| {
            let all = if plan.most_landmarks > 0 { model.landmarks(axis) } else { Vec::new() };
            all.iter().copied().step_by(all.len().div_ceil(plan.most_landmarks.max(1)).max(1)).collect()
        };
        Integral { world, model, loss, rule: None, plan, landmarks: (0..world.features()).map(along).collect() }
    }

    pub fn under(self, rule: &'a Rule) -> Self {
        Integral { rule: Some(rule), ..self }
    }

    /// Each class's mean loss; and then the confusion table row by row or, without a rule, the error rate alone.
    pub fn over_world(&self) -> Task<'_, (Vec<f64>, Vec<f64>)> {
        Box::pin(async {
            let mut losses = match self.world.features() {
                1 => self.along_line(self.world, None).await,
                _ => self.over_plane().await,
            };
            let decisions = losses.split_off(self.world.classes.len());
            (losses, decisions)
        })
    }

    async fn over_plane(&self) -> Vec<f64> {
        let lines = async |heights: &[f64]| {
            let mut values = Vec::new();
            for &height in heights {
                let (slice, density) = self.world.slice(height);
                let totals = self.along_line(&slice.without_negligible(), Some(height)).await;
                values.resize(totals.len(), Vec::new());
                values.iter_mut().zip(totals).for_each(|(values, total)| values.push(total * density));
            }
            values
        };
        quadrature::integrate(&self.edges(self.world, 1), self.plan.effort, lines).await
    }

    /// `line` is the world, or its slice at `height`.
    async fn along_line(&self, line: &World, height: Option<f64>) -> Vec<f64> {
        let outputs_at = async |x: &[f64]| {
            let columns = [Some(x.to_vec()), height.map(|height| vec![height; x.len()])];
            predict(self.model, &Points { columns: columns.into_iter().flatten().collect() }).await
        };
        let mut regions = Regions::default();
        let losses = async |x: &[f64]| {
            let mut outputs = outputs_at(x).await;
            regions.note(x, &self.utilities(&outputs));
            let (posterior, density) = line.posterior_and_density(&Points::on_line(x.to_vec()));
            for (outputs, posterior) in outputs.iter_mut().zip(posterior) {
                let values = outputs.iter_mut().zip(posterior).zip(&density);
                values.for_each(|((value, posterior), density)| *value = (self.loss)(*value, posterior) * density);
            }
            outputs
        };
        let mut totals = quadrature::integrate(&self.edges(line, 0), self.plan.effort, losses).await;
        let choices = self.rule.map_or(line.classes.len(), Rule::choices);
        let utilities_at = async |x: &[f64]| self.utilities(&outputs_at(x).await);
        let mut confusion = regions.confusion(line, choices, self.plan.bisections, utilities_at).await;
        if self.rule.is_none() {
            confusion.iter_mut().enumerate().for_each(|(class, row)| row[class] = 0.0);
            confusion = vec![vec![confusion.iter().flatten().sum()]];
        }
        totals.extend(confusion.concat());
        totals
    }

    fn utilities(&self, outputs: &Outputs) -> Outputs {
        self.rule.map_or_else(|| outputs.clone(), |rule| rule.utilities(outputs))
    }

    fn edges(&self, world: &World, axis: usize) -> Vec<f64> {
        let mut edges = world.edges(axis, self.plan.step, self.plan.reach);
        edges.extend(&self.landmarks[axis]);
        quadrature::sorted_edges(edges)
    }
}
