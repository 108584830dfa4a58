//! All that a control or the pointer can ask for.

use crate::handle::Handle;
use crate::plot::Addition;
use engine::data::{Axis, Point};
use engine::json::Json;
use engine::scene::{Curve, Experiment, Measure, Mode, Overlay};
use serde::Deserialize;
use tsify::Tsify;

/// Numbers come as the user typed them, and are checked when the action is applied.
// The tag is the key, as in `{ setSeed: { seed } }`: serde reads a tag among the fields with 20 kB more code.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Action {
    Undo,
    Redo,
    Reset,
    /// Takes back the gesture that is going on.
    Cancel,

    /// These three come from the pointer and the arrow keys.
    #[serde(skip)]
    Move {
        handle: Handle,
        to: Point,
    },
    #[serde(skip)]
    Add(Addition),
    /// From one x and probability to another.
    #[serde(skip)]
    Stroke([[f64; 2]; 2]),

    /// Sets one of [`Handle::values`].
    SetValue {
        handle: Handle,
        index: usize,
        value: f64,
    },
    /// Removes an added point or a kernel.
    Remove {
        handle: Handle,
    },

    /// `variant` is an index into the method's.
    AddFit {
        method: String,
        #[tsify(optional)]
        variant: Option<usize>,
    },
    RemoveFit {
        fit: usize,
    },
    ShowFit {
        fit: usize,
        visible: bool,
    },
    SelectFit {
        fit: Option<usize>,
    },
    /// Selects a fit and one of its kernels, or lets go of that kernel if it was selected.
    ToggleKernel {
        fit: usize,
        index: usize,
    },
    /// `index` is the axis of a pair, or the layer.
    SetSetting {
        fit: usize,
        name: String,
        index: usize,
        #[tsify(type = "number | boolean | string | null")]
        value: Json,
    },
    AddCenter {
        fit: usize,
    },
    /// Replaces the centers with `side` along each axis, evenly from end to end.
    SpaceCenters {
        fit: usize,
        side: f64,
        #[tsify(type = "number[][]")]
        ends: Vec<Axis>,
    },

    SetSize {
        #[tsify(type = r#"number | "infinite""#)]
        n: Json,
    },
    SetSeed {
        seed: f64,
    },
    AddPoint,
    Relabel {
        point: usize,
        class: usize,
    },
    ClearPoints,

    OpenPreset {
        preset: usize,
    },
    /// The other classes share what is left, as they shared what they had.
    SetPrior {
        class: usize,
        prior: f64,
    },
    /// Goes from the line to the plane, or back.
    SwitchFeatures,
    AddClass,
    RemoveClass {
        class: usize,
    },
    AddComponent {
        class: usize,
    },
    RemoveComponent {
        class: usize,
        component: usize,
    },
    SetWeight {
        class: usize,
        component: usize,
        weight: f64,
    },
    /// Of a class of an implicit pair, sets w along an axis or, without one, w₀.
    SetTilt {
        class: usize,
        axis: Option<usize>,
        value: f64,
    },

    /// Gives the training data priors of its own, which start equal, or the world's again.
    SeparatePriors {
        on: bool,
    },
    SetTrainingPrior {
        class: usize,
        prior: f64,
    },
    SetFlip {
        flip: f64,
    },

    SetLoss {
        class: usize,
        choice: usize,
        loss: f64,
    },
    /// Allows "don't know" at that cost, or forbids it.
    SetReject {
        cost: Option<f64>,
    },

    /// An empty name gives back the default.
    NameClass {
        class: usize,
        name: String,
    },
    NameFit {
        fit: usize,
        name: String,
    },

    /// Closes any experiment too.
    SetMode {
        mode: Mode,
    },
    SetCurve {
        curve: Curve,
    },
    ShowClass {
        class: usize,
    },
    SetClickClass {
        class: usize,
    },
    SetOverlay {
        overlay: Overlay,
        on: bool,
    },
    SetAxisEnd {
        axis: usize,
        end: usize,
        value: f64,
    },
    FitAxes,
    HideAnswers {
        hidden: bool,
    },
    ClearSketch,
    SetExperiment {
        experiment: Option<Experiment>,
    },
    SetMeasure {
        measure: Measure,
    },
    SetRate {
        rate: Option<f64>,
    },
}
