//! The M step of an implicit family.
//!
//! It is an exponential family, so Σ mass × E ln component − Σ weight is concave in the polynomials' coefficients.
//! Newton's method finds the maximum, at a cost that does not depend on the number of points.

use super::component::{self, Component};
use super::family::{Estimate, Family};
use super::quadratic::Quadratic;
use crate::data::moments::{Frame, Moments};
use crate::numeric::{linear, vector};
use crate::task;
use nalgebra::{DMatrix, Vector6};

const MAX_STEPS: usize = 100;

/// A component with less weight and mass than this is left out of the equations. If far away, it would rule them.
const NEGLIGIBLE: f64 = 1e-11;

/// `observed` holds the free estimate for each of the `moments`.
pub async fn maximise(
    family: &Family,
    degree: usize,
    moments: &[Moments],
    observed: &[Component],
    previous: &Estimate,
) -> Estimate {
    let problem = Problem::new(family, degree, observed);
    let mut estimate = if previous.tilts.is_empty() { untilted(family, moments) } else { previous.clone() };
    problem.restart_shrunken(&mut estimate);
    estimate.newton_steps = 0;
    for newton_steps in 1..=MAX_STEPS {
        let Some((next, decrement)) = problem.newton_step(&estimate) else { break };
        estimate = Estimate { newton_steps, ..next };
        // The next step would gain about the square of this.
        if decrement < 1e-7 && !problem.has_fading(&estimate) {
            break;
        }
        task::yield_if_due().await;
    }
    component::normalise(&mut estimate.components);
    estimate
}

/// The estimate in which every class has the same mixture.
fn untilted(family: &Family, moments: &[Moments]) -> Estimate {
    let count = family.components;
    let mut pooled = vec![Moments::default(); count];
    moments.iter().enumerate().for_each(|(i, moments)| pooled[i % count].merge(moments));
    let mut components: Vec<_> = (0..moments.len()).map(|i| family.component(&pooled[i % count])).collect();
    component::normalise(&mut components);
    Estimate { components, tilts: vec![Quadratic::default(); moments.len() / count], newton_steps: 0 }
}

/// The unknowns are a quadratic for each k, and then a tilt for each class but the first.
///
/// Of all the classes' kth components, the one with the most mass is the anchor. The kth quadratic is written in its
/// frame, and the others follow from it by their tilts. That keeps the equations well scaled for narrow and far ones.
struct Problem<'a> {
    family: &'a Family,
    observed: &'a [Component],
    /// For each k, an index into a list of components.
    anchors: Vec<usize>,
    quadratic_terms: &'static [usize],
    tilt_terms: &'static [usize],
}

impl<'a> Problem<'a> {
    fn new(family: &'a Family, degree: usize, observed: &'a [Component]) -> Self {
        let mut anchors: Vec<_> = (0..family.components).collect();
        for (i, component) in observed.iter().enumerate() {
            let anchor = &mut anchors[i % family.components];
            if component.log_weight > observed[*anchor].log_weight {
                *anchor = i;
            }
        }
        let quadratic_terms = Quadratic::terms(2, family.features);
        Problem { family, observed, anchors, quadratic_terms, tilt_terms: Quadratic::terms(degree, family.features) }
    }

    /// Where a class's tilt begins among the unknowns.
    fn tilt_offset(&self, class: usize) -> usize {
        self.family.components * self.quadratic_terms.len() + (class - 1) * self.tilt_terms.len()
    }

    /// The ith component's term of the objective.
    fn term(&self, estimate: &Estimate, i: usize) -> f64 {
        let component = &estimate.components[i];
        let observed = &self.observed[i];
        let mean_log_density = component.log_density().change_frame(&component.frame, &observed.frame).mean();
        observed.log_weight.exp() * mean_log_density - component.log_weight.exp()
    }

    fn objective(&self, estimate: &Estimate) -> f64 {
        (0..self.observed.len()).map(|i| self.term(estimate, i)).sum()
    }

    /// A Newton step at most halves a variance, so an anchor that has shrunk restarts from its observed moments.
    fn restart_shrunken(&self, estimate: &mut Estimate) {
        let Some(restarted) = self.assemble(estimate.tilts.clone(), &|k| Some(self.observed[self.anchors[k]])) else {
            return;
        };
        for k in 0..self.family.components {
            let indices = (k..self.observed.len()).step_by(self.family.components);
            if indices.clone().map(|i| self.term(&restarted, i) - self.term(estimate, i)).sum::<f64>() > 0.0 {
                indices.for_each(|i| estimate.components[i] = restarted.components[i]);
            }
        }
    }

    /// Whether a component with no points still has some weight. Each step divides that only by e.
    fn has_fading(&self, estimate: &Estimate) -> bool {
        let mut pairs = estimate.components.iter().zip(self.observed);
        pairs.any(|(component, observed)| component.log_weight > NEGLIGIBLE.ln() - 1.0 && observed.log_weight < -200.0)
    }

