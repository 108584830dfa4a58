//! What the maps' colours and lines mean.

use super::{bayes_pen, field};
use crate::plot::layout::Map;
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Color, Figure, Font, Picture, Rect, Xy};
use crate::{format, words};

const LINE_HEIGHT: f64 = 21.0;
const SWATCH: f64 = 30.0;

/// Entries flow down a column under the first map or, where there is no room for that, along lines below the maps.
struct Flow {
    at: Xy,
    room: Rect,
    is_column: bool,
}

impl Flow {
    /// Writes the text, and returns the room for its swatch.
    fn entry(&mut self, picture: &mut Picture, text: &str, swatch: f64) -> Option<Rect> {
        let text = picture.shortened(text, Font::NOTE, 140.0);
        let width = swatch + 6.0 + picture.size_of(&text, Font::NOTE)[0];
        if !self.is_column && self.at[0] + width > self.room.right {
            self.at = [self.room.left, self.at[1] + LINE_HEIGHT];
        }
        let [x, y] = self.at;
        if y + 6.0 > self.room.bottom {
            return None;
        }
        picture.note(&text, [x + swatch + 6.0, y], Anchor::Start);
        self.at = if self.is_column { [x, y + LINE_HEIGHT] } else { [x + width + 12.0, y] };
        Some(Rect::at([x, y - 6.0], [swatch, 12.0]))
    }
}

pub fn draw(figure: &Figure, picture: &mut Picture, map: Map) {
    let Figure { scene, layout, theme, .. } = figure;
    let has_column = !layout.is_narrow && layout.fit_map.is_some();
    let lowest =
        layout.fit_map.filter(|_| layout.is_narrow).map_or(map.outer().bottom + 44.0, |map| map.rect.bottom + 20.0);
    let right = if has_column { map.outer().right } else { layout.area.right };
    let room = Rect { left: map.outer().left, top: lowest, right, bottom: layout.area.bottom };
    let mut flow = Flow { at: [room.left, room.top], room, is_column: has_column };

    for class in 0..scene.classes() {
        let name = scene.source.class_name(class);
        let name = if layout.is_narrow && scene.classes() > 3 { name.trim_start_matches("class ") } else { &name };
        let Some(swatch) = flow.entry(picture, name, if has_column { SWATCH } else { 12.0 }) else { continue };
        ramp(picture, swatch, &|share| field::lead_color(theme, class, share));
        picture.markers(vec![swatch.center()], class, 3.0, theme.classes[class]);
    }
    if has_column {
        flow.at = [room.center()[0], room.top];
    }
    let mut lines = Vec::new();
    lines.extend(
        figure
            .lab
            .bench()
            .truth()
            .filter(|_| !scene.view.predict_first)
            .map(|_| (words::BAYES_BOUNDARY, bayes_pen(figure))),
    );
    lines.extend(layout.mapped_fit.map(|fit| (words::FIT_BOUNDARY, Pen::solid(figure.fit_color(fit), 2.4))));
    for (text, pen) in lines {
        let Some(swatch) = flow.entry(picture, text, SWATCH - 8.0) else { return };
        picture.line(&[swatch.left, swatch.right].map(|x| [x, swatch.center()[1]]), pen);
    }
    if let Some(swatch) = layout.fit_map.and_then(|_| flow.entry(picture, words::OUT_OF_RANGE, SWATCH - 8.0)) {
        for x in [0.0, 6.0, 12.0].map(|offset| swatch.left + offset) {
            picture.line(
                &[[x, swatch.bottom], [x + 10.0, swatch.top]],
                Pen { color: theme.muted, ..field::hatch_pen(theme) },
            );
        }
    }
    if let Some(map) = layout.difference_map.filter(|_| has_column) {
        difference_key(picture, Rect::at([map.rect.right + 20.0, map.rect.top + 4.0], [132.0, 12.0]));
    }
}

fn difference_key(picture: &mut Picture, bar: Rect) {
    let (theme, full) = (picture.theme, field::FULL_DIFFERENCE);
    ramp(picture, bar, &|share| field::difference_color(theme, (2.0 * share - 1.0) * full, 1.0));
    for (value, x, anchor) in
        [(-full, bar.left, Anchor::Start), (0.0, bar.center()[0], Anchor::Middle), (full, bar.right, Anchor::End)]
    {
        picture.note(&format::significant(value, 2), [x, bar.bottom + 12.0], anchor);
    }
    for (line, text) in words::FADED.into_iter().enumerate() {
        picture.note(text, [bar.left, bar.bottom + 38.0 + 16.0 * line as f64], Anchor::Start);
    }
}

fn ramp(picture: &mut Picture, rect: Rect, color_at: &dyn Fn(f64) -> Color) {
    let steps = (rect.width() / 3.0) as u32;
    for share in (0..steps).map(|step| f64::from(step) / f64::from(steps)) {
        picture.rect(Rect { left: rect.left + share * rect.width(), ..rect }, color_at(share + 0.5 / f64::from(steps)));
    }
}
