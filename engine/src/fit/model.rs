//! What a fitted model can be asked.

use crate::data::{BLOCK, Outputs, Point, Points};
use crate::error::{Cause, Result};
use crate::task;
use crate::world::World;
use std::any::Any;

/// Outputs saturate here, so that their squares can be summed.
const LARGEST_OUTPUT: f64 = 1e140;

pub trait Model: Any {
    /// May overflow to infinity, but is never NaN. Callers use [`predict`].
    fn outputs(&self, at: &Points) -> Outputs;

    /// One class's output as a line of mathematics, with the fitted numbers where they are few.
    fn formula(&self, class: usize) -> String;

    /// The model whose outputs this one transforms. It answers each question below that this one does not.
    fn inner(&self) -> Option<&dyn Model> {
        None
    }

    /// The model as it was before calibration, if it had any.
    fn uncalibrated(&self) -> Option<&dyn Model> {
        self.inner()?.uncalibrated()
    }

    /// For each class, the number that calibration should act on, where that is not the log odds of the outputs.
    fn scores(&self, _at: &Points) -> Option<Outputs> {
        None
    }

    /// Where along an axis the outputs jump, and a point on each side of any narrow bump.
    /// Integrals split their intervals there, and curves are sampled on both sides of them.
    fn landmarks(&self, axis: usize) -> Vec<f64> {
        self.inner().map_or(Vec::new(), |inner| inner.landmarks(axis))
    }

    /// Whether the outputs may jump at thousands of places, where an adaptive integral would never end.
    fn has_steps(&self) -> bool {
        self.inner().is_some_and(Model::has_steps)
    }

    /// False where the model has nothing of its own to say. Its curve has a gap there.
    fn covers(&self, at: Point) -> bool {
        self.inner().is_none_or(|inner| inner.covers(at))
    }

    /// The Gaussian kernels that a class's output is made of, if it is.
    fn kernels(&self, class: usize) -> Option<Kernels> {
        self.inner()?.kernels(class)
    }

    /// The value f whose levels −1 and 1 bound a class's margin, if the model has one.
    fn margin(&self, class: usize, at: &Points) -> Option<Vec<f64>> {
        self.inner()?.margin(class, at)
    }

    /// The densities that the model estimates on its way to the posterior, if it does.
    fn densities(&self, at: &Points) -> Option<Densities> {
        self.inner()?.densities(at)
    }
}

/// The exact posterior is a model too: the one that the others approximate.
impl Model for World {
    fn outputs(&self, at: &Points) -> Outputs {
        self.posterior(at)
    }

    fn formula(&self, _: usize) -> String {
        "P(c | x) = P(c) p(x | c) / p(x)".into()
    }
}

impl dyn Model {
    /// This model or one inside it, as that type.
    pub fn downcast<M: Model>(&self) -> Option<&M> {
        (self as &dyn Any).downcast_ref().or_else(|| self.inner()?.downcast())
    }
}

/// Σ weightᵣ exp(−‖(x − centerᵣ) / σ‖² / 2)
pub struct Kernels {
    pub centers: Points,
    pub weights: Vec<f64>,
    pub sigma: Point,
}

pub struct Densities {
    /// prior × density, for each class.
    pub joint: Outputs,
    /// An implicit pair's centered density.
    pub centered: Option<Vec<f64>>,
}

/// The formula of a sigmoid of `sum`, or else of a softmax.
pub fn probability_formula(sum: &str, is_sigmoid: bool) -> String {
    match is_sigmoid {
        true => format!("g(x) = 1 / (1 + exp(−({sum})))"),
        false => format!("g(x) = exp({sum}) / the sum of such terms for all classes"),
    }
}

/// Someone else's outputs: class 0's at each point, then class 1's, and so on.
pub fn checked_outputs(all: &[f64], at: &Points, classes: usize) -> Result<Outputs> {
    let mut outputs = vec![Vec::new(); classes];
    for (class, own) in outputs.iter_mut().enumerate() {
        for i in 0..at.len() {
            let Some(output) = all.get(class * at.len() + i).filter(|output| output.is_finite()) else {
                return Err(Cause::NotFinite { class, at: at.get(i).to_vec() }.of("The output"));
            };
            own.push(output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT));
        }
    }
    Ok(outputs)
}

/// A model's outputs, all finite.
pub async fn predict(model: &dyn Model, at: &Points) -> Outputs {
    let mut outputs = if at.len() <= BLOCK { model.outputs(at) } else { model.outputs(&at.slice(0..BLOCK)) };
    for start in (BLOCK..at.len()).step_by(BLOCK) {
        task::yield_if_due().await;
        let block = model.outputs(&at.slice(start..at.len().min(start + BLOCK)));
        outputs.iter_mut().zip(block).for_each(|(all, block)| all.extend(block));
    }
    for class in &mut outputs {
        class.iter_mut().for_each(|output| *output = output.clamp(-LARGEST_OUTPUT, LARGEST_OUTPUT));
    }
    outputs
}
