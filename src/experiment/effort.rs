//! How many samples an experiment can afford. The scene decides and not the clock, so that results can be reproduced.

use crate::fit::{Settings, Value};
use crate::scene::{Scene, Size};

/// For one feature and for two, about how many microseconds it takes to fit a method and take its outputs:
/// a fixed part, and a part for each point. Only the orders of magnitude matter.
fn rates(settings: &Settings) -> [[f64; 2]; 2] {
    let has_parts = settings.iter().any(|(setting, value)| setting.name == "components" && *value != Value::Whole(1));
    match settings.method.name {
        "kernels" => [[100.0, 0.1], [15_000.0, 0.5]],
        "parzen" => [[400.0, 0.2], [30_000.0, 5.0]],
        "svm" => [[1000.0, 6.0], [3000.0, 30.0]],
        "network" => [[1200.0, 0.2], [2000.0, 3.0]],
        "implicit-pair" if has_parts => [[8000.0, 0.2], [15_000.0, 3.0]],
        "mixture" if has_parts => [[1000.0, 0.2], [1500.0, 1.0]],
        _ => [[50.0, 0.1], [1000.0, 0.2]],
    }
}

/// About how many microseconds a score takes. Each part of the world brings both more nodes and more work at each.
pub fn scoring(scene: &Scene) -> f64 {
    let parts = scene.world().map_or(0, |world| world.parts().count()) as f64;
    (parts + parts * parts / 20.0) * if scene.features() == 1 { 40.0 } else { 200.0 }
}

/// How many refits of that size take about so many seconds.
pub fn affordable(scene: &Scene, settings: &Settings, n: usize, seconds: f64) -> usize {
    let [fixed, each] = rates(settings)[scene.features() - 1];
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
