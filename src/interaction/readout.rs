//! All that the controls and the screen reader are told about a figure.

use super::knob::Knob;
use super::pointer::Gesture;
use super::{Lab, presets};
use crate::handle::Handle;
use crate::plot::{self, Pointer, Rect, Xy};
use crate::results::Scores;
use crate::words;
use engine::experiment::{Findings, Hindrance};
use engine::fit::{Concern, Notice};
use engine::format;
use engine::numeric::round;
use engine::scene::{FullScene, Sketch, Source};
use engine::score::Score;
use serde::Serialize;
use tsify::Tsify;

/// An output this large in size, at a point that the fit never saw, outweighs many ordinary mistakes.
const WILD_OUTPUT: f64 = 3.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Readout<'a> {
    /// Without its `data`, which would be slow to copy in every frame.
    scene: FullScene<'a>,
    /// Rises when a gesture has changed the scene.
    revision: u32,
    can_undo: bool,
    can_redo: bool,
    class_names: Vec<String>,
    feature_names: Vec<String>,
    priors: Vec<f64>,
    table_rows: Option<usize>,
    preset: Option<usize>,
    /// Whether the scene lets the user add points.
    adds_points: bool,
    /// With the added points.
    sample_size: usize,
    #[tsify(type = "Column[]")]
    columns: &'static [Column],
    /// The exact posterior's scores, if there is one. Like any row's, they are empty while it is being worked out.
    exact: Option<Vec<String>>,
    /// The exact posterior on the line, in words.
    pub description: String,
    sketch: Option<Vec<String>>,
    pub fits: Vec<FitRow>,
    pub handles: Vec<HandleReadout>,
    /// The index of the handle that is held, or that a press would take.
    in_reach: Option<usize>,
    pointer: Cursor,
    /// Where a click adds a point.
    pub plot: Option<Rect>,
    hindrance: Option<Hindrance>,
    experiment: Option<&'a Findings>,
    /// The height that suits the figure's width.
    height: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
enum Column {
    Distance,
    Errors,
    Brier,
    LogLoss,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FitRow {
    pub title: String,
    style: usize,
    #[tsify(type = "number[]")]
    dash: &'static [f64],
    /// One for each column.
    pub scores: Vec<String>,
    /// The first of them for each class, if there are more than two and the fit is selected.
    pub class_scores: Vec<String>,
    /// The first of them, for its bar.
    size: f64,
    has_infinite_loss: bool,
    /// Its curve or its map, in words.
    pub description: String,
    pub current: bool,
    converged: bool,
    passes: f64,
    pub notices: Vec<Notice>,
    /// These two are for the selected fit only.
    formula: String,
    knobs: Vec<Knob>,
}

#[derive(Serialize, Tsify)]
pub struct HandleReadout {
    pub handle: Handle,
    pub name: String,
    #[tsify(type = "[number, number]")]
    pub at: Xy,
    values: Vec<f64>,
}

/// What a handle's number fields show, whether or not the handle is on screen.
#[derive(Serialize, Tsify)]
pub struct HandleFields {
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
enum Cursor {
    Idle,
    MayClick,
    MayDrag,
    Dragging,
}

impl Lab {
    pub fn readout(&self) -> Readout<'_> {
        let Lab { scene, results, .. } = self;
        let layout = self.layout();
        let pointer = self.pointer(&layout);
        let handles = layout.free_handles(scene);
        let columns: &[_] = match results.world() {
            Some(_) => &[Column::Distance, Column::Errors],
            None => &[Column::Brier, Column::LogLoss, Column::Errors],
        };
        let or_withheld = |scores: Option<Vec<String>>| match results.withholds_answers() {
            true => vec![words::WITHHELD.into(); columns.len()],
            false => scores.unwrap_or_default(),
        };
        let exact = results.truth().map(|truth| vec!["0".into(), format::percent(truth.floor.bayes_error)]);
        let sketch = results.sketch_score().map(|score| scores(score.distance[scene.view.class], score));
        let fit_row = |fit| {
            let row = self.fit_row(fit);
            FitRow { scores: or_withheld(Some(row.scores)), ..row }
        };
        let mut outline = scene.full();
        outline.data = None;
        Readout {
            scene: outline,
            revision: self.history.revision,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            class_names: (0..scene.classes()).map(|class| scene.source.class_name(class)).collect(),
            feature_names: (0..scene.features()).map(|axis| scene.source.feature_name(axis).into()).collect(),
            priors: results.world().map_or(Vec::new(), |world| {
                (0..world.classes.len()).map(|class| round::to_step(world.prior(class), 1e-15)).collect()
            }),
            table_rows: if let Source::Table(table) = &scene.source { Some(table.data.len()) } else { None },
            adds_points: scene.view.adds_points(),
            preset: presets::of(&scene.source),
            sample_size: results.sample().len(),
            columns,
            exact: results.world().map(|_| or_withheld(exact)),
            description: match results.world().zip(results.truth()) {
                Some((world, truth)) if scene.features() == 1 => self.describe(world, &truth.trace),
                _ => String::new(),
            },
            sketch: results.world().and(Sketch::of(scene)).map(|_| or_withheld(sketch)),
            fits: (0..scene.fits.len()).map(fit_row).collect(),
            in_reach: handles.iter().position(|&(handle, _)| Some(handle) == pointer.handle()),
            pointer: match pointer {
                Pointer::Holding(_) => Cursor::Dragging,
                Pointer::Near(_) => Cursor::MayDrag,
                Pointer::Over(_, Some(_)) => Cursor::MayClick,
                Pointer::Over(at, _) if layout.panels().is_some_and(|panels| panels.sketches_at(at, scene)) => {
                    Cursor::MayClick
                }
                _ if matches!(self.gesture, Gesture::Pressed(_) | Gesture::Sketching { .. }) => Cursor::MayClick,
                _ => Cursor::Idle,
            },
            handles: handles
                .into_iter()
                .map(|(handle, at)| HandleReadout {
                    handle,
                    name: words::full_handle_name(handle, scene),
                    at,
                    values: handle.values(scene),
                })
                .collect(),
            plot: layout.plot(),
            hindrance: results.hindrance(),
            experiment: results.experiment.findings(),
            height: layout.natural_height,
        }
    }

