//! Any model, recalibrated by a map from its scores to probabilities. The map is learned from the scores that the points
//! get while they are held out, and applied to the fit on all of them.

mod isotonic;
mod map;
mod scaling;

use super::folds::FOLDS;
use super::{Concern, Fit, Model, Notice};
use crate::data::{Data, Outputs, Points};
use crate::error::{Accepted, Result};
use crate::input::Field;
use crate::numeric::vector;
use crate::{task, words};
use map::{Map, Sample};
use serde::{Serialize, Serializer};
use std::rc::Rc;

/// A greater score tells no more, and its square could overflow.
const LARGEST_SCORE: f64 = 1e100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Calibration {
    None,
    /// Platt (1999).
    Sigmoid,
    /// Zadrozny and Elkan (2002).
    Isotonic,
    /// Guo, Pleiss, Sun and Weinberger (2017).
    Temperature,
}

impl Calibration {
    const ALL: [Self; 4] = [Self::None, Self::Sigmoid, Self::Isotonic, Self::Temperature];
    pub const NAMES: [&str; 4] = ["none", "sigmoid", "isotonic", "temperature"];

    pub fn read(field: Field) -> Result<Self> {
        let by_flag = field.flag().map(usize::from);
        let index =
            by_flag.or_else(|_| field.one_of(&Self::NAMES)).map_err(|_| field.must_be(Accepted::Calibration))?;
        Ok(Self::ALL[index])
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// None and the sigmoid are saved as false and true.
impl Serialize for Calibration {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Self::None | Self::Sigmoid => serializer.serialize_bool(*self == Self::Sigmoid),
            _ => serializer.serialize_str(self.name()),
        }
    }
}

/// What calibration works from.
pub struct Calibrator<'a> {
    kind: Calibration,
    data: &'a Data,
    /// The classes that have points. The others get 0.
    present: Vec<usize>,
    /// The points that have been scored so far, and their scores.
    scored: Data,
    scores: Outputs,
    /// Whether the scores are outputs, whose logarithms are to be taken.
    are_outputs: bool,
}

impl<'a> Calibrator<'a> {
    /// None where there is nothing to tell apart.
    pub fn new(kind: Calibration, data: &'a Data, model: &dyn Model) -> Option<Self> {
        let present = data.present_classes();
        let scored = Data { infinite: data.infinite, ..Data::empty(data.features(), data.classes) };
        let are_outputs = model.scores(&scored.x).is_none();
        let scores = vec![Vec::new(); present.len()];
        (present.len() > 1).then_some(Calibrator { kind, data, present, scored, scores, are_outputs })
    }

    /// Adds a model's scores at some points.
    pub async fn add(&mut self, model: &dyn Model, points: &Data) {
        for rows in points.blocks() {
            let scores = scores_of(model, &points.x.slice(rows.clone()), &self.present);
            self.scores.iter_mut().zip(scores).for_each(|(all, scores)| all.extend(scores));
            rows.for_each(|i| self.scored.push(points.x.get(i), points.y[i].into(), points.weight[i]));
            task::yield_if_due().await;
        }
    }

    pub async fn finish(mut self, mut fit: Fit) -> Fit {
        let mut model = self.calibrated(&fit.model).await;
        let weights = self.data.class_weights();
        let is_small = !self.data.infinite && self.present.iter().any(|&class| weights[class] < (2 * FOLDS) as f64);
        if !model.map.rises() {
            // Holding a point out tilts a small sample against it, which can turn a sigmoid round.
            if is_small {
                self.scored = self.scored.pick(&[]);
                self.scores.fill(Vec::new());
                self.add(&*fit.model, self.data).await;
                model = self.calibrated(&fit.model).await;
            }
            let message = if is_small { words::TOO_FEW_TO_HOLD_OUT } else { words::FLAT_CALIBRATION };
            fit.notices.push(Notice::new(Concern::Uncalibrated, message));
        }
        Fit { model: Rc::new(model), ..fit }
    }

    async fn calibrated(&self, model: &Rc<dyn Model>) -> Calibrated {
        // Where some output is exactly 0, as a tree's can be, it counts as half of the least one that is not.
        let outputs = self.scores.iter().flatten();
        let least = outputs.clone().filter(|&&output| output > 0.0).fold(1.0, |least, &output| output.min(least));
        let least_output =
            if outputs.clone().any(|&output| output <= 0.0) { (least / 2.0).max(1e-300) } else { 1e-300 };
        let least_output = self.are_outputs.then_some(least_output);
        let scores = transformed(self.scores.clone(), self.kind, least_output);
        let map = Map::learn(self.kind, Sample { data: &self.scored, present: &self.present, scores }).await;
        Calibrated {
            model: model.clone(),
            kind: self.kind,
            least_output,
            map,
            present: self.present.clone(),
            classes: self.data.classes,
        }
    }
}

fn scores_of(model: &dyn Model, at: &Points, present: &[usize]) -> Outputs {
    let all = model.scores(at).unwrap_or_else(|| model.outputs(at));
    present
        .iter()
        .map(|&class| all[class].iter().map(|score| score.clamp(-LARGEST_SCORE, LARGEST_SCORE)).collect())
        .collect()
}

/// Outputs, which have a `least_output`, become logarithms for a temperature, and otherwise the log odds of each class.
fn transformed(mut scores: Outputs, kind: Calibration, least_output: Option<f64>) -> Outputs {
    let Some(least_output) = least_output else { return scores };
    scores.iter_mut().flatten().for_each(|output| *output = output.max(least_output));
    let outputs = scores.clone();
    for (class, scores) in scores.iter_mut().enumerate() {
        vector::ln(scores);
        if kind != Calibration::Temperature {
            let others: Vec<_> = (0..outputs.len()).map(|other| f64::from(other != class)).collect();
            let mut rest = vector::combination(&others, &outputs);
            vector::ln(&mut rest);
            vector::add_scaled(scores, -1.0, &rest);
        }
    }
    scores
}

struct Calibrated {
    model: Rc<dyn Model>,
    kind: Calibration,
    /// What an output of 0 counts as. None where the model gives scores, and not probabilities.
    least_output: Option<f64>,
    map: Map,
    present: Vec<usize>,
    classes: usize,
}

impl Model for Calibrated {
    fn outputs(&self, at: &Points) -> Outputs {
        let scores = transformed(scores_of(&*self.model, at, &self.present), self.kind, self.least_output);
        let mut outputs = vec![vec![0.0; at.len()]; self.classes];
        self.present.iter().zip(self.map.apply(scores)).for_each(|(&class, own)| outputs[class] = own);
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let Some(index) = self.present.iter().position(|&own| own == class) else { return "g(x) = 0".into() };
        let score = if self.least_output.is_some() { "log odds" } else { "score" };
        format!("{}; then {}", self.model.formula(class), self.map.formula(index, score))
    }

    fn inner(&self) -> Option<&dyn Model> {
        Some(&*self.model)
    }

    fn uncalibrated(&self) -> Option<&dyn Model> {
        self.inner()
    }

    fn has_steps(&self) -> bool {
        self.kind == Calibration::Isotonic || self.model.has_steps()
    }
}
