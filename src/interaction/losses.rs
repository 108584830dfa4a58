//! Edits to the losses. The threshold is no setting of its own: it is a way to set two of them.

use engine::numeric::round;
use engine::scene::{LOSSES, Scene};

/// Thresholds nearer than this to 0 or 1 cannot be typed.
pub const LEAST_THRESHOLD: f64 = 1e-6;

pub fn set_loss(scene: &mut Scene, class: usize, choice: usize, loss: f64) {
    let mut table = scene.decision.table(scene.classes());
    table[class][choice] = loss;
    scene.decision.loss = Some(table);
}

/// Sets the losses of a false alarm and a miss of the class on show, to so many digits.
pub fn set_threshold(scene: &mut Scene, threshold: f64, digits: i32) {
    let rule = scene.rule();
    let class = scene.view.class;
    for (truth, regret) in [1 - class, class].into_iter().zip(rule.regrets_at(class, threshold)) {
        let loss = round::to_digits(rule.loss[truth][truth] + round::to_digits(regret, digits), 14);
        set_loss(scene, truth, 1 - truth, loss.min(*LOSSES.end()));
    }
}
