//! Two features: square maps.

use super::{Layout, TICKS, TITLE};
use crate::plot::scale::Scale;
use crate::plot::{Rect, Xy};
use crate::scene::{Panel, Scene, Source};

/// A square of the plane.
#[derive(Clone, Copy)]
pub struct Map {
    /// Without its far margin.
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
}

impl Map {
    fn new(scene: &Scene, corner: Xy, side: f64, far: f64) -> Self {
        let rect = Rect::at(corner, [side.max(4.0 * far + 8.0); 2]).grown(-far, -far);
        let scale = |axis: usize, range| Scale { domain: scene.view.axes[axis], range, far };
        Map { rect, x: scale(0, [rect.left, rect.right]), y: scale(1, [rect.bottom, rect.top]) }
    }

    pub fn outer(&self) -> Rect {
        self.rect.grown(self.x.far, self.x.far)
    }

    pub fn place(&self, at: &[f64]) -> Xy {
        [self.x.pixel(at[0]), self.y.pixel(at[1])]
    }

    pub fn linear_place(&self, at: Xy) -> Xy {
        [self.x.linear_pixel(at[0]), self.y.linear_pixel(at[1])]
    }
}

impl Layout {
    /// The exact posterior beside the fit, and their difference below. On a phone the exact one has a row to itself.
    pub(super) fn place_maps(&mut self, scene: &Scene) {
        let (view, width) = (&scene.view, self.area.width());
        let shows = |panel| view.panels.contains(&panel);
        let mut candidates = view.selected.into_iter().chain((0..scene.fits.len()).rev());
        self.mapped_fit =
            candidates.find(|&fit| scene.fits[fit].visible && !view.predict_first && shows(Panel::Posterior));
        let has_fit = self.mapped_fit.is_some();

        let (ticks, below) = (if self.is_narrow { 30.0 } else { 40.0 }, TICKS + TITLE);
        let (side, small) = match (self.is_narrow, has_fit) {
            (true, _) => (width - ticks - 8.0, if has_fit { (width - ticks - 20.0) / 2.0 } else { 0.0 }),
            (false, true) => ((width - 2.0 * ticks - 12.0) / 2.0, 0.22 * width),
            (false, false) => (f64::min(width - ticks - 12.0, 480.0), 0.0),
        };
        let fixed = TITLE
            + below
            + match (self.is_narrow, has_fit) {
                (true, true) => 58.0,
                (true, false) => 22.0,
                (false, true) => TICKS,
                (false, false) => 10.0,
            };
        self.natural_height = fixed + side + small;
        let shrink = ((self.area.height() - fixed) / (side + small)).clamp(0.2, 1.0);
        let (side, small, far) =
            ((side * shrink).floor(), (small * shrink).floor(), if self.is_narrow { 16.0 } else { 22.0 });
        let used = if has_fit && !self.is_narrow { 2.0 * side + ticks } else { side };
        let left = (ticks + (width - ticks - 12.0 - used).max(0.0) / 2.0).round();
        let second_row = TITLE + side + below;

        let map = Map::new(scene, [left, TITLE], side, far);
        (self.map, self.plot, self.world) = (Some(map), Some(map.outer()), shows(Panel::World).then_some(map.rect));
        let Some(fit) = self.mapped_fit else { return };
        let (fit_map, difference_left) = match self.is_narrow {
            true => (Map::new(scene, [left, second_row], small, 0.0), left + small + 12.0),
            false => (Map::new(scene, [left + side + ticks, TITLE], side, far), left + side + ticks + far),
        };
        self.fit_map = Some(fit_map);
        if !matches!(scene.source, Source::Table(_)) {
            self.difference_map = Some(Map::new(scene, [difference_left, second_row], small, 0.0));
        }
        if shows(Panel::Kernels) && scene.fits[fit].settings.centers().is_some() {
            (self.kernel_fit, self.rail) = (Some(fit), Some(fit_map.rect));
        }
    }
}
