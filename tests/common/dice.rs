//! Random scenes: mostly ordinary, and now and then at a limit.

use engine::fit::Kind;
use engine::methods::METHODS;
use engine::scene::Scene;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde_json::{Value, json};

const ACTIONS: &str = "undo redo reset cancel setValue setValue remove addFit addFit removeFit showFit selectFit toggleKernel setSetting
    setSetting addCenter spaceCenters setSize setSeed addPoint relabel clearPoints openPreset setPrior addClass removeClass
    addComponent removeComponent setWeight setTilt showClass setClickClass setOverlay setAxisEnd fitAxes hideAnswers clearSketch
    setExperiment setExperiment setRate separatePriors setTrainingPrior setFlip setLoss setReject nameClass nameFit
    setMode setMode setCurve switchFeatures setMeasure";

const WITHOUT_FIELDS: [&str; 10] = [
    "undo",
    "redo",
    "reset",
    "cancel",
    "addPoint",
    "clearPoints",
    "addClass",
    "fitAxes",
    "clearSketch",
    "switchFeatures",
];
const MODES: [&str; 3] = ["fit", "decide", "calibrate"];
const CURVES: [&str; 3] = ["roc", "precision-recall", "risk"];
const OVERLAYS: [&str; 8] = [
    "sample-histogram",
    "targets",
    "weighted-kernels",
    "sum",
    "whole-curves",
    "class-conditional",
    "all-classes",
    "all-boundaries",
];

