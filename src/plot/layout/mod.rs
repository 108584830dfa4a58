//! Where each panel goes. Drawing and the pointer both work from this.

mod maps;
mod panels;

pub use maps::Map;
pub use panels::Row;

use super::chart::Room;
use super::scale::Scale;
use super::{Rect, Xy};
use crate::data::Point;
use crate::lab::{Bench, Handle};
use crate::scene::{Scene, Source};
use crate::world::World;

const NARROW: f64 = 560.0;
const TITLE: f64 = 34.0;
const TICKS: f64 = 26.0;
/// An implicit pair's centered density is drawn at half height, where it compares with each class.
pub const CENTERED_SHARE: f64 = 0.5;

pub struct Layout {
    /// All the room that the panels share.
    pub area: Rect,
    /// The room of an experiment's chart.
    pub chart: Option<Rect>,
    pub is_narrow: bool,
    pub natural_height: f64,
    pub x: Scale,
    /// Where the classes are shaped.
    pub world: Option<Rect>,
    /// On the line, the density at the top of the world panel.
    pub peak: f64,
    /// Where a click adds a point.
    pub plot: Option<Rect>,
    /// Where a click adds a kernel.
    pub rail: Option<Rect>,
    /// The fit whose kernels are on the rail, and in the plane the fit that is mapped.
    pub kernel_fit: Option<usize>,
    pub mapped_fit: Option<usize>,
    pub is_sketching: bool,
    pub rows: Vec<Row>,
    pub map: Option<Map>,
    pub fit_map: Option<Map>,
    pub difference_map: Option<Map>,
    /// The room for the maps' key.
    pub key: Rect,
}

impl Layout {
    pub fn new(scene: &Scene, bench: &Bench, size: Xy) -> Self {
        let room = Room::new(scene, size);
        let area = room.panels.unwrap_or(Rect::at([0.0, 0.0], size));
        let is_narrow = area.width() < NARROW;
        let (left, far, right) =
            if is_narrow { (30.0, 42.0, 8.0) } else { (48.0, (0.082 * area.width()).min(80.0), 12.0) };
        // Where no point can be far, the zones would be two bands that nothing explains.
        let may_be_far =
            scene.view.adds_points() || !scene.points.is_empty() || matches!(scene.source, Source::Table(_));
        let far = if may_be_far { far } else { 0.0 };
        let mut layout = Layout {
            area,
            chart: room.chart,
            is_narrow,
            natural_height: 0.0,
            x: Scale { domain: scene.view.axes[0], range: [left + far, area.right - right - far], far },
            world: None,
            peak: 1.0,
            plot: None,
            rail: None,
            kernel_fit: None,
            mapped_fit: None,
            is_sketching: scene.view.predict_first && scene.features() == 1,
            rows: Vec::new(),
            map: None,
            fit_map: None,
            difference_map: None,
            key: area,
        };
        match scene.features() {
            _ if room.panels.is_none() => {}
            1 => layout.stack_panels(scene, bench),
            _ => layout.place_maps(scene),
        }
        layout.natural_height = room.natural_height(layout.natural_height);
        layout
    }

    pub fn density_y(&self, density: f64) -> f64 {
        self.world.map_or(0.0, |rect| rect.bottom - density / self.peak * rect.height())
    }

    fn map_of(&self, handle: Handle) -> Option<Map> {
        if matches!(handle, Handle::Center { .. }) { self.fit_map } else { self.map }
    }

    /// The row that shows a class's output, or else the one row that there is.
    pub fn row_of(&self, class: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.class == Some(class)).or(self.rows.first())
    }

    pub fn place_point(&self, x: Point, class: usize) -> Xy {
        match (self.map, self.row_of(class)) {
            (Some(map), _) => map.place(&x),
            (_, row) => [self.x.pixel(x[0]), row.map_or(0.0, |row| row.rail_y(row.class == Some(class)))],
        }
    }

    pub fn place(&self, handle: Handle, scene: &Scene) -> Xy {
        let at = handle.location(scene);
        if let Some(map) = self.map_of(handle) {
            return map.place(&at);
        }
        let part_peak = |class: usize, part: usize| shaped_parts(scene).classes[class][part].log_peak().exp();
        let y = match handle {
            Handle::Point { index } => return self.place_point(at, scene.points[index].class),
            Handle::Mean { class, part } => self.density_y(part_peak(class, part)),
            Handle::Spread { class, part, .. } => self.density_y(part_peak(class, part) * f64::exp(-0.5)),
            Handle::Center { .. } => self.rail.map_or(0.0, |rail| rail.bottom - 9.0),
            Handle::Knot { .. } => self.row_of(scene.view.class).map_or(0.0, |row| row.y.linear_pixel(at[1])),
        };
        [self.x.pixel(at[0]), y]
    }

    /// The round values under a pixel, for a handle of that kind. Only added points may go into the far zones.
    pub fn location(&self, handle: Handle, [x, y]: Xy) -> Point {
        let far = matches!(handle, Handle::Point { .. });
        match self.map_of(handle) {
            Some(map) => Point::new(&[map.x.value(x, far), map.y.value(y, far)]),
            None => Point::new(&[self.x.value(x, far)]),
        }
    }

    /// The class of the point that a click there would add.
    pub fn class_at(&self, at: Xy, scene: &Scene) -> Option<usize> {
        let shown = scene.view.class;
        if self.map.is_some() {
            return self.plot?.contains(at).then_some(scene.view.click_adds_class);
        }
        let row = self.rows.iter().find(|row| row.rect.contains(at))?;
        let is_lower = scene.classes() == 2 && at[1] > row.rect.center()[1];
        row.class.map(|class| if is_lower { 1 - shown } else { class })
    }

    /// The row in which a press there would sketch.
    pub fn sketch_row(&self, at: Xy, scene: &Scene) -> Option<&Row> {
        self.row_of(scene.view.class).filter(|row| self.is_sketching && row.rect.contains(at))
    }
}

/// The parts that carry the handles, weighted as they are drawn.
pub fn shaped_parts(scene: &Scene) -> World {
    let Source::Pair(pair) = &scene.source else { return scene.world().unwrap_or(World { classes: Vec::new() }) };
    let mut centered = pair.centered_world();
    centered.classes[0].iter_mut().for_each(|part| part.weight *= CENTERED_SHARE);
    centered
}
