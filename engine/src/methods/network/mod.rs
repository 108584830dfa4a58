//! A perceptron with tanh layers, on robustly standardised x. It minimises cost + ½ decay × ‖W‖², sparing biases.

mod cost;
mod descent;
mod layers;
mod quasi_newton;

use crate::data::cloud::{self, Cloud};
use crate::data::robust;
use crate::data::summary::Ladder;
use crate::data::{Outputs, Points};
use crate::fit::{
    self, Course, Entrant, Fit, Idea, Job, Kind, Method, Model, PASSES, Rates, RunningTime, Setting, Settings, Value,
    probability_formula,
};
use crate::numeric::lanes;
use crate::numeric::moments::Frame;
use crate::{format, words};
use cost::{Cost, Output};
use layers::{Layers, Loss, Scratch};

const HIDDEN: Setting = Setting::new("hidden", "Hidden units", Kind::Layers { default: &[8] });
const COST: Setting = Setting::new(
    "cost",
    "Cost",
    Kind::Choice { options: &["squared", "cross-entropy", "absolute", "hinge"], open: None },
);
const OUTPUT: Setting = Setting::new(
    "output",
    "Output",
    Kind::Choice {
        options: &["sigmoid", "softmax", "linear"],
        open: Some(|settings| match settings.choice(&COST) {
            "cross-entropy" => &["softmax", "sigmoid"],
            "hinge" => &["linear", "sigmoid", "softmax"],
            _ => &["sigmoid", "softmax", "linear"],
        }),
    },
);
/// The plane gives the units more room to chase noise in.
const DECAY: Setting = Setting::new("decay", "Weight decay", Kind::Regulariser { default: [0.1, 1.0] });
const SEED: Setting = Setting::new("seed", "Weight seed", Kind::Seed);
const OPTIMISER: Setting = Setting::new(
    "optimiser",
    "Optimiser",
    Kind::Choice { options: &["quasi-newton", "sgd", "gradient-descent"], open: None },
);
const RATE: Setting = Setting { applies: |settings| settings.choice(&OPTIMISER) != "quasi-newton", ..fit::RATE };

pub static METHOD: Method = Method {
    name: "network",
    label: "Neural network",
    explanation: "Train layers of tanh units on zeros and ones. The cost decides whether they find the posterior.",
    idea: Idea::Probabilities,
    settings: &[&HIDDEN, &COST, &OUTPUT, &DECAY, &SEED, &OPTIMISER, &RATE, &PASSES],
    title,
    running_time,
    entrants,
    ..Method::trained_by(|job| Box::pin(train(job)))
};

fn title(settings: &Settings) -> String {
    let mut title = String::from(if settings.layers(&HIDDEN).is_empty() { "Perceptron" } else { "Network" });
    for detail in [settings.choice(&COST), settings.choice(&OPTIMISER)] {
        title += match detail {
            "squared" => ", squared",
            "cross-entropy" => ", cross-entropy",
            "absolute" => ", absolute",
            "hinge" => ", hinge",
            "sgd" => ", SGD",
            "gradient-descent" => ", batch",
            _ => "",
        };
    }
    title
}

fn running_time(settings: &Settings) -> RunningTime {
    let mut factor = settings.layers(&HIDDEN).iter().product::<usize>() as f64 / 8.0;
    if settings.choice(&OPTIMISER) != "quasi-newton" {
        factor *= 100.0;
    }
    if matches!(settings.choice(&COST), "absolute" | "hinge") {
        factor *= 5.0;
    }
    RunningTime { fixed: [1200.0 * factor, 2000.0 * factor], per_point: [0.2 * factor, 3.0 * factor] }
}

/// A perceptron without decay, by both kinds of descent and under both smooth costs.
fn entrants(course: &Course) -> Vec<Entrant> {
    const SGD: Rates = Rates::PerPoint(&[2.0, 6.0, 20.0, 60.0, 200.0]);
    const BATCH: Rates = Rates::Fixed(&[0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0]);
    let entrant = |name, lane, style, optimiser, cost, rates| {
        // A sigmoid of a line cannot show a middle class, and the cost would get the blame for that.
        let output = if cost == "squared" && course.classes == 2 { "sigmoid" } else { "softmax" };
        let settings = Settings::defaults(&METHOD, course.features)
            .with(&HIDDEN, Value::Layers(Vec::new()))
            .with(&COST, Value::Choice(cost))
            .with(&OUTPUT, Value::Choice(output))
            .with(&DECAY, Value::Number(0.0))
            .with(&OPTIMISER, Value::Choice(optimiser));
        Entrant { name, lane, style, settings, rates, sets_finish: false }
    };
    vec![
        entrant("SGD, cross-entropy", 2, 7, "sgd", "cross-entropy", SGD),
        entrant("SGD, squared", 3, 1, "sgd", "squared", SGD),
        entrant("Batch, cross-entropy", 4, 5, "gradient-descent", "cross-entropy", BATCH),
        entrant("Batch, squared", 5, 0, "gradient-descent", "squared", BATCH),
    ]
}

