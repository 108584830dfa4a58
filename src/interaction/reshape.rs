//! Edits to a world's classes and components, and all that must be renumbered with them.

use super::{carry, pair};
use crate::words::fields;
use engine::data::{MAX_COORDINATE, Point};
use engine::error::Result;
use engine::input::number;
use engine::numeric::round;
use engine::scene::{Lock, Scene, Source, View};
use engine::world::{Class, Gaussian};
use std::rc::Rc;

/// Where along the axes each new component goes, so that it lies where few are yet.
const PLACES: [f64; 8] = [0.8, 0.2, 0.7, 0.3, 0.9, 0.1, 0.6, 0.4];

/// The others share what is left, as they shared what they had.
pub(super) fn set_share(shares: &mut [f64], index: usize, share: f64) {
    let others = (shares.len() - 1) as f64;
    let had: f64 = shares.iter().enumerate().filter(|&(k, _)| k != index).map(|(_, other)| other).sum();
    for (k, other) in shares.iter_mut().enumerate() {
        let of_rest = if had > 0.0 { *other / had } else { 1.0 / others };
        *other = if k == index { share } else { round::to_step((1.0 - share) * of_rest, 1e-12) };
    }
}

pub(super) fn set_prior(scene: &mut Scene, class: usize, prior: f64) {
    let Source::Classes(classes) = &mut scene.source else { return };
    let mut priors: Vec<_> = classes.iter().map(|class| class.prior).collect();
    set_share(&mut priors, class, prior);
    classes.iter_mut().zip(priors).for_each(|(class, prior)| class.prior = prior);
}

pub(super) fn name_class(scene: &mut Scene, class: usize, name: Option<String>) {
    let mut names: Vec<_> = (0..scene.classes()).map(|class| scene.source.class_name(class)).collect();
    names[class] = name.clone().unwrap_or_else(|| engine::words::class_name(class));
    match &mut scene.source {
        Source::Classes(classes) => classes[class].name = name,
        Source::Pair(pair) => pair.names = Some(names),
        Source::Table(table) => Rc::make_mut(table).classes = names,
    }
}

/// The line becomes the first axis of the plane, along which nothing changes. The plane loses its second axis.
pub(super) fn with_other_features(before: &Scene) -> Scene {
    let mut scene = before.clone();
    let features = 3 - before.features();
    let moved = |point: Point, second: f64| Point::new(&[point[0], second][..features]);
    for class in 0..before.source.mixtures().len() {
        for component in scene.source.components_mut(class).into_iter().flatten() {
            let Gaussian { mean, sd, weight, .. } = *component;
            *component = Gaussian { mean: moved(mean, 0.0), sd: moved(sd, sd[0]), weight, correlation: 0.0 };
        }
    }
    if let Source::Pair(pair) = &mut scene.source {
        pair.activations.iter_mut().for_each(|a| a.w = moved(a.w, 0.0));
    }
    scene.points.iter_mut().for_each(|point| point.x = moved(point.x, 0.0));
    scene.view.axes = scene.source.natural_axes();
    scene.view.sketch.clear();
    scene.view.select(None);
    scene.fits = before.fits.iter().map(|fit| carry::carried(fit, before, &scene)).collect();
    scene
}

pub(super) fn add_class(scene: &mut Scene) {
    let class = scene.classes();
    let component = Gaussian { weight: 1.0, ..new_component(scene, scene.source.mixtures().len() - 1) };
    match &mut scene.source {
        Source::Classes(classes) => classes.push(Class::new(0.0, vec![component])),
        Source::Pair(own) => pair::add_class(own),
        Source::Table(_) => return,
    }
    if let Some(priors) = &mut scene.training.priors {
        priors.push(0.0);
        set_share(priors, class, 1.0 / (class + 1) as f64);
    }
    if let Some(loss) = &mut scene.decision.loss {
        loss.iter_mut().for_each(|row| row.push(1.0));
        loss.push((0..=class).map(|choice| f64::from(choice != class)).collect());
    }
    scene.view.locked.retain(|&lock| lock != Lock::class(class));
    set_prior(scene, class, 1.0 / (class + 1) as f64);
}