pub struct Dice(pub Pcg32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Dice(engine::numeric::random::stream(seed, 0))
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options.choose(&mut self.0).unwrap().clone()
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0.random_range(low..high)
    }

    fn some(&mut self, options: &[&str], one_in: usize) -> Value {
        options.iter().filter(|_| self.below(one_in) == 0).copied().collect()
    }

    fn list(&mut self, lengths: &[usize], mut make: impl FnMut(&mut Self) -> Value) -> Value {
        (0..self.pick(lengths)).map(|_| make(self)).collect()
    }

    /// Any action, with indices that may be past their ends and numbers that may be out of range.
    pub fn action(&mut self, scene: &Scene) -> Value {
        let number = self.pick(&[0.0, 0.3, 1.0, 2.0, 2.0, 3.0, -1.0, 1e-15, 1e15, 1e300]);
        let (fit, class, part, index) = (self.below(scene.fits.len() + 1), self.below(4), self.below(2), self.below(3));
        let kind = self.pick(&["mean", "spread", "point", "center", "knot", "threshold"]);
        let settings = scene.fits.get(fit).map_or(&[][..], |fit| fit.settings.method.settings);
        let setting = settings.choose(&mut self.0).filter(|setting| !matches!(setting.kind, Kind::Centers));
        let experiments = ["error-split", "many-samples", "learning-curves", "reliability", "race"];
        let name = self.pick(&ACTIONS.split_whitespace().collect::<Vec<_>>());
        let mut fields = json!({
            "handle": {"kind": kind, "class": class, "component": part, "arm": 0, "fit": fit, "index": index},
            "fit": fit, "class": class, "component": part, "index": index, "point": index, "axis": part, "end": self.below(2),
            "value": number, "n": number, "seed": number, "prior": number, "weight": number, "rate": number, "side": number,
            "ends": vec![[-1.0, number]; scene.features()],
            "method": self.pick(METHODS).name, "name": setting.map_or("", |setting| setting.name),
            "choice": index, "loss": number, "cost": number, "flip": number, "mode": self.pick(&MODES),
            "curve": self.pick(&CURVES), "preset": self.below(23), "overlay": self.pick(&OVERLAYS), "experiment": self.pick(&experiments),
            "variant": self.pick(&[None, None, Some(index), Some(9)]), "measure": self.pick(&["distance", "error-rate"]),
            "visible": part == 0, "on": part == 0, "hidden": self.below(4) == 0,
        });
        match setting.map(|setting| &setting.kind).filter(|_| name == "setSetting") {
            Some(Kind::Flag { .. }) => fields["value"] = json!(part == 0),
            Some(Kind::Choice { options, .. }) => fields["value"] = json!(self.pick(options)),
            _ => {}
        }
        if WITHOUT_FIELDS.contains(&name) { json!(name) } else { json!({name: fields}) }
    }

    pub fn scene(&mut self) -> Value {
        let (features, classes) = (self.pick(&[1, 1, 2]), self.pick(&[2, 2, 2, 3, 5]));
        let (origin, unit) =
            self.pick(&[(0.0, 1.0), (0.0, 1.0), (0.0, 1.0), (2020.0, 3.0), (1.7e9, 1e5), (0.0, 1e-9), (0.0, 1e13)]);
        let point = |values: Vec<f64>| if features == 1 { json!(values[0]) } else { json!(values) };
        let near = |dice: &mut Self| point((0..2).map(|_| origin + unit * dice.between(-3.0, 3.0)).collect());
        let anywhere = |dice: &mut Self| match dice.below(4) {
            0 => point((0..2).map(|_| dice.pick(&[-1e15, -100.0, 0.0, 1e6, 1e15])).collect()),
            _ => near(dice),
        };
        let length =
            |dice: &mut Self| point((0..2).map(|_| unit * dice.pick(&[0.01, 0.3, 0.5, 1.0, 1.0, 2.0, 30.0])).collect());
        let mixture = |dice: &mut Self| {
            dice.list(&[1, 1, 1, 2, 3], |dice| {
                let correlation = if features == 1 { 0.0 } else { dice.pick(&[0.0, 0.5, -0.999]) };
                json!({ "mean": near(dice), "sd": length(dice), "weight": dice.pick(&[1.0, 1.0, 1e-6, 5.0]), "correlation": correlation })
            })
        };
        let fit = |dice: &mut Self| {
            let method = dice.pick(METHODS);
            let mut fit = json!({ "method": method.name, "visible": dice.below(8) > 0, "adjust": dice.below(4) == 0 });
            if dice.below(3) == 0 {
                fit["calibrate"] = dice.pick(&[json!(false), json!(true), json!("isotonic"), json!("temperature")]);
            }
            for setting in method.settings {
                fit[setting.name] = match setting.kind {
                    Kind::Whole { least, most, .. } => {
                        json!(least + dice.below(most[features - 1].min(25) - least + 1))
                    }
                    Kind::Limit { .. } => json!(dice.pick(&[None, Some(1), Some(4)])),
                    Kind::Positive { slider: [low, high], .. } => json!(dice.pick(&[low, 1.0, high])),
                    Kind::Regulariser { default } => json!(dice.pick(&[0.0, default[0], 1e-9, 1e9])),
                    Kind::Length { .. } => length(dice),
                    Kind::Position { .. } => anywhere(dice),
                    Kind::Flag { .. } => json!(dice.below(2) == 0),
                    Kind::Choice { options, open: None } => json!(dice.pick(options)),
                    Kind::Centers => dice.list(&[1, 3, 12], anywhere),
                    Kind::Layers { .. } => dice.list(&[0, 1, 2], |dice| json!(1 + dice.below(5))),
                    Kind::Passes => json!(dice.pick(&[0, 1, 30])),
                    Kind::Choice { .. } | Kind::Seed => continue,
                };
            }
            fit
        };

        let mut scene = json!({
            "n": self.pick(&[json!(0), json!(1), json!(5), json!(60), json!(60), json!(300), json!(if features == 1 { json!("infinite") } else { json!(30) })]),
            "seed": self.0.random::<u32>(),
            "points": self.list(&[0, 0, 1, 4], |dice| json!({ "x": anywhere(dice), "class": dice.below(2) })),
            "fits": self.list(&[0, 1, 2, 3], fit),
            "view": {
                "overlays": self.some(&OVERLAYS, 3),
                "mode": self.pick(&MODES),
                "curve": self.pick(&CURVES),
                "locked": self.some(&["means", "spreads", "points", "centers", "losses", "class-0"], 8),
                "predictFirst": self.below(8) == 0,
            },
        });
        if self.below(4) == 0 {
            scene["view"]["panels"] = self.some(&["world", "posterior", "kernels", "scores"], 2);
        }
        if scene["fits"][0].is_object() {
            scene["view"]["selected"] = json!(0);
            scene["view"]["kernel"] = json!(self.pick(&[None, Some(0), Some(5)]));
        }
        match self.below(6) {
            0 if unit == 1.0 => {
                scene["pair"] = json!({ "centered": self.list(&[1, 3], |dice| json!({ "mean": near(dice) })) });
                if classes > 2 {
                    scene["pair"]["w"] = self.list(&[classes], near);
                    scene["pair"]["w0"] = self.list(&[classes], |dice| json!(dice.between(-3.0, 3.0)));
                }
            }
            1 => {
                let rows = [self.pick(&[1, 2, 40])];
                scene["data"] = json!({ "x": self.list(&rows, anywhere), "y": self.list(&rows, |dice| json!(dice.below(classes))) });
            }
            _ => {
                scene["classes"] = self.list(
                    &[classes],
                    |dice| json!({ "prior": dice.pick(&[0.0, 0.01, 1.0, 1.0, 1.0]), "density": mixture(dice) }),
                );
                scene["classes"][0]["prior"] = json!(1);
            }
        }
        let classes = [Scene::read(&scene.clone().into()).unwrap().classes()];
        if self.below(2) == 0 {
            let row = |dice: &mut Self| dice.list(&classes, |dice| json!(dice.pick(&[0.0, 0.0, 1.0, 1.0, 20.0, 1e15])));
            scene["decision"]["loss"] = self.list(&classes, row);
        }
        scene["decision"]["reject"] = json!(self.pick(&[None, None, Some(0.0), Some(0.2), Some(5.0)]));
        scene["training"]["flip"] = json!(self.pick(&[0.0, 0.0, 0.0, 0.2, 1.0]));
        if self.below(3) == 0 {
            scene["training"]["priors"] = self.list(&classes, |dice| json!(dice.pick(&[0.0, 1e-300, 1.0, 1.0])));
            scene["training"]["priors"][1] = json!(1);
        }
        scene
    }
}
