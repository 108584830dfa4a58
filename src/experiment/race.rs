//! Distance against passes over the data, for six ways to train the same perceptron.

use super::findings::{Spread, plain};
use super::{Finding, Role, Series, Trial, effort, start};
use crate::fit::{MAX_PASSES, METHODS, Method, Settings, Value};
use crate::format;
use crate::numeric::{round, vector};
use crate::scene::Scene;
use crate::score::Quality;
use crate::world::World;
use std::rc::Rc;

const PASSES: [f64; 15] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 25.0, 32.0, 40.0, 50.0];
const LAST: usize = PASSES.len() - 1;
/// The finish line, as a multiple of the distance of converged logistic regression.
const FINISH: f64 = 1.25;
/// Infinite data would put it at 0, where rounding decides.
const LOWEST_FINISH: f64 = 0.001;
const MOST_SAMPLES: usize = 41;
const SECONDS: f64 = 3.0;

/// The rates that are tried. SGD takes a step at each point, so these are its rates times the number of points.
const SGD_STRIDES: [f64; 5] = [2.0, 6.0, 20.0, 60.0, 200.0];
const BATCH_RATES: [f64; 7] = [0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0];

/// One method at one rate.
struct Attempt {
    settings: Settings,
    /// NaN for a method that has none.
    rate: f64,
    distances: Vec<Spread>,
}

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    // With a limit on its passes, it takes no head start.
    let newton = settings(scene, "logistic", &[("passes", Value::Whole(MAX_PASSES))]);
    let points = start(scene, &newton, scene.n, 0).await.1.len().max(1) as f64;
    let sgd_rates = SGD_STRIDES.map(|stride| round::to_digits(stride / points, 1));
    let mut runners = vec![
        (Finding::new("Implicit pair, EM", 2), vec![Attempt::new(pair_of(scene), f64::NAN)]),
        (Finding::new("Newton", 3), vec![Attempt::new(newton.clone(), f64::NAN)]),
    ];
    for (name, style, optimiser, cost, rates) in [
        ("SGD, cross-entropy", 7, "sgd", "cross-entropy", &sgd_rates[..]),
        ("SGD, squared", 1, "sgd", "squared", &sgd_rates[..]),
        ("Batch, cross-entropy", 5, "gradient-descent", "cross-entropy", &BATCH_RATES[..]),
        ("Batch, squared", 0, "gradient-descent", "squared", &BATCH_RATES[..]),
    ] {
        // A sigmoid of a line cannot show a middle class, and the cost would get the blame for that.
        let output = if cost == "squared" && scene.classes() == 2 { "sigmoid" } else { "softmax" };
        let mut attempts = Vec::new();
        for &rate in if scene.view.rate.is_some() { scene.view.rate.as_slice() } else { rates } {
            let values = [
                ("hidden", Value::Layers(Vec::new())),
                ("cost", Value::Choice(cost)),
                ("output", Value::Choice(output)),
                ("decay", Value::Number(0.0)),
                ("optimiser", Value::Choice(optimiser)),
                ("rate", Value::Number(rate)),
            ];
            attempts.push(Attempt::new(settings(scene, "network", &values), rate));
        }
        runners.push((Finding::new(name, style), attempts));
    }

    // For each sample, about 300 scores and 500 passes of SGD at a fifth of a microsecond a point.
    let cost = |n: usize| 300.0 * effort::scoring(scene) + 50.0 * (scene.classes() * (n + scene.points.len())) as f64;
    let affordable = |n| ((1e6 * SECONDS / cost(n)) as usize).clamp(1, MOST_SAMPLES);
    let (samples, mut converged) = (effort::finite_size(scene).map_or(1, affordable), Spread::default());
    let count = runners.len();
    for sample in 0..samples {
        let (model, _) = trial.refit(&newton, scene.n, sample).await;
        converged.add(trial.distance(world, &*model, Quality::Draft).await);
        let finish =
            Series::level(Role::Median, [PASSES[0], PASSES[LAST]], LOWEST_FINISH.max(FINISH * converged.quantile(0.5)));
        let mut rows = Vec::new();
        for (i, (blank, attempts)) in runners.iter_mut().enumerate() {
            for attempt in attempts.iter_mut() {
                attempt.add(trial, world, sample).await;
            }
            let mut ranks = Vec::new();
            attempts.iter().for_each(|attempt| ranks.push(attempt.rank(finish.y[0])));
            let order = vector::order(&ranks);
            rows.push(attempts[order[0]].row(blank, finish.y[0]));
            // After a few samples the worst rates drop out, one at a time. The last three run to the end.
            if sample >= 4 && attempts.len() > 3 {
                attempts.remove(order[order.len() - 1]);
            }
            if sample == 0 || i + 1 == count {
                trial.post((count * sample + i + 1) as f64 / (count * samples) as f64, rows.clone(), &finish);
            }
        }
    }
}

