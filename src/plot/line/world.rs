//! The world panel: prior × density for each class, and what a density model makes of them.

use super::{Line, bayes_boundaries, choices, curve};
use crate::handle::Handle;
use crate::plot::key::Key;
use crate::plot::labels::{Labels, beside};
use crate::plot::layout::{WorldPanel, drawn_world, shaped_components};
use crate::plot::picture::Pen;
use crate::plot::scale::{Scale, largest};
use crate::plot::{Anchor, Figure, Font, Picture, Rect, Xy};
use crate::results::row_through;
use crate::words;
use engine::data::{Data, Outputs, Points};
use engine::format;
use engine::scene::{Control, Overlay, Scene, Source};
use engine::score::{empirical, leader};
use engine::world::World;

const BINS: usize = 36;

pub fn draw(figure: &Line, picture: &mut Picture, panel: WorldPanel) {
    let WorldPanel { rect, mut y } = panel;
    let Figure { results, scene, layout, space, theme, .. } = figure;
    let drawn = drawn_world(scene);
    let world = drawn.as_ref();
    let [low, high] = space.x.domain;
    let wide = rect.grown(space.x.far, 0.0);
    title(figure, picture, wide);
    if world.is_none() || scene.view.overlays.contains(&Overlay::SampleHistogram) {
        y = histogram(figure, picture, rect, world.map(|_| y));
    }

    // A narrow component needs points of its own, or its peak would fall between two of the even ones.
    let at = row_through([low, high], 361, &world.map_or(Vec::new(), |world| world.edges(0, 0.2, 4.0)));
    let mut labels = Labels::within(wide.grown(0.0, 6.0));
    let shape = |values: &[f64]| curve(figure, &at.columns[0], values, y);
    let mut stroke = |picture: &mut Picture, outline: &[Xy], pen: Pen| {
        picture.curve(outline, rect.grown(0.0, 2.0), pen);
        labels.avoid_curve(outline);
    };
    let estimate = |color| Pen { dash: &[5.0, 5.0], ..Pen::solid(color, 1.8) };

    let mut mistakes = Vec::new();
    for (class, density) in world.map_or(Vec::new(), |world| world.joint(&at)).iter().enumerate() {
        let outline = shape(density);
        let color = theme.classes[class];
        picture.band(
            &outline,
            &[[rect.left, rect.bottom], [rect.right, rect.bottom]],
            rect,
            color.faded(if scene.view.is_deciding() { 0.0 } else { 0.11 }),
        );
        mistakes.push(choices::shade_mistakes(figure, picture, class, &outline, rect));
        stroke(picture, &outline, Pen::solid(color, 2.0));
    }
    let mut centered = None;
    if let Source::Pair(_) = scene.source {
        let outline = shape(&shaped_components(scene).joint(&at)[0]);
        stroke(picture, &outline, Pen::solid(theme.muted, 1.5));
        centered = Some((outline, theme.muted));
    }
    if let Some((fit, densities)) =
        results.selected().and_then(|(fit, outcome)| Some((fit, outcome.fit.model.densities(&at)?)))
    {
        let learnt = if scene.fits[fit].settings.adjust { scene.world() } else { scene.training_world() };
        let priors = learnt.map_or_else(|| class_shares(results.sample()), |world| world.priors());
        for (class, density) in as_drawn(scene, densities.joint, &priors).iter().enumerate() {
            stroke(picture, &shape(density), estimate(theme.classes[class]));
        }
        if let Some(density) = densities.centered {
            let outline = shape(&density.iter().map(|density| density / scene.classes() as f64).collect::<Vec<_>>());
            stroke(picture, &outline, estimate(figure.fit_color(fit)));
            centered = centered.or(Some((outline, figure.fit_color(fit))));
        }
        if !layout.is_narrow && !scene.view.is_deciding() {
            picture.note(&words::estimated_by(&results.title(fit)), [wide.right, rect.bottom + 12.0], Anchor::End);
        }
    }
    let boundaries = bayes_boundaries(figure, picture, rect);
    if scene.view.is_deciding() {
        choices::name_mistakes(figure, picture, &mistakes, rect);
    } else if let Some(&x) = boundaries.first().filter(|_| !space.rows.is_empty()) {
        picture.note(words::BAYES_BOUNDARY, [x, rect.bottom + 12.0], Anchor::Middle);
    }
    match world {
        Some(world) => name_classes(figure, picture, world, y, &mut labels),
        None => Key::within(Rect { top: rect.bottom + 2.0, right: wide.right, ..rect }).name_classes(picture, scene),
    }
    if let Some((mut outline, color)) = centered {
        // Its name belongs where it stands clear of the axis.
        outline.retain(|point| point[1] < rect.bottom - 8.0);
        labels.place_on(picture, words::CENTERED, color, &outline, 0.3);
    }
}

