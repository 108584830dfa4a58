//! Newton's method for the M step of an implicit family.

use super::family::{Estimate, Family};
use super::part::{Part, Quadratic};
use crate::numeric::moments::Frame;
use crate::numeric::{linear, vector};
use nalgebra::DMatrix;
use std::f64::consts::SQRT_2;

/// A part this light, that has no points either, is left out of the equations. Far away, it would rule them.
const TRACE: f64 = 1e-11;

/// The unknowns are a quadratic for each part, and then a term for each class but the first.
///
/// A part's quadratic is measured in the frame of the class that has most of its points, its anchor, and the other
/// classes' terms from the anchor's. That keeps the equations well scaled for narrow parts and for far ones.
pub struct Problem<'a> {
    family: &'a Family,
    observed: &'a [Part],
    anchors: Vec<usize>,
    part_terms: &'static [usize],
    class_terms: &'static [usize],
}

impl<'a> Problem<'a> {
    pub fn new(family: &'a Family, degree: usize, observed: &'a [Part]) -> Self {
        let mut anchors: Vec<_> = (0..family.components).collect();
        for (i, part) in observed.iter().enumerate() {
            let anchor = &mut anchors[i % family.components];
            *anchor = if part.log_weight > observed[*anchor].log_weight { i } else { *anchor };
        }
        let [part_terms, class_terms] = [2, degree].map(|degree| Quadratic::terms(degree, family.features));
        Problem { family, observed, anchors, part_terms, class_terms }
    }

    /// Where a class's unknowns begin.
    fn offset(&self, class: usize) -> usize {
        self.family.components * self.part_terms.len() + (class - 1) * self.class_terms.len()
    }

    /// The objective's share from every `stride`th part, from `first` on.
    fn objective(&self, parts: &[Part], first: usize, stride: usize) -> f64 {
        let gain = |i: usize| {
            let part = &parts[i];
            let seen = &self.observed[i];
            let fit = part.log_density().within(&part.frame.view_of(&seen.frame)).mean();
            seen.log_weight.exp() * fit - part.log_weight.exp()
        };
        (first..parts.len()).step_by(stride).map(gain).sum()
    }

    /// Newton's method only halves a variance at each step, so a part that has shrunk is better begun afresh.
    pub fn refresh(&self, estimate: &mut Estimate) {
        let Some(afresh) = self.around(estimate.terms.clone(), &|anchor| Some(self.observed[anchor])) else { return };
        let components = self.family.components;
        for k in 0..components {
            if self.objective(&afresh.parts, k, components) > self.objective(&estimate.parts, k, components) {
                (k..afresh.parts.len()).step_by(components).for_each(|i| estimate.parts[i] = afresh.parts[i]);
            }
        }
    }

    /// Whether a part with no points is still fading, which Newton's method does only by a factor of e at a time.
    pub fn has_stray(&self, estimate: &Estimate) -> bool {
        let is_stray = |(part, seen): (&Part, &Part)| part.log_weight > TRACE.ln() - 1.0 && seen.log_weight < -200.0;
        estimate.parts.iter().zip(self.observed).any(is_stray)
    }

