//! Two features: maps of the exact posterior, of the fits, and of one fit's difference from it.

mod field;
mod legend;

use super::layout::{Arrangement, Map, Maps, shaped_components};
use super::picture::{Pen, ellipse};
use super::{Anchor, Figure, Font, Picture, Rect};
use crate::handle::{ellipse_arms, is_crowded};
use crate::results::{Outcome, Path, Trace};
use crate::words;
use engine::scene::{Overlay, Panel, Source};

/// More points than this would hide the map.
const MOST_MARKERS: usize = 1200;
/// More than this on all the maps together would slow a drag.
const MOST_MARKERS_IN_ALL: usize = 3100;

type Plane<'a> = Figure<'a, &'a Maps>;

pub fn draw(figure: &Plane, picture: &mut Picture) {
    let mut is_hatched = draw_main(figure, picture);
    for &(fit, map) in &figure.space.fits {
        is_hatched |= draw_fit(figure, picture, fit, map);
    }
    draw_difference(figure, picture);
    legend::draw_threshold(figure, picture);
    legend::draw(figure, picture, figure.space.key, is_hatched);
}

/// Like the next two, it returns whether any of the map is hatched.
fn fill(figure: &Plane, picture: &mut Picture, map: Map, trace: &Trace) -> bool {
    if figure.scene.view.is_deciding() {
        field::choices(figure, picture, map, trace);
        return false;
    }
    field::outputs(picture, map, trace)
}

fn draw_main(figure: &Plane, picture: &mut Picture) -> bool {
    let Figure { results, scene, space, .. } = figure;
    let map = space.main;
    surround(figure, picture, map);
    let is_hatched = results.truth().is_some_and(|truth| fill(figure, picture, map, &truth.trace));
    let all = figure.sampled_points();
    let drawn = points(figure, picture, map, all);
    boundaries(figure, picture, map, space.chosen().map(|(fit, _)| fit));
    other_boundaries(figure, picture, map);
    if space.arrangement != Arrangement::Enlarged {
        selected_kernel(figure, picture, map);
    }
    ellipses(figure, picture, map);
    let remark = if drawn < all { words::showing(drawn, all) } else { String::new() };
    match (results.truth(), &scene.source) {
        (Some(_), _) if scene.view.is_deciding() => picture.title([words::decide::EXACT_MAP, &remark], map.outer()),
        (Some(_), _) => picture.title([words::EXACT_MAP, &remark], map.outer()),
        (_, Source::Table(_)) => picture.title([words::OWN_DATA[0], &remark], map.outer()),
        _ => picture.title(words::HIDDEN_MAP, map.outer()),
    }
    is_hatched
}

fn draw_fit(figure: &Plane, picture: &mut Picture, fit: usize, map: Map) -> bool {
    let Figure { results, scene, space, theme, .. } = figure;
    let is_enlarged = space.arrangement == Arrangement::Enlarged;
    if space.arrangement == Arrangement::SideBySide && figure.cues.highlighted == Some(fit) {
        picture.outline(map.outer().grown(2.0, 2.0), Pen::solid(figure.fit_pen(fit).color, 2.0));
    }
    surround(figure, picture, map);
    picture.title(
        [&results.title(fit), if is_enlarged && figure.cues.is_on_screen { words::GO_BACK } else { "" }],
        map.outer(),
    );
    if results.absence(fit).is_some() {
        picture.note(words::NO_OUTPUTS, map.rect.center(), Anchor::Middle);
    }
    let Some(outcome) = results.outcome(fit) else { return false };
    let is_hatched = fill(figure, picture, map, &outcome.trace);
    if results.is_stale(fit) {
        picture.rect(map.rect, theme.paper.faded(0.6));
    }
    if map.x.far > 0.0 {
        points(figure, picture, map, results.sample().len());
    }
    if space.chosen().is_some() {
        paths(picture, map, &outcome.trace.margin, Pen::solid(theme.ink.faded(0.45), 1.0));
        for support in figure.support_vectors(fit, scene.view.class).iter() {
            for center in support.iter().step_by(support.len() / (MOST_MARKERS / 4) + 1) {
                picture.ring(map.place(&center), 3.0, Pen::solid(theme.ink.faded(0.6), 1.0));
            }
        }
    }
    if let Some(ghost) = figure.ghost(fit) {
        paths(picture, map, &ghost.boundary, fit_pen(figure).ghost());
    }
    boundaries(figure, picture, map, Some(fit));
    if is_enlarged {
        other_boundaries(figure, picture, map);
        selected_kernel(figure, picture, map);
    }
    is_hatched
}

