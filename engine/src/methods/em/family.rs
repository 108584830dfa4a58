//! The models among which EM chooses, and an estimate of one.

use super::component::Component;
use super::quadratic::Quadratic;
use crate::data::moments::{Frame, MIN_MASS, Moments};
use nalgebra::Vector2;

/// No component is narrower than this share of the data's scale.
pub const RELATIVE_FLOOR: f64 = 1e-4;

/// What the classes' mixtures have in common.
#[derive(Clone, Copy, PartialEq)]
pub enum Coupling {
    /// Nothing.
    Free,
    /// Nothing, and within each component the features are independent.
    Diagonal,
    /// Every component of every class has the same covariance (Hastie and Tibshirani, 1996).
    Shared,
    /// Component k of class c is exp(quadraticₖ(x) + tiltᶜ(x)), where each tilt is a polynomial of this degree.
    Implicit { degree: usize },
}

#[derive(Clone, Copy)]
pub struct Family {
    pub features: usize,
    /// For each class.
    pub components: usize,
    pub coupling: Coupling,
    /// The tilts are written in this frame.
    pub frame: Frame,
    /// Its square is added to each variance, so that no component can shrink to nothing.
    pub floor: Vector2<f64>,
}

#[derive(Clone, Default)]
pub struct Estimate {
    /// Class by class, as is every list of components or of their moments.
    pub components: Vec<Component>,
    /// One for each class of an implicit family.
    pub tilts: Vec<Quadratic>,
    /// How many the M step took.
    pub newton_steps: usize,
}

impl Family {
    /// Along each axis, the origin and the scale are those of the narrowest class that has any spread.
    pub fn new(features: usize, components: usize, coupling: Coupling, classes: &[Frame], pooled: &Moments) -> Self {
        const MIN_SCALE: f64 = 1e-30;
        let scale = pooled.sd().map(|sd| if sd >= MIN_SCALE { sd } else { 1.0 });
        let mut frame = Frame { origin: pooled.mean, scale, shear: 0.0 };
        for axis in 0..features {
            let spread_out = classes.iter().filter(|class| class.scale[axis] >= MIN_SCALE);
            if let Some(narrowest) = spread_out.min_by(|a, b| a.scale[axis].total_cmp(&b.scale[axis])) {
                frame.origin[axis] = narrowest.origin[axis];
                frame.scale[axis] = narrowest.scale[axis];
            }
        }
        // At degree 2 a component can be narrow in one class and wide in another, which ill-conditions the M step.
        let is_delicate = coupling == Coupling::Implicit { degree: 2 } && components > 1;
        let floor = frame.scale * if is_delicate { 10.0 * RELATIVE_FLOOR } else { RELATIVE_FLOOR };
        let floor = Vector2::new(floor.x, if features == 1 { 1.0 } else { floor.y });
        Family { features, components, coupling, frame, floor }
    }

    /// Far from the origin, the floor must stay above the rounding of x.
    pub fn floor_at(&self, x: Vector2<f64>) -> Vector2<f64> {
        self.floor.zip_map(&(x - self.frame.origin), |floor, offset| floor.max(1e-9 * offset.abs()))
    }

    /// The maximum-likelihood estimate, with floor² added to each variance.
    pub fn component(&self, moments: &Moments) -> Component {
        Component { log_weight: moments.mass.max(MIN_MASS).ln(), frame: moments.frame(self.floor_at(moments.mean)) }
    }
}
