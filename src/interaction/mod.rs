//! A figure in use: its scene and history, and what the pointer is doing.

mod action;
mod apply;
mod carry;
mod description;
mod handles;
mod history;
mod knob;
mod losses;
mod obstacle;
mod pair;
mod pointer;
pub mod presets;
mod readout;
mod reshape;
mod scoreboard;

pub use action::Action;
pub use readout::{HandleFields, Readout};

use crate::plot::{self, Cues, Figure, Hints, Layout, Picture, Xy};
use crate::results::Results;
use engine::scene::{DEFAULT_SIZE, Scene, Size};
use history::History;
use pointer::Gesture;
use std::time::Duration;
use web_time::Instant;

pub struct Lab {
    scene: Scene,
    /// What Reset returns to.
    home: Scene,
    history: History,
    results: Results,
    /// The preset that was opened last, though its world may have been changed since.
    last_preset: usize,
    /// The sample's size before a preset brought its own.
    chosen_size: Size,

    /// The figure's width and height.
    pub size: Xy,
    gesture: Gesture,
    pointer_at: Option<Xy>,
    /// The fit whose row of the scoreboard is under the pointer.
    pub highlighted: Option<usize>,
    hints: Hints,
}

impl Lab {
    pub fn new(scene: Scene) -> Self {
        Lab {
            home: scene.clone(),
            history: History::new(scene.clone()),
            results: Results::new(&scene),
            last_preset: presets::of(&scene).unwrap_or(0),
            chosen_size: DEFAULT_SIZE,
            size: [900.0, 640.0],
            gesture: Gesture::Idle,
            pointer_at: None,
            highlighted: None,
            hints: Hints { drag: true, click: true },
            scene,
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn results_mut(&mut self) -> &mut Results {
        &mut self.results
    }

    pub fn layout(&self) -> Layout {
        Layout::new(&self.scene, &self.results, self.size)
    }

    /// Works on the results for about that long. Returns whether there is more to do.
    pub fn advance(&mut self, budget: Duration) -> bool {
        let start = Instant::now();
        self.follow();
        self.results.fitting_time = start.elapsed();
        self.results.advance(budget.saturating_sub(start.elapsed()))
    }

    /// `with_cues` adds the hints and whatever follows the pointer.
    pub fn draw(&self, picture: &mut Picture, with_cues: bool) {
        let layout = &self.layout();
        let pointer = self.pointer(layout);
        let highlighted = self.highlighted.or(Self::map_in_reach(layout, pointer));
        let cues = Cues { is_on_screen: true, pointer, highlighted, hints: self.hints };
        let cues = if with_cues { cues } else { Cues::default() };
        let Lab { scene, results, .. } = self;
        plot::draw(&Figure { scene, results, layout, theme: picture.theme, cues, space: () }, picture);
    }

    /// Changes the scene, as part of a gesture that lasts until [`commit`](Self::commit) or [`Action::Cancel`].
    pub fn edit(&mut self, scene: Scene) {
        // A handle that is held may be gone from the new scene.
        if self.is_pressed() {
            self.gesture = Gesture::Idle;
        }
        self.scene = scene;
        // At once, so that no one reads results for the classes or fits of the scene before.
        self.follow();
    }

    /// Moves to another world or table. Unless it comes with fits, the present ones go along, at its scale.
    pub fn adopt(&mut self, mut scene: Scene) {
        if scene.fits.is_empty() {
            scene.fits = self.scene.fits.iter().map(|fit| carry::carried(fit, &self.scene, &scene)).collect();
            scene.view.selected = self.scene.view.selected;
        }
        self.edit(scene);
    }

    /// Ends a gesture, as one step of undo.
    pub fn commit(&mut self) {
        self.history.record(&self.scene);
    }

    fn follow(&mut self) {
        // Between gestures, all of the scene has been committed.
        let at_rest = *self.history.present() == self.scene;
        self.results.follow(&self.scene, at_rest);
    }
}
