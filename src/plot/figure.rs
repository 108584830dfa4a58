//! What each part of the drawing works from, and the choices that the line and the plane share.

use super::{Color, Layout, Theme, Xy};
use crate::data::Points;
use crate::lab::{Handle, Lab, Truth};
use crate::scene::{Scene, Source};

pub struct Figure<'a> {
    pub lab: &'a Lab,
    pub scene: &'a Scene,
    pub layout: Layout,
    pub theme: &'a Theme,
    pub styles: Vec<usize>,
    /// Hints and whatever follows the pointer belong on screen, and not in a file.
    pub is_live: bool,
}

impl<'a> Figure<'a> {
    pub fn new(lab: &'a Lab, theme: &'a Theme, is_live: bool) -> Self {
        Figure { lab, scene: lab.scene(), layout: lab.layout(), theme, styles: lab.bench().styles(), is_live }
    }

    /// Unless it is hidden until the student has guessed.
    pub fn truth(&self) -> Option<&Truth> {
        self.lab.bench().truth().filter(|_| !self.scene.view.predict_first)
    }

    /// A map is of one fit, and its hues are the classes', so there the fit is in ink.
    pub fn fit_color(&self, fit: usize) -> Color {
        if self.scene.features() == 1 { self.theme.fits[self.styles[fit]] } else { self.theme.ink }
    }

    /// The centered parts of an implicit pair belong to neither class.
    pub fn part_color(&self, class: usize) -> Color {
        if matches!(self.scene.source, Source::Pair(_)) { self.theme.muted } else { self.theme.classes[class] }
    }

    /// How many of the sample's points are not added ones, which come last and have handles.
    pub fn unadded(&self) -> usize {
        self.lab.bench().sample().len().saturating_sub(self.scene.points.len())
    }

    /// The points that a fit chose as its kernels' centers, if it does so.
    pub fn support_vectors(&self, fit: usize, class: usize) -> Option<Points> {
        let shown = self.lab.bench().shown(fit).filter(|_| self.scene.fits[fit].settings.centers().is_none())?;
        Some(shown.fit.model.kernels(class)?.centers)
    }

    /// The pointer, if it is over the figure with nothing in its hand or within its reach.
    pub fn idle_pointer(&self) -> Option<Xy> {
        self.lab
            .pointer
            .filter(|_| self.is_live && !self.lab.is_pressed() && self.lab.handle_in_reach(&self.layout).is_none())
    }

    /// Until the first drag, the class and the place of the mean that invites one.
    pub fn mean_to_drag(&self) -> Option<(usize, Xy)> {
        if !self.is_live || self.lab.has_dragged {
            return None;
        }
        let mean = |(handle, at)| if let Handle::Mean { class, .. } = handle { Some((class, at)) } else { None };
        self.lab.handles(&self.layout).into_iter().find_map(mean)
    }
}
