//! What every fit works from.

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
