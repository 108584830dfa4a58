//! One fit of the scene: its run, and the latest picture of it.

use super::trace::Trace;
use crate::data::Data;
use crate::fit::{Fit, Run, Settings};
use crate::scene::Scene;
use crate::score::empirical::{self, Losses};
use crate::score::{self, Quality, Score};
use crate::task::{self, Latest};
use crate::world::World;
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

/// A slow fit shows a draft after so many frames. A picture that is nearly right, as a drag leaves it, stays longer.
const FRAMES_PER_DRAFT: u32 = 2;
const FRAMES_AFTER_DRAG: u32 = 45;

/// What every fit works from.
pub struct Stage {
    pub scene: Scene,
    pub world: Option<Rc<World>>,
    pub sample: Rc<Data>,
    /// False during a gesture.
    pub at_rest: bool,
}

impl Stage {
    /// Maps and cross-validation are too slow for each frame of a drag. A world on the line is not.
    fn has_drafts(&self) -> bool {
        self.scene.features() > 1 || self.world.is_none()
    }

    pub fn quality(&self) -> Quality {
        if self.has_drafts() && !self.at_rest { Quality::Draft } else { Quality::Final }
    }
}

pub struct Shown {
    pub fit: Fit,
    /// Passes over the data that it took.
    pub passes: f64,
    pub trace: Trace,
    pub score: Option<Score>,
    /// Cross-validated, where there is no truth to score against.
    pub losses: Option<Losses>,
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
    /// The run is not over, but there is a picture of it.
    Draft,
    Coarse,
    Final,
}

pub struct Slot {
    pub settings: Settings,
    /// Infinite data takes a while to lay out, before the run can begin.
    run: Latest<Run>,
    change: Change,
    /// The run began from an earlier model, so its result is not a pure function of the scene.
    is_warm: bool,
    shown: Latest<Shown>,
    /// How far the run will have come once the picture in the making is done.
    progress: Progress,
    frames_to_draft: u32,
    spent: Duration,
    last_cost: Duration,
}

impl Slot {
    pub fn new(settings: &Settings) -> Self {
        Slot {
            settings: settings.clone(),
            run: Latest::default(),
            change: Change::Settings,
            is_warm: false,
            shown: Latest::default(),
            progress: Progress::Nothing,
            frames_to_draft: 0,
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
            self.redraw();
        } else {
            self.change = Change::Settings;
        }
        self.settings = settings.clone();
    }

    pub fn note(&mut self, new_data: bool, new_view: bool) {
        if new_data && self.change == Change::Nothing {
            self.change = Change::Data;
        }
        if new_view {
            self.redraw();
        }
    }

    fn redraw(&mut self) {
        self.shown.cancel();
        self.progress = Progress::Nothing;
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.shown.value()
    }

    /// How long this fit takes, as far as is known.
    pub fn cost(&self) -> Duration {
        self.last_cost.max(self.spent)
    }

    pub fn is_busy(&self, stage: &Stage) -> bool {
        let goal = if stage.at_rest { Progress::Final } else { Progress::Coarse };
        self.needs_new_run(stage) || self.progress < goal || self.shown.is_busy()
    }

    fn needs_new_run(&self, stage: &Stage) -> bool {
        self.change != Change::Nothing || (self.is_warm && stage.at_rest)
    }

    /// Returns how much of the time went to the method itself.
    pub fn advance(&mut self, stage: &Stage, slice: Duration) -> Duration {
        let start = Instant::now();
        // During a drag a run may first give one picture, or a slow fit would never move at all.
        let is_new = self.run.value().is_none() && !self.run.is_busy();
        let has_pictured = is_new || (self.progress > Progress::Nothing && !self.shown.is_busy());
        let sharpening = self.progress == Progress::Final && stage.has_drafts();
        if self.needs_new_run(stage) && (stage.at_rest || has_pictured || sharpening) {
            self.restart(stage);
        }
        let mut fitting = start.elapsed();
        task::within(slice, || while self.step(stage, &mut fitting) && !task::time_is_up() {});
        self.frames_to_draft = self.frames_to_draft.saturating_sub(1);
        self.spent += start.elapsed();
        if !self.is_busy(stage) {
            self.last_cost = std::mem::take(&mut self.spent);
        }
        fitting
    }

    fn restart(&mut self, stage: &Stage) {
        let may_be_warm = !stage.at_rest && self.change == Change::Data && self.settings.passes().is_infinite();
        let earlier =
            self.shown().filter(|shown| may_be_warm && shown.passes > 0.0).map(|shown| shown.fit.model.clone());
        self.frames_to_draft = if stage.at_rest && self.is_warm { FRAMES_AFTER_DRAG } else { FRAMES_PER_DRAFT };
        (self.change, self.is_warm) = (Change::Nothing, earlier.is_some());
        // A run that was cut short would have cost more.
        self.last_cost =
            if self.progress >= Progress::Coarse && !self.spent.is_zero() { self.spent } else { self.cost() };
        self.spent = Duration::ZERO;
        let (scene, sample, settings) = (stage.scene.clone(), stage.sample.clone(), self.settings.clone());
        self.run = Latest::default();
        self.run.start(Box::pin(async move { scene.start(sample, &settings, earlier).await.0 }));
        self.redraw();
    }

    /// Takes the next result from the run, and makes a picture of it. Returns whether to go on.
    fn step(&mut self, stage: &Stage, fitting: &mut Duration) -> bool {
        let start = Instant::now();
        self.run.advance();
        let Some(run) = self.run.value_mut() else { return false };
        if !self.shown.is_busy() {
            if self.progress == Progress::Final || (self.progress == Progress::Coarse && !stage.at_rest) {
                return false;
            }
            let limit = self.settings.passes();
            let stop = if self.frames_to_draft == 0 { limit.min(run.passes().next_up()) } else { limit };
            let result = run.advance(stop);
            *fitting += start.elapsed();
            let Some(mut fit) = result else { return false };
            self.frames_to_draft = FRAMES_PER_DRAFT;
            self.progress = if !run.has_ended() && run.passes() < limit {
                fit.notices.retain(|notice| notice.code != "not-converged");
                Progress::Draft
            } else if stage.has_drafts() && self.progress < Progress::Coarse {
                Progress::Coarse
            } else {
                Progress::Final
            };
            let quality = if self.progress == Progress::Final { Quality::Final } else { Quality::Draft };
            let picture = picture(stage, fit, run.passes(), &self.settings, quality);
            self.shown.start(Box::pin(picture));
        }
        self.shown.advance()
    }
}

fn picture(
    stage: &Stage,
    fit: Fit,
    passes: f64,
    settings: &Settings,
    quality: Quality,
) -> impl Future<Output = Shown> + use<> {
    let (world, sample, settings) = (stage.world.clone(), stage.sample.clone(), settings.clone());
    let (axes, class, seed) = (stage.scene.view.axes.clone(), stage.scene.view.class, stage.scene.seed);
    async move {
        let trace = Trace::of(&*fit.model, &axes, class, quality).await;
        let mut shown = Shown { fit, passes, trace, score: None, losses: None };
        if let Some(world) = world {
            shown.score = Some(score::score(&world, &*shown.fit.model, quality).await);
        } else if quality == Quality::Final {
            let outputs = empirical::held_out_outputs(&sample, &settings, seed).await;
            shown.losses = Some(empirical::losses(&sample, &outputs));
        }
        shown
    }
}