/// The implicit pair has as many components as the scene's first one or, failing that, as a class has parts.
pub fn pair_of(scene: &Scene) -> Settings {
    let own = scene.fits.iter().find(|fit| fit.settings.method.name == "implicit-pair");
    let parts = scene.source.mixtures().iter().fold(1, |most, parts| parts.len().max(most));
    let components = own.and_then(|fit| fit.settings.iter().find(|(setting, _)| setting.name == "components"));
    let components = components.map_or(Value::Whole(parts.min(8)), |(_, value)| value.clone());
    settings(scene, "implicit-pair", &[("components", components)])
}

fn settings(scene: &Scene, method: &str, values: &[(&str, Value)]) -> Settings {
    let method = Method::named(method).unwrap_or(METHODS[0]);
    let mut settings = Settings::defaults(method, scene.features());
    for (setting, value) in settings.iter_mut() {
        values.iter().filter(|(name, _)| *name == setting.name).for_each(|(_, given)| *value = given.clone());
    }
    settings
}

impl Attempt {
    fn new(settings: Settings, rate: f64) -> Self {
        Attempt { settings, rate, distances: vec![Spread::default(); PASSES.len()] }
    }

    /// A step may take several passes. Its model counts only once all of them are paid for.
    async fn add(&mut self, trial: &Trial, world: &World, sample: usize) {
        let scene = &trial.scene;
        let (mut run, _) = trial.start(&self.settings, scene.n, sample).await;
        let mut next = run.until(0.0).await.model;
        // Gradient descent owes its speed to standardised x, and finding that scale takes a pass.
        let setup = if self.rate.is_nan() { 0.0 } else { 1.0 };
        let (mut scored, mut distance) = (None, 0.0);
        for (passes, distances) in PASSES.iter().zip(&mut self.distances) {
            let mut paid = scored.clone().unwrap_or_else(|| next.clone());
            while setup + run.passes() <= *passes {
                paid = next.clone();
                if run.has_ended() {
                    break;
                }
                next = run.until(run.passes().next_up()).await.model;
            }
            if !scored.is_some_and(|scored| Rc::ptr_eq(&scored, &paid)) {
                distance = trial.distance(world, &*paid, Quality::Draft).await;
            }
            scored = Some(paid);
            distances.add(distance);
        }
    }

    fn passes_to(&self, finish: f64) -> f64 {
        self.distances
            .iter()
            .position(|distances| distances.quantile(0.5) <= finish)
            .map_or(f64::INFINITY, |i| PASSES[i])
    }

    /// The sooner at the finish, the better. A tie goes to the one that ends closer.
    fn rank(&self, finish: f64) -> f64 {
        self.passes_to(finish).min(100.0) + self.distances[LAST].quantile(0.5)
    }

    fn row(&self, blank: &Finding, finish: f64) -> Finding {
        let (mut row, curve) = (blank.clone(), Series::median(&PASSES, &self.distances, 0.25));
        let passes = self.passes_to(finish);
        row.put("passes", passes, |passes| if passes.is_finite() { plain(passes) } else { "> 50".into() });
        row.put("after2", curve.y[1], format::score);
        row.put("after50", curve.y[LAST], format::score);
        row.put("rate", self.rate, plain);
        row.put("samples", self.distances[0].count() as f64, plain);
        row.series.push(curve);
        row
    }
}
