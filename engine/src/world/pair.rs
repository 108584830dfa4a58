//! A world built backwards from its posterior, as Arribas, Cid-Sueiro and Figueiras-Vidal do.

use super::{Gaussian, World};
use crate::data::Point;
use crate::numeric::vector;
use serde::Serialize;
use tsify::Tsify;

/// Class c is p(x, c) ∝ f(x) exp(aᶜ − ā), where ā is the mean of the classes' activations.
/// Whatever the centered density f, the posterior is the softmax of the activations.
#[derive(Clone, Debug, PartialEq)]
pub struct ImplicitPair {
    pub centered: Vec<Gaussian>,
    /// One for each class.
    pub activations: Vec<Activation>,
    pub names: Option<Vec<String>>,
}

/// a = w′x + w₀
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Activation {
    pub w: Point,
    pub w0: f64,
}

impl Activation {
    pub fn zero(features: usize) -> Self {
        Activation { w: Point::splat(features, 0.0), w0: 0.0 }
    }

    pub fn minus(self, other: Self) -> Self {
        Activation { w: Point::from_fn(self.w.len(), |axis| self.w[axis] - other.w[axis]), w0: self.w0 - other.w0 }
    }

    /// N(m, Σ) times exp(w′x + w₀) is N(m + Σw, Σ) times exp(w′m + w₀ + w′Σw/2). The weight comes back as its logarithm.
    fn tilt(self, component: &Gaussian) -> Gaussian {
        let Activation { w, w0 } = self;
        let shift = Point::from_fn(w.len(), |i| (0..w.len()).map(|j| component.covariance(i, j) * w[j]).sum());
        Gaussian {
            mean: Point::from_fn(w.len(), |axis| component.mean[axis] + shift[axis]),
            weight: component.weight.ln() + (vector::dot(&w, &component.mean) + w0) + vector::dot(&w, &shift) / 2.0,
            ..*component
        }
    }
}

impl ImplicitPair {
    /// Two classes whose posterior is 1 / (1 + e^(−a)).
    pub fn of_sigmoid(centered: Vec<Gaussian>, a: Activation) -> Self {
        ImplicitPair { centered, activations: vec![Activation::zero(a.w.len()), a], names: None }
    }

    pub fn features(&self) -> usize {
        self.centered[0].features()
    }

    pub fn world(&self) -> World {
        let mean_of = |part: &dyn Fn(&Activation) -> f64| {
            self.activations.iter().map(part).sum::<f64>() / self.activations.len() as f64
        };
        let mean =
            Activation { w: Point::from_fn(self.features(), |axis| mean_of(&|a| a.w[axis])), w0: mean_of(&|a| a.w0) };
        let class = |a: &Activation| self.centered.iter().map(|component| a.minus(mean).tilt(component)).collect();
        let mut classes: Vec<Vec<_>> = self.activations.iter().map(class).collect();

        let mut weights: Vec<_> = classes.iter().flatten().map(|component| vec![component.weight]).collect();
        vector::softmax(&mut weights);
        classes.iter_mut().flatten().zip(weights).for_each(|(component, weight)| component.weight = weight[0]);
        World { classes }
    }

    /// The centered density alone, as a world of one class.
    pub fn centered_world(&self) -> World {
        World::new(&[super::Class::new(1.0, self.centered.clone())])
    }

    pub fn saved(&self) -> ScenePair<'_> {
        let (w, w0) = match self.activations[..] {
            [first, Activation { w, w0 }] if first == Activation::zero(w.len()) => {
                (OneOrEach::One(w), OneOrEach::One(w0))
            }
            _ => (
                OneOrEach::Each(self.activations.iter().map(|a| a.w).collect()),
                OneOrEach::Each(self.activations.iter().map(|a| a.w0).collect()),
            ),
        };
        ScenePair { centered: &self.centered, w, w0, classes: self.names.as_deref() }
    }
}

/// A world built from its posterior. `w` and `w0` are those of one sigmoid, or lists with an entry for each class.
#[derive(Serialize, Tsify)]
pub struct ScenePair<'a> {
    centered: &'a [Gaussian],
    #[tsify(type = "Point | Point[]")]
    w: OneOrEach<Point>,
    #[tsify(type = "number | number[]")]
    w0: OneOrEach<f64>,
    /// The names of the classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<&'a [String]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum OneOrEach<T> {
    One(T),
    Each(Vec<T>),
}
