//! Kernels on their rail and under their fit, and the support vector machine's margin.

use super::Line;
use crate::plot::labels::Labels;
use crate::plot::layout::{Rail, Row};
use crate::plot::picture::Pen;
use crate::plot::scale::Scale;
use crate::plot::{Anchor, Color, Figure, Font, Picture, Rect, Xy};
use crate::words;

/// Thousands of support vectors would hide each other. An even choice among them shows the same shape.
const MOST_BUMPS: usize = 160;

pub fn draw_rail(figure: &Line, picture: &mut Picture, Rail { fit, rect: rail }: Rail) {
    let Figure { results, scene, space, .. } = figure;
    let color = figure.fit_color(fit);
    let is_placed = scene.fits[fit].settings.centers().is_some();
    let base = if is_placed { rail.bottom - 17.0 } else { rail.center()[1] };
    let title = if is_placed { words::KERNELS } else { words::SUPPORT };
    // The title stands in the far zone's column or, where that is narrow, in the margin. The rail begins after it.
    let (left, font) = if space.x.far < 60.0 { (12.0, Font::LABEL) } else { (rail.left - space.x.far, Font::TITLE) };
    picture.text(title, [left, base - 2.0], Anchor::Start, font, figure.theme.ink);
    let rail = Rect { left: rail.left.max(left + picture.size_of(title, font)[0] + 4.0), ..rail };
    picture.line(&[[rail.left, base], [rail.right, base]], Pen::solid(color, 1.2));

    let Some(kernels) = results.outcome(fit).and_then(|outcome| outcome.fit.model.kernels(scene.view.class)) else {
        return;
    };
    let heaviest = kernels.weights.iter().fold(f64::MIN_POSITIVE, |most, weight| weight.abs().max(most));
    let y = Scale::linear([0.0, 1.0], [base, rail.top + 3.0]);
    let all = kernels.centers.columns[0].iter().zip(&kernels.weights);
    for (&center, weight) in all.step_by(kernels.weights.len() / MOST_BUMPS + 1) {
        let line = bump(figure, center, kernels.sigma[0], if is_placed { 1.0 } else { weight / heaviest }, y);
        picture.curve(&line, rail, Pen::solid(color.faded(if is_placed { 0.5 } else { 0.3 }), 1.0));
    }
}

/// Each kernel times its weight: these add up to the fit.
pub fn draw_weighted(figure: &Line, picture: &mut Picture, row: &Row, class: usize) {
    let Some(fit) =
        figure.space.rail.map(|rail| rail.fit).filter(|&fit| figure.scene.fits[fit].settings.centers().is_some())
    else {
        return;
    };
    let Some(kernels) = figure.results.outcome(fit).and_then(|outcome| outcome.fit.model.kernels(class)) else {
        return;
    };
    for (&center, &weight) in kernels.centers.columns[0].iter().zip(&kernels.weights) {
        let line = bump(figure, center, kernels.sigma[0], weight, row.y);
        picture.curve(
            &line,
            row.rect.grown(-figure.space.x.far, 0.0),
            Pen::solid(figure.fit_color(fit).faded(0.45), 1.0),
        );
    }
}

/// The selected kernel at full height, with a marker on it for each point. Returns its name, its colour and its curve.
pub fn draw_selected(figure: &Line, picture: &mut Picture, row: &Row) -> Option<(String, Color, Vec<Xy>)> {
    let kernel = figure.selected_kernel()?;
    let inner = row.rect.grown(-figure.space.x.far, 0.0);
    let color = figure.fit_color(kernel.fit);
    let line = bump(figure, kernel.center[0], kernel.sigma[0], 1.0, row.y);
    picture.curve(&line, inner, Pen::solid(color.faded(0.6), 1.0));
    for (x, class, value) in kernel.values(figure.results.sample()) {
        let at = [figure.space.x.linear_pixel(x[0]), row.y.linear_pixel(value)];
        if inner.contains(at) {
            picture.markers(vec![at], class, 2.4, figure.theme.classes[class]);
        }
    }
    Some((kernel.name, color, line))
}

fn bump(figure: &Line, center: f64, sigma: f64, height: f64, y: Scale) -> Vec<Xy> {
    // Out to where it is under a fifth of a pixel, which for a kernel that has blown up is a long way.
    let pixels = (y.linear_pixel(height) - y.linear_pixel(0.0)).abs();
    let reach = (2.0 * (5.0 * pixels).max(2.0).ln()).sqrt().min(40.0);
    let steps = (8.0 * reach) as i32;
    let at = |z: f64| [figure.space.x.linear_pixel(center + z * sigma), y.linear_pixel(height * (-0.5 * z * z).exp())];
    (-steps..=steps).map(|step| at(reach * f64::from(step) / f64::from(steps))).collect()
}

/// Shades the stretch around each of the selected fit's boundaries where |f| is under 1.
pub fn draw_margin(figure: &Line, picture: &mut Picture, row: &Row, class: usize, labels: &mut Labels) {
    let Some((fit, outcome)) = figure.results.selected() else { return };
    let Some(margin) = outcome.fit.model.margin(class, &outcome.trace.at) else { return };
    let x = &outcome.trace.at.columns[0];
    let color = figure.fit_color(fit);
    let mut first = 0;
    for run in margin.chunk_by(|a, b| (a.abs() < 1.0) == (b.abs() < 1.0)) {
        let [left, right] = [first, first + run.len() - 1].map(|i| figure.space.x.pixel(x[i]));
        first += run.len();
        // Far from the data f is under 1 too, but only for lack of kernels.
        if run[0].abs() >= 1.0 || run.iter().all(|f| f * run[0] > 0.0) {
            continue;
        }
        picture.rect(Rect { left, right, ..row.rect }, color.faded(0.07));
        for x in [left, right] {
            picture.line(&[[x, row.rect.top], [x, row.rect.bottom]], Pen::solid(color.faded(0.4), 1.0));
        }
        if right - left > 44.0 {
            let [x, y] = [right - 4.0, row.y.range[0] - 16.0];
            let [width, height] = picture.size_of(words::MARGIN, Font::NOTE);
            picture.text(words::MARGIN, [x, y], Anchor::End, Font::NOTE, color);
            labels.avoid(Rect::at([x - width, y - height / 2.0], [width, height]));
        }
    }
}
