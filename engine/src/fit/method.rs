//! All that the rest of the lab knows about a method.

use super::{Calibration, Concern, Fit, Job, Setting, Settings, Value, folds};
use crate::data::Data;
use crate::task::Task;
use crate::world::Detail;
use serde::Serialize;

pub struct Method {
    /// As a scene spells it.
    pub name: &'static str,
    /// As "Add a fit" shows it, with its one line of explanation.
    pub label: &'static str,
    pub explanation: &'static str,
    pub idea: Idea,
    /// Validation, controls and TypeScript types all follow from these.
    pub settings: &'static [&'static Setting],
    /// Fits data of at least one point.
    pub train: fn(Job) -> Task<'static, Fit>,

    /// Further entries of "Add a fit", for settings that the textbooks have names for.
    pub variants: &'static [Variant],
    /// A short name for a fit with these settings, such as "Line" or "Quintic". By default it is the label.
    pub title: fn(&Settings) -> String,
    /// What the grid that stands for infinite data must resolve. By default that is its bins or its kernels, if any.
    pub detail: fn(&Settings) -> Detail,
    /// Whether each output rests on a few points, however many there are. The fit then stays noisy, and never
    /// approaches the one from infinite data.
    pub stays_noisy: fn(&Settings) -> bool,
    /// Whether its outputs are recalibrated unless the user says otherwise.
    pub calibration: Calibration,
    /// The points, class by class, in the order in which calibration deals them to its folds.
    pub dealing_order: for<'a> fn(&'a Data, &'a Settings) -> Task<'a, Data>,
    /// Experiments choose their number of samples by this, and not by the clock, so that they can be repeated.
    pub running_time: fn(&Settings) -> RunningTime,
    /// Without one, an exported script copies the fit's curve.
    pub python: Option<Recipe>,
    /// The race (`experiment/race.rs`) compares ways to train a sigmoid of a line. These are the method's, if any.
    pub entrants: fn(&Course) -> Vec<Entrant>,
}

impl Method {
    /// A method's declaration ends with this, which gives the fields after `train` their defaults.
    pub const fn trained_by(train: fn(Job) -> Task<'static, Fit>) -> Self {
        Method {
            name: "",
            label: "",
            explanation: "",
            idea: Idea::Counting,
            settings: &[],
            train,
            title: |settings| settings.method.label.into(),
            variants: &[],
            detail: Settings::declared_detail,
            stays_noisy: |_| false,
            calibration: Calibration::None,
            dealing_order: |data, _| Box::pin(async { folds::shuffled(data) }),
            running_time: |_| RunningTime::QUICK,
            python: None,
            entrants: |_| Vec::new(),
        }
    }
}

pub struct Variant {
    pub label: &'static str,
    pub explanation: &'static str,
    /// The one that is not at its default.
    pub setting: (&'static Setting, Value),
}

/// The ideas by which "Add a fit" groups the methods.
#[derive(Clone, Copy, Serialize)]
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
    Trees,
}

/// About how many microseconds a fit and its outputs take, on the line and in the plane.
pub struct RunningTime {
    pub fixed: [f64; 2],
    pub per_point: [f64; 2],
}

impl RunningTime {
    pub const QUICK: Self = RunningTime { fixed: [50.0, 1000.0], per_point: [0.1, 0.2] };
}

/// The Python that fits a method again.
#[derive(Serialize)]
pub struct Recipe {
    pub imports: &'static [&'static str],
    /// A function with the method's name and settings. From `X`, `y`, `targets` and `classes` it returns a row for
    /// each point of `grid`, and a column for each class.
    pub code: &'static str,
    /// Where a fit has one of these concerns, the Python would find another, so the script copies the curve.
    pub unless: &'static [Concern],
}

/// What an entrant may know of the scene in which the race is run.
pub struct Course<'a> {
    pub features: usize,
    pub classes: usize,
    /// The most components that a class of the world has.
    pub components: usize,
    /// The scene's first fit of the method that is asked.
    pub own: Option<&'a Settings>,
}

#[derive(PartialEq)]
pub struct Entrant {
    pub name: &'static str,
    /// Its row in the table, and its colour and dash.
    pub lane: usize,
    pub style: usize,
    pub settings: Settings,
    pub rates: Rates,
    /// Whether the finish line is set by this entrant's distance, once it has converged.
    pub sets_finish: bool,
}

/// The learning rates that the race tries.
#[derive(PartialEq)]
pub enum Rates {
    None,
    Fixed(&'static [f64]),
    /// Each of these, divided by the number of points.
    PerPoint(&'static [f64]),
}
