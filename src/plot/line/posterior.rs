//! One row of the posterior panel: the exact answer as a broad band, and each fit over it.

use super::{Line, bayes_boundaries, choices, curve, grid, kernels, rails};
use crate::handle::Handle;
use crate::plot::labels::{Labels, beside};
use crate::plot::layout::Row;
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Figure, Font, Picture, Rect, Xy};
use crate::results::{STYLES, Trace};
use crate::words;
use engine::scene::{Overlay, Panel};
use engine::score::empirical;

/// How far across each style of fit likes its label.
const LABEL_HOMES: [f64; STYLES] =
    [0.46, 0.3, 0.8, 0.88, 0.5, 0.3, 0.7, 0.2, 0.6, 0.75, 0.36, 0.14, 0.66, 0.4, 0.84, 0.25];

pub fn draw(figure: &Line, picture: &mut Picture, row: &Row) {
    let Figure { results, scene, space, theme, .. } = figure;
    let inner = row.rect.grown(-space.x.far, 0.0);
    backdrop(figure, picture, row);
    let mut labels = Labels::within(inner);
    let boundaries = bayes_boundaries(figure, picture, inner);
    for &x in &boundaries {
        labels.avoid_rule(Rect { left: x, right: x, ..inner });
    }
    for y in [0.0, 0.5, 1.0].map(|level| row.y.linear_pixel(level)) {
        labels.avoid_rule(Rect { top: y, bottom: y, ..inner });
    }
    if let Some(at) = Handle::of_decision(scene).and_then(|handle| space.place(handle, scene)) {
        labels.avoid(Rect::around(at, 10.0, 10.0));
    }
    let mut named = Vec::new();

    if let Some(class) = row.class.filter(|_| scene.view.overlays.contains(&Overlay::Targets)) {
        named.push((words::TARGETS.into(), theme.muted, rails::draw_targets(figure, picture, row, class), 0.3));
    }
    // The other classes that share the row.
    let is_shared = row.class.is_some() && scene.view.overlays.contains(&Overlay::AllClasses);
    let others: Vec<_> = (0..scene.classes()).filter(|&class| is_shared && Some(class) != row.class).collect();
    let exact = results.truth().map(|truth| trace_curve(figure, &truth.trace, row.class, row));
    let deciding = row.class.filter(|_| scene.view.is_deciding());
    let levels = deciding.map_or(Vec::new(), |class| choices::draw_levels(figure, picture, row, class));
    if let Some(truth) = results.truth() {
        let width = if row.rect.height() < 150.0 { 5.0 } else { 7.0 };
        if let Some(training) = truth.training.as_ref().filter(|_| row.class.is_some()) {
            let band = trace_curve(figure, training, row.class, row);
            picture.exact_pens(0.4 * width).into_iter().for_each(|pen| picture.curve(&band, inner, pen));
            named.push((words::TRAINING.into(), theme.muted, band, 0.6));
        }
        for class in others.iter().map(|&class| Some(class)).chain([row.class]) {
            let band = trace_curve(figure, &truth.trace, class, row);
            let (name, color, tint, home) = match class.filter(|_| is_shared) {
                Some(class) => (scene.source.class_name(class), theme.classes[class], 0.35, peak_place(&band)),
                None => (words::EXACT.into(), theme.ink, 0.0, 0.2),
            };
            for pen in picture.exact_pens(width) {
                picture.curve(&band, inner, Pen { color: pen.color.towards(color, tint), ..pen });
            }
            named.push((name, color, band, home));
        }
    }
    if let Some(class) = row.class {
        kernels::draw_margin(figure, picture, row, class, &mut labels);

        if scene.view.overlays.contains(&Overlay::WeightedKernels) {
            kernels::draw_weighted(figure, picture, row, class);
        }
        if results.world().is_none() {
            frequencies(figure, picture, row, class);
        }
        rails::draw(figure, picture, row, class, &mut labels);
    }

    let highlighted = figure.highlighted();
    let first_fit = named.len();
    for (fit, outcome) in results.drawn() {
        let mut pen = figure.fit_pen(fit);
        let curve_of = |class: Option<usize>| {
            let mut line = trace_curve(figure, &outcome.trace, class, row);
            // A gap wherever the model has nothing to say.
            let gaps = line.iter_mut().zip(outcome.trace.at.iter()).filter(|(_, x)| !outcome.fit.model.covers(*x));
            gaps.for_each(|(point, _)| point[1] = f64::NAN);
            line
        };
        let line = curve_of(row.class);
        if highlighted == Some(fit) {
            pen.width = 3.2;
            let mut whole = trace_curve(figure, &outcome.trace, row.class, row);
            whole.retain(|point| !point[1].is_nan());
            exact.iter().for_each(|exact| picture.band(&whole, exact, inner, pen.color.faded(0.16)));
        } else if highlighted.is_some() {
            pen.color = pen.color.faded(0.3);
        }
        if let Some(ghost) = figure.ghost(fit) {
            picture.curve(&trace_curve(figure, ghost, row.class, row), inner, pen.ghost());
        }
        picture.curve(&line, inner, pen);
        // Of two classes, the other's output is little more than this one's upside down.
        let other = if others.len() == 1 && highlighted != Some(fit) { pen.ghost() } else { pen };
        others.iter().for_each(|&class| picture.curve(&curve_of(Some(class)), inner, other));
        // On a narrow screen the longer name would cover curves, and the fit's notice says the same.
        let title = if shows_shares(figure, &outcome.trace) && !figure.layout.is_narrow {
            words::decide::share(&results.title(fit))
        } else {
            results.title(fit)
        };
        named.push((title, pen.color, line, LABEL_HOMES[results.style(fit)]));
    }
    if row.class == Some(scene.view.class)
        && let Some((name, color, line)) = kernels::draw_selected(figure, picture, row)
    {
        let peak = line[line.len() / 2][0];
        named.push((name, color, line, (peak - inner.left) / inner.width()));
    }
    if row.class == Some(scene.view.class) && (space.is_sketching || !scene.view.sketch.is_empty()) {
        let mut line = scene.view.knots();
        line.iter_mut().for_each(|[x, p]| (*x, *p) = (space.x.linear_pixel(*x), row.y.linear_pixel(*p)));
        picture.curve(&line, inner, Pen::solid(theme.ink, 2.0));
        named.push((words::SKETCH.into(), theme.ink, line, 0.2));
    }

    named.iter().for_each(|(_, _, line, _)| labels.avoid_curve(line));
    choices::name_levels(picture, &levels, inner, &mut labels);
    for ((fit, _), (_, _, line, _)) in results.drawn().zip(&named[first_fit..]) {
        mark_escapes(figure, picture, row, fit, line, &mut labels);
    }
    // With a row for each class, one set of names serves them all. A small row they would bury, and the scores name its curves.
    let is_small = figure.layout.is_narrow && inner.height() < 90.0 && scene.view.panels.contains(&Panel::Scores);
    for (name, color, line, home) in named.iter().filter(|_| row.class == Some(scene.view.class) && !is_small) {
        labels.place_on(picture, name, *color, line, *home);
    }
    // In Decide the names of the mistakes have taken its place under the world.
    if let Some(&x) =
        boundaries.first().filter(|_| deciding == Some(scene.view.class) && scene.decision.reject.is_none())
    {
        let size = picture.size_of(words::BAYES_BOUNDARY, Font::NOTE);
        let places = [0.93, 0.07, 0.82, 0.18].map(|level| beside([x, row.y.linear_pixel(level)], size, 5.0));
        labels.place_if_clear(picture, words::BAYES_BOUNDARY, Font::NOTE, theme.muted, places.as_flattened());
    }
}

