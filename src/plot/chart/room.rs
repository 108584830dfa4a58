//! How the lab's panels and the chart of an experiment or of Decide share the canvas.

use super::Form;
use crate::plot::{Rect, Xy, decide};
use crate::results::Results;
use engine::scene::{Experiment, Panel, Scene};

/// From this width on, the chart stands beside the panels.
const WIDE: f64 = 780.0;
/// The charts of Decide and Calibrate are narrower, and must stay on screen in the large type of a projector.
const WIDE_FOR_SMALL_CHART: f64 = 600.0;
const LEAST_DECIDE_CHART: f64 = 265.0;
pub struct Room {
    /// None where the chart stands alone.
    pub panels: Option<Rect>,
    pub chart: Option<Rect>,
    chart_height: f64,
}

impl Room {
    /// `panels_height` gives the height that suits the panels in an area of that width.
    pub fn new(scene: &Scene, results: &Results, [width, height]: Xy, panels_height: &dyn Fn(Rect) -> f64) -> Self {
        let all = Rect::at([0.0, 0.0], [width.max(200.0), height]);
        let view = &scene.view;
        let decides = view.is_deciding() && view.panels.contains(&Panel::Scores);
        let is_alone =
            (decides || view.experiment_on_show().is_some()) && view.panels.iter().all(|&panel| panel == Panel::Scores);
        let wide = match view.experiment_on_show() {
            None | Some(Experiment::Reliability) => WIDE_FOR_SMALL_CHART,
            Some(_) => WIDE,
        };
        let is_beside = !is_alone && width >= wide;
        let panels_width = if decides { (0.68 * width).min(width - LEAST_DECIDE_CHART) } else { 0.47 * width };
        let left = if is_beside { panels_width.round() } else { 0.0 };
        let fits = scene.fits.iter().filter(|fit| fit.visible).count();
        let chart_height = match results.chosen_experiment() {
            Some(experiment) => Form::of(experiment, scene).natural_height(fits, all.right - left),
            None if decides => decide::natural_height(scene.classes(), all.right - left),
            None => return Room { panels: (!is_alone).then_some(all), chart: None, chart_height: 0.0 },
        };
        let top = if is_alone || is_beside {
            0.0
        } else {
            // Spare height goes to the panels, and a lack of it is shared.
            let wanted = panels_height(all);
            f64::max(height - chart_height, height * wanted / (wanted + chart_height)).round()
        };
        let panels = if is_beside { Rect { right: left, ..all } } else { Rect { bottom: top, ..all } };
        Room { panels: (!is_alone).then_some(panels), chart: Some(Rect { left, top, ..all }), chart_height }
    }

    /// The height that suits the whole figure, given that which suits the panels.
    pub fn natural_height(&self, of_panels: f64) -> f64 {
        let is_beside = self.chart.is_some_and(|chart| chart.left > 0.0);
        if is_beside { of_panels.max(self.chart_height) } else { of_panels + self.chart_height }
    }
}
