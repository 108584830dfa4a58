//! All that follows from a scene, kept up to date a slice of time at a go. Only what a change touched is redone.

mod contour;
mod decided;
pub mod diagram;
mod experiments;
mod external;
mod inputs;
mod live_fit;
mod looks;
mod outcome;
mod report;
mod schedule;
mod tabulated;
mod trace;
mod truth;

pub use contour::Path;
pub use decided::Decided;
pub use external::Pending;
pub use looks::STYLES;
pub use outcome::{Outcome, Scores};
pub use trace::{Trace, row_through};
pub use truth::Truth;

use engine::data::Data;
use engine::experiment::{Findings, Runner};
use engine::fit::{Notice, Run};
use engine::scene::{Scene, SceneFit, Sketch};
use engine::score::{self, Quality, Score};
use engine::task::Latest;
use engine::world::World;
use external::External;
use inputs::{Changes, Inputs};
use live_fit::LiveFit;
use std::rc::Rc;
use std::time::Duration;
use trace::Outlook;

/// The model whose choices Decide spells out.
pub struct Decider<'a> {
    /// None for the exact posterior.
    pub title: Option<String>,
    pub trace: &'a Trace,
    pub decided: &'a Decided,
}

pub struct Results {
    inputs: Inputs,
    truth: Latest<Truth>,
    sketch: Latest<Score>,
    fits: Vec<LiveFit>,
    pub experiment: Runner,
    reliability: Option<Findings>,
    /// Spent on sampling and fitting in the last frame.
    pub fitting_time: Duration,
}

impl Results {
    pub fn new(scene: &Scene) -> Self {
        let inputs = Inputs::new(scene, true);
        let fits = scene.fits.iter().map(LiveFit::new).collect();
        let mut results = Results {
            inputs,
            truth: Latest::default(),
            sketch: Latest::default(),
            fits,
            experiment: Runner::default(),
            reliability: None,
            fitting_time: Duration::ZERO,
        };
        results.restart_truth();
        results.restart_sketch();
        results.follow_experiment();
        results
    }

    pub fn follow(&mut self, scene: &Scene, at_rest: bool) {
        let old = &self.inputs.scene;
        if old == scene && self.inputs.at_rest == at_rest {
            return;
        }
        // Results of another shape cannot stand in while the new ones are worked out.
        let shape = |scene: &Scene| (scene.features(), scene.classes(), scene.world().is_some());
        if shape(old) != shape(scene) {
            *self = Self::new(scene);
            return;
        }
        let changes = Changes::between(old, scene);
        let came_to_rest = at_rest && !self.inputs.at_rest;

        if changes.data {
            self.inputs = Inputs::new(scene, at_rest);
        } else {
            self.inputs.scene = scene.clone();
            self.inputs.at_rest = at_rest;
        }
        let coarse = self.truth.value().is_some_and(|truth| truth.trace.quality != self.inputs.quality());
        if changes.world || changes.outlook || (came_to_rest && (coarse || self.truth.is_busy())) {
            self.restart_truth();
        }
        if changes.world || changes.outlook || changes.sketch {
            self.restart_sketch();
        }
        self.match_fits(scene);
        self.fits.iter_mut().for_each(|live| live.invalidate(changes));
        self.follow_experiment();
    }

    /// Gives each fit of the scene the live one that already has its settings or, failing that, one of its method.
    fn match_fits(&mut self, scene: &Scene) {
        let mut spare = std::mem::take(&mut self.fits);
        let mut take = |fit: &SceneFit, suits: &dyn Fn(&LiveFit) -> bool| {
            let place = spare.iter().position(|live| suits(live) && live.provider_name() == fit.provider_name())?;
            Some(spare.remove(place))
        };
        let same: Vec<_> = scene.fits.iter().map(|fit| take(fit, &|live| live.settings == fit.settings)).collect();
        for (fit, same) in scene.fits.iter().zip(same) {
            let live = same.or_else(|| take(fit, &|live| live.settings.method.name == fit.settings.method.name));
            let mut live = live.unwrap_or_else(|| LiveFit::new(fit));
            live.set(&fit.settings);
            self.fits.push(live);
        }
    }

    fn restart_truth(&mut self) {
        let Some(world) = self.inputs.world.clone() else { return };
        let outlook = Outlook::of(&self.inputs.scene);
        let training = self.inputs.scene.training_world().filter(|training| *training != *world);
        self.truth.start(Box::pin(Truth::new(world, training, outlook, self.inputs.quality())));
    }

    fn restart_sketch(&mut self) {
        self.sketch = Latest::default();
        if let (Some(world), Some(sketch)) = (self.inputs.world.clone(), Sketch::of(&self.inputs.scene)) {
            self.sketch.start(Box::pin(async move { score::score(&world, &sketch, Quality::Final).await }));
        }
    }

