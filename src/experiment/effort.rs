//! How many samples an experiment can afford. The scene decides and not the clock, so that results can be reproduced.

use crate::fit::{Settings, Value};
use crate::scene::{Scene, Size};

/// For one feature and for two, about how many microseconds a laptop takes to fit and score a method:
/// a fixed part, and a part for each point.
fn rates(settings: &Settings) -> [[f64; 2]; 2] {
    match settings.method.name {
        "histogram" => [[100.0, 0.03], [2000.0, 0.05]],
        "polynomial" | "logistic" => [[100.0, 0.15], [2000.0, 0.3]],
        "kernels" => [[200.0, 0.2], [10_000.0, 3.0]],
        "parzen" => [[500.0, 0.2], [20_000.0, 2.0]],
        "svm" => [[1000.0, 10.0], [30_000.0, 50.0]],
        "network" => [[3000.0, 5.0], [20_000.0, 20.0]],
        _ => [[3000.0, 2.0], [10_000.0, 5.0]],
    }
}

/// How many refits of that size take about so many seconds.
pub fn affordable(scene: &Scene, settings: &Settings, n: usize, seconds: f64) -> usize {
    let [fixed, each] = rates(settings)[scene.features() - 1];
    let mut size = scene.classes() as f64 / 2.0;
    for (_, value) in settings.iter() {
        size *= match value {
            Value::Layers(widths) => (widths.iter().product::<usize>() as f64 / 8.0).max(0.2),
            Value::Choice("sgd" | "gradient-descent") => 20.0,
            _ => 1.0,
        };
    }
    (1e6 * seconds / (size * (fixed + each * (n + scene.points.len()) as f64))) as usize
}

/// The scene's size, unless it is infinite. Then all samples are the same, and one is enough.
pub fn finite_size(scene: &Scene) -> Option<usize> {
    if let Size::Finite(n) = scene.n { Some(n) } else { None }
}
