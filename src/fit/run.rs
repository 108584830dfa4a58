//! Running a method: to the end, or for a number of passes and then on from there.

use super::{Model, Settings};
use crate::data::{Data, Outputs, Points};
use crate::format;
use crate::task::{self, Task};
use crate::world::{MOST_NODES, World};
use serde::Serialize;
use speedy::{Readable, Writable};

use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use tsify::Tsify;

/// Something the user should know about a fit.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Notice {
    /// Such as `separated`, `rank-deficient`, `variance-floor`, `not-converged` or `one-class`.
    #[tsify(type = "string")]
    pub code: &'static str,
    /// What happened, and what to try.
    pub message: String,
}

impl Notice {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Notice { code, message: message.into() }
    }
}

#[derive(Clone)]
pub struct Fit {
    pub model: Rc<dyn Model>,
    pub converged: bool,
    pub notices: Vec<Notice>,
}

impl Fit {
    /// A fit that is done, unless one of the notices says `not-converged`, `diverged` or `too-large`.
    pub fn new(model: impl Model, notices: Vec<Notice>) -> Self {
        let converged = !notices.iter().any(|notice| matches!(notice.code, "not-converged" | "diverged" | "too-large"));
        Fit { model: Rc::new(model), converged, notices }
    }
}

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
    stop_at: Cell<f64>,
    draft: Cell<Option<Rc<dyn Model>>>,
}

impl Job {
    /// During a drag, this method's model of the frame before, with the same settings: a good place to start.
    pub fn warm<M: Model>(&self) -> Option<&M> {
        self.warm.as_ref()?.downcast()
    }

    /// Where the cost has many minima, which one is found can turn on rounding and on the number of rows. This makes
    /// copies of a point the very same data as a weight. Among many points, the start is found on a summary anyway.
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
            task::suspend().await;
        } else {
            task::breathe().await;
        }
    }

    /// Counts passes that are known to end the fit, so that a limit of just so many does not stop it short.
    pub fn passed_last(&self, passes: f64) {
        self.progress.passes.set(self.progress.passes.get() + passes);
    }
}

/// A method at work.
pub struct Run {
    task: Task<'static, Fit>,
    progress: Rc<Progress>,
    about_data: Option<Notice>,
    latest: Option<Fit>,
    ended: bool,
}

impl Run {
    pub fn new(data: Rc<Data>, settings: &Settings, warm: Option<Rc<dyn Model>>) -> Self {
        let progress = Rc::new(Progress::default());
        let about_data = notice_about(&data);
        let task: Task<Fit> = if data.is_empty() {
            Box::pin(async move { Fit::new(Constant(vec![1.0 / data.classes as f64; data.classes]), Vec::new()) })
        } else {
            let settings = if data.infinite { settings.without_regularisers() } else { settings.clone() };
            (settings.method.train)(Job { data, settings, warm, progress: progress.clone() })
        };
        Run { task, progress, about_data, latest: None, ended: false }
    }

    /// The refusal of a fit that is too fine for infinite data.
    pub fn too_fine(world: &World) -> Self {
        let message = format!(
            "On infinite data so small a width would take a grid of more than {} points, so this shows only each \
             class’s share. Widen it, or use a sample.",
            format::grouped(MOST_NODES)
        );
        let priors = Constant((0..world.classes.len()).map(|class| world.prior(class)).collect());
        let fit = Fit::new(priors, vec![Notice::new("too-large", message)]);
        Run { task: Box::pin(async { fit }), progress: Rc::default(), about_data: None, latest: None, ended: false }
    }

    /// Passes over the data so far.
    pub fn passes(&self) -> f64 {
        self.progress.passes.get()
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
        self.latest.as_mut()?.notices.splice(0..0, self.about_data.clone());
        self.latest.clone()
    }

    pub async fn until(&mut self, passes: f64) -> Fit {
        poll_fn(|_| self.advance(passes).map_or(Poll::Pending, Poll::Ready)).await
    }

    fn stopped(&self, model: Rc<dyn Model>) -> Fit {
        let passes = format::count(self.passes() as usize, "pass");
        let message = format!("Stopped after {passes} over the data. Allow more passes to let it converge.");
        Fit { model, converged: false, notices: vec![Notice::new("not-converged", message)] }
    }
}

/// Runs a method from a cold start, for as long as its settings say.
pub async fn fit(data: Rc<Data>, settings: &Settings) -> Fit {
    Run::new(data, settings, None).until(settings.passes()).await
}

fn notice_about(data: &Data) -> Option<Notice> {
    let Some(&first) = data.y.first() else {
        return Some(Notice::new("no-data", "There are no points to learn from. Raise the sample size, or add some."));
    };
    // Samples come a class at a time, so of two classes the two ends usually show both.
    if data.classes == 2 && !data.y.ends_with(&[first]) {
        return None;
    }
    let absent: Vec<_> =
        (0..data.classes as u8).filter(|class| !data.y.contains(class)).map(|k| k.to_string()).collect();
    let (code, message) = match &absent[..] {
        [] => return None,
        _ if absent.len() + 1 == data.classes => (
            "one-class",
            "Every point is of one class, so the fit cannot learn where any other lies. Add points of another.".into(),
        ),
        [only] => (
            "empty-class",
            format!("Class {only} has no points, so the fit never chooses it. Add some, or raise its prior."),
        ),
        _ => (
            "empty-class",
            format!(
                "Classes {} have no points, so the fit never chooses them. Add some, or raise their priors.",
                absent.join(" and ")
            ),
        ),
    };
    Some(Notice::new(code, message))
}

/// Each class's output, whatever x is.
#[derive(Readable, Writable)]
struct Constant(Vec<f64>);

impl Model for Constant {
    fn outputs(&self, at: &Points) -> Outputs {
        self.0.iter().map(|&output| vec![output; at.len()]).collect()
    }

    fn formula(&self, class: usize) -> String {
        format!("g(x) = {}", format::significant(self.0[class], 3))
    }
}
