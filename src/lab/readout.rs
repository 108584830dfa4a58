//! All that the controls and the screen reader are told about a figure.

use super::{Handle, Lab, presets};
use crate::experiment::Findings;
use crate::fit::{Kind, Notice, Setting, Settings};
use crate::format;
use crate::numeric::round;
use crate::plot::{self, Rect, Xy};
use crate::scene::{Outline, Source};
use crate::score::Score;
use crate::words;
use serde::Serialize;
use tsify::Tsify;

/// An output this large in size, at a point that the fit never saw, outweighs many ordinary mistakes.
const WILD_OUTPUT: f64 = 3.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Readout<'a> {
    /// The scene, less any table.
    #[tsify(type = "unknown")]
    scene: Outline<'a>,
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
    bayes_error: Option<String>,
    /// The exact posterior on the line, in words.
    pub description: String,
    sketch: Option<Vec<String>>,
    pub fits: Vec<FitRow>,
    pub handles: Vec<HandleReadout>,
    /// The index of the handle that is held, or that a press would take.
    in_reach: Option<usize>,
    pointer: Pointer,
    /// Where a click adds a point.
    pub plot: Option<Rect>,
    has_chart: bool,
    experiment: Option<&'a Findings>,
    /// The height that suits the figure's width.
    height: f64,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FitRow {
    pub title: String,
    style: usize,
    #[tsify(type = "number[]")]
    dash: &'static [f64],
    /// Distance and errors, or without a truth the Brier score, log loss and errors.
    pub scores: Vec<String>,
    /// The first of them for each class, if there are more than two and the fit is selected.
    pub class_scores: Vec<String>,
    /// The first of them, for its bar.
    size: f64,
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

/// The control for one setting.
#[derive(Serialize, Tsify)]
pub struct Knob {
    #[tsify(type = "string")]
    name: &'static str,
    #[tsify(type = "string")]
    label: &'static str,
    #[tsify(
        type = r#""whole" | "positive" | "regulariser" | "position" | "flag" | "choice" | "centers" | "layers" | "seed" | "passes""#
    )]
    kind: &'static str,
    /// The ends of its slider, along each axis. A typed value may lie beyond.
    ranges: Vec<[f64; 2]>,
    #[tsify(type = "string[]")]
    options: &'static [&'static str],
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
enum Pointer {
    Idle,
    MayClick,
    MayDrag,
    Dragging,
}

impl Lab {
    pub fn readout(&self) -> Readout<'_> {
        let (scene, bench, layout) = (&self.scene, &self.bench, self.layout());
        let in_reach = self.handle_in_reach(&layout);
        let handles = self.handles(&layout);
        let may_click = |at| self.click_at(&layout, at).is_some() || layout.sketch_row(at, scene).is_some();
        Readout {
            scene: Outline(scene),
            revision: self.history.revision,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            class_names: (0..scene.classes()).map(|class| scene.source.class_name(class)).collect(),
            feature_names: (0..scene.features()).map(|axis| scene.source.feature_name(axis)).collect(),
            priors: bench.world().map_or(Vec::new(), |world| {
                (0..world.classes.len()).map(|class| round::to_step(world.prior(class), 1e-15)).collect()
            }),
            table_rows: if let Source::Table(table) = &scene.source { Some(table.data.len()) } else { None },
            adds_points: scene.view.adds_points(),
            preset: presets::of(&scene.source),
            sample_size: bench.sample().len(),
            bayes_error: bench.truth().map(|truth| format::percent(truth.floor.bayes_error)),
            description: match bench.world().zip(bench.truth()) {
                Some((world, truth)) if scene.features() == 1 => self.describe(world, &truth.trace),
                _ => String::new(),
            },
            sketch: bench.sketch_score().map(|score| scores(score.distance[scene.view.class], score)),
            fits: bench.styles().into_iter().enumerate().map(|(fit, style)| self.fit_row(fit, style)).collect(),
            in_reach: handles.iter().position(|&(handle, _)| Some(handle) == in_reach),
            pointer: match in_reach {
                Some(_) if self.is_pressed() => Pointer::Dragging,
                Some(_) => Pointer::MayDrag,
                None if self.pointer.is_some_and(may_click) => Pointer::MayClick,
                None => Pointer::Idle,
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
            plot: layout.plot,
            has_chart: layout.chart.is_some(),
            experiment: self.experiment.findings(),
            height: layout.natural_height,
        }
    }