    /// A request for some external fit's provider. Each is given once.
    pub fn next_request(&self) -> Option<Rc<Pending>> {
        self.fits.iter().find_map(|live| live.external.as_ref()?.unsent())
    }

    /// The outputs that a request asked for, class after class, or why there are none.
    pub fn reply(&mut self, id: u32, reply: Result<&[f64], &Notice>) {
        self.fits.iter_mut().for_each(|live| live.reply(id, reply));
        self.gather_reliability();
    }

    /// Asks again for the fits of that name, which have a new provider.
    pub fn provided(&mut self, name: &str) {
        for live in self.fits.iter_mut().filter(|live| live.provider_name() == Some(name)) {
            live.invalidate(Changes { data: true, ..Changes::default() });
        }
    }

    /// Why an external fit has no outputs.
    pub fn absence(&self, fit: usize) -> Option<Notice> {
        self.fits[fit].external.as_ref()?.notice()
    }

    /// Whether an external fit lags far enough behind the scene for anyone to see.
    pub fn is_stale(&self, fit: usize) -> bool {
        !self.is_current(fit) && self.fits[fit].external.as_ref().is_some_and(External::is_slow)
    }

    /// Whether that fit's outcome is of the scene as it now is, and its method has done its work.
    pub fn is_current(&self, fit: usize) -> bool {
        self.fits.get(fit).is_some_and(|live| !live.is_busy(&self.inputs))
    }

    /// Whether a fit has converged, and its passes so far. These give no answer away.
    pub fn progress(&self, fit: usize) -> (bool, f64) {
        self.fits[fit].outcome().map_or((false, 0.0), |outcome| (outcome.fit.converged, outcome.passes))
    }

    pub fn world(&self) -> Option<&World> {
        self.inputs.world.as_deref()
    }

    pub fn sample(&self) -> &Data {
        &self.inputs.sample
    }

    /// The rows of the sample whose labels were flipped, in order.
    pub fn flipped(&self) -> &[usize] {
        &self.inputs.flipped
    }

    /// Until the student presses Reveal, every answer is withheld here, so nothing that draws or speaks can show one.
    fn answer<T>(&self, value: Option<T>) -> Option<T> {
        value.filter(|_| !self.withholds_answers())
    }

    pub fn withholds_answers(&self) -> bool {
        self.inputs.scene.view.predict_first
    }

    /// The world, as the model that the fits approximate.
    pub fn posterior(&self) -> Option<&World> {
        self.answer(self.world())
    }

    pub fn truth(&self) -> Option<&Truth> {
        self.answer(self.truth.value())
    }

    pub fn sketch_score(&self) -> Option<&Score> {
        self.answer(self.sketch.value())
    }

    pub fn outcome(&self, fit: usize) -> Option<&Outcome> {
        self.answer(self.fits.get(fit)?.outcome())
    }

    /// Whether a fit is to be drawn, as soon as it has an outcome.
    pub fn shows(&self, fit: usize) -> bool {
        self.answer(self.inputs.scene.fits.get(fit)).is_some_and(|fit| fit.visible)
    }

    /// The fits to draw, with their indices in the scene.
    pub fn drawn(&self) -> impl Iterator<Item = (usize, &Outcome)> {
        (0..self.fits.len()).filter(|&fit| self.shows(fit)).filter_map(|fit| Some((fit, self.outcome(fit)?)))
    }

    pub fn selected(&self) -> Option<(usize, &Outcome)> {
        self.drawn().find(|&(fit, _)| Some(fit) == self.inputs.scene.view.selected)
    }

    /// The selected fit or else the exact posterior or, where that is unknown, the first fit.
    pub fn decider(&self) -> Option<Decider<'_>> {
        match self.selected().or(self.drawn().next().filter(|_| self.world().is_none())) {
            Some((fit, Outcome { trace, decided, .. })) => {
                Some(Decider { title: Some(self.title(fit)), trace, decided: decided.as_ref()? })
            }
            None => self.truth().and_then(|Truth { trace, decided, .. }| {
                Some(Decider { title: None, trace, decided: decided.as_ref()? })
            }),
        }
    }

    pub fn title(&self, fit: usize) -> String {
        looks::title(&self.inputs.scene.fits, fit)
    }

    /// A fit's colour and dash.
    pub fn style(&self, fit: usize) -> usize {
        looks::style(&self.inputs.scene.fits, fit)
    }

    /// A fit's method, while it is still at work.
    pub fn unfinished_run(&self, fit: usize) -> Option<&Run> {
        self.fits[fit].unfinished_run()
    }
}
