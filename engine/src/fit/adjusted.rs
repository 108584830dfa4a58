//! Any model, corrected from the priors that it was trained on to others (Saerens, Latinne and Decaestecker, 2002).

use super::{Densities, Model};
use crate::data::{Outputs, Points};
use crate::format;
use std::rc::Rc;

#[derive(Clone)]
pub struct PriorShift {
    pub training: Vec<f64>,
    pub world: Vec<f64>,
}

impl PriorShift {
    /// World prior / training prior. A class that training never saw has no output to correct.
    fn factor(&self, class: usize) -> f64 {
        if self.training[class] > 0.0 { (self.world[class] / self.training[class]).min(1e100) } else { 0.0 }
    }
}

pub struct Adjusted {
    pub model: Rc<dyn Model>,
    pub shift: PriorShift,
}

impl Model for Adjusted {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut outputs = self.model.outputs(at);
        for i in 0..at.len() {
            let mut total = 0.0;
            for (class, outputs) in outputs.iter_mut().enumerate() {
                outputs[i] = outputs[i].clamp(0.0, 1e100) * self.shift.factor(class);
                total += outputs[i];
            }
            // Where no output is positive, the priors are all that is known.
            for (outputs, &prior) in outputs.iter_mut().zip(&self.shift.world) {
                outputs[i] = if total == 0.0 { prior } else { outputs[i] / total };
            }
        }
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let factors: Vec<_> =
            (0..self.shift.world.len()).map(|k| format::significant(self.shift.factor(k), 3)).collect();
        format!("{}; then the classes’ outputs × ({}), and normalised", self.model.formula(class), factors.join(", "))
    }

    fn inner(&self) -> Option<&dyn Model> {
        Some(&*self.model)
    }

    fn densities(&self, at: &Points) -> Option<Densities> {
        let mut densities = self.model.densities(at)?;
        for (class, joint) in densities.joint.iter_mut().enumerate() {
            joint.iter_mut().for_each(|density| *density *= self.shift.factor(class));
        }
        Some(densities)
    }
}
