//! Least squares on all monomials up to a total degree.

use crate::basis::least_squares::{Basis, Problem, Solution};
use crate::basis::monomials;
use crate::basis::newton_basis::NewtonBasis;
use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{Concern, Fit, Idea, Job, Kind, Method, Model, Notice, Recipe, Setting, Settings};
use crate::numeric::vector;

const DEGREE: Setting = Setting::new("degree", "Degree", Kind::Whole { default: 1, least: 0, most: [20, 8] });
const CLIP: Setting = Setting::new("clip", "Clip to 0…1", Kind::Flag { default: false });

pub static METHOD: Method = Method {
    name: "polynomial",
    label: "Polynomial",
    explanation: "Fit a line or a curve to targets of 0 and 1.",
    idea: Idea::LeastSquares,
    settings: &[&DEGREE, &CLIP],
    title,
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct Polynomial {
    features: usize,
    basis: NewtonBasis,
    weights: Vec<Vec<f64>>,
    clip: bool,
}

fn title(settings: &Settings) -> String {
    let flat = if settings.features() == 1 { "Line" } else { "Plane" };
    let degree = settings.whole(&DEGREE);
    let names = ["Constant", flat, "Quadratic", "Cubic", "Quartic", "Quintic"];
    let mut name = names.get(degree).map_or_else(|| format!("Degree {degree}"), |&name| name.into());
    if settings.flag(&CLIP) {
        name.make_ascii_lowercase();
        name.insert_str(0, "Clipped ");
    }
    name
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let degree = job.settings.whole(&DEGREE);
    let terms = monomials::up_to(degree, data.features()).len();
    let (basis, solution) = match solve_in_subsample_basis(data, degree, terms).await {
        Some(solved) => solved,
        None => {
            let basis = NewtonBasis::new(data, degree).await;
            let solution = problem(data, &basis).solve().await;
            (basis, solution)
        }
    };
    let notices = Notice::undetermined(solution.rank, terms);
    let clip = job.settings.flag(&CLIP);
    Fit::new(Polynomial { features: data.features(), basis, weights: solution.weights, clip }, notices)
}

/// A basis made for a few of the points suits all of them, unless it has missed an outlier. Making one for all the
/// points makes the fit 2.5 times as slow, which the benchmark of a quintic on 20,000 in the plane cannot afford.
async fn solve_in_subsample_basis(data: &Data, degree: usize, terms: usize) -> Option<(NewtonBasis, Solution)> {
    let basis = NewtonBasis::new(&data.thinned(10 * terms)?, degree).await;
    if basis.terms.len() < terms {
        return None;
    }
    let solution = problem(data, &basis).solve_if_well_conditioned().await?;
    Some((basis, solution))
}

fn problem<'a>(data: &'a Data, basis: &'a NewtonBasis) -> Problem<'a> {
    // The basis has already left out what the data cannot determine.
    Problem { data, basis, ridge: vec![0.0; basis.terms.len()], cutoff: 1e-24 }
}

impl Polynomial {
    fn unclipped(&self, at: &Points) -> Outputs {
        let values = self.basis.values(at);
        let mut outputs: Outputs = self.weights.iter().map(|weights| vector::combination(weights, &values)).collect();
        if outputs.iter().all(|outputs| vector::sum(outputs).is_finite()) {
            return outputs;
        }
        // Where the terms overflow, the sign is the same as a long way nearer to the data.
        let center = self.basis.center(self.features);
        let nearer = |x: Point| Point::from_fn(x.len(), |axis| center[axis] + (x[axis] - center[axis]) * 1e-4);
        let nearer = Points::of(self.features, at.iter().map(nearer));
        let signs = if nearer == *at { vec![vec![0.0; at.len()]; outputs.len()] } else { self.unclipped(&nearer) };
        for (outputs, signs) in outputs.iter_mut().zip(signs) {
            let overflowed = outputs.iter_mut().zip(signs).filter(|(output, _)| !output.is_finite());
            overflowed.for_each(|(output, sign)| *output = sign * 1e300);
        }
        outputs
    }
}

impl Model for Polynomial {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut outputs = self.unclipped(at);
        if self.clip {
            outputs.iter_mut().flatten().for_each(|output| *output = output.clamp(0.0, 1.0));
        }
        outputs
    }

    fn scores(&self, at: &Points) -> Option<Outputs> {
        Some(self.unclipped(at))
    }

    fn formula(&self, class: usize) -> String {
        let coefficients = vector::combination(&self.weights[class], &self.basis.coefficients());
        let sum = monomials::text(&self.basis.terms, &coefficients, self.features);
        format!("g(x) = {sum}{}", if self.clip { ", clipped to 0…1" } else { "" })
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[],
    unless: &[Concern::RankDeficient],
    code: r#"def polynomial(degree, clip):
    """Least squares on polynomials made orthonormal on the data, as plain powers lose all their digits."""
    Z, n = np.vstack([X, grid]) - np.median(X, axis=0), len(X)
    basis = newest = np.full((len(Z), 1), n**-0.5)
    for _ in range(degree):
        terms = np.hstack([Z[:, :1] * newest, Z[:, 1:] * newest[:, -1:]])
        for _ in range(2):  # The second pass removes the rounding of the first.
            terms -= basis @ (basis[:n].T @ terms[:n])
        newest = terms @ np.linalg.inv(np.linalg.qr(terms[:n], mode="r"))
        basis = np.hstack([basis, newest])
    outputs = basis[n:] @ (basis[:n].T @ targets)
    return outputs.clip(0, 1) if clip else outputs"#,
};
