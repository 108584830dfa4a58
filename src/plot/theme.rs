//! Colours, which come from the page's style sheet, and the dashes that tell fits apart without them.

use crate::results::STYLES;
use engine::data::MAX_CLASSES;
use serde::Serialize;
use tsify::Tsify;

/// Lengths of ink and gap, for each style of fit.
pub const DASHES: [&[f64]; STYLES] = [
    &[1.5, 4.0],
    &[7.0, 6.0],
    &[],
    &[],
    &[14.0, 5.0],
    &[9.0, 5.0, 0.5, 5.0],
    &[3.0, 5.0],
    &[14.0, 5.0, 4.0, 5.0],
    &[9.0, 4.0, 0.5, 4.0, 0.5, 4.0],
    &[5.0, 9.0],
    &[0.5, 4.0, 0.5, 9.0],
    &[18.0, 7.0],
    &[4.0, 3.5],
    &[26.0, 4.0],
    &[10.0, 3.5],
    &[20.0, 4.0, 0.5, 4.0],
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: f64,
}

impl Color {
    pub fn faded(self, share: f64) -> Self {
        Color { alpha: self.alpha * share, ..self }
    }

    /// That share of the way to `other`. Steps in sRGB are close to even in perceived lightness.
    pub fn towards(self, other: Color, share: f64) -> Self {
        let channel = |i: usize| f64::from(self.rgb[i]) + share * (f64::from(other.rgb[i]) - f64::from(self.rgb[i]));
        Color { rgb: [channel(0) as u8, channel(1) as u8, channel(2) as u8], alpha: 1.0 }
    }
}

pub struct Theme {
    pub paper: Color,
    pub ink: Color,
    pub muted: Color,
    pub exact: Color,
    pub classes: [Color; MAX_CLASSES],
    pub fits: [Color; STYLES],
}

impl Theme {
    /// From red, green, blue and alpha bytes for each colour, in the order of the fields. Any that lack are black.
    pub fn new(bytes: &[u8]) -> Self {
        let mut colors = bytes.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]);
        let mut next = || Color { rgb: colors.next().unwrap_or_default(), alpha: 1.0 };
        Theme {
            paper: next(),
            ink: next(),
            muted: next(),
            exact: next(),
            classes: std::array::from_fn(|_| next()),
            fits: std::array::from_fn(|_| next()),
        }
    }

    /// Paper with that share of ink, for grid lines and shaded zones.
    pub fn tint(&self, share: f64) -> Color {
        self.paper.towards(self.muted, share)
    }
}
