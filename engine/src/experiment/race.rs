//! Distance against passes over the data, for six ways to train the same perceptron.

use super::findings::{Quantiles, plain};
use super::{Finding, Role, Series, Trial, effort, start};
use crate::fit::{Course, Entrant, RATE, Rates, Settings, Value};
use crate::format;
use crate::methods::METHODS;
use crate::numeric::{round, vector};
use crate::scene::Scene;
use crate::score::Quality;
use crate::world::World;
use std::rc::Rc;

const PASSES: [f64; 15] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 25.0, 32.0, 40.0, 50.0];
const LAST: usize = PASSES.len() - 1;
/// The finish line, as a multiple of the distance of the entrant that sets it.
const FINISH: f64 = 1.25;
/// Infinite data would put it at 0, where rounding decides.
const LOWEST_FINISH: f64 = 0.001;
const MOST_SAMPLES: usize = 41;
const SECONDS: f64 = 3.0;

/// One method at one rate.
struct Attempt {
    settings: Settings,
    /// NaN for a method that has none.
    rate: f64,
    distances: Vec<Quantiles>,
}

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    let entrants = entrants(scene);
    let Some(pacesetter) = entrants.iter().find(|entrant| entrant.sets_finish) else { return };
    let points = start(scene, &pacesetter.settings, scene.n, 0).await.1.len().max(1) as f64;
    let mut runners: Vec<_> = entrants
        .iter()
        .map(|entrant| (Finding::new(entrant.name, entrant.style), attempts(entrant, scene.view.rate, points)))
        .collect();

    // For each sample, about 300 scores and 500 passes of SGD at a tenth of a microsecond for each point and class.
    let cost = |n: usize| 300.0 * effort::scoring(scene) + 50.0 * (scene.classes() * (n + scene.points.len())) as f64;
    let affordable = |n| ((1e6 * SECONDS / cost(n)) as usize).clamp(1, MOST_SAMPLES);
    let samples = effort::finite_size(scene).map_or(1, affordable);
    let mut converged = Quantiles::default();
    let count = runners.len();
    for sample in 0..samples {
        let (model, _) = trial.refit(&pacesetter.settings, scene.n, sample).await;
        converged.add(trial.distance(world, &*model, Quality::Draft).await);
        let finish =
            Series::level(Role::Median, [PASSES[0], PASSES[LAST]], LOWEST_FINISH.max(FINISH * converged.quantile(0.5)));
        let mut rows = Vec::new();
        for (i, (blank, attempts)) in runners.iter_mut().enumerate() {
            for attempt in attempts.iter_mut() {
                attempt.add(trial, world, sample).await;
            }
            let ranks: Vec<_> = attempts.iter().map(|attempt| attempt.rank(finish.y[0])).collect();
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

/// Each method's ways to train a perceptron in that scene.
pub fn entrants(scene: &Scene) -> Vec<Entrant> {
    let components = scene.source.mixtures().iter().map(|mixture| mixture.len()).fold(1, usize::max);
    let mut entrants = Vec::new();
    for method in METHODS {
        let own = scene.fits.iter().map(|fit| &fit.settings).find(|settings| settings.method.name == method.name);
        let course = Course { features: scene.features(), classes: scene.classes(), components, own };
        for entrant in (method.entrants)(&course) {
            entrants.insert(entrants.partition_point(|other: &Entrant| other.lane < entrant.lane), entrant);
        }
    }
    entrants
}

fn attempts(entrant: &Entrant, chosen_rate: Option<f64>, points: f64) -> Vec<Attempt> {
    let rates = match (&entrant.rates, chosen_rate) {
        (Rates::None, _) => vec![f64::NAN],
        (_, Some(rate)) => vec![rate],
        (Rates::Fixed(rates), None) => rates.to_vec(),
        (Rates::PerPoint(rates), None) => rates.iter().map(|rate| round::to_digits(rate / points, 1)).collect(),
    };
    let attempt = |rate| Attempt {
        settings: entrant.settings.clone().with(&RATE, Value::Number(rate)),
        rate,
        distances: vec![Quantiles::default(); PASSES.len()],
    };
    rates.into_iter().map(attempt).collect()
}

impl Attempt {
    /// A step may take several passes. Its model counts only once all of them are paid for.
    async fn add(&mut self, trial: &Trial, world: &World, sample: usize) {
        let scene = &trial.scene;
        let (mut run, _) = trial.start(&self.settings, scene.n, sample).await;
        // The run's latest model, whose step may have gone past the passes that are allowed so far.
        let mut ahead = run.until(0.0).await.model;
        // Gradient descent owes its speed to standardised x, and finding that scale takes a pass.
        let setup = if self.rate.is_nan() { 0.0 } else { 1.0 };
        let mut last_scored = None;
        let mut distance = 0.0;
        for (passes, distances) in PASSES.iter().zip(&mut self.distances) {
            let mut within_budget = last_scored.clone().unwrap_or_else(|| ahead.clone());
            while setup + run.passes() <= *passes {
                within_budget = ahead.clone();
                if run.has_ended() {
                    break;
                }
                // The least limit past this one stops the run after its next step.
                ahead = run.until(run.passes().next_up()).await.model;
            }
            if !last_scored.is_some_and(|scored| Rc::ptr_eq(&scored, &within_budget)) {
                distance = trial.distance(world, &*within_budget, Quality::Draft).await;
            }
            last_scored = Some(within_budget);
            distances.add(distance);
        }
    }

    fn passes_to(&self, finish: f64) -> f64 {
        self.distances
            .iter()
            .position(|distances| distances.quantile(0.5) <= finish)
            .map_or(f64::INFINITY, |i| PASSES[i])
    }

    /// The sooner at the finish, the better. Never counts as 100 passes, and a tie goes to the one that ends closer.
    fn rank(&self, finish: f64) -> f64 {
        self.passes_to(finish).min(100.0) + self.distances[LAST].quantile(0.5)
    }

    fn row(&self, blank: &Finding, finish: f64) -> Finding {
        let mut row = blank.clone();
        let curve = Series::median(&PASSES, &self.distances, 0.25);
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
