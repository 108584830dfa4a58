//! One feature: panels stacked on one axis.

use super::{Addition, Space, TICKS, TITLE, drawn_world, shaped_components};
use crate::handle::Handle;
use crate::plot::scale::{Scale, largest};
use crate::plot::{Rect, Xy};
use crate::results::Results;
use engine::data::{Point, Points};
use engine::numeric::vector;
use engine::scene::{AddedPoint, Overlay, Panel, Scene, Source};
use engine::world::{Gaussian, World};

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

pub struct Panels {
    pub x: Scale,
    pub world: Option<WorldPanel>,
    pub rows: Vec<Row>,
    /// In Decide, what is said where.
    pub strip: Option<Rect>,
    pub rail: Option<Rail>,
    pub is_sketching: bool,
}

/// Where the classes are shaped.
#[derive(Clone, Copy)]
pub struct WorldPanel {
    pub rect: Rect,
    /// From density to pixels.
    pub y: Scale,
}

/// Where a fit's kernels stand, and a click adds one.
#[derive(Clone, Copy)]
pub struct Rail {
    pub fit: usize,
    pub rect: Rect,
}

impl Rail {
    pub fn handle_y(&self) -> f64 {
        self.rect.bottom - 9.0
    }
}

impl Panels {
    /// All the rows of the classes.
    pub fn plot(&self) -> Option<Rect> {
        let rows = self.rows.iter().filter(|row| row.class.is_some());
        rows.map(|row| row.rect).reduce(|above, below| Rect { top: above.top, ..below })
    }

    /// The row that shows a class's output, or else the one row that there is.
    pub fn row_of(&self, class: usize) -> Option<&Row> {
        self.rows.iter().find(|row| row.class == Some(class)).or(self.rows.first())
    }

    /// Whether a press there would sketch.
    pub fn sketches_at(&self, at: Xy, scene: &Scene) -> bool {
        self.is_sketching && self.row_of(scene.view.class).is_some_and(|row| row.rect.contains(at))
    }

    pub fn place_point(&self, AddedPoint { x, class }: AddedPoint) -> Option<Xy> {
        self.row_of(class).map(|row| [self.x.pixel(x[0]), row.rail_y(row.class == Some(class))])
    }

    /// None if its panel is not shown.
    pub fn place(&self, handle: Handle, scene: &Scene) -> Option<Xy> {
        let at = handle.location(scene);
        let peak = |class: usize, component: usize| shaped_components(scene).classes[class][component].log_peak().exp();
        let y = match handle {
            Handle::Point { index } => return self.place_point(scene.points[index]),
            Handle::Mean { class, component } => self.world?.y.linear_pixel(peak(class, component)),
            Handle::Spread { class, component, .. } => {
                self.world?.y.linear_pixel(peak(class, component) * f64::exp(-0.5))
            }
            Handle::Center { .. } => self.rail?.handle_y(),
            Handle::Knot { .. } => self.row_of(scene.view.class)?.y.linear_pixel(at[1]),
            Handle::Threshold => {
                return Some([
                    self.x.range[1],
                    self.row_of(scene.view.class).filter(|row| row.class.is_some())?.y.linear_pixel(at[0]),
                ]);
            }
        };
        Some([self.x.pixel(at[0]), y])
    }

    pub(super) fn handles(&self, scene: &Scene) -> Vec<(Handle, Xy)> {
        let mut handles = Handle::of_world(scene);
        handles.extend(Handle::of_decision(scene));
        if self.is_sketching {
            handles.extend((0..scene.view.knots().len()).map(|index| Handle::Knot { index }));
        } else {
            handles.extend(Handle::of_points(scene));
        }
        handles.extend(self.rail.iter().flat_map(|rail| Handle::of_centers(scene, rail.fit)));
        handles.into_iter().filter_map(|handle| Some((handle, self.place(handle, scene)?))).collect()
    }

    /// Of two classes, the upper half of the row adds the one on show, and the lower half the other.
    pub(super) fn addition(&self, at: Xy, scene: &Scene) -> Option<Addition> {
        if let Some(Rail { fit, .. }) = self.rail.filter(|rail| rail.rect.contains(at)) {
            return Some(Addition::Center { fit, at: Point::new(&[self.x.value(at[0], false)]) });
        }
        let row = self.rows.iter().find(|row| row.rect.contains(at) && !self.is_sketching)?;
        let class = if scene.classes() == 2 && at[1] > row.rect.center()[1] { 1 - row.class? } else { row.class? };
        Some(Addition::Point(AddedPoint { x: Point::new(&[self.x.value(at[0], true)]), class }))
    }
}

fn x_scale(scene: &Scene, area: Rect, is_narrow: bool) -> Scale {
    let (left, far, right) = if is_narrow { (30.0, 42.0, 8.0) } else { (48.0, (0.082 * area.width()).min(80.0), 12.0) };
    // Where no point can be far, the zones would be two bands that nothing explains.
    let may_be_far = scene.view.adds_points() || !scene.points.is_empty() || matches!(scene.source, Source::Table(_));
    let far = if may_be_far { far } else { 0.0 };
    Scale { domain: scene.view.axes[0], range: [left + far, area.right - right - far], far }
}

