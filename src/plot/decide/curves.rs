//! The ROC, precision against recall, or risk against the threshold. A dot marks where each model works now.

use crate::plot::chart::{Axes, LINEAR};
use crate::plot::picture::Pen;
use crate::plot::{Anchor, Figure, Font, Picture, Rect};
use crate::results::Decided;
use crate::words::decide as words;
use engine::numeric::round;
use engine::scene::{Curve, Scene};
use engine::score::Rule;
use engine::world::World;

/// A line, and the working point on it.
struct Series {
    points: Vec<[f64; 2]>,
    now: Option<[f64; 2]>,
}

pub fn draw(figure: &Figure, picture: &mut Picture, head: Rect, square: Rect) {
    let Figure { scene, results, theme, .. } = figure;
    let curve = scene.view.curve.among(scene.classes());
    let words = words::curve(curve, scene);
    picture.title([words.title, words.remark], head);
    for (text, at, anchor) in [
        (&words.up, [square.left, square.top - 10.0], Anchor::Start),
        (&words.across, [square.center()[0], square.bottom + 27.0], Anchor::Middle),
    ] {
        picture.note(&picture.shortened(text, Font::NOTE, head.right - square.left), at, anchor);
    }

    let series = |decided: &Decided| match curve {
        Curve::Roc => roc(decided, scene.view.class),
        Curve::PrecisionRecall => precision_recall(decided, scene.view.class),
        Curve::Risk => risk(decided, scene),
    };
    let exact = results.truth().and_then(|truth| series(truth.decided.as_ref()?));
    let fits: Vec<_> =
        results.drawn().filter_map(|(fit, outcome)| Some((fit, series(outcome.decided.as_ref()?)?))).collect();

    // A poor fit's risk soars near the ends, so the axis is made for the best.
    let peak = |series: &Series| series.points.iter().map(|point| point[1]).fold(1e-9, f64::max);
    let best = exact.iter().chain(fits.iter().map(|(_, series)| series)).map(peak).reduce(f64::min);
    let top = best.filter(|_| curve == Curve::Risk).map_or(1.0, |best| round::to_digits(1.6 * best, 1));
    let axes = Axes::new(square, [[0.0, 1.0], [0.0, top]], LINEAR);
    (0..2).for_each(|axis| axes.grid(picture, axis, square.width() / 2.0, true));
    let place = |[x, y]: [f64; 2]| [axes.pixel(0, x), axes.pixel(1, y)];
    let line = |picture: &mut Picture, points: &[[f64; 2]], pen: Pen| {
        picture.curve(&points.iter().copied().map(place).collect::<Vec<_>>(), square.grown(0.5, 0.5), pen);
    };
    match (curve, scene.rule().threshold(scene.view.class)) {
        (Curve::Roc, _) => line(picture, &[[0.0; 2], [1.0; 2]], Pen::solid(theme.tint(0.3), 1.0)),
        (Curve::Risk, Some(t)) => line(picture, &[[t, 0.0], [t, top]], Pen::dashed(theme.ink, 1.0)),
        _ => {}
    }

    if let Some(d) = results.posterior().and_then(World::discriminability).filter(|_| curve == Curve::Roc) {
        picture.note(&words::discriminability(d), [square.right - 6.0, square.bottom - 11.0], Anchor::End);
    }

    let mut dots = Vec::new();
    if let Some(Series { points, now }) = exact {
        picture.exact_pens(5.0).into_iter().for_each(|pen| line(picture, &points, pen));
        dots.push((now, 6.5, theme.muted));
    }
    for (fit, Series { points, now }) in fits {
        let pen = figure.fit_pen(fit);
        let is_dimmed = figure.highlighted().is_some_and(|other| other != fit);
        let color = pen.color.faded(if is_dimmed { 0.3 } else { 1.0 });
        line(picture, &points, Pen { color, ..pen });
        dots.push((now, 4.2, color));
    }
    for (now, radius, color) in dots {
        if let Some(at) = now.map(place).filter(|&at| square.grown(1.0, 1.0).contains(at)) {
            picture.disc(at, radius + 1.3, theme.paper);
            picture.disc(at, radius, color);
        }
    }
}

fn roc(decided: &Decided, class: usize) -> Option<Series> {
    let roc = decided.roc(class)?;
    let [false_alarms, hits] = decided.alarms(class);
    Some(Series {
        points: roc.points.clone(),
        now: Some([false_alarms / (1.0 - roc.prevalence), hits / roc.prevalence]),
    })
}

fn precision_recall(decided: &Decided, class: usize) -> Option<Series> {
    let prevalence = decided.roc(class)?.prevalence;
    let convert = |[false_rate, recall]: [f64; 2]| {
        [recall, prevalence * recall / (prevalence * recall + (1.0 - prevalence) * false_rate)]
    };
    let Series { points: rates, now } = roc(decided, class)?;
    let mut points = Vec::new();
    for step in rates.windows(2) {
        // What is straight in an ROC is bent here (Davis and Goadrich, 2006).
        let pieces = (100.0 * (step[1][1] - step[0][1])) as u32 + 1;
        let along = |piece: u32, axis: usize| {
            step[0][axis] + (step[1][axis] - step[0][axis]) * f64::from(piece) / f64::from(pieces)
        };
        points.extend((1..=pieces).map(|piece| convert([along(piece, 0), along(piece, 1)])));
    }
    Some(Series { points, now: now.map(convert) })
}

/// At each threshold, the risk under the losses that a drag to there would set, without "don't know".
fn risk(decided: &Decided, scene: &Scene) -> Option<Series> {
    let class = scene.view.class;
    let rule = Rule { loss: scene.decision.table(2) };
    let when_right: f64 = (0..2).map(|k| rule.loss[k][k] * decided.confusion[k].iter().sum::<f64>()).sum();
    let point = |&(t, errors): &(f64, [f64; 2])| {
        let regrets = rule.regrets_at(1, t);
        [if class == 1 { t } else { 1.0 - t }, when_right + regrets[0] * errors[0] + regrets[1] * errors[1]]
    };
    let now = rule.threshold(class).filter(|_| scene.decision.reject.is_none()).map(|t| [t, decided.risk]);
    Some(Series { points: decided.curves.errors.iter().map(point).collect(), now })
}
