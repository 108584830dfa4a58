//! What the maps' colours and lines mean.

use super::{Plane, bayes_pen, field, fit_pen};
use crate::plot::key::Key;
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Figure, Font, Picture, Rect};
use crate::words;
use engine::format;

const SWATCH: f64 = 22.0;

pub fn draw(figure: &Plane, picture: &mut Picture, room: Rect, is_hatched: bool) {
    let Figure { scene, space, theme, .. } = figure;
    let mut key = Key::within(room);
    key.name_classes(picture, scene);
    if figure.results.truth().is_some() {
        key.line(picture, bayes_pen(figure), words::BAYES_BOUNDARY, theme.muted);
    }
    if space.fit.is_some() {
        key.line(picture, fit_pen(figure), words::FIT_BOUNDARY, theme.muted);
    }
    if is_hatched {
        let swatch = key.entry(picture, SWATCH, words::OUT_OF_RANGE, theme.muted);
        for x in [0.0, 6.0, 12.0].map(|offset| swatch.left + offset) {
            picture.line(&[[x, swatch.bottom], [x + 10.0, swatch.top]], Pen::solid(theme.muted, 1.0));
        }
    }
}

/// Under the map of differences: its colours, between the values at their ends.
pub fn draw_differences(figure: &Plane, picture: &mut Picture, map: Rect) {
    let full = field::FULL_DIFFERENCE;
    let y = map.bottom + 13.0;
    let bar = Rect { top: y - 4.0, bottom: y + 4.0, ..map }.grown(-32.0, 0.0);
    field::image(picture, bar, 3, &|i| field::difference_color(figure, [-full, 0.0, full][i % 3], 1.0));
    picture.note(&format::significant(-full, 2), [map.left, y], Anchor::Start);
    picture.note(&format!("+{full}"), [map.right, y], Anchor::End);
    if picture.size_of(words::FADED, Font::NOTE)[0] < map.width() && !figure.layout.is_narrow {
        picture.note(words::FADED, [map.center()[0], y + 17.0], Anchor::Middle);
    }
}
