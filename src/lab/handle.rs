//! The things that can be dragged: which there are, where each lies, and what moving it does to the scene.

use crate::data::{MAX_COORDINATE, MIN_LENGTH, Point};
use crate::input::{Result, number};
use crate::numeric::round;
use crate::plot::{Layout, Xy};
use crate::scene::{Axis, Lock, MAX_CORRELATION, Scene};
use crate::words;
use crate::world::Gaussian;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// An implicit pair's centered parts count as those of class 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Handle {
    Mean {
        class: usize,
        part: usize,
    },
    /// In the plane there is one at the end of each arm of the ellipse.
    Spread {
        class: usize,
        part: usize,
        arm: usize,
    },
    Point {
        index: usize,
    },
    Center {
        fit: usize,
        index: usize,
    },
    Knot {
        index: usize,
    },
}

impl Handle {
    /// Every handle on screen, locked ones too.
    pub fn all(scene: &Scene, layout: &Layout) -> Vec<Handle> {
        let mut handles = Vec::new();
        for (class, parts) in scene.source.mixtures().into_iter().enumerate().filter(|_| layout.world.is_some()) {
            for part in 0..parts.len() {
                handles.push(Handle::Mean { class, part });
                handles.extend((0..scene.features()).map(|arm| Handle::Spread { class, part, arm }));
            }
        }
        if layout.plot.is_some() && layout.is_sketching {
            handles.extend((0..scene.view.knots().len()).map(|index| Handle::Knot { index }));
        } else if layout.plot.is_some() {
            handles.extend((0..scene.points.len()).map(|index| Handle::Point { index }));
        }
        if let Some(fit) = layout.kernel_fit {
            let centers = scene.fits[fit].settings.centers().map_or(0, Vec::len);
            handles.extend((0..centers).map(|index| Handle::Center { fit, index }));
        }
        handles
    }

    pub fn is_in(self, scene: &Scene) -> bool {
        match self {
            Handle::Mean { class, part } | Handle::Spread { class, part, .. } => {
                scene.source.mixtures().get(class).is_some_and(|parts| part < parts.len())
            }
            Handle::Point { index } => index < scene.points.len(),
            Handle::Center { fit, index } => {
                scene.fits.get(fit).and_then(|fit| fit.settings.centers()).is_some_and(|all| index < all.len())
            }
            Handle::Knot { index } => scene.features() == 1 && index < scene.view.knots().len(),
        }
    }

    pub fn is_locked(self, scene: &Scene) -> bool {
        let locked = |lock| scene.view.locked.contains(&lock);
        match self {
            Handle::Mean { class, .. } => locked(Lock::Means) || locked(Lock::class(class)),
            Handle::Spread { class, .. } => locked(Lock::Spreads) || locked(Lock::class(class)),
            Handle::Point { .. } => locked(Lock::Points),
            Handle::Center { .. } => locked(Lock::Centers),
            Handle::Knot { .. } => false,
        }
    }

    /// Where it lies among the features. A knot's second coordinate is its probability.
    pub fn location(self, scene: &Scene) -> Point {
        match self {
            Handle::Mean { class, part } => scene.source.mixtures()[class][part].mean,
            Handle::Spread { class, part, arm } => {
                let part = &scene.source.mixtures()[class][part];
                if part.features() == 1 {
                    return Point::new(&[part.mean[0] + side(class) * part.sd[0]]);
                }
                let arm = ellipse_arms(part, &scene.view.axes)[arm];
                Point::from_fn(2, |axis| part.mean[axis] + arm[axis])
            }
            Handle::Point { index } => scene.points[index].x,
            Handle::Center { fit, index } => {
                scene.fits[fit].settings.centers().map_or(Point::new(&[0.0]), |all| all[index])
            }
            Handle::Knot { index } => Point::new(&scene.view.knots()[index]),
        }
    }

    /// The numbers in its fields. A spread in the plane has both standard deviations, and then the correlation.
    pub fn values(self, scene: &Scene) -> Vec<f64> {
        match self {
            Handle::Spread { class, part, .. } => {
                let part = &scene.source.mixtures()[class][part];
                part.sd.iter().copied().chain((part.features() > 1).then_some(part.correlation)).collect()
            }
            Handle::Knot { .. } => vec![self.location(scene)[1]],
            _ => self.location(scene).to_vec(),
        }
    }

