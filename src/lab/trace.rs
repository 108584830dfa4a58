//! A model's outputs across the axes, ready to draw: a row of points on the line, and a square grid in the plane.

use super::contour;
use crate::data::{Outputs, Points};
use crate::fit::{self, Model};
use crate::numeric::vector;
use crate::plot::Xy;
use crate::scene::Axis;
use crate::score::Quality;
use crate::task;

const LINE_POINTS: usize = 541;
const DRAFT_SIDE: usize = 49;
const FINAL_SIDE: usize = 241;

pub struct Trace {
    /// In order of x; in the plane, row by row from the bottom.
    pub at: Points,
    pub outputs: Outputs,
    pub quality: Quality,
    /// In the plane, the lines along which the largest output changes.
    pub boundary: Vec<Vec<Xy>>,
    /// In the plane, the two edges of class 1's margin, if the model has one.
    pub margin: Vec<Vec<Xy>>,
}

impl Trace {
    pub async fn of(model: &dyn Model, axes: &[Axis], quality: Quality) -> Self {
        let at = match (axes, quality) {
            ([axis], _) => row(*axis, &model.landmarks(0)),
            (_, Quality::Draft) => Points::grid(axes, DRAFT_SIDE),
            (_, Quality::Final) => Points::grid(axes, FINAL_SIDE),
        };
        let outputs = fit::predict(model, &at).await;
        let mut trace = Trace { at, outputs, quality, boundary: Vec::new(), margin: Vec::new() };
        if axes.len() == 1 {
            return trace;
        }
        task::breathe().await;
        trace.boundary = contour::boundaries(&trace.at, &trace.outputs);
        if let Some(depth) = margin_depth(model, &trace.at).await {
            trace.margin = contour::boundaries(&trace.at, &vec![vec![1.0; depth.len()], depth]);
        }
        trace
    }

    /// Points along each side of the plane's grid.
    pub fn side(&self) -> usize {
        self.at.len().isqrt()
    }
}

/// |f| for class 1, if the model has a margin.
async fn margin_depth(model: &dyn Model, at: &Points) -> Option<Vec<f64>> {
    let mut depth = Vec::new();
    for block in at.blocks() {
        depth.extend(model.margin(1, &at.slice(block))?.iter().map(|f| f.abs()));
        task::breathe().await;
    }
    Some(depth)
}

/// Even steps, and a point just either side of each landmark so that a jump is drawn upright.
fn row([low, high]: Axis, landmarks: &[f64]) -> Points {
    let mut x = Points::grid(&[[low, high]], LINE_POINTS).columns.remove(0);
    let within: Vec<_> = landmarks.iter().filter(|&&x| low < x && x < high).collect();
    if within.len() < LINE_POINTS {
        let hair = (high - low) * 1e-7;
        x.extend(within.into_iter().flat_map(|x| [x - hair, x + hair]));
        vector::sort(&mut x);
    }
    Points::on_line(x)
}
