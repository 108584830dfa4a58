//! The few kinds of mark that every figure is made of, in fractions of a pixel.

use super::{Color, Rect, Theme, Xy};
use crate::numeric::angle;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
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
    pub const NOTE: Font = Font { size: 12.0, bold: false };
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub color: Color,
    pub width: f64,
    pub dash: &'static [f64],
}

impl Pen {
    pub fn solid(color: Color, width: f64) -> Self {
        Pen { color, width, dash: &[] }
    }

    pub fn dashed(color: Color, width: f64) -> Self {
        Pen { color, width, dash: &[3.0, 4.5] }
    }
}

/// Each class has a shape as well as a colour: a disc, a triangle, a square, a diamond and a triangle on its tip.
const CLASS_SHAPES: [&[Xy]; 5] = [
    &[],
    &[[0.0, -1.35], [1.25, 0.85], [-1.25, 0.85]],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[0.0, -1.3], [1.2, 0.0], [0.0, 1.3], [-1.2, 0.0]],
    &[[0.0, 1.35], [1.25, -0.85], [-1.25, -0.85]],
];

pub struct Picture<'a> {
    pub theme: &'a Theme,
    /// The width of a text, which only the browser knows.
    pub measure: &'a dyn Fn(&str, Font) -> f64,
    pub marks: Vec<Mark>,
}

impl Picture<'_> {
    pub fn line(&mut self, points: &[Xy], Pen { color, width, dash }: Pen) {
        if points.len() > 1 {
            self.marks.push(Mark::Line { points: simplified(points), color, width, dash });
        }
    }

    /// A line, as far as it lies within `clip`. A NaN makes a gap.
    pub fn curve(&mut self, points: &[Xy], clip: Rect, pen: Pen) {
        let mut run = Vec::new();
        for pair in points.windows(2) {
            let Some([from, to]) = clip.clip(pair[0], pair[1]) else { continue };
            if run.last() != Some(&from) {
                self.line(&run, pen);
                run = vec![from];
            }
            run.push(to);
        }
        self.line(&run, pen);
    }

    pub fn area(&mut self, points: &[Xy], color: Color) {
        if points.len() > 2 {
            self.marks.push(Mark::Area { points: simplified(points), color });
        }
    }

    /// The area between two curves, which both run from left to right.
    pub fn band(&mut self, one: &[Xy], other: &[Xy], clip: Rect, color: Color) {
        let outline = one.iter().chain(other.iter().rev()).map(|&point| clip.nearest(point));
        self.area(&outline.collect::<Vec<_>>(), color);
    }

    pub fn rect(&mut self, rect: Rect, color: Color) {
        self.area(&rect.corners(), color);
    }

    pub fn frame(&mut self, rect: Rect, pen: Pen) {
        let [a, b, c, d] = rect.corners();
        self.line(&[a, b, c, d, a], pen);
    }

    /// `shape` is the number of the class whose shape they have.
    pub fn markers(&mut self, centers: Vec<Xy>, shape: usize, radius: f64, color: Color) {
        let corners = CLASS_SHAPES[shape].iter().map(|[x, y]| [x * radius, y * radius]).collect();
        self.marks.push(Mark::Markers { centers, radius, corners, color });
    }

    pub fn disc(&mut self, center: Xy, radius: f64, color: Color) {
        self.markers(vec![center], 0, radius, color);
    }

    pub fn ring(&mut self, center: Xy, radius: f64, pen: Pen) {
        self.line(&ellipse(center, [[radius, 0.0], [0.0, radius]], if radius < 6.0 { 12 } else { 32 }), pen);
    }

    pub fn text(&mut self, text: &str, at: Xy, anchor: Anchor, font: Font, color: Color) {
        self.marks.push(Mark::Text { text: text.into(), at, anchor, font, color });
    }

    /// Small, quiet text.
    pub fn note(&mut self, text: &str, at: Xy, anchor: Anchor) {
        self.text(text, at, anchor, Font::NOTE, self.theme.muted);
    }

    /// Text in `rect`, on a patch of paper that keeps it clear of any line behind.
    pub fn label(&mut self, text: &str, rect: Rect, font: Font, color: Color) {
        self.rect(rect.grown(2.0, 0.0), self.theme.paper.faded(0.8));
        self.text(text, rect.center(), Anchor::Middle, font, color);
    }

    /// The room that a text takes.
    pub fn size_of(&self, text: &str, font: Font) -> Xy {
        [(self.measure)(text, font), font.size + 3.0]
    }

    /// A panel's title above `rect`, and after it a remark if there is room.
    pub fn title(&mut self, [title, remark]: [&str; 2], rect: Rect) {
        let (title, y) = (self.shortened(title, Font::TITLE, rect.width()), rect.top - 16.0);
        self.text(&title, [rect.left, y], Anchor::Start, Font::TITLE, self.theme.ink);
        let x = rect.left + (self.measure)(&title, Font::TITLE) + 8.0;
        if x + (self.measure)(remark, Font::NOTE) <= rect.right {
            self.note(remark, [x, y + 0.5], Anchor::Start);
        }
    }

    pub fn shortened(&self, text: &str, font: Font, room: f64) -> String {
        let width = (self.measure)(text, font);
        if width <= room {
            return text.into();
        }
        let kept = (text.chars().count() as f64 * room / width - 2.0).max(1.0);
        text.chars().take(kept as usize).chain(['…']).collect()
    }
}

/// center + arms[0] cos t + arms[1] sin t, all the way round.
pub fn ellipse(center: Xy, arms: [Xy; 2], steps: u32) -> Vec<Xy> {
    let at = |step: u32| {
        let [cos, sin] = angle::direction(f64::from(step) / f64::from(steps));
        [0, 1].map(|axis| center[axis] + arms[0][axis] * cos + arms[1][axis] * sin)
    };
    (0..=steps).map(at).collect()
}

/// Without the points that lie along a straight run. Each one left costs a call into the browser.
fn simplified(points: &[Xy]) -> Vec<Xy> {
    const LEAST_AREA: f64 = 0.15;
    let mut kept = vec![points[0]];
    for pair in points[1..].windows(2) {
        let ([x0, y0], [x1, y1], [x2, y2]) = (kept[kept.len() - 1], pair[0], pair[1]);
        let twice_area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0);
        let turns_back = (x1 - x0) * (x2 - x1) + (y1 - y0) * (y2 - y1) < 0.0;
        // Bounding the triangle's area rather than its height keeps a long, slow bend.
        if turns_back || twice_area.abs() > 2.0 * LEAST_AREA {
            kept.push(pair[0]);
        }
    }
    kept.push(points[points.len() - 1]);
    kept
}
