//! An experiment's findings, in one of four forms.

mod axes;
mod glyph;
mod reliability;
mod room;

pub use axes::{Axes, LINEAR};
pub use room::Room;

use super::key::Key;
use super::labels::Labels;
use super::picture::Pen;
use super::{Anchor, DASHES, Figure, Font, Picture, Rect};
use crate::words::charts::{self, Glyph};
use engine::experiment::{Finding, Findings, Role, Series};
use engine::numeric::{round, vector};
use engine::scene::{Experiment, Measure, Scene};

/// Room for the numbers left of a plot.
const MARGIN: f64 = 44.0;
const BAR_ROW: f64 = 50.0;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// A stacked bar for each row.
    Bars,
    /// A small plot for each row.
    Multiples,
    /// A reliability diagram for each fit.
    Diagrams,
    /// All rows on one pair of axes.
    Curves,
}

impl Form {
    fn of(experiment: Experiment, scene: &Scene) -> Self {
        match experiment {
            Experiment::LearningCurves | Experiment::Race => Form::Curves,
            Experiment::Reliability => Form::Diagrams,
            Experiment::ManySamples if scene.features() == 1 => Form::Multiples,
            _ => Form::Bars,
        }
    }

    fn natural_height(self, rows: usize, width: f64) -> f64 {
        let across = (width / 170.0).max(2.0) as usize;
        let down = rows.div_ceil(across);
        100.0
            + match self {
                Form::Bars => BAR_ROW * rows as f64 + if width < 460.0 { 18.0 } else { 0.0 },
                Form::Multiples => down as f64 * (width / rows.div_ceil(down) as f64).min(280.0),
                Form::Diagrams => 40.0 + down as f64 * ((width / rows.div_ceil(down) as f64).min(260.0) + 50.0),
                Form::Curves => 310.0,
            }
    }
}

/// How many small plots go side by side, for each to be as large as it can.
fn columns(plots: usize, body: Rect) -> usize {
    let side = |across: usize| f64::min(body.width() / across as f64, body.height() / plots.div_ceil(across) as f64);
    (1..=plots).fold(1, |best, across| if side(across) > side(best) { across } else { best })
}

fn pen(picture: &Picture, row: &Finding) -> Pen {
    Pen { dash: DASHES[row.style], ..Pen::solid(picture.theme.fits[row.style], 2.2) }
}

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Figure { results, scene, theme, .. } = figure;
    let (Some(room), Some(name)) = (figure.layout.chart, results.chosen_experiment()) else { return };
    let form = Form::of(name, scene);
    let words = charts::of(name, form == Form::Bars, scene);
    let inset = if room.width() < 420.0 || room.left > 0.0 { 14.0 } else { 48.0 };
    let head = Rect { left: room.left + inset, top: room.top + 34.0, right: room.right - 8.0, ..room };
    let [title, remark] = words.title;
    let of_class = format!("{title}: {}", scene.source.class_name(scene.view.class));
    let is_plain = scene.classes() == 2 && scene.view.class == 1 && results.world().is_some();
    picture.title([if is_plain { title } else { &of_class }, remark], head);
    let Some(findings) = results.findings() else { return };

    let mut key = Key::within(Rect { top: head.top - 3.0, ..head });
    for row in findings.rows.iter().filter(|_| name == Experiment::Race) {
        let pen = pen(picture, row);
        key.line(picture, pen, &row.name, pen.color);
    }
    for &(glyph, text) in words.key {
        glyph.explain(picture, &mut key, text);
    }
    if form == Form::Diagrams
        && results.world().is_some()
        && results.drawn().any(|(_, outcome)| outcome.ghost.is_some())
    {
        Glyph::Ghost.explain(picture, &mut key, charts::GHOST);
    }
    let left = if form == Form::Bars { head.left } else { head.left.max(room.left + MARGIN) };
    let top = key.bottom() + 8.0;
    let body = Rect { left, top, right: room.right - 22.0, bottom: (room.bottom - 42.0).max(top + 20.0) };
    let count = scene.fits.iter().filter(|fit| fit.visible).count().max(findings.rows.len());
    let bottom = match form {
        Form::Bars => bars(picture, findings, count, body),
        Form::Multiples => multiples(picture, findings, count, body),
        Form::Curves => curves(
            picture,
            findings,
            body,
            name == Experiment::LearningCurves && scene.view.measure == Measure::ErrorRate,
        ),
        Form::Diagrams => {
            return reliability::draw(figure, picture, Rect { bottom: room.bottom, ..body }, words.across);
        }
    };
    picture.note(words.across, [body.center()[0], bottom + 30.0], Anchor::Middle);
    if results.experiment.is_stale() {
        picture.rect(Rect { top: head.top - 4.0, ..room }, theme.paper.faded(0.5));
    }
}

