//! The E step and the M step.

use super::component::Component;
use super::family::{Coupling, Estimate, Family};
use super::newton;
use crate::data::Data;
use crate::data::moments::{Frame, Moments};
use crate::numeric::vector;
use crate::task;
use nalgebra::{Matrix2, Vector2};

/// The moments from an E step, and the estimate that the M step made of them.
#[derive(Clone)]
pub struct Iterate {
    /// From the E step, so it is a lower bound on the estimate's. It is −∞ until there has been one.
    pub log_likelihood: f64,
    pub moments: Vec<Moments>,
    pub estimate: Estimate,
}

impl Iterate {
    /// The M step: the member of the family that makes these moments likeliest.
    pub async fn from_moments(family: &Family, moments: Vec<Moments>, previous: &Estimate) -> Self {
        let component = |own: &Moments| {
            let covariance = match family.coupling {
                Coupling::Diagonal => Matrix2::from_diagonal(&own.covariance.diagonal()),
                _ => own.covariance,
            };
            family.component(&Moments { covariance, ..*own })
        };
        let mut components: Vec<_> = moments.iter().map(component).collect();
        if matches!((family.coupling, family.components), (Coupling::Shared, _) | (Coupling::Implicit { degree: 1 }, 1))
        {
            share_covariance(family, &moments, &mut components);
        }
        let estimate = match family.coupling {
            Coupling::Free | Coupling::Diagonal | Coupling::Shared => Estimate { components, ..Estimate::default() },
            Coupling::Implicit { degree } if family.components == 1 => discriminant(family, degree, components),
            Coupling::Implicit { degree } => newton::maximise(family, degree, &moments, &components, previous).await,
        };
        Iterate { log_likelihood: f64::NEG_INFINITY, moments, estimate }
    }

    pub async fn next(&self, family: &Family, classes: &[Data]) -> Self {
        let (log_likelihood, moments) = e_step(&self.estimate.components, classes).await;
        Iterate { log_likelihood, ..Self::from_moments(family, moments, &self.estimate).await }
    }
}

/// The log-likelihood, and for each component the moments of its class's points, weighted by its responsibilities.
/// A class's tilt cancels in the responsibilities, so an implicit family needs nothing more.
async fn e_step(components: &[Component], classes: &[Data]) -> (f64, Vec<Moments>) {
    let count = components.len() / classes.len();
    let mut log_likelihood = 0.0;
    let mut moments = vec![Moments::default(); components.len()];
    for ((class, components), moments) in classes.iter().zip(components.chunks(count)).zip(moments.chunks_mut(count)) {
        for rows in class.blocks() {
            let points = class.x.slice(rows.clone());
            let weights = &class.weight[rows];
            let mut responsibilities: Vec<_> =
                components.iter().map(|own| own.log_densities(&points, own.log_density().0[0])).collect();
            log_likelihood += vector::dot(weights, &vector::softmax(&mut responsibilities));
            for (responsibilities, moments) in responsibilities.iter_mut().zip(&mut *moments) {
                vector::multiply(responsibilities, weights);
                moments.merge(&Moments::of(&points, responsibilities));
            }
            task::yield_if_due().await;
        }
    }
    (log_likelihood, moments)
}

/// Gives every component the mean of their covariances.
fn share_covariance(family: &Family, moments: &[Moments], components: &mut [Component]) {
    let mut within = Moments::default();
    moments.iter().for_each(|moments| within.merge(&Moments { mean: Vector2::zeros(), ..*moments }));
    for component in components {
        component.frame = Frame { origin: component.frame.origin, ..within.frame(family.floor) };
    }
}

/// One implicit component has a closed form: linear discriminant analysis, or quadratic at degree 2.
fn discriminant(family: &Family, degree: usize, components: Vec<Component>) -> Estimate {
    let mut tilts = Vec::new();
    for component in &components {
        let mut tilt = component.log_density().change_frame(&component.frame, &family.frame);
        tilt.0[3 * degree..].fill(0.0);
        tilts.push(tilt);
    }
    Estimate { components, tilts, newton_steps: 0 }
}
