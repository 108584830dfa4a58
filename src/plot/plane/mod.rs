//! Two features: maps of the exact posterior, of one fit, and of their difference.

mod field;
mod legend;

use super::layout::{Map, shaped_parts};
use super::picture::{Pen, ellipse};
use super::{Anchor, Figure, Font, Picture, Rect, Xy};
use crate::lab::ellipse_arms;
use crate::scene::Source;
use crate::words;

/// More points than this would hide the map.
const MOST_MARKERS: usize = 1200;

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Figure { lab, scene, layout, theme, .. } = figure;
    let Some(map) = layout.map else { return };
    let truth = figure.truth();
    let fit = layout.mapped_fit.and_then(|fit| Some((fit, lab.bench().shown(fit)?)));
    let boundaries = |picture: &mut Picture, map: Map| {
        let width = if map.x.far == 0.0 { 0.7 } else { 1.0 };
        if let Some((_, shown)) = fit {
            paths(picture, map, &shown.trace.boundary, Pen { width: 2.0 * width, ..fit_pen(figure) });
        }
        if let Some(truth) = truth {
            paths(picture, map, &truth.trace.boundary, Pen { width: 1.6 * width, ..bayes_pen(figure) });
        }
    };

    surround(figure, picture, map);
    let mut is_hatched = truth.is_some_and(|truth| field::outputs(picture, map, &truth.trace));
    let drawn = points(figure, picture, map, 0.8);
    boundaries(picture, map);
    ellipses(figure, picture, map);
    let all = figure.unadded();
    let remark = if drawn < all { words::showing(drawn, all) } else { String::new() };
    match (truth, &scene.source) {
        (Some(_), _) => picture.title([words::EXACT_MAP, &remark], map.outer()),
        (_, Source::Table(_)) => picture.title([words::OWN_DATA[0], &remark], map.outer()),
        _ => picture.title(words::HIDDEN_MAP, map.outer()),
    }

    if let (Some(map), Some((fit, shown))) = (layout.fit_map, fit) {
        surround(figure, picture, map);
        picture.title([&lab.title(fit), ""], map.outer());
        is_hatched |= field::outputs(picture, map, &shown.trace);
        if truth.is_none() {
            points(figure, picture, map, 0.5);
        }
        paths(picture, map, &shown.trace.margin, Pen::solid(theme.ink.faded(0.45), 1.0));
        if let Some(support) = figure.support_vectors(fit, scene.view.class) {
            for center in support.iter().step_by(support.len() / (MOST_MARKERS / 4) + 1) {
                picture.ring(map.place(&center), 3.0, Pen::solid(theme.ink.faded(0.6), 1.0));
            }
        }
        boundaries(picture, map);
    }
    if let (Some(map), Some(truth), Some((_, shown))) = (layout.difference_map, truth, fit) {
        let remark = words::posterior_of(scene.view.class, &scene.source);
        surround(figure, picture, map);
        picture.title([words::DIFFERENCE, &remark], map.rect);
        field::difference(figure, picture, map, &shown.trace, truth);
        boundaries(picture, map);
        legend::draw_differences(figure, picture, map.rect);
    }
    legend::draw(figure, picture, layout.key, is_hatched);
}

fn fit_pen(figure: &Figure) -> Pen {
    Pen::solid(figure.theme.ink, 2.0)
}

fn bayes_pen(figure: &Figure) -> Pen {
    Pen { dash: &[4.0, 5.0], ..Pen::solid(figure.theme.ink, 1.6) }
}

fn paths(picture: &mut Picture, map: Map, paths: &[Vec<Xy>], pen: Pen) {
    for path in paths {
        picture.curve(&path.iter().map(|&at| map.linear_place(at)).collect::<Vec<_>>(), map.rect.grown(0.5, 0.5), pen);
    }
}

/// The far margin and the axes, which a small map goes without.
fn surround(figure: &Figure, picture: &mut Picture, map: Map) {
    let (outer, source) = (map.outer(), &figure.scene.source);
    picture.rect(outer.grown(1.0, 1.0), figure.theme.tint(if map.x.far == 0.0 { 0.3 } else { 0.09 }));
    picture.rect(map.rect, figure.theme.paper);
    if map.x.far == 0.0 {
        return;
    }
    for (value, label) in map.x.ticks(52.0) {
        picture.note(&label, [map.x.pixel(value), outer.bottom + 12.0], Anchor::Middle);
    }
    for (value, label) in map.y.ticks(52.0) {
        // A long label moves onto the margin, rather than off the figure.
        let overhang = (picture.size_of(&label, Font::NOTE)[0] - 24.0).clamp(0.0, map.x.far);
        picture.note(&label, [outer.left - 5.0 + overhang, map.y.pixel(value)], Anchor::End);
    }
    let names = [0, 1].map(|axis| picture.shortened(&source.feature_name(axis), Font::NOTE, map.rect.width() / 2.0));
    picture.note(&format!("{} →", names[0]), [map.rect.right, outer.bottom - map.x.far / 2.0], Anchor::End);
    picture.note(&format!("↑ {}", names[1]), [map.rect.left, outer.top + map.x.far / 2.0], Anchor::Start);
    picture.note(words::FAR_AWAY[0], [map.rect.right, outer.top + map.x.far / 2.0], Anchor::End);
}

/// Returns how many it drew.
fn points(figure: &Figure, picture: &mut Picture, map: Map, opacity: f64) -> usize {
    let sample = figure.lab.bench().sample();
    let all = figure.unadded();
    let stride = all.div_ceil(MOST_MARKERS).max(1);
    let radius = if all / stride > 500 || map.rect.width() < 250.0 { 1.6 } else { 2.3 };
    let mut drawn = 0;
    // Each class is thinned on its own, or rows whose classes take turns would lose a class.
    for class in 0..sample.classes {
        let own = (0..all).filter(|&i| usize::from(sample.y[i]) == class);
        let centers: Vec<_> = own.step_by(stride).map(|i| map.place(&sample.x.get(i))).collect();
        drawn += centers.len();
        picture.markers(centers, class, radius, figure.theme.classes[class].faded(opacity));
    }
    drawn
}

/// Each part at one standard deviation, with arms out to its handles.
fn ellipses(figure: &Figure, picture: &mut Picture, map: Map) {
    let Figure { scene, layout, theme, .. } = figure;
    for (class, parts) in shaped_parts(scene).classes.iter().enumerate().filter(|_| layout.world.is_some()) {
        for part in parts {
            let (mean, arms) = ([part.mean[0], part.mean[1]], ellipse_arms(part, &scene.view.axes));
            let outline = [ellipse(mean, arms, 72)];
            paths(picture, map, &outline, Pen::solid(theme.paper.faded(0.7), 4.5));
            paths(picture, map, &outline, Pen::solid(figure.part_color(class), 2.0));
        }
    }
    if let Some((_, [x, y])) = figure.mean_to_drag() {
        let size = picture.size_of(words::DRAG_ME, Font::NOTE);
        picture.label(words::DRAG_ME, Rect::at([x - size[0] / 2.0, y + 12.0], size), Font::NOTE, theme.ink);
    }
}