/// The fit whose kernels are on the rail: the selected one if it has any, or else the first whose centers can be moved.
fn kernel_fit(scene: &Scene, results: &Results) -> Option<usize> {
    let has_centers = |&fit: &usize| results.shows(fit) && scene.fits[fit].settings.centers().is_some();
    match results.selected() {
        _ if !scene.view.panels.contains(&Panel::Kernels) => None,
        Some((fit, outcome)) if outcome.fit.model.kernels(scene.view.class).is_some() => Some(fit),
        _ => scene.view.selected.filter(has_centers).or((0..scene.fits.len()).find(has_centers)),
    }
}

/// From the top: the world, a row for each output shown, the ticks, and the kernel rail. Gives their natural height too.
pub(super) fn stack(scene: &Scene, results: &Results, area: Rect, is_narrow: bool) -> (Space, f64) {
    let view = &scene.view;
    let shows = |panel| view.panels.contains(&panel);
    let mut outputs: Vec<_> = match scene.classes() {
        _ if !shows(Panel::Posterior) => Vec::new(),
        classes if classes == 2 || view.overlays.contains(&Overlay::AllClasses) => vec![Some(view.class)],
        classes => (0..classes).map(Some).collect(),
    };
    // With no fit to hold against it, the posterior is one curve, and the world is as much the subject.
    let (world_height, row_height) = match (is_narrow, scene.fits.is_empty()) {
        (false, false) => (108.0, 290.0),
        (false, true) => (160.0, 210.0),
        (true, false) => (76.0, 190.0),
        (true, true) => (110.0, 156.0),
    };
    // Decide's shading needs room.
    let world_height = if view.is_deciding() { f64::max(world_height, 0.5 * row_height) } else { world_height };
    let strip = if view.is_deciding() { 22.0 } else { 0.0 };
    let world_height = if shows(Panel::World) { world_height } else { 0.0 };
    let row_height = row_height / (0.55 + 0.45 * outputs.len() as f64);
    let mut wanted = vec![row_height; outputs.len()];
    if shows(Panel::Posterior) && view.overlays.contains(&Overlay::Sum) {
        outputs.push(None);
        wanted.push(64.0);
    }
    let kernel_fit = kernel_fit(scene, results);

    // Titles and the rail keep their size while the plots stretch, unless the plots would be left too little.
    let gap = if scene.classes() > 2 && matches!(scene.source, Source::Table(_)) { 30.0 } else { 16.0 };
    let trim = |is_tight: bool| {
        let title = if is_tight || scene.classes() > 2 { TITLE - 8.0 } else { TITLE };
        let rail = kernel_fit.map_or(0.0, |_| if is_tight { 34.0 } else { 54.0 });
        let above = if shows(Panel::World) { title + gap } else { 0.0 };
        (title, rail, above + title * outputs.len() as f64 + strip + TICKS + rail + 8.0)
    };
    let elastic = world_height + wanted.iter().sum::<f64>();
    let natural_height = trim(false).2 + elastic;
    let (title, rail_height, fixed) = trim(area.height() < 0.75 * natural_height);
    let stretch = ((area.height() - fixed) / elastic.max(1.0)).max(0.2);

    let x = x_scale(scene, area, is_narrow);
    let [left, right] = x.range;
    let mut panels =
        Panels { x, world: None, rows: Vec::new(), strip: None, rail: None, is_sketching: results.withholds_answers() };
    let mut bottom = 0.0;
    let mut next = |gap: f64, height: f64| {
        bottom += gap + height;
        Rect { left, top: (bottom - height).round(), right, bottom: bottom.round() }
    };
    if shows(Panel::World) {
        let rect = next(title, world_height * stretch);
        panels.world =
            Some(WorldPanel { rect, y: Scale::linear([0.0, highest_density(scene)], [rect.bottom, rect.top]) });
        next(if outputs.is_empty() { 0.0 } else { gap }, 0.0);
    }
    for (class, height) in outputs.into_iter().zip(wanted) {
        let rect = next(title, height * stretch).grown(x.far, 0.0);
        let rail = (0.13 * rect.height()).clamp(f64::min(13.0, rect.height() / 4.0), 38.0);
        let domain = output_range(scene, results, class);
        panels.rows.push(Row { rect, y: Scale::linear(domain, [rect.bottom - rail, rect.top + rail]), class, rail });
    }
    // Without a row above it, the strip leaves room for the names of the mistakes.
    panels.strip = view.is_deciding().then(|| next(if panels.rows.is_empty() { gap + 6.0 } else { 3.0 }, strip - 3.0));
    panels.rail = kernel_fit.map(|fit| Rail { fit, rect: next(TICKS, rail_height) });
    (Space::Line(Box::new(panels)), natural_height)
}

fn highest_density(scene: &Scene) -> f64 {
    let highest = |world: World| {
        let means = Points::of(1, world.components().map(|component: &Gaussian| component.mean));
        largest(&world.joint(&means), f64::MIN_POSITIVE)
    };
    drawn_world(scene).map_or(1.0, |world| 1.1 * highest(world).max(highest(shaped_components(scene))))
}

fn output_range(scene: &Scene, results: &Results, class: Option<usize>) -> [f64; 2] {
    let Some(class) = class else { return [0.0, 2.0] };
    let [mut low, mut high] = [0.0, 1.0];
    for (_, outcome) in results.drawn().filter(|_| scene.view.overlays.contains(&Overlay::WholeCurves)) {
        let [least, most] = vector::range(&outcome.trace.outputs[class]);
        low = least.min(low);
        high = most.max(high);
    }
    [low, high]
}
