//! All that the controls and the screen reader are told about a figure.

use super::pointer::Gesture;
use super::scoreboard::{Column, FitRow};
use super::{Lab, presets};
use crate::handle::Handle;
use crate::plot::{Pointer, Rect, Xy};
use crate::words;
use engine::experiment::{Findings, Hindrance};
use engine::format;
use engine::numeric::round;
use engine::scene::{FullScene, Source};
use engine::world::World;
use serde::Serialize;
use tsify::Tsify;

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
    /// Normalised, where they are apart from the world's.
    training_priors: Option<Vec<f64>>,
    /// With the default spelt out.
    losses: Vec<Vec<f64>>,
    /// In Decide, the confusion table in words.
    pub confusion: String,
    table_rows: Option<usize>,
    preset: Option<usize>,
    /// Whether the scene lets the user add points.
    adds_points: bool,
    /// With the added points.
    sample_size: usize,
    #[tsify(type = "Column[]")]
    columns: &'static [Column],
    /// The exact posterior's scores, if there is one. Like any row's, they are empty while it is being worked out.
    pub exact: Option<Vec<String>>,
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
    /// Whether a chart stands under the panels.
    is_stacked: bool,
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
    /// A kernel's weight in its fit, once that is known.
    pub weight: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
enum Cursor {
    Idle,
    MayClick,
    MayChoose,
    MayDrag,
    Dragging,
}

impl Lab {
    pub fn readout(&self) -> Readout<'_> {
        let Lab { scene, results, .. } = self;
        let layout = self.layout();
        let pointer = self.pointer(&layout);
        let handles = layout.free_handles(scene);
        let priors = |world: &World| world.priors().into_iter().map(|prior| round::to_step(prior, 1e-15)).collect();
        let mut outline = scene.full();
        outline.data = None;
        Readout {
            scene: outline,
            revision: self.history.revision,
            can_undo: self.history.can_undo(),
            can_redo: self.history.can_redo(),
            class_names: (0..scene.classes()).map(|class| scene.source.class_name(class)).collect(),
            feature_names: (0..scene.features()).map(|axis| scene.source.feature_name(axis).into()).collect(),
            priors: results.world().map_or(Vec::new(), priors),
            training_priors: scene
                .training
                .priors
                .as_ref()
                .and_then(|own| scene.source.world_with(own))
                .as_ref()
                .map(priors),
            losses: scene.decision.table(scene.classes()),
            confusion: self.describe_choices(),
            table_rows: if let Source::Table(table) = &scene.source { Some(table.data.len()) } else { None },
            adds_points: scene.view.adds_points(),
            preset: presets::of(scene),
            sample_size: results.sample().len(),
            columns: self.columns(),
            exact: self.exact_scores(),
            description: match results.world().zip(results.truth()) {
                Some((world, truth)) if scene.features() == 1 => self.describe(world, &truth.trace),
                _ => String::new(),
            },
            sketch: self.sketch_scores(),
            fits: (0..scene.fits.len()).map(|fit| self.fit_row(fit)).collect(),
            in_reach: handles.iter().position(|&(handle, _)| Some(handle) == pointer.handle()),
            pointer: match pointer {
                Pointer::Holding(_) => Cursor::Dragging,
                Pointer::Near(_) => Cursor::MayDrag,
                _ if Self::map_in_reach(&layout, pointer).is_some() => Cursor::MayChoose,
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
            experiment: results.findings(),
            height: layout.natural_height,
            is_stacked: layout.chart.is_some_and(|chart| chart.top > 0.0),
        }
    }

    pub fn fields(&self, handle: Handle) -> Option<HandleFields> {
        let scene = &self.scene;
        handle.is_in(scene).then(|| HandleFields {
            name: words::handle_name(handle, scene),
            values: handle.values(scene),
            weight: self.weight(handle).map(|weight| format::significant(weight, 3)),
        })
    }

    fn weight(&self, handle: Handle) -> Option<f64> {
        let Handle::Center { fit, index } = handle else { return None };
        self.results.outcome(fit)?.fit.model.kernels(self.scene.view.class)?.weights.get(index).copied()
    }
}
