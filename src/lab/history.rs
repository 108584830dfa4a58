//! Undo and redo, one step for each gesture.

use crate::scene::Scene;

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

    pub fn is_at_rest(&self, scene: &Scene) -> bool {
        self.present() == scene
    }

    pub fn can_undo(&self) -> bool {
        self.at > 0
    }

    pub fn can_redo(&self) -> bool {
        self.at + 1 < self.scenes.len()
    }

    pub fn record(&mut self, scene: &Scene) {
        if self.is_at_rest(scene) {
            return;
        }
        self.revision += 1;
        // Opening a fit's settings is not worth a step.
        let mut reselected = self.present().clone();
        reselected.view.selected = scene.view.selected;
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

    pub fn undo(&mut self) {
        self.revision += u32::from(self.can_undo());
        self.at -= usize::from(self.can_undo());
    }

    pub fn redo(&mut self) {
        self.revision += u32::from(self.can_redo());
        self.at += usize::from(self.can_redo());
    }
}
