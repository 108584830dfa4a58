//! What EM finds: a Gaussian mixture for each class, and for an implicit family its perceptron.

use super::family::{Estimate, Family};
use super::part::{self, Part, Quadratic};
use crate::basis::monomials;
use crate::data::cloud;
use crate::data::{Outputs, Points};
use crate::fit::{Densities, Model, probability_formula};
use crate::format;
use crate::numeric::moments::{Frame, Moments};
use crate::numeric::{quadrature, vector};
use crate::world::{Gaussian, World};

pub struct Gaussians {
    /// A class without points has no parts, and before the first pass none has.
    pub world: World,
    perceptron: Option<Perceptron>,
}

struct Perceptron {
    frame: Frame,
    /// Each class's activation, as a function of x in the frame. They sum to zero.
    terms: Vec<Option<Quadratic>>,
    /// As a world of one class.
    centered: World,
}

impl Gaussians {
    pub fn ignorant(classes: usize) -> Self {
        Gaussians { world: World { classes: vec![Vec::new(); classes] }, perceptron: None }
    }

    /// `present` numbers the estimate's classes.
    pub fn new(family: &Family, estimate: &Estimate, present: &[usize], classes: usize) -> Self {
        let gaussians = |parts: &[Part]| parts.iter().map(|part| part.gaussian(family.features)).collect();
        let mut model = Self::ignorant(classes);
        let count = estimate.parts.len() / present.len();
        present
            .iter()
            .zip(estimate.parts.chunks(count))
            .for_each(|(&c, parts)| model.world.classes[c] = gaussians(parts));
        if estimate.terms.is_empty() {
            return model;
        }
        let mean =
            estimate.terms.iter().fold(Quadratic::default(), |sum, term| sum.plus(1.0 / present.len() as f64, term));
        let mut terms = vec![None; classes];
        present.iter().zip(&estimate.terms).for_each(|(&class, term)| terms[class] = Some(term.plus(-1.0, &mean)));
        // Any class gives the centered density, once its own tilt is taken off.
        let untilt = mean.plus(-1.0, &estimate.terms[0]);
        let mut centered = estimate.parts[..count].to_vec();
        for part in &mut centered {
            *part = part.tilted(&untilt.within(&family.frame.view_of(&part.frame))).unwrap_or(*part);
        }
        part::normalise(&mut centered);
        let centered = World { classes: vec![gaussians(&centered)] };
        Gaussians { perceptron: Some(Perceptron { frame: family.frame, terms, centered }), ..model }
    }

    fn is_ignorant(&self) -> bool {
        self.world.components().next().is_none()
    }
}

impl Perceptron {
    fn formula(&self, class: usize, features: usize) -> String {
        // Two classes show the gap between their activations, which is twice either.
        let is_pair = self.terms.iter().flatten().count() == 2;
        let term = Quadratic::default().plus(if is_pair { 2.0 } else { 1.0 }, &self.terms[class].unwrap_or_default());
        let raw = term.within(&self.frame.view_of(&Frame { scale: [1.0; 2], ..Frame::default() }));
        let coefficients: Vec<_> = Quadratic::terms(2, features).iter().map(|&term| raw.0[term]).collect();
        let sum = monomials::text(&monomials::up_to(2, features), &coefficients, features);
        probability_formula(&sum, is_pair)
    }
}

impl Model for Gaussians {
    fn outputs(&self, at: &Points) -> Outputs {
        let classes = self.world.classes.len();
        if self.is_ignorant() {
            return vec![vec![1.0 / classes as f64; at.len()]; classes];
        }
        let Some(Perceptron { frame, terms, .. }) = &self.perceptron else {
            return self.world.posterior(at);
        };
        let mut outputs = vec![vec![f64::NEG_INFINITY; at.len()]; classes];
        for i in 0..at.len() {
            let z = frame.standard(cloud::place(at, i));
            for (outputs, term) in outputs.iter_mut().zip(terms) {
                if let Some(term) = term {
                    outputs[i] = term.at(z);
                }
            }
        }
        vector::softmax(&mut outputs);
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let parts = &self.world.classes[class];
        if self.is_ignorant() {
            return format!("g(x) = 1/{}", self.world.classes.len());
        } else if parts.is_empty() || parts.len() == self.world.components().count() {
            return format!("g(x) = {}", parts.len().min(1));
        } else if let Some(perceptron) = &self.perceptron {
            return perceptron.formula(class, self.world.features());
        }
        let named = |part: &Gaussian| {
            let [mean, sd] = [part.mean, part.sd].map(|point| format::position(&point));
            let correlation = format::significant(part.correlation, 2);
            let spread =
                if part.features() == 1 { format!("{sd}²") } else { format!("σ = {sd}, ρ = {correlation}") };
            (part.weight, format!("N({mean}, {spread})"))
        };
        let joint = match parts.len() * self.world.features() {
            ..=3 => format::sum_of_terms(parts.iter().map(named)),
            _ => format!("Σ qₖ N(mₖ, Σₖ) over {} parts", parts.len()),
        };
        format!("g(x) = p(x, class) / p(x), with p(x, class) = {joint}")
    }

    /// A part that is much narrower than the whole makes a bump that a grid could miss.
    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let mut whole = Moments::default();
        for part in self.world.components() {
            let covariance = [part.sd[axis] * part.sd[axis], 0.0, 0.0];
            whole.merge(&Moments { mass: part.weight, mean: [part.mean[axis], 0.0], covariance });
        }
        let mut edges = Vec::new();
        for part in self.world.components().filter(|part| part.sd[axis] < 0.15 * whole.sd(0)) {
            edges.extend([-6.0, -3.0, 0.0, 3.0, 6.0].map(|z| part.mean[axis] + z * part.sd[axis]));
        }
        quadrature::sorted_edges(edges)
    }

    fn densities(&self, at: &Points) -> Option<Densities> {
        let centered = self.perceptron.as_ref().map(|perceptron| perceptron.centered.posterior_and_density(at).1);
        (!self.is_ignorant()).then(|| Densities { joint: self.world.joint(at), centered })
    }
}
