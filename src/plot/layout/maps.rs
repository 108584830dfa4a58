//! Two features: square maps.

use super::{Addition, TITLE};
use crate::handle::Handle;
use crate::plot::scale::Scale;
use crate::plot::{Rect, Xy};
use engine::data::Point;
use engine::scene::{AddedPoint, Panel, Scene};

/// A square of the plane.
#[derive(Clone, Copy)]
pub struct Map {
    /// Without its far margin.
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
    /// Whether there are numbers along the bottom, and up the side.
    pub has_ticks: [bool; 2],
}

impl Map {
    pub(super) fn new(scene: &Scene, corner: Xy, side: f64, far: f64, has_ticks: [bool; 2]) -> Self {
        let rect = Rect::at(corner, [side.max(4.0 * far + 8.0); 2]).grown(-far, -far);
        let scale = |axis: usize, range| Scale { domain: scene.view.axes[axis], range, far };
        Map { rect, x: scale(0, [rect.left, rect.right]), y: scale(1, [rect.bottom, rect.top]), has_ticks }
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
    /// Of the exact posterior, or of a table's points. It has the world's handles.
    pub main: Map,
    /// Each fit that has a map, and that map.
    pub fits: Vec<(usize, Map)>,
    pub difference: Option<Map>,
    pub arrangement: Arrangement,
    /// In Decide, of two classes: the choice at each probability, from 0 to 1.
    pub threshold_bar: Option<Rect>,
    pub key: Rect,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// The main map is large, and at most one fit has its own.
    Single,
    /// A small map for each fit.
    SideBySide,
    /// One of several fits has been chosen, and its map is the large one.
    Enlarged,
}

impl Maps {
    pub fn all(&self) -> impl Iterator<Item = Map> {
        [self.main].into_iter().chain(self.fits.iter().map(|&(_, map)| map)).chain(self.difference)
    }

    /// The fit that is looked at alone, and its map.
    pub fn chosen(&self) -> Option<(usize, Map)> {
        self.fits.first().copied().filter(|_| self.arrangement != Arrangement::SideBySide)
    }

    pub fn threshold_scale(&self) -> Option<Scale> {
        self.threshold_bar.map(|bar| Scale::linear([0.0, 1.0], [bar.left, bar.right]))
    }

    pub(super) fn map_of(&self, handle: Handle) -> Map {
        self.chosen().filter(|_| matches!(handle, Handle::Center { .. })).map_or(self.main, |(_, map)| map)
    }

    /// The chosen fit and its map, if kernel centers are on show there.
    pub fn with_centers(&self, scene: &Scene) -> Option<(usize, Map)> {
        let has_centers = |fit: usize| scene.fits[fit].settings.centers().is_some();
        self.chosen().filter(|&(fit, _)| has_centers(fit) && scene.view.panels.contains(&Panel::Kernels))
    }

    pub(super) fn handles(&self, scene: &Scene) -> Vec<(Handle, Xy)> {
        let mut handles = if scene.view.panels.contains(&Panel::World) { Handle::of_world(scene) } else { Vec::new() };
        handles.extend(Handle::of_points(scene));
        handles.extend(self.with_centers(scene).iter().flat_map(|&(fit, _)| Handle::of_centers(scene, fit)));
        let on_bar = |(handle, bar): (Handle, Rect)| {
            (handle, [bar.left + handle.location(scene)[0] * bar.width(), bar.bottom + 5.0])
        };
        let on_maps = handles.into_iter().map(|handle| (handle, self.map_of(handle).place(&handle.location(scene))));
        on_maps.chain(Handle::of_decision(scene).zip(self.threshold_bar).map(on_bar)).collect()
    }

    pub(super) fn addition(&self, at: Xy, scene: &Scene) -> Option<Addition> {
        if let Some((fit, map)) = self.with_centers(scene).filter(|(_, map)| map.rect.contains(at)) {
            return Some(Addition::Center { fit, at: map.location(at, false) });
        }
        let x = self.map_for_points(at)?.location(at, true);
        Some(Addition::Point(AddedPoint { x, class: scene.view.click_adds_class }))
    }

    /// The map there, if a click on it adds a point: the main one, or a fit's that has been enlarged.
    pub fn map_for_points(&self, at: Xy) -> Option<Map> {
        let enlarged = self.chosen().filter(|_| self.arrangement == Arrangement::Enlarged).map(|(_, map)| map);
        [self.main].into_iter().chain(enlarged).find(|map| map.outer().contains(at))
    }

    /// The fit whose map or title is there, if a click would enlarge it or put it back.
    pub fn fit_at(&self, at: Xy) -> Option<usize> {
        let is_there =
            |(_, map): &&(usize, Map)| Rect { top: map.outer().top - TITLE + 6.0, ..map.outer() }.contains(at);
        self.fits.iter().find(is_there).map(|&(fit, _)| fit).filter(|_| self.arrangement != Arrangement::Single)
    }
}
