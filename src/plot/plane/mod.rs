//! Two features: maps of the exact posterior, of one fit, and of their difference.

mod field;
mod legend;

use super::layout::{Map, shaped_parts};
use super::picture::{Pen, ellipse};
use super::{Anchor, Figure, Font, Picture, Rect, Xy};
use crate::lab::{Handle, Shown, ellipse_arms};
use crate::scene::Source;
use crate::words;

/// More points than this would hide the map.
const MOST_MARKERS: usize = 1200;

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Figure { lab, scene, layout, theme, .. } = figure;
    let Some(map) = layout.map else { return };
    let truth = lab.bench().truth().filter(|_| !scene.view.predict_first);
    let fit = layout.mapped_fit.and_then(|fit| Some((fit, lab.bench().shown(fit)?)));
    let boundaries = |picture: &mut Picture, map: Map| {
        let width = if map.rect.width() < 200.0 { 0.7 } else { 1.0 };

        if let Some((fit, shown)) = fit {
            // An edge of paper keeps it apart from a class of much the same hue.
            paths(picture, map, &shown.trace.boundary, Pen::solid(theme.paper.faded(0.6), 4.6 * width));
            paths(picture, map, &shown.trace.boundary, Pen::solid(figure.fit_color(fit), 2.4 * width));
        }
        if let Some(truth) = truth {
            paths(picture, map, &truth.trace.boundary, Pen { width: 1.6 * width, ..bayes_pen(figure) });
        }
    };

    frame(figure, picture, map);
    truth.iter().for_each(|truth| field::outputs(picture, map, &truth.trace));
    let drawn = points(figure, picture, map, 0.8);
    boundaries(picture, map);
    ellipses(figure, picture, map);
    let all = lab.bench().sample().len().saturating_sub(scene.points.len());
    let remark = if drawn < all { words::showing(drawn, all) } else { String::new() };
    match (truth, &scene.source) {
        (Some(_), _) => picture.title([words::EXACT_MAP, &remark], map.outer()),
        (_, Source::Table(_)) => picture.title([words::OWN_DATA[0], &remark], map.outer()),
        _ => picture.title(words::HIDDEN_MAP, map.outer()),
    }

    if let (Some(map), Some((fit, shown))) = (layout.fit_map, fit) {
        frame(figure, picture, map);
        picture.title([&lab.title(fit), ""], map.outer());
        field::outputs(picture, map, &shown.trace);
        if truth.is_none() {
            points(figure, picture, map, 0.5);
        }
        paths(picture, map, &shown.trace.margin, Pen::dashed(figure.fit_color(fit), 1.0));
        support(figure, picture, map, fit, shown);
        boundaries(picture, map);
    }
    if let (Some(map), Some(truth), Some((_, shown))) = (layout.difference_map, truth, fit) {
        let remark = words::posterior_of(scene.view.class, &scene.source);
        picture.title([words::DIFFERENCE, &remark], Rect { right: layout.area.right, ..map.rect });
        if !layout.is_narrow {
            ticks(picture, map);
        }
        field::difference(picture, map, &shown.trace, truth, scene.view.class);
        picture.outline(map.rect, Pen::solid(theme.tint(0.3), 1.0));
        boundaries(picture, map);
    }
    legend::draw(figure, picture, map);
}

fn bayes_pen(figure: &Figure) -> Pen {
    Pen { dash: &[4.0, 5.0], ..Pen::solid(figure.theme.ink, 1.6) }
}

fn paths(picture: &mut Picture, map: Map, paths: &[Vec<Xy>], pen: Pen) {
    for path in paths {
        picture.curve(&path.iter().map(|&at| map.linear_place(at)).collect::<Vec<_>>(), map.rect.grown(0.5, 0.5), pen);
    }
}

