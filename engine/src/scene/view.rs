//! What a figure shows of its scene, and what it lets a student do.

use super::Source;
use crate::data::{Axis, MAX_COORDINATE};
use crate::error::{Accepted, Cause, Result};
use crate::fit::{MAX_CENTERS, POSITIVE};
use crate::input::Field;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use tsify::Tsify;

pub const MAX_SKETCH: usize = 200;
pub const MAX_CAPTION: usize = 2000;
/// An axis may show a world whose mean is at the limit of the coordinates.
pub const AXIS_ENDS: RangeInclusive<f64> = -10.0 * MAX_COORDINATE..=10.0 * MAX_COORDINATE;

pub const LECTURE_AXIS: Axis = [-4.0, 5.0];

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct View {
    /// The question that the figure asks, unless it shows an `experiment`.
    pub mode: Mode,
    /// The chart beside the decisions.
    pub curve: Curve,
    /// The class whose output and distance are shown.
    pub class: usize,
    /// The index of the fit whose settings are open.
    pub selected: Option<usize>,
    /// The index of one of that fit's kernels, whose value at each point is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel: Option<usize>,
    /// The range of each feature.
    #[tsify(type = "[number, number][]")]
    pub axes: Vec<Axis>,
    pub overlays: Vec<Overlay>,
    pub panels: Vec<Panel>,
    pub controls: Vec<Control>,
    pub locked: Vec<Lock>,
    pub click_adds_point: bool,
    /// In the plane, the class of the point that a click adds.
    pub click_adds_class: usize,
    pub caption: String,
    pub experiment: Option<Experiment>,
    /// What learning curves show.
    pub measure: Measure,
    /// The race's learning rate, or null to have the best one found.
    pub rate: Option<f64>,
    /// Hides the truth, the fits and the scores until the student presses Reveal.
    pub predict_first: bool,
    /// The student's guess at the posterior, as [x, probability] in order of x.
    pub sketch: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// How close is each fit?
    Fit,
    /// What do its choices cost?
    Decide,
    /// Are its outputs probabilities?
    Calibrate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    Distance,
    ErrorRate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Curve {
    Roc,
    PrecisionRecall,
    /// Risk against the threshold, which needs two classes.
    Risk,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Overlay {
    /// The sample's histogram, under the densities.
    SampleHistogram,
    /// The 0/1 targets, joined in order of x.
    Targets,
    /// Each weighted kernel of the selected fit.
    WeightedKernels,
    /// The sum of each fit's outputs.
    Sum,
    /// A vertical axis that holds the curves whole.
    WholeCurves,
    /// p(x | class) in the world panel, without the priors.
    ClassConditional,
    /// Every class's posterior in one plot.
    AllClasses,
    /// In the plane, every fit's boundary on one map.
    AllBoundaries,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Panel {
    World,
    Posterior,
    Kernels,
    Scores,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    /// Undo, redo and reset.
    History,
    /// Adding, hiding and removing fits.
    Fits,
    /// The selected fit's settings.
    Settings,
    Sample,
    Prior,
    World,
    Display,
    /// The tabs above the figure, and with them `Losses`.
    Experiments,
    Losses,
}

/// Handles that cannot be moved: all of one kind, or the means and spreads of one class.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Lock {
    Means,
    Spreads,
    Points,
    Centers,
    /// The threshold, the losses and the reject option.
    Losses,
    #[serde(rename = "class-0")]
    Class0,
    #[serde(rename = "class-1")]
    Class1,
    #[serde(rename = "class-2")]
    Class2,
    #[serde(rename = "class-3")]
    Class3,
    #[serde(rename = "class-4")]
    Class4,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    ErrorSplit,
    ManySamples,
    LearningCurves,
    /// The same as the mode `Calibrate`.
    Reliability,
    Race,
}

impl Curve {
    /// The curve that is drawn for so many classes.
    pub fn among(self, classes: usize) -> Self {
        if self == Curve::Risk && classes > 2 { Curve::Roc } else { self }
    }
}

impl Lock {
    pub fn class(class: usize) -> Self {
        [Lock::Class0, Lock::Class1, Lock::Class2, Lock::Class3, Lock::Class4][class]
    }
}

impl View {
    /// A selected kernel belongs to the selected fit, so it does not outlast it.
    pub fn select(&mut self, fit: Option<usize>) {
        self.kernel = self.kernel.filter(|_| self.selected == fit);
        self.selected = fit;
    }

    pub fn is_deciding(&self) -> bool {
        self.mode == Mode::Decide && self.experiment.is_none()
    }

    /// Calibrate shows the experiment `Reliability`.
    pub fn experiment_on_show(&self) -> Option<Experiment> {
        self.experiment.or((self.mode == Mode::Calibrate).then_some(Experiment::Reliability))
    }

    pub fn is_calibrating(&self) -> bool {
        self.experiment_on_show() == Some(Experiment::Reliability)
    }

    /// Locked points stay as they are, so none is added either: it could not be taken away again.
    pub fn adds_points(&self) -> bool {
        self.click_adds_point && !self.locked.contains(&Lock::Points)
    }

    pub(super) fn read(view: Field, source: &Source, fits: usize) -> Result<Self> {
        use Control::*;
        view.has_only(&[
            "mode",
            "curve",
            "class",
            "selected",
            "kernel",
            "axes",
            "overlays",
            "panels",
            "controls",
            "locked",
            "clickAddsPoint",
            "clickAddsClass",
            "caption",
            "experiment",
            "measure",
            "rate",
            "predictFirst",
            "sketch",
        ])?;
        let features = source.features();
        let read_selected = |selected: Field| match fits {
            0 => Err(selected.must_be(Accepted::NoSelection)),
            _ => selected.whole(0..=fits - 1),
        };
        let axes = view.get("axes").nullable(|axes| axes.list(features..=features, read_axis))?;
        let every_panel = vec![Panel::World, Panel::Posterior, Panel::Kernels, Panel::Scores];
        let every_control = vec![History, Fits, Settings, Sample, Prior, World, Display, Experiments];
        let read_class = |class: Field| class.whole(0..=source.classes() - 1);
        let class = view.get("class").or(1, read_class)?;
        Ok(View {
            mode: view.get("mode").or(Mode::Fit, Field::variant)?,
            curve: view.get("curve").or(Curve::Roc, Field::variant)?,
            class,
            selected: view.get("selected").nullable(read_selected)?,
            kernel: view.get("kernel").nullable(|kernel| kernel.whole(0..=MAX_CENTERS - 1))?,
            axes: axes.unwrap_or_else(|| source.natural_axes()),
            overlays: view.get("overlays").or(Vec::new(), read_names)?,
            panels: view.get("panels").or(every_panel, read_names)?,
            controls: view.get("controls").or(every_control, read_names)?,
            locked: view.get("locked").or(Vec::new(), read_names)?,
            click_adds_point: view.get("clickAddsPoint").or(true, Field::flag)?,
            click_adds_class: view.get("clickAddsClass").or(class, read_class)?,
            caption: view.get("caption").or(String::new(), |caption| caption.text(MAX_CAPTION))?,
            experiment: view.get("experiment").nullable(Field::variant)?,
            measure: view.get("measure").or(Measure::Distance, Field::variant)?,
            rate: view.get("rate").nullable(|rate| rate.number(POSITIVE))?,
            predict_first: view.get("predictFirst").or(false, Field::flag)?,
            sketch: view.get("sketch").or(Vec::new(), read_sketch)?,
        })
    }
}

fn read_names<T: DeserializeOwned>(field: Field) -> Result<Vec<T>> {
    field.list(0..=16, |name| name.variant())
}

pub fn read_axis(field: Field) -> Result<Axis> {
    let ends = field.list(2..=2, |end| end.number(AXIS_ENDS))?;
    let low = ends[0];
    let high = ends[1];
    if high - low < 1e-15 * low.abs().max(high.abs()).max(1.0) {
        return Err(field.refuse(Cause::BackwardAxis));
    }
    Ok([low, high])
}

fn read_sketch(field: Field) -> Result<Vec<[f64; 2]>> {
    let mut last = f64::NEG_INFINITY;
    field.list(0..=MAX_SKETCH, |knot| {
        let knot_at = knot.point(2)?;
        if knot_at[0] <= std::mem::replace(&mut last, knot_at[0]) || !(0.0..=1.0).contains(&knot_at[1]) {
            return Err(knot.refuse(Cause::BackwardKnot));
        }
        Ok([knot_at[0], knot_at[1]])
    })
}