    /// The gradient is observed less expected statistics. The information, which is minus the Hessian, is their
    /// expected products. Only its lower triangle is filled.
    fn equations(&self, components: &[Component]) -> (Vec<f64>, DMatrix<f64>) {
        let count = self.family.components;
        let size = self.tilt_offset(components.len() / count);
        let mut gradient = vec![0.0; size];
        let mut information = DMatrix::zeros(size, size);
        // Each unknown that bears on a component, with the Hermite coefficients of its statistic.
        let mut statistics = Vec::new();
        for (i, (component, observed)) in components.iter().zip(self.observed).enumerate() {
            let weight = component.log_weight.exp();
            let mass = observed.log_weight.exp();
            if weight < NEGLIGIBLE && mass < NEGLIGIBLE {
                continue;
            }
            statistics.clear();
            let mut add = |offset: usize, terms: &[usize], sign: f64, frame: &Frame| {
                for (j, &term) in terms.iter().enumerate() {
                    let mut statistic = Quadratic::default();
                    statistic.0[term] = sign;
                    let expected = statistic.change_frame(frame, &component.frame);
                    let observed = statistic.change_frame(frame, &observed.frame);
                    gradient[offset + j] += mass * observed.mean() - weight * expected.mean();
                    statistics.push((offset + j, Vector6::from(expected.hermite())));
                }
            };
            let anchor = self.anchors[i % count];
            add(i % count * self.quadratic_terms.len(), self.quadratic_terms, 1.0, &components[anchor].frame);
            for (class, sign) in [(i / count, 1.0), (anchor / count, -1.0)] {
                if class > 0 && i != anchor {
                    add(self.tilt_offset(class), self.tilt_terms, sign, &self.family.frame);
                }
            }
            for (j, (row, a)) in statistics.iter().enumerate() {
                for (column, b) in &statistics[j..] {
                    information[(*row.max(column), *row.min(column))] += weight * a.dot(b);
                }
            }
        }
        (gradient, information)
    }

    /// A better estimate, if backtracking finds one, and the squared Newton decrement.
    fn newton_step(&self, estimate: &Estimate) -> Option<(Estimate, f64)> {
        let (gradient, information) = self.equations(&estimate.components);
        let step = linear::solve_damped(&information, &gradient, 1e-14)?;
        let before = self.objective(estimate);
        let decrement = vector::dot(&step, &gradient);
        let mut length = 1.0;
        while length * decrement > 1e-14 && length > 1e-30 {
            match self.moved(estimate, &step, length) {
                Some(next) if self.objective(&next) > before => return Some((next, decrement)),
                _ => length *= 0.4,
            }
        }
        None
    }

    fn moved(&self, estimate: &Estimate, step: &[f64], length: f64) -> Option<Estimate> {
        let change = |offset: usize, terms: &[usize]| {
            let mut change = Quadratic::default();
            terms.iter().zip(&step[offset..]).for_each(|(&term, step)| change.0[term] = length * step);
            change
        };
        let mut tilts = estimate.tilts.clone();
        for (class, tilt) in tilts.iter_mut().enumerate().skip(1) {
            *tilt = tilt.plus(1.0, &change(self.tilt_offset(class), self.tilt_terms));
        }
        let terms = self.quadratic_terms;
        self.assemble(tilts, &|k| estimate.components[self.anchors[k]].tilted(&change(k * terms.len(), terms)))
    }

    /// The estimate with these tilts and anchors. None if some component would have no finite mass.
    fn assemble(&self, tilts: Vec<Quadratic>, anchor: &dyn Fn(usize) -> Option<Component>) -> Option<Estimate> {
        let count = self.family.components;
        let mut components = self.observed.to_vec();
        for k in 0..count {
            let anchor = anchor(k)?;
            for (class, tilt) in tilts.iter().enumerate() {
                let tilt = tilt.plus(-1.0, &tilts[self.anchors[k] / count]);
                components[class * count + k] = anchor.tilted(&tilt.change_frame(&self.family.frame, &anchor.frame))?;
            }
        }
        Some(Estimate { components, tilts, newton_steps: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::super::family::Coupling;
    use super::*;
    use nalgebra::{Matrix2, Vector2};

    #[test]
    fn the_equations_agree_with_finite_differences() {
        for (features, degree) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
            let plane = (features - 1) as f64;
            let moments = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|i: f64| {
                let xy = plane * 0.3 * i.sin();
                let covariance = Matrix2::new(1.0 + 0.1 * i, xy, xy, plane * (1.5 - 0.1 * i));
                let mean = Vector2::new(i.cos(), plane * (3.0 * i).sin());
                Moments { mass: 0.15 + 0.1 * (2.0 * i).sin(), mean, covariance }
            });
            let family = Family::new(features, 2, Coupling::Implicit { degree }, &[], &Moments::pooled(&moments));
            let observed = moments.map(|moments| family.component(&moments));
            let problem = Problem::new(&family, degree, &observed);
            let estimate = problem.newton_step(&untilted(&family, &moments)).unwrap().0;
            let (gradient, information) = problem.equations(&estimate.components);
            let value = |moves: [(usize, f64); 2]| {
                let mut step = vec![0.0; gradient.len()];
                moves.iter().for_each(|&(i, length)| step[i] += length);
                problem.objective(&problem.moved(&estimate, &step, 1.0).unwrap())
            };
            for (i, wanted) in gradient.iter().enumerate() {
                let slope = (value([(i, 1e-6), (i, 0.0)]) - value([(i, -1e-6), (i, 0.0)])) / 2e-6;
                assert!((slope - wanted).abs() < 1e-7, "{features}, {degree}: {slope} and {wanted}");
                for (j, wanted) in information.column(i).iter().enumerate().skip(i) {
                    let corner = |a: f64, b: f64| a * b * value([(i, 1e-4 * a), (j, 1e-4 * b)]);
                    let bend = (corner(1.0, 1.0) + corner(1.0, -1.0) + corner(-1.0, 1.0) + corner(-1.0, -1.0)) / 4e-8;
                    assert!((bend + wanted).abs() < 1e-4, "{features}, {degree}: {bend} and {wanted}");
                }
            }
        }
    }
}
