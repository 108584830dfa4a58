//! What each chart says of itself.

use Glyph::*;
use engine::scene::Experiment;

/// What an entry of a key stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Line,
    Guide,
    Floor,
    Band,
    Pale,
    Solid,
    Disc,
    Ring,
    Tick,
}

pub struct Words {
    pub title: [&'static str; 2],
    pub across: &'static str,
    pub key: &'static [(Glyph, &'static str)],
}

pub fn of(experiment: Experiment, has_bars: bool, has_truth: bool) -> Words {
    let (title, across, key): (_, _, &[_]) = match experiment {
        Experiment::ErrorSplit => (
            ["Where the error goes", "true error = noise + distance²"],
            "mean squared error",
            &[(Pale, "noise"), (Solid, "distance²"), (Tick, "true error"), (Ring, "training error")],
        ),
        Experiment::ManySamples if has_bars => {
            (["Many samples", "bias² + variance"], "mean distance²", &[(Pale, "bias²"), (Solid, "variance")])
        }
        Experiment::ManySamples => (
            ["Many samples", "each faint curve is a refit"],
            "x",
            &[(Guide, "exact"), (Line, "median"), (Band, "90% of the refits")],
        ),
        Experiment::LearningCurves => (
            ["Learning curves", "distance from the posterior"],
            "points in the sample",
            &[(Line, "median"), (Band, "quartiles"), (Floor, "floor"), (Guide, "slope of 1/√n")],
        ),
        Experiment::Reliability => (
            ["Reliability", "observed frequency of the class"],
            "predicted probability",
            match has_truth {
                true => &[(Ring, "training sample"), (Disc, "true distribution"), (Guide, "perfect")],
                false => &[(Ring, "training points"), (Disc, "held-out points"), (Guide, "perfect")],
            },
        ),
        Experiment::Race => {
            (["The race", "median distance from the posterior"], "passes over the data", &[(Guide, "finish line")])
        }
    };
    Words { title, across, key }
}
