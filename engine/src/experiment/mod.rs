//! Experiments on a scene. Each is an `async fn` that posts its findings as they come in.

mod effort;
mod error_split;
mod findings;
mod learning_curves;
mod many_samples;
mod race;
mod repeat;

pub use findings::{Finding, Findings, Role, Series, squared};
pub use repeat::{MAX_REPEATS, Runs, repeat};

use crate::data::Data;
use crate::fit::{Model, Run, Settings};
use crate::scene::{Experiment, Scene, SceneFit, Size, Source};
use crate::score::{self, Quality};
use crate::task::{self, Task};
use crate::world::World;
use serde::Serialize;
use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;
use tsify::Tsify;

/// Why an experiment is not run.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Hindrance {
    NeedsWorld,
    Hidden,
    NeedsFit,
}

pub fn hindrance(experiment: Experiment, scene: &Scene) -> Option<Hindrance> {
    if experiment != Experiment::Reliability && matches!(scene.source, Source::Table(_)) {
        return Some(Hindrance::NeedsWorld);
    }
    let needs_fit = experiment != Experiment::Race && !scene.fits.iter().any(|fit| takes_part(fit, experiment));
    needs_fit.then_some(Hindrance::NeedsFit)
}

/// Hundreds of refits are too many to ask of an external fit's provider.
pub fn takes_part(fit: &SceneFit, experiment: Experiment) -> bool {
    fit.visible && (fit.provider_name().is_none() || experiment == Experiment::Reliability)
}

/// What an experiment works from, and where it posts.
struct Trial {
    name: Experiment,
    scene: Scene,
    /// Each fit on show, with its blank row.
    fits: Vec<(Settings, Finding)>,
    refits: Cell<usize>,
    posted: Cell<Option<Findings>>,
}

impl Trial {
    fn post(&self, progress: f64, rows: Vec<Finding>, guide: &Series) {
        self.posted.set(Some(Findings {
            name: self.name,
            progress,
            refits: self.refits.get(),
            rows,
            guide: guide.clone(),
        }));
    }

    /// Starts one more fit.
    async fn start(&self, settings: &Settings, n: Size, seed_offset: usize) -> (Run, Rc<Data>) {
        self.refits.set(self.refits.get() + 1);
        start(&self.scene, settings, n, seed_offset).await
    }

    /// The model, and the data that it learned from.
    async fn refit(&self, settings: &Settings, n: Size, seed_offset: usize) -> (Rc<dyn Model>, Rc<Data>) {
        task::yield_if_due().await;
        let (mut run, data) = self.start(settings, n, seed_offset).await;
        (run.until(settings.passes()).await.model, data)
    }

    /// Of the class on show.
    async fn distance(&self, world: &World, model: &dyn Model, quality: Quality) -> f64 {
        score::score(world, model, quality).await.distance[self.scene.view.class]
    }

    /// Whether the findings hold for that scene too.
    fn suits(&self, scene: &Scene) -> bool {
        let own = &self.scene;
        let view = &scene.view;
        // The race has its own runners, and learning curves have their own sizes.
        let same_fits = match self.name {
            Experiment::Race => race::entrants(own) == race::entrants(scene) && own.view.rate == view.rate,
            _ => own.fits == scene.fits,
        };
        same_fits
            && (own.n == scene.n || self.name == Experiment::LearningCurves)
            && (own.seed, &own.points, &own.training) == (scene.seed, &scene.points, &scene.training)
            && own.source == scene.source
            && (own.view.class, &own.view.axes, own.view.measure) == (view.class, &view.axes, view.measure)
    }

    async fn run(self: Rc<Self>) {
        match (self.name, self.scene.world()) {
            (Experiment::ErrorSplit, Some(world)) => error_split::run(&self, &world).await,
            (Experiment::ManySamples, Some(world)) => many_samples::run(&self, &world).await,
            (Experiment::LearningCurves, Some(world)) => learning_curves::run(&self, &world).await,
            (Experiment::Race, Some(world)) => race::run(&self, &world).await,
            // Reliability refits nothing, so the figure works it out from its own fits.
            (Experiment::Reliability, _) | (_, None) => {}
        }
    }
}

/// Starts a fit as if the scene had that size, and its seed plus `seed_offset`.
async fn start(scene: &Scene, settings: &Settings, n: Size, seed_offset: usize) -> (Run, Rc<Data>) {
    let scene = Scene { n, seed: scene.seed.wrapping_add(seed_offset as u32), ..scene.clone() };
    scene.start(Rc::new(scene.data()), settings, None).await
}

/// Keeps a scene's experiment going. Old findings stand in until there are new ones.
#[derive(Default)]
pub struct Runner {
    trial: Option<Rc<Trial>>,
    task: Option<Task<'static, ()>>,
    findings: Option<Findings>,
}

impl Runner {
    /// `label` gives a fit's name and style.
    pub fn follow(&mut self, name: Experiment, scene: &Scene, label: &dyn Fn(usize) -> (String, usize)) {
        if self.trial.as_ref().is_some_and(|trial| trial.name == name && trial.suits(scene)) {
            return;
        }
        let mut fits = Vec::new();
        for (index, fit) in scene.fits.iter().enumerate().filter(|(_, fit)| takes_part(fit, name)) {
            let (name, style) = label(index);
            fits.push((fit.settings.clone(), Finding::new(&name, style)));
        }
        let trial = Rc::new(Trial { name, scene: scene.clone(), fits, refits: Cell::new(0), posted: Cell::new(None) });
        let shape = |trial: &Trial| (trial.name, trial.scene.features(), trial.scene.view.measure);
        if self.trial.as_deref().map(shape) != Some(shape(&trial)) {
            self.findings = None;
        }
        self.findings.iter_mut().for_each(|findings| findings.progress = 0.0);
        self.task = Some(Box::pin(trial.clone().run()));
        self.trial = Some(trial);
    }

    pub fn advance(&mut self, budget: Duration) {
        let (Some(task), Some(trial)) = (&mut self.task, &self.trial) else { return };
        if task::within(budget, || task::advance(task.as_mut())).is_some() {
            self.task = None;
        }
        self.findings = trial.posted.take().or(self.findings.take());
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Whether the findings are of an earlier scene.
    pub fn is_stale(&self) -> bool {
        self.findings().map_or(self.trial.is_some(), |findings| findings.progress == 0.0)
    }

    pub fn findings(&self) -> Option<&Findings> {
        self.findings.as_ref()
    }
}
