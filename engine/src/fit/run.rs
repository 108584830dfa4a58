//! Running a method: to the end, or for a number of passes and then on from there.

use super::adjusted::{Adjusted, PriorShift};
use super::calibration::Calibrator;
use super::folds::{self, FOLDS};
use super::{Calibration, Concern, Model, Notice, Settings};
use crate::data::{Data, Outputs, Points};
use crate::task::{self, Task};
use crate::world::{MOST_NODES, World};
use crate::{format, words};
use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

/// Of infinite data. A crowded plane has many more nodes than a map of a few numbers needs.
const MOST_TO_CALIBRATE_ON: usize = 40_000;

#[derive(Clone)]
pub struct Fit {
    pub model: Rc<dyn Model>,
    pub converged: bool,
    pub notices: Vec<Notice>,
    /// False if it rests on a broken tie or a local optimum, so that another program might rightly find another.
    pub is_unique: bool,
}

impl Fit {
    /// It has converged, unless one of the notices says otherwise.
    pub fn new(model: impl Model, notices: impl IntoIterator<Item = Notice>) -> Self {
        let notices = Vec::from_iter(notices);
        let converged = !notices
            .iter()
            .any(|notice| matches!(notice.code, Concern::NotConverged | Concern::Diverged | Concern::TooLarge));
        Fit { model: Rc::new(model), converged, notices, is_unique: true }
    }

    /// Each class's output, whatever x is.
    pub fn constant(outputs: Vec<f64>, notices: impl IntoIterator<Item = Notice>) -> Self {
        Fit::new(Constant(outputs), notices)
    }
}

/// Someone else's way to train, which an external fit uses.
pub type Provider = Rc<dyn Fn(Rc<Data>) -> Task<'static, Fit>>;

/// What a method is given.
pub struct Job {
    pub data: Rc<Data>,
    pub settings: Settings,
    warm: Option<Rc<dyn Model>>,
    progress: Rc<Progress>,
}

#[derive(Default)]
struct Progress {
    passes: Cell<f64>,
    /// How much of the work is done, if the method knows.
    share: Cell<Option<f64>>,
    stop_at: Cell<f64>,
    draft: Cell<Option<Rc<dyn Model>>>,
}

impl Job {
    /// During a drag, this method's model of the frame before, with the same settings: a good place to start.
    pub fn warm<M: Model>(&self) -> Option<&M> {
        self.warm.as_ref()?.downcast()
    }

    /// Merges equal points into one weighted point, so that copies and weights lead to the same local minimum.
    /// Large data is left as it is, as there a coreset picks the start.
    pub fn merge_copies(&mut self) {
        const FEW: usize = 3000;
        if let Some(distinct) = self.data.without_copies(FEW) {
            self.data = Rc::new(distinct);
        }
    }

    /// An iterative method calls this with its starting model, and after each step, with the passes over the data
    /// that it has made since. That is all it needs for `passes`, for drafts on screen and for the race.
    /// `model` is called only if someone is watching.
    pub async fn passed<M: Model>(&self, passes: f64, model: impl FnOnce() -> M) {
        let progress = &self.progress;
        progress.passes.set(progress.passes.get() + passes);
        if progress.passes.get() >= progress.stop_at.get() {
            progress.draft.set(Some(Rc::new(model())));
            task::yield_now().await;
        } else {
            task::yield_if_due().await;
        }
    }

    /// A slow method that knows what share of its work is done says so here.
    pub fn reached(&self, share: f64) {
        self.progress.share.set(Some(share));
    }

    /// Counts the last passes without pausing, so that a fit which ends exactly at its limit has converged.
    pub fn passed_last(&self, passes: f64) {
        self.progress.passes.set(self.progress.passes.get() + passes);
    }
}

/// A method at work.
pub struct Run {
    task: Task<'static, Fit>,
    progress: Rc<Progress>,
    about_data: Option<Notice>,
    /// If there is one, every model is corrected for it.
    pub shift: Option<PriorShift>,
    latest: Option<Fit>,
    ended: bool,
}

impl Run {
    pub fn new(data: Rc<Data>, settings: &Settings, warm: Option<Rc<dyn Model>>) -> Self {
        let progress = Rc::new(Progress::default());
        let about_data = Notice::about(&data);
        let task: Task<Fit> = if data.is_empty() {
            Box::pin(async move { Fit::constant(vec![1.0 / data.classes as f64; data.classes], []) })
        } else {
            let settings = if data.infinite { settings.without_regularisers() } else { settings.clone() };
            let job = Job { data, settings, warm, progress: progress.clone() };
            match job.settings.calibrate {
                Calibration::None => (job.settings.method.train)(job),
                _ => Box::pin(calibrated(job)),
            }
        };
        Run { task, progress, about_data, shift: None, latest: None, ended: false }
    }

