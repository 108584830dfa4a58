//! Worlds to choose from, each with the fits that make its point.

use engine::data::{Axis, Point, Points};
use engine::json::Json;
use engine::numeric::round;
use engine::scene::{Decision, LECTURE_AXIS, Mode, Source, Training};
use engine::world::{Class, Gaussian, ImplicitPair};

pub struct Preset {
    pub group: &'static str,
    pub name: &'static str,
    pub(super) source: Source,
    /// The rest is given only where the preset needs it to make its point.
    pub(super) axis: Option<Axis>,
    pub(super) n: Option<usize>,
    pub(super) fits: Vec<Stock>,
    pub(super) training: Training,
    pub(super) mode: Mode,
    pub(super) decision: Option<Decision>,
}

/// A method, and the settings that are not at their defaults.
pub(super) type Stock = (&'static str, Vec<(&'static str, Json)>);

/// Each readout looks the scene up among them, so they are made once.
pub fn all() -> &'static [Preset] {
    thread_local!(static ALL: &'static [Preset] = make().leak());
    ALL.with(|all| *all)
}

fn make() -> Vec<Preset> {
    let preset = |group, name, source| Preset {
        group,
        name,
        source,
        axis: None,
        n: None,
        fits: Vec::new(),
        training: Training::default(),
        mode: Mode::Fit,
        decision: None,
    };
    let line = |name, source| Preset { axis: Some(LECTURE_AXIS), ..preset("On a line", name, source) };
    let densities = |name, source| preset("Densities or probabilities", name, source);
    let in_use = |name, source| Preset { axis: Some(LECTURE_AXIS), ..preset("From training to use", name, source) };
    let plane = |name, source| preset("In the plane", name, source);
    let calibration = |name, source| Preset { mode: Mode::Calibrate, ..preset("Calibration", name, source) };
    let text = |text: &str| Json::Text(text.into());
    let component = |mean: f64, sd: f64| Gaussian::new(&[mean], &[sd]);
    let tilted =
        |mean: [f64; 2], sd: [f64; 2], correlation| vec![Gaussian { correlation, ..Gaussian::new(&mean, &sd) }];
    let round = |sd: f64, means: &[[f64; 2]]| means.iter().map(|mean| Gaussian::new(mean, &[sd; 2])).collect();

    let unequal = [(0.8, 0.0), (0.2, 2.0)].map(|(prior, mean)| Class::new(prior, vec![component(mean, 1.0)]));
    let centered = [(-2.5, 0.6, 0.25), (0.8, 0.4, 0.55), (2.2, 0.35, 0.2)];
    let centered = centered.map(|(mean, sd, weight)| Gaussian { weight, ..component(mean, sd) }).into();
    let named = |(name, prior, mean): (&str, f64, f64)| Class {
        name: Some(name.into()),
        prior,
        density: vec![component(mean, 1.0)],
    };
    let disease = Source::Classes([("healthy", 0.98, 0.0), ("ill", 0.02, 2.0)].map(named).into());
    // B. D. Ripley, "Neural networks and related methods for classification", 1994.
    let ripley = [[[-0.7, 0.3], [0.3, 0.3]], [[-0.3, 0.7], [0.4, 0.7]]].map(|means| round(0.03f64.sqrt(), &means));
    let pentagon = [[0.0, 2.0], [1.9, 0.6], [1.2, -1.6], [-1.2, -1.6], [-1.9, 0.6]].map(|mean| round(0.8, &[mean]));
    let far_cluster = [(0.85, tilted([1.0, -1.0], [0.9; 2], 0.5)), (0.15, round(0.5, &[[8.0, -4.0]]))];
    let far_cluster = far_cluster.map(|(weight, own): (f64, Vec<_>)| Gaussian { weight, ..own[0] }).into();
    let large_network = |passes: f64| {
        let numbers =
            [("hidden", 32.0), ("decay", 0.0), ("passes", passes)].map(|(name, value)| (name, Json::Number(value)));
        ("network", [("cost", text("cross-entropy"))].into_iter().chain(numbers).collect())
    };
    vec![
        line("Two equal Gaussians", Source::lecture()),
        line("Unequal priors", Source::Classes(unequal.into())),
        line("Unequal spreads", even([vec![component(0.0, 0.6)], vec![component(1.0, 1.5)]])),
        line("Two humps", even([vec![component(-1.6, 0.6), component(2.6, 0.6)], vec![component(0.5, 0.9)]])),
        line("Well separated", even([vec![component(-1.5, 0.6)], vec![component(2.5, 0.6)]])),
        Preset {
            n: Some(40),
            fits: vec![plain("logistic"), with("implicit-pair", "components", Json::Number(1.0))],
            ..densities("Means 3 apart", even([vec![component(-1.0, 1.0)], vec![component(2.0, 1.0)]]))
        },
        Preset {
            axis: Some([-5.0, 4.0]),
            fits: vec![plain("logistic"), plain("mixture"), plain("implicit-pair")],
            ..densities(
                "An implicit pair",
                Source::Pair(ImplicitPair { centered, w: Point::new(&[1.5]), w0: -1.0, classes: None }),
            )
        },
        Preset {
            n: Some(300),
            fits: vec![plain("polynomial"), plain("logistic")],
            ..preset("More classes", "Three in a row", even([-3.0, 0.0, 3.0].map(|mean| vec![component(mean, 1.0)])))
        },
        Preset {
            n: Some(2000),
            fits: vec![plain("logistic"), plain("polynomial")],
            mode: Mode::Decide,
            decision: Some(Decision { loss: Some(vec![vec![0.0, 1.0], vec![20.0, 0.0]]), reject: None }),
            ..in_use("A rare disease", disease.clone())
        },
        Preset {
            fits: vec![plain("logistic"), with("logistic", "adjust", Json::Flag(true))],
            training: Training { priors: Some(vec![0.5, 0.5]), flip: 0.0 },
            ..in_use("Trained balanced, used at 2%", disease)
        },
        Preset {
            fits: vec![plain("logistic"), plain("parzen")],
            training: Training { priors: None, flip: 0.15 },
            ..in_use("Noisy labels", Source::lecture())
        },
        plane("Shared covariance", even([[0.0, 0.0], [1.8, 1.0]].map(|mean| tilted(mean, [1.0, 1.0], -0.4)))),
        plane(
            "Different covariances",
            even([tilted([0.0, 0.0], [1.1, 1.4], 0.5), tilted([1.6, 0.4], [0.9, 0.6], -0.3)]),
        ),
        plane("XOR", even([round(0.6, &[[-1.0, -1.0], [1.0, 1.0]]), round(0.6, &[[-1.0, 1.0], [1.0, -1.0]])])),
        plane("Ripley’s mixture", even(ripley)),
        Preset { n: Some(500), ..plane("Five classes", even(pentagon)) },
        Preset {
            fits: ["logistic", "mixture", "neighbors", "tree", "forest"].map(plain).into(),
            ..plane(
                "Three classes",
                even([
                    tilted([-0.8, -1.0], [0.9, 0.8], 0.3),
                    tilted([1.7, 0.0], [0.8, 1.0], -0.4),
                    tilted([-0.6, 1.6], [1.4, 0.7], 0.0),
                ]),
            )
        },
        Preset {
            fits: vec![plain("polynomial"), plain("logistic")],
            ..plane("A far cluster", even([tilted([-1.0, 1.0], [0.9; 2], 0.5), far_cluster]))
        },
        Preset {
            fits: vec![
                plain("polynomial"),
                plain("neighbors"),
                with("neighbors", "k", Json::Number(1.0)),
                plain("forest"),
                plain("boosting"),
            ],
            ..plane("Ten Gaussians a class", ten_a_class())
        },
        Preset {
            n: Some(1000),
            fits: vec![
                with("mixture", "covariance", text("diagonal")),
                ("mixture", vec![("covariance", text("diagonal")), ("calibrate", text("temperature"))]),
            ],
            ..calibration(
                "Naive Bayes, correlated features",
                even([0.0, 1.5].map(|mean| tilted([mean; 2], [1.0; 2], 0.8))),
            )
        },
        Preset {
            fits: vec![
                with("boosting", "rounds", Json::Number(30.0)),
                with("boosting", "rounds", Json::Number(1000.0)),
                large_network(10.0),
                large_network(1000.0),
            ],
            ..calibration("Overconfident with training", even([[0.0, 0.0], [1.6, 1.0]].map(|mean| round(1.0, &[mean]))))
        },
        Preset {
            axis: Some(LECTURE_AXIS),
            fits: vec![with("polynomial", "degree", Json::Number(0.0)), plain("logistic")],
            ..calibration("Calibrated and useless", even([-0.5, 1.5].map(|mean| vec![component(mean, 1.0)])))
        },
    ]
}

fn even<const CLASSES: usize>(densities: [Vec<Gaussian>; CLASSES]) -> Source {
    Source::Classes(densities.map(|density| Class::new(1.0 / CLASSES as f64, density)).into())
}

fn plain(method: &'static str) -> Stock {
    (method, Vec::new())
}

fn with(method: &'static str, setting: &'static str, value: Json) -> Stock {
    (method, vec![(setting, value)])
}

/// As in Hastie, Tibshirani and Friedman's mixture example, each class's ten means are drawn around its own center.
fn ten_a_class() -> Source {
    let centers = even([[1.0, 0.0], [0.0, 1.0]].map(|center| vec![Gaussian::new(&center, &[1.0; 2])]));
    let means = centers.world().map_or(Points::empty(2), |world| world.sample(20, 5).x);
    let component =
        |i: usize| Gaussian::new(&[0, 1].map(|axis| round::to_step(means.columns[axis][i], 0.01)), &[0.45; 2]);
    even([0..10, 10..20].map(|own| own.map(component).collect()))
}