pub(super) fn remove_class(scene: &mut Scene, class: usize) {
    let count = scene.classes();
    match &mut scene.source {
        Source::Classes(classes) => {
            classes.remove(class);
            if classes.iter().all(|other| other.prior == 0.0) {
                classes.iter_mut().for_each(|other| other.prior = 1.0);
            }
        }
        Source::Pair(own) => pair::remove_class(own, class),
        Source::Table(_) => return,
    }
    if let Some(priors) = &mut scene.training.priors {
        priors.remove(class);
    }
    scene.training.priors.take_if(|priors| priors.iter().all(|&prior| prior == 0.0));
    if let Some(loss) = &mut scene.decision.loss {
        loss.remove(class);
        loss.iter_mut().for_each(|row| _ = row.remove(class));
    }
    let renumbered = |other: usize| other - usize::from(other > class);
    scene.points.retain(|point| point.class != class);
    scene.points.iter_mut().for_each(|point| point.class = renumbered(point.class));
    let view = &mut scene.view;
    for chosen in [&mut view.class, &mut view.click_adds_class] {
        *chosen = if *chosen == class { 1 } else { renumbered(*chosen) };
    }
    // The lock of class 0 holds an implicit pair's centered components, which stay.
    for lock in view.locked.iter_mut().filter(|_| matches!(scene.source, Source::Classes(_))) {
        if let Some(other) = (0..count).find(|&other| *lock == Lock::class(other)) {
            *lock = Lock::class(renumbered(other));
        }
    }
}

pub(super) fn add_component(scene: &mut Scene, class: usize) {
    let component = new_component(scene, class);
    scene.source.components_mut(class).into_iter().for_each(|components| components.push(component));
}

pub(super) fn remove_component(scene: &mut Scene, class: usize, component: usize) {
    if let Some(components) = scene.source.components_mut(class) {
        components.remove(component);
    }
}

pub(super) fn set_weight(scene: &mut Scene, class: usize, component: usize, weight: f64) -> Result<()> {
    let weight = number(fields::WEIGHT, weight, 0.0..=MAX_COORDINATE)?;
    scene.source.components_mut(class).into_iter().for_each(|components| components[component].weight = weight);
    Ok(())
}

pub(super) fn set_tilt(scene: &mut Scene, class: usize, axis: Option<usize>, value: f64) -> Result<()> {
    let Source::Pair(pair) = &mut scene.source else { return Ok(()) };
    let (name, weight) = match axis {
        Some(axis) => (fields::SLOPE, &mut pair.activations[class].w[axis]),
        None => (fields::INTERCEPT, &mut pair.activations[class].w0),
    };
    *weight = number(name, value, -MAX_COORDINATE..=MAX_COORDINATE)?;
    Ok(())
}

/// Like that class's last component, in another place.
fn new_component(scene: &Scene, class: usize) -> Gaussian {
    let mixtures = scene.source.mixtures();
    let taken: usize = mixtures.iter().map(|components| components.len()).sum();
    // The default world has two components, so the third takes the first place.
    let mean = point_along(&scene.view, PLACES[(taken + PLACES.len() - 2) % PLACES.len()]);
    Gaussian { mean, ..mixtures[class][mixtures[class].len() - 1] }
}

/// A round point, that share of the way along each axis.
pub(super) fn point_along(view: &View, share: f64) -> Point {
    Point::from_fn(view.axes.len(), |axis| {
        let [low, high] = view.axes[axis];
        let rounded = round::to_step(low + share * (high - low), pixel_step([low, high]));
        rounded.clamp(-MAX_COORDINATE, MAX_COORDINATE)
    })
}

/// A round step that is about one pixel, where the axis has its usual length on screen.
pub(super) fn pixel_step([low, high]: [f64; 2]) -> f64 {
    round::nice((high - low) / 900.0)
}