    /// The refusal of a fit that is too fine for infinite data.
    pub fn too_fine(world: &World) -> Self {
        let fit = Fit::constant(world.priors(), [Notice::new(Concern::TooLarge, words::too_fine(MOST_NODES))]);
        Run {
            task: Box::pin(async { fit }),
            progress: Rc::default(),
            about_data: None,
            shift: None,
            latest: None,
            ended: false,
        }
    }

    /// The same run, from the start, on other points.
    pub fn again_on(&self, data: Data, settings: &Settings) -> Self {
        Run {
            shift: self.shift.clone(),
            about_data: self.about_data.clone(),
            ..Run::new(Rc::new(data), settings, None)
        }
    }

    /// Passes over the data so far.
    pub fn passes(&self) -> f64 {
        self.progress.passes.get()
    }

    pub fn share_done(&self) -> Option<f64> {
        self.progress.share.get()
    }

    /// Whether the method has come to its own end, rather than been stopped.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Works until the method ends, or has made `passes` in all, and gives the fit; or until the time is up.
    pub fn advance(&mut self, passes: f64) -> Option<Fit> {
        if self.ended || (self.latest.is_some() && self.passes() >= passes) {
            return self.latest.clone();
        }
        self.progress.stop_at.set(passes);
        let result = task::advance(self.task.as_mut());
        self.ended = result.is_some();
        self.latest = result.or_else(|| Some(self.stopped(self.progress.draft.take()?)));
        let fit = self.latest.as_mut()?;
        fit.notices.splice(0..0, self.about_data.clone());
        if let Some(shift) = self.shift.clone() {
            fit.model = Rc::new(Adjusted { model: fit.model.clone(), shift });
        }
        self.latest.clone()
    }

    pub async fn until(&mut self, passes: f64) -> Fit {
        poll_fn(|_| self.advance(passes).map_or(Poll::Pending, Poll::Ready)).await
    }

    fn stopped(&self, model: Rc<dyn Model>) -> Fit {
        let notice = Notice::new(Concern::NotConverged, words::stopped(self.passes() as usize));
        Fit { model, converged: false, notices: vec![notice], is_unique: false }
    }
}

/// Runs a method from a cold start, for as long as its settings say.
pub async fn fit(data: Rc<Data>, settings: &Settings) -> Fit {
    Run::new(data, settings, None).until(settings.passes()).await
}

/// Runs the method on all the points and then on each fold. Its drafts are of the first run, uncalibrated.
async fn calibrated(job: Job) -> Fit {
    let Job { data, settings, progress, .. } = &job;
    let mut plain = settings.clone();
    plain.calibrate = Calibration::None;
    let limit = plain.passes();
    let folds = if data.infinite { 0 } else { FOLDS };
    let mut run = Run { about_data: None, ..Run::new(data.clone(), &plain, job.warm.clone()) };
    let fit = poll_fn(|_| {
        let result = run.advance(limit.min(progress.stop_at.get()));
        progress.passes.set(run.passes());
        progress.share.set(run.share_done().map(|share| share / (folds + 1) as f64));
        match result {
            Some(fit) if run.has_ended() || run.passes() >= limit => return Poll::Ready(fit),
            Some(draft) => progress.draft.set(Some(draft.model)),
            None => {}
        }
        Poll::Pending
    })
    .await;

    let is_refused = fit.notices.iter().any(|notice| notice.code == Concern::TooLarge);
    let calibrator = Calibrator::new(settings.calibrate, data, &*fit.model).filter(|_| !is_refused);
    let Some(mut calibrator) = calibrator else { return fit };
    if data.infinite {
        calibrator.add(&*fit.model, data.thinned(MOST_TO_CALIBRATE_ON).as_ref().unwrap_or(data)).await;
        return calibrator.finish(fit).await;
    }
    let dealt = (settings.method.dealing_order)(data, settings).await;
    for fold in 0..FOLDS {
        job.reached((fold + 1) as f64 / (FOLDS + 1) as f64);
        task::yield_if_due().await;
        let [kept, held] = folds::split(&dealt, fold);
        calibrator.add(&*self::fit(Rc::new(kept), &plain).await.model, &held).await;
    }
    calibrator.finish(fit).await
}

struct Constant(Vec<f64>);

impl Model for Constant {
    fn outputs(&self, at: &Points) -> Outputs {
        self.0.iter().map(|&output| vec![output; at.len()]).collect()
    }

    fn formula(&self, class: usize) -> String {
        format!("g(x) = {}", format::significant(self.0[class], 3))
    }
}
