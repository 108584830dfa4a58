//! The M step: the likeliest parts, given the moments of each class's share of each.
//!
//! Free parts take their moments as they are. In an implicit family, part k of class c is
//! exp(quadraticₖ(x) + termᶜ(x)). That is an exponential family, so Σ mass × E log part − Σ weight is concave in the
//! coefficients, and Newton's method finds its top at a cost that does not depend on the number of points.

use super::newton::Problem;
use super::part::{self, Part, Quadratic};
use crate::numeric::moments::{Frame, Moments, Place};

use crate::task;

const MOST_STEPS: usize = 100;

#[derive(Clone, Copy)]
pub struct Family {
    pub features: usize,
    pub components: usize,
    /// The degree of the classes' terms, or none if the classes share nothing.
    pub degree: Option<usize>,
    /// The terms are functions of x in this frame.
    pub frame: Frame,
    /// Each point counts as a Gaussian this wide, so that no part can shrink to nothing.
    pub blur: Place,
}

/// Lists of parts and of moments go class by class.
#[derive(Clone, Default)]
pub struct Estimate {
    pub parts: Vec<Part>,
    /// For each class, if there is a degree.
    pub terms: Vec<Quadratic>,
    /// How many of Newton's steps it took to find.
    pub newton_steps: usize,
}

impl Family {
    pub async fn maximise(&self, moments: &[Moments], previous: &Estimate) -> Estimate {
        let observed: Vec<_> = moments.iter().map(|moments| self.likeliest(moments)).collect();
        let Some(degree) = self.degree else {
            return Estimate { parts: observed, ..Estimate::default() };
        };
        if self.components == 1 {
            return self.discriminant(degree, moments, observed);
        }
        let problem = Problem::new(self, degree, &observed);
        let mut estimate = if previous.terms.is_empty() { self.classless(moments) } else { previous.clone() };
        problem.refresh(&mut estimate);
        estimate.newton_steps = 0;
        for newton_steps in 1..=MOST_STEPS {
            let Some((next, promise)) = problem.newton_step(&estimate) else { break };
            estimate = Estimate { newton_steps, ..next };
            // The next would gain about the square of this.
            if promise < 1e-7 && !problem.has_stray(&estimate) {
                break;
            }
            task::yield_if_due().await;
        }
        part::normalise(&mut estimate.parts);
        estimate
    }

    /// Far from the rest, rounding asks for more blur.
    pub fn blur_at(&self, at: Place) -> Place {
        [0, 1].map(|axis| self.blur[axis].max(1e-9 * (at[axis] - self.frame.origin[axis]).abs()))
    }

    pub fn likeliest(&self, moments: &Moments) -> Part {
        Part::of(moments, self.blur_at(moments.mean))
    }

    /// One part has a closed form: linear discriminant analysis, or at degree 2 quadratic.
    fn discriminant(&self, degree: usize, moments: &[Moments], mut parts: Vec<Part>) -> Estimate {
        let mut within = Moments::default();
        moments.iter().for_each(|moments| within.merge(&Moments { mean: [0.0; 2], ..*moments }));
        let mut terms = Vec::new();
        for part in &mut parts {
            if degree == 1 {
                part.frame = Frame { origin: part.frame.origin, ..within.frame(self.blur) };
            }
            let mut term = part.log_density().within(&part.frame.view_of(&self.frame));
            term.0[3 * degree..].fill(0.0);
            terms.push(term);
        }
        Estimate { parts, terms, newton_steps: 0 }
    }

    /// Where Newton's method starts: every class has the same mixture.
    pub fn classless(&self, moments: &[Moments]) -> Estimate {
        let classes = moments.len() / self.components;
        let mut pooled = vec![Moments::default(); self.components];
        moments.iter().enumerate().for_each(|(i, moments)| pooled[i % self.components].merge(moments));
        let mut estimate = Estimate { terms: vec![Quadratic::default(); classes], ..Estimate::default() };
        (0..moments.len()).for_each(|i| estimate.parts.push(self.likeliest(&pooled[i % self.components])));
        part::normalise(&mut estimate.parts);
        estimate
    }
}
