//! What the maps' colours and lines mean.

use super::{Plane, bayes_pen, field, fit_pen, guests, training_pen};
use crate::handle::Handle;
use crate::plot::key::Key;
use crate::plot::layout::Arrangement;
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Figure, Font, Picture, Rect};
use crate::words;
use engine::format;
use engine::scene::Overlay;

const SWATCH: f64 = 22.0;

pub fn draw(figure: &Plane, picture: &mut Picture, room: Rect, is_hatched: bool) {
    let Figure { scene, space, theme, .. } = figure;
    let mut key = Key::within(room);
    key.name_classes(picture, scene);
    if figure.results.truth().is_some() {
        key.line(picture, bayes_pen(figure), words::BAYES_BOUNDARY, theme.muted);
    }
    if !space.fits.is_empty() {
        key.line(picture, fit_pen(figure), words::FIT_BOUNDARY, theme.muted);
    }
    for (fit, _) in guests(figure).filter(|_| scene.view.overlays.contains(&Overlay::AllBoundaries)) {
        let pen = figure.fit_pen(fit);
        key.line(picture, pen, &picture.shortened(&figure.results.title(fit), Font::NOTE, 140.0), pen.color);
    }
    if figure.results.truth().is_some_and(|truth| truth.training.is_some()) {
        key.line(picture, training_pen(figure), words::TRAINING_BOUNDARY, theme.muted);
    }
    if !figure.results.flipped().is_empty() {
        let swatch = key.entry(picture, 6.0, words::FLIPPED, theme.muted);
        picture.cross(swatch.center(), 3.0);
    }
    if scene.view.is_deciding() && scene.decision.reject.is_some() {
        let swatch = key.entry(picture, 11.0, words::decide::DONT_KNOW, theme.muted);
        picture.rect(swatch, theme.tint(0.24));
    }
    if is_hatched {
        let swatch = key.entry(picture, SWATCH, words::OUT_OF_RANGE, theme.muted);
        for x in [0.0, 6.0, 12.0].map(|offset| swatch.left + offset) {
            picture.line(&[[x, swatch.bottom], [x + 10.0, swatch.top]], Pen::solid(theme.muted, 1.0));
        }
    }
    if space.arrangement == Arrangement::SideBySide && figure.cues.is_on_screen {
        key.entry(picture, 0.0, words::ENLARGE, theme.muted);
    }
}

/// The choice at each probability of the class on show, with the threshold's value under its handle.
pub fn draw_threshold(figure: &Plane, picture: &mut Picture) {
    let Figure { scene, space, .. } = figure;
    let Some((bar, scale)) = space.threshold_bar.zip(space.threshold_scale()) else { return };
    let class = scene.view.class;
    let threshold = Handle::Threshold.location(scene)[0];
    let [low, high] = scene.rule().doubt(class).unwrap_or([threshold; 2]).map(|edge| scale.linear_pixel(edge));
    for (left, right, choice) in [(bar.left, low, 1 - class), (low, high, 2), (high, bar.right, class)] {
        figure.choice_patch(picture, Rect { left, right, ..bar }, choice);
    }
    let text = words::decide::threshold_of(threshold, &words::posterior_of(class, &scene.source));
    let text = picture.shortened(&text, Font::LABEL, bar.width());
    let reach = picture.size_of(&text, Font::LABEL)[0] / 2.0;
    let x = scale.linear_pixel(threshold).min(bar.right - reach).max(bar.left + reach);
    picture.text(&text, [x, bar.bottom + 24.0], Anchor::Middle, Font::LABEL, figure.theme.ink);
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
