//! How many samples an experiment can afford. The scene decides and not the clock, so that results can be reproduced.

use crate::fit::{Settings, Value};
use crate::scene::{Scene, Size};

/// About how many microseconds a score takes. Each part of the world brings both more nodes and more work at each.
pub fn scoring(scene: &Scene) -> f64 {
    let parts = scene.world().map_or(0, |world| world.parts().count()) as f64;
    (parts + parts * parts / 20.0) * if scene.features() == 1 { 40.0 } else { 200.0 }
}

/// How many refits of that size take about so many seconds.
pub fn affordable(scene: &Scene, settings: &Settings, n: usize, seconds: f64) -> usize {
    let [fixed, each] = (settings.method.pace)(settings)[scene.features() - 1];
    let mut size = scene.classes() as f64 / 2.0;
    for (_, value) in settings.iter() {
        size *= match value {
            Value::Layers(widths) => widths.iter().product::<usize>() as f64 / 8.0,
            Value::Choice("sgd" | "gradient-descent") => 100.0,
            Value::Choice("absolute" | "hinge") => 5.0,
            _ => 1.0,
        };
    }
    (1e6 * seconds / (scoring(scene) + size * (fixed + each * (n + scene.points.len()) as f64))) as usize
}

/// The scene's size, unless it is infinite. Then all samples are the same, and one is enough.
pub fn finite_size(scene: &Scene) -> Option<usize> {
    if let Size::Finite(n) = scene.n { Some(n) } else { None }
}
