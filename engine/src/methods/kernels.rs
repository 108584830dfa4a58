//! Least squares on Gaussian kernels at centers that the user places.

use crate::basis::gauss;
use crate::basis::least_squares::{Basis, Problem};
use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{Concern, Fit, Idea, Job, Kernels, Kind, Method, Model, Notice, Recipe, RunningTime, Setting};
use crate::format;
use crate::numeric::{quadrature, vector};

const CENTERS: Setting = Setting::new("centers", "Centers", Kind::Centers);
/// √0.1, for the lecture's exp(−d² / 0.2).
const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 0.31622776601683794 });
const CONSTANT: Setting = Setting::new("constant", "Add a constant", Kind::Flag { default: false });
const RIDGE: Setting = Setting::new("ridge", "Ridge", Kind::Regulariser { default: [0.0; 2] });

/// More weights than this would crowd the formula. The controls list them all, each beside its center.
const MOST_LISTED: usize = 12;

pub static METHOD: Method = Method {
    name: "kernels",
    label: "Gaussian kernels",
    explanation: "Fit a weighted sum of bumps, at centers that you place.",
    idea: Idea::LeastSquares,
    settings: &[&CENTERS, &SIGMA, &CONSTANT, &RIDGE],
    running_time: |_| RunningTime { fixed: [100.0, 15_000.0], per_point: [0.1, 0.5] },
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct KernelSum {
    centers: Points,
    sigma: Point,
    constant: bool,
    /// For each class, each kernel's weight and then the constant.
    weights: Vec<Vec<f64>>,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let settings = &job.settings;
    let centers = Points::of(data.features(), settings.centers().into_iter().flatten().copied());
    let mut model =
        KernelSum { centers, sigma: settings.point(&SIGMA), constant: settings.flag(&CONSTANT), weights: Vec::new() };
    let mut ridge = vec![settings.number(&RIDGE); model.centers.len()];
    if model.constant {
        ridge.push(0.0);
    }
    let columns = ridge.len();
    let cutoff = f64::EPSILON * vector::sum(&data.weight).max(columns as f64);
    let solution = Problem { data, basis: &model, ridge, cutoff }.solve().await;
    model.weights = solution.weights;

    let mut notices = Vec::from_iter(model.strays(data, &solution.support, settings.number(&RIDGE) > 0.0));
    if solution.rank < columns {
        let message = format!(
            "The points can settle only {} of the {columns} weights, so the fit takes the smallest weights that do \
             as well. Spread the kernels over the data, remove some, or add a ridge.",
            solution.rank
        );
        notices.push(Notice::new(Concern::RankDeficient, message));
    }
    Fit::new(model, notices)
}

impl Basis for KernelSum {
    fn values(&self, at: &Points) -> Vec<Vec<f64>> {
        let mut columns: Vec<_> = self.centers.iter().map(|center| gauss::kernel(at, center, self.sigma)).collect();
        if self.constant {
            columns.push(vector::ones(at.len()));
        }
        columns
    }
}

impl KernelSum {
    /// A kernel is stray if no point is within about two widths of it, unless a ridge holds it down;
    /// or if it has less than one point to go by, and some class's output blows up there.
    fn strays(&self, data: &Data, support: &[f64], has_ridge: bool) -> Option<Notice> {
        let outputs = self.outputs(&self.centers);
        let mean_weight = vector::sum(&data.weight) / data.len() as f64;
        let mut places = Vec::new();
        for (j, center) in self.centers.iter().enumerate() {
            let blows_up = outputs.iter().any(|outputs| outputs[j].abs() > 2.0);
            let enough = if blows_up { 1.0 } else { 0.02 * f64::from(!has_ridge && !data.infinite) };
            if support[j] < enough * mean_weight {
                places.push(format::position(&center));
            }
        }
        let (which, them) = match &places[..] {
            [] => return None,
            [only] => (format!("The kernel at {only} has"), "it"),
            [first, second] => (format!("The kernels at {first} and {second} have"), "them"),
            [first, ..] => (format!("{} kernels, such as the one at {first}, have", places.len()), "them"),
        };
        let remedy = if has_ridge { "raise the ridge" } else { "add a ridge" };
        let message = format!("{which} no points near {them}. Drag {them} towards the data, or {remedy}.");
        Some(Notice::new(Concern::StrayKernel, message))
    }
}

impl Model for KernelSum {
    fn outputs(&self, at: &Points) -> Outputs {
        let basis = self.values(at);
        self.weights.iter().map(|weights| vector::combination(weights, &basis)).collect()
    }

    fn scores(&self, at: &Points) -> Option<Outputs> {
        Some(self.outputs(at))
    }

    fn formula(&self, class: usize) -> String {
        let (weights, constant) = self.weights[class].split_at(self.centers.len());
        let constant = constant.first().map_or(String::new(), |&constant| format::significant(constant, 3) + " + ");
        let weights = if weights.len() <= MOST_LISTED {
            format!("w = {}", format::position(weights))
        } else {
            let [least, most] = vector::range(weights).map(|weight| format::significant(weight, 3));
            format!("w from {least} to {most}")
        };
        format!("g(x) = {constant}Σ wᵢ {}, with {weights}", gauss::text("c", self.sigma))
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let sigma = self.sigma[axis];
        quadrature::edges_around(self.centers.columns[axis].iter().copied(), 2.0 * sigma, 6.0 * sigma)
    }

    fn kernels(&self, class: usize) -> Option<Kernels> {
        let weights = self.weights[class][..self.centers.len()].to_vec();
        Some(Kernels { centers: self.centers.clone(), weights, sigma: self.sigma })
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[],
    unless: &[],
    code: r#"def kernels(centers, sigma, constant, ridge):
    """Least squares on Gaussian bumps. The ridge spares the constant."""
    def basis(at):
        bumps = [np.exp(-(((at - center) / sigma) ** 2).sum(axis=1) / 2) for center in centers]
        return np.column_stack(bumps + [np.ones(len(at))] * constant)

    A = np.vstack([basis(X), np.sqrt(ridge) * np.eye(len(centers), len(centers) + constant)])
    b = np.vstack([targets, np.zeros((len(centers), len(classes)))])
    return basis(grid) @ np.linalg.lstsq(A, b, rcond=np.finfo(float).eps * max(len(X), A.shape[1]))[0]"#,
};
