//! Class densities, and the exact posterior that follows from them.

mod extent;
mod flip;
mod gaussian;
mod pair;
mod population;
mod sample;

pub use flip::flip_labels;
pub use gaussian::Gaussian;
pub use pair::{Activation, ImplicitPair, ScenePair};
pub use population::{Detail, MOST_NODES};

use crate::data::{Outputs, Points};
use crate::numeric::vector;
use serde::Serialize;
use tsify::Tsify;

/// A class as the user gives it: neither its prior nor its components' weights need sum to one.
#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Class {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub prior: f64,
    pub density: Vec<Gaussian>,
}

/// The joint density p(x, class), as a Gaussian mixture for each class. A component's weight includes its class's prior.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub classes: Vec<Vec<Gaussian>>,
}

impl Class {
    pub fn new(prior: f64, density: Vec<Gaussian>) -> Self {
        Class { name: None, prior, density }
    }
}

impl World {
    /// Normalises the priors, and the weights within each class.
    pub fn new(classes: &[Class]) -> Self {
        let priors: f64 = classes.iter().map(|class| class.prior).sum();
        let normalised = |class: &Class| {
            let weights: f64 = class.density.iter().map(|component| component.weight).sum();
            let share = |component: &Gaussian| class.prior / priors * (component.weight / weights);
            class.density.iter().map(|component| Gaussian { weight: share(component), ..*component }).collect()
        };
        World { classes: classes.iter().map(normalised).collect() }
    }

    pub fn features(&self) -> usize {
        self.components().next().map_or(1, Gaussian::features)
    }

    pub fn components(&self) -> impl Iterator<Item = &Gaussian> {
        self.classes.iter().flatten()
    }

    pub fn prior(&self, class: usize) -> f64 {
        self.classes[class].iter().map(|component| component.weight).sum()
    }

    pub fn priors(&self) -> Vec<f64> {
        (0..self.classes.len()).map(|class| self.prior(class)).collect()
    }

    /// Signal detection's d′, where two Gaussian classes share a covariance: the Mahalanobis distance of their means.
    pub fn discriminability(&self) -> Option<f64> {
        let [first, second] = &self.classes[..] else { return None };
        let ([first], [second]) = (&first[..], &second[..]) else { return None };
        let logs =
            Gaussian { weight: 1.0, ..*first }.log_density(&Points::of(self.features(), [first.mean, second.mean]));
        let is_shared = (first.sd, first.correlation) == (second.sd, second.correlation);
        is_shared.then(|| (2.0 * (logs[0] - logs[1])).sqrt())
    }

    /// P(class | x), and p(x). Both come from log densities, so the posterior is exact where p(x) underflows.
    pub fn posterior_and_density(&self, at: &Points) -> (Outputs, Vec<f64>) {
        let mut shares: Vec<_> = self.components().map(|component| component.log_density(at)).collect();
        let mut density = vector::softmax(&mut shares);
        vector::exp(&mut density);

        let mut shares = shares.into_iter();
        let class_share = |components: &Vec<Gaussian>| {
            let sum = shares.by_ref().take(components.len()).reduce(|mut sum, share| {
                vector::add_scaled(&mut sum, 1.0, &share);
                sum
            });
            sum.unwrap_or_else(|| vec![0.0; at.len()])
        };
        (self.classes.iter().map(class_share).collect(), density)
    }

    pub fn posterior(&self, at: &Points) -> Outputs {
        self.posterior_and_density(at).0
    }

    /// prior × density, for each class.
    pub fn joint(&self, at: &Points) -> Outputs {
        let (mut joint, density) = self.posterior_and_density(at);
        for class in &mut joint {
            vector::multiply(class, &density);
        }
        joint
    }

    /// The world along the line of the plane where the second feature is `height`.
    /// Its weights are scaled so that the heaviest is 1, and the number that comes with it undoes that.
    pub fn slice(&self, height: f64) -> (World, f64) {
        let largest = self.components().map(|component| component.slice(height).1).fold(f64::MIN, f64::max);
        let sliced = |component: &Gaussian| {
            let (along, log_weight) = component.slice(height);
            Gaussian { weight: (log_weight - largest).exp(), ..along }
        };
        let classes = self
            .classes
            .iter()
            .map(|components| components.iter().map(sliced).filter(|component| component.weight > 0.0).collect());
        (World { classes: classes.collect() }, largest.exp())
    }

    /// Panel edges along an axis, `step` standard deviations apart, out to `reach` from each component's mean.
    /// Each component has its own, or a narrow class inside a wide one would be missed.
    pub fn edges(&self, axis: usize, step: f64, reach: f64) -> Vec<f64> {
        let spans: Vec<_> = self.components().map(|component| (component.mean[axis], component.sd[axis])).collect();
        let start = |&(mean, sd): &(f64, f64)| mean - reach * sd;
        let mut edges = vec![spans.iter().map(start).fold(f64::MAX, f64::min)];
        loop {
            // The next edge is the nearest that any component asks for, among those not yet passed.
            let here = edges[edges.len() - 1];
            let ahead = spans.iter().filter(|&&(mean, sd)| here < mean + reach * sd);
            let wanted = ahead.map(|span| if here < start(span) { start(span) } else { here + step * span.1 });
            match wanted.reduce(f64::min) {
                Some(next) => edges.push(next.max(here.next_up())),
                // A component may be so thin that doubles cannot tell its ends apart.
                None if edges.len() == 1 => edges.push(here.next_up()),
                None => return edges,
            }
        }
    }
}
