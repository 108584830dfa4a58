//! One fit of the scene: its run, and the latest outcome of that.

use super::external::External;
use super::inputs::{Changes, Inputs};
use super::outcome::Outcome;
use crate::words;
use engine::data::Data;
use engine::fit::{Calibration, Concern, Notice, Run, Settings};
use engine::scene::SceneFit;
use engine::score::Quality;
use engine::task::{self, Latest};
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

/// A slow fit shows its unfinished model after so many frames.
const FRAMES_PER_PREVIEW: u32 = 2;
/// A drag leaves a curve that is nearly right. It stays so many frames before previews of the cold run replace it.
const FRAMES_AFTER_DRAG: u32 = 45;
/// Half of a forest, or a fit that is yet to be calibrated, is unlike the whole. So a run that knows how far it has come
/// is first shown unfinished after this long, and then whenever its time has doubled.
const FIRST_PART_SHOWN: Duration = Duration::from_millis(300);

const ROUGH_POINTS: usize = 1500;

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
    pub external: Option<External>,
    /// In a row, during a drag, for lack of time.
    pub frames_missed: u32,
    /// Infinite data takes a while to lay out, before the run can begin.
    run: Latest<(Run, Rc<Data>)>,
    /// A run on a few of the points, for a slow method that has no unfinished model to show.
    rough: Option<Run>,
    change: Change,
    /// The run began from an earlier model, or asked its provider for a draft, so its result is not a pure function of the scene.
    is_warm: bool,
    outcome: Latest<Outcome>,
    /// How far the run will have come once the outcome in the making is done.
    progress: Progress,
    frames_to_preview: u32,
    next_part_shown: Duration,
    spent: Duration,
    last_cost: Duration,
}

impl LiveFit {
    pub fn new(fit: &SceneFit) -> Self {
        LiveFit {
            settings: fit.settings.clone(),
            external: fit.provider_name().map(External::new),
            frames_missed: 0,
            run: Latest::default(),
            rough: None,
            change: Change::Settings,
            is_warm: false,
            outcome: Latest::default(),
            progress: Progress::Nothing,
            frames_to_preview: 0,
            next_part_shown: FIRST_PART_SHOWN,
            spent: Duration::ZERO,
            last_cost: Duration::ZERO,
        }
    }

    pub fn set(&mut self, settings: &Settings) {
        if self.settings == *settings {
            return;
        }
        // More passes carry on from where the run stopped, which gives what a new run would.
        // A run without a limit may take a shortcut of its own, and one that was calibrated has ended.
        if self.settings.differs_only_in_passes(settings)
            && settings.passes().is_finite()
            && settings.calibrate == Calibration::None
            && self.run.value().is_some_and(|(run, _)| run.passes() < settings.passes())
        {
            self.restart_outcome();
        } else {
            self.change = Change::Settings;
        }
        self.settings = settings.clone();
    }

    pub fn provider_name(&self) -> Option<&str> {
        self.external.as_ref().map(|external| &*external.name)
    }

    /// Passes on a provider's reply, which may be for another fit.
    pub fn reply(&mut self, id: u32, reply: Result<&[f64], &Notice>) {
        if self.external.as_mut().is_some_and(|external| external.reply(id, reply)) {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.run = Latest::default();
        self.outcome = Latest::default();
        self.progress = Progress::Final;
    }

    pub fn invalidate(&mut self, changes: Changes) {
        // A provider's outputs end with the axes, and one that has failed has left no run to carry on.
        let asks_again =
            self.external.as_ref().is_some_and(|own| changes.axes || (changes.outlook && own.failure.is_some()));
        if (changes.data || asks_again) && self.change == Change::Nothing {
            self.change = Change::Data;
        }
        if changes.outlook {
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

    /// The run that is under way, if its method has not yet ended.
    pub fn unfinished_run(&self) -> Option<&Run> {
        self.run.value().map(|(run, _)| run).filter(|_| self.progress < Progress::Draft)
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
        self.next_part_shown = FIRST_PART_SHOWN;
        if let Some(external) = &mut self.external {
            if inputs.scene.is_infinite() {
                external.failure = Some(Notice::new(Concern::Unsupported, words::NEEDS_SAMPLE));
                return self.give_up();
            }
            // Without points the provider is not asked, so no answer would clear an old failure.
            external.failure.take_if(|_| inputs.sample.is_empty());
            self.settings.provider = Some(external.provider(inputs));
            self.is_warm = !inputs.at_rest;
        }
        let scene = inputs.scene.clone();
        let sample = inputs.sample.clone();
        let settings = self.settings.clone();
        self.run = Latest::default();
        self.rough = None;
        self.run.start(Box::pin(async move { scene.start(sample, &settings, earlier).await }));
        self.restart_outcome();
    }

    /// Takes the next result from the run, and traces and scores it. Returns whether to go on.
    fn step(&mut self, inputs: &Inputs, fitting: &mut Duration) -> bool {
        let start = Instant::now();
        self.run.advance();
        let Some((run, data)) = self.run.value_mut() else { return false };
        if !self.outcome.is_busy() {
            if self.progress == Progress::Final || (self.progress == Progress::Draft && !inputs.at_rest) {
                return false;
            }
            let limit = self.settings.passes();
            // For a preview, the run stops at the next step that the method reports.
            let is_due =
                self.frames_to_preview == 0 && (run.share_done().is_none() || self.spent > self.next_part_shown);
            let stop = if is_due { limit.min(run.passes().next_up()) } else { limit };
            let is_blank = self.progress == Progress::Nothing && !run.has_ended() && run.passes() == 0.0 && limit > 0.0;
            // An external fit has one request out at a time.
            if is_blank && self.spent > self.next_part_shown && self.rough.is_none() && self.external.is_none() {
                self.rough = data.thinned(ROUGH_POINTS).map(|few| run.again_on(few, &self.settings));
            }
            let result = self.rough.as_mut().filter(|_| is_blank).unwrap_or(run).advance(stop);
            *fitting += start.elapsed();
            let Some(mut fit) = result else { return false };
            self.frames_to_preview = FRAMES_PER_PREVIEW;
            self.next_part_shown = 2 * self.spent;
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
            self.outcome.start(Box::pin(Outcome::new(inputs, &self.settings, fit, passes, self.outcome(), quality)));
        }
        self.outcome.advance()
    }
}