/// Like the other forms, it gives the bottom of what it drew.
fn bars(picture: &mut Picture, findings: &Findings, count: usize, body: Rect) -> f64 {
    let step = (body.height() / count as f64).min(2.0 * BAR_ROW);
    let rect = Rect { bottom: body.top + step * count as f64, ..body };
    // One blow-up must not flatten the other bars.
    let mut longest = 1e-4;
    for series in findings.rows.iter().flat_map(|row| &row.series) {
        longest = [series.x[0], vector::sum(&series.x)].into_iter().filter(|&end| end < 1.0).fold(longest, f64::max);
    }
    let axes = Axes::new(rect, [[0.0, 1.08 * longest], [0.0, 1.0]], LINEAR);
    axes.grid(picture, 0, 70.0, true);
    for (i, row) in findings.rows.iter().enumerate() {
        let theme = picture.theme;
        let color = picture.theme.fits[row.style];
        let half = (0.17 * step).clamp(3.0, 11.0);
        let middle = rect.top + step * (i as f64 + 0.5) + 8.0;
        let place = |value: f64| axes.pixel(0, value).min(rect.right);
        let span = |from, to| Rect { left: place(from), right: place(to), top: middle - half, bottom: middle + half };
        for series in row.series.iter().filter(|series| series.x[0].is_finite()) {
            let first = series.x[0];
            let all = vector::sum(&series.x);
            let at = [place(first), middle];
            if series.role == Role::Stack {
                picture.rect(span(0.0, first), theme.exact);
                picture.rect(span(first, all), color);
                if place(all) == rect.right {
                    let [_, top, bottom, _] = span(0.0, all).corners();
                    picture.area(&[top, [rect.right + 12.0, middle], bottom], color);
                }
            } else if at[0] < rect.right && series.role == Role::Training {
                picture.disc(at, 5.2, theme.ink);
                picture.disc(at, 3.7, theme.paper);
            } else if at[0] < rect.right {
                let x = at[0] + 0.8;
                picture.line(&[[x, middle - half - 2.0], [x, middle + half + 5.0]], Pen::solid(theme.ink, 1.6));
            }
        }
        let sum = format!("{} + {} = {}", row.cells[0].text, row.cells[1].text, row.cells[2].text);
        let size = picture.size_of(&sum, Font::NOTE);
        let top = middle - half - 18.0;
        picture.label(&sum, Rect::at([rect.right - size[0], top], size), Font::NOTE, theme.muted);
        let name = picture.shortened(&row.name, Font::LABEL, rect.width() - size[0] - 8.0);
        picture.label(&name, Rect::at([rect.left, top], picture.size_of(&name, Font::LABEL)), Font::LABEL, color);
    }
    rect.bottom
}

fn multiples(picture: &mut Picture, findings: &Findings, count: usize, body: Rect) -> f64 {
    const GAP: f64 = 16.0;
    const NAME: f64 = 24.0;
    let across = columns(count, body);
    let guide = &findings.guide;
    let down = count.div_ceil(across);
    let width = (body.width() + GAP) / across as f64 - GAP;
    let height = (body.height() / down as f64 - NAME).min(1.25 * width).max(8.0);
    let ranges = [vector::range(&guide.x), [-0.3, 1.3]];
    for (i, row) in findings.rows.iter().enumerate() {
        let corner =
            [body.left + (i % across) as f64 * (width + GAP), body.top + (i / across) as f64 * (height + NAME)];
        let axes = Axes::new(Rect::at([corner[0], corner[1] + NAME - 4.0], [width, height]), ranges, LINEAR);
        let rect = axes.rect;
        let pen = Pen { dash: &[], ..pen(picture, row) };
        // No probability lies in the shaded zones.
        let [bottom, top] = [0.0, 1.0].map(|end| axes.pixel(1, end));
        picture.rect(rect, picture.theme.tint(0.07));
        picture.rect(Rect { top, bottom, ..rect }, picture.theme.paper);
        axes.grid(picture, 0, f64::max(44.0, width / 6.0), i / across + 1 == down);
        axes.grid(picture, 1, (bottom - top) / 2.0, i % across == 0);
        axes.backdrop(picture, row, pen);
        let exact = Glyph::Guide.pen(picture, pen);
        axes.curve(picture, &guide.x, &guide.y, exact);
        row.series.iter().for_each(|series| axes.series(picture, series, pen));
        let name = picture.shortened(&row.name, Font::LABEL, width);
        picture.text(&name, [rect.left, rect.top - 9.0], Anchor::Start, Font::LABEL, pen.color);
    }
    body.top + down as f64 * (height + NAME) - 4.0
}

fn curves(picture: &mut Picture, findings: &Findings, body: Rect, shows_errors: bool) -> f64 {
    let guide = &findings.guide;
    let rows = &findings.rows;
    let mut all = guide.y.clone();
    rows.iter().for_each(|row| all.extend(&row.series[0].y));
    // Round ends hold still while the results come in.
    let [low, high] = vector::range(&all);
    let y = match shows_errors {
        true => [round::to_step(low - 0.035, 0.05).max(0.0), round::to_step(high + 0.035, 0.05)],
        false => [round::nice(0.55 * low.clamp(1e-3, 0.2)), round::nice(1.7 * high.clamp(0.1, 0.6))],
    };
    let axes = Axes::new(body, [vector::range(&guide.x), y], [true, !shows_errors]);
    axes.grid(picture, 0, 45.0, true);
    axes.grid(picture, 1, if shows_errors { 45.0 } else { 20.0 }, true);
    let exact = Glyph::Guide.pen(picture, Pen::solid(picture.theme.ink, 0.0));
    axes.curve(picture, &guide.x, &guide.y, exact);
    // Six bands that end in one place would hide the race.
    let is_labelled = findings.name != Experiment::Race;
    let mut labels = Labels::within(body);
    for row in rows.iter().filter(|_| is_labelled) {
        axes.backdrop(picture, row, pen(picture, row));
        labels.avoid_curve(&axes.path(&row.series[0].x, &row.series[0].y));
    }
    for row in rows.iter().rev() {
        row.series.iter().for_each(|series| axes.series(picture, series, pen(picture, row)));
    }
    for row in rows {
        let color = pen(picture, row).color;
        let Series { x, y, .. } = &row.series[0];
        let path = axes.path(x, y);
        if is_labelled {
            labels.place_on(picture, &row.name, color, &path, 0.9);
        } else if let Some(finish) = y.iter().position(|&y| y <= guide.y[0]) {
            picture.disc(body.nearest(path[finish]), 5.5, picture.theme.paper);
            picture.disc(body.nearest(path[finish]), 4.2, color);
        }
    }
    body.bottom
}
