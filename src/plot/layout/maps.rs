//! Two features: square maps.

use super::{Addition, Space, TICKS, TITLE};
use crate::handle::Handle;
use crate::plot::key::LINE_HEIGHT;
use crate::plot::scale::Scale;
use crate::plot::{Rect, Xy};
use crate::results::Results;
use engine::data::Point;
use engine::scene::{AddedPoint, Panel, Scene, Source};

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

    pub fn location(&self, [x, y]: Xy, may_go_far: bool) -> Point {
        Point::new(&[self.x.value(x, may_go_far), self.y.value(y, may_go_far)])
    }
}

pub struct Maps {
    /// Of the exact posterior, or of a table's points.
    pub main: Map,
    pub fit: Option<FitMaps>,
    /// In Decide, of two classes: the choice at each probability, from 0 to 1.
    pub threshold_bar: Option<Rect>,
    pub key: Rect,
}

#[derive(Clone, Copy)]
pub struct FitMaps {
    pub fit: usize,
    pub outputs: Map,
    pub difference: Option<Map>,
}

impl Maps {
    pub fn all(&self) -> impl Iterator<Item = Map> {
        [Some(self.main), self.fit.map(|maps| maps.outputs), self.fit.and_then(|maps| maps.difference)]
            .into_iter()
            .flatten()
    }

    pub fn threshold_scale(&self) -> Option<Scale> {
        self.threshold_bar.map(|bar| Scale::linear([0.0, 1.0], [bar.left, bar.right]))
    }

    pub(super) fn map_of(&self, handle: Handle) -> Map {
        self.fit.filter(|_| matches!(handle, Handle::Center { .. })).map_or(self.main, |maps| maps.outputs)
    }

    /// The fit's maps, if kernel centers are on show there.
    fn with_centers(&self, scene: &Scene) -> Option<FitMaps> {
        let has_centers = |maps: &FitMaps| scene.fits[maps.fit].settings.centers().is_some();
        self.fit.filter(|maps| has_centers(maps) && scene.view.panels.contains(&Panel::Kernels))
    }

    pub(super) fn handles(&self, scene: &Scene) -> Vec<(Handle, Xy)> {
        let mut handles = if scene.view.panels.contains(&Panel::World) { Handle::of_world(scene) } else { Vec::new() };
        handles.extend(Handle::of_points(scene));
        handles.extend(self.with_centers(scene).iter().flat_map(|maps| Handle::of_centers(scene, maps.fit)));
        let on_bar = |(handle, bar): (Handle, Rect)| {
            (handle, [bar.left + handle.location(scene)[0] * bar.width(), bar.bottom + 5.0])
        };
        let on_maps = handles.into_iter().map(|handle| (handle, self.map_of(handle).place(&handle.location(scene))));
        on_maps.chain(Handle::of_decision(scene).zip(self.threshold_bar).map(on_bar)).collect()
    }

    pub(super) fn addition(&self, at: Xy, scene: &Scene) -> Option<Addition> {
        if let Some(maps) = self.with_centers(scene).filter(|maps| maps.outputs.rect.contains(at)) {
            return Some(Addition::Center { fit: maps.fit, at: maps.outputs.location(at, false) });
        }
        let point = AddedPoint { x: self.main.location(at, true), class: scene.view.click_adds_class };
        self.main.outer().contains(at).then_some(Addition::Point(point))
    }
}

/// The exact posterior, which has the handles, is large. The fit and its difference from that are a pair of small
/// maps, beside it or on a phone below it. A table has no difference, and its two maps are alike.
pub(super) fn arrange(scene: &Scene, results: &Results, area: Rect, is_narrow: bool) -> (Space, f64) {
    let is_mapped = |&fit: &usize| results.shows(fit) && scene.view.panels.contains(&Panel::Posterior);
    let fit = scene.view.selected.filter(is_mapped).or((0..scene.fits.len()).rfind(is_mapped));
    let has_fit = fit.is_some();
    let has_difference = has_fit && !matches!(scene.source, Source::Table(_));

    let (ticks, far) = if is_narrow { (30.0, 16.0) } else { (40.0, 22.0) };
    let room = area.width() - ticks - 12.0;
    // The first map's side, and the height of the small ones where they are below it.
    let (side, below) = match (is_narrow, has_fit) {
        (true, true) => (room, (room - PHONE_GAP) / 2.0),
        (false, true) if has_difference => (2.0 / 3.0 * (room - GAP), 0.0),
        (false, true) => ((room - ticks) / 2.0, 0.0),
        (_, false) => (room.min(480.0), 0.0),
    };
    let key_height = 4.0 + LINE_HEIGHT * if below > 0.0 || scene.view.is_deciding() { 3.0 } else { 2.0 };
    let bar_height = Handle::of_decision(scene).map_or(0.0, |_| 58.0);
    let fixed = TITLE + TICKS + bar_height + key_height + if below > 0.0 { TITLE + TICKS } else { 0.0 };
    let natural_height = fixed + side + below;
    let shrink = ((area.height() - fixed) / (side + below)).clamp(0.2, 1.0);
    let side = (side * shrink).floor();
    let small = ((side - if is_narrow { PHONE_GAP } else { 14.0 }) / 2.0).floor();
    let beside = match has_fit && !is_narrow {
        true if has_difference => GAP + small,
        true => ticks + side,
        false => 0.0,
    };
    let left = (ticks + (room - side - beside).max(0.0) / 2.0).round();

    let threshold_bar = Handle::of_decision(scene).map(|_| Rect::at([left, TITLE + side + TICKS], [side, 19.0]));
    let mut key_top = TITLE + side + TICKS + bar_height;
    let (first, step) = if is_narrow {
        ([left, key_top + TITLE], [small + PHONE_GAP, 0.0])
    } else {
        ([left + side + GAP, TITLE], [0.0, small + TITLE + 4.0])
    };
    if below > 0.0 {
        key_top = first[1] + small + TICKS;
    }
    let right = if has_difference && !is_narrow { left + side } else { area.right };
    let key = Rect { left, top: key_top + 2.0, right, bottom: area.bottom };

    let outputs = match has_difference || is_narrow {
        true => Map::new(scene, first, small, 0.0),
        false => Map::new(scene, [left + side + ticks, TITLE], side, far),
    };
    let difference = has_difference.then(|| Map::new(scene, [first[0] + step[0], first[1] + step[1]], small, 0.0));
    let fit = fit.map(|fit| FitMaps { fit, outputs, difference });
    (
        Space::Plane(Box::new(Maps { main: Map::new(scene, [left, TITLE], side, far), fit, threshold_bar, key })),
        natural_height,
    )
}