    /// Sets one of [`Self::values`] to just what was typed, where a drag would round it.
    pub(super) fn set_value(self, scene: &mut Scene, index: usize, value: f64) -> Result<()> {
        let name = words::handle_name(self, scene);
        match self {
            Handle::Spread { class, part, .. } => {
                let Some(parts) = scene.source.parts_mut(class) else { return Ok(()) };
                match parts[part].sd.get_mut(index) {
                    Some(sd) => *sd = number(&name, value, MIN_LENGTH..=MAX_COORDINATE)?,
                    None => {
                        parts[part].correlation =
                            number(words::fields::CORRELATION, value, -MAX_CORRELATION..=MAX_CORRELATION)?
                    }
                }
            }
            Handle::Knot { index } => {
                scene.view.sketch = scene.view.knots();
                scene.view.sketch[index][1] = number(&name, value, 0.0..=1.0)?;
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
            Handle::Center { fit, index } => _ = scene.fits[fit].settings.centers_mut().map(|all| all.remove(index)),
            _ => {}
        }
    }

    /// Which way along x raises the handle's value.
    pub fn direction(self, scene: &Scene) -> f64 {
        if let (Handle::Spread { class, .. }, 1) = (self, scene.features()) { side(class) } else { 1.0 }
    }

    /// The scene with this handle at `to`, unless that is no valid scene.
    pub fn moved(self, scene: &Scene, to: Point) -> Option<Scene> {
        let mut moved = scene.clone();
        self.put(&mut moved, to)?;
        moved.source.flaw().is_none().then_some(moved)
    }

    fn put(self, scene: &mut Scene, to: Point) -> Option<()> {
        match self {
            Handle::Mean { class, part } => scene.source.parts_mut(class)?[part].mean = to,
            Handle::Spread { class, part, arm } => {
                stretch(&mut scene.source.parts_mut(class)?[part], arm, to, &scene.view.axes)
            }
            Handle::Point { index } => scene.points[index].x = to,
            Handle::Center { fit, index } => {
                scene.fits[fit].settings.centers_mut()?[index] = to;
                // Its notices are about to matter.
                scene.view.selected = Some(fit);
            }
            Handle::Knot { index } => {
                scene.view.sketch = scene.view.knots();
                scene.view.sketch[index][1] = round::to_step(to[1].clamp(0.0, 1.0), 0.01);
            }
        }
        Some(())
    }
}

/// Class 0's spread is held on its left and the others' on their right, so that the two do not meet in the middle.
fn side(class: usize) -> f64 {
    if class == 0 { -1.0 } else { 1.0 }
}

fn spans(axes: &[Axis]) -> Xy {
    [0, 1].map(|axis| axes[axis][1] - axes[axis][0])
}

/// The half-axes of the ellipse at one standard deviation, square to each other on screen. The more level comes first.
pub fn ellipse_arms(part: &Gaussian, axes: &[Axis]) -> [Xy; 2] {
    let spans = spans(axes);
    let [xx, xy, yy] = [(0, 0), (0, 1), (1, 1)].map(|(i, j)| part.covariance(i, j) / (spans[i] * spans[j]));
    // The eigenvector of a 2 × 2 matrix is at the angle with tan 2θ = 2 xy / (xx − yy).
    // The square of a tiny xy would underflow.
    let gap = ((xx - yy).powi(2) + 4.0 * xy * xy).sqrt().max(2.0 * xy.abs());
    let tan = if xy == 0.0 { 0.0 } else { 2.0 * xy / (xx - yy + gap.copysign(xx - yy)) };
    let [cos, sin] = [1.0, tan].map(|side| side / (1.0 + tan * tan).sqrt());
    [[cos, sin], [-sin, cos]].map(|[x, y]| {
        let length = (xx * x * x + 2.0 * xy * x * y + yy * y * y).max(0.0).sqrt();
        [length * x * spans[0], length * y * spans[1]]
    })
}

/// Puts the end of one arm at `to`. In the plane the other keeps its length, and turns along.
fn stretch(part: &mut Gaussian, arm: usize, to: Point, axes: &[Axis]) {
    let tidy = |sd: f64, axis: usize| {
        let step = round::nice((axes[axis][1] - axes[axis][0]) / 900.0);
        round::to_step(sd, step).max(2.0 * step).max(MIN_LENGTH)
    };
    if part.features() == 1 {
        part.sd[0] = tidy((to[0] - part.mean[0]).abs(), 0);
        return;
    }
    let (spans, other) = (spans(axes), ellipse_arms(part, axes)[1 - arm]);
    let [x, y] = [0, 1].map(|axis| (to[axis] - part.mean[axis]) / spans[axis]);
    let (along, across) = (x * x + y * y, (other[0] / spans[0]).powi(2) + (other[1] / spans[1]).powi(2));
    if along > 1e-5 {
        // Σ = u u′ + (across / along) v v′, where u = (x, y) and v = (−y, x).
        let ratio = across / along;
        let (xx, yy) = (x * x + ratio * y * y, y * y + ratio * x * x);
        part.sd = Point::new(&[tidy(xx.sqrt() * spans[0], 0), tidy(yy.sqrt() * spans[1], 1)]);
        part.correlation =
            round::to_step((1.0 - ratio) * x * y / (xx * yy).sqrt(), 0.001).clamp(-MAX_CORRELATION, MAX_CORRELATION);
    }
}
