//! The methods. Each is one file, and one line in [`METHODS`].

mod model;
mod run;
mod setting;
mod settings;
mod suit;

mod em;
mod histogram;
mod implicit_pair;
mod kernels;
mod logistic;
mod mixture;
mod network;
mod parzen;
mod polynomial;
mod svm;

pub use model::{Densities, Kernels, Model, predict, thaw};
pub use run::{Fit, Job, Notice, Run, fit};
pub use setting::{Kind, MAX_CENTERS, MAX_LAYERS, MAX_PASSES, MAX_UNITS, PASSES, POSITIVE, Setting, Value};
pub use settings::Settings;
pub use suit::spaced;

use crate::input::{Field, Result};
use crate::task::Task;
use model::probability_formula;
use serde::Serialize;
use std::rc::Rc;

pub static METHODS: &[&Method] = &[
    &histogram::METHOD, //
    &polynomial::METHOD,
    &kernels::METHOD,
    &logistic::METHOD,
    &network::METHOD,
    &svm::METHOD,
    &parzen::METHOD,
    &mixture::METHOD,
    &implicit_pair::METHOD,
];

/// The ideas by which "Add a fit" groups the methods.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Idea {
    Counting,
    #[serde(rename = "Least squares")]
    LeastSquares,
    #[serde(rename = "Probability estimation")]
    Probabilities,
    #[serde(rename = "Density estimation")]
    Densities,
    #[serde(rename = "The bridge between the two")]
    Bridge,
}

/// For one feature and for two, about how many microseconds it takes to fit and then take the outputs: a fixed part,
/// and a part for each point. Only the orders of magnitude matter.
pub type Pace = [[f64; 2]; 2];

const QUICK: Pace = [[50.0, 0.1], [1000.0, 0.2]];

pub struct Method {
    /// As a scene spells it.
    pub name: &'static str,
    /// As "Add a fit" shows it, with its one line of explanation.
    pub label: &'static str,
    pub explanation: &'static str,
    pub idea: Idea,
    /// Validation, controls and TypeScript types all follow from these.
    pub settings: &'static [&'static Setting],
    /// A short name for a fit with these settings, such as "Line" or "Quintic".
    pub title: fn(&Settings) -> String,
    /// Fits data of at least one point.
    pub train: fn(Job) -> Task<'static, Fit>,
    /// Experiments choose their number of samples by this.
    pub pace: fn(&Settings) -> Pace,
    /// `thaw::<TheModel>`
    pub thaw: fn(&[u8]) -> Option<Rc<dyn Model>>,
}

impl Method {
    pub fn named(name: &str) -> Option<&'static Method> {
        METHODS.iter().copied().find(|method| method.name == name)
    }

    /// The method that a user's input names. A refusal lists them all.
    pub fn read(field: Field) -> Result<&'static Method> {
        let names: Vec<_> = METHODS.iter().map(|method| method.name).collect();
        Ok(METHODS[field.one_of(&names)?])
    }
}
