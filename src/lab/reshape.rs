//! Edits to a world's classes and parts, and all that must be renumbered with them.

use super::action::point_along;
use crate::data::MAX_COORDINATE;
use crate::input::{Result, number};
use crate::numeric::round;
use crate::scene::{Lock, Scene, Source};
use crate::words::fields;
use crate::world::{Class, Gaussian};

/// Where along the axes each new part goes, so that it lies where few are yet.
const PLACES: [f64; 8] = [0.8, 0.2, 0.7, 0.3, 0.9, 0.1, 0.6, 0.4];

impl Scene {
    pub(super) fn set_prior(&mut self, class: usize, prior: f64) {
        let Source::Classes(classes) = &mut self.source else { return };
        let others = (classes.len() - 1) as f64;
        let had: f64 = classes.iter().enumerate().filter(|&(k, _)| k != class).map(|(_, other)| other.prior).sum();
        for (k, other) in classes.iter_mut().enumerate() {
            let share = if had > 0.0 { other.prior / had } else { 1.0 / others };
            other.prior = if k == class { prior } else { round::to_step((1.0 - prior) * share, 1e-12) };
        }
    }

    pub(super) fn add_class(&mut self) {
        let class = self.classes();
        let part = Gaussian { weight: 1.0, ..self.new_part(class - 1) };
        let Source::Classes(classes) = &mut self.source else { return };
        classes.push(Class { prior: 0.0, density: vec![part] });
        self.view.locked.retain(|&lock| lock != Lock::class(class));
        self.set_prior(class, 1.0 / (class + 1) as f64);
    }

    pub(super) fn remove_class(&mut self, class: usize) {
        let count = self.classes();
        let Source::Classes(classes) = &mut self.source else { return };
        classes.remove(class);
        if classes.iter().all(|other| other.prior == 0.0) {
            classes.iter_mut().for_each(|other| other.prior = 1.0);
        }
        let renumbered = |other: usize| other - usize::from(other > class);
        self.points.retain(|point| point.class != class);
        self.points.iter_mut().for_each(|point| point.class = renumbered(point.class));
        let view = &mut self.view;
        for chosen in [&mut view.class, &mut view.click_adds_class] {
            *chosen = if *chosen == class { 1 } else { renumbered(*chosen) };
        }
        for lock in &mut view.locked {
            if let Some(other) = (0..count).find(|&other| *lock == Lock::class(other)) {
                *lock = Lock::class(renumbered(other));
            }
        }
    }

    pub(super) fn add_part(&mut self, class: usize) {
        let part = self.new_part(class);
        self.source.parts_mut(class).into_iter().for_each(|parts| parts.push(part));
    }

    pub(super) fn remove_part(&mut self, class: usize, part: usize) {
        if let Some(parts) = self.source.parts_mut(class) {
            parts.remove(part);
        }
    }

    pub(super) fn set_weight(&mut self, class: usize, part: usize, weight: f64) -> Result<()> {
        let weight = number(fields::WEIGHT, weight, 0.0..=MAX_COORDINATE)?;
        self.source.parts_mut(class).into_iter().for_each(|parts| parts[part].weight = weight);
        Ok(())
    }

    pub(super) fn set_tilt(&mut self, axis: Option<usize>, value: f64) -> Result<()> {
        let Source::Pair(pair) = &mut self.source else { return Ok(()) };
        let (name, weight) = match axis {
            Some(axis) => (fields::SLOPE, &mut pair.w[axis]),
            None => (fields::INTERCEPT, &mut pair.w0),
        };
        *weight = number(name, value, -MAX_COORDINATE..=MAX_COORDINATE)?;
        Ok(())
    }

    /// Like that class's last part, in another place.
    fn new_part(&self, class: usize) -> Gaussian {
        let mixtures = self.source.mixtures();
        let taken: usize = mixtures.iter().map(|parts| parts.len()).sum();
        let mean = point_along(&self.view, PLACES[(taken + PLACES.len() - 2) % PLACES.len()]);
        Gaussian { mean, ..mixtures[class][mixtures[class].len() - 1] }
    }
}
