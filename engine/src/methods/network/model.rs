//! A trained network.

use super::cost::Output;
use super::layers::{Activations, Layers};
use crate::data::moments::Frame;
use crate::data::{Outputs, Points};
use crate::fit::{Model, probability_formula};
use crate::{format, words};

pub struct Network {
    pub layers: Layers,
    /// The inputs are x in this frame, which has no shear.
    pub frame: Frame,
    pub weights: Vec<f64>,
}

pub fn standardise(points: &mut Points, frame: &Frame) {
    for (axis, column) in points.columns.iter_mut().enumerate() {
        let origin = frame.origin[axis];
        let factor = 1.0 / frame.scale[axis];
        column.iter_mut().for_each(|x| *x = (*x - origin) * factor);
    }
}

impl Model for Network {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut inputs = at.clone();
        standardise(&mut inputs, &self.frame);
        let mut values = Activations::of(&self.layers).values;
        self.layers.forward(&self.weights, &inputs, 0..at.len(), &mut values);
        let mut outputs = values.pop().unwrap_or_default();
        self.layers.output.apply(&mut outputs);
        outputs
    }

    fn scores(&self, at: &Points) -> Option<Outputs> {
        (self.layers.output == Output::Linear).then(|| self.outputs(at))
    }

    fn formula(&self, class: usize) -> String {
        let widths = &self.layers.widths;
        let output = self.layers.output;
        let sum = match widths[..] {
            [features, _] => {
                let own = &self.weights[class * (features + 1)..][..=features];
                let mut terms = vec![(own[0] + if output == Output::Linear { 0.5 } else { 0.0 }, "")];
                for axis in 0..features {
                    let slope = own[axis + 1] / self.frame.scale[axis];
                    terms[0].0 -= slope * self.frame.origin[axis];
                    terms.push((slope, words::feature_name(axis, features)));
                }
                format::sum_of_terms(terms)
            }
            [_, _, _] => "v₀ + Σ vⱼ tanh(wⱼ′x + bⱼ)".into(),
            _ => "v₀ + v′ tanh(U tanh(W x + b) + c)".into(),
        };
        match output {
            Output::Sigmoid | Output::Softmax => probability_formula(&sum, output == Output::Sigmoid),
            Output::Linear => format!("g(x) = {sum}"),
        }
    }
}
