//! One fit of the scene: its run, and the latest outcome of that.

use super::decided::{Decided, HeldOut};
use super::trace::{Outlook, Trace};
use engine::data::Data;
use engine::fit::{Concern, Fit, Run, Settings};
use engine::scene::Scene;
use engine::score::{self, Quality, Score};
use engine::task::{self, Latest};
use engine::world::World;
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

/// A slow fit shows its unfinished model after so many frames.
const FRAMES_PER_PREVIEW: u32 = 2;
/// A drag leaves a curve that is nearly right. It stays so many frames before previews of the cold run replace it.
const FRAMES_AFTER_DRAG: u32 = 45;

/// What every fit works from.
pub struct Inputs {
    pub scene: Scene,
    pub world: Option<Rc<World>>,
    pub sample: Rc<Data>,
    /// The rows of the sample whose labels were flipped.
    pub flipped: Vec<usize>,
    /// False during a gesture.
    pub at_rest: bool,
}

impl Inputs {
    pub fn new(scene: &Scene, at_rest: bool) -> Self {
        let (sample, flipped) = scene.data_and_flips();
        Inputs { scene: scene.clone(), world: scene.world().map(Rc::new), sample: Rc::new(sample), flipped, at_rest }
    }

    /// Maps and cross-validation are too slow for each frame of a drag. A world on the line is not.
    fn has_drafts(&self) -> bool {
        self.scene.features() > 1 || self.world.is_none()
    }

    pub fn quality(&self) -> Quality {
        if self.has_drafts() && !self.at_rest { Quality::Draft } else { Quality::Final }
    }
}

pub struct Outcome {
    pub fit: Fit,
    /// Passes over the data that it took.
    pub passes: f64,
    pub trace: Trace,
    pub scores: Scores,
    /// In Decide.
    pub decided: Option<Decided>,
}

#[derive(Clone)]
pub enum Scores {
    Exact(Score),
    /// Cross-validated, where there is no truth to score against.
    HeldOut(Rc<HeldOut>),
    /// Cross-validation waits for the end of a drag.
    Pending,
}

/// What has changed since a run began.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Nothing,
    /// Only the data, so that the run's model can start the next.
    Data,
    Settings,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Progress {
    Nothing,
    /// The run is not over, but it has an outcome to show.
    Unfinished,
    /// The run is over, and traced at `Quality::Draft`.
    Draft,
    /// The same at `Quality::Final`.
    Final,
}

pub struct LiveFit {
    pub settings: Settings,
    /// Infinite data takes a while to lay out, before the run can begin.
    run: Latest<Run>,
    change: Change,
    /// The run began from an earlier model, so its result is not a pure function of the scene.
    is_warm: bool,
    outcome: Latest<Outcome>,
    /// How far the run will have come once the outcome in the making is done.
    progress: Progress,
    frames_to_preview: u32,
    spent: Duration,
    last_cost: Duration,
}

impl LiveFit {
    pub fn new(settings: &Settings) -> Self {
        LiveFit {
            settings: settings.clone(),
            run: Latest::default(),
            change: Change::Settings,
            is_warm: false,
            outcome: Latest::default(),
            progress: Progress::Nothing,
            frames_to_preview: 0,
            spent: Duration::ZERO,
            last_cost: Duration::ZERO,
        }
    }

    pub fn set(&mut self, settings: &Settings) {
        if self.settings == *settings {
            return;
        }
        // More passes carry on from where the run stopped, which gives what a new run would.
        // A run without a limit may take a shortcut of its own.
        if self.settings.differs_only_in_passes(settings)
            && settings.passes().is_finite()
            && self.run.value().is_some_and(|run| run.passes() < settings.passes())
        {
            self.restart_outcome();
        } else {
            self.change = Change::Settings;
        }
        self.settings = settings.clone();
    }

    pub fn invalidate(&mut self, new_data: bool, new_view: bool) {
        if new_data && self.change == Change::Nothing {
            self.change = Change::Data;
        }
        if new_view {
            self.restart_outcome();
        }
    }

    fn restart_outcome(&mut self) {
        self.outcome.cancel();
        self.progress = Progress::Nothing;
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.value()
    }

    /// How long this fit takes, as far as is known.
    pub fn cost(&self) -> Duration {
        self.last_cost.max(self.spent)
    }

    pub fn is_busy(&self, inputs: &Inputs) -> bool {
        let goal = if inputs.at_rest { Progress::Final } else { Progress::Draft };
        self.needs_new_run(inputs) || self.progress < goal || self.outcome.is_busy()
    }

    fn needs_new_run(&self, inputs: &Inputs) -> bool {
        self.change != Change::Nothing || (self.is_warm && inputs.at_rest)
    }

