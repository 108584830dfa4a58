//! The perceptron whose implicit densities have the greatest likelihood (Arribas, Cid-Sueiro and Figueiras-Vidal).
//!
//! Every class is the same centered mixture, tilted by the exponential of its own polynomial. The mixture cancels in
//! Bayes' rule, and leaves the softmax of the polynomials. The learning rules, in `em`, are derived here.

use super::em::{self, Coupling};
use crate::fit::{Course, Entrant, Idea, Kind, Method, PASSES, Rates, RunningTime, Setting, Settings, Value};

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
    running_time: |settings| {
        if settings.whole(&COMPONENTS) > 1 {
            RunningTime { fixed: [8000.0, 15_000.0], per_point: [0.2, 3.0] }
        } else {
            RunningTime::QUICK
        }
    },
    entrants,
    ..Method::trained_by(|job| {
        let coupling = Coupling::Implicit { degree: job.settings.whole(&DEGREE) };
        Box::pin(em::train(job.settings.whole(&COMPONENTS), coupling, job))
    })
};

/// It has as many components as the scene's own implicit pair or, failing that, as a class of the world.
fn entrants(course: &Course) -> Vec<Entrant> {
    let components = course.own.map_or(course.components.min(8), |own| own.whole(&COMPONENTS));
    let settings = Settings::defaults(&METHOD, course.features).with(&COMPONENTS, Value::Whole(components));
    vec![Entrant { name: "Implicit pair, EM", lane: 0, style: 8, settings, rates: Rates::None, sets_finish: false }]
}