    pub fn fields(&self, handle: Handle) -> Option<HandleFields> {
        let scene = &self.scene;
        handle
            .is_in(scene)
            .then(|| HandleFields { name: words::handle_name(handle, scene), values: handle.values(scene) })
    }

    fn fit_row(&self, fit: usize) -> FitRow {
        let settings = &self.scene.fits[fit].settings;
        let class = self.scene.view.class;
        let style = self.results.style(fit);
        let (converged, passes) = self.results.progress(fit);
        let current = self.results.is_current(fit);
        let title = self.results.title(fit);
        let mut row =
            FitRow { title, style, dash: plot::DASHES[style], current, converged, passes, ..FitRow::default() };
        let is_selected = self.scene.view.selected == Some(fit);
        if is_selected {
            let applying = settings.method.settings.iter().filter(|setting| (setting.applies)(settings));
            row.knobs = applying.map(|setting| Knob::new(setting, settings, &self.scene.view.axes)).collect();
        }
        let Some(outcome) = self.results.outcome(fit) else { return row };
        row.notices = outcome.fit.notices.clone();
        row.description = self.describe(&*outcome.fit.model, &outcome.trace);
        if is_selected {
            row.formula = outcome.fit.model.formula(class);
        }
        // Two classes mostly share one score. With more, the class on show would pass for the whole fit.
        let is_pair = self.scene.classes() == 2;
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        let by_class: &[f64] = match &outcome.scores {
            Scores::Exact(score) => {
                let squares = score.distance.iter().map(|distance| distance * distance).collect();
                row.size = if is_pair { score.distance[class] } else { mean(squares).sqrt() };
                row.scores = scores(row.size, score);
                &score.distance
            }
            Scores::HeldOut(losses) => {
                row.size = if is_pair { losses.brier[class] } else { mean(losses.brier.clone()) };
                row.scores =
                    vec![format::score(row.size), format::score(losses.log_loss), format::percent(losses.error_rate)];
                row.has_infinite_loss = losses.log_loss.is_infinite();
                if losses.wildest.abs() > WILD_OUTPUT {
                    row.notices.push(Notice::new(Concern::HeldOutBlowUp, words::held_out_blow_up(losses.wildest)));
                }
                &losses.brier
            }
            Scores::Pending => &[],
        };
        if is_selected && !is_pair {
            row.class_scores = by_class.iter().map(|&score| format::score(score)).collect();
        }
        row
    }
}

fn scores(distance: f64, score: &Score) -> Vec<String> {
    vec![format::score(distance), format::percent(score.error_rate)]
}
