//! A perceptron with tanh layers, on robustly standardised x. It minimises cost + ½ decay × ‖W‖², sparing biases.

mod bfgs;
mod cost;
mod descent;
mod layers;
mod model;
mod quasi_newton;
mod settings;
mod training;

use crate::data::coreset::Coresets;
use crate::data::{classes, robust};
use crate::fit::{Course, Entrant, Fit, Idea, Job, Method, PASSES, Rates, RunningTime, Settings, Value};
use crate::numeric::vector;
use layers::Layers;
use model::Network;
use settings::{COST, DECAY, HIDDEN, OPTIMISER, OUTPUT, Optimiser, RATE, SEED};
use training::{Loss, Training};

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
    let name = if settings.layers(&HIDDEN).is_empty() { "Perceptron" } else { "Network" };
    let optimiser = match settings::optimiser(settings) {
        Optimiser::QuasiNewton => "",
        Optimiser::Sgd => ", SGD",
        Optimiser::Batch => ", batch",
    };
    format!("{name}, {}{optimiser}", settings.choice(&COST))
}

fn running_time(settings: &Settings) -> RunningTime {
    let mut factor = settings.layers(&HIDDEN).iter().product::<usize>() as f64 / 8.0;
    if settings::optimiser(settings) != Optimiser::QuasiNewton {
        factor *= 100.0;
    }
    if settings::cost(settings).has_kink() {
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
        entrant("SGD, cross-entropy", 2, 4, "sgd", "cross-entropy", SGD),
        entrant("SGD, squared", 3, 11, "sgd", "squared", SGD),
        entrant("Batch, cross-entropy", 4, 9, "gradient-descent", "cross-entropy", BATCH),
        entrant("Batch, squared", 5, 6, "gradient-descent", "squared", BATCH),
    ]
}

async fn train(mut job: Job) -> Fit {
    let optimiser = settings::optimiser(&job.settings);
    // SGD takes a step for each copy of a point.
    if optimiser != Optimiser::Sgd {
        job.merge_copies();
    }
    let Job { data, settings, .. } = &job;
    let mut coresets = Coresets::new(classes::split(data).await).await;
    // Standardising is a change of units that comes before any learning, and counts as no pass.
    let mut frame = robust::frame(&coresets.coarse);
    frame.scale = frame.scale.map(|scale| if scale > 1e-100 { scale } else { 1.0 });
    coresets.levels.iter_mut().flatten().for_each(|class| model::standardise(&mut class.x, &frame));

    let widths = [&[data.features()], settings.layers(&HIDDEN), &[data.classes]].concat();
    let layers = Layers::new(widths, settings::output(settings));
    let decay = (settings.number(&DECAY) / vector::sum(&data.weight)).min(1e15);
    let loss = Loss { classes: coresets.data(), cost: settings::cost(settings), decay };
    let warm = job.warm::<Network>().filter(|warm| warm.layers.widths == layers.widths);
    let start = warm.map_or_else(|| layers.initial_weights(settings.whole(&SEED) as u32), |warm| warm.weights.clone());
    let mut training = Training { job: &job, layers, frame, passes: 0.0 };
    training.report(&start).await;
    let (weights, notice) = match optimiser {
        Optimiser::QuasiNewton => quasi_newton::minimise(&mut training, loss, &coresets, start, warm.is_some()).await,
        Optimiser::Sgd | Optimiser::Batch => descent::minimise(&mut training, loss, start).await,
    };
    Fit::new(training.network(&weights), notice)
}
