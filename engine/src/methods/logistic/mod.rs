//! Logistic regression, and softmax for more than two classes, by Newton's method.

mod likelihood;
mod newton;

use crate::basis::least_squares::Basis;
use crate::basis::monomials;
use crate::basis::newton_basis::NewtonBasis;
use crate::data::{Data, Outputs, Points};
use crate::fit::{
    Concern, Course, Entrant, Fit, Idea, Job, Kind, MAX_PASSES, Method, Model, Notice, PASSES, Rates, Recipe, Setting,
    Settings, Value, probability_formula,
};
use crate::numeric::vector;
use likelihood::Likelihood;
use std::rc::Rc;

const DEGREE: Setting = Setting::new("degree", "Degree", Kind::Whole { default: 1, least: 1, most: [2, 2] });
const PENALTY: Setting = Setting::new("penalty", "Penalty", Kind::Regulariser { default: [0.0; 2] });

/// Fewer points than this are too often separable to give a head start.
const LEAST_FOR_HEAD_START: usize = 200;

pub static METHOD: Method = Method {
    name: "logistic",
    label: "Logistic regression",
    explanation: "Fit a sigmoid, so that the labels are as likely as can be.",
    idea: Idea::Probabilities,
    settings: &[&DEGREE, &PENALTY, &PASSES],
    title: |settings| if settings.whole(&DEGREE) == 1 { "Logistic" } else { "Quadratic logistic" }.into(),
    python: Some(PYTHON),
    entrants,
    ..Method::trained_by(|job| Box::pin(train(job)))
};

fn entrants(course: &Course) -> Vec<Entrant> {
    // With a limit on its passes, it takes no head start.
    let settings = Settings::defaults(&METHOD, course.features).with(&PASSES, Value::Whole(MAX_PASSES));
    vec![Entrant { name: "Newton", lane: 1, style: 3, settings, rates: Rates::None, sets_finish: true }]
}

#[derive(Clone)]
struct Logistic {
    /// Newton's steps are the same in any basis; a good one only keeps their rounding small.
    basis: NewtonBasis,
    features: usize,
    classes: usize,
    /// The classes that have points. The others have probability 0.
    present: Vec<usize>,
    /// The weight of each term in each present class's activation, but for the first class's, which is 0.
    weights: Vec<f64>,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let degree = job.settings.whole(&DEGREE);
    let penalty = job.settings.number(&PENALTY);
    let all = monomials::up_to(degree, data.features());
    let head_start = if job.warm::<Logistic>().is_none() { head_start(&job).await } else { None };
    // A penalty determines the terms that the data cannot, and a head start shows that there are none.
    let is_determined = penalty > 0.0 || head_start.is_some();
    let powers = if is_determined { all.clone() } else { NewtonBasis::new(data, degree).await.terms };
    let mut notices = Vec::from_iter(Notice::undetermined(powers.len(), all.len()));
    let (mut model, cold_loss) = Logistic::from_frequencies(data, NewtonBasis::of_monomials(powers, &data.x));
    if model.weights.is_empty() {
        return Fit::new(model, Vec::new());
    }

    let warm = job.warm().or(head_start.as_ref().and_then(|model| model.downcast::<Logistic>()));
    let warm = warm.filter(|warm| warm.has_shape_of(&model));
    job.passed(0.0, || warm.unwrap_or(&model).clone()).await;
    if let Some(warm) = warm {
        // The cold start ignores x, so it is the same on either scale.
        model.basis = warm.basis.clone();
    }
    let likelihood = Likelihood::new(data, &model, penalty).await;
    let mut start = likelihood.at(&warm.unwrap_or(&model).weights).await;
    match warm {
        Some(warm) if start.loss < cold_loss => model.weights = warm.weights.clone(),
        Some(_) => start = likelihood.at(&model.weights).await,
        None => {}
    }
    let concern = newton::minimise(&job, &likelihood, &mut model, start).await;
    if concern == Some(Concern::Separated) {
        let message = "Some classes do not overlap, so a steeper curve always fits better and none is best. \
                       This is one steep curve. Add a penalty, or more points.";
        notices.insert(0, Notice::new(Concern::Separated, message));
    } else if concern == Some(Concern::NotConverged) {
        let message = "Newton’s method did not settle. Add a penalty, or bring the farthest points nearer.";
        notices.insert(0, Notice::new(Concern::NotConverged, message));
    }
    Fit::new(model, notices)
}