/// Each point as a marker whose area is the selected kernel's value there.
fn selected_kernel(figure: &Plane, picture: &mut Picture, map: Map) {
    const FULL_RADIUS: f64 = 7.0;
    let Some(kernel) = figure.selected_kernel() else { return };
    for (x, class, value) in kernel.values(figure.results.sample()).into_iter().filter(|&(_, _, value)| value > 0.02) {
        let radius = FULL_RADIUS * value.sqrt();
        picture.markers(vec![map.place(&x)], class, radius + 1.0, figure.theme.paper);
        picture.markers(vec![map.place(&x)], class, radius, figure.theme.classes[class]);
    }
    picture.cross(map.place(&kernel.center), 4.0);
    let text = words::shown_by_area(&kernel.name);
    let size = picture.size_of(&text, Font::LABEL);
    picture.label(&text, Rect::at([map.rect.left + 6.0, map.rect.top + 4.0], size), Font::LABEL, figure.theme.ink);
}

fn draw_difference(figure: &Plane, picture: &mut Picture) -> Option<()> {
    let Figure { results, scene, space, .. } = figure;
    let (fit, _) = space.chosen()?;
    let map = space.difference?;
    let (outcome, truth) = results.outcome(fit).zip(results.truth())?;
    surround(figure, picture, map);
    picture.title([words::DIFFERENCE, &words::posterior_of(scene.view.class, &scene.source)], map.rect);
    field::difference(figure, picture, map, &outcome.trace, truth);
    boundaries(figure, picture, map, Some(fit));
    legend::draw_differences(figure, picture, map.rect);
    Some(())
}

/// The exact boundary as a band, and a fit's over it.
fn boundaries(figure: &Plane, picture: &mut Picture, map: Map, fit: Option<usize>) {
    let thinned = |pen: Pen| Pen { width: pen.width * if is_small(map) { 0.65 } else { 1.0 }, ..pen };
    if let Some(truth) = figure.results.truth() {
        if let Some(training) = &truth.training {
            paths(picture, map, &training.boundary, thinned(training_pen(figure)));
        }
        paths(picture, map, &truth.trace.boundary, thinned(bayes_pen(figure)));
    }
    if let Some(outcome) = fit.and_then(|fit| figure.results.outcome(fit)) {
        paths(picture, map, &outcome.trace.boundary, thinned(fit_pen(figure)));
    }
}

/// The fits whose boundaries share a map that is not theirs: all of them, or the one whose row is under the pointer.
fn guests<'a>(figure: &'a Plane) -> impl Iterator<Item = (usize, &'a Outcome)> {
    let shows_all = figure.scene.view.overlays.contains(&Overlay::AllBoundaries);
    let chosen = figure.space.chosen().map(|(fit, _)| fit);
    figure
        .results
        .drawn()
        .filter(move |&(fit, _)| Some(fit) != chosen && (shows_all || figure.cues.highlighted == Some(fit)))
}

fn other_boundaries(figure: &Plane, picture: &mut Picture, map: Map) {
    guests(figure).for_each(|(fit, outcome)| paths(picture, map, &outcome.trace.boundary, figure.fit_pen(fit)));
}

fn is_small(map: Map) -> bool {
    map.rect.width() < 280.0
}