    /// The gradient is observed less expected statistics, and the curvature is their expected products.
    fn equations(&self, parts: &[Part]) -> (Vec<f64>, DMatrix<f64>) {
        let components = self.family.components;
        let size = self.offset(parts.len() / components);
        let (mut gradient, mut curvature) = (vec![0.0; size], DMatrix::zeros(size, size));
        let mut statistics: Vec<(usize, [f64; 6])> = Vec::with_capacity(18);
        for (i, (part, seen)) in parts.iter().zip(self.observed).enumerate() {
            let weight = part.log_weight.exp();
            let mass = seen.log_weight.exp();
            let anchor = self.anchors[i % components];
            if weight < TRACE && mass < TRACE {
                continue;
            }
            statistics.clear();
            let mut add = |offset: usize, terms: &[usize], sign: f64, frame: &Frame| {
                let expected = frame.view_of(&part.frame);
                let observed = frame.view_of(&seen.frame);
                for (j, &term) in terms.iter().enumerate() {
                    let mut statistic = Quadratic::default();
                    statistic.0[term] = sign;
                    let own = statistic.within(&expected);
                    gradient[offset + j] += mass * statistic.within(&observed).mean() - weight * own.mean();
                    // In Hermite's orthonormal polynomials, the mean of a product is a dot product.
                    let [_, u, v, uu, uv, vv] = own.0;
                    statistics.push((offset + j, [own.mean(), u, v, SQRT_2 * uu, uv, SQRT_2 * vv]));
                }
            };
            add(i % components * self.part_terms.len(), self.part_terms, 1.0, &parts[anchor].frame);
            for (class, sign) in [(i / components, 1.0), (anchor / components, -1.0)] {
                if class > 0 && i != anchor {
                    add(self.offset(class), self.class_terms, sign, &self.family.frame);
                }
            }
            for (j, &(row, a)) in statistics.iter().enumerate() {
                for &(column, b) in &statistics[j..] {
                    let product = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] + a[4] * b[4] + a[5] * b[5];
                    curvature[(row.max(column), row.min(column))] += weight * product;
                }
            }
        }
        (gradient, curvature)
    }

    /// A better estimate, if there is one, and twice the gain that a full step promised.
    pub fn newton_step(&self, estimate: &Estimate) -> Option<(Estimate, f64)> {
        let (gradient, curvature) = self.equations(&estimate.parts);
        let step = linear::solve_damped(&curvature, &gradient, 1e-14)?;
        let before = self.objective(&estimate.parts, 0, 1);
        let promise = vector::dot(&step, &gradient);
        let mut length = 1.0;
        while length * promise > 1e-14 && length > 1e-30 {
            match self.moved(estimate, &step, length) {
                Some(next) if self.objective(&next.parts, 0, 1) > before => return Some((next, promise)),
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
        let mut terms = estimate.terms.clone();
        for (class, term) in terms.iter_mut().enumerate().skip(1) {
            *term = term.plus(1.0, &change(self.offset(class), self.class_terms));
        }
        let offset = |anchor: usize| anchor % self.family.components * self.part_terms.len();
        self.around(terms, &|anchor| estimate.parts[anchor].tilted(&change(offset(anchor), self.part_terms)))
    }

    /// The family that has these terms, and these parts at its anchors.
    fn around(&self, terms: Vec<Quadratic>, base: &dyn Fn(usize) -> Option<Part>) -> Option<Estimate> {
        let mut next = Estimate { parts: self.observed.to_vec(), terms, newton_steps: 0 };
        let components = self.family.components;
        for (k, &anchor) in self.anchors.iter().enumerate() {
            let base = base(anchor)?;
            let view = self.family.frame.view_of(&base.frame);
            for (class, term) in next.terms.iter().enumerate() {
                let tilt = term.plus(-1.0, &next.terms[anchor / components]).within(&view);
                next.parts[class * components + k] = base.tilted(&tilt)?;
            }
        }
        Some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::moments::Moments;

    #[test]
    fn the_equations_agree_with_finite_differences() {
        for (features, degree) in [(1, 1), (1, 2), (2, 1), (2, 2)] {
            let frame = Frame { origin: [0.3, 0.0], scale: [1.2, 0.8], shear: 0.0 };
            let blur = [1e-4, if features == 1 { 1.0 } else { 1e-4 }];
            let family = Family { features, components: 2, degree: Some(degree), frame, blur };
            let plane = (features - 1) as f64;
            let moments = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0].map(|i: f64| Moments {
                mass: 0.15 + 0.1 * (2.0 * i).sin(),
                mean: [i.cos(), plane * (3.0 * i).sin()],
                covariance: [1.0 + 0.1 * i, plane * 0.3 * i.sin(), plane * (1.5 - 0.1 * i)],
            });
            let observed = moments.map(|moments| family.likeliest(&moments));
            let problem = Problem::new(&family, degree, &observed);
            let estimate = problem.newton_step(&family.classless(&moments)).unwrap().0;
            let (gradient, curvature) = problem.equations(&estimate.parts);
            let value = |moves: [(usize, f64); 2]| {
                let mut step = vec![0.0; gradient.len()];
                moves.iter().for_each(|&(i, length)| step[i] += length);
                problem.objective(&problem.moved(&estimate, &step, 1.0).unwrap().parts, 0, 1)
            };
            for i in 0..gradient.len() {
                let slope = (value([(i, 1e-6), (i, 0.0)]) - value([(i, -1e-6), (i, 0.0)])) / 2e-6;
                assert!((slope - gradient[i]).abs() < 1e-7, "{features}, {degree}: {slope} and {}", gradient[i]);
                for (j, wanted) in curvature.column(i).iter().enumerate().skip(i) {
                    let corner = |a: f64, b: f64| a * b * value([(i, 1e-4 * a), (j, 1e-4 * b)]);
                    let bend = (corner(1.0, 1.0) + corner(1.0, -1.0) + corner(-1.0, 1.0) + corner(-1.0, -1.0)) / 4e-8;
                    assert!((bend + wanted).abs() < 1e-4, "{features}, {degree}: {bend} and {wanted}");
                }
            }
        }
    }
}
