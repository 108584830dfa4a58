//! A trace as colours.

use super::Plane;
use crate::plot::layout::Map;
use crate::plot::picture::Pen;
use crate::plot::{Color, Figure, Mark, Picture, Rect};
use crate::results::{Trace, Truth};
use engine::numeric::vector;

/// The difference at which its colour is full.
pub const FULL_DIFFERENCE: f64 = 0.3;
const HATCH_SPACING: f64 = 9.0;

/// The class's own colour where the fit gives it too much, and where too little that of its rival, if it has but one.
pub fn difference_color(Figure { scene, theme, .. }: &Plane, difference: f64, strength: f64) -> Color {
    let hue = match scene.view.class {
        class if difference > 0.0 => theme.classes[class],
        class if scene.classes() == 2 => theme.classes[1 - class],
        _ => theme.muted,
    };
    theme.paper.towards(hue, 0.8 * strength * (difference.abs() / FULL_DIFFERENCE).min(1.0))
}

/// The leading class's colour, from paper at a tie to a tint that points still show on when the lead is 1.
/// Returns whether any of it is hatched.
pub fn outputs(picture: &mut Picture, map: Map, trace: &Trace) -> bool {
    let theme = picture.theme;
    image(picture, map.rect, trace.side(), &|i| {
        let mut leader = 0;
        let mut first = f64::MIN;
        let mut second = f64::MIN;
        for (class, outputs) in trace.outputs.iter().enumerate() {
            if outputs[i] > first {
                (leader, first, second) = (class, outputs[i], first);
            } else if outputs[i] > second {
                second = outputs[i];
            }
        }
        theme.paper.towards(theme.classes[leader], 0.36 * (first - second).min(1.0))
    });
    let unhatched = picture.marks.len();
    hatch(picture, map, trace);
    picture.marks.len() > unhatched
}

/// A flat tint for each choice.
pub fn choices(figure: &Plane, picture: &mut Picture, map: Map, trace: &Trace) {
    let tint = |choice: usize| figure.theme.paper.towards(figure.choice_color(choice), 0.24);
    image(picture, map.rect, trace.side(), &|i| tint(trace.leaders[i].into()));
}

/// Output − posterior, faded where there is little density and so little at stake.
pub fn difference(figure: &Plane, picture: &mut Picture, map: Map, fit: &Trace, truth: &Truth) {
    let class = figure.scene.view.class;
    let side = fit.side();
    let exact_side = truth.trace.side();
    let densest = vector::range(&truth.density)[1].max(f64::MIN_POSITIVE);
    image(picture, map.rect, side, &|i| {
        // For a moment, one of the two may be sharper than the other.
        let nearest = |step: usize| (step * (exact_side - 1) + (side - 1) / 2) / (side - 1);
        let exact = nearest(i / side) * exact_side + nearest(i % side);
        let strength = (4.0 * truth.density[exact] / densest).min(1.0).sqrt();
        difference_color(figure, fit.outputs[class][i] - truth.trace.outputs[class][exact], strength)
    });
}

/// A square of colours, numbered row by row from the bottom.
pub fn image(picture: &mut Picture, rect: Rect, side: usize, color_at: &dyn Fn(usize) -> Color) {
    let mut pixels = Vec::with_capacity(4 * side * side);
    for row in (0..side).rev() {
        for i in row * side..(row + 1) * side {
            let [red, green, blue] = color_at(i).rgb;
            pixels.extend_from_slice(&[red, green, blue, 255]);
        }
    }
    picture.marks.push(Mark::Image { rect, side, pixels });
}

/// Hatches wherever an output is no probability.
fn hatch(picture: &mut Picture, map: Map, trace: &Trace) {
    // Kernels ripple a hair below 0 all over, which is not what the hatching is there to show.
    const SLACK: f64 = 0.005;
    let side = trace.side();
    let size = map.rect.width();
    let stride = ((HATCH_SPACING * side as f64 / size).round() as usize).max(1);
    let pixel = |step: usize| size * step as f64 / (side - 1) as f64;
    for diagonal in (0..2 * side - 1).step_by(stride) {
        let point = |column: usize| {
            let row = column + side - 1 - diagonal;
            let is_outside = trace.outputs.iter().any(|class| (class[row * side + column] - 0.5).abs() > 0.5 + SLACK);
            [map.rect.left + pixel(column), if is_outside { map.rect.bottom - pixel(row) } else { f64::NAN }]
        };
        let line: Vec<_> = (diagonal.saturating_sub(side - 1)..side.min(diagonal + 1)).map(point).collect();
        picture.curve(&line, map.rect.grown(0.5, 0.5), Pen::solid(picture.theme.ink.faded(0.22), 1.0));
    }
}