fn fit_pen(figure: &Plane) -> Pen {
    Pen::solid(figure.theme.ink, 1.8)
}

fn training_pen(figure: &Plane) -> Pen {
    Pen { width: 2.8, ..bayes_pen(figure) }
}

fn bayes_pen(figure: &Plane) -> Pen {
    Pen::solid(figure.theme.muted.faded(0.5), 6.5)
}

fn paths(picture: &mut Picture, map: Map, paths: &[Path], pen: Pen) {
    for path in paths {
        picture.curve(&path.iter().map(|&at| map.linear_place(at)).collect::<Vec<_>>(), map.rect.grown(0.5, 0.5), pen);
    }
}

/// The far margin and the axes, as far as the map has them.
fn surround(figure: &Plane, picture: &mut Picture, map: Map) {
    let outer = map.outer();
    let source = &figure.scene.source;
    picture.rect(outer.grown(1.0, 1.0), figure.theme.tint(if map.x.far == 0.0 { 0.3 } else { 0.09 }));
    picture.rect(map.rect, figure.theme.paper);
    for (value, label) in map.x.ticks(52.0).into_iter().filter(|_| map.has_ticks[0]) {
        picture.note(&label, [map.x.pixel(value), outer.bottom + 12.0], Anchor::Middle);
    }
    for (value, label) in map.y.ticks(52.0).into_iter().filter(|_| map.has_ticks[1]) {
        // A long label moves onto the margin, rather than off the figure.
        let overhang = (picture.size_of(&label, Font::NOTE)[0] - 24.0).clamp(0.0, map.x.far);
        picture.note(&label, [outer.left - 5.0 + overhang, map.y.pixel(value)], Anchor::End);
    }
    if map.x.far < Font::NOTE.size {
        return;
    }
    let names = [0, 1].map(|axis| picture.shortened(source.feature_name(axis), Font::NOTE, map.rect.width() / 2.0));
    picture.note(&format!("{} →", names[0]), [map.rect.right, outer.bottom - map.x.far / 2.0], Anchor::End);
    picture.note(&format!("↑ {}", names[1]), [map.rect.left, outer.top + map.x.far / 2.0], Anchor::Start);
    picture.note(words::FAR_AWAY[0], [map.rect.right, outer.top + map.x.far / 2.0], Anchor::End);
}

/// Draws the sample's first `count` points, or an even share of them, and returns how many.
fn points(figure: &Plane, picture: &mut Picture, map: Map, count: usize) -> usize {
    let sample = figure.results.sample();
    let sampled = figure.sampled_points();
    let most = MOST_MARKERS.min(MOST_MARKERS_IN_ALL / (figure.space.fits.len() + 1));
    let stride = sampled.div_ceil(most).max(1);
    let radius = if sampled / stride > 500 || is_small(map) { 1.6 } else { 2.3 };
    let mut drawn = 0;
    // Each class is thinned on its own, or rows whose classes take turns would lose a class.
    for class in 0..sample.classes {
        let is_own = |&i: &usize| usize::from(sample.y[i]) == class;
        let own = (0..sampled).filter(is_own).step_by(stride).chain((sampled..count).filter(is_own));
        let centers: Vec<_> = own.clone().map(|i| map.place(&sample.x.get(i))).collect();
        let flipped = own.zip(centers.clone()).filter(|(i, _)| figure.results.flipped().binary_search(i).is_ok());
        drawn += centers.len();
        picture.markers(centers, class, radius, figure.theme.classes[class].faded(0.8));
        flipped.for_each(|(_, at)| picture.cross(at, radius + 0.6));
    }
    drawn
}

/// Each component at one standard deviation, with arms out to its handles.
fn ellipses(figure: &Plane, picture: &mut Picture, map: Map) {
    let Figure { scene, theme, .. } = figure;
    let is_shown = scene.view.panels.contains(&Panel::World) && !is_crowded(scene);
    for (class, components) in shaped_components(scene).classes.iter().enumerate().filter(|_| is_shown) {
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
