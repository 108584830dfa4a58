//! What a scene keeps as it moves to a preset.

mod catalogue;
mod plan;

use super::{Lab, carry};
use catalogue::{PRESETS, Preset, Stock};
use engine::error::Result;
use engine::input::Field;
use engine::json::Json;
use engine::methods;
use engine::scene::{Control, Decision, LECTURE_METHODS, MAX_FITS, Mode, Scene, SceneFit, Size, Source, Training};
use plan::To;

pub fn all() -> &'static [Preset] {
    PRESETS
}

impl Preset {
    fn training(&self) -> Training {
        Training { priors: self.training_priors.map(Vec::from), flip: self.flip }
    }

    fn decision(&self) -> Option<Decision> {
        self.loss.map(|[first, second]| Decision { loss: Some(vec![first.to_vec(), second.to_vec()]), reject: None })
    }

    /// Its world, with the seed, the teacher's choices and such added points as it has a place for. It has no fits yet.
    fn scene_from(&self, before: &Scene) -> Scene {
        let mut scene = Scene { source: self.plan.source(), fits: Vec::new(), ..before.clone() };
        // A table's points are in its own units.
        let is_alike = before.features() == scene.features() && !matches!(before.source, Source::Table(_));
        scene.points.retain(|point| is_alike && point.class < scene.source.classes());
        scene.training = self.training();
        let view = &mut scene.view;
        view.axes = self.axis.map_or_else(|| scene.source.natural_axes(), |axis| vec![axis]);
        view.class = 1;
        view.click_adds_class = 1;
        view.select(None);
        view.sketch.clear();
        scene
    }

    /// The fits that it comes with in that scene: its own, or else the lecture's.
    fn stock(&self, scene: &Scene) -> Vec<SceneFit> {
        let lecture = LECTURE_METHODS.map(|name| (name, &[][..]));
        let fit = |(name, changes): &Stock| {
            let method = methods::named(Field::root("method", &Json::Text(name.to_string())))?;
            let mut fit = SceneFit::new(carry::joining(method, scene));
            for change in *changes {
                match change {
                    ("name", To::Text(name)) => fit.name = Some(name.to_string()),
                    (setting, value) => fit.settings.edit(setting, 0, &value.json())?,
                }
            }
            Ok(fit)
        };
        let fits = if self.fits.is_empty() { &lecture[..] } else { self.fits };
        // The tests open every preset.
        fits.iter().map(fit).collect::<Result<_>>().unwrap_or_else(|error| panic!("{error}"))
    }
}

/// The preset whose world this is, if it has not been changed.
pub fn of(scene: &Scene) -> Option<usize> {
    all().iter().position(|preset| preset.training() == scene.training && preset.plan.source() == scene.source)
}

impl Lab {
    /// What the last preset brought leaves with it. What the user chose stays.
    pub(super) fn open_preset(&mut self, index: usize) -> Scene {
        let presets = all();
        let before = &self.scene;
        let last = &presets[of(before).unwrap_or(self.last_preset)];
        let next = &presets[index];
        let mut scene = next.scene_from(before);
        // A size that the last preset did not bring is the user's.
        if last.n.map(Size::Finite) != Some(before.n) {
            self.chosen_size = before.n;
        }
        scene.n = next.n.map_or(self.chosen_size, Size::Finite);

        let brought_losses = last.decision().as_ref() == Some(&before.decision);
        if next.loss.is_some() || brought_losses || before.classes() != scene.classes() {
            scene.decision = next.decision().unwrap_or_default();
        }
        // Only where the tabs give a way back.
        if (next.mode != Mode::Fit || last.mode == before.view.mode)
            && scene.view.controls.contains(&Control::Experiments)
        {
            scene.view.mode = next.mode;
        }

        scene.fits = fits_after(last, before, next, &scene);
        let method = |scene: &Scene, fit: usize| Some(scene.fits.get(fit)?.settings.method.name);
        // In the plane a preset opens with its maps side by side.
        let stays = |&fit: &usize| scene.features() == 1 && method(&scene, fit) == method(before, fit);
        scene.view.selected = before.view.selected.filter(stays);
        self.last_preset = index;
        scene
    }
}

/// The fits for the `scene` of the `next` preset, when the scene `before` came from the `last`.
fn fits_after(last: &Preset, before: &Scene, next: &Preset, scene: &Scene) -> Vec<SceneFit> {
    let brought = last.stock(&last.scene_from(before));
    let is_among = |fits: &[SceneFit], fit: &SceneFit| {
        fits.iter().any(|other| (&other.settings, &other.name) == (&fit.settings, &fit.name))
    };
    let is_whole = brought.iter().all(|fit| is_among(&before.fits, fit));
    // A preset's own fits leave with it. Those of the lecture that the user has picked among are the user's.
    let leaves = |fit: &SceneFit| is_among(&brought, fit) && (is_whole || !last.fits.is_empty());
    let users: Vec<_> =
        before.fits.iter().filter(|fit| !leaves(fit)).map(|fit| carry::carried(fit, before, scene)).collect();

    let needs_stock = is_whole || !next.fits.is_empty() || (users.is_empty() && !before.fits.is_empty());
    let is_lacking = |fit: &SceneFit| !users.iter().any(|own| own.settings.title() == fit.settings.title());
    let was_hidden = |fit: &SceneFit| {
        before.fits.iter().any(|old| !old.visible && old.settings.method.name == fit.settings.method.name)
    };
    let stock = next.stock(scene).into_iter().filter(|fit| needs_stock && is_lacking(fit));
    let stock: Vec<_> =
        stock.take(MAX_FITS - users.len()).map(|fit| SceneFit { visible: !was_hidden(&fit), ..fit }).collect();
    // The user's additions stay after the fits that they were added to.
    if is_whole { [stock, users].concat() } else { [users, stock].concat() }
}
