//! A maximum-likelihood Gaussian mixture for each class, then Bayes' rule.

use super::em::{self, Coupling};
use crate::fit::{Idea, Kind, Method, PASSES, RunningTime, Setting};

const COMPONENTS: Setting =
    Setting::new("components", "Components", Kind::Whole { default: 1, least: 1, most: [8, 8] });

pub static METHOD: Method = Method {
    name: "mixture",
    label: "Gaussian mixture",
    explanation: "Fit one or more Gaussians to each class, then apply Bayes’ rule.",
    idea: Idea::Densities,
    settings: &[&COMPONENTS, &PASSES],
    title: |settings| match settings.whole(&COMPONENTS) {
        1 => "Gaussians".into(),
        components => format!("Mixtures of {components}"),
    },
    running_time: |settings| {
        if settings.whole(&COMPONENTS) > 1 {
            RunningTime { fixed: [1000.0, 1500.0], per_point: [0.2, 1.0] }
        } else {
            RunningTime::QUICK
        }
    },
    ..Method::trained_by(|job| Box::pin(em::train(job.settings.whole(&COMPONENTS), Coupling::Free, job)))
};
