//! What EM finds: a Gaussian mixture for each class, and for an implicit family its perceptron.

use super::component::{self, Component};
use super::family::{Estimate, Family};
use super::quadratic::Quadratic;
use crate::basis::monomials;
use crate::data::moments::{Frame, Moments};
use crate::data::{Outputs, Points};
use crate::fit::{Densities, Model, probability_formula};
use crate::format;
use crate::numeric::{quadrature, vector};
use crate::world::{Gaussian, World};
use nalgebra::{Matrix2, Vector2};

pub struct Gaussians {
    /// The classes that have points. Before the first pass there are none.
    pub labels: Vec<usize>,
    pub components: Vec<Component>,
    world: World,
    perceptron: Option<Perceptron>,
}

struct Perceptron {
    frame: Frame,
    /// One for each label, written in the frame. They sum to zero.
    activations: Vec<Quadratic>,
    /// The centered density, as a world of one class.
    centered: World,
}

impl Gaussians {
    pub fn untrained(classes: usize) -> Self {
        let world = World { classes: vec![Vec::new(); classes] };
        Gaussians { labels: Vec::new(), components: Vec::new(), world, perceptron: None }
    }

    pub fn new(family: &Family, estimate: Estimate, labels: &[usize], classes: usize) -> Self {
        let Estimate { components, tilts, .. } = estimate;
        let count = components.len() / labels.len();
        let mut world = World { classes: vec![Vec::new(); classes] };
        for (&label, mixture) in labels.iter().zip(components.chunks(count)) {
            world.classes[label] = gaussians(mixture, family);
        }
        let perceptron = (!tilts.is_empty()).then(|| Perceptron::new(family, &tilts, components[..count].to_vec()));
        Gaussians { labels: labels.to_vec(), components, world, perceptron }
    }
}

fn gaussians(mixture: &[Component], family: &Family) -> Vec<Gaussian> {
    mixture.iter().map(|component| component.gaussian(family.features)).collect()
}

impl Perceptron {
    /// The first class's mixture gives the centered density, once that class's activation is taken off.
    fn new(family: &Family, tilts: &[Quadratic], mut mixture: Vec<Component>) -> Self {
        let mean = tilts.iter().fold(Quadratic::default(), |sum, tilt| sum.plus(1.0 / tilts.len() as f64, tilt));
        let untilt = mean.plus(-1.0, &tilts[0]);
        for component in &mut mixture {
            *component = component.tilted(&untilt.change_frame(&family.frame, &component.frame)).unwrap_or(*component);
        }
        component::normalise(&mut mixture);
        let activations = tilts.iter().map(|tilt| tilt.plus(-1.0, &mean)).collect();
        Perceptron { frame: family.frame, activations, centered: World { classes: vec![gaussians(&mixture, family)] } }
    }

    fn formula(&self, index: usize, features: usize) -> String {
        // Two classes show the gap between their activations, which is twice either.
        let is_pair = self.activations.len() == 2;
        let factor = if is_pair { 2.0 } else { 1.0 };
        let identity = Frame { scale: Vector2::new(1.0, 1.0), ..Frame::default() };
        let raw = self.activations[index].change_frame(&self.frame, &identity);
        let coefficients: Vec<_> = Quadratic::terms(2, features).iter().map(|&term| factor * raw.0[term]).collect();
        probability_formula(&monomials::text(&monomials::up_to(2, features), &coefficients, features), is_pair)
    }
}

impl Model for Gaussians {
    fn outputs(&self, at: &Points) -> Outputs {
        let classes = self.world.classes.len();
        if self.labels.is_empty() {
            return vec![vec![1.0 / classes as f64; at.len()]; classes];
        }
        let Some(Perceptron { frame, activations, .. }) = &self.perceptron else {
            return self.world.posterior(at);
        };
        let mut outputs = vec![vec![f64::NEG_INFINITY; at.len()]; classes];
        for (&label, activation) in self.labels.iter().zip(activations) {
            outputs[label] = at.vectors().map(|x| activation.at(frame.standardise(x))).collect();
        }
        vector::softmax(&mut outputs);
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let index = match self.labels.iter().position(|&label| label == class) {
            _ if self.labels.is_empty() => return format!("g(x) = 1/{}", self.world.classes.len()),
            None => return "g(x) = 0".into(),
            Some(_) if self.labels.len() == 1 => return "g(x) = 1".into(),
            Some(index) => index,
        };
        if let Some(perceptron) = &self.perceptron {
            return perceptron.formula(index, self.world.features());
        }
        let term = |gaussian: &Gaussian| {
            let sd = format::position(&gaussian.sd);
            let spread = match gaussian.features() {
                1 => format!("{sd}²"),
                _ => format!("σ = {sd}, ρ = {}", format::significant(gaussian.correlation, 2)),
            };
            (gaussian.weight, format!("N({}, {spread})", format::position(&gaussian.mean)))
        };
        let mixture = &self.world.classes[class];
        let joint = match mixture.len() * self.world.features() {
            ..=3 => format::sum_of_terms(mixture.iter().map(term)),
            _ => format!("Σ qₖ N(mₖ, Σₖ) over {} parts", mixture.len()),
        };
        format!("g(x) = p(x, class) / p(x), with p(x, class) = {joint}")
    }

    /// A component that is much narrower than the whole makes a bump that a grid could miss.
    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let mut whole = Moments::default();
        for Gaussian { weight, mean, sd, .. } in self.world.components() {
            let covariance = Matrix2::new(sd[axis] * sd[axis], 0.0, 0.0, 0.0);
            whole.merge(&Moments { mass: *weight, mean: Vector2::new(mean[axis], 0.0), covariance });
        }
        let mut edges = Vec::new();
        for narrow in self.world.components().filter(|gaussian| gaussian.sd[axis] < 0.15 * whole.sd().x) {
            edges.extend([-6.0, -3.0, 0.0, 3.0, 6.0].map(|z| narrow.mean[axis] + z * narrow.sd[axis]));
        }
        quadrature::sorted_edges(edges)
    }

    fn densities(&self, at: &Points) -> Option<Densities> {
        let centered = self.perceptron.as_ref().map(|perceptron| perceptron.centered.posterior_and_density(at).1);
        (!self.labels.is_empty()).then(|| Densities { joint: self.world.joint(at), centered })
    }
}
