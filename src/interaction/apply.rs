//! What each action does to the scene.

use super::{Action, Lab, carry, losses, obstacle, reshape};
use crate::plot::Addition;
use crate::refusal::Refusal;
use crate::words::fields;
use engine::data::{Axis, MAX_COORDINATE, Point};
use engine::error::Result;
use engine::fit::Variant;
use engine::input::{Field, number, whole};
use engine::json::Json;
use engine::scene::{self, AXIS_ENDS, AddedPoint, LOSSES, Scene, SceneFit, Size, View};
use engine::{fit, methods};

impl Lab {
    /// An edit is part of a gesture until [`commit`](Self::commit). One that is refused changes nothing.
    pub fn apply(&mut self, action: Action) -> std::result::Result<(), Refusal> {
        let scene = self.after(self.scene.clone(), action)?;
        self.edit(scene);
        Ok(())
    }

    /// The scene that an action leads to. Undo, redo and presets also move the lab's memory of where it has been.
    pub(super) fn after(&mut self, mut scene: Scene, action: Action) -> std::result::Result<Scene, Refusal> {
        obstacle::check(&action, &scene).map_err(Refusal::Obstacle)?;
        match action {
            Action::Undo => scene = self.history.step(&scene, -1),
            Action::Redo => scene = self.history.step(&scene, 1),
            Action::Reset => scene = self.home.clone(),
            Action::Cancel => scene = self.history.present().clone(),

            Action::Move { handle, to } => _ = handle.put(&mut scene, to),
            Action::Add(Addition::Point(point)) => scene.points.push(point),
            Action::Add(Addition::Center { fit, at }) => add_center(&mut scene, fit, at),
            Action::Stroke([from, to]) => scene.view.stroke(from, to),

            Action::SetValue { handle, index, value } => handle.set_value(&mut scene, index, value)?,
            Action::Remove { handle } => handle.remove(&mut scene),

            Action::AddFit { method, variant } => add_fit(&mut scene, &method, variant)?,
            Action::RemoveFit { fit } => {
                scene.fits.remove(fit);
                scene.view.select(None);
            }
            Action::ShowFit { fit, visible } => scene.fits[fit].visible = visible,
            Action::SelectFit { fit } => scene.view.select(fit),
            Action::ToggleKernel { fit, index } => {
                scene.view.select(Some(fit));
                scene.view.kernel = Some(index).filter(|_| scene.view.kernel != Some(index));
            }
            Action::SetSetting { fit, name, index, value } => scene.fits[fit].settings.edit(&name, index, &value)?,
            Action::AddCenter { fit } => {
                let center = reshape::point_along(&scene.view, 0.9);
                add_center(&mut scene, fit, center);
            }
            Action::SpaceCenters { fit, side, ends } => space_centers(&mut scene, fit, side, &ends)?,

            Action::SetSize { n } => scene.n = Size::read(Field::root(fields::SIZE, &n))?,
            Action::SetSeed { seed } => scene.seed = whole(fields::SEED, seed, 0..=u32::MAX as usize)? as u32,
            Action::AddPoint => {
                let class = if scene.features() == 1 { scene.view.class } else { scene.view.click_adds_class };
                scene.points.push(AddedPoint { x: reshape::point_along(&scene.view, 0.5), class });
            }
            Action::Relabel { point, class } => scene.points[point].class = class,
            Action::ClearPoints => scene.points.clear(),

            Action::OpenPreset { preset } => scene = self.open_preset(preset),
            Action::SetPrior { class, prior } => {
                reshape::set_prior(&mut scene, class, number(fields::PRIOR, prior, 0.0..=1.0)?)
            }
            Action::SwitchFeatures => scene = reshape::with_other_features(&scene),
            Action::AddClass => reshape::add_class(&mut scene),
            Action::RemoveClass { class } => reshape::remove_class(&mut scene, class),
            Action::AddComponent { class } => reshape::add_component(&mut scene, class),
            Action::RemoveComponent { class, component } => reshape::remove_component(&mut scene, class, component),
            Action::SetWeight { class, component, weight } => {
                reshape::set_weight(&mut scene, class, component, weight)?
            }
            Action::SetTilt { class, axis, value } => reshape::set_tilt(&mut scene, class, axis, value)?,

            Action::SeparatePriors { on } => {
                scene.training.priors = on.then(|| vec![1.0 / scene.classes() as f64; scene.classes()]);
            }
            Action::SetTrainingPrior { class, prior } => {
                let prior = number(fields::TRAINING_PRIOR, prior, 0.0..=1.0)?;
                scene.training.priors.iter_mut().for_each(|priors| reshape::set_share(priors, class, prior));
            }
            Action::SetFlip { flip } => scene.training.flip = number(fields::FLIP, flip, 0.0..=1.0)?,

            Action::SetLoss { class, choice, loss } => {
                losses::set_loss(&mut scene, class, choice, number(fields::LOSS, loss, LOSSES)?);
            }
            Action::SetReject { cost } => {
                scene.decision.reject = cost.map(|cost| number(fields::REJECT, cost, LOSSES)).transpose()?;
            }

            Action::NameClass { class, name } => reshape::name_class(&mut scene, class, read_name(&name)?),
            Action::NameFit { fit, name } => scene.fits[fit].name = read_name(&name)?,

            Action::SetMode { mode } => {
                scene.view.mode = mode;
                scene.view.experiment = None;
            }
            Action::SetCurve { curve } => scene.view.curve = curve,
            Action::ShowClass { class } => scene.view.class = class,
            Action::SetClickClass { class } => scene.view.click_adds_class = class,
            Action::SetOverlay { overlay, on } => {
                scene.view.overlays.retain(|&other| other != overlay);
                scene.view.overlays.extend(on.then_some(overlay));
            }
            Action::SetAxisEnd { axis, end, value } => set_axis_end(&mut scene.view, axis, end, value)?,
            Action::FitAxes => scene.view.axes = scene.source.natural_axes(),
            Action::HideAnswers { hidden } => scene.view.predict_first = hidden,
            Action::ClearSketch => scene.view.sketch.clear(),
            Action::SetExperiment { experiment } => scene.view.experiment = experiment,
            Action::SetMeasure { measure } => scene.view.measure = measure,
            Action::SetRate { rate } => {
                scene.view.rate = rate.map(|rate| number(fields::RATE, rate, fit::POSITIVE)).transpose()?;
            }
        }
        scene.source.check()?;
        Ok(scene)
    }
}

