//! The exact answer, ready to draw.

use super::decided::Decided;
use super::diagram;
use super::trace::{Outlook, Trace};
use engine::score::{self, Floor, Quality, Scorer};
use engine::task;
use engine::world::World;
use std::rc::Rc;

pub struct Truth {
    pub floor: Floor,
    pub trace: Trace,
    /// In the plane, p(x) where the trace was taken. The map of differences fades by it.
    pub density: Vec<f64>,
    /// The posterior of the training data, where that differs.
    pub training: Option<Trace>,
    /// In Decide.
    pub decided: Option<Decided>,
    /// In Calibrate. A test sample finds some error even in the exact posterior.
    pub test_ece: Option<f64>,
}

impl Truth {
    pub async fn new(world: Rc<World>, training: Option<World>, outlook: Outlook, quality: Quality) -> Self {
        let trace = Trace::of(&*world, &outlook, quality).await;
        let floor = score::floor(&world, quality).await;
        let mut truth = Truth { floor, trace, density: Vec::new(), training: None, decided: None, test_ece: None };
        for block in truth.trace.at.blocks().filter(|_| world.features() > 1) {
            truth.density.extend(world.posterior_and_density(&truth.trace.at.slice(block)).1);
            task::yield_if_due().await;
        }
        if let Some(training) = training {
            truth.training = Some(Trace::of(&training, &outlook, quality).await);
        }
        if let Some(rule) = &outlook.rule {
            truth.decided = Some(Decided::in_world(&mut Scorer::new(&world, &*world, quality), rule).await);
        }
        if let Some(seed) = outlook.test_seed {
            truth.test_ece = Some(diagram::tested(&world, &*world, outlook.class, seed).await.ece());
        }
        truth
    }
}
