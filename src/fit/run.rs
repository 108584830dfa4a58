//! Running a method: to the end, or for a number of passes and then on from there.

use super::{Model, Settings};
use crate::data::{Data, Outputs, Points};
use crate::format;
use crate::task::{self, Task};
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
    /// A fit that is done, unless one of the notices says `not-converged` or `diverged`.
    pub fn new(model: impl Model, notices: Vec<Notice>) -> Self {
        let converged = !notices.iter().any(|notice| matches!(notice.code, "not-converged" | "diverged"));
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
            Box::pin(async move { Fit::new(Ignorant { classes: data.classes }, Vec::new()) })
        } else {
            let settings = if data.infinite { settings.without_regularisers() } else { settings.clone() };
            (settings.method.train)(Job { data, settings, warm, progress: progress.clone() })
        };
        Run { task, progress, about_data, latest: None, ended: false }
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
    let message = "Every point is of one class, so the fit cannot learn where any other lies. Add points of another.";
    // Samples come a class at a time, so the two ends usually settle it.
    (data.y.ends_with(&[first]) && data.y.iter().all(|&y| y == first)).then(|| Notice::new("one-class", message))
}

/// What any method knows without data.
#[derive(Readable, Writable)]
struct Ignorant {
    classes: usize,
}

impl Model for Ignorant {
    fn outputs(&self, at: &Points) -> Outputs {
        vec![vec![1.0 / self.classes as f64; at.len()]; self.classes]
    }

    fn formula(&self, _: usize) -> String {
        format!("g(x) = 1/{}", self.classes)
    }
}
