//! Decide on the line: the threshold, the band of "don't know", the mistakes, and the strip of what is said where.

use super::Line;
use crate::handle::Handle;
use crate::plot::labels::{Labels, beside};
use crate::plot::layout::Row;
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Color, Figure, Font, Picture, Rect, Xy};
use crate::words::decide as words;

/// Each stretch of one choice, as its left and right pixels and that choice.
fn stretches(figure: &Line) -> Vec<([f64; 2], usize)> {
    let Some(decider) = figure.results.decider() else { return Vec::new() };
    let pixels = |ends: [f64; 2]| ends.map(|x| figure.space.x.pixel(x));
    decider.trace.stretches.iter().map(|stretch| (pixels(stretch.ends), stretch.choice)).collect()
}

/// Shades a class's density, whose `outline` stands on the bottom of `rect`, wherever another class is chosen.
/// Returns the area of each patch, and the x of its center of mass.
pub fn shade_mistakes(figure: &Line, picture: &mut Picture, class: usize, outline: &[Xy], rect: Rect) -> Vec<[f64; 2]> {
    let mut patches = Vec::new();
    for ([left, right], choice) in stretches(figure) {
        if choice == class || choice == figure.scene.classes() {
            continue;
        }
        // With a point beyond each end, which the clip then brings in.
        let first = outline.partition_point(|point| point[0] < left).saturating_sub(1);
        let end = (outline.partition_point(|point| point[0] < right) + 1).min(outline.len());
        let patch = &outline[first..end];
        let floor = [[left, rect.bottom], [right, rect.bottom]];
        picture.band(patch, &floor, Rect { left, right, ..rect }, figure.theme.classes[class].faded(0.42));
        let area: f64 = patch.iter().map(|[_, y]| rect.bottom - y).sum();
        patches.push([area, patch.iter().map(|[x, y]| x * (rect.bottom - y)).sum::<f64>() / area]);
    }
    patches
}

/// Of two classes, names the largest patch of each one's mistakes, under the axis.
pub fn name_mistakes(figure: &Line, picture: &mut Picture, patches: &[Vec<[f64; 2]>], rect: Rect) {
    let mut names = Vec::new();
    for (class, patches) in patches.iter().enumerate().filter(|_| patches.len() == 2) {
        let largest = patches.iter().filter(|[area, _]| *area > 1.0).max_by(|a, b| a[0].total_cmp(&b[0]));
        let text = if class == figure.scene.view.class { words::MISSES } else { words::FALSE_ALARMS };
        names.extend(largest.map(|&[_, x]| (x, picture.size_of(text, Font::NOTE)[0] / 2.0 + 5.0, text, class)));
    }
    if let [first, second] = &mut names[..] {
        let push = (first.1 + second.1 - (second.0 - first.0).abs()).max(0.0).copysign(second.0 - first.0) / 2.0;
        first.0 -= push;
        second.0 += push;
    }
    for (x, _, text, class) in names {
        picture.text(text, [x, rect.bottom + 11.0], Anchor::Middle, Font::NOTE, figure.theme.classes[class]);
    }
}

/// A line across a row, and its name.
pub struct Level {
    y: f64,
    text: String,
    color: Color,
}

/// Behind the curves of a row: where nothing is said, and the level above which its class is.
pub fn draw_levels(figure: &Line, picture: &mut Picture, row: &Row, class: usize) -> Vec<Level> {
    let Figure { scene, space, theme, .. } = figure;
    let inner = row.rect.grown(-space.x.far, 0.0);
    let shade = theme.muted.faded(0.1);
    for ([left, right], _) in stretches(figure).into_iter().filter(|&(_, choice)| choice == scene.classes()) {
        picture.rect(Rect { left, right, ..inner }, shade);
    }
    let rule = scene.rule();
    let mut levels = Vec::new();
    let mut level = |picture: &mut Picture, probability: f64, pen: Pen, text: String| {
        let y = row.y.linear_pixel(probability);
        picture.line(&[[inner.left, y], [inner.right, y]], pen);
        levels.push(Level { y, text, color: pen.color });
    };
    let doubt = rule.doubt(class);
    if let Some(threshold) = rule.threshold(class) {
        let pen = Pen::dashed(if doubt.is_some() { theme.muted } else { theme.ink }, 1.5);
        level(picture, threshold, pen, words::threshold(threshold, !Handle::Threshold.is_locked(scene)));
    }
    if let Some([low, high]) = doubt {
        picture.rect(Rect { top: row.y.linear_pixel(high), bottom: row.y.linear_pixel(low), ..inner }, shade);
        level(picture, high, Pen::solid(theme.muted, 1.0), words::doubt_edge(high, true));
        level(picture, low, Pen::solid(theme.muted, 1.0), words::doubt_edge(low, false));
    }
    levels
}

/// At an end of each level, wherever the curves leave room.
pub fn name_levels(picture: &mut Picture, levels: &[Level], inner: Rect, labels: &mut Labels) {
    for &Level { y, ref text, color } in levels {
        let size = picture.size_of(text, Font::LABEL);
        let at_right = [-11.0, 11.0].map(|offset| beside([inner.right, y + offset], size, 12.0)[1]);
        let at_left = [-11.0, 11.0].map(|offset| beside([inner.left, y + offset], size, 4.0)[0]);
        labels.place_first(picture, text, Font::LABEL, color, &[at_right, at_left].concat());
        labels.avoid_rule(Rect { top: y, bottom: y, ..inner });
    }
}

pub fn draw_strip(figure: &Line, picture: &mut Picture, strip: Rect) {
    picture.rect(strip, figure.theme.tint(0.06));
    for ([left, right], choice) in stretches(figure) {
        figure.choice_patch(picture, Rect { left, right, ..strip }, choice);
    }
}
