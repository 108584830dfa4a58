//! Worlds to choose from, each with the fits that make its point. They are constants, which cost the download far less
//! than code that builds them.

use super::plan::{Part, Plan, To, on_line, round, tilted};
use engine::data::Axis;
use engine::scene::{LECTURE_AXIS, Mode};

pub struct Preset {
    pub group: &'static str,
    pub name: &'static str,
    pub(super) plan: Plan,
    /// The rest is given only where the preset needs it to make its point.
    pub(super) axis: Option<Axis>,
    pub(super) n: Option<usize>,
    pub(super) fits: &'static [Stock],
    pub(super) training_priors: Option<&'static [f64]>,
    pub(super) flip: f64,
    pub(super) mode: Mode,
    pub(super) loss: Option<&'static [[f64; 2]; 2]>,
}

/// A method, and the fit's name and settings where they are not the default.
pub(super) type Stock = (&'static str, &'static [(&'static str, To)]);

const fn preset(group: &'static str, name: &'static str, plan: Plan) -> Preset {
    Preset {
        group,
        name,
        plan,
        axis: None,
        n: None,
        fits: &[],
        training_priors: None,
        flip: 0.0,
        mode: Mode::Fit,
        loss: None,
    }
}

const fn line(name: &'static str, plan: Plan) -> Preset {
    Preset { axis: Some(LECTURE_AXIS), ..preset("On a line", name, plan) }
}

const fn densities(name: &'static str, plan: Plan) -> Preset {
    preset("Densities or probabilities", name, plan)
}

const fn in_use(name: &'static str, plan: Plan) -> Preset {
    Preset { axis: Some(LECTURE_AXIS), ..preset("From training to use", name, plan) }
}

const fn plane(name: &'static str, plan: Plan) -> Preset {
    preset("In the plane", name, plan)
}

const fn calibration(name: &'static str, plan: Plan) -> Preset {
    Preset { mode: Mode::Calibrate, ..preset("Calibration", name, plan) }
}

const fn plain(method: &'static str) -> Stock {
    (method, &[])
}

const fn large_network(name: &'static str, passes: f64) -> [(&'static str, To); 5] {
    [
        ("name", To::Text(name)),
        ("cost", To::Text("cross-entropy")),
        ("hidden", To::Number(32.0)),
        ("decay", To::Number(0.0)),
        ("passes", To::Number(passes)),
    ]
}

const DISEASE: Plan = Plan::LectureWith { priors: [0.98, 0.02], names: Some(&["healthy", "ill"]) };
const DIAGONAL: (&str, To) = ("covariance", To::Text("diagonal"));
/// √0.03, as in B. D. Ripley, "Neural networks and related methods for classification", 1994.
const RIPLEY_SD: f64 = 0.173_205_080_756_887_73;

pub static PRESETS: &[Preset] = &[
    line("Two equal Gaussians", Plan::Lecture),
    line("Unequal priors", Plan::LectureWith { priors: [0.8, 0.2], names: None }),
    line("Unequal spreads", Plan::Even(&[&[on_line(0.0, 0.6)], &[on_line(1.0, 1.5)]])),
    line("Two humps", Plan::Even(&[&[on_line(-1.6, 0.6), on_line(2.6, 0.6)], &[on_line(0.5, 0.9)]])),
    line("Well separated", Plan::Even(&[&[on_line(-1.5, 0.6)], &[on_line(2.5, 0.6)]])),
    Preset {
        n: Some(40),
        fits: &[plain("logistic"), ("implicit-pair", &[("components", To::Number(1.0))])],
        ..densities("Means 3 apart", Plan::Even(&[&[on_line(-1.0, 1.0)], &[on_line(2.0, 1.0)]]))
    },
    Preset {
        axis: Some([-5.0, 4.0]),
        fits: &[plain("logistic"), plain("mixture"), plain("implicit-pair")],
        ..densities(
            "An implicit pair",
            Plan::Pair {
                centered: &[
                    Part { weight: 0.25, ..on_line(-2.5, 0.6) },
                    Part { weight: 0.55, ..on_line(0.8, 0.4) },
                    Part { weight: 0.2, ..on_line(2.2, 0.35) },
                ],
                w: 1.5,
                w0: -1.0,
            },
        )
    },
    Preset {
        n: Some(300),
        fits: &[plain("polynomial"), plain("logistic")],
        ..preset(
            "More classes",
            "Three in a row",
            Plan::Even(&[&[on_line(-3.0, 1.0)], &[on_line(0.0, 1.0)], &[on_line(3.0, 1.0)]]),
        )
    },
    Preset {
        n: Some(2000),
        fits: &[plain("logistic"), plain("polynomial")],
        mode: Mode::Decide,
        loss: Some(&[[0.0, 1.0], [20.0, 0.0]]),
        ..in_use("A rare disease", DISEASE)
    },
    Preset {
        fits: &[plain("logistic"), ("logistic", &[("adjust", To::Flag(true))])],
        training_priors: Some(&[0.5, 0.5]),
        ..in_use("Trained balanced, used at 2%", DISEASE)
    },
    Preset { fits: &[plain("logistic"), plain("parzen")], flip: 0.15, ..in_use("Noisy labels", Plan::Lecture) },
    plane(
        "Shared covariance",
        Plan::Even(&[&[tilted([0.0, 0.0], [1.0, 1.0], -0.4)], &[tilted([1.8, 1.0], [1.0, 1.0], -0.4)]]),
    ),
    plane(
        "Different covariances",
        Plan::Even(&[&[tilted([0.0, 0.0], [1.1, 1.4], 0.5)], &[tilted([1.6, 0.4], [0.9, 0.6], -0.3)]]),
    ),
    plane(
        "XOR",
        Plan::Even(&[
            &[round([-1.0, -1.0], 0.6), round([1.0, 1.0], 0.6)],
            &[round([-1.0, 1.0], 0.6), round([1.0, -1.0], 0.6)],
        ]),
    ),
    plane(
        "Ripley’s mixture",
        Plan::Even(&[
            &[round([-0.7, 0.3], RIPLEY_SD), round([0.3, 0.3], RIPLEY_SD)],
            &[round([-0.3, 0.7], RIPLEY_SD), round([0.4, 0.7], RIPLEY_SD)],
        ]),
    ),
    Preset {
        n: Some(500),
        ..plane(
            "Five classes",
            Plan::Even(&[
                &[round([0.0, 2.0], 0.8)],
                &[round([1.9, 0.6], 0.8)],
                &[round([1.2, -1.6], 0.8)],
                &[round([-1.2, -1.6], 0.8)],
                &[round([-1.9, 0.6], 0.8)],
            ]),
        )
    },
    Preset {
        fits: &[plain("logistic"), plain("mixture"), plain("neighbors"), plain("tree"), plain("forest")],
        ..plane(
            "Three classes",
            Plan::Even(&[
                &[tilted([-0.8, -1.0], [0.9, 0.8], 0.3)],
                &[tilted([1.7, 0.0], [0.8, 1.0], -0.4)],
                &[tilted([-0.6, 1.6], [1.4, 0.7], 0.0)],
            ]),
        )
    },
    Preset {
        fits: &[plain("polynomial"), plain("logistic")],
        ..plane(
            "A far cluster",
            Plan::Even(&[
                &[tilted([-0.8, 0.8], [0.9; 2], 0.5)],
                &[
                    Part { weight: 0.75, ..tilted([0.8, -0.8], [0.9; 2], 0.5) },
                    Part { weight: 0.25, ..round([8.0, -4.0], 0.5) },
                ],
            ]),
        )
    },
    Preset {
        fits: &[
            plain("polynomial"),
            plain("neighbors"),
            ("neighbors", &[("k", To::Number(1.0))]),
            plain("forest"),
            plain("boosting"),
        ],
        ..plane("Ten Gaussians a class", Plan::TenAClass)
    },
    Preset {
        n: Some(1000),
        fits: &[("mixture", &[DIAGONAL]), ("mixture", &[DIAGONAL, ("calibrate", To::Text("temperature"))])],
        ..calibration(
            "Naive Bayes, correlated features",
            Plan::Even(&[&[tilted([0.0; 2], [1.0; 2], 0.8)], &[tilted([1.5; 2], [1.0; 2], 0.8)]]),
        )
    },
    Preset {
        fits: &[
            ("boosting", &[("name", To::Text("Boosting, 30 rounds")), ("rounds", To::Number(30.0))]),
            ("boosting", &[("name", To::Text("Boosting, 1000 rounds")), ("rounds", To::Number(1000.0))]),
            ("network", &large_network("Network, 10 passes", 10.0)),
            ("network", &large_network("Network, 1000 passes", 1000.0)),
        ],
        ..calibration(
            "Overconfident with training",
            Plan::Even(&[&[round([0.0, 0.0], 1.0)], &[round([1.6, 1.0], 1.0)]]),
        )
    },
    Preset {
        axis: Some(LECTURE_AXIS),
        fits: &[("polynomial", &[("degree", To::Number(0.0))]), plain("logistic")],
        ..calibration("Calibrated and useless", Plan::Even(&[&[on_line(-0.5, 1.0)], &[on_line(1.5, 1.0)]]))
    },
];
