//! One feature: panels stacked on one x axis.

mod kernels;
mod posterior;
mod rails;
mod world;

use super::picture::Pen;
use super::scale::Scale;
use super::{Anchor, Figure, Font, Picture, Rect, Xy};
use crate::format;
use crate::scene::Source;

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let layout = &figure.layout;
    if let Some(rect) = layout.world {
        grid(figure, picture, rect);
        world::draw(figure, picture, rect);
    }
    for row in &layout.rows {
        posterior::draw(figure, picture, row);
    }
    if let Some(last) = layout.rows.last().map(|row| row.rect).or(layout.world) {
        ticks(figure, picture, last.bottom + 14.0);
    }
    if let Some((fit, rail)) = layout.kernel_fit.zip(layout.rail) {
        kernels::draw_rail(figure, picture, fit, rail);
    }
}

fn x_ticks(figure: &Figure) -> Vec<(f64, String)> {
    figure.layout.x.ticks(if figure.layout.is_narrow { 44.0 } else { 56.0 })
}

fn grid(figure: &Figure, picture: &mut Picture, rect: Rect) {
    for (value, _) in x_ticks(figure) {
        let x = figure.layout.x.pixel(value).floor() + 0.5;
        picture.line(&[[x, rect.top], [x, rect.bottom]], Pen::solid(figure.theme.tint(0.13), 1.0));
    }
}

fn ticks(figure: &Figure, picture: &mut Picture, y: f64) {
    let Figure { layout, scene, .. } = figure;
    let mut taken = Vec::new();
    let mut put = |label: &str, x: f64| {
        let reach = picture.size_of(label, Font::NOTE)[0] / 2.0 + 2.0;
        if taken.iter().all(|&(other, its_reach): &(f64, f64)| (x - other).abs() > reach + its_reach) {
            picture.note(label, [x, y], Anchor::Middle);
            taken.push((x, reach));
        }
    };
    // The far zones' one number each comes first: where room is short, the axis has others.
    if !matches!(scene.source, Source::Table(_)) && !layout.rows.is_empty() && layout.x.far > 0.0 {
        for middle in [layout.x.range[0] - layout.x.far / 2.0, layout.x.range[1] + layout.x.far / 2.0] {
            let label = format::significant(layout.x.value(middle, true), 3);
            if label.chars().count() <= 5 {
                put(&label, middle);
            }
        }
    }
    x_ticks(figure).iter().for_each(|(value, label)| put(label, layout.x.pixel(*value)));
}

/// Where the most probable class changes, as dashed lines down `rect`. Returns their pixels.
fn bayes_boundaries(figure: &Figure, picture: &mut Picture, rect: Rect) -> Vec<f64> {
    let (Some(world), Some(truth)) = (figure.lab.bench().world(), figure.truth()) else { return Vec::new() };
    let mut pixels = truth.trace.crossings(world);
    for x in &mut pixels {
        *x = figure.layout.x.pixel(*x);
        picture.line(&[[*x, rect.top], [*x, rect.bottom]], Pen::dashed(figure.theme.muted, 1.0));
    }
    pixels
}

/// Values against x, in pixels.
fn curve(figure: &Figure, x: &[f64], values: &[f64], y: Scale) -> Vec<Xy> {
    x.iter().zip(values).map(|(&x, &value)| [figure.layout.x.linear_pixel(x), y.linear_pixel(value)]).collect()
}
