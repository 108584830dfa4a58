//! Widths and centers that suit a scene's scale. A method's own defaults are for the lecture's.

use crate::data::{MAX_COORDINATE, MIN_LENGTH, Point, Points};
use crate::fit::{Kind, Settings, Value};
use crate::numeric::round;
use crate::scene::{Axis, LECTURE_AXIS, Scene, Source};

/// The length of −2…3, where the lecture puts its kernels.
const LECTURE_CORE: f64 = 5.0;

/// `old`'s method and choices, for this scene's features and scale.
pub fn suited(old: &Settings, scene: &Scene) -> Settings {
    let features = scene.features();
    let mut settings = Settings::defaults(old.method, features);
    let has = |is: fn(&Kind) -> bool| old.iter().any(|(setting, _)| is(&setting.kind));
    let (has_bins, has_centers) = (has(|kind| matches!(kind, Kind::Position { .. })), old.centers().is_some());
    let core: Vec<_> = scene.view.axes.iter().map(|&axis| core(axis, scene)).collect();
    let is_lecture = core == [[-2.0, 3.0]] && scene.view.axes == [LECTURE_AXIS];

    // A small table has gaps, in which kernels as close as the lecture's would blow up.
    let rows = if let Source::Table(table) = &scene.source { table.data.len() } else { usize::MAX };
    let side = if features == 1 { (rows.isqrt() + 1).min(11) } else { (rows.isqrt().isqrt() + 1).min(5) };

    for ((setting, value), (_, old_value)) in settings.iter_mut().zip(old.iter()) {
        match (&setting.kind, old_value) {
            (Kind::Length { .. } | Kind::Centers, _) if is_lecture => {}
            (Kind::Length { default }, _) => {
                // Kernels widen with their spacing, and must overlap more to fill a plane.
                let widening = 10.0 / (side - 1) as f64 * if features > 1 { 1.28 } else { 1.0 };
                let size = if has_centers { widening * default } else { *default };
                *value = length(size, &core, has_bins);
            }
            (Kind::Centers, _) => *value = Value::Points(spaced(&core, side)),
            (Kind::Position { .. }, _) => {}
            (Kind::Whole { most, .. }, Value::Whole(old)) => *value = Value::Whole(most[features - 1].min(*old)),
            _ => *value = old_value.clone(),
        }
    }
    settings
}

/// Raises a degree or a count, so that a second fit of a method does not hide under the first. The line becomes the quintic.
pub fn vary(settings: &mut Settings, features: usize) {
    let whole = settings.iter_mut().find_map(|(setting, value)| match (&setting.kind, value) {
        (Kind::Whole { most, .. }, Value::Whole(value)) => Some((most[features - 1], value)),
        _ => None,
    });
    if let Some((most, value)) = whole {
        *value = most.min(*value + (most / 5).max(1));
    }
}

/// `side` points along each axis, from end to end.
pub fn spaced(axes: &[Axis], side: usize) -> Vec<Point> {
    let tidy = |x: f64, [low, high]: Axis| {
        let rounded = if high == low { x } else { round::to_step(x, round::nice((high - low).abs() / 10_000.0)) };
        rounded.clamp(-MAX_COORDINATE, MAX_COORDINATE)
    };
    Points::grid(axes, side)
        .iter()
        .map(|point| Point::from_fn(axes.len(), |axis| tidy(point[axis], axes[axis])))
        .collect()
}

/// The part of an axis where the points are dense. A world's axis has room for its tails; a table's does not.
fn core([low, high]: Axis, scene: &Scene) -> Axis {
    let margin = (high - low) * if matches!(scene.source, Source::Table(_)) { 0.08 } else { 2.0 / 9.0 };
    [low + margin, high - margin].map(|end| round::to_step(end, round::nice((high - low) / 100.0)))
}

fn length(in_lecture: f64, core: &[Axis], is_bin: bool) -> Value {
    let along = Point::from_fn(core.len(), |axis| {
        let length = (in_lecture * (core[axis][1] - core[axis][0]) / LECTURE_CORE).clamp(MIN_LENGTH, MAX_COORDINATE);
        (if is_bin { round::nice(length) } else { round::to_digits(length, 2) }).max(MIN_LENGTH)
    });
    let alike = along.iter().all(|length| (0.66..1.5).contains(&(length / along[0])));
    if alike { Value::Number(along[0]) } else { Value::Point(along) }
}
