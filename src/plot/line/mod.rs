//! One feature: panels stacked on one x axis.

mod choices;
mod kernels;
mod posterior;
mod rails;
mod world;

use super::layout::Panels;
use super::picture::Pen;
use super::scale::Scale;
use super::{Anchor, Figure, Font, Picture, Rect, Xy};
use engine::format;
use engine::scene::Source;

type Line<'a> = Figure<'a, &'a Panels>;

pub fn draw(figure: &Line, picture: &mut Picture) {
    let Panels { world, rows, strip, rail, .. } = figure.space;
    if let Some(panel) = *world {
        grid(figure, picture, panel.rect);
        world::draw(figure, picture, panel);
    }
    for row in rows {
        posterior::draw(figure, picture, row);
    }
    if let Some(strip) = *strip {
        choices::draw_strip(figure, picture, strip);
    }
    if let Some(last) = strip.or(rows.last().map(|row| row.rect)).or(world.map(|panel| panel.rect)) {
        ticks(figure, picture, last.bottom + 14.0);
    }
    if let Some(rail) = *rail {
        kernels::draw_rail(figure, picture, rail);
    }
}

fn x_ticks(figure: &Line) -> Vec<(f64, String)> {
    figure.space.x.ticks(if figure.layout.is_narrow { 44.0 } else { 56.0 })
}

fn grid(figure: &Line, picture: &mut Picture, rect: Rect) {
    for (value, _) in x_ticks(figure) {
        let x = figure.space.x.pixel(value).floor() + 0.5;
        picture.line(&[[x, rect.top], [x, rect.bottom]], Pen::solid(figure.theme.tint(0.13), 1.0));
    }
}

fn ticks(figure: &Line, picture: &mut Picture, y: f64) {
    let Figure { space, scene, .. } = figure;
    let mut taken = Vec::new();
    let mut put = |label: &str, x: f64| {
        let reach = picture.size_of(label, Font::NOTE)[0] / 2.0 + 2.0;
        if taken.iter().all(|&(other, its_reach): &(f64, f64)| (x - other).abs() > reach + its_reach) {
            picture.note(label, [x, y], Anchor::Middle);
            taken.push((x, reach));
        }
    };
    // The far zones' one number each comes first: where room is short, the axis has others.
    if !matches!(scene.source, Source::Table(_)) && !space.rows.is_empty() && space.x.far > 0.0 {
        for middle in [space.x.range[0] - space.x.far / 2.0, space.x.range[1] + space.x.far / 2.0] {
            let label = format::significant(space.x.value(middle, true), 3);
            if label.chars().count() <= 5 {
                put(&label, middle);
            }
        }
    }
    x_ticks(figure).iter().for_each(|(value, label)| put(label, space.x.pixel(*value)));
}

/// Where the best choice changes, as dashed lines down `rect`. Returns their pixels.
fn bayes_boundaries(figure: &Line, picture: &mut Picture, rect: Rect) -> Vec<f64> {
    let Some(truth) = figure.results.truth() else { return Vec::new() };
    let mut pixels = truth.trace.crossings.clone();
    for x in &mut pixels {
        *x = figure.space.x.pixel(*x);
        picture.line(&[[*x, rect.top], [*x, rect.bottom]], Pen::dashed(figure.theme.muted, 1.0));
    }
    pixels
}

/// Values against x, in pixels.
fn curve(figure: &Line, x: &[f64], values: &[f64], y: Scale) -> Vec<Xy> {
    x.iter().zip(values).map(|(&x, &value)| [figure.space.x.linear_pixel(x), y.linear_pixel(value)]).collect()
}
