//! A world built backwards from its posterior, as Arribas, Cid-Sueiro and Figueiras-Vidal do.

use super::{Gaussian, World};
use crate::data::Point;
use crate::numeric::vector;
use serde::Serialize;
use tsify::Tsify;

/// With a = w′x + w₀, the classes are p(x, 1) ∝ f e^(a/2) and p(x, 0) ∝ f e^(−a/2).
/// Whatever the centered density f, the posterior is 1 / (1 + e^(−a)).
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct ImplicitPair {
    pub centered: Vec<Gaussian>,
    pub w: Point,
    pub w0: f64,
    /// The names of the two classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<String>>,
}

impl ImplicitPair {
    /// A component N(m, Σ) splits into N(m ± Σw/2, Σ), with weights ∝ exp(±(w′m + w₀)/2 + w′Σw/8).
    pub fn world(&self) -> World {
        let features = self.w.len();
        let split = |component: &Gaussian, sign: f64| {
            let shift =
                Point::from_fn(features, |i| (0..features).map(|j| component.covariance(i, j) * self.w[j] / 2.0).sum());
            let activation = vector::dot(&self.w, &component.mean) + self.w0;
            Gaussian {
                mean: Point::from_fn(features, |axis| component.mean[axis] + sign * shift[axis]),
                // A logarithm, until the softmax below.
                weight: component.weight.ln() + sign * activation / 2.0 + vector::dot(&self.w, &shift) / 4.0,
                ..*component
            }
        };
        let mut classes =
            [-1.0, 1.0].map(|sign| self.centered.iter().map(|component| split(component, sign)).collect::<Vec<_>>());

        let mut weights: Vec<_> = classes.iter().flatten().map(|component| vec![component.weight]).collect();
        vector::softmax(&mut weights);
        classes.iter_mut().flatten().zip(weights).for_each(|(component, weight)| component.weight = weight[0]);
        World { classes: classes.into() }
    }

    /// The centered density alone, as a world of one class.
    pub fn centered_world(&self) -> World {
        World::new(&[super::Class::new(1.0, self.centered.clone())])
    }
}
