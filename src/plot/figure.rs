//! What each part of the drawing works from, and the choices that the line and the plane share.

use super::picture::Pen;
use super::{Addition, Anchor, Color, DASHES, Font, Layout, Picture, Rect, Theme, Xy};
use crate::handle::Handle;
use crate::results::{Results, Trace};
use crate::words;
use engine::basis::gauss;
use engine::data::{Data, Point, Points};
use engine::scene::{Scene, Source};

/// What belongs on screen and not in a file: hints, and whatever follows the pointer.
#[derive(Clone, Copy, Default)]
pub struct Cues {
    pub is_on_screen: bool,
    pub pointer: Pointer,
    /// The fit whose row of the scoreboard or whose map is under the pointer.
    pub highlighted: Option<usize>,
    pub hints: Hints,
}

#[derive(Clone, Copy, Default)]
pub enum Pointer {
    /// Off the figure, or pressed on an empty place.
    #[default]
    Away,
    /// Over an empty place, where a click may add something.
    Over(Xy, Option<Addition>),
    Near(Handle),
    Holding(Handle),
}

/// Each hint stays until the first use of what it points at.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub drag: bool,
    pub click: bool,
}

impl Pointer {
    /// The handle that is held, or that a press would take.
    pub fn handle(self) -> Option<Handle> {
        if let Pointer::Near(handle) | Pointer::Holding(handle) = self { Some(handle) } else { None }
    }
}

pub(super) struct SelectedKernel {
    pub fit: usize,
    pub name: String,
    pub center: Point,
    pub sigma: Point,
}

impl SelectedKernel {
    /// Each point of a sample, or an even share of a large one, with its class and the kernel's value there.
    pub fn values(&self, sample: &Data) -> Vec<(Point, usize, f64)> {
        const MOST_POINTS: usize = 600;
        let values = gauss::kernel(&sample.x, self.center, self.sigma);
        let rows = (0..sample.len()).step_by(sample.len() / MOST_POINTS + 1);
        rows.map(|i| (sample.x.get(i), usize::from(sample.y[i]), values[i])).collect()
    }
}

/// `space` is the line's panels or the plane's maps, for the code that draws those.
pub struct Figure<'a, Space = ()> {
    pub scene: &'a Scene,
    pub results: &'a Results,
    pub layout: &'a Layout,
    pub theme: &'a Theme,
    pub cues: Cues,
    pub space: Space,
}

impl<'a, Space> Figure<'a, Space> {
    pub(super) fn on<Other>(&self, space: Other) -> Figure<'a, Other> {
        let Figure { scene, results, layout, theme, cues, .. } = *self;
        Figure { scene, results, layout, theme, cues, space }
    }

    /// A map is of one fit, and its hues are the classes', so there the fit is in ink.
    pub(super) fn fit_color(&self, fit: usize) -> Color {
        if self.scene.features() == 1 { self.theme.fits[self.results.style(fit)] } else { self.theme.ink }
    }

    pub(super) fn fit_pen(&self, fit: usize) -> Pen {
        let style = self.results.style(fit);
        let color = self.theme.fits[style];
        Pen {
            dash: DASHES[style],
            ..Pen::solid(if self.results.is_stale(fit) { color.faded(0.4) } else { color }, 2.0)
        }
    }

    /// A fit's trace before calibration. Where its method is always calibrated, that shows only in Calibrate.
    pub(super) fn ghost(&self, fit: usize) -> Option<&Trace> {
        let settings = &self.scene.fits[fit].settings;
        let is_shown = self.scene.view.is_calibrating() || settings.calibrate != settings.method.calibration;
        self.results.outcome(fit)?.ghost.as_ref().filter(|_| is_shown)
    }

    /// The centered components of an implicit pair belong to neither class.
    pub(super) fn component_color(&self, class: usize) -> Color {
        if matches!(self.scene.source, Source::Pair(_)) { self.theme.muted } else { self.theme.classes[class] }
    }

    /// The fit that stands out from the others, if it is drawn.
    pub(super) fn highlighted(&self) -> Option<usize> {
        self.cues.highlighted.filter(|&own| self.results.drawn().any(|(fit, _)| fit == own))
    }

    /// A class's colour, or grey for "don't know".
    pub(super) fn choice_color(&self, choice: usize) -> Color {
        if choice < self.scene.classes() { self.theme.classes[choice] } else { self.theme.muted }
    }

    /// A patch of a choice's colour, with its name where that fits.
    pub(super) fn choice_patch(&self, picture: &mut Picture, rect: Rect, choice: usize) {
        picture.rect(rect, self.theme.paper.towards(self.choice_color(choice), 0.2));
        let fits = |text: &String| picture.size_of(text, Font::NOTE)[0] + 4.0 < rect.width();
        if let Some(text) = words::decide::says(choice, &self.scene.source).into_iter().find(fits) {
            picture.text(&text, rect.center(), Anchor::Middle, Font::NOTE, self.theme.ink);
        }
    }

    /// How many points come before the added ones, which have handles.
    pub(super) fn sampled_points(&self) -> usize {
        self.results.sample().len().saturating_sub(self.scene.points.len())
    }

    /// The kernel whose value at each point is shown, if the selected fit has it.
    pub(super) fn selected_kernel(&self) -> Option<SelectedKernel> {
        let (fit, outcome) = self.results.selected()?;
        let index = self.scene.view.kernel?;
        let center = *self.scene.fits[fit].settings.centers()?.get(index)?;
        let sigma = outcome.fit.model.kernels(self.scene.view.class)?.sigma;
        Some(SelectedKernel { fit, name: words::kernel_at_points(index), center, sigma })
    }

    /// The points that a fit chose as its kernels' centers, if it does so.
    pub(super) fn support_vectors(&self, fit: usize, class: usize) -> Option<Points> {
        let outcome = self.results.outcome(fit).filter(|_| self.scene.fits[fit].settings.centers().is_none())?;
        Some(outcome.fit.model.kernels(class)?.centers)
    }

    /// Until the first drag, the class and the place of the mean that invites one.
    pub(super) fn mean_to_drag(&self) -> Option<(usize, Xy)> {
        let mean = |(handle, at)| if let Handle::Mean { class, .. } = handle { Some((class, at)) } else { None };
        (self.cues.hints.drag && !self.scene.view.is_deciding())
            .then(|| self.layout.free_handles(self.scene).into_iter().find_map(mean))?
    }
}
