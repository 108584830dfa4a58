//! The edits that take some working out. A control that sets one field sends the whole scene to [`Lab::edit`].

use super::{Lab, suit};
use crate::fit::{MAX_CENTERS, METHODS, spaced};
use crate::input::{Error, Result};
use crate::numeric::round;
use crate::scene::{Axis, MAX_FITS, Scene, SceneFit, Source};

impl Lab {
    pub fn add_fit(&mut self, name: &str) -> Result<()> {
        let method = METHODS
            .iter()
            .find(|method| method.name == name)
            .ok_or_else(|| Error(format!("There is no method {name}.")))?;
        if self.scene.fits.len() == MAX_FITS {
            return Err(Error(format!("A scene holds at most {MAX_FITS} fits. Remove one first.")));
        }
        let mut settings = suit::joining(method, &self.scene);
        if self.scene.fits.iter().any(|fit| fit.settings == settings) {
            suit::vary(&mut settings, self.scene.features());
        }
        self.change(|scene| {
            scene.view.selected = Some(scene.fits.len());
            scene.fits.push(SceneFit { settings, visible: true });
        });
        Ok(())
    }

    /// Moves to another world or table. Unless it comes with fits, the present ones go along, at its scale.
    pub fn adopt(&mut self, mut scene: Scene) {
        if scene.fits.is_empty() {
            let suited = |fit: &SceneFit| SceneFit {
                settings: suit::carried(&fit.settings, &self.scene, &scene),
                visible: fit.visible,
            };
            scene.fits = self.scene.fits.iter().map(suited).collect();
            scene.view.selected = self.scene.view.selected;
        }
        self.edit(scene);
    }

    /// Replaces a fit's centers with `side` along each axis, evenly from end to end.
    pub fn space_centers(&mut self, fit: usize, side: usize, ends: &[Axis]) -> Result<()> {
        let features = self.scene.features();
        let most = if features == 1 { MAX_CENTERS } else { MAX_CENTERS.isqrt() };
        if !(1..=most).contains(&side)
            || ends.len() != features
            || !ends.as_flattened().iter().all(|end| end.is_finite())
        {
            return Err(Error(format!("The kernels must be from 1 to {most} in number, between two numbers.")));
        }
        self.change(|scene| {
            if let Some(centers) = scene.fits.get_mut(fit).and_then(|fit| fit.settings.centers_mut()) {
                *centers = spaced(ends, side);
            }
        });
        Ok(())
    }

    /// The other classes share what is left, as they shared what they had.
    pub fn set_prior(&mut self, class: usize, prior: f64) -> Result<()> {
        if !(0.0..=1.0).contains(&prior) {
            return Err(Error("A prior must be a number from 0 to 1.".into()));
        }
        self.change(|scene| {
            let Source::Classes(classes) = &mut scene.source else { return };
            let others = (classes.len() - 1) as f64;
            let had: f64 = classes.iter().enumerate().filter(|&(k, _)| k != class).map(|(_, other)| other.prior).sum();
            for (k, other) in classes.iter_mut().enumerate() {
                let share = if had > 0.0 { other.prior / had } else { 1.0 / others };
                other.prior = if k == class { prior } else { round::to_step((1.0 - prior) * share, 1e-12) };
            }
        });
        Ok(())
    }

    pub fn fit_axes(&mut self) {
        self.change(|scene| scene.view.axes = scene.source.natural_axes());
    }

    fn change(&mut self, change: impl FnOnce(&mut Scene)) {
        let mut scene = self.scene.clone();
        change(&mut scene);
        self.edit(scene);
    }
}
