//! Worlds to choose from, and what a scene keeps as it moves to one.

use super::{Lab, carry};
use engine::data::{Axis, Point};
use engine::error::Result;
use engine::input::Field;
use engine::json::Json;
use engine::methods;
use engine::scene::{
    Control, Decision, LECTURE_AXIS, LECTURE_METHODS, MAX_FITS, Mode, Scene, SceneFit, Size, Source, Training,
};
use engine::world::{Class, Gaussian, ImplicitPair};

pub struct Preset {
    pub group: &'static str,
    pub name: &'static str,
    source: Source,
    /// The rest is given only where the preset needs it to make its point.
    axis: Option<Axis>,
    n: Option<usize>,
    fits: Vec<Stock>,
    training: Training,
    /// With one, it opens in Decide.
    decision: Option<Decision>,
}

/// A method, and any setting that is not at its default.
type Stock = (&'static str, Option<(&'static str, Json)>);

pub fn all() -> Vec<Preset> {
    let preset = |group, name, source| Preset {
        group,
        name,
        source,
        axis: None,
        n: None,
        fits: Vec::new(),
        training: Training::default(),
        decision: None,
    };
    let line = |name, source| Preset { axis: Some(LECTURE_AXIS), ..preset("On a line", name, source) };
    let densities = |name, source| preset("Densities or probabilities", name, source);
    let in_use = |name, source| Preset { axis: Some(LECTURE_AXIS), ..preset("From training to use", name, source) };
    let plane = |name, source| preset("In the plane", name, source);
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
    vec![
        line("Two equal Gaussians", Source::lecture()),
        line("Unequal priors", Source::Classes(unequal.into())),
        line("Unequal spreads", even([vec![component(0.0, 0.6)], vec![component(1.0, 1.5)]])),
        line("Two humps", even([vec![component(-1.6, 0.6), component(2.6, 0.6)], vec![component(0.5, 0.9)]])),
        line("Well separated", even([vec![component(-1.5, 0.6)], vec![component(2.5, 0.6)]])),
        Preset {
            n: Some(40),
            fits: vec![("logistic", None), ("implicit-pair", Some(("components", Json::Number(1.0))))],
            ..densities("Means 3 apart", even([vec![component(-1.0, 1.0)], vec![component(2.0, 1.0)]]))
        },
        Preset {
            axis: Some([-5.0, 4.0]),
            fits: vec![("logistic", None), ("mixture", None), ("implicit-pair", None)],
            ..densities(
                "An implicit pair",
                Source::Pair(ImplicitPair { centered, w: Point::new(&[1.5]), w0: -1.0, classes: None }),
            )
        },
        Preset {
            n: Some(300),
            fits: vec![("polynomial", None), ("logistic", None)],
            ..preset("More classes", "Three in a row", even([-3.0, 0.0, 3.0].map(|mean| vec![component(mean, 1.0)])))
        },
        Preset {
            n: Some(2000),
            fits: vec![("logistic", None), ("polynomial", None)],
            decision: Some(Decision { loss: Some(vec![vec![0.0, 1.0], vec![20.0, 0.0]]), reject: None }),
            ..in_use("A rare disease", disease.clone())
        },
        Preset {
            fits: vec![("logistic", None), ("logistic", Some(("adjust", Json::Flag(true))))],
            training: Training { priors: Some(vec![0.5, 0.5]), flip: 0.0 },
            ..in_use("Trained balanced, used at 2%", disease)
        },
        Preset {
            fits: vec![("logistic", None), ("parzen", None)],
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
    ]
}

fn even<const CLASSES: usize>(densities: [Vec<Gaussian>; CLASSES]) -> Source {
    Source::Classes(densities.map(|density| Class::new(1.0 / CLASSES as f64, density)).into())
}

impl Preset {
    /// Its world, with the seed, the teacher's choices and such added points as it has a place for. It has no fits yet.
    fn scene_from(&self, before: &Scene) -> Scene {
        let mut scene = Scene { source: self.source.clone(), fits: Vec::new(), ..before.clone() };
        // A table's points are in its own units.
        let is_alike = before.features() == scene.features() && !matches!(before.source, Source::Table(_));
        scene.points.retain(|point| is_alike && point.class < self.source.classes());
        scene.training = self.training.clone();
        let view = &mut scene.view;
        view.axes = self.axis.map_or_else(|| self.source.natural_axes(), |axis| vec![axis]);
        view.class = 1;
        view.click_adds_class = 1;
        view.selected = None;
        view.sketch.clear();
        scene
    }

    /// The fits that it comes with in that scene: its own, or else the lecture's.
    fn stock(&self, scene: &Scene) -> Vec<SceneFit> {
        let lecture = LECTURE_METHODS.map(|name| (name, None));
        let fit = |(name, change): &Stock| {
            let mut settings =
                carry::joining(methods::named(Field::root("method", &Json::Text(name.to_string())))?, scene);
            if let Some((setting, value)) = change {
                settings.edit(setting, 0, value)?;
            }
            Ok(SceneFit::new(settings))
        };
        let fits = if self.fits.is_empty() { &lecture[..] } else { &self.fits };
        fits.iter().map(fit).collect::<Result<_>>().expect("the tests open every preset")
    }
}

/// The preset whose world this is, if it has not been changed.
pub fn of(scene: &Scene) -> Option<usize> {
    all().iter().position(|preset| preset.source == scene.source && preset.training == scene.training)
}

impl Lab {
    /// What the last preset brought leaves with it. What the user chose stays.
    pub(super) fn open_preset(&mut self, index: usize) -> Scene {
        let presets = all();
        let before = &self.scene;
        let last = &presets[of(before).unwrap_or(self.last_preset)];
        let next = &presets[index];
        let mut scene = next.scene_from(before);
        // A size that the last preset did not bring is the user's.
        if last.n.map(Size::Finite) != Some(before.n) {
            self.chosen_size = before.n;
        }
        scene.n = next.n.map_or(self.chosen_size, Size::Finite);

        let brought_losses = last.decision.as_ref() == Some(&before.decision);
        if next.decision.is_some() || brought_losses || before.classes() != scene.classes() {
            scene.decision = next.decision.clone().unwrap_or_default();
        }
        // Only where the tabs give a way back.
        if (next.decision.is_some() || brought_losses) && scene.view.controls.contains(&Control::Experiments) {
            scene.view.mode = if next.decision.is_some() { Mode::Decide } else { Mode::Fit };
        }

        let stock = next.stock(&scene);
        let brought = last.stock(&last.scene_from(before));
        if before.fits.iter().map(|fit| &fit.settings).eq(brought.iter().map(|fit| &fit.settings)) {
            // The fits are as the last preset brought them, so they are swapped. Those that stay are shown or hidden as they were.
            let was_hidden = |fit: &SceneFit| {
                before.fits.iter().any(|old| !old.visible && old.settings.method.name == fit.settings.method.name)
            };
            scene.fits = stock.into_iter().map(|fit| SceneFit { visible: !was_hidden(&fit), ..fit }).collect();
        } else {
            // The user's fits stay, and the preset adds those of its own that they lack.
            scene.fits = before.fits.iter().map(|fit| carry::carried(fit, before, &scene)).collect();
            let is_lacking =
                |fit: &SceneFit| !scene.fits.iter().any(|own| own.settings.title() == fit.settings.title());
            let lacking: Vec<_> = stock.into_iter().filter(|fit| !next.fits.is_empty() && is_lacking(fit)).collect();
            scene.fits.extend(lacking);
            scene.fits.truncate(MAX_FITS);
        }
        let method = |scene: &Scene, fit: usize| Some(scene.fits.get(fit)?.settings.method.name);
        scene.view.selected = before.view.selected.filter(|&fit| method(&scene, fit) == method(before, fit));
        self.last_preset = index;
        scene
    }
}
