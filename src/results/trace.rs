//! A model's outputs across the axes, ready to draw: a row of points on the line, and a square grid in the plane.

use super::contour::{self, Path};
use engine::data::Axis;
use engine::data::{Outputs, Points};
use engine::fit::{self, Model};
use engine::score::{Quality, crossing, leader};
use engine::task;

const LINE_POINTS: usize = 541;
const DRAFT_SIDE: usize = 49;
const FINAL_SIDE: usize = 241;

pub struct Trace {
    /// In order of x; in the plane, row by row from the bottom.
    pub at: Points,
    pub outputs: Outputs,
    pub quality: Quality,
    /// In the plane, the class with the largest output at each point.
    pub leaders: Vec<u8>,
    /// In the plane, the lines along which the largest output changes.
    pub boundary: Vec<Path>,
    /// In the plane, the two edges of the margin of the class on show, if the model has one.
    pub margin: Vec<Path>,
}

impl Trace {
    pub async fn of(model: &dyn Model, axes: &[Axis], class: usize, quality: Quality) -> Self {
        let at = match (axes, quality) {
            ([axis], _) => row(*axis, &model.landmarks(0)),
            (_, Quality::Draft) => Points::grid(axes, DRAFT_SIDE),
            (_, Quality::Final) => Points::grid(axes, FINAL_SIDE),
        };
        let outputs = fit::predict(model, &at).await;
        let mut trace = Trace { at, outputs, quality, leaders: Vec::new(), boundary: Vec::new(), margin: Vec::new() };
        if axes.len() == 1 {
            return trace;
        }
        task::yield_if_due().await;
        (trace.leaders, trace.boundary) = contour::regions(&trace.at, &trace.outputs);
        if let Some(depth) = margin_depth(model, class, &trace.at).await {
            trace.margin = contour::regions(&trace.at, &vec![vec![1.0; depth.len()], depth]).1;
        }
        trace
    }

    /// On the line, where the largest output changes. A gap in the model's curve is no boundary.
    pub fn crossings(&self, model: &dyn Model) -> Vec<f64> {
        let x = &self.at.columns[0];
        let mut crossings = Vec::new();
        let mut before = leader(&self.outputs, 0);
        for i in 1..x.len() {
            let now = leader(&self.outputs, i);
            if now != before && model.covers(self.at.get(i - 1)) && model.covers(self.at.get(i)) {
                crossings.push(x[i - 1] + (x[i] - x[i - 1]) * crossing(&self.outputs, i - 1, i));
            }
            before = now;
        }
        crossings
    }

    /// Points along each side of the plane's grid.
    pub fn side(&self) -> usize {
        self.at.len().isqrt()
    }
}

/// |f| for a class, if the model has a margin.
async fn margin_depth(model: &dyn Model, class: usize, at: &Points) -> Option<Vec<f64>> {
    let mut depth = Vec::new();
    for block in at.blocks() {
        depth.extend(model.margin(class, &at.slice(block))?.iter().map(|f| f.abs()));
        task::yield_if_due().await;
    }
    Some(depth)
}

/// With a point just either side of each landmark, so that a jump is drawn upright.
fn row([low, high]: Axis, landmarks: &[f64]) -> Points {
    let hair = (high - low) * 1e-7;
    let mut beside = Vec::new();
    for x in landmarks.iter().filter(|&&x| low < x && x < high) {
        beside.extend([x - hair, x + hair]);
    }
    row_through([low, high], LINE_POINTS, if beside.len() < 2 * LINE_POINTS { &beside } else { &[] })
}

/// That many even points along an axis, and in their places among them any of `more` that lie on it.
pub fn row_through([low, high]: Axis, even: usize, more: &[f64]) -> Points {
    let mut row = Points::grid(&[[low, high]], even);
    let x = &mut row.columns[0];
    for &extra in more.iter().filter(|&&x| low < x && x < high) {
        x.insert(x.partition_point(|&x| x < extra), extra);
    }
    row
}
