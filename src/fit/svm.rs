//! The support vector machine with a Gaussian kernel, as LIBSVM defines it, and Platt's calibration.

mod free;
mod machine;
mod platt;
mod sites;
mod smo;

use super::{Fit, Idea, Job, Kernels, Kind, Method, Model, Notice, Setting, thaw};
use crate::data::{Outputs, Point, Points};
use crate::format;
use crate::numeric::{gauss, gauss_sum, vector};
use machine::{Machine, Trainer};
use platt::Sigmoid;
use speedy::{Readable, Writable};

const C: Setting = Setting::new("c", "Cost C", Kind::Positive { default: 1.0, slider: [0.01, 1000.0] });
const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 1.0 });
const CALIBRATE: Setting = Setting::new("calibrate", "Calibrate", Kind::Flag { default: true });

/// Infinite data counts as so many points.
const INFINITE_WEIGHT: f64 = 10_000.0;
/// Points that are scattered over many kernel widths have no coarse version, and take quadratic time.
const MOST_SCATTERED_POINTS: usize = 5000;
const MOST_CELLS: usize = 3000;

pub static METHOD: Method = Method {
    name: "svm",
    label: "Support vector machine",
    explanation: "Find the widest margin between the classes, then turn its score into a probability.",
    idea: Idea::Probabilities,
    settings: &[&C, &SIGMA, &CALIBRATE],
    title: |settings| if settings.flag(&CALIBRATE) { "Calibrated SVM" } else { "SVM" }.into(),
    train: |job| Box::pin(train(job)),
    pace: |_| [[1000.0, 6.0], [3000.0, 30.0]],
    thaw: thaw::<Svm>,
};

#[derive(Readable, Writable)]
struct Svm {
    sigma: Point,
    /// Each class against the rest. Two classes share class 1's.
    machines: Vec<Machine>,
    /// One for each machine, or none if the outputs are raw.
    sigmoids: Vec<Sigmoid>,
}

async fn train(job: Job) -> Fit {
    let (data, c, sigma) = (&*job.data, job.settings.number(&C), job.settings.point(&SIGMA));
    let sites = sites::distinct(data, if data.infinite { INFINITE_WEIGHT } else { 1.0 }, sigma).await;
    let is_too_large = sites.len() > MOST_SCATTERED_POINTS && sites::cells(&sites, sites::WIDEST_CELL) > MOST_CELLS;
    let (totals, mut has_given_up) = (data.class_weights(), false);
    let mut svm = Svm { sigma, machines: Vec::new(), sigmoids: Vec::new() };
    let mut notices = Vec::new();
    for class in usize::from(data.classes == 2)..data.classes {
        if is_too_large {
            svm.machines.push(Machine::constant(2.0 * totals[class] / vector::sum(&totals) - 1.0, sigma).await);
            continue;
        }
        let trainer = Trainer::new(c, sigma, sites.len());
        let machine = trainer.train(&sites, class as u8).await;
        if job.settings.flag(&CALIBRATE) {
            let (sigmoid, notice) = platt::calibrate(&trainer, &machine, &sites, class as u8, data.infinite).await;
            svm.sigmoids.push(sigmoid);
            notices = notice.map_or(notices, |notice| vec![notice]);
        }
        svm.machines.push(machine);
        has_given_up |= trainer.has_given_up();
    }
    if is_too_large {
        let message = format!(
            "With so narrow a kernel the SVM can take at most {} points, so it shows only each class’s share. \
             Widen the kernel, or use fewer points.",
            format::grouped(MOST_SCATTERED_POINTS)
        );
        return Fit { converged: false, ..Fit::new(svm, vec![Notice::new("too-large", message)]) };
    }
    if has_given_up {
        let message = "The solver reached its limit of steps, so this is only near the best margin. Lower C, or widen the kernel.";
        notices.insert(0, Notice::new("not-converged", message));
    }
    Fit::new(svm, notices)
}

impl Svm {
    /// Which machine speaks for a class, and with which sign.
    fn place(&self, class: usize) -> (usize, f64) {
        if self.machines.len() == 1 { (0, if class == 0 { -1.0 } else { 1.0 }) } else { (class, 1.0) }
    }
}

impl Model for Svm {
    fn outputs(&self, at: &Points) -> Outputs {
        let mut outputs: Outputs = self.machines.iter().map(|machine| machine.scores(at)).collect();
        self.sigmoids.iter().zip(&mut outputs).for_each(|(sigmoid, scores)| sigmoid.activate(scores));
        if let [only] = &outputs[..] {
            outputs.insert(0, vector::combination(&[-1.0], std::slice::from_ref(only)));
        }
        for outputs in &mut outputs {
            if self.sigmoids.is_empty() { vector::rescale(outputs, -1.0, 0.5) } else { platt::squash(outputs) }
        }
        if !self.sigmoids.is_empty() {
            vector::normalise(&mut outputs);
        }
        outputs
    }

    fn formula(&self, class: usize) -> String {
        let (place, sign) = self.place(class);
        let machine = &self.machines[place];
        let output = match self.sigmoids.get(place) {
            Some(Sigmoid { intercept, slope }) => {
                let sum = format::sum_of_terms([(sign * intercept, ""), (*slope, "f")]);
                format!("{} 1 / (1 + exp(−({sum})))", if self.machines.len() == 1 { "=" } else { "∝" })
            }
            None => "= (1 + f) / 2".into(),
        };
        let (bias, count) = (format::significant(sign * machine.bias, 3), machine.weights.len());
        let (kernel, count) = (gauss::text("x", self.sigma), format::count(count, "support vector"));
        format!("g(x) {output}, with f = {bias} + Σ wᵢ {kernel} over {count}")
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let mut centers = Vec::new();
        self.machines.iter().for_each(|machine| centers.extend_from_slice(&machine.centers.columns[axis]));
        gauss_sum::landmarks(&centers, self.sigma[axis])
    }

    fn kernels(&self, class: usize) -> Option<Kernels> {
        let (place, sign) = self.place(class);
        let (centers, mut weights) = (self.machines[place].centers.clone(), self.machines[place].weights.clone());
        vector::rescale(&mut weights, 0.0, sign);
        Some(Kernels { centers, weights, sigma: self.sigma })
    }

    fn margin(&self, class: usize, at: &Points) -> Option<Vec<f64>> {
        let (place, sign) = self.place(class);
        let mut scores = self.machines[place].scores(at);
        vector::rescale(&mut scores, 0.0, sign);
        Some(scores)
    }
}
