//! What moving a handle, or typing its values, does to the scene.

use super::losses::{self, LEAST_THRESHOLD};
use super::reshape::pixel_step;
use crate::handle::{Handle, ellipse_arms, spans};
use crate::words;
use engine::data::{Axis, MAX_COORDINATE, MIN_LENGTH, Point};
use engine::error::Result;
use engine::input::number;
use engine::numeric::round;
use engine::scene::{MAX_CORRELATION, Scene};
use engine::world::Gaussian;

impl Handle {
    /// Sets one of [`Self::values`] to just what was typed, where a drag would round it.
    pub(super) fn set_value(self, scene: &mut Scene, index: usize, value: f64) -> Result<()> {
        let name = words::handle_name(self, scene);
        match self {
            Handle::Spread { class, component, .. } => {
                let Some(components) = scene.source.components_mut(class) else { return Ok(()) };
                match components[component].sd.get_mut(index) {
                    Some(sd) => *sd = number(&name, value, MIN_LENGTH..=MAX_COORDINATE)?,
                    None => {
                        components[component].correlation =
                            number(words::fields::CORRELATION, value, -MAX_CORRELATION..=MAX_CORRELATION)?
                    }
                }
            }
            Handle::Knot { index } => {
                scene.view.sketch = scene.view.knots();
                scene.view.sketch[index][1] = number(&name, value, 0.0..=1.0)?;
            }
            Handle::Threshold => {
                losses::set_threshold(scene, number(&name, value, LEAST_THRESHOLD..=1.0 - LEAST_THRESHOLD)?, 12);
            }
            _ => {
                let mut to = self.location(scene);
                to[index] = number(&name, value, -MAX_COORDINATE..=MAX_COORDINATE)?;
                self.put(scene, to);
            }
        }
        Ok(())
    }

    pub(super) fn remove(self, scene: &mut Scene) {
        match self {
            Handle::Point { index } => _ = scene.points.remove(index),
            Handle::Center { fit, index } => {
                scene.fits[fit].settings.centers_mut().map(|all| all.remove(index));
                if scene.view.selected == Some(fit) {
                    let kept = scene.view.kernel.filter(|&kernel| kernel != index);
                    scene.view.kernel = kept.map(|kernel| kernel - usize::from(kernel > index));
                }
            }
            _ => {}
        }
    }

    pub(super) fn put(self, scene: &mut Scene, to: Point) -> Option<()> {
        match self {
            Handle::Mean { class, component } => scene.source.components_mut(class)?[component].mean = to,
            Handle::Spread { class, component, arm } => {
                stretch(&mut scene.source.components_mut(class)?[component], arm, to, &scene.view.axes)
            }
            Handle::Point { index } => scene.points[index].x = to,
            Handle::Center { fit, index } => {
                scene.fits[fit].settings.centers_mut()?[index] = to;
                // Its notices are about to matter.
                scene.view.select(Some(fit));
                scene.view.kernel = scene.view.kernel.and(Some(index));
            }
            Handle::Knot { index } => {
                scene.view.sketch = scene.view.knots();
                scene.view.sketch[index][1] = round::to_step(to[1].clamp(0.0, 1.0), 0.01);
            }
            Handle::Threshold => losses::set_threshold(scene, round::to_step(to[0], 0.01).clamp(0.01, 0.99), 4),
        }
        Some(())
    }
}

/// Puts the end of one arm at `to`. In the plane the other keeps its length, and turns along.
fn stretch(component: &mut Gaussian, arm: usize, to: Point, axes: &[Axis]) {
    let tidy = |sd: f64, axis: usize| {
        let step = pixel_step(axes[axis]);
        round::to_step(sd, step).max(2.0 * step).max(MIN_LENGTH)
    };
    if component.features() == 1 {
        component.sd[0] = tidy((to[0] - component.mean[0]).abs(), 0);
        return;
    }
    let spans = spans(axes);
    let other = ellipse_arms(component, axes)[1 - arm];
    let [x, y] = [0, 1].map(|axis| (to[axis] - component.mean[axis]) / spans[axis]);
    let along = x * x + y * y;
    let across = (other[0] / spans[0]).powi(2) + (other[1] / spans[1]).powi(2);
    if along > 1e-5 {
        // Σ = u u′ + (across / along) v v′, where u = (x, y) and v = (−y, x).
        let ratio = across / along;
        let xx = x * x + ratio * y * y;
        let yy = y * y + ratio * x * x;
        component.sd = Point::new(&[tidy(xx.sqrt() * spans[0], 0), tidy(yy.sqrt() * spans[1], 1)]);
        component.correlation =
            round::to_step((1.0 - ratio) * x * y / (xx * yy).sqrt(), 0.001).clamp(-MAX_CORRELATION, MAX_CORRELATION);
    }
}
