//! Where each panel goes. Drawing and the pointer both work from this.

use super::chart::Room;
use super::scale::Scale;
use super::{Rect, Xy};
use crate::data::{Point, Points};
use crate::lab::{Bench, Handle};
use crate::scene::{Overlay, Panel, Scene, Source};
use crate::world::{Gaussian, World};

const NARROW: f64 = 560.0;
const TITLE: f64 = 34.0;
const TICKS: f64 = 26.0;
/// An implicit pair's centered density is drawn at half height, where it compares with each class.
pub const CENTERED_SHARE: f64 = 0.5;

/// A plot of one output against x.
pub struct Row {
    /// Far zones included.
    pub rect: Rect,
    pub y: Scale,
    /// None for the sum of the outputs.
    pub class: Option<usize>,
    /// The height of each rail, the strips above 1 and below 0 where the points sit.
    pub rail: f64,
}

impl Row {
    /// The middle of the rail for that target.
    pub fn rail_y(&self, is_one: bool) -> f64 {
        let (target, outward) = if is_one { (1.0, -1.0) } else { (0.0, 1.0) };
        self.y.pixel(target) + outward * 0.42 * self.rail
    }
}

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
}

impl Layout {
    pub fn new(scene: &Scene, bench: &Bench, size: Xy) -> Self {
        let room = Room::new(scene, size);
        let area = room.panels.unwrap_or(Rect::at([0.0, 0.0], size));
        let is_narrow = area.width() < NARROW;
        let (left, far, right) =
            if is_narrow { (32.0, 28.0, 8.0) } else { (48.0, (0.082 * area.width()).min(80.0), 12.0) };
        // Where no point can be far, the zones would be two bands that nothing explains.
        let may_be_far =
            scene.view.click_adds_point || !scene.points.is_empty() || matches!(scene.source, Source::Table(_));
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
        };
        match scene.features() {
            _ if room.panels.is_none() => {}
            1 => layout.stack_panels(scene, bench),
            _ => layout.place_maps(scene),
        }
        layout.natural_height = room.natural_height(layout.natural_height);
        layout
    }

    /// From the top: the world, a row for each output shown, the ticks, and the kernel rail.
    fn stack_panels(&mut self, scene: &Scene, bench: &Bench) {
        let view = &scene.view;
        let shows = |panel| view.panels.contains(&panel);
        let mut outputs: Vec<_> = match scene.classes() {
            _ if !shows(Panel::Posterior) => Vec::new(),
            2 => vec![Some(view.class)],
            classes => (0..classes).map(Some).collect(),
        };
        // With no fit to hold against it, the posterior is one curve, and the world is as much the subject.
        let (world_height, row_height) = match (self.is_narrow, scene.fits.is_empty()) {
            (false, false) => (108.0, 290.0),
            (false, true) => (160.0, 210.0),
            (true, false) => (76.0, 190.0),
            (true, true) => (110.0, 156.0),
        };
        let world_height = if shows(Panel::World) { world_height } else { 0.0 };
        let row_height = row_height / (0.55 + 0.45 * outputs.len() as f64);
        let mut wanted = vec![row_height; outputs.len()];
        if shows(Panel::Posterior) && view.overlays.contains(&Overlay::Sum) {
            outputs.push(None);
            wanted.push(64.0);
        }
        let has_kernels = |fit: &usize| scene.fits[*fit].settings.centers().is_some();
        let has_support =
            |fit: &usize| bench.shown(*fit).is_some_and(|shown| shown.fit.model.kernels(view.class).is_some());
        let railed = view.selected.into_iter().filter(|fit| has_kernels(fit) || has_support(fit));
        let mut railed = railed.chain((0..scene.fits.len()).filter(has_kernels));
        self.kernel_fit = railed.find(|&fit| scene.fits[fit].visible && shows(Panel::Kernels) && !view.predict_first);

        // Titles and the rail keep their size while the plots stretch, unless the plots would be left too little.
        let gap = if scene.classes() > 2 && matches!(scene.source, Source::Table(_)) { 30.0 } else { 16.0 };
        let trim = |is_tight: bool| {
            let title = if is_tight || scene.classes() > 2 { TITLE - 8.0 } else { TITLE };
            let rail = self.kernel_fit.map_or(0.0, |_| if is_tight { 34.0 } else { 54.0 });
            let above = if shows(Panel::World) { title + gap } else { 0.0 };
            (title, rail, above + title * outputs.len() as f64 + TICKS + rail + 8.0)
        };
        let elastic = world_height + wanted.iter().sum::<f64>();
        let natural_height = trim(false).2 + elastic;
        let (title, rail_height, fixed) = trim(self.area.height() < 0.75 * natural_height);
        let stretch = ((self.area.height() - fixed) / elastic.max(1.0)).max(0.2);
        self.natural_height = natural_height;

        let ([left, right], far) = (self.x.range, self.x.far);
        let mut bottom = 0.0;
        let mut next = |gap: f64, height: f64| {
            bottom += gap + height;
            Rect { left, top: (bottom - height).round(), right, bottom: bottom.round() }
        };
        if shows(Panel::World) {
            self.world = Some(next(title, world_height * stretch));
            self.peak = highest_density(scene);
            next(if outputs.is_empty() { 0.0 } else { gap }, 0.0);
        }
        for (class, height) in outputs.into_iter().zip(wanted) {
            let rect = next(title, height * stretch).grown(far, 0.0);
            let rail = (0.13 * rect.height()).clamp(f64::min(13.0, rect.height() / 4.0), 38.0);
            let domain = output_range(scene, bench, class);
            self.rows.push(Row { rect, y: Scale::linear(domain, [rect.bottom - rail, rect.top + rail]), class, rail });
            if class.is_some() {
                self.plot = Some(Rect { top: self.plot.unwrap_or(rect).top, ..rect });
            }
        }
        self.rail = self.kernel_fit.map(|_| next(TICKS, rail_height));
    }

    /// The exact posterior beside the fit, and their difference below. On a phone the exact one has a row to itself.
    fn place_maps(&mut self, scene: &Scene) {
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
            return self.plot?.contains(at).then_some(shown);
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

fn highest_density(scene: &Scene) -> f64 {
    let highest = |world: World| {
        let means = Points::of(1, world.parts().map(|part: &Gaussian| part.mean));
        world.joint(&means).concat().into_iter().fold(f64::MIN_POSITIVE, f64::max)
    };
    scene.world().map_or(1.0, |world| 1.1 * highest(world).max(highest(shaped_parts(scene))))
}

fn output_range(scene: &Scene, bench: &Bench, class: Option<usize>) -> [f64; 2] {
    let Some(class) = class else { return [0.0, 2.0] };
    let whole = bench.visible().filter(|_| scene.view.overlays.contains(&Overlay::WholeCurves));
    let outputs = whole.flat_map(|(_, shown)| shown.trace.outputs.get(class).into_iter().flatten());
    outputs.fold([0.0, 1.0], |[low, high], &output| [output.min(low), output.max(high)])
}
