//! Widths and centers that suit the points. A method declares its defaults for the lecture's.

use super::{Kind, Settings, Value};
use crate::data::{Axis, Extent, MAX_COORDINATE, MIN_LENGTH, Point, Points, Span};
use crate::numeric::round;
use crate::world::Detail;
use std::f64::consts::SQRT_2;

/// The length of −2…3, where the lecture puts its kernels.
const LECTURE_CORE: f64 = 5.0;

/// Whether the declared defaults will do. The lecture's points have a mean of 1 and a standard deviation of √2.
pub fn is_like_lecture(extent: &Extent) -> bool {
    extent.spans.iter().all(|span| (span.mean - 1.0).abs() <= 2.0 && (0.5..=2.0).contains(&(span.sd / SQRT_2)))
}

impl Kind {
    /// Whether its default follows the scale of the points.
    pub fn has_scale(&self) -> bool {
        matches!(self, Kind::Length { .. } | Kind::Centers)
    }
}

impl Settings {
    /// These settings, with each width and the centers as the lecture would have them on that extent.
    pub fn scaled_to(&self, extent: &Extent) -> Self {
        let has_bins = matches!(self.detail(), Detail::Bins { .. });
        let is_plane = self.features() > 1;
        // A small table has gaps, in which kernels as close as the lecture's would blow up.
        // So there are about √n in all, and at most the lecture's 11, or 5 × 5.
        let root = (extent.count as usize).isqrt();
        let side = if is_plane { (root.isqrt() + 1).min(5) } else { (root + 1).min(11) };
        // Kernels widen with their spacing, of which the lecture has 10. Grid points lie further apart along a
        // diagonal, so in the plane they overlap more.
        let overlap = if is_plane { 1.28 } else { 1.0 };
        let widening = if self.centers().is_some() { 10.0 / (side - 1) as f64 * overlap } else { 1.0 };

        let core: Vec<_> = extent.spans.iter().map(|span| span.core).collect();
        let mut settings = self.clone();
        for (setting, value) in settings.iter_mut() {
            match setting.kind {
                Kind::Length { default } => *value = length(widening * default, &extent.spans, has_bins),
                Kind::Centers => *value = Value::Points(spaced(&core, side)),
                _ => {}
            }
        }
        settings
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

fn length(in_lecture: f64, spans: &[Span], is_bin: bool) -> Value {
    let along = Point::from_fn(spans.len(), |axis| {
        let [low, high] = spans[axis].core;
        let length = (in_lecture * (high - low) / LECTURE_CORE).clamp(MIN_LENGTH, MAX_COORDINATE);
        (if is_bin { round::nice(length) } else { round::to_digits(length, 2) }).max(MIN_LENGTH)
    });
    let alike = along.iter().all(|length| (0.66..1.5).contains(&(length / along[0])));
    if alike { Value::Number(along[0]) } else { Value::Point(along) }
}
