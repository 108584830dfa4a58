//! What each chart says of itself.

use Glyph::*;
use engine::scene::{Experiment, Measure, Scene, Source};

pub const GHOST: &str = "before calibration";
pub const SPLIT: [&str; 3] = ["distance² =", "miscalibration²", "what it cannot tell apart"];

/// What an entry of a key stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Line,
    Ghost,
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

pub fn of(experiment: Experiment, has_bars: bool, scene: &Scene) -> Words {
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
        Experiment::LearningCurves if scene.view.measure == Measure::ErrorRate => (
            ["Learning curves", "the true error rate"],
            "points in the sample",
            &[(Line, "median"), (Band, "quartiles"), (Floor, "floor"), (Guide, "Bayes error")],
        ),
        Experiment::LearningCurves => (
            ["Learning curves", "distance from the posterior"],
            "points in the sample",
            &[(Line, "median"), (Band, "quartiles"), (Floor, "floor"), (Guide, "slope of 1/√n")],
        ),
        Experiment::Reliability => (
            ["Reliability", "how often each output comes true"],
            "predicted probability",
            match scene.source {
                Source::Table(_) => &[(Guide, "perfect"), (Disc, "held out"), (Ring, "training"), (Band, "spread")],
                _ => &[(Guide, "perfect"), (Line, "true"), (Disc, "test sample"), (Ring, "training"), (Band, "spread")],
            },
        ),
        Experiment::Race => {
            (["The race", "median distance from the posterior"], "passes over the data", &[(Guide, "finish line")])
        }
    };
    Words { title, across, key }
}

/// The same, read aloud.
pub fn split([miscalibration, rest]: [String; 2]) -> String {
    format!(" Of its distance², {miscalibration} is miscalibration, and {rest} is what it cannot tell apart.")
}