/// The far margin, and on a map that has one, the axes.
fn frame(figure: &Figure, picture: &mut Picture, map: Map) {
    let (outer, source) = (map.outer(), &figure.scene.source);
    picture.rect(outer, figure.theme.tint(0.09));
    picture.rect(map.rect, figure.theme.paper);
    if map.x.far == 0.0 {
        return;
    }
    ticks(picture, map);
    let names = [0, 1].map(|axis| picture.shortened(&source.feature_name(axis), Font::NOTE, map.rect.width() / 2.0));
    picture.note(&format!("{} →", names[0]), [map.rect.right, outer.bottom - map.x.far / 2.0], Anchor::End);
    picture.note(&format!("↑ {}", names[1]), [map.rect.left, outer.top + map.x.far / 2.0], Anchor::Start);
    picture.note(words::FAR_AWAY[0], [map.rect.right, outer.top + map.x.far / 2.0], Anchor::End);
}

fn ticks(picture: &mut Picture, map: Map) {
    let outer = map.outer();
    for (value, label) in map.x.ticks(52.0) {
        picture.note(&label, [map.x.pixel(value), outer.bottom + 12.0], Anchor::Middle);
    }
    for (value, label) in map.y.ticks(52.0) {
        // A long label moves onto the margin, rather than off the figure.
        let overhang = (picture.size_of(&label, Font::NOTE)[0] - 24.0).clamp(0.0, map.x.far);
        picture.note(&label, [outer.left - 5.0 + overhang, map.y.pixel(value)], Anchor::End);
    }
}

/// Returns how many it drew.
fn points(figure: &Figure, picture: &mut Picture, map: Map, opacity: f64) -> usize {
    let sample = figure.lab.bench().sample();
    let all = sample.len().saturating_sub(figure.scene.points.len());
    let chosen = (0..all).step_by(all.div_ceil(MOST_MARKERS).max(1));
    let radius = if chosen.len() > 500 || map.rect.width() < 250.0 { 1.6 } else { 2.3 };
    for class in 0..sample.classes {
        let centers =
            chosen.clone().filter(|&i| usize::from(sample.y[i]) == class).map(|i| map.place(&sample.x.get(i)));
        picture.markers(centers.collect(), class, radius, figure.theme.classes[class].faded(opacity));
    }
    chosen.len()
}

/// Each part at one standard deviation, with arms out to its handles.
fn ellipses(figure: &Figure, picture: &mut Picture, map: Map) {
    let Figure { lab, scene, layout, theme, .. } = figure;
    for (class, parts) in shaped_parts(scene).classes.iter().enumerate().filter(|_| layout.world.is_some()) {
        let color = if matches!(scene.source, Source::Pair(_)) { theme.muted } else { theme.classes[class] };
        for part in parts {
            let (mean, arms) = ([part.mean[0], part.mean[1]], ellipse_arms(part, &scene.view.axes));
            let outline = [ellipse(mean, arms, 72)];
            paths(picture, map, &outline, Pen::solid(theme.paper.faded(0.7), 4.5));
            paths(picture, map, &outline, Pen::solid(color, 2.0));
        }
    }
    let first_mean = lab.handles(layout).into_iter().find(|(handle, _)| matches!(handle, Handle::Mean { .. }));
    if let Some((_, [x, y])) = first_mean.filter(|_| figure.is_live && !lab.has_dragged) {
        let size = picture.size_of(words::DRAG_ME, Font::NOTE);
        picture.label(words::DRAG_ME, Rect::at([x - size[0] / 2.0, y + 12.0], size), Font::NOTE, theme.ink);
    }
}

/// Rings the support vectors, if the fit has any.
fn support(figure: &Figure, picture: &mut Picture, map: Map, fit: usize, shown: &Shown) {
    let kernels = shown.fit.model.kernels(figure.scene.view.class);
    let Some(kernels) = kernels.filter(|_| figure.scene.fits[fit].settings.centers().is_none()) else { return };
    for center in kernels.centers.iter().step_by(kernels.centers.len() / (MOST_MARKERS / 4) + 1) {
        picture.ring(map.place(&center), 3.0, Pen::solid(figure.fit_color(fit).faded(0.8), 1.0));
    }
}
