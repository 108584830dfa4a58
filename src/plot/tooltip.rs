//! Every curve's value under the pointer.

use super::picture::Pen;
use super::{Anchor, Color, Figure, Font, Picture, Rect, Xy};
use crate::data::{Outputs, Point, Points};
use crate::fit::{self, Model};
use crate::lab::Handle;
use crate::score::empirical::totals;
use crate::{format, task, words};

const LINE_HEIGHT: f64 = 17.0;
const PADDING: f64 = 8.0;

/// A name, and its values from left to right.
type Entry = (Color, Vec<String>);

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Some(pointer) = figure.idle_pointer().filter(|_| !figure.scene.view.predict_first) else { return };
    let entries = if figure.scene.features() == 1 {
        on_line(figure, picture, pointer)
    } else {
        in_plane(figure, picture, pointer)
    };
    if let Some(entries) = entries.filter(|entries| entries.len() > 1) {
        table(figure, picture, pointer, &entries);
    }
}

fn outputs(model: &dyn Model, at: Point) -> Outputs {
    task::finish(fit::predict(model, &Points::of(at.len(), [at])))
}

fn on_line(figure: &Figure, picture: &mut Picture, pointer: Xy) -> Option<Vec<Entry>> {
    let Figure { lab, layout, theme, .. } = figure;
    let row = layout.rows.iter().find(|row| row.rect.contains(pointer))?;
    let at = layout.location(Handle::Point { index: 0 }, pointer);
    let x = layout.x.pixel(at[0]);
    picture.line(&[[x, row.rect.top], [x, row.rect.bottom]], Pen::solid(theme.muted.faded(0.5), 1.0));

    let mut entries = vec![(
        theme.muted,
        vec![figure.scene.source.feature_name(0), format::to_step(at[0], layout.x.key_step() / 10.0)],
    )];
    let exact = lab.bench().world().map(|world| (words::EXACT.to_string(), theme.ink, world as &dyn Model));
    let fits = lab.bench().visible().map(|(fit, shown)| (lab.title(fit), figure.fit_color(fit), &*shown.fit.model));
    for (name, color, model) in exact.into_iter().chain(fits) {
        let outputs = outputs(model, at);
        let value = row.class.map_or(totals(&outputs)[0], |class| outputs[class][0]);
        let dot = [x, row.y.linear_pixel(value)];
        if row.rect.grown(-layout.x.far, 0.0).contains(dot) {
            picture.disc(dot, 3.5, color);
        }
        entries.push((color, vec![name, format::score(value)]));
    }
    Some(entries)
}

fn in_plane(figure: &Figure, picture: &mut Picture, pointer: Xy) -> Option<Vec<Entry>> {
    let Figure { lab, scene, layout, theme, .. } = figure;
    let maps = [layout.map, layout.fit_map, layout.difference_map];
    let pointed = maps.iter().flatten().find(|map| map.outer().contains(pointer))?;
    let at = Point::new(&[pointed.x.value(pointer[0], true), pointed.y.value(pointer[1], true)]);
    for map in maps.iter().flatten().filter(|map| map.rect != pointed.rect) {
        picture.ring(map.place(&at), 4.0, Pen::solid(theme.ink, 1.5));
    }

    let mut entries = vec![(theme.muted, vec![format::position(&at)])];
    entries.extend((0..scene.classes()).map(|class| (theme.classes[class], vec![scene.source.class_name(class)])));
    let exact = lab.bench().world().map(|world| (words::EXACT.to_string(), world as &dyn Model));
    let fit = layout.mapped_fit.and_then(|fit| Some((lab.title(fit), &*lab.bench().shown(fit)?.fit.model)));
    for (name, model) in exact.into_iter().chain(fit) {
        entries[0].1.push(name);
        entries[1..]
            .iter_mut()
            .zip(outputs(model, at))
            .for_each(|(entry, value)| entry.1.push(format::score(value[0])));
    }
    Some(entries)
}

fn table(figure: &Figure, picture: &mut Picture, [x, y]: Xy, entries: &[Entry]) {
    let (theme, area) = (figure.theme, figure.layout.area);
    let cell = |entry: &Entry, column: usize| {
        picture.shortened(entry.1.get(column).map_or("", |text| text), Font::NOTE, 160.0)
    };
    let widest = |column: usize| {
        entries.iter().map(|entry| picture.size_of(&cell(entry, column), Font::NOTE)[0]).fold(0.0, f64::max)
    };
    let widths: Vec<_> = (0..entries[0].1.len()).map(|column| widest(column) + 12.0).collect();
    let size = [widths.iter().sum::<f64>() - 12.0 + 2.0 * PADDING, entries.len() as f64 * LINE_HEIGHT + PADDING];

    // Above the pointer or below it, whichever keeps clear of the ghost and its label.
    let plot = figure.layout.plot.unwrap_or(area);
    let is_below = figure.scene.features() > 1 || y < plot.center()[1];
    let top = if is_below { y + 22.0 } else { y - 22.0 - size[1] }.min(area.bottom - size[1] - 1.0).max(1.0);
    let left = if x + 16.0 + size[0] < area.right { x + 16.0 } else { (x - 16.0 - size[0]).max(1.0) };
    let rect = Rect::at([left.round() + 0.5, top.round() + 0.5], size);
    picture.rect(rect, theme.paper.faded(0.94));
    picture.outline(rect, Pen::solid(theme.tint(0.35), 1.0));
    for (line, (color, cells)) in entries.iter().enumerate() {
        let y = rect.top + PADDING / 2.0 + (line as f64 + 0.5) * LINE_HEIGHT;
        for (column, text) in cells.iter().enumerate() {
            let end = rect.left + PADDING + widths.iter().take(column + 1).sum::<f64>() - 12.0;
            let (x, anchor) = if column == 0 { (rect.left + PADDING, Anchor::Start) } else { (end, Anchor::End) };
            picture.text(&picture.shortened(text, Font::NOTE, 160.0), [x, y], anchor, Font::NOTE, *color);
        }
    }
}
