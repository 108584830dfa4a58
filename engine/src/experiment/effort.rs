//! How many samples an experiment can afford. The scene decides and not the clock, so that results can be reproduced.

use crate::fit::{Calibration, Settings};
use crate::scene::{Scene, Size};

/// About how many microseconds a score takes. Each component of the world brings both more nodes and more work at each.
pub fn scoring(scene: &Scene) -> f64 {
    let components = scene.world().map_or(0, |world| world.components().count()) as f64;
    (components + components * components / 20.0) * if scene.features() == 1 { 40.0 } else { 200.0 }
}

/// How many refits of that size take about so many seconds.
pub fn affordable(scene: &Scene, settings: &Settings, n: usize, seconds: f64) -> usize {
    let time = (settings.method.running_time)(settings);
    let space = scene.features() - 1;
    // The five folds of a calibration cost as much as four more fits.
    let fits = if settings.calibrate == Calibration::None { 1.0 } else { 5.0 };
    let fitting = fits * (time.fixed[space] + time.per_point[space] * (n + scene.points.len()) as f64);
    (1e6 * seconds / (scoring(scene) + scene.classes() as f64 / 2.0 * fitting)) as usize
}

/// The scene's size, unless it is infinite. Then all samples are the same, and one is enough.
pub fn finite_size(scene: &Scene) -> Option<usize> {
    if let Size::Finite(n) = scene.n { Some(n) } else { None }
}