fn title(figure: &Line, picture: &mut Picture, rect: Rect) {
    let has_truth = figure.results.world().is_some();
    let [title, remark] = if has_truth { words::WORLD } else { words::OWN_DATA };
    let remark = match figure.results.decider().map(|decider| decider.title) {
        Some(Some(fit)) if !has_truth => words::decide::held_out_shaded(&fit),
        Some(fit) => words::decide::shaded(fit.as_deref()),
        None => remark.into(),
    };
    match figure.scene.view.overlays.contains(&Overlay::ClassConditional) {
        true if figure.scene.view.is_deciding() => picture.title([words::CONDITIONAL[0], &remark], rect),
        true => picture.title(words::CONDITIONAL, rect),
        false => picture.title([title, &remark], rect),
    }
}

fn class_shares(sample: &Data) -> Vec<f64> {
    sample.class_weights().iter().map(|weight| weight / sample.len().max(1) as f64).collect()
}

/// Values of prior × density, under the equal priors of [`drawn_world`] if it has those.
fn as_drawn(scene: &Scene, mut joint: Outputs, priors: &[f64]) -> Outputs {
    let is_conditional = scene.view.overlays.contains(&Overlay::ClassConditional);
    for (joint, prior) in joint.iter_mut().zip(priors).filter(|&(_, &prior)| is_conditional && prior > 0.0) {
        joint.iter_mut().for_each(|value| *value /= prior * priors.len() as f64);
    }
    joint
}

/// The sample as bars of density, on the scale `y` or else on one that they fill. Returns the scale.
fn histogram(figure: &Line, picture: &mut Picture, rect: Rect, y: Option<Scale>) -> Scale {
    let sample = figure.results.sample();
    let [low, high] = figure.space.x.domain;
    let shares = class_shares(sample);
    let count = |data: &Data| as_drawn(figure.scene, empirical::counts(data, [low, high], BINS), &shares);
    let counts = count(sample);
    let mistakes = figure.results.decider().and_then(|decider| decider.decided.mistakes.as_ref()).map(count);
    let per_point = BINS as f64 / (high - low) / sample.len().max(1) as f64;
    let tallest = largest(&counts, 1.0) * per_point;
    let y = y.unwrap_or(Scale::linear([0.0, 1.1 * tallest], [rect.bottom, rect.top]));
    let width = rect.width() / BINS as f64;
    let layers = [(counts, 0.3), (mistakes.unwrap_or_default(), 0.7)];
    for ((class, counts), opacity) in
        layers.iter().flat_map(|(counts, opacity)| counts.iter().enumerate().map(move |own| (own, *opacity)))
    {
        for (bin, count) in counts.iter().enumerate().filter(|(_, count)| **count > 0.0) {
            let left = rect.left + bin as f64 * width;
            let top = y.pixel(count * per_point);
            let bar = Rect { left: left + 0.5, top, right: left + width - 0.5, bottom: rect.bottom };
            picture.rect(bar, figure.theme.classes[class].faded(opacity));
        }
    }
    picture.line(&[[rect.left, rect.bottom], [rect.right, rect.bottom]], Pen::solid(figure.theme.tint(0.4), 1.0));
    y
}

