//! Undo and redo, one step for each gesture.

use engine::scene::Scene;

const MOST_STEPS: usize = 1000;

pub struct History {
    scenes: Vec<Scene>,
    at: usize,
    /// Rises with every change to the present scene.
    pub revision: u32,
}

impl History {
    pub fn new(scene: Scene) -> Self {
        History { scenes: vec![scene], at: 0, revision: 0 }
    }

    /// The scene as the last gesture left it.
    pub fn present(&self) -> &Scene {
        &self.scenes[self.at]
    }

    pub fn can_undo(&self) -> bool {
        self.at > 0
    }

    pub fn can_redo(&self) -> bool {
        self.at + 1 < self.scenes.len()
    }

    pub fn record(&mut self, scene: &Scene) {
        if self.present() == scene {
            return;
        }
        self.revision += 1;
        // Selecting a fit or a kernel is not worth a step.
        let mut reselected = self.present().clone();
        reselected.view.selected = scene.view.selected;
        reselected.view.kernel = scene.view.kernel;
        if reselected == *scene {
            self.scenes[self.at] = reselected;
            return;
        }
        self.scenes.truncate(self.at + 1);
        if self.scenes.len() > MOST_STEPS {
            // The first scene stays, so that undoing all the way still ends there.
            self.scenes.remove(1);
        }
        self.at = self.scenes.len();
        self.scenes.push(scene.clone());
    }

    /// Ends any gesture that led to `scene`, and goes a step back or forward if there is one.
    pub fn step(&mut self, scene: &Scene, by: isize) -> Scene {
        self.record(scene);
        if let Some(at) = self.at.checked_add_signed(by).filter(|&at| at < self.scenes.len()) {
            self.at = at;
            self.revision += 1;
        }
        self.present().clone()
    }
}
