//! The controls that follow from a method's settings.

use engine::data::Axis;
use engine::fit::{self, Calibration, Kind, Setting, Settings};
use engine::scene::{Control, Scene, Source};
use serde::Serialize;
use tsify::Tsify;

/// The control for one setting.
#[derive(Serialize, Tsify)]
pub struct Knob {
    #[tsify(type = "string")]
    name: &'static str,
    #[tsify(type = "string")]
    label: &'static str,
    kind: KnobKind,
    /// The ends of its slider, along each axis. A typed value may lie beyond.
    ranges: Vec<[f64; 2]>,
    #[tsify(type = "string[]")]
    options: &'static [&'static str],
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum KnobKind {
    Whole,
    Limit,
    Positive,
    Regulariser,
    Position,
    Flag,
    Choice,
    Centers,
    Layers,
    Seed,
    Passes,
}

impl Knob {
    /// Those of a fit's settings that have any effect.
    pub fn all(settings: &Settings, scene: &Scene) -> Vec<Self> {
        let own = settings.method.settings.iter().copied().filter(|setting| (setting.applies)(settings));
        let may_adjust =
            (settings.adjust || scene.training.priors.is_some()) && !matches!(scene.source, Source::Table(_));
        // Calibration would solve many an exercise, so a figure offers it only where it is a subject.
        let may_calibrate = scene.view.controls.contains(&Control::Experiments)
            || scene.view.is_calibrating()
            || [settings.calibrate, settings.method.calibration] != [Calibration::None; 2];
        own.chain(may_calibrate.then_some(&fit::CALIBRATE))
            .chain(may_adjust.then_some(&fit::ADJUST))
            .map(|setting| Knob::new(setting, settings, &scene.view.axes))
            .collect()
    }

    fn new(setting: &Setting, settings: &Settings, axes: &[Axis]) -> Self {
        let (kind, ranges) = match setting.kind {
            Kind::Whole { least, most, .. } => (KnobKind::Whole, vec![[least as f64, most[axes.len() - 1] as f64]]),
            Kind::Limit { .. } => (KnobKind::Limit, Vec::new()),
            Kind::Positive { slider, .. } => (KnobKind::Positive, vec![slider]),
            Kind::Regulariser { .. } => (KnobKind::Regulariser, vec![[1e-6, 100.0]]),
            Kind::Length { .. } => (
                KnobKind::Positive,
                axes.iter().map(|[low, high]| [(high - low) / 180.0, (high - low) / 2.0]).collect(),
            ),
            Kind::Position { .. } => (KnobKind::Position, axes.to_vec()),
            Kind::Flag { .. } => (KnobKind::Flag, Vec::new()),
            Kind::Choice { .. } => (KnobKind::Choice, Vec::new()),
            Kind::Centers => (KnobKind::Centers, Vec::new()),
            Kind::Layers { .. } => (KnobKind::Layers, vec![[0.0, fit::MAX_UNITS as f64]; fit::MAX_LAYERS]),
            Kind::Seed => (KnobKind::Seed, Vec::new()),
            Kind::Passes => (KnobKind::Passes, vec![[0.0, fit::MAX_PASSES as f64]]),
        };
        Knob { name: setting.name, label: setting.label, kind, ranges, options: setting.kind.open_options(settings) }
    }
}
