//! Two features: square maps.

use super::{Layout, TICKS, TITLE};
use crate::plot::key::LINE_HEIGHT;
use crate::plot::scale::Scale;
use crate::plot::{Rect, Xy};
use crate::scene::{Panel, Scene, Source};

/// Between the large map and the small ones beside it, and between the small ones on a phone.
const GAP: f64 = 26.0;
const PHONE_GAP: f64 = 12.0;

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
    /// The exact posterior, which has the handles, is large. The fit and its difference from that are a pair of small
    /// maps, beside it or on a phone below it. A table has no difference, and its two maps are alike.
    pub(super) fn place_maps(&mut self, scene: &Scene) {
        let (view, width) = (&scene.view, self.area.width());
        let shows = |panel| view.panels.contains(&panel);
        let is_mapped = |&fit: &usize| scene.fits[fit].visible && !view.predict_first && shows(Panel::Posterior);
        self.mapped_fit = view.selected.filter(is_mapped).or((0..scene.fits.len()).rfind(is_mapped));
        let has_fit = self.mapped_fit.is_some();
        let has_difference = has_fit && !matches!(scene.source, Source::Table(_));

        let (ticks, far) = if self.is_narrow { (30.0, 16.0) } else { (40.0, 22.0) };
        let room = width - ticks - 12.0;
        // The first map's side, and the height of the small ones where they are below it.
        let (side, below) = match (self.is_narrow, has_fit) {
            (true, true) => (room, (room - PHONE_GAP) / 2.0),
            (false, true) if has_difference => (2.0 / 3.0 * (room - GAP), 0.0),
            (false, true) => ((room - ticks) / 2.0, 0.0),
            (_, false) => (room.min(480.0), 0.0),
        };
        let key_height = 4.0 + LINE_HEIGHT * if below > 0.0 { 3.0 } else { 2.0 };
        let fixed = TITLE + TICKS + key_height + if below > 0.0 { TITLE + TICKS } else { 0.0 };
        self.natural_height = fixed + side + below;
        let shrink = ((self.area.height() - fixed) / (side + below)).clamp(0.2, 1.0);
        let side = (side * shrink).floor();
        let small = ((side - if self.is_narrow { PHONE_GAP } else { 14.0 }) / 2.0).floor();
        let beside = match has_fit && !self.is_narrow {
            true if has_difference => GAP + small,
            true => ticks + side,
            false => 0.0,
        };
        let left = (ticks + (room - side - beside).max(0.0) / 2.0).round();

        let map = Map::new(scene, [left, TITLE], side, far);
        (self.map, self.plot, self.world) = (Some(map), Some(map.outer()), shows(Panel::World).then_some(map.rect));
        let mut key_top = TITLE + side + TICKS;
        let (first, step) = if self.is_narrow {
            ([left, key_top + TITLE], [small + PHONE_GAP, 0.0])
        } else {
            ([left + side + GAP, TITLE], [0.0, small + TITLE + 4.0])
        };
        if below > 0.0 {
            key_top = first[1] + small + TICKS;
        }
        let right = if has_difference && !self.is_narrow { left + side } else { self.area.right };
        self.key = Rect { left, top: key_top + 2.0, right, bottom: self.area.bottom };

        let Some(fit) = self.mapped_fit else { return };
        let fit_map = match has_difference || self.is_narrow {
            true => Map::new(scene, first, small, 0.0),
            false => Map::new(scene, [left + side + ticks, TITLE], side, far),
        };
        self.fit_map = Some(fit_map);
        self.difference_map =
            has_difference.then(|| Map::new(scene, [first[0] + step[0], first[1] + step[1]], small, 0.0));
        if shows(Panel::Kernels) && scene.fits[fit].settings.centers().is_some() {
            (self.kernel_fit, self.rail) = (Some(fit), Some(fit_map.rect));
        }
    }
}
