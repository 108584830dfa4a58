//! Every curve's value under the pointer.

use super::layout::{Maps, Panels};
use super::picture::Pen;
use super::{Anchor, Color, Figure, Font, Picture, Pointer, Rect, Space, Xy};
use crate::words;
use engine::data::{Outputs, Point, Points};
use engine::fit::{self, Model};
use engine::score::empirical::totals;
use engine::{format, task};

const LINE_HEIGHT: f64 = 17.0;
const WIDEST: f64 = 160.0;
const PADDING: f64 = 8.0;

/// A name, and its values from left to right.
type Entry = (Color, Vec<String>);

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Pointer::Over(pointer, _) = figure.cues.pointer else { return };
    let entries = match &figure.layout.space {
        _ if figure.results.withholds_answers() => None,
        Space::Line(panels) => on_line(figure, picture, panels, pointer),
        Space::Plane(maps) => in_plane(figure, picture, maps, pointer),
        Space::Hidden => None,
    };
    if let Some(entries) = entries.filter(|entries| entries.len() > 1) {
        table(figure, picture, pointer, &entries);
    }
}

/// The name, the colour and the outputs at a point of the exact posterior, and of each fit that is drawn there.
fn readings(figure: &Figure, at: Point, is_there: &dyn Fn(usize) -> bool) -> Vec<(String, Color, Outputs)> {
    let Figure { results, theme, .. } = figure;
    let outputs = |model: &dyn Model| task::finish(fit::predict(model, &Points::of(at.len(), [at])));
    let mut readings = Vec::new();
    if let Some(world) = results.posterior() {
        readings.push((words::EXACT.into(), theme.ink, outputs(world)));
    }
    for (fit, outcome) in results.drawn() {
        if is_there(fit) && outcome.fit.model.covers(at) {
            readings.push((results.title(fit), figure.fit_color(fit), outputs(&*outcome.fit.model)));
        }
    }
    readings
}

fn on_line(figure: &Figure, picture: &mut Picture, panels: &Panels, pointer: Xy) -> Option<Vec<Entry>> {
    let theme = figure.theme;
    let row = panels.rows.iter().find(|row| row.rect.contains(pointer))?;
    let at = Point::new(&[panels.x.value(pointer[0], true)]);
    let x = panels.x.pixel(at[0]);
    picture.line(&[[x, row.rect.top], [x, row.rect.bottom]], Pen::solid(theme.muted.faded(0.5), 1.0));

    let mut entries = vec![(
        theme.muted,
        vec![figure.scene.source.feature_name(0).into(), format::to_step(at[0], panels.x.key_step() / 10.0)],
    )];
    for (name, color, outputs) in readings(figure, at, &|_| true) {
        let total = totals(&outputs)[0];
        // Decide draws each output's share of the total.
        let divisor = if figure.scene.view.is_deciding() && total > 0.0 { total } else { 1.0 };
        let value = row.class.map_or(total, |class| outputs[class][0] / divisor);
        let dot = [x, row.y.linear_pixel(value)];
        if row.rect.grown(-panels.x.far, 0.0).contains(dot) {
            picture.disc(dot, 3.5, color);
        }
        entries.push((color, vec![name, format::score(value)]));
    }
    Some(entries)
}

fn in_plane(figure: &Figure, picture: &mut Picture, maps: &Maps, pointer: Xy) -> Option<Vec<Entry>> {
    let Figure { scene, theme, .. } = figure;
    let pointed = maps.all().find(|map| map.outer().contains(pointer))?;
    let at = pointed.location(pointer, true);
    for map in maps.all().filter(|map| map.rect != pointed.rect) {
        picture.ring(map.place(&at), 4.0, Pen::solid(theme.ink, 1.5));
    }

    let mut entries = vec![(theme.muted, vec![format::position(&at)])];
    for class in 0..scene.classes() {
        entries.push((theme.classes[class], vec![scene.source.class_name(class)]));
    }
    let own = maps.chosen().or(maps.fits.iter().copied().find(|(_, map)| map.rect == pointed.rect));
    for (name, _, outputs) in readings(figure, at, &|fit| own.is_some_and(|(own, _)| own == fit)) {
        entries[0].1.push(name);
        for (entry, value) in entries[1..].iter_mut().zip(&outputs) {
            entry.1.push(format::score(value[0]));
        }
    }
    Some(entries)
}

fn table(figure: &Figure, picture: &mut Picture, [x, y]: Xy, entries: &[Entry]) {
    let theme = figure.theme;
    let area = figure.layout.area;
    // Where each column ends, from the start of the first.
    let mut ends = vec![0.0; entries[0].1.len()];
    for column in 0..ends.len() {
        let start = if column == 0 { 0.0 } else { ends[column - 1] + 12.0 };
        for (_, cells) in entries {
            ends[column] = f64::max(ends[column], start + picture.size_of(&cells[column], Font::NOTE)[0].min(WIDEST));
        }
    }
    let size = [ends[ends.len() - 1] + 2.0 * PADDING, entries.len() as f64 * LINE_HEIGHT + PADDING];

    // Above the pointer or below it, whichever keeps clear of the ghost and its label.
    let plot = figure.layout.plot().unwrap_or(area);
    let is_below = figure.scene.features() > 1 || y < plot.center()[1];
    let top = if is_below { y + 22.0 } else { y - 22.0 - size[1] }.min(area.bottom - size[1] - 1.0).max(1.0);
    let left = if x + 16.0 + size[0] < area.right { x + 16.0 } else { (x - 16.0 - size[0]).max(1.0) };
    let rect = Rect::at([left.round() + 0.5, top.round() + 0.5], size);
    picture.rect(rect, theme.paper.faded(0.94));
    picture.outline(rect, Pen::solid(theme.tint(0.35), 1.0));
    for (line, (color, cells)) in entries.iter().enumerate() {
        let y = rect.top + PADDING / 2.0 + (line as f64 + 0.5) * LINE_HEIGHT;
        for (column, text) in cells.iter().enumerate() {
            let end = rect.left + PADDING + ends[column];
            let (x, anchor) = if column == 0 { (rect.left + PADDING, Anchor::Start) } else { (end, Anchor::End) };
            picture.text(&picture.shortened(text, Font::NOTE, WIDEST), [x, y], anchor, Font::NOTE, *color);
        }
    }
}
