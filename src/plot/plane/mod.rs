//! Two features: maps of the exact posterior, of one fit, and of their difference.

mod field;
mod legend;

use super::layout::{FitMaps, Map, Maps, shaped_components};
use super::picture::{Pen, ellipse};
use super::{Anchor, Figure, Font, Picture, Rect};
use crate::handle::ellipse_arms;
use crate::results::{Path, Trace};
use crate::words;
use engine::scene::{Panel, Source};

/// More points than this would hide the map.
const MOST_MARKERS: usize = 1200;

type Plane<'a> = Figure<'a, &'a Maps>;

pub fn draw(figure: &Plane, picture: &mut Picture) {
    let Figure { results, scene, space, theme, .. } = figure;
    let map = space.main;
    let truth = figure.results.truth();
    let fit = space.fit.and_then(|maps| Some((maps, results.outcome(maps.fit)?)));
    let boundaries = |picture: &mut Picture, map: Map| {
        let width = if map.x.far == 0.0 { 0.7 } else { 1.0 };
        if let Some((_, outcome)) = fit {
            paths(picture, map, &outcome.trace.boundary, Pen { width: 2.0 * width, ..fit_pen(figure) });
        }
        if let Some(truth) = truth {
            if let Some(training) = &truth.training {
                paths(picture, map, &training.boundary, training_pen(figure));
            }
            paths(picture, map, &truth.trace.boundary, Pen { width: 1.6 * width, ..bayes_pen(figure) });
        }
    };

    let fill = |picture: &mut Picture, map: Map, trace: &Trace| {
        if scene.view.is_deciding() {
            field::choices(figure, picture, map, trace);
        }
        !scene.view.is_deciding() && field::outputs(picture, map, trace)
    };

    surround(figure, picture, map);
    let mut is_hatched = truth.is_some_and(|truth| fill(picture, map, &truth.trace));
    let drawn = points(figure, picture, map, 0.8);
    boundaries(picture, map);
    ellipses(figure, picture, map);
    let all = figure.sampled_points();
    let remark = if drawn < all { words::showing(drawn, all) } else { String::new() };
    match (truth, &scene.source) {
        (Some(_), _) if scene.view.is_deciding() => picture.title([words::decide::EXACT_MAP, &remark], map.outer()),
        (Some(_), _) => picture.title([words::EXACT_MAP, &remark], map.outer()),
        (_, Source::Table(_)) => picture.title([words::OWN_DATA[0], &remark], map.outer()),
        _ => picture.title(words::HIDDEN_MAP, map.outer()),
    }

    if let Some((FitMaps { fit, outputs: map, .. }, outcome)) = fit {
        surround(figure, picture, map);
        picture.title([&results.title(fit), ""], map.outer());
        is_hatched |= fill(picture, map, &outcome.trace);
        if truth.is_none() {
            points(figure, picture, map, 0.5);
        }
        paths(picture, map, &outcome.trace.margin, Pen::solid(theme.ink.faded(0.45), 1.0));
        if let Some(support) = figure.support_vectors(fit, scene.view.class) {
            for center in support.iter().step_by(support.len() / (MOST_MARKERS / 4) + 1) {
                picture.ring(map.place(&center), 3.0, Pen::solid(theme.ink.faded(0.6), 1.0));
            }
        }
        boundaries(picture, map);
    }
    if let (Some((FitMaps { difference: Some(map), .. }, outcome)), Some(truth)) = (fit, truth) {
        let remark = words::posterior_of(scene.view.class, &scene.source);
        surround(figure, picture, map);
        picture.title([words::DIFFERENCE, &remark], map.rect);
        field::difference(figure, picture, map, &outcome.trace, truth);
        boundaries(picture, map);
        legend::draw_differences(figure, picture, map.rect);
    }
    legend::draw_threshold(figure, picture);
    legend::draw(figure, picture, space.key, is_hatched);
}

fn fit_pen(figure: &Plane) -> Pen {
    Pen::solid(figure.theme.ink, 2.0)
}

fn training_pen(figure: &Plane) -> Pen {
    Pen::solid(figure.theme.muted.faded(0.55), 3.0)
}

fn bayes_pen(figure: &Plane) -> Pen {
    Pen { dash: &[4.0, 5.0], ..Pen::solid(figure.theme.ink, 1.6) }
}

fn paths(picture: &mut Picture, map: Map, paths: &[Path], pen: Pen) {
    for path in paths {
        picture.curve(&path.iter().map(|&at| map.linear_place(at)).collect::<Vec<_>>(), map.rect.grown(0.5, 0.5), pen);
    }
}

/// The far margin and the axes, which a small map goes without.
fn surround(figure: &Plane, picture: &mut Picture, map: Map) {
    let outer = map.outer();
    let source = &figure.scene.source;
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
    let names = [0, 1].map(|axis| picture.shortened(source.feature_name(axis), Font::NOTE, map.rect.width() / 2.0));
    picture.note(&format!("{} →", names[0]), [map.rect.right, outer.bottom - map.x.far / 2.0], Anchor::End);
    picture.note(&format!("↑ {}", names[1]), [map.rect.left, outer.top + map.x.far / 2.0], Anchor::Start);
    picture.note(words::FAR_AWAY[0], [map.rect.right, outer.top + map.x.far / 2.0], Anchor::End);
}

/// Returns how many it drew.
fn points(figure: &Plane, picture: &mut Picture, map: Map, opacity: f64) -> usize {
    let sample = figure.results.sample();
    let all = figure.sampled_points();
    let stride = all.div_ceil(MOST_MARKERS).max(1);
    let radius = if all / stride > 500 || map.rect.width() < 250.0 { 1.6 } else { 2.3 };
    let mut drawn = 0;
    // Each class is thinned on its own, or rows whose classes take turns would lose a class.
    for class in 0..sample.classes {
        let own = (0..all).filter(|&i| usize::from(sample.y[i]) == class);
        let own = own.step_by(stride);
        let centers: Vec<_> = own.clone().map(|i| map.place(&sample.x.get(i))).collect();
        let flipped = own.zip(centers.clone()).filter(|(i, _)| figure.results.flipped().binary_search(i).is_ok());
        drawn += centers.len();
        picture.markers(centers, class, radius, figure.theme.classes[class].faded(opacity));
        flipped.for_each(|(_, at)| picture.cross(at, radius + 0.6));
    }
    drawn
}

/// Each component at one standard deviation, with arms out to its handles.
fn ellipses(figure: &Plane, picture: &mut Picture, map: Map) {
    let Figure { scene, theme, .. } = figure;
    for (class, components) in
        shaped_components(scene).classes.iter().enumerate().filter(|_| scene.view.panels.contains(&Panel::World))
    {
        for component in components {
            let mean = [component.mean[0], component.mean[1]];
            let arms = ellipse_arms(component, &scene.view.axes);
            let outline = [ellipse(mean, arms, 72)];
            paths(picture, map, &outline, Pen::solid(theme.paper.faded(0.7), 4.5));
            paths(picture, map, &outline, Pen::solid(figure.component_color(class), 2.0));
        }
    }
    if let Some((_, [x, y])) = figure.mean_to_drag() {
        let size = picture.size_of(words::DRAG_ME, Font::NOTE);
        picture.label(words::DRAG_ME, Rect::at([x - size[0] / 2.0, y + 12.0], size), Font::NOTE, theme.ink);
    }
}
