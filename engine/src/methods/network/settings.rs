//! The network's settings, and its choices as enums.

use super::cost::{Cost, Output};
use crate::fit::{self, Kind, Setting, Settings};

pub const HIDDEN: Setting = Setting::new("hidden", "Hidden units", Kind::Layers { default: &[8] });
pub const COST: Setting = Setting::new(
    "cost",
    "Cost",
    Kind::Choice { options: &["squared", "cross-entropy", "absolute", "hinge"], open: None },
);
pub const OUTPUT: Setting = Setting::new(
    "output",
    "Output",
    Kind::Choice {
        options: &["sigmoid", "softmax", "linear"],
        open: Some(|settings| match cost(settings) {
            Cost::CrossEntropy => &["softmax", "sigmoid"],
            Cost::Hinge(_) => &["linear", "sigmoid", "softmax"],
            _ => &["sigmoid", "softmax", "linear"],
        }),
    },
);
/// The default is larger in the plane, where the units overfit more easily.
pub const DECAY: Setting = Setting::new("decay", "Weight decay", Kind::Regulariser { default: [0.1, 1.0] });
pub const SEED: Setting = Setting::new("seed", "Weight seed", Kind::Seed);
pub const OPTIMISER: Setting = Setting::new(
    "optimiser",
    "Optimiser",
    Kind::Choice { options: &["quasi-newton", "sgd", "gradient-descent"], open: None },
);
pub const RATE: Setting = Setting { applies: |settings| optimiser(settings) != Optimiser::QuasiNewton, ..fit::RATE };

#[derive(Clone, Copy, PartialEq)]
pub enum Optimiser {
    QuasiNewton,
    Sgd,
    Batch,
}

pub fn optimiser(settings: &Settings) -> Optimiser {
    match settings.choice(&OPTIMISER) {
        "sgd" => Optimiser::Sgd,
        "gradient-descent" => Optimiser::Batch,
        _ => Optimiser::QuasiNewton,
    }
}

pub fn cost(settings: &Settings) -> Cost {
    // A kink that is smoothed over 10⁻¹² is as good as sharp.
    match settings.choice(&COST) {
        "cross-entropy" => Cost::CrossEntropy,
        "absolute" => Cost::Absolute(1e-12),
        "hinge" => Cost::Hinge(1e-12),
        _ => Cost::Squared,
    }
}

pub fn output(settings: &Settings) -> Output {
    match settings.choice(&OUTPUT) {
        "sigmoid" => Output::Sigmoid,
        "softmax" => Output::Softmax,
        _ => Output::Linear,
    }
}
