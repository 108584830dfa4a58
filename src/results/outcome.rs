//! A fit with all that the figure shows of it.

use super::decided::{Decided, HeldOut};
use super::diagram::{Diagram, Subject};
use super::inputs::Inputs;
use super::trace::{Outlook, Trace};
use engine::fit::{Fit, Settings};
use engine::score::{Quality, Score, Scorer};
use std::rc::Rc;

pub struct Outcome {
    pub fit: Fit,
    /// Passes over the data that it took.
    pub passes: f64,
    pub trace: Trace,
    /// The trace before calibration.
    pub ghost: Option<Trace>,
    pub scores: Scores,
    /// In Decide.
    pub decided: Option<Decided>,
    /// In Calibrate.
    pub diagram: Option<Diagram>,
}

#[derive(Clone)]
pub enum Scores {
    Exact(Score),
    /// Cross-validated, where there is no truth to score against.
    HeldOut(Rc<HeldOut>),
    /// Cross-validation waits for the end of a drag.
    Pending,
}

impl Outcome {
    /// If the `earlier` outcome is of the same model, its cross-validation still holds.
    pub fn new(
        inputs: &Inputs,
        settings: &Settings,
        fit: Fit,
        passes: f64,
        earlier: Option<&Outcome>,
        quality: Quality,
    ) -> impl Future<Output = Self> + use<> {
        let world = inputs.world.clone();
        let sample = inputs.sample.clone();
        let settings = settings.clone();
        let outlook = Outlook::of(&inputs.scene);
        let seed = inputs.scene.seed;
        let known = earlier.filter(|old| Rc::ptr_eq(&old.fit.model, &fit.model)).map(|old| old.scores.clone());
        async move {
            let model = fit.model.clone();
            let trace = Trace::of(&*model, &outlook, quality).await;
            let mut outcome =
                Outcome { fit, passes, trace, ghost: None, scores: Scores::Pending, decided: None, diagram: None };
            if let Some(before) = model.uncalibrated() {
                outcome.ghost = Some(Trace::of(before, &outlook, quality).await);
            }
            let subject = Subject { model: &*model, sample: &sample, class: outlook.class };
            if let Some(world) = &world {
                let quality = if outlook.test_seed.is_some() { quality.for_slices() } else { quality };
                let mut scorer = Scorer::new(world, &*model, quality);
                let score = scorer.score().await;
                if let Some(rule) = &outlook.rule {
                    outcome.decided = Some(Decided::in_world(&mut scorer, rule).await);
                }
                if outlook.test_seed.is_some() {
                    let distance = score.distance[outlook.class];
                    outcome.diagram =
                        Some(subject.in_world(world, scorer.cases().await, distance, seed, quality).await);
                }
                return Outcome { scores: Scores::Exact(score), ..outcome };
            }
            let held_out = match (known, quality) {
                (Some(Scores::HeldOut(held_out)), _) => held_out,
                (_, Quality::Draft) => return outcome,
                _ => Rc::new(HeldOut::new(sample.clone(), &settings, seed).await),
            };
            if let Some(rule) = &outlook.rule {
                outcome.decided = Some(held_out.decide(rule).await);
            }
            if outlook.test_seed.is_some() {
                outcome.diagram = Some(subject.diagram(&held_out.cases).await);
            }
            Outcome { scores: Scores::HeldOut(held_out), ..outcome }
        }
    }
}
