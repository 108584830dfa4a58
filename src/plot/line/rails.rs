//! The points, at their targets: the row's own class on the rail at 1, and the others on the rail at 0.

use super::Line;
use crate::plot::labels::Labels;
use crate::plot::layout::Row;
use crate::plot::picture::Pen;
use crate::plot::scale::largest;
use crate::plot::{Figure, Picture, Rect, Xy};
use engine::numeric::vector;
use engine::score::empirical;

/// More points than this would only be a smear, and a slow one. They are drawn as a density.
const MOST_MARKERS: usize = 1000;
const DENSITY_BINS: usize = 120;

pub fn is_dense(figure: &Line) -> bool {
    figure.sampled_points() * figure.space.rows.len().max(2) > 2 * MOST_MARKERS
}

pub fn draw(figure: &Line, picture: &mut Picture, row: &Row, own: usize, labels: &mut Labels) {
    let Figure { results, scene, space, theme, .. } = figure;
    let sample = results.sample();
    let drawn = figure.sampled_points();
    let is_dense = is_dense(figure);
    let mut crossed = Vec::new();
    if is_dense {
        draw_densities(figure, picture, row, own);
        for y in [true, false].map(|is_one| row.rail_y(is_one)) {
            labels.avoid_rule(Rect { top: y, bottom: y, ..row.rect }.grown(0.0, row.rail / 3.0));
        }
    }
    let support = results.selected().filter(|_| !is_dense);
    let support = support.and_then(|(fit, _)| Some((fit, figure.support_vectors(fit, own)?)));
    // A dense sample's own tail, just past the axis, is no outlier.
    let near =
        [0, 1].map(|end| space.x.linear_value(space.x.range[end] + if is_dense { [-90.0, 90.0][end] } else { 0.0 }));
    let radius = if row.rail < 24.0 { 1.9 } else { 2.6 };

    for class in 0..sample.classes {
        let mut centers = Vec::new();
        let mut far_ones = 0;
        for (index, i) in (0..drawn).filter(|&i| usize::from(sample.y[i]) == class).enumerate() {
            let x = sample.x.columns[0][i];
            let is_far = x < near[0] || x > near[1];
            far_ones += usize::from(is_far);
            let has_room = if is_far { space.x.far > 0.0 && far_ones <= MOST_MARKERS / 10 } else { !is_dense };
            if !has_room {
                continue;
            }
            // Steps of the golden ratio scatter evenly, and keep each point at its height as it glides.
            let scatter = (index as f64 * 0.618_033_988_749_895).fract() - 0.5;
            let at = [
                space.x.pixel(x),
                row.rail_y(class == own) + scatter * (0.78 * row.rail - 2.0 * radius - 3.0).max(0.0),
            ];
            if let Some((fit, _)) = support.as_ref().filter(|(_, centers)| centers.columns[0].contains(&x)) {
                picture.ring(at, radius + 2.4, Pen::solid(figure.fit_color(*fit), 1.0));
            }
            labels.avoid(Rect::around(at, radius, radius));
            centers.push(at);
            crossed.extend(results.flipped().binary_search(&i).map(|_| at));
        }
        picture.markers(centers, class, radius, theme.classes[class].faded(0.72));
    }
    crossed.into_iter().for_each(|at| picture.cross(at, radius + 0.6));
    for at in scene.points.iter().filter_map(|&point| space.place_point(point)) {
        labels.avoid(Rect::around(at, 11.0, 11.0));
    }
}

fn draw_densities(figure: &Line, picture: &mut Picture, row: &Row, own: usize) {
    let x = figure.space.x;
    let counts = empirical::counts(figure.results.sample(), x.domain, DENSITY_BINS);
    let most = largest(&counts, 1.0);
    let flipped = empirical::counts(&figure.results.sample().pick(figure.results.flipped()), x.domain, DENSITY_BINS);
    let all = counts.iter().enumerate().map(|(class, counts)| (class, counts, figure.theme.classes[class]));
    let flipped = flipped.iter().enumerate().map(|(class, counts)| (class, counts, figure.theme.ink));
    for (class, counts, color) in all.chain(flipped.filter(|_| !figure.results.flipped().is_empty())) {
        let edge = |side: f64| -> Vec<Xy> {
            let at = |bin: usize| x.range[0] + (x.range[1] - x.range[0]) * (bin as f64 + 0.5) / DENSITY_BINS as f64;
            // One point alone still shows, as a hairline.
            let half = |count: f64| if count > 0.0 { 0.4 + 0.33 * row.rail * count / most } else { 0.0 };
            counts
                .iter()
                .enumerate()
                .map(|(bin, &count)| [at(bin), row.rail_y(class == own) + side * half(count)])
                .collect()
        };
        picture.band(&edge(-1.0), &edge(1.0), row.rect, color.faded(0.72));
    }
}

/// The lecture's "target function": the 0/1 targets, joined in order of x. Returns the line.
pub fn draw_targets(figure: &Line, picture: &mut Picture, row: &Row, own: usize) -> Vec<Xy> {
    let sample = figure.results.sample();
    let x = figure.space.x;
    // The first and last point of each target within a pixel draw the same line as all of them would.
    let mut ends = vec![[[f64::MAX, f64::MIN]; 2]; row.rect.width() as usize + 1];
    for (i, &value) in sample.x.columns[0].iter().enumerate() {
        let pixel = x.pixel(value);
        let column = ((pixel - row.rect.left) as usize).min(ends.len() - 1);
        let [first, last] = &mut ends[column][usize::from(usize::from(sample.y[i]) == own)];
        *first = first.min(pixel);
        *last = last.max(pixel);
    }
    let mut line = Vec::new();
    for [zero, one] in ends {
        let x = [zero[0], zero[1], one[0], one[1]];
        for i in vector::order(&x).into_iter().filter(|&i| x[i].abs() < f64::MAX) {
            line.push([x[i], row.y.linear_pixel((i / 2) as f64)]);
        }
    }
    picture.curve(&line, row.rect, Pen::solid(figure.theme.muted.faded(0.55), 1.0));
    line
}