fn name_classes(figure: &Line, picture: &mut Picture, world: &World, height: Scale, labels: &mut Labels) {
    let Figure { scene, layout, space, theme, .. } = figure;
    for (handle, at) in layout.free_handles(scene) {
        if let Handle::Spread { class, component, .. } = handle {
            let mean = space.x.pixel(Handle::Mean { class, component }.location(scene)[0]);
            picture.line(
                &[at, [mean, at[1]]],
                Pen { dash: &[1.0, 3.5], ..Pen::solid(figure.component_color(class), 1.0) },
            );
        }
        labels.avoid(Rect::around(at, 8.0, 8.0));
    }
    let mut unstated = Vec::new();
    for (class, components) in world.classes.iter().enumerate() {
        let name = scene.source.class_name(class);
        let color = theme.classes[class];
        let tallest = components.iter().fold(&components[0], |tallest, component| {
            if component.log_peak() > tallest.log_peak() { component } else { tallest }
        });
        let mean = tallest.mean[0];
        let sd = tallest.sd[0];
        let peak = tallest.log_peak().exp();
        if components.len() == 1 && world.classes.len() == 2 && matches!(scene.source, Source::Classes(_)) {
            let digits = |value: f64| format::to_step(value, space.x.key_step() / 10.0);
            let values = format!("μ = {}, σ = {}", digits(mean), digits(sd));
            let text = format!("{name}   {values}");
            let [x, y] = space.place(Handle::Spread { class, component: 0, arm: 0 }, scene).unwrap_or_default();
            let outside =
                beside([x, (y - 6.0).min(height.linear_pixel(0.0) - 10.0)], picture.size_of(&text, Font::LABEL), 12.0)
                    [1 - class];
            if labels.place_first(picture, &text, Font::LABEL, color, &[outside]) {
                continue;
            }
            unstated.push((class, values));
        }
        let size = picture.size_of(&name, Font::LABEL);
        let under_peak =
            Rect::at([space.x.pixel(mean) - size[0] / 2.0, height.linear_pixel(0.0) - size[1] - 12.0], size);
        if 0 < class
            && class + 1 < world.classes.len()
            && labels.place_first(picture, &name, Font::LABEL, color, &[under_peak])
        {
            continue;
        }
        let on_slope = |z: f64| {
            let x = mean + z * sd;
            // Under another class's curve, a name would pass for that one's.
            let is_hidden = leader(&world.posterior(&Points::on_line(vec![x])), 0) != class;
            (
                [space.x.pixel(x), height.linear_pixel(peak * (-0.5 * z * z).exp())],
                z.abs() / 4.0 + 5.0 * f64::from(is_hidden),
            )
        };
        labels.place(
            picture,
            &name,
            Font::LABEL,
            color,
            &[-0.4, 0.4, -1.0, 1.0, -1.5, 1.5, -2.0, 2.0, -2.6, 2.6].map(on_slope),
        );
    }
    if let Some((class, [x, y])) = figure.mean_to_drag() {
        let text = format!("{} ↔", words::DRAG_ME);
        let [right, left] = beside([x, y - 4.0], picture.size_of(&text, Font::NOTE), 24.0);
        labels.place_first(picture, &text, Font::NOTE, theme.classes[class], &[left, right]);
    }
    // Without the world's controls, nothing else gives these numbers.
    for (class, values) in unstated.iter().filter(|_| !scene.view.controls.contains(&Control::World)) {
        let size = picture.size_of(values, Font::NOTE);
        let x = space.x.pixel(world.classes[*class][0].mean[0]);
        let [top, bottom] = [height.range[1] + 2.0, height.range[0] - 9.0];
        let edge = space.x.range[*class];
        let spots = [
            beside([x, top], size, 13.0)[1 - class],
            beside([edge, top + size[1] + 3.0], size, 0.0)[*class],
            beside([x, bottom], size, -0.3 * size[0])[1 - class],
        ];
        labels.place_first(picture, values, Font::NOTE, theme.classes[*class], &spots);
    }
}
