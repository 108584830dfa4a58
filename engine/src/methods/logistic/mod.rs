//! Logistic regression, and softmax for more than two classes, by Newton's method.

mod likelihood;
mod terms;

use crate::basis::monomials;
use crate::basis::newton_basis::NewtonBasis;
use crate::data::{Data, Outputs, Points};
use crate::fit::{
    Concern, Course, Entrant, Fit, Idea, Job, Kind, MAX_PASSES, Method, Model, Notice, PASSES, Rates, Recipe, Setting,
    Settings, Value, probability_formula,
};
use crate::numeric::vector;
use likelihood::{Likelihood, Local};
use std::rc::Rc;
use terms::Terms;

const DEGREE: Setting = Setting::new("degree", "Degree", Kind::Whole { default: 1, least: 1, most: [2, 2] });
const PENALTY: Setting = Setting::new("penalty", "Penalty", Kind::Regulariser { default: [0.0; 2] });

/// A far point costs a pass for each factor of e in its largest term, and there can be 140 of those.
const MOST_PASSES: usize = 500;

/// Fewer points than this are too often separable to give a head start.
const FEW: usize = 200;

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
    terms: Terms,
    classes: usize,
    /// The classes that have points. The others have probability 0.
    present: Vec<usize>,
    /// The weight of each term in each present class's activation, but for the first class's, which is 0.
    weights: Vec<f64>,
}

#[derive(PartialEq)]
enum End {
    Optimum,
    Separated,
    Unsettled,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let degree = job.settings.whole(&DEGREE);
    let penalty = job.settings.number(&PENALTY);
    let all = monomials::up_to(degree, data.features());
    let head_start = if job.warm::<Logistic>().is_none() { head_start(&job).await } else { None };
    // A penalty settles the terms that the data cannot.
    let is_settled = penalty > 0.0 || head_start.is_some();
    let powers = if is_settled { all.clone() } else { NewtonBasis::new(data, degree).await.terms };
    let mut notices = Vec::from_iter(Notice::undetermined(powers.len(), all.len()));
    let (mut model, cold_loss) = Logistic::from_frequencies(data, Terms::new(&data.x, powers));
    if model.weights.is_empty() {
        return Fit::new(model, Vec::new());
    }

    let warm = job.warm().or(head_start.as_ref().and_then(|model| model.downcast::<Logistic>()));
    let warm = warm.filter(|warm| warm.has_shape_of(&model));
    job.passed(0.0, || warm.unwrap_or(&model).clone()).await;
    if let Some(warm) = warm {
        // The cold start ignores x, so it is the same on either scale.
        model.terms = warm.terms.clone();
    }
    let likelihood = Likelihood::new(data, &model, penalty).await;
    let mut start = likelihood.at(&warm.unwrap_or(&model).weights).await;
    match warm {
        Some(warm) if start.loss < cold_loss => model.weights = warm.weights.clone(),
        Some(_) => start = likelihood.at(&model.weights).await,
        None => {}
    }
    let end = newton(&job, &likelihood, &mut model, start).await;
    if end == End::Separated {
        let message = "Some classes do not overlap, so a steeper curve always fits better and none is best. \
                       This is one steep curve. Add a penalty, or more points.";
        notices.insert(0, Notice::new(Concern::Separated, message));
    } else if end == End::Unsettled {
        let message = "Newton’s method did not settle. Add a penalty, or bring the farthest points nearer.";
        notices.insert(0, Notice::new(Concern::NotConverged, message));
    }
    Fit::new(model, notices)
}

/// Of many points, a few give a start that saves most passes over the rest. The optimum is the same from anywhere.
/// A run with a limit on its passes is there to be watched, so it takes every step itself.
async fn head_start(job: &Job) -> Option<Rc<dyn Model>> {
    let count = (job.data.len() / 24).max(FEW);
    let few = job.data.thinned(count).filter(|_| job.settings.passes().is_infinite())?;
    let fit = crate::fit::fit(Rc::new(few), &job.settings).await;
    fit.notices.is_empty().then_some(fit.model)
}

