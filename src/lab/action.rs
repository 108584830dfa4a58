//! All that a control can ask for, and what each request does to the scene.

use super::{Handle, Lab, suit};
use crate::data::{MAX_COORDINATE, Point};
use crate::fit::{self, Method};
use crate::input::{Error, Field, Result, number, whole};
use crate::json::Json;
use crate::numeric::round;
use crate::scene::{AddedPoint, Axis, Experiment, Overlay, Scene, SceneFit, Size, View};
use crate::words::{fields, refusals};
use serde::Deserialize;
use tsify::Tsify;

/// Numbers come as the user typed them, and are checked here.
#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(tag = "do", rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub enum Action {
    Undo,
    Redo,
    Reset,
    /// Takes back the gesture that is going on.
    Cancel,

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

    AddFit {
        method: String,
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
    AddClass,
    RemoveClass {
        class: usize,
    },
    AddPart {
        class: usize,
    },
    RemovePart {
        class: usize,
        part: usize,
    },
    SetWeight {
        class: usize,
        part: usize,
        weight: f64,
    },
    /// Sets an implicit pair's w along an axis or, without one, its w₀.
    SetTilt {
        axis: Option<usize>,
        value: f64,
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
    SetRate {
        rate: Option<f64>,
    },
}

impl Lab {
    /// An edit is part of a gesture until [`commit`](Self::commit). One that is refused changes nothing.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        if let Some(obstacle) = self.obstacle(&action) {
            return Err(Error(refusals::obstacle(obstacle)));
        }
        let mut scene = self.scene.clone();
        match action {
            Action::Undo => scene = self.step_back(),
            Action::Redo => scene = self.step_forward(),
            Action::Reset => scene = self.home.clone(),
            Action::Cancel => scene = self.history.present().clone(),

            Action::SetValue { handle, index, value } => handle.set_value(&mut scene, index, value)?,
            Action::Remove { handle } => handle.remove(&mut scene),

            Action::AddFit { method } => add_fit(&mut scene, &method)?,
            Action::RemoveFit { fit } => {
                scene.fits.remove(fit);
                scene.view.selected = None;
            }
            Action::ShowFit { fit, visible } => scene.fits[fit].visible = visible,
            Action::SelectFit { fit } => scene.view.selected = fit,
            Action::SetSetting { fit, name, index, value } => scene.fits[fit].settings.edit(&name, index, &value)?,
            Action::AddCenter { fit } => {
                let center = point_along(&scene.view, 0.9);
                scene.fits[fit].settings.centers_mut().into_iter().for_each(|centers| centers.push(center));
            }
            Action::SpaceCenters { fit, side, ends } => space_centers(&mut scene, fit, side, &ends)?,

            Action::SetSize { n } => scene.n = Size::read(Field::root(fields::SIZE, &n))?,
            Action::SetSeed { seed } => scene.seed = whole(fields::SEED, seed, 0..=u32::MAX as usize)? as u32,
            Action::AddPoint => {
                let class = if scene.features() == 1 { scene.view.class } else { scene.view.click_adds_class };
                scene.points.push(AddedPoint { x: point_along(&scene.view, 0.5), class });
            }
            Action::Relabel { point, class } => scene.points[point].class = class,
            Action::ClearPoints => scene.points.clear(),

            Action::OpenPreset { preset } => scene = self.open_preset(preset),
            Action::SetPrior { class, prior } => scene.set_prior(class, number(fields::PRIOR, prior, 0.0..=1.0)?),
            Action::AddClass => scene.add_class(),
            Action::RemoveClass { class } => scene.remove_class(class),
            Action::AddPart { class } => scene.add_part(class),
            Action::RemovePart { class, part } => scene.remove_part(class, part),
            Action::SetWeight { class, part, weight } => scene.set_weight(class, part, weight)?,
            Action::SetTilt { axis, value } => scene.set_tilt(axis, value)?,

            Action::ShowClass { class } => scene.view.class = class,
            Action::SetClickClass { class } => scene.view.click_adds_class = class,
            Action::SetOverlay { overlay, on } => {
                scene.view.overlays.retain(|&other| other != overlay);
                scene.view.overlays.extend(on.then_some(overlay));
            }
            Action::SetAxisEnd { axis, end, value } => scene.view.set_axis_end(axis, end, value)?,
            Action::FitAxes => scene.view.axes = scene.source.natural_axes(),
            Action::HideAnswers { hidden } => scene.view.predict_first = hidden,
            Action::ClearSketch => scene.view.sketch.clear(),
            Action::SetExperiment { experiment } => scene.view.experiment = experiment,
            Action::SetRate { rate } => {
                scene.view.rate = rate.map(|rate| number(fields::RATE, rate, fit::POSITIVE)).transpose()?;
            }
        }
        if let Some(flaw) = scene.source.flaw() {
            return Err(Error(refusals::flaw(flaw).into()));
        }
        self.edit(scene);
        Ok(())
    }

    /// Moves to another world or table. Unless it comes with fits, the present ones go along, at its scale.
    pub fn adopt(&mut self, mut scene: Scene) {
        if scene.fits.is_empty() {
            scene.fits = self.scene.fits.iter().map(|fit| suit::carried(fit, &self.scene, &scene)).collect();
            scene.view.selected = self.scene.view.selected;
        }
        self.edit(scene);
    }
}

fn add_fit(scene: &mut Scene, name: &str) -> Result<()> {
    let method = Method::read(Field::root(fields::METHOD, &Json::Text(name.into())))?;
    let mut settings = suit::joining(method, scene);
    if scene.fits.iter().any(|fit| fit.settings == settings) {
        suit::vary(&mut settings, scene.features());
    }
    scene.view.selected = Some(scene.fits.len());
    scene.fits.push(SceneFit { settings, visible: true });
    Ok(())
}

fn space_centers(scene: &mut Scene, fit: usize, side: f64, ends: &[Axis]) -> Result<()> {
    let most = if scene.features() == 1 { fit::MAX_CENTERS } else { fit::MAX_CENTERS.isqrt() };
    let side = whole(fields::KERNELS, side, 1..=most)?;
    for &end in ends.as_flattened() {
        number(fields::KERNEL_END, end, -MAX_COORDINATE..=MAX_COORDINATE)?;
    }
    if let Some(centers) = scene.fits[fit].settings.centers_mut() {
        *centers = fit::spaced(ends, side);
    }
    Ok(())
}

/// A round point, that share of the way along each axis.
pub(super) fn point_along(view: &View, share: f64) -> Point {
    Point::from_fn(view.axes.len(), |axis| {
        let [low, high] = view.axes[axis];
        let rounded = round::to_step(low + share * (high - low), round::nice((high - low) / 900.0));
        rounded.clamp(-MAX_COORDINATE, MAX_COORDINATE)
    })
}
