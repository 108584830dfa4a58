//! Where each panel and each handle goes. Drawing and the pointer both work from this.

mod arrange;
mod maps;
mod panels;

pub use maps::{Arrangement, Map, Maps};
pub use panels::{Panels, Rail, Row, WorldPanel};

use super::chart::Room;
use super::{Rect, Xy};
use crate::handle::Handle;
use crate::results::Results;
use engine::data::Point;
use engine::scene::{AddedPoint, Overlay, Scene, Source};
use engine::world::World;

const NARROW: f64 = 560.0;
const TITLE: f64 = 34.0;
const TICKS: f64 = 26.0;

pub struct Layout {
    /// All the room that the panels or the maps share.
    pub area: Rect,
    pub is_narrow: bool,
    pub space: Space,
    /// The room of an experiment's chart, or of Decide's curves and table.
    pub chart: Option<Rect>,
    /// The height that suits the figure's width.
    pub natural_height: f64,
}

pub enum Space {
    Line(Box<Panels>),
    Plane(Box<Maps>),
    /// A chart stands alone.
    Hidden,
}

/// What a click on an empty place would add.
#[derive(Clone, Copy, Debug)]
pub enum Addition {
    Point(AddedPoint),
    Center { fit: usize, at: Point },
}

impl Layout {
    pub fn new(scene: &Scene, results: &Results, size: Xy) -> Self {
        let is_narrow = |area: Rect| area.width() < NARROW;
        let fill = |area: Rect| match scene.features() {
            1 => panels::stack(scene, results, area, is_narrow(area)),
            _ => arrange::arrange(scene, results, area, is_narrow(area)),
        };
        let room = Room::new(scene, results, size, &|area| fill(area).1);
        let area = room.panels.unwrap_or(Rect::at([0.0, 0.0], size));
        let (space, height) = room.panels.map_or((Space::Hidden, 0.0), fill);
        Layout {
            area,
            is_narrow: is_narrow(area),
            space,
            chart: room.chart,
            natural_height: room.natural_height(height),
        }
    }

    pub fn panels(&self) -> Option<&Panels> {
        if let Space::Line(panels) = &self.space { Some(panels) } else { None }
    }

    pub fn maps(&self) -> Option<&Maps> {
        if let Space::Plane(maps) = &self.space { Some(maps) } else { None }
    }

    /// Where a click adds a point.
    pub fn plot(&self) -> Option<Rect> {
        match &self.space {
            Space::Line(panels) => panels.plot(),
            Space::Plane(maps) => Some(maps.main.outer()),
            Space::Hidden => None,
        }
    }

    /// Every handle on screen, locked ones too, and where it is.
    pub fn handles(&self, scene: &Scene) -> Vec<(Handle, Xy)> {
        match &self.space {
            Space::Line(panels) => panels.handles(scene),
            Space::Plane(maps) => maps.handles(scene),
            Space::Hidden => Vec::new(),
        }
    }

    pub fn free_handles(&self, scene: &Scene) -> Vec<(Handle, Xy)> {
        self.handles(scene).into_iter().filter(|(handle, _)| !handle.is_locked(scene)).collect()
    }

    /// The round values under a pixel, for a handle of that kind. Only added points may go into the far zones.
    pub fn location(&self, handle: Handle, at: Xy) -> Option<Point> {
        let may_go_far = matches!(handle, Handle::Point { .. });
        match &self.space {
            Space::Line(panels) if handle == Handle::Threshold => {
                Some(Point::new(&[panels.rows.first()?.y.linear_value(at[1])]))
            }
            Space::Plane(maps) if handle == Handle::Threshold => {
                Some(Point::new(&[maps.threshold_scale()?.linear_value(at[0])]))
            }
            Space::Line(panels) => Some(Point::new(&[panels.x.value(at[0], may_go_far)])),
            Space::Plane(maps) => Some(maps.map_of(handle).location(at, may_go_far)),
            Space::Hidden => None,
        }
    }

    /// What a click there would add, were there no locks or limits.
    pub fn addition(&self, at: Xy, scene: &Scene) -> Option<Addition> {
        match &self.space {
            Space::Line(panels) => panels.addition(at, scene),
            Space::Plane(maps) => maps.addition(at, scene),
            Space::Hidden => None,
        }
    }
}

/// The world as its panel draws it. Equal priors give each class's density alone, as the panel has no scale.
pub fn drawn_world(scene: &Scene) -> Option<World> {
    match scene.view.overlays.contains(&Overlay::ClassConditional) {
        true => scene.source.world_with(&vec![1.0; scene.classes()]),
        false => scene.world(),
    }
}

/// The components that carry the handles, weighted as they are drawn.
/// An implicit pair's centered density has an equal share of the prior, so that it compares with each class.
pub fn shaped_components(scene: &Scene) -> World {
    let Source::Pair(pair) = &scene.source else { return drawn_world(scene).unwrap_or(World { classes: Vec::new() }) };
    let mut centered = pair.centered_world();
    centered.classes[0].iter_mut().for_each(|component| component.weight /= scene.classes() as f64);
    centered
}
