//! How a chart and its key draw each kind of thing.

use crate::plot::Picture;
use crate::plot::key::Key;
use crate::plot::picture::Pen;
use crate::words::charts::Glyph;

impl Glyph {
    /// How the key and the chart both draw it, for a fit with that pen.
    pub fn pen(self, picture: &Picture, fit: Pen) -> Pen {
        match self {
            Glyph::Line => fit,
            Glyph::Ghost => fit.ghost(),
            Glyph::Guide => Pen::solid(picture.theme.exact, 5.0),
            Glyph::Floor => Pen { dash: &[2.0, 3.0], ..Pen::solid(fit.color, 1.0) },
            Glyph::Band => Pen::solid(fit.color.faded(0.15), 0.0),
            Glyph::Pale => Pen::solid(picture.theme.exact, 0.0),
            Glyph::Solid | Glyph::Disc | Glyph::Ring | Glyph::Tick => Pen::solid(fit.color, 1.4),
        }
    }

    pub fn explain(self, picture: &mut Picture, key: &mut Key, text: &str) {
        let pen = self.pen(picture, Pen::solid(picture.theme.ink, 2.0));
        let muted = picture.theme.muted;
        if matches!(self, Glyph::Line | Glyph::Ghost | Glyph::Guide | Glyph::Floor) {
            return key.line(picture, pen, text, muted);
        }
        let swatch = key.entry(picture, 11.0, text, muted);
        let center @ [x, y] = swatch.center();
        match self {
            Glyph::Tick => picture.line(&[[x, y - 6.0], [x, y + 6.0]], pen),
            Glyph::Disc => picture.disc(center, 4.5, pen.color),
            Glyph::Ring => picture.ring(center, 4.5, pen),
            _ => picture.rect(swatch, pen.color),
        }
    }
}