    pub fn fields(&self, handle: Handle) -> Option<HandleFields> {
        let scene = &self.scene;
        handle
            .is_in(scene)
            .then(|| HandleFields { name: words::handle_name(handle, scene), values: handle.values(scene) })
    }

    fn fit_row(&self, fit: usize, style: usize) -> FitRow {
        let (settings, class) = (&self.scene.fits[fit].settings, self.scene.view.class);
        let mut row = FitRow {
            title: self.title(fit),
            style,
            dash: plot::DASHES[style],
            scores: Vec::new(),
            class_scores: Vec::new(),
            size: 0.0,
            description: String::new(),
            current: self.bench.is_current(fit),
            converged: false,
            passes: 0.0,
            notices: Vec::new(),
            formula: String::new(),
            knobs: Vec::new(),
        };
        let is_selected = self.scene.view.selected == Some(fit);
        if is_selected {
            let applying = settings.method.settings.iter().filter(|setting| (setting.applies)(settings));
            row.knobs = applying.map(|setting| self.knob(setting, settings)).collect();
        }
        let Some(shown) = self.bench.shown(fit) else { return row };
        (row.converged, row.passes, row.notices) = (shown.fit.converged, shown.passes, shown.fit.notices.clone());
        row.description = self.describe(&*shown.fit.model, &shown.trace);
        if is_selected {
            row.formula = shown.fit.model.formula(class);
        }
        // Two classes mostly share one score. With more, the class on show would pass for the whole fit.
        let is_pair = self.scene.classes() == 2;
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        let by_class = if let Some(score) = &shown.score {
            let squares = score.distance.iter().map(|distance| distance * distance).collect();
            row.size = if is_pair { score.distance[class] } else { mean(squares).sqrt() };
            row.scores = scores(row.size, score);
            &score.distance[..]
        } else if let Some(losses) = &shown.losses {
            row.size = if is_pair { losses.brier[class] } else { mean(losses.brier.clone()) };
            row.scores =
                vec![format::score(row.size), format::score(losses.log_loss), format::percent(losses.error_rate)];
            if losses.wildest.abs() > WILD_OUTPUT {
                row.notices.push(Notice::new("held-out-blow-up", words::held_out_blow_up(losses.wildest)));
            }
            &losses.brier[..]
        } else {
            &[]
        };
        if is_selected && !is_pair {
            row.class_scores = by_class.iter().map(|&score| format::score(score)).collect();
        }
        row
    }

    /// A fit's name, numbered if an earlier one has the same.
    pub fn title(&self, fit: usize) -> String {
        let title = self.scene.fits[fit].settings.title();
        match self.scene.fits[..fit].iter().filter(|earlier| earlier.settings.title() == title).count() {
            0 => title,
            earlier => format!("{title} ({})", earlier + 1),
        }
    }

    fn knob(&self, setting: &Setting, settings: &Settings) -> Knob {
        let axes = &self.scene.view.axes;
        let (kind, ranges) = match setting.kind {
            Kind::Whole { least, most, .. } => ("whole", vec![[least as f64, most[axes.len() - 1] as f64]]),
            Kind::Positive { slider, .. } => ("positive", vec![slider]),
            Kind::Regulariser { .. } => ("regulariser", vec![[1e-6, 100.0]]),
            Kind::Length { .. } => {
                ("positive", axes.iter().map(|[low, high]| [(high - low) / 180.0, (high - low) / 2.0]).collect())
            }
            Kind::Position { .. } => ("position", axes.clone()),
            Kind::Flag { .. } => ("flag", Vec::new()),
            Kind::Choice { .. } => ("choice", Vec::new()),
            Kind::Centers => ("centers", Vec::new()),
            Kind::Layers { .. } => ("layers", vec![[0.0, crate::fit::MAX_UNITS as f64]; crate::fit::MAX_LAYERS]),
            Kind::Seed => ("seed", Vec::new()),
            Kind::Passes => ("passes", vec![[0.0, crate::fit::MAX_PASSES as f64]]),
        };
        Knob { name: setting.name, label: setting.label, kind, ranges, options: setting.kind.open_options(settings) }
    }
}

fn scores(distance: f64, score: &Score) -> Vec<String> {
    vec![format::score(distance), format::percent(score.error_rate)]
}
