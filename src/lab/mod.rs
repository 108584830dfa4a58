//! A figure in use: its scene and history, what the pointer is doing, and the work that is still to be done.

mod action;
mod bench;
mod contour;
mod description;
mod gesture;
mod handle;
mod history;
mod obstacle;
pub mod presets;
mod readout;
mod reshape;
mod sketch;
mod slot;
mod suit;
mod trace;

pub use action::Action;
pub use bench::{Bench, Truth};
pub use gesture::Click;
pub use handle::{Handle, ellipse_arms};
pub use obstacle::{Item, Obstacle};
pub use readout::{HandleFields, Readout};
pub use sketch::Sketch;
pub use slot::Shown;
pub use trace::{Trace, row_through};

use crate::experiment::Runner;
use crate::plot::{Layout, Xy};
use crate::scene::{DEFAULT_SIZE, Scene, Size};
use gesture::Grab;
use history::History;
use std::time::Duration;
use web_time::Instant;

pub struct Lab {
    scene: Scene,
    /// What Reset returns to.
    home: Scene,
    history: History,
    bench: Bench,
    experiment: Runner,
    size: Xy,
    grab: Option<Grab>,
    /// Where the last press was, if it took no handle and did not move.
    tap: Option<Xy>,
    /// The preset that was opened last, though its world may have been changed since.
    last_preset: usize,
    /// The sample's size before a preset brought its own.
    chosen_size: Size,
    pub pointer: Option<Xy>,
    /// The fit whose row of the scoreboard is under the pointer.
    pub lifted: Option<usize>,
    /// Hints stay until the first use of what they point at.
    pub has_dragged: bool,
    pub has_clicked: bool,
}

impl Lab {
    pub fn new(scene: Scene) -> Self {
        Lab {
            home: scene.clone(),
            history: History::new(scene.clone()),
            bench: Bench::new(&scene),
            experiment: Runner::default(),
            size: [900.0, 640.0],
            grab: None,
            tap: None,
            chosen_size: DEFAULT_SIZE,
            last_preset: presets::of(&scene.source).unwrap_or(0),
            pointer: None,
            lifted: None,
            has_dragged: false,
            has_clicked: false,
            scene,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn bench(&self) -> &Bench {
        &self.bench
    }

    pub fn experiment(&self) -> &Runner {
        &self.experiment
    }

    pub fn size(&self) -> Xy {
        self.size
    }

    pub fn resize(&mut self, size: Xy) {
        self.size = size;
    }

    pub fn layout(&self) -> Layout {
        Layout::new(&self.scene, &self.bench, self.size)
    }

    /// Works on the fits, and then on the experiment, for about that long. Returns whether there is more to do.
    pub fn advance(&mut self, budget: Duration) -> bool {
        let start = Instant::now();
        self.follow();
        self.bench.fitting_time = start.elapsed();
        if self.bench.advance(budget.saturating_sub(start.elapsed())) {
            return true;
        }
        self.experiment.advance(budget.saturating_sub(start.elapsed()));
        self.experiment.is_busy()
    }

    /// Changes the scene, as part of a gesture that lasts until [`commit`](Self::commit) or [`Action::Cancel`].
    pub fn edit(&mut self, scene: Scene) {
        // A handle that is held may be gone from the new scene.
        self.grab = None;
        self.scene = scene;
        // At once, so that no one reads results for the classes or fits of the scene before.
        self.follow();
    }

    fn follow(&mut self) {
        self.bench.follow(&self.scene, self.history.is_at_rest(&self.scene));
        let mut experiment = std::mem::take(&mut self.experiment);
        experiment.follow(&self.scene, &|fit| (self.title(fit), self.bench.styles()[fit]));
        self.experiment = experiment;
    }

    /// Ends a gesture, as one step of undo.
    pub fn commit(&mut self) {
        self.history.record(&self.scene);
    }

    fn step_back(&mut self) -> Scene {
        self.commit();
        self.history.undo();
        self.history.present().clone()
    }

    fn step_forward(&mut self) -> Scene {
        self.commit();
        self.history.redo();
        self.history.present().clone()
    }
}
