//! All that follows from a scene, kept up to date a slice of time at a go. Only what a change touched is redone.

mod contour;
mod decided;
pub mod diagram;
mod external;
mod inputs;
mod live_fit;
mod looks;
mod outcome;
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

use engine::data::{Data, Points};
use engine::experiment::{self, Finding, Findings, Hindrance, Runner, Series};
use engine::fit::{Fit, Notice, Run};
use engine::numeric::vector;
use engine::report::{FitReport, Report, SampleReport, TruthReport};
use engine::scene::{Experiment, Scene, SceneFit, Sketch};
use engine::score::{self, Quality, Score};
use engine::task::{self, Latest};
use engine::world::World;
use external::External;
use inputs::Inputs;
use live_fit::LiveFit;
use std::rc::Rc;
use std::time::Duration;
use trace::Outlook;
use web_time::Instant;

/// Every fit moves on, however many there are.
const MOST_FRAMES_MISSED: u32 = 4;
const LEAST_SLICE: Duration = Duration::from_micros(200);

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
        let new_world = !old.source.has_points_of(&scene.source) || old.training != scene.training;
        let new_data = new_world || (old.n, old.seed, &old.points) != (scene.n, scene.seed, &scene.points);
        let new_view = Outlook::of(old) != Outlook::of(scene);
        let new_axes = old.view.axes != scene.view.axes;
        let new_sketch = old.view.sketch != scene.view.sketch;
        let came_to_rest = at_rest && !self.inputs.at_rest;

        if new_data {
            self.inputs = Inputs::new(scene, at_rest);
        } else {
            self.inputs.scene = scene.clone();
            self.inputs.at_rest = at_rest;
        }
        let coarse = self.truth.value().is_some_and(|truth| truth.trace.quality != self.inputs.quality());
        if new_world || new_view || (came_to_rest && (coarse || self.truth.is_busy())) {
            self.restart_truth();
        }
        if new_world || new_view || new_sketch {
            self.restart_sketch();
        }
        self.match_fits(scene);
        self.fits.iter_mut().for_each(|live| live.invalidate(new_data, new_view, new_axes));
        self.follow_experiment();
    }

    fn follow_experiment(&mut self) {
        // Without an experiment to run, the runner and its findings are dropped.
        let mut runner = std::mem::take(&mut self.experiment);
        if let Some(experiment) = self.chosen_experiment() {
            runner.follow(experiment, &self.inputs.scene, &|fit| (self.title(fit), self.style(fit)));
            self.experiment = runner;
        }
        self.gather_reliability();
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

    /// Works on the fits, and then on the experiment, for about that long. Returns whether there is more to do.
    pub fn advance(&mut self, budget: Duration) -> bool {
        let end = Instant::now() + budget;
        task::within(budget, || {
            self.truth.advance();
            self.sketch.advance();
        });
        // Quick fits go first and may finish. The slow ones share what is left, the longest passed over first.
        let is_quick = |live: &LiveFit| live.cost() < budget * 2 / 3;
        let turn = |live: &LiveFit| {
            if is_quick(live) { live.cost().as_secs_f64() } else { 1e6 - f64::from(live.frames_missed) }
        };
        let turns: Vec<_> = self.fits.iter().map(turn).collect();
        let mut waiting = self.fits.iter().filter(|live| live.is_busy(&self.inputs)).count() as u32;
        let until = |end: Instant| end.saturating_duration_since(Instant::now());
        for index in vector::order(&turns) {
            let live = &mut self.fits[index];
            if !live.is_busy(&self.inputs) {
                continue;
            }
            // A quick fit may overrun the budget by half, rather than be a frame late.
            let slice = if is_quick(live) { until(end + budget / 2) } else { until(end) / waiting };
            waiting -= 1;
            // No step is shorter than a millisecond or so, and a drag has no time for one of each of many fits.
            if slice.is_zero() && !self.inputs.at_rest && live.frames_missed < MOST_FRAMES_MISSED {
                live.frames_missed += 1;
            } else {
                live.frames_missed = 0;
                self.fitting_time += live.advance(&self.inputs, slice.max(LEAST_SLICE));
            }
        }
        self.gather_reliability();
        if self.is_fitting() {
            return true;
        }
        self.experiment.advance(end.saturating_duration_since(Instant::now()));
        self.experiment.is_busy()
    }

    fn is_fitting(&self) -> bool {
        let is_awaited =
            |live: &LiveFit| live.is_busy(&self.inputs) && !live.external.as_ref().is_some_and(External::is_overdue);
        self.truth.is_busy() || self.sketch.is_busy() || self.fits.iter().any(is_awaited)
    }

    /// A request for some external fit's provider. Each is given once.
    pub fn next_request(&self) -> Option<Rc<Pending>> {
        self.fits.iter().find_map(|live| live.external.as_ref()?.unsent())
    }

    /// The outputs that a request asked for, class after class, or why there are none.
    pub fn reply(&mut self, id: u32, reply: Result<&[f64], &Notice>) {
        self.fits.iter_mut().for_each(|live| live.reply(id, reply));
    }

    /// Asks again for the fits of that name, which have a new provider.
    pub fn provided(&mut self, name: &str) {
        for live in self.fits.iter_mut().filter(|live| live.provider_name() == Some(name)) {
            live.invalidate(true, false, false);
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

    /// The scene's experiment, if it can be run and shown.
    pub fn chosen_experiment(&self) -> Option<Experiment> {
        self.inputs.scene.view.experiment_on_show().filter(|_| self.hindrance().is_none())
    }

    pub fn hindrance(&self) -> Option<Hindrance> {
        match experiment::hindrance(self.inputs.scene.view.experiment_on_show()?, &self.inputs.scene) {
            None | Some(Hindrance::NeedsFit) if self.withholds_answers() => Some(Hindrance::Hidden),
            hindrance => hindrance,
        }
    }

    pub fn title(&self, fit: usize) -> String {
        looks::title(&self.inputs.scene.fits, fit)
    }

    /// A fit's colour and dash.
    pub fn style(&self, fit: usize) -> usize {
        looks::style(&self.inputs.scene.fits, fit)
    }

    /// What the experiment on show has found so far.
    pub fn findings(&self) -> Option<&Findings> {
        self.reliability.as_ref().or(self.experiment.findings())
    }

    /// Calibrate's diagrams, as the findings of an experiment.
    fn gather_reliability(&mut self) {
        let row = |(fit, outcome): (usize, &Outcome)| {
            let blank = Finding::new(&self.title(fit), self.style(fit));
            Some(outcome.diagram.as_ref()?.row(blank, self.inputs.scene.is_infinite()))
        };
        let is_on_show = self.chosen_experiment() == Some(Experiment::Reliability);
        let rows: Vec<_> = self.drawn().filter(|_| is_on_show).filter_map(row).collect();
        let progress = (0..self.fits.len()).filter(|&fit| self.is_current(fit)).count() as f64 / self.fits.len() as f64;
        let findings = Findings { name: Experiment::Reliability, progress, refits: 0, rows, guide: Series::default() };
        self.reliability = (!findings.rows.is_empty()).then_some(findings);
    }

    /// A fit's method, while it is still at work.
    pub fn unfinished_run(&self, fit: usize) -> Option<&Run> {
        self.fits[fit].unfinished_run()
    }

    /// For each fit, the indices of the points at which it has nothing of its own to say, and whether it is unique.
    pub fn gaps_and_uniqueness(&self, at: &Points) -> (Vec<Vec<usize>>, Vec<bool>) {
        let gaps = |fit: &Fit| (0..at.len()).filter(|&i| !fit.model.covers(at.get(i))).collect();
        let both = |outcome: &Outcome| (gaps(&outcome.fit), outcome.fit.is_unique);
        self.fits.iter().map(|live| live.outcome().map(both).unwrap_or_default()).unzip()
    }

    /// `evaluate`'s result for what is on screen, withheld answers too, once every fit has an outcome.
    pub fn report(&self, at: &Points) -> Option<Report> {
        let scene = &self.inputs.scene;
        let truth = self.world().zip(self.truth.value());
        let quality = self.inputs.quality();
        let truth =
            truth.map(|(world, truth)| task::finish(TruthReport::new(scene, world, truth.floor.clone(), at, quality)));
        let mut report = Report {
            data: SampleReport::new(self.sample()),
            truth,
            fits: Vec::new(),
            sketch: self.sketch.value().cloned(),
        };
        for (fit, live) in self.fits.iter().enumerate() {
            if let Some(why) = self.absence(fit) {
                report.fits.push(FitReport::absent(scene, why));
                continue;
            }
            let outcome = live.outcome()?;
            let score = if let Scores::Exact(score) = &outcome.scores { Some(score.clone()) } else { None };
            report.fits.push(task::finish(FitReport::new(scene, &outcome.fit, score, at, quality)));
        }
        Some(report)
    }
}
