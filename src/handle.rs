//! The things that can be dragged: which there are, and where each lies among the features.

use engine::data::{Axis, Point};
use engine::input::Field;
use engine::json::Json;
use engine::numeric::round;
use engine::scene::{Lock, Scene};
use engine::world::Gaussian;
use serde::{Deserialize, Deserializer, Serialize};
use tsify::Tsify;

/// An implicit pair's centered components count as those of class 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Handle {
    Mean {
        class: usize,
        component: usize,
    },
    /// In the plane there is one at the end of each arm of the ellipse.
    Spread {
        class: usize,
        component: usize,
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
    /// In Decide, of two classes: the probability of the class on show above which it is chosen.
    Threshold,
}

/// serde would read a tag among the fields with 5 kB more code.
impl<'de> Deserialize<'de> for Handle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Json::deserialize(deserializer)?;
        let fields = Field::root("The handle", &json);
        let [class, component, arm, fit, index] =
            ["class", "component", "arm", "fit", "index"].map(|key| fields.get(key).whole(0..=usize::MAX).unwrap_or(0));
        Ok(match fields.get("kind").as_text() {
            Some("mean") => Handle::Mean { class, component },
            Some("spread") => Handle::Spread { class, component, arm },
            Some("point") => Handle::Point { index },
            Some("center") => Handle::Center { fit, index },
            Some("knot") => Handle::Knot { index },
            _ => Handle::Threshold,
        })
    }
}

impl Handle {
    /// Each component's mean, and then its spreads.
    pub fn of_world(scene: &Scene) -> Vec<Handle> {
        let arms = if is_crowded(scene) { 0 } else { scene.features() };
        let mut handles = Vec::new();
        for (class, components) in scene.source.mixtures().into_iter().enumerate() {
            for component in 0..components.len() {
                handles.push(Handle::Mean { class, component });
                handles.extend((0..arms).map(|arm| Handle::Spread { class, component, arm }));
            }
        }
        handles
    }

    pub fn of_points(scene: &Scene) -> impl Iterator<Item = Handle> {
        (0..scene.points.len()).map(|index| Handle::Point { index })
    }

    pub fn of_centers(scene: &Scene, fit: usize) -> impl Iterator<Item = Handle> {
        (0..scene.fits[fit].settings.centers().map_or(0, Vec::len)).map(move |index| Handle::Center { fit, index })
    }

    pub fn of_decision(scene: &Scene) -> Option<Handle> {
        (scene.view.is_deciding() && Handle::Threshold.is_in(scene)).then_some(Handle::Threshold)
    }

    pub fn is_in(self, scene: &Scene) -> bool {
        match self {
            Handle::Mean { class, component } | Handle::Spread { class, component, .. } => {
                scene.source.mixtures().get(class).is_some_and(|components| component < components.len())
            }
            Handle::Point { index } => index < scene.points.len(),
            Handle::Center { fit, index } => {
                scene.fits.get(fit).and_then(|fit| fit.settings.centers()).is_some_and(|all| index < all.len())
            }
            Handle::Knot { index } => scene.features() == 1 && index < scene.view.knots().len(),
            Handle::Threshold => scene.rule().threshold(scene.view.class).is_some(),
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
            Handle::Threshold => locked(Lock::Losses),
        }
    }

    /// Where it lies among the features. A knot's second coordinate is its probability, as is the threshold's only one.
    pub fn location(self, scene: &Scene) -> Point {
        match self {
            Handle::Mean { class, component } => scene.source.mixtures()[class][component].mean,
            Handle::Spread { class, component, arm } => {
                let component = &scene.source.mixtures()[class][component];
                if component.features() == 1 {
                    return Point::new(&[component.mean[0] + side(class) * component.sd[0]]);
                }
                let arm = ellipse_arms(component, &scene.view.axes)[arm];
                Point::from_fn(2, |axis| component.mean[axis] + arm[axis])
            }
            Handle::Point { index } => scene.points[index].x,
            Handle::Center { fit, index } => {
                scene.fits[fit].settings.centers().map_or(Point::new(&[0.0]), |all| all[index])
            }
            Handle::Knot { index } => Point::new(&scene.view.knots()[index]),
            Handle::Threshold => Point::new(&[scene.rule().threshold(scene.view.class).unwrap_or(0.5)]),
        }
    }

    /// The numbers in its fields. A spread in the plane has both standard deviations, and then the correlation.
    pub fn values(self, scene: &Scene) -> Vec<f64> {
        match self {
            Handle::Spread { class, component, .. } => {
                let component = &scene.source.mixtures()[class][component];
                component
                    .sd
                    .iter()
                    .copied()
                    .chain((component.features() > 1).then_some(component.correlation))
                    .collect()
            }
            Handle::Knot { .. } => vec![self.location(scene)[1]],
            Handle::Threshold => {
                // The losses are what is saved, so a threshold has only as many digits as they have.
                let t = self.location(scene)[0];
                vec![if t > 0.5 {
                    round::to_digits(1.0 - round::to_digits(1.0 - t, 3), 12)
                } else {
                    round::to_digits(t, 3)
                }]
            }
            _ => self.location(scene).to_vec(),
        }
    }
}

/// With so many components their ellipses would hide the map. Their spreads can still be typed.
pub fn is_crowded(scene: &Scene) -> bool {
    scene.features() > 1 && scene.source.mixtures().iter().map(|components| components.len()).sum::<usize>() > 10
}

/// Class 0's spread is held on its left and the others' on their right, so that the two do not meet in the middle.
fn side(class: usize) -> f64 {
    if class == 0 { -1.0 } else { 1.0 }
}

pub fn spans(axes: &[Axis]) -> [f64; 2] {
    [0, 1].map(|axis| axes[axis][1] - axes[axis][0])
}

/// The half-axes of the ellipse at one standard deviation, square to each other on screen. The more level comes first.
pub fn ellipse_arms(component: &Gaussian, axes: &[Axis]) -> [[f64; 2]; 2] {
    let spans = spans(axes);
    let [xx, xy, yy] = [(0, 0), (0, 1), (1, 1)].map(|(i, j)| component.covariance(i, j) / (spans[i] * spans[j]));
    // The eigenvector of a 2 × 2 matrix is at the angle with tan 2θ = 2 xy / (xx − yy).
    let (sin, cos) = if xy == 0.0 { (0.0, 1.0) } else { (0.5 * (2.0 * xy / (xx - yy)).atan()).sin_cos() };
    [[cos, sin], [-sin, cos]].map(|[x, y]| {
        let length = (xx * x * x + 2.0 * xy * x * y + yy * y * y).max(0.0).sqrt();
        [length * x * spans[0], length * y * spans[1]]
    })
}
