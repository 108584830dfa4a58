//! What a method declares, what it is given, and what its model can be asked.

mod adjusted;
mod calibration;
mod defaults;
mod folds;
mod method;
mod model;
mod notice;
mod run;
mod setting;
mod settings;

pub use adjusted::PriorShift;
pub use calibration::Calibration;
pub use defaults::spaced;
pub use folds::FOLDS;
pub use method::{Course, Entrant, Idea, Method, Rates, Recipe, RunningTime, Variant};
pub use model::{Densities, Kernels, Model, checked_outputs, predict, probability_formula};
pub use notice::{Concern, Notice};
pub use run::{Fit, Job, Provider, Run, fit};
pub use setting::{
    ADJUST, CALIBRATE, Kind, MAX_CENTERS, MAX_LAYERS, MAX_LIMIT, MAX_PASSES, MAX_UNITS, PASSES, POSITIVE, RATE,
    Setting, Value,
};
pub use settings::Settings;