/// The fit to a subsample, which saves most of the passes over all the points. The benchmarks on 20,000 points or more
/// need that. A run with a limit on its passes is there to be watched, so it takes every step itself.
async fn head_start(job: &Job) -> Option<Rc<dyn Model>> {
    let count = (job.data.len() / 24).max(LEAST_FOR_HEAD_START);
    let few = job.data.thinned(count).filter(|_| job.settings.passes().is_infinite())?;
    let fit = crate::fit::fit(Rc::new(few), &job.settings).await;
    fit.notices.is_empty().then_some(fit.model)
}

impl Logistic {
    /// The best model that ignores x, and its loss.
    fn from_frequencies(data: &Data, basis: NewtonBasis) -> (Self, f64) {
        let totals = data.class_weights();
        let mut present = Vec::new();
        let mut weights = Vec::new();
        let mut loss = 0.0;
        for (class, &total) in totals.iter().enumerate().filter(|&(_, &total)| total > 0.0) {
            if let Some(&first) = present.first() {
                weights.push(total.ln() - f64::ln(totals[first]));
                weights.resize(present.len() * basis.terms.len(), 0.0);
            }
            present.push(class);
            loss -= total * (total / vector::sum(&totals)).ln();
        }
        (Logistic { basis, features: data.features(), classes: data.classes, present, weights }, loss)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.classes == other.classes && self.present == other.present && self.basis.is_near(&other.basis)
    }
}

impl Model for Logistic {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut shares = likelihood::activations(&self.weights, &self.basis.values(at));
        vector::softmax(&mut shares);
        let mut outputs = vec![vec![0.0; at.len()]; self.classes];
        self.present.iter().zip(shares).for_each(|(&class, shares)| outputs[class] = shares);
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let count = self.present.len();
        let size = self.basis.terms.len();
        let Some(index) = self.present.iter().position(|&present| present == class).filter(|_| count > 1) else {
            return format!("g(x) = {}", u8::from(self.present == [class]));
        };
        // Two classes show the gap between their activations. More show each one's gap from the mean of all.
        let mut weights = vec![0.0; size];
        for (other, own) in self.weights.chunks(size).enumerate() {
            let share = f64::from(other + 1 == index) - 1.0 / count as f64;
            vector::add_scaled(&mut weights, if count == 2 { 2.0 * share } else { share }, own);
        }
        let raw = vector::combination(&weights, &self.basis.coefficients());
        let sum = monomials::text(&self.basis.terms, &raw, self.features);
        probability_formula(&sum, count == 2)
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[
        "from sklearn.linear_model import LogisticRegression",
        "from sklearn.pipeline import make_pipeline",
        "from sklearn.preprocessing import PolynomialFeatures, StandardScaler",
    ],
    unless: &[Concern::RankDeficient, Concern::Separated, Concern::NotConverged],
    code: r#"def logistic(degree, penalty):
    """Maximum likelihood. A penalty acts on the weights of x as it is, so x is only scaled without one."""
    # Before scikit-learn 1.6, "newton-cholesky" fits each of three classes against the rest, which is no softmax.
    solver = "newton-cholesky" if len(classes) == 2 else "newton-cg"
    model = make_pipeline(
        None if penalty else StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(with_std=False),
        LogisticRegression(C=1 / penalty if penalty else np.inf, solver=solver, tol=1e-12, max_iter=500),
    )
    return model.fit(X, y).predict_proba(grid)"#,
};