/// The title, the far zones, the grid and the numbers up the side.
fn backdrop(figure: &Line, picture: &mut Picture, row: &Row) {
    let Figure { scene, layout, space, theme, .. } = figure;
    let rect = row.rect;
    let far = space.x.far;
    let above_threshold = words::decide::above_threshold(&scene.source.class_name(scene.view.class));
    let remark = match figure.results.world() {
        _ if space.is_sketching => words::SKETCH_HINT,
        _ if !figure.results.flipped().is_empty() && rails::is_dense(figure) => words::FLIPPED_DENSE_HINT,
        _ if !figure.results.flipped().is_empty() => words::FLIPPED_HINT,
        _ if Handle::of_decision(scene).is_some() && scene.decision.reject.is_none() => &above_threshold,
        _ if scene.view.is_deciding() => words::decide::LEAST_LOSS,
        None => words::NO_TRUTH_HINT,
        Some(_) if layout.is_narrow && scene.view.adds_points() => words::TAP_HINT,
        Some(_) if scene.fits.is_empty() => words::EXACT_HINT,
        Some(_) if scene.is_infinite() => words::INFINITE_HINT,
        Some(_) => words::POSTERIOR_HINT,
    };
    let is_first = space.rows[0].rect == rect;
    let has_remark = if space.is_sketching { row.class == Some(scene.view.class) } else { is_first };
    let titled = if scene.classes() > 2 { Rect { top: rect.top + 4.0, ..rect } } else { rect };
    let title = |class| match scene.view.overlays.contains(&Overlay::AllClasses) {
        true => words::posteriors(&scene.source),
        false => words::posterior_of(class, &scene.source),
    };
    match row.class.map(title) {
        Some(title) => picture.title([&title, if has_remark { remark } else { "" }], titled),
        None => picture.title(words::SUM, titled),
    }

    let zones = [rect.left, rect.right - far].map(|left| Rect::at([left, rect.top], [far, rect.height()]));
    zones.iter().for_each(|&zone| picture.rect(zone, theme.tint(0.09)));
    grid(figure, picture, rect);
    let [low, high] = row.y.domain;
    let spacing = match row.class {
        _ if high - low > 2.0 => 50.0,
        Some(_) if rect.height() < 110.0 => row.y.range[0] - row.y.range[1],
        _ => (row.y.range[0] - row.y.range[1]) / 2.0,
    };
    for (value, label) in row.y.ticks(spacing) {
        let y = row.y.pixel(value).floor() + 0.5;
        picture.line(&[[rect.left, y], [rect.right, y]], Pen::solid(theme.tint(0.24), 1.0));
        picture.note(&label, [rect.left - if label.chars().count() > 4 { 1.0 } else { 8.0 }, y], Anchor::End);
    }
    for zone in zones.iter().filter(|_| is_first && far > 0.0) {
        let text = words::FAR_AWAY[usize::from(far < 60.0)];
        picture
            .rect(Rect::around(zone.center(), picture.size_of(text, Font::NOTE)[0] / 2.0 + 3.0, 8.0), theme.tint(0.09));
        picture.note(text, zone.center(), Anchor::Middle);
    }
}

