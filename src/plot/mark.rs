//! The few kinds of mark that every figure is made of, in fractions of a pixel.

use super::{Color, Rect, Xy};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "mark", rename_all = "lowercase")]
pub enum Mark {
    /// With round ends and joins.
    Line {
        points: Vec<Xy>,
        color: Color,
        width: f64,
        #[tsify(type = "number[]")]
        dash: &'static [f64],
    },
    Area {
        points: Vec<Xy>,
        color: Color,
    },
    /// At each center, the polygon of those `corners` around it or, without any, a disc.
    Markers {
        centers: Vec<Xy>,
        radius: f64,
        corners: Vec<Xy>,
        color: Color,
    },
    /// `at` is halfway up the line of text.
    Text {
        text: String,
        at: Xy,
        anchor: Anchor,
        font: Font,
        color: Color,
    },
    /// A square of RGBA pixels, top row first, stretched smoothly over `rect`.
    Image {
        rect: Rect,
        side: usize,
        pixels: Vec<u8>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
}

impl Font {
    pub const TITLE: Font = Font { size: 14.0, bold: true };
    pub const LABEL: Font = Font { size: 12.5, bold: true };
    pub const NUMBER: Font = Font { size: 16.0, bold: false };
    pub const NOTE: Font = Font { size: 12.0, bold: false };
}

/// The top and bottom of nothing.
const NO_BAND: [f64; 2] = [f64::MAX, f64::MIN];

fn union([top, bottom]: [f64; 2], [from, to]: [f64; 2]) -> [f64; 2] {
    [if from < top { from } else { top }, if to > bottom { to } else { bottom }]
}

impl Mark {
    /// A top and a bottom that all of its ink lies between.
    pub fn band(&self) -> [f64; 2] {
        let (points, reach): (&[Xy], f64) = match self {
            Mark::Line { points, width, .. } => (points, width / 2.0),
            Mark::Area { points, .. } => (points, 0.0),
            Mark::Markers { centers, radius, .. } => (centers, 1.4 * radius),
            Mark::Text { at, font, .. } => (&[*at], 0.75 * font.size),
            Mark::Image { rect, .. } => (&rect.corners(), 0.0),
        };
        // A pixel more for the smoothing of its edges.
        points.iter().fold(NO_BAND, |band, [_, y]| union(band, [y - reach - 1.0, y + reach + 1.0]))
    }
}

/// The top and bottom of all that differs between two pictures.
pub fn changed_band(old: &[Mark], new: &[Mark]) -> [f64; 2] {
    let mut band = NO_BAND;
    for i in (0..old.len().max(new.len())).filter(|&i| old.get(i) != new.get(i)) {
        for marks in [old, new] {
            band = union(band, marks.get(i).map_or(NO_BAND, Mark::band));
        }
    }
    band
}
