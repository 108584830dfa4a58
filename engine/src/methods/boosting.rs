//! Gradient boosting of cross-entropy (Friedman, 2001), as scikit-learn's `GradientBoostingClassifier` does it.
//!
//! Each round fits a regression tree to each class's residuals, and takes a Newton step in each of its leaves.

use super::cart::{self, Ensemble, Grower, Limits, Tree};
use crate::data::{Outputs, Points, Tally, by_class};
use crate::fit::{Fit, Idea, Job, Kind, Method, Model, PASSES, Recipe, Setting, probability_formula};
use crate::format;
use crate::numeric::vector;
use crate::world::Detail;
use std::rc::Rc;

const ROUNDS: Setting = Setting::new("rounds", "Rounds", Kind::Whole { default: 100, least: 1, most: [2000; 2] });
const DEPTH: Setting = Setting::new("depth", "Depth", Kind::Whole { default: 2, least: 1, most: [8; 2] });
const RATE: Setting = Setting::new("rate", "Learning rate", Kind::Positive { default: 0.1, slider: [0.01, 2.0] });

pub static METHOD: Method = Method {
    name: "boosting",
    label: "Gradient boosting",
    explanation: "Add up small trees, each of which corrects the log odds so far.",
    idea: Idea::Trees,
    settings: &[&ROUNDS, &DEPTH, &RATE, &PASSES],
    title: |_| "Boosting".into(),
    detail: |_| Detail::Steps,
    running_time: |settings| cart::running_time(settings.whole(&ROUNDS) as f64, 3.0 * settings.whole(&DEPTH) as f64),
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

#[derive(Clone)]
struct Boosted {
    /// Each class's activation before any tree: the logarithm of its share.
    start: Vec<f64>,
    ensemble: Ensemble,
}

async fn train(job: Job) -> Fit {
    let Job { data, settings, .. } = &job;
    let tally = Tally::of(data);
    let totals = tally.totals();
    let present = data.present_classes();
    // Of two classes, the second's activation is the log odds, and the first needs none.
    let boosted = if present.len() > 2 { &present[..] } else { &present[1..] };
    let newton_factor = if present.len() > 2 { 1.0 - 1.0 / present.len() as f64 } else { 1.0 };
    let rate = settings.number(&RATE) * newton_factor;
    let rounds = settings.whole(&ROUNDS);

    let mut grower = Grower::new(&tally, Limits { depth: settings.whole(&DEPTH), leaf_above: 0.0, random: None });
    let mut model =
        Boosted { start: data.class_shares().into_iter().map(f64::ln).collect(), ensemble: Ensemble::default() };
    let mut activations: Outputs = model.start.iter().map(|&start| vec![start; totals.len()]).collect();
    let counts = by_class(&tally.counts, tally.classes);
    for round in 0..rounds {
        job.reached(round as f64 / rounds as f64);
        job.passed(f64::from(round > 0), || model.clone()).await;
        let mut outputs = activations.clone();
        vector::softmax(&mut outputs);
        for &class in boosted {
            let outputs = &outputs[class];
            let residual = |((&total, count), output): ((&f64, &f64), &f64)| [total, count - total * output];
            let residuals: Vec<_> = totals.iter().zip(&counts[class]).zip(outputs).map(residual).collect();
            let mut values = Vec::new();
            let mut leaf = |places: &[u32]| {
                let step = rate * newton_step(places, &residuals, outputs);
                places.iter().for_each(|&i| activations[class][i as usize] += step);
                values.push(std::array::from_fn(|k| if k == class { step } else { 0.0 }));
                values.len() as u32 - 1
            };
            let nodes = grower.grow(&residuals, &mut leaf).await;
            model.ensemble.trees.push(Rc::new(Tree { nodes, values }));
        }
    }
    job.passed_last(1.0);
    Fit { is_unique: !grower.has_broken_tie, ..Fit::new(model, []) }
}

/// Σ (t − g) / Σ g (1 − g), or 0 where every output is already 0 or 1.
fn newton_step(places: &[u32], residuals: &[[f64; 2]], outputs: &[f64]) -> f64 {
    let [mut slope, mut curvature, mut total] = [0.0; 3];
    for &place in places {
        let [weight, residual] = residuals[place as usize];
        let output = outputs[place as usize];
        slope += residual;
        curvature += weight * output * (1.0 - output);
        total += weight;
    }
    if curvature > 1e-150 * total { slope / curvature } else { 0.0 }
}

impl Model for Boosted {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut outputs = by_class(&self.ensemble.sums(at), self.start.len());
        for (sums, start) in outputs.iter_mut().zip(&self.start) {
            sums.iter_mut().for_each(|sum| *sum += start);
        }
        vector::softmax(&mut outputs);
        outputs
    }

    fn formula(&self, _: usize) -> String {
        let trees = format::count(self.ensemble.trees.len(), "tree");
        format!("{}, from {trees} in all", probability_formula("w₀ + Σ treeₘ(x)", self.start.len() == 2))
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        self.ensemble.thresholds(axis)
    }

    fn has_steps(&self) -> bool {
        true
    }
}

const PYTHON: Recipe = Recipe {
    imports: &["from sklearn.ensemble import GradientBoostingClassifier"],
    unless: &[],
    code: r#"def boosting(rounds, depth, rate):
    """Its trees work in single precision, so x is standardised first."""
    mean, sd = X.mean(axis=0), np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    model = GradientBoostingClassifier(n_estimators=rounds, max_depth=depth, learning_rate=rate)
    return model.fit((X - mean) / sd, y).predict_proba((grid - mean) / sd)"#,
};
