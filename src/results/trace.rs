//! A model's outputs across the axes, ready to draw: a row of points on the line, and a square grid in the plane.

use super::contour::{self, Path};
use engine::data::Axis;
use engine::data::{Outputs, Points};
use engine::fit::{self, Model};
use engine::scene::Scene;
use engine::score::{Quality, Rule, crossing, empirical, leader};
use engine::task;

const LINE_POINTS: usize = 541;
pub const DRAFT_SIDE: usize = 49;
pub const FINAL_SIDE: usize = 241;

pub struct Trace {
    /// In order of x; in the plane, row by row from the bottom.
    pub at: Points,
    pub outputs: Outputs,
    pub quality: Quality,
    /// In the plane, the choice at each point: the largest output's class or, in Decide, that of least expected loss.
    pub leaders: Vec<u8>,
    /// On the line, the stretches of one choice, from end to end of the axis.
    pub stretches: Vec<Stretch>,
    /// On the line, where the choice changes. A gap in the model's curve is no boundary.
    pub crossings: Vec<f64>,
    /// In the plane, the lines along which the choice changes.
    pub boundary: Vec<Path>,
    /// In the plane, the two edges of the margin of the class on show, if the model has one.
    pub margin: Vec<Path>,
}

pub struct Stretch {
    pub ends: Axis,
    pub choice: usize,
}

/// All of the view that a fit's outcome depends on.
#[derive(Clone, PartialEq)]
pub struct Outlook {
    pub axes: Vec<Axis>,
    pub class: usize,
    /// In Decide.
    pub rule: Option<Rule>,
    /// In Calibrate, the seed from which the test sample's follows.
    pub test_seed: Option<u32>,
}

impl Outlook {
    pub fn of(scene: &Scene) -> Self {
        let view = &scene.view;
        let test_seed = view.is_calibrating().then_some(scene.seed);
        Outlook { axes: view.axes.clone(), class: view.class, rule: scene.rule_on_show(), test_seed }
    }
}

impl Trace {
    pub async fn of(model: &dyn Model, Outlook { axes, class, rule, .. }: &Outlook, quality: Quality) -> Self {
        let at = match (&axes[..], quality) {
            ([axis], _) => row(*axis, &model.landmarks(0)),
            (_, Quality::Draft) => Points::grid(axes, DRAFT_SIDE),
            _ => Points::grid(axes, FINAL_SIDE),
        };
        let outputs = fit::predict(model, &at).await;
        let utilities = rule.as_ref().map_or_else(|| outputs.clone(), |rule| rule.utilities(&outputs));
        let mut trace = Trace {
            at,
            outputs,
            quality,
            leaders: Vec::new(),
            stretches: Vec::new(),
            crossings: Vec::new(),
            boundary: Vec::new(),
            margin: Vec::new(),
        };
        if axes.len() == 1 {
            trace.follow_choices(model, &utilities);
            return trace;
        }
        task::yield_if_due().await;
        (trace.leaders, trace.boundary) = contour::regions(&trace.at, &utilities);
        if let Some(depth) = margin_depth(model, *class, &trace.at).await {
            trace.margin = contour::regions(&trace.at, &vec![vec![1.0; depth.len()], depth]).1;
        }
        trace
    }

    fn follow_choices(&mut self, model: &dyn Model, utilities: &Outputs) {
        let x = &self.at.columns[0];
        let mut stretch = Stretch { ends: [x[0], x[x.len() - 1]], choice: leader(utilities, 0) };
        for i in 1..x.len() {
            let choice = leader(utilities, i);
            if choice == stretch.choice {
                continue;
            }
            let change = x[i - 1] + (x[i] - x[i - 1]) * crossing(utilities, i - 1, i);
            self.stretches.push(Stretch { ends: [stretch.ends[0], change], ..stretch });
            stretch = Stretch { ends: [change, stretch.ends[1]], choice };
            if model.covers(self.at.get(i - 1)) && model.covers(self.at.get(i)) {
                self.crossings.push(change);
            }
        }
        self.stretches.push(stretch);
    }

    pub fn sums_to_one(&self) -> bool {
        empirical::totals(&self.outputs).iter().all(|total| (total - 1.0).abs() < 1e-6)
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
