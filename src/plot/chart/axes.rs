//! A pair of axes, and the series that go on them.

use crate::plot::picture::Pen;
use crate::plot::scale::Scale;
use crate::plot::{Anchor, Picture, Rect, Xy};
use crate::words::charts::Glyph;
use engine::data::Axis;
use engine::experiment::{Finding, Role, Series};
use engine::format;

/// Neither axis is logarithmic.
pub const LINEAR: [bool; 2] = [false; 2];

pub struct Axes {
    pub rect: Rect,
    scales: [Scale; 2],
    is_logarithmic: [bool; 2],
}

impl Axes {
    pub fn new(rect: Rect, axes: [Axis; 2], is_logarithmic: [bool; 2]) -> Self {
        let scale =
            |i: usize, range| Scale::linear(if is_logarithmic[i] { axes[i].map(f64::log10) } else { axes[i] }, range);
        Axes { rect, scales: [scale(0, [rect.left, rect.right]), scale(1, [rect.bottom, rect.top])], is_logarithmic }
    }

    pub fn pixel(&self, axis: usize, value: f64) -> f64 {
        self.scales[axis].linear_pixel(if self.is_logarithmic[axis] { (value + 1e-300).log10() } else { value })
    }

    pub fn path(&self, x: &[f64], y: &[f64]) -> Vec<Xy> {
        x.iter().zip(y).map(|(&x, &y)| [self.pixel(0, x), self.pixel(1, y)]).collect()
    }

    /// Grid lines about `spacing` pixels apart, across one axis.
    pub fn grid(&self, picture: &mut Picture, axis: usize, spacing: f64, is_labelled: bool) {
        let scale = self.scales[axis];
        let rect = self.rect;
        let mut ticks = if self.is_logarithmic[axis] { Vec::new() } else { scale.ticks(spacing) };
        let is_roomy = (self.pixel(axis, 2.0) - self.pixel(axis, 1.0)).abs() > spacing;
        for step in (0..30).filter(|step| self.is_logarithmic[axis] && (is_roomy || step % 3 == 0)) {
            let value = [1.0, 2.0, 5.0][step % 3] * 10f64.powi(step as i32 / 3 - 4);
            if (scale.domain[0] - 1e-9..scale.domain[1] + 1e-9).contains(&value.log10()) {
                ticks.push((
                    value,
                    if value < 1000.0 { format::significant(value, 1) } else { format::grouped(value as usize) },
                ));
            }
        }
        for (value, label) in ticks {
            let at = self.pixel(axis, value).floor() + 0.5;
            let (ends, place, anchor) = match axis {
                0 => ([[at, rect.top], [at, rect.bottom]], [at, rect.bottom + 12.0], Anchor::Middle),
                _ => ([[rect.left, at], [rect.right, at]], [rect.left - 6.0, at], Anchor::End),
            };
            picture.line(&ends, Pen::solid(picture.theme.tint(0.16), 1.0));
            if is_labelled {
                picture.note(&label, place, anchor);
            }
        }
    }

    pub fn curve(&self, picture: &mut Picture, x: &[f64], y: &[f64], pen: Pen) {
        picture.curve(&self.path(x, y), self.rect.grown(0.01, 0.01), pen);
    }

    /// A path with a point wherever it crosses the edge, so that clamping it keeps its slope.
    fn edge(&self, x: &[f64], y: &[f64]) -> Vec<Xy> {
        let mut edge = Vec::new();
        for pair in self.path(x, y).windows(2) {
            edge.extend(self.rect.clip(pair[0], pair[1]).unwrap_or([pair[0], pair[1]]));
        }
        edge
    }

    /// What lies behind a row's lines: its single refits and its band.
    pub fn backdrop(&self, picture: &mut Picture, row: &Finding, pen: Pen) {
        let Some(Series { x, low, high, .. }) = row.series.first() else { return };
        let faint = Pen::solid(pen.color.faded((0.9 / (row.curves.len() as f64).sqrt()).min(0.35)), 0.7);
        row.curves.iter().for_each(|refit| self.curve(picture, x, refit, faint));
        let color = Glyph::Band.pen(picture, pen).color;
        picture.band(&self.edge(x, low), &self.edge(x, high), self.rect, color);
    }

    pub fn series(&self, picture: &mut Picture, series: &Series, pen: Pen) {
        let Series { role, x, y, share, .. } = series;
        if share.is_empty() {
            let glyph = if *role == Role::Floor { Glyph::Floor } else { Glyph::Line };
            return self.curve(picture, x, y, glyph.pen(picture, pen));
        }
        let largest = 0.08 * self.rect.width().min(self.rect.height()).min(200.0);
        for (at, share) in self.path(x, y).into_iter().zip(share) {
            // A mean output far outside [0, 1] stays at the edge.
            let at = self.rect.nearest(at);
            let radius = (largest * share.sqrt()).max(1.5);
            match role {
                Role::Training => picture.ring(at, radius, Pen::solid(pen.color, 1.2)),
                _ => picture.disc(at, radius, pen.color.faded(0.62)),
            }
        }
    }
}
