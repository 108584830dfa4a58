//! A chart's key, which wraps like text.

use crate::plot::picture::Pen;
use crate::plot::{Anchor, Color, Font, Picture, Rect, Xy};

const LINE_HEIGHT: f64 = 18.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Glyph {
    Line,
    Guide,
    Floor,
    Band,
    Pale,
    Solid,
    Disc,
    Ring,
    Tick,
}

impl Glyph {
    /// How the key and the chart both draw it, for a fit with that pen.
    pub fn pen(self, picture: &Picture, fit: Pen) -> Pen {
        match self {
            Glyph::Line => fit,
            Glyph::Guide => Pen::solid(picture.theme.exact, 5.0),
            Glyph::Floor => Pen { dash: &[2.0, 3.0], ..Pen::solid(fit.color, 1.0) },
            Glyph::Band => Pen::solid(fit.color.faded(0.15), 0.0),
            Glyph::Pale => Pen::solid(picture.theme.exact, 0.0),
            Glyph::Solid | Glyph::Disc | Glyph::Ring | Glyph::Tick => Pen::solid(fit.color, 1.4),
        }
    }
}

pub struct Key {
    room: Rect,
    next: Xy,
}

impl Key {
    pub fn within(room: Rect) -> Self {
        Key { room, next: [room.left, room.top + LINE_HEIGHT / 2.0] }
    }

    pub fn bottom(&self) -> f64 {
        self.next[1] + LINE_HEIGHT / 2.0
    }

    pub fn add(&mut self, picture: &mut Picture, glyph: Glyph, fit: Pen, text: &str, color: Color) {
        let length = if matches!(glyph, Glyph::Line | Glyph::Guide | Glyph::Floor) { 18.0 } else { 11.0 };
        let width = length + 6.0 + picture.size_of(text, Font::NOTE)[0];
        if self.next[0] + width > self.room.right {
            self.next = [self.room.left, self.next[1] + LINE_HEIGHT];
        }
        let ([x, y], pen) = (self.next, glyph.pen(picture, fit));
        match glyph {
            Glyph::Line | Glyph::Guide | Glyph::Floor => picture.line(&[[x + 1.0, y], [x + length - 1.0, y]], pen),
            Glyph::Tick => picture.line(&[[x + 7.0, y - 6.0], [x + 7.0, y + 6.0]], pen),
            Glyph::Disc => picture.disc([x + 5.5, y], 4.5, pen.color),
            Glyph::Ring => picture.ring([x + 5.5, y], 4.5, pen),
            _ => picture.rect(Rect::at([x, y - 5.5], [length; 2]), pen.color),
        }
        picture.text(text, [x + length + 6.0, y], Anchor::Start, Font::NOTE, color);
        self.next[0] += width + 14.0;
    }
}