#[derive(Clone)]
struct Network {
    layers: Layers,
    /// The units see x in this frame.
    frame: Frame,
    weights: Vec<f64>,
}

/// What each optimiser works with.
struct Training<'a> {
    job: &'a Job,
    frame: Frame,
    loss: Loss,
}

impl Training<'_> {
    fn network(&self, weights: &[f64]) -> Network {
        Network { layers: self.loss.layers.clone(), frame: self.frame, weights: weights.to_vec() }
    }

    async fn passed(&self, passes: f64, weights: &[f64]) {
        self.job.passed(passes, || self.network(weights)).await;
    }
}

async fn train(mut job: Job) -> Fit {
    // SGD takes a step for each copy, in an order of its own.
    if job.settings.choice(&OPTIMISER) != "sgd" {
        job.merge_copies();
    }
    let settings = &job.settings;
    let features = job.data.features();
    let (clouds, total_weight) = Cloud::of_classes(&job.data).await;
    let mut ladder = Ladder::new(clouds, features).await;
    // Standardising is a change of units that comes before any learning, and counts as no pass.
    let mut frame = robust::frame(&ladder.coarse);
    frame.scale = frame.scale.map(|scale| if scale > 1e-100 { scale } else { 1.0 });
    ladder.rungs.iter_mut().flatten().chain(&mut ladder.coarse).for_each(|cloud| standardise(cloud, &frame));

    let output = match settings.choice(&OUTPUT) {
        "sigmoid" => Output::Sigmoid,
        "softmax" => Output::Softmax,
        _ => Output::Linear,
    };
    // A kink this narrow is as good as sharp.
    let cost = match settings.choice(&COST) {
        "squared" => Cost::Squared,
        "cross-entropy" => Cost::CrossEntropy,
        "absolute" => Cost::Absolute(1e-12),
        _ => Cost::Hinge(1e-12),
    };
    let layers = Layers { widths: [&[features], settings.layers(&HIDDEN), &[job.data.classes]].concat(), output };
    let decay = (settings.number(&DECAY) / total_weight).min(1e15);
    let decaying = layers.decaying();

    let seed = settings.whole(&SEED) as u32;
    let warm = job.warm::<Network>().filter(|warm| warm.layers.widths == layers.widths);
    let start = warm.map_or_else(|| layers.start(seed), |warm| warm.weights.clone());
    let mut training =
        Training { job: &job, frame, loss: Loss { layers, cost, decay, decaying, scratch: Scratch::default() } };
    training.passed(0.0, &start).await;
    let rate = settings.number(&RATE);
    let (weights, notice) = match settings.choice(&OPTIMISER) {
        "quasi-newton" => quasi_newton::minimise(&mut training, &ladder, start, warm.is_some()).await,
        optimiser => {
            descent::descend(&mut training, ladder.data(), start, rate, (optimiser == "sgd").then_some(seed)).await
        }
    };
    Fit::new(training.network(&weights), Vec::from_iter(notice))
}

fn standardise(cloud: &mut Cloud, frame: &Frame) {
    for axis in 0..2 {
        let origin = frame.origin[axis];
        let shrink = 1.0 / frame.scale[axis];
        cloud.column_mut(axis).iter_mut().for_each(|x| *x = (*x - origin) * shrink);
    }
}

impl Model for Network {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut cloud = Cloud::default();
        let mut scratch = Scratch::default();
        (0..at.len()).for_each(|i| cloud.push(cloud::place(at, i), 1.0));
        standardise(&mut cloud, &self.frame);
        let mut outputs = vec![Vec::new(); self.layers.widths[self.layers.widths.len() - 1]];
        for block in cloud.blocks() {
            let rows = self.layers.sums(&self.weights, block, &mut scratch);
            self.layers.output.apply(rows, block.weight.len());
            outputs.iter_mut().zip(rows.chunks(block.weight.len())).for_each(|(all, row)| all.extend(lanes::flat(row)));
        }
        outputs.iter_mut().for_each(|outputs| outputs.truncate(at.len()));
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let widths = &self.layers.widths;
        let output = self.layers.output;
        let sum = match widths[..] {
            [features, _] => {
                let own = &self.weights[class * (features + 1)..][..=features];
                let mut terms = vec![(own[0] + if output == Output::Linear { 0.5 } else { 0.0 }, "")];
                for axis in 0..features {
                    let slope = own[axis + 1] / self.frame.scale[axis];
                    terms[0].0 -= slope * self.frame.origin[axis];
                    terms.push((slope, words::feature_name(axis, features)));
                }
                format::sum_of_terms(terms)
            }
            [_, _, _] => "v₀ + Σ vⱼ tanh(wⱼ′x + bⱼ)".into(),
            _ => "v₀ + v′ tanh(U tanh(W x + b) + c)".into(),
        };
        match output {
            Output::Sigmoid | Output::Softmax => probability_formula(&sum, output == Output::Sigmoid),
            Output::Linear => format!("g(x) = {sum}"),
        }
    }
}