async fn newton(job: &Job, likelihood: &Likelihood<'_>, model: &mut Logistic, mut here: Local) -> End {
    let total_weight = vector::sum(&job.data.weight);
    let is_free = job.settings.number(&PENALTY) == 0.0;
    let size = |values: &[f64]| vector::dot(values, values).sqrt();
    let mut passes = 0;
    let mut unreported = 1;
    while passes < MOST_PASSES {
        // Every point is then all but certain of its own class.
        if is_free && here.doubt < 1e-8 && here.doubt < 1e-8 * vector::range(&job.data.weight)[0] {
            return End::Separated;
        }
        let step = here.newton_step();
        let gain = -vector::dot(&here.gradient, &step);
        // While a far point holds the steps back, the gain is tiny but the gradient is not.
        let is_flat = gain <= 1e-10 * here.doubt && size(&here.gradient) <= 1e-4 * total_weight;
        let full = moved(&model.weights, 1.0, &step);
        if is_flat {
            // At an optimum the steps shrink with the gain. Where classes only touch, they do not.
            let runs_on = is_free && size(&step) > 1e-3 * size(&full).max(1.0);
            // The last step needs no pass to check it, unless it is enough to throw a far point to the wrong side.
            if likelihood.reach * size(&step) < 1.0 || likelihood.at(&full).await.loss <= 1.001 * here.loss {
                model.weights = full;
            }
            return if runs_on { End::Separated } else { End::Optimum };
        }
        if full == model.weights {
            break;
        }
        job.passed(unreported as f64, || Logistic { weights: full, ..model.clone() }).await;
        (model.weights, here, unreported) = search(likelihood, &model.weights, &here, &step).await;
        passes += unreported;
    }
    End::Unsettled
}

/// Takes the whole step if that lowers the loss. Otherwise a far point stands in the way like a wall, and this goes up
/// to the wall, where the next step will feel it. Returns the weights, the loss around them, and the passes made.
async fn search(likelihood: &Likelihood<'_>, from: &[f64], here: &Local, step: &[f64]) -> (Vec<f64>, Local, usize) {
    let mut short = 0.0;
    let mut long = 1.0;
    let mut length = 1.0;
    let mut passes = 0;
    loop {
        let weights = moved(from, length, step);
        let there = likelihood.at(&weights).await;
        let slope = vector::dot(&there.gradient, step);
        // The loss is convex, so a slope that is still downhill proves a fall that rounding may hide.
        // It cannot hide a doubling: then it is the slope that rounding has spoilt.
        let has_fallen = there.loss <= here.loss * if slope <= 0.0 { 2.0 } else { 1.0 + 1e-13 };
        let has_levelled = slope >= 0.9 * vector::dot(&here.gradient, step);
        passes += 1;
        if (has_fallen && (has_levelled || length == short || length == 1.0)) || length == 0.0 {
            return (weights, there, passes);
        }
        *if has_fallen { &mut short } else { &mut long } = length;
        length = match short {
            _ if passes > 100 || long - short < 1e-15 * long => short,
            0.0 if there.loss < 500.0 * here.loss => 0.5 * long,
            0.0 => 1e-3 * long,
            _ => short.midpoint(long),
        };
    }
}

fn moved(weights: &[f64], length: f64, step: &[f64]) -> Vec<f64> {
    let mut weights = weights.to_vec();
    vector::add_scaled(&mut weights, length, step);
    weights
}

impl Logistic {
    /// The best model that ignores x, and its loss.
    fn from_frequencies(data: &Data, terms: Terms) -> (Self, f64) {
        let totals = data.class_weights();
        let mut present = Vec::new();
        let mut weights = Vec::new();
        let mut loss = 0.0;
        for (class, &total) in totals.iter().enumerate().filter(|&(_, &total)| total > 0.0) {
            if let Some(&first) = present.first() {
                weights.push(total.ln() - f64::ln(totals[first]));
                weights.resize(present.len() * terms.powers.len(), 0.0);
            }
            present.push(class);
            loss -= total * (total / vector::sum(&totals)).ln();
        }
        (Logistic { terms, classes: data.classes, present, weights }, loss)
    }

    fn has_shape_of(&self, other: &Self) -> bool {
        self.classes == other.classes && self.present == other.present && self.terms.is_near(&other.terms)
    }
}

impl Model for Logistic {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut shares = likelihood::activations(&self.weights, &self.terms.values(at));
        vector::softmax(&mut shares);
        let mut outputs = vec![vec![0.0; at.len()]; self.classes];
        self.present.iter().zip(shares).for_each(|(&class, shares)| outputs[class] = shares);
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let count = self.present.len();
        let size = self.terms.powers.len();
        let Some(place) = self.present.iter().position(|&present| present == class).filter(|_| count > 1) else {
            return format!("g(x) = {}", u8::from(self.present == [class]));
        };
        // Two classes show the gap between their activations. More show each one's gap from the mean of all.
        let mut weights = vec![0.0; size];
        for (other, own) in self.weights.chunks(size).enumerate() {
            let share = f64::from(other + 1 == place) - 1.0 / count as f64;
            vector::add_scaled(&mut weights, if count == 2 { 2.0 * share } else { share }, own);
        }
        let raw = vector::combination(&weights, &self.terms.coefficients());
        let sum = monomials::text(&self.terms.powers, &raw, self.terms.features());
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
