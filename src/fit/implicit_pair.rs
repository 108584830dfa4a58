//! The perceptron whose implicit densities have the greatest likelihood (Arribas, Cid-Sueiro and Figueiras-Vidal).
//!
//! Every class is the same centered mixture, tilted by the exponential of its own polynomial. The mixture cancels in
//! Bayes' rule, and leaves the softmax of the polynomials. The learning rules, in `em`, are derived here.

use super::em::{self, Gaussians};
use super::{Idea, Kind, Method, PASSES, Setting, thaw};

const COMPONENTS: Setting =
    Setting::new("components", "Components", Kind::Whole { default: 3, least: 1, most: [8, 8] });
const DEGREE: Setting = Setting::new("degree", "Degree", Kind::Whole { default: 1, least: 1, most: [2, 2] });

pub static METHOD: Method = Method {
    name: "implicit-pair",
    label: "Implicit pair",
    explanation: "Train a perceptron by fitting the class densities for which it would be exact.",
    idea: Idea::Bridge,
    settings: &[&COMPONENTS, &DEGREE, &PASSES],
    title: |settings| {
        let name = if settings.whole(&COMPONENTS) == 1 { "Gaussian pair" } else { "Implicit pair" };
        format!("{name}{}", if settings.whole(&DEGREE) == 2 { ", quadratic" } else { "" })
    },
    train: |job| Box::pin(em::train(job.settings.whole(&COMPONENTS), Some(job.settings.whole(&DEGREE)), job)),
    pace: |settings| if settings.whole(&COMPONENTS) > 1 { [[8000.0, 0.2], [15_000.0, 3.0]] } else { super::QUICK },
    thaw: thaw::<Gaussians>,
};