fn add_fit(scene: &mut Scene, name: &str, variant: Option<usize>) -> Result<()> {
    let method = methods::named(Field::root(fields::METHOD, &Json::Text(name.into())))?;
    let mut settings = carry::joining(method, scene);
    if let Some(Variant { setting: (setting, value), .. }) = variant.and_then(|index| method.variants.get(index)) {
        settings = settings.with(setting, value.clone());
    }
    if scene.fits.iter().any(|fit| fit.settings == settings) {
        carry::vary(&mut settings, scene.features());
    }
    // Selecting a fit in the plane enlarges it, which would take away the maps that it is added beside.
    if scene.features() == 1 || scene.fits.is_empty() || scene.view.selected.is_some() {
        scene.view.select(Some(scene.fits.len()));
    }
    scene.fits.push(SceneFit::new(settings));
    Ok(())
}

fn read_name(typed: &str) -> Result<Option<String>> {
    scene::read_name(Field::root(fields::NAME, &Json::Text(typed.trim().into())))
}

fn add_center(scene: &mut Scene, fit: usize, at: Point) {
    scene.fits[fit].settings.centers_mut().into_iter().for_each(|centers| centers.push(at));
    scene.view.select(Some(fit));
}

fn set_axis_end(view: &mut View, axis: usize, end: usize, value: f64) -> Result<()> {
    let mut ends = view.axes[axis];
    ends[end] = number(fields::AXIS_END, value, AXIS_ENDS)?;
    view.axes[axis] = scene::read_axis(Field::root(fields::AXIS, &Json::List(ends.map(Json::Number).into())))?;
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
        scene.view.kernel.take_if(|&mut index| index >= centers.len());
    }
    Ok(())
}
