//! The nearest class mean: a softmax of −(distance / σ)² / 2.

use crate::data::{Outputs, Point, Points};
use crate::fit::{Fit, Idea, Job, Kind, Method, Model, Setting};
use crate::numeric::vector;

const SIGMA: Setting = Setting::new("sigma", "Width σ", Kind::Length { default: 1.0 });

pub static METHOD: Method = Method {
    name: "nearest-mean",
    label: "Nearest mean",
    explanation: "The nearer a class’s mean, the likelier the class.",
    idea: Idea::Densities,
    settings: &[&SIGMA],
    ..Method::trained_by(|job| Box::pin(train(job)))
};

struct NearestMean {
    /// None for a class without points.
    means: Vec<Option<Point>>,
    sigma: Point,
}

async fn train(job: Job) -> Fit {
    let mean = |class: usize| {
        let own = job.data.select(|i| usize::from(job.data.y[i]) == class);
        let along = |axis: usize| vector::dot(&own.x.columns[axis], &own.weight) / vector::sum(&own.weight);
        (!own.is_empty()).then(|| Point::from_fn(own.features(), along))
    };
    let means = (0..job.data.classes).map(mean).collect();
    Fit::new(NearestMean { means, sigma: job.settings.point(&SIGMA) }, [])
}

impl Model for NearestMean {
    fn outputs(&self, at: &Points) -> Outputs {
        let activation = |x: Point, mean: Option<Point>| match mean {
            Some(mean) => (0..x.len()).map(|axis| -0.5 * ((x[axis] - mean[axis]) / self.sigma[axis]).powi(2)).sum(),
            None => f64::NEG_INFINITY,
        };
        let mut outputs: Outputs =
            self.means.iter().map(|&mean| at.iter().map(|x| activation(x, mean)).collect()).collect();
        vector::softmax(&mut outputs);
        outputs
    }

    fn formula(&self, _class: usize) -> String {
        "g(x) ∝ exp(−‖x − mean‖² / 2σ²)".into()
    }
}