/// Decide holds an output's share of their sum against the threshold, so that is what it draws.
fn shows_shares(figure: &Line, trace: &Trace) -> bool {
    figure.scene.view.is_deciding() && !trace.sums_to_one()
}

/// A class's output or, without a class, the sum of the outputs.
fn trace_curve(figure: &Line, trace: &Trace, class: Option<usize>, row: &Row) -> Vec<Xy> {
    let totals = empirical::totals(&trace.outputs);
    let share = |(output, &total): (&f64, &f64)| if total > 0.0 { output / total } else { f64::NAN };
    let values = match class {
        Some(class) if shows_shares(figure, trace) => &trace.outputs[class].iter().zip(&totals).map(share).collect(),
        Some(class) => &trace.outputs[class],
        None => &totals,
    };
    curve(figure, &trace.at.columns[0], values, row.y)
}

/// How far along a curve its highest point lies, kept off the ends.
fn peak_place(curve: &[Xy]) -> f64 {
    let highest = (0..curve.len()).min_by(|&a, &b| curve[a][1].total_cmp(&curve[b][1])).unwrap_or(0);
    (highest as f64 / curve.len() as f64).clamp(0.15, 0.85)
}

/// Says how far a curve goes, above the plot and below it.
fn mark_escapes(figure: &Line, picture: &mut Picture, row: &Row, fit: usize, line: &[Xy], labels: &mut Labels) {
    for (outward, edge) in [(-1.0, row.rect.top), (1.0, row.rect.bottom)] {
        let beyond = |i: usize| (line[i][1] - edge) * outward;
        let outside = (0..line.len()).filter(|&i| beyond(i) > 0.0);
        let Some(peak) = outside.reduce(|peak, i| if beyond(i) > beyond(peak) { i } else { peak }) else { continue };
        let text = words::reaches(row.y.linear_value(line[peak][1]), figure.layout.is_narrow);
        let size = picture.size_of(&text, Font::NOTE);
        let is_inside = |&i: &usize| beyond(i) <= 0.0;
        let exits = [((peak..line.len()).find(is_inside), 1), ((0..peak).rfind(is_inside), 0), (Some(peak), 0)];
        let mut places = Vec::new();
        for depth in [10.0, 27.0, 52.0, 70.0] {
            for gap in [10.0, 30.0, size[0]] {
                for (exit, outer_side) in exits {
                    let Some(exit) = exit else { continue };
                    let sides = beside([line[exit][0], edge - outward * depth], size, gap);
                    places.extend_from_slice(&[sides[outer_side], sides[1 - outer_side]]);
                }
            }
        }
        labels.place_first(picture, &text, Font::NOTE, figure.fit_color(fit), &places);
    }
}

/// Where there is no exact posterior: the class's share of the points in each bin, with its interval.
fn frequencies(figure: &Line, picture: &mut Picture, row: &Row, class: usize) {
    let sample = figure.results.sample();
    let x = figure.space.x;
    let bins = (sample.len().isqrt()).clamp(4, 18);
    let counts = empirical::counts(sample, x.domain, bins);
    for (bin, total) in empirical::totals(&counts).into_iter().enumerate().filter(|&(_, total)| total > 0.0) {
        let x = x.range[0] + (x.range[1] - x.range[0]) * (bin as f64 + 0.5) / bins as f64;
        let ends = empirical::interval(counts[class][bin], total).map(|end| [x, row.y.pixel(end)]);
        picture.line(&ends, Pen::solid(figure.theme.exact, 3.0));
        picture.disc([x, row.y.pixel(counts[class][bin] / total)], 4.0, figure.theme.muted);
    }
}
