//! Each method refitted on hundreds of samples: how far its mean fit is from the truth, and how much the fits scatter.

use super::findings::{Quantiles, plain, squared};
use super::repeat::MeanFit;
use super::{Finding, Role, Series, Trial, effort};
use crate::data::Points;
use crate::world::World;
use crate::{fit, format};

const MOST_SAMPLES: usize = 400;
const LEAST_SAMPLES: usize = 3;
const SECONDS_EACH: f64 = 1.0;
/// More faint curves than this, over all fits, would slow each frame.
const MOST_DRAWN: usize = 400;
const CURVE_POINTS: usize = 181;

/// One method's refits so far.
struct Study {
    row: Finding,
    samples: usize,
    mean_fit: MeanFit,
    distances: Quantiles,
    /// At each x of the curves.
    outputs: Vec<Quantiles>,
}

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    let class = trial.scene.view.class;
    // The grid stops a hair short, or a bin that begins at the end of the axis would show as a cliff.
    let short = |&[low, high]: &[f64; 2]| [low, high - 1e-11 * (high - low)];
    let at = if scene.features() == 1 {
        Points::grid(&[short(&scene.view.axes[0])], CURVE_POINTS)
    } else {
        Points::empty(2)
    };
    let x = &at.columns[0];
    let exact = Series::new(Role::Median, x, &world.posterior(&at)[class]);

    let mut studies = Vec::new();
    let mut rounds = 0;
    for (settings, blank) in &trial.fits {
        let affordable = |n| effort::affordable(scene, settings, n, SECONDS_EACH).clamp(LEAST_SAMPLES, MOST_SAMPLES);
        let samples = effort::finite_size(scene).map_or(1, affordable);
        let (mean_fit, outputs) = (MeanFit::new(world, settings).await, vec![Quantiles::default(); x.len()]);
        studies.push(Study { row: blank.clone(), samples, mean_fit, distances: Quantiles::default(), outputs });
        rounds = rounds.max(samples);
    }
    for round in 0..rounds {
        for (study, (settings, _)) in studies.iter_mut().zip(&trial.fits) {
            // A method with fewer samples spreads them over the rounds, so that the progress is even.
            if study.mean_fit.count * rounds > round * study.samples {
                continue;
            }
            let (model, _) = trial.refit(settings, scene.n, study.mean_fit.count).await;
            study.distances.add(study.mean_fit.add(&*model).await[class]);
            let curve = &fit::predict(&*model, &at).await[class];
            study.outputs.iter_mut().zip(curve).for_each(|(outputs, &output)| outputs.add(output));
            if study.mean_fit.count * trial.fits.len() <= MOST_DRAWN {
                study.row.curves.push(curve[..].into());
            }
        }
        // Summing up costs as much as a quick round.
        if round % (1 + rounds / 50) == 0 || round + 1 == rounds {
            let rows = studies.iter().map(|study| study.row(x, class)).collect();
            trial.post((round + 1) as f64 / rounds as f64, rows, &exact);
        }
    }
}

impl Study {
    /// Without any `x` there are no curves to show, and the row is a bar.
    fn row(&self, x: &[f64], class: usize) -> Finding {
        let mut row = self.row.clone();
        let scatter = self.mean_fit.bias_variance();
        let bias = scatter.bias_squared[class];
        let variance = scatter.variance[class];
        row.put("biasSquared", bias, squared);
        row.put("variance", variance, squared);
        row.put("meanDistanceSquared", bias + variance, squared);
        row.put("medianDistance", self.distances.quantile(0.5), format::score);
        row.put("samples", self.mean_fit.count as f64, plain);
        row.series.push(match x {
            [] => Series::new(Role::Stack, &[bias, variance], &[]),
            _ => Series::median(x, &self.outputs, 0.05),
        });
        row
    }
}
