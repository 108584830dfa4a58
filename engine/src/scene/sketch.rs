//! A student's guess at the posterior. It is a model like any other, so it gets the same score.

use super::{Scene, View};
use crate::data::{MAX_COORDINATE, Outputs, Points};
use crate::fit::Model;
use crate::numeric::round;

/// An x, and the probability there.
pub type Knot = [f64; 2];

const KNOTS: usize = 19;
const UNDRAWN: f64 = 0.5;

pub struct Sketch {
    knots: Vec<Knot>,
    class: usize,
    classes: usize,
}

impl Sketch {
    pub fn of(scene: &Scene) -> Option<Self> {
        let exists = scene.features() == 1 && !scene.view.sketch.is_empty();
        exists.then(|| Sketch { knots: scene.view.sketch.clone(), class: scene.view.class, classes: scene.classes() })
    }
}

impl View {
    /// The sketch, or the level line that it starts from.
    pub fn knots(&self) -> Vec<Knot> {
        if !self.sketch.is_empty() {
            return self.sketch.clone();
        }
        let mut x = Points::grid(&[self.axes[0].map(|end| end.clamp(-MAX_COORDINATE, MAX_COORDINATE))], KNOTS)
            .columns
            .remove(0);
        x.dedup();
        x.into_iter().map(|x| [x, UNDRAWN]).collect()
    }

    /// Moves each knot that a stroke passes onto the stroke.
    pub fn stroke(&mut self, from: Knot, to: Knot) {
        let mut knots = self.knots();
        let reach = (self.axes[0][1] - self.axes[0][0]) / (2 * knots.len()) as f64;
        let stroke = if from[0] < to[0] { [from, to] } else { [to, from] };
        // A knot stays as the pointer left it in passing, so only those ahead follow it.
        let end = to[0] + reach * (to[0] - from[0]).signum();
        let passed = if from == to { to[0] - reach..=to[0] + reach } else { from[0].min(end)..=from[0].max(end) };
        for knot in knots.iter_mut().filter(|knot| passed.contains(&knot[0])) {
            knot[1] = round::to_step(height(&stroke, knot[0]).clamp(0.0, 1.0), 0.01);
        }
        // A finger seldom gets to the very edge, and an end that it left behind would look like a spike.
        for [end, next] in [[0, 1], [knots.len() - 1, knots.len().saturating_sub(2)]] {
            let was_moved = |knot: &&Knot| passed.contains(&knot[0]);
            if let Some(&[_, y]) = knots.get(next).filter(was_moved)
                && knots[end][1] == UNDRAWN
                && !passed.contains(&knots[end][0])
            {
                knots[end][1] = y;
            }
        }
        self.sketch = knots;
    }
}

/// Straight between the knots, and level beyond them.
fn height(knots: &[Knot], x: f64) -> f64 {
    let next = knots.partition_point(|knot| knot[0] < x);
    let [x0, y0] = knots[next.saturating_sub(1)];
    let [x1, y1] = knots[next.min(knots.len() - 1)];
    if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y0 }
}

impl Model for Sketch {
    fn outputs(&self, at: &Points) -> Outputs {
        let own: Vec<_> = at.columns[0].iter().map(|&x| height(&self.knots, x)).collect();
        let mut outputs = vec![own.iter().map(|own| (1.0 - own) / (self.classes - 1) as f64).collect(); self.classes];
        outputs[self.class] = own;
        outputs
    }

    fn formula(&self, _: usize) -> String {
        String::new()
    }

    fn landmarks(&self, _: usize) -> Vec<f64> {
        self.knots.iter().map(|knot| knot[0]).collect()
    }
}
