//! What every fit works from.

use super::trace::Outlook;
use engine::data::Data;
use engine::scene::Scene;
use engine::score::Quality;
use engine::world::World;
use std::rc::Rc;

#[derive(Clone)]
pub struct Inputs {
    pub scene: Scene,
    pub world: Option<Rc<World>>,
    pub sample: Rc<Data>,
    /// The rows of the sample whose labels were flipped.
    pub flipped: Vec<usize>,
    /// False during a gesture.
    pub at_rest: bool,
}

impl Inputs {
    pub fn new(scene: &Scene, at_rest: bool) -> Self {
        let (sample, flipped) = scene.data_and_flips();
        Inputs { scene: scene.clone(), world: scene.world().map(Rc::new), sample: Rc::new(sample), flipped, at_rest }
    }

    /// Maps and cross-validation are too slow for each frame of a drag. A world on the line is not.
    pub fn has_drafts(&self) -> bool {
        self.scene.features() > 1 || self.world.is_none()
    }

    pub fn quality(&self) -> Quality {
        if self.has_drafts() && !self.at_rest { Quality::Draft } else { Quality::Final }
    }
}

/// Which parts of a scene an edit has touched.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// The world, or the one that the training data come from.
    pub world: bool,
    pub data: bool,
    /// The axes, or anything else that a model is traced and scored for.
    pub outlook: bool,
    pub axes: bool,
    pub sketch: bool,
}

impl Changes {
    pub fn between(old: &Scene, new: &Scene) -> Self {
        // A class whose prior is 0 leaves no trace in the world, but may have points in training.
        let world = !old.source.has_points_of(&new.source)
            || (&old.training, old.training_world()) != (&new.training, new.training_world());
        Changes {
            world,
            data: world || (old.n, old.seed, &old.points) != (new.n, new.seed, &new.points),
            outlook: Outlook::of(old) != Outlook::of(new),
            axes: old.view.axes != new.view.axes,
            sketch: old.view.sketch != new.view.sketch,
        }
    }
}
