//! A perceptron with tanh layers, on robustly standardised x. It minimises cost + ½ decay × ‖W‖², sparing biases.

mod cost;
mod descent;
mod layers;
mod quasi_newton;

use super::{Fit, Idea, Job, Kind, Method, Model, PASSES, Setting, Settings, probability_formula, thaw};
use crate::data::{Outputs, Points};
use crate::format;
use crate::numeric::cloud::{self, Cloud};
use crate::numeric::moments::Frame;
use crate::numeric::summary::Ladder;
use crate::numeric::{lanes, monomials, robust};
use cost::{Cost, Output};
use layers::{Layers, Loss, Scratch};
use speedy::{Readable, Writable};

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
const RATE: Setting = Setting {
    applies: |settings| settings.choice(&OPTIMISER) != "quasi-newton",
    ..Setting::new("rate", "Learning rate", Kind::Positive { default: 0.02, slider: [0.001, 100.0] })
};

pub static METHOD: Method = Method {
    name: "network",
    label: "Neural network",
    explanation: "Train layers of tanh units on zeros and ones. The cost decides whether they find the posterior.",
    idea: Idea::Probabilities,
    settings: &[&HIDDEN, &COST, &OUTPUT, &DECAY, &SEED, &OPTIMISER, &RATE, &PASSES],
    title,
    train: |job| Box::pin(train(job)),
    pace: |_| [[1200.0, 0.2], [2000.0, 3.0]],
    thaw: thaw::<Network>,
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

#[derive(Clone, Readable, Writable)]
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
    let (settings, features) = (&job.settings, job.data.features());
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
    let (decay, decaying) = ((settings.number(&DECAY) / total_weight).min(1e15), layers.decaying());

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
        let (origin, shrink) = (frame.origin[axis], 1.0 / frame.scale[axis]);
        cloud.column_mut(axis).iter_mut().for_each(|x| *x = (*x - origin) * shrink);
    }
}

impl Model for Network {
    fn outputs(&self, at: &Points) -> Outputs {
        let (mut cloud, mut scratch) = (Cloud::default(), Scratch::default());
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
        let (widths, output) = (&self.layers.widths, self.layers.output);
        let sum = match widths[..] {
            [features, _] => {
                let own = &self.weights[class * (features + 1)..][..=features];
                let mut terms = vec![(own[0] + if output == Output::Linear { 0.5 } else { 0.0 }, "")];
                for axis in 0..features {
                    let slope = own[axis + 1] / self.frame.scale[axis];
                    terms[0].0 -= slope * self.frame.origin[axis];
                    terms.push((slope, monomials::feature(axis, features)));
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
