//! The support vector machine with a Gaussian kernel, as LIBSVM defines it.

mod cells;
mod machine;
mod newton;
mod pairs;
mod smo;

use crate::basis::{gauss, gauss_sum};
use crate::data::{Data, Outputs, Point, Points};
use crate::fit::{
    Calibration, Concern, Fit, Idea, Job, Kernels, Kind, Method, Model, Notice, Recipe, RunningTime, Setting,
};
use crate::format;
use crate::numeric::vector;
use machine::Trainer;
use pairs::OneAgainstOne;

const C: Setting = Setting::new("c", "Cost C", Kind::Positive { default: 1.0, slider: [0.01, 1000.0] });
const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 1.0 });

/// Points that are scattered over many kernel widths have no coarse version, and take quadratic time.
const MOST_SCATTERED_POINTS: usize = 5000;
const MOST_CELLS: usize = 3000;

pub static METHOD: Method = Method {
    name: "svm",
    label: "Support vector machine",
    explanation: "Find the widest margin between the classes, then turn its score into a probability.",
    idea: Idea::Probabilities,
    settings: &[&C, &SIGMA],
    title: |settings| if settings.calibrate == Calibration::Sigmoid { "Calibrated SVM" } else { "SVM" }.into(),
    calibration: Calibration::Sigmoid,
    // Saved scenes have these folds, and the Python below can deal them too.
    dealing_order: |data, settings| Box::pin(cells::sorted(data, settings.point(&SIGMA))),
    running_time: |_| RunningTime { fixed: [200.0, 600.0], per_point: [1.2, 6.0] },
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct Svm {
    sigma: Point,
    /// Each class's share of the points, which is all that there is to show without a machine.
    shares: Vec<f64>,
    machines: OneAgainstOne,
}

async fn train(job: Job) -> Fit {
    let data = &*job.data;
    let c = job.settings.number(&C);
    let sigma = job.settings.point(&SIGMA);
    let points = cells::sorted(data, sigma).await;
    let mut svm = Svm { sigma, shares: data.class_shares(), machines: OneAgainstOne::default() };
    let classes: Vec<_> = points.class_runs().map(|rows| points.y[rows.start]).collect();
    if classes.len() < 2 {
        return Fit::new(svm, Vec::new());
    }
    let occupied = cells::counts(&cells::codes(&points, sigma).await, cells::TOP_LEVEL).count();
    if points.len() > MOST_SCATTERED_POINTS && occupied > MOST_CELLS {
        let message = format!(
            "With so narrow a kernel the SVM can take at most {} points, so it shows only each class’s share. \
             Widen the kernel, or use fewer points.",
            format::grouped(MOST_SCATTERED_POINTS)
        );
        return Fit::new(svm, vec![Notice::new(Concern::TooLarge, message)]);
    }

    // How far a support vector may be left from the margin: LIBSVM's 0.001, and less where that comes cheap.
    let tolerance = (5e-8 * points.len() as f64).clamp(1e-7, 1e-3);
    let mut trainer = Trainer { c, sigma, has_given_up: false };
    svm.machines = OneAgainstOne::train(&mut trainer, &points, &classes, tolerance, &job).await;
    let message =
        "The solver reached its limit of steps, so this is only near the best margin. Lower C, or widen the kernel.";
    Fit::new(svm, trainer.has_given_up.then(|| Notice::new(Concern::NotConverged, message)))
}

impl Svm {
    /// From a list for each class that has points to one for every class. `otherwise` is for the rest, from their share.
    fn for_every_class(&self, lists: Outputs, at: &Points, otherwise: fn(f64) -> f64) -> Outputs {
        let mut all: Outputs = self.shares.iter().map(|&share| vec![otherwise(share); at.len()]).collect();
        self.machines.classes.iter().zip(lists).for_each(|(&class, own)| all[usize::from(class)] = own);
        all
    }
}

impl Model for Svm {
    fn outputs(&self, at: &Points) -> Outputs {
        self.for_every_class(self.machines.outputs(at), at, |share| share)
    }

    fn scores(&self, at: &Points) -> Option<Outputs> {
        Some(self.for_every_class(self.machines.scores(at), at, |share| 2.0 * share - 1.0))
    }

    fn formula(&self, class: usize) -> String {
        let Some(kernels) = self.kernels(class) else {
            return format!("g(x) = {}", format::significant(self.shares[class], 3));
        };
        let kernel = gauss::text("x", self.sigma);
        let count = format::count(kernels.weights.len(), "support vector");
        let machines: Vec<_> = self.machines.machines_of(class).collect();
        if let [(sign, machine)] = machines[..] {
            let bias = format::significant(sign * machine.bias, 3);
            return format!("g(x) = (1 + f) / 2, with the score f = {bias} + Σ wᵢ {kernel} over {count}");
        }
        let machines = machines.len();
        format!(
            "g(x) = the mean of (1 + f) / 2 over the class’s {machines} machines f = b + Σ wᵢ {kernel}, with {count}"
        )
    }

    /// Past two classes a score jumps wherever a vote changes, which in the plane is along every machine's boundary.
    fn has_steps(&self) -> bool {
        self.sigma.len() > 1 && self.machines.pairs.len() > 1
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let mut centers = Vec::new();
        self.machines.pairs.iter().for_each(|machine| centers.extend_from_slice(&machine.centers.columns[axis]));
        gauss_sum::landmarks(&centers, self.sigma[axis])
    }

    /// Those of the mean of the class's machines. A point may support several of them.
    fn kernels(&self, class: usize) -> Option<Kernels> {
        let count = self.machines.machines_of(class).count();
        // With the sign as the class, a point's copies in several machines can be merged.
        let mut all = Data::empty(self.sigma.len(), 2);
        for (sign, machine) in self.machines.machines_of(class) {
            for (center, weight) in machine.centers.iter().zip(&machine.weights) {
                all.push(center, usize::from(sign * weight > 0.0), weight.abs() / count as f64);
            }
        }
        let merged = if count > 1 { all.without_copies(all.len()).unwrap_or(all) } else { all };
        let weights = merged.y.iter().zip(merged.weight).map(|(&y, size)| if y == 1 { size } else { -size }).collect();
        (count > 0).then_some(Kernels { centers: merged.x, weights, sigma: self.sigma })
    }

    /// The least f of the class's machines: it is over 1 only beyond all their margins.
    fn margin(&self, class: usize, at: &Points) -> Option<Vec<f64>> {
        let signed =
            self.machines.machines_of(class).map(|(sign, machine)| vector::combination(&[sign], &[machine.scores(at)]));
        signed.reduce(|least, other| least.into_iter().zip(other).map(|(a, b)| a.min(b)).collect())
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[
        "from sklearn.calibration import CalibratedClassifierCV",
        "from sklearn.model_selection import PredefinedSplit",
        "from sklearn.svm import SVC",
    ],
    unless: &[Concern::NotConverged, Concern::TooLarge, Concern::Uncalibrated],
    code: r#"def svm(c, sigma, calibrate):
    """A machine for each pair of classes, and Platt's sigmoid on held-out scores."""
    Z, at = (X - X.mean(axis=0)) / sigma, (grid - X.mean(axis=0)) / sigma
    machine = SVC(C=c, gamma=0.5, tol=1e-6)
    if not calibrate:
        def f(own, other):
            pair = (y == own) | (y == other)
            return machine.fit(Z[pair], y[pair] == own).decision_function(at)

        each = range(len(classes))
        return np.column_stack([(1 + np.mean([f(k, j) for j in each if j != k], axis=0)) / 2 for k in each])
    # The lab's five folds: each class is dealt out like cards, in order of x (in the plane, in Z-order).
    cells = np.floor(X / sigma * 4096).astype(np.int64) + 2**31
    order = np.lexsort([*X.T[::-1], *(axis >> bit & 1 for bit in range(32) for axis in cells.T), y])
    folds = PredefinedSplit((np.argsort(order) - np.searchsorted(y[order], y)) % 5)
    return CalibratedClassifierCV(machine, cv=folds, ensemble=False).fit(Z, y).predict_proba(at)"#,
};