    /// Returns how much of the time went to the method itself.
    pub fn advance(&mut self, inputs: &Inputs, slice: Duration) -> Duration {
        let start = Instant::now();
        // During a drag a run is replaced only once it has shown an outcome, or a slow fit would never move at all.
        let is_new = self.run.value().is_none() && !self.run.is_busy();
        let has_shown = self.progress > Progress::Nothing && !self.outcome.is_busy();
        let sharpening = self.progress == Progress::Final && inputs.has_drafts();
        if self.needs_new_run(inputs) && (inputs.at_rest || is_new || has_shown || sharpening) {
            self.restart(inputs);
        }
        let mut fitting = start.elapsed();
        task::within(slice, || while self.step(inputs, &mut fitting) && !task::time_is_up() {});
        self.frames_to_preview = self.frames_to_preview.saturating_sub(1);
        self.spent += start.elapsed();
        if !self.is_busy(inputs) {
            self.last_cost = std::mem::take(&mut self.spent);
        }
        fitting
    }

    fn restart(&mut self, inputs: &Inputs) {
        let may_be_warm = !inputs.at_rest && self.change == Change::Data && self.settings.passes().is_infinite();
        let earlier = self
            .outcome()
            .filter(|outcome| may_be_warm && outcome.passes > 0.0)
            .map(|outcome| outcome.fit.model.clone());
        self.frames_to_preview = if inputs.at_rest && self.is_warm { FRAMES_AFTER_DRAG } else { FRAMES_PER_PREVIEW };
        self.change = Change::Nothing;
        self.is_warm = earlier.is_some();
        // If the run has ended, `spent` is its cost. If not, it is only a lower bound.
        self.last_cost =
            if self.progress >= Progress::Draft && !self.spent.is_zero() { self.spent } else { self.cost() };
        self.spent = Duration::ZERO;
        let scene = inputs.scene.clone();
        let sample = inputs.sample.clone();
        let settings = self.settings.clone();
        self.run = Latest::default();
        self.run.start(Box::pin(async move { scene.start(sample, &settings, earlier).await.0 }));
        self.restart_outcome();
    }

    /// Takes the next result from the run, and traces and scores it. Returns whether to go on.
    fn step(&mut self, inputs: &Inputs, fitting: &mut Duration) -> bool {
        let start = Instant::now();
        self.run.advance();
        let Some(run) = self.run.value_mut() else { return false };
        if !self.outcome.is_busy() {
            if self.progress == Progress::Final || (self.progress == Progress::Draft && !inputs.at_rest) {
                return false;
            }
            let limit = self.settings.passes();
            // For a preview, the run stops at the next step that the method reports.
            let stop = if self.frames_to_preview == 0 { limit.min(run.passes().next_up()) } else { limit };
            let result = run.advance(stop);
            *fitting += start.elapsed();
            let Some(mut fit) = result else { return false };
            self.frames_to_preview = FRAMES_PER_PREVIEW;
            self.progress = if !run.has_ended() && run.passes() < limit {
                fit.notices.retain(|notice| notice.code != Concern::NotConverged);
                Progress::Unfinished
            } else if inputs.has_drafts() && self.progress < Progress::Draft {
                Progress::Draft
            } else {
                Progress::Final
            };
            let quality = if self.progress == Progress::Final { Quality::Final } else { Quality::Draft };
            let passes = run.passes();
            let outcome = assess(inputs, fit, passes, self, quality);
            self.outcome.start(Box::pin(outcome));
        }
        self.outcome.advance()
    }
}

fn assess(
    inputs: &Inputs,
    fit: Fit,
    passes: f64,
    live: &LiveFit,
    quality: Quality,
) -> impl Future<Output = Outcome> + use<> {
    let world = inputs.world.clone();
    let sample = inputs.sample.clone();
    let settings = live.settings.clone();
    let outlook = Outlook::of(&inputs.scene);
    let seed = inputs.scene.seed;
    let known = live.outcome().filter(|old| Rc::ptr_eq(&old.fit.model, &fit.model)).map(|old| old.scores.clone());
    async move {
        let model = &*fit.model;
        let trace = Trace::of(model, &outlook, quality).await;
        let scores = match (&world, known, quality) {
            (Some(world), ..) => Scores::Exact(score::score(world, model, quality).await),
            (None, Some(held_out @ Scores::HeldOut(_)), _) => held_out,
            (None, _, Quality::Draft) => Scores::Pending,
            (None, _, Quality::Final) => Scores::HeldOut(Rc::new(HeldOut::new(sample, &settings, seed).await)),
        };
        let decided = match (&outlook.rule, &world, &scores) {
            (Some(rule), Some(world), _) => Some(Decided::in_world(world, model, rule, quality).await),
            (Some(rule), None, Scores::HeldOut(held_out)) => Some(held_out.decide(rule).await),
            _ => None,
        };
        Outcome { fit, passes, trace, scores, decided }
    }
}
