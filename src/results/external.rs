//! The figure's side of an external fit: what it asks of the fit's provider, and what has come of that.
//!
//! A provider trains and predicts in one call, and two calls may train two different models. So a fit asks once, for
//! every point at which the figure will draw or score it, and the answer is its model.

use super::diagram;
use super::inputs::Inputs;
use super::tabulated::Tabulated;
use super::trace::{DRAFT_SIDE, FINAL_SIDE};
use crate::words;
use engine::data::{Data, Outputs, Points};
use engine::fit::{self, Concern, Fit, Notice, Provider};
use engine::report::SampleReport;
use engine::score::{Quality, nodes};
use engine::task;
use serde::Serialize;
use std::cell::Cell;
use std::rc::{Rc, Weak};
use std::time::Duration;
use tsify::Tsify;
use web_time::Instant;

/// The figure settles without an answer that takes longer. It is still taken when it comes.
const PATIENCE: Duration = Duration::from_secs(10);
/// A curve that lags by less than this is not worth fading, and would flicker.
const NOTICEABLE: Duration = Duration::from_millis(100);
/// It holds the points of a curve, and those of the element's report.
const LINE_SIDE: usize = 2701;
/// At rest, the scores on the line cut the world at so many more places.
const LINE_CUTS: usize = 30_000;

fn fresh_id() -> u32 {
    thread_local!(static LAST: Cell<u32> = const { Cell::new(0) });
    LAST.replace(LAST.get().wrapping_add(1))
}

/// One call of a provider.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub id: u32,
    /// The same for all of one fit's requests, of which only the newest counts.
    pub asker: u32,
    pub name: String,
    /// It is made during a gesture, and another will follow when that ends.
    pub is_draft: bool,
    pub data: SampleReport,
    #[tsify(type = "number[] | [number, number][]")]
    pub at: Points,
}

/// A request, for as long as some run waits for it.
pub struct Pending {
    pub request: Request,
    classes: usize,
    made: Instant,
    is_sent: Cell<bool>,
    outputs: Cell<Option<Outputs>>,
}

pub struct External {
    pub name: String,
    id: u32,
    pending: Rc<Cell<Weak<Pending>>>,
    /// Why the fit has no curve.
    pub failure: Option<Notice>,
    last_wait: Duration,
}

impl External {
    pub fn new(name: &str) -> Self {
        External { name: name.into(), id: fresh_id(), pending: Rc::default(), failure: None, last_wait: Duration::ZERO }
    }

    fn pending(&self) -> Option<Rc<Pending>> {
        let weak = self.pending.take();
        self.pending.set(weak.clone());
        weak.upgrade()
    }

    /// What a run on those inputs trains by, both on the sample and on its folds.
    pub fn provider(&self, inputs: &Inputs) -> Provider {
        let slot = self.pending.clone();
        let id = self.id;
        let name = self.name.clone();
        let inputs = Rc::new(inputs.clone());
        Rc::new(move |data| Box::pin(ask(id, name.clone(), inputs.clone(), data, slot.clone())))
    }

    /// Gives each request once.
    pub fn unsent(&self) -> Option<Rc<Pending>> {
        self.pending().filter(|pending| !pending.is_sent.replace(true))
    }

    /// Takes the outputs, class after class, or why there are none. A reply that no run waits for is dropped.
    /// Returns whether the fit has failed by it.
    pub fn reply(&mut self, id: u32, reply: Result<&[f64], &Notice>) -> bool {
        let Some(pending) = self.pending().filter(|pending| pending.request.id == id) else { return false };
        self.pending.take();
        self.last_wait = pending.made.elapsed();
        self.failure = match reply.map(|all| fit::checked_outputs(all, &pending.request.at, pending.classes)) {
            Ok(Ok(outputs)) => {
                pending.outputs.set(Some(outputs));
                None
            }
            Ok(Err(error)) => Some(Notice::new(Concern::ProviderFailed, error.to_string())),
            Err(notice) => Some(notice.clone()),
        };
        self.failure.is_some()
    }

    fn wait(&self) -> Duration {
        self.pending().map_or(Duration::ZERO, |pending| pending.made.elapsed())
    }

    pub fn is_slow(&self) -> bool {
        self.wait().max(self.last_wait) > NOTICEABLE
    }

    pub fn is_overdue(&self) -> bool {
        self.wait() > PATIENCE
    }

    /// Why there are no outputs for the scene as it is, unless they are simply on their way.
    pub fn notice(&self) -> Option<Notice> {
        // A slow provider is meant to sit out a gesture.
        if self.is_overdue() && self.pending().is_some_and(|pending| !pending.request.is_draft) {
            return Some(Notice::new(Concern::NoAnswer, words::NO_ANSWER));
        }
        self.failure.clone()
    }
}

async fn ask(asker: u32, name: String, inputs: Rc<Inputs>, data: Rc<Data>, slot: Rc<Cell<Weak<Pending>>>) -> Fit {
    let axes = &inputs.scene.view.axes;
    // A fold is asked only about the sample.
    let is_fold = !Rc::ptr_eq(&data, &inputs.sample);
    let side = match (axes.len(), inputs.quality()) {
        _ if is_fold => 1,
        (1, _) => LINE_SIDE,
        (_, Quality::Draft) => DRAFT_SIDE,
        _ => FINAL_SIDE,
    };
    let mut cuts = Points::empty(1);
    if inputs.at_rest && axes.len() == 1 {
        cuts = Points::grid(&inputs.scene.source.natural_axes(), LINE_CUTS);
    }
    let mut model = Tabulated::blank(axes, side, cuts.columns.remove(0));
    let mut at = Points::grid(axes, side);
    let mut add = |more: &Points| more.iter().for_each(|point| at.push(point));
    add(&inputs.sample.x);
    if let Some(world) = inputs.world.as_ref().filter(|_| !is_fold) {
        add(&diagram::test_sample(world, inputs.scene.seed).x);
        add(&nodes::covering(world, &model, inputs.quality()).await.0);
    }

    let request = Request { id: fresh_id(), asker, name, is_draft: !inputs.at_rest, data: with_copies(&data), at };
    let pending = Rc::new(Pending {
        request,
        classes: data.classes,
        made: Instant::now(),
        is_sent: Cell::new(false),
        outputs: Cell::new(None),
    });
    slot.set(Rc::downgrade(&pending));
    loop {
        if let Some(outputs) = pending.outputs.take() {
            model.fill(&pending.request.at, outputs).await;
            return Fit::new(model, []);
        }
        task::yield_now().await;
    }
}

/// Calibration merges equal points into one of a whole weight. A provider is spared weights.
fn with_copies(data: &Data) -> SampleReport {
    let mut rows = Vec::new();
    for (row, weight) in data.weight.iter().enumerate() {
        (0..(weight + 0.5) as usize).for_each(|_| rows.push(row));
    }
    SampleReport::new(&data.pick(&rows))
}
