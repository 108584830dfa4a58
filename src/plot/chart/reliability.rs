//! A reliability diagram for each fit, and under it the two parts of its distance².

use super::{Axes, LINEAR, columns};
use crate::plot::key::{Key, LINE_HEIGHT};
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Figure, Font, Picture, Rect};
use crate::results::diagram::{Diagram, SPREAD_BINS, dots};
use crate::words::charts::{Glyph, SPLIT};
use engine::experiment::{Role, Series, squared};
use engine::score::Pool;

const GAP: f64 = 16.0;
/// Room above a diagram for its name, and below it for the numbers and for the bar.
const NAME: f64 = 22.0;
const TICKS: f64 = 22.0;
const BAR: f64 = 30.0;
/// The outputs that a diagram spans. No probability lies in its shaded margins.
const RANGE: [f64; 2] = [-0.12, 1.12];
/// The tallest bar of the spread reaches this frequency.
const TALLEST_SPREAD: f64 = 0.3;

pub fn draw(figure: &Figure, picture: &mut Picture, body: Rect, across_name: &str) {
    let Figure { results, scene, .. } = figure;
    let fits: Vec<_> = (0..scene.fits.len()).filter(|&fit| results.shows(fit)).collect();
    let diagram_of = |fit: usize| results.outcome(fit)?.diagram.as_ref();
    let has_bars = results.world().is_some();
    let below = TICKS + if has_bars { BAR } else { 0.0 };
    let foot = LINE_HEIGHT * if has_bars && body.width() < 400.0 { 3.0 } else { 2.0 } + 4.0;
    let body = Rect { bottom: body.bottom - foot, ..body };
    let across = columns(fits.len(), body);
    let down = fits.len().div_ceil(across);
    let width = ((body.width() + GAP) / across as f64 - GAP).min(380.0);
    let height = (body.height() / down as f64 - NAME - below).min(width).max(8.0);
    let width = width.min(f64::max(1.4 * height, 140.0));
    let totals = fits.iter().filter_map(|&fit| Some(diagram_of(fit)?.exact.as_ref()?.distance.powi(2)));
    // One blow-up must not flatten the other bars.
    let longest = totals.filter(|&total| total < 1.0).fold(0.01, f64::max);

    for (i, &fit) in fits.iter().enumerate() {
        let corner = [(i % across) as f64 * (width + GAP), (i / across) as f64 * (height + NAME + below) + NAME];
        let rect = Rect::at([body.left + corner[0], body.top + corner[1]], [width, height]);
        let axes = Axes::new(rect, [RANGE, [-0.04, 1.04]], LINEAR);
        let pen = Pen { dash: &[], ..figure.fit_pen(fit) };
        let name = picture.shortened(&results.title(fit), Font::LABEL, width);
        picture.text(&name, [rect.left, rect.top - 9.0], Anchor::Start, Font::LABEL, pen.color);
        picture.rect(rect, picture.theme.tint(0.07));
        picture.rect(Rect { left: axes.pixel(0, 0.0), right: axes.pixel(0, 1.0), ..rect }, picture.theme.paper);
        axes.grid(picture, 0, 0.4 * width, true);
        axes.grid(picture, 1, 0.45 * height, i % across == 0);
        let Some(diagram) = diagram_of(fit) else { continue };
        curves(picture, &axes, diagram, pen);
        if let Some(exact) = &diagram.exact {
            bar(picture, Rect::at([rect.left, rect.bottom + TICKS + 2.0], [width, 6.0]), exact.split(), longest, pen);
        }
    }
    let bottom = body.top + down as f64 * (height + NAME + below);
    let room = Rect { left: body.left - 30.0, top: bottom, ..body };
    let mut key = Key::within(room);
    key.entry(picture, 0.0, &format!("→ {across_name}"), picture.theme.muted);
    if has_bars {
        let mut key = Key::within(Rect { top: key.bottom(), ..room });
        key.entry(picture, 0.0, SPLIT[0], picture.theme.muted);
        Glyph::Solid.explain(picture, &mut key, &format!("{} +", SPLIT[1]));
        Glyph::Pale.explain(picture, &mut key, SPLIT[2]);
    }
}

fn curves(picture: &mut Picture, axes: &Axes, diagram: &Diagram, pen: Pen) {
    let step = 1.0 / SPREAD_BINS as f64;
    let tallest = diagram.spread.0.iter().map(|pool| pool.share).fold(0.0, f64::max);
    for &Pool { share, mean_output, .. } in &diagram.spread.0 {
        let bin = if mean_output > 1.0 + 1e-12 { 1.0 } else { (mean_output + 1e-9).clamp(-step, 1.0 - step / 2.0) };
        let [left, right] = [0.0, 1.0].map(|end| axes.pixel(0, ((bin / step).floor() + end) * step));
        let [bottom, top] = [0.0, TALLEST_SPREAD * share / tallest].map(|y| axes.pixel(1, y));
        picture.rect(Rect { left: left + 0.5, right: right - 0.5, top, bottom }, Glyph::Band.pen(picture, pen).color);
    }
    axes.curve(picture, &[0.0, 1.0], &[0.0, 1.0], Glyph::Guide.pen(picture, pen));
    if let Some(training) = &diagram.training {
        axes.series(picture, &dots(Role::Training, &training.bins), Pen { color: pen.color.faded(0.5), ..pen });
    }
    let Some(exact) = &diagram.exact else {
        return axes.series(picture, &dots(Role::Unseen, &diagram.unseen.bins), pen);
    };
    axes.series(picture, &dots(Role::Test, &exact.test), pen);
    let ghost = exact.ghost.iter().map(|ghost| (ghost, pen.ghost()));
    for (curve, pen) in ghost.chain([(&exact.curve, pen)]) {
        let Series { x, y, share, .. } = dots(Role::Curve, curve);
        axes.curve(picture, &x, &y, pen);
        // A constant's curve is one point, and a tree's a few.
        for (at, _) in
            axes.path(&x, &y).into_iter().zip(share).filter(|&(at, share)| share > 0.03 && axes.rect.contains(at))
        {
            picture.disc(at, pen.width + 0.5, pen.color);
        }
    }
}

/// The two parts end to end, where `longest` would fill the room, and their numbers.
fn bar(picture: &mut Picture, room: Rect, parts: [f64; 2], longest: f64, pen: Pen) {
    let [middle, end] =
        [parts[0], parts[0] + parts[1]].map(|value| room.left + room.width() * (value / longest).min(1.0));
    picture.rect(Rect { right: middle, ..room }, pen.color);
    picture.rect(Rect { left: middle, right: end, ..room }, picture.theme.exact);
    let text = picture.shortened(&parts.map(squared).join(" + "), Font::NOTE, room.width());
    picture.note(&text, [room.left, room.bottom + 9.0], Anchor::Start);
}
