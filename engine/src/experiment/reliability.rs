//! Predicted probability against observed frequency: on the points that a fit learned from, and on all that the world
//! holds or, where the world is unknown, on held-out points.

use super::findings::squared;
use super::{Finding, Role, Series, Trial};
use crate::data::{Data, Outputs, Point};
use crate::fit::{self, Settings};
use crate::format;
use crate::scene::Scene;
use crate::score::empirical;
use crate::world::{Detail, World};

/// Across [0, 1]. One more on each side holds the outputs beyond.
const BINS: usize = 10;
/// A far tail of the world is not worth a dot. One point of the largest sample is.
const LEAST_SHARE: f64 = 5e-6;

pub async fn run(trial: &Trial, world: Option<World>) {
    let scene = &trial.scene;
    let class = trial.scene.view.class;
    let diagonal = Series::new(Role::Median, &[0.0, 1.0], &[0.0, 1.0]);
    let mut rows = Vec::new();
    for (settings, blank) in &trial.fits {
        let mut row = blank.clone();
        let (model, data) = trial.refit(settings, scene.n, 0).await;
        if !scene.is_infinite() {
            let outputs = fit::predict(&*model, &data.x).await;
            measure(&mut row, Role::Training, ["trainingBrier", "trainingLogLoss"], &data, &outputs, class);
        }
        let outside = if let Some(world) = &world {
            let all = world.population(fine_bins(scene, settings)).await;
            let outputs = fit::predict(&*model, &all.x).await;
            measure(&mut row, Role::Unseen, ["trueBrier", "trueLogLoss"], &all, &outputs, class)
        } else {
            let outputs = empirical::held_out_outputs(&data, settings, scene.seed).await;
            measure(&mut row, Role::Unseen, ["heldOutBrier", "heldOutLogLoss"], &data, &outputs, class)
        };
        row.put("outside", outside, format::percent);
        rows.push(row);
        trial.post(rows.len() as f64 / trial.fits.len() as f64, rows.clone(), &diagonal);
    }
}

/// On a line, the fit's own bins cut finer, so that many nodes fall in each bin of outputs. The plane has enough as it is.
fn fine_bins(scene: &Scene, settings: &Settings) -> Detail {
    let [[low, high]] = scene.source.natural_axes()[..] else { return settings.detail() };
    let fine = (high - low) / 400.0;
    let (origin, width) = match settings.detail() {
        Detail::Smooth => (0.0, fine),
        Detail::Bins { origin, width } => (origin[0], width[0]),
        Detail::Kernels { sigma } => (0.0, 2.0 * sigma[0]),
    };
    Detail::Bins { origin: Point::new(&[origin]), width: Point::new(&[width / (width / fine).ceil()]) }
}

/// Adds the losses, and a dot for each bin that is not empty. Gives the share of the outputs outside [0, 1].
fn measure(
    row: &mut Finding,
    role: Role,
    columns: [&'static str; 2],
    data: &Data,
    outputs: &Outputs,
    class: usize,
) -> f64 {
    let losses = empirical::losses(data, outputs);
    let or_none = |loss: f64| if data.is_empty() { f64::NAN } else { loss };
    row.put(columns[0], or_none(losses.brier[class]), squared);
    row.put(columns[1], or_none(losses.log_loss), format::score);

    let (mut bins, mut total) = ([[0.0; 3]; BINS + 2], 0.0);
    for (i, &output) in outputs[class].iter().enumerate() {
        // Rounding alone must not put an output outside.
        let bin = match output {
            ..-1e-12 => 0,
            1.000_000_000_001.. => BINS + 1,
            _ => 1 + ((output * BINS as f64 + empirical::EDGE_ROUNDING) as usize).min(BINS - 1),
        };
        let [mass, predicted, observed] = &mut bins[bin];
        let weight = data.weight[i];
        *mass += weight;
        *predicted += weight * output;
        *observed += weight * f64::from(usize::from(data.y[i]) == class);
        total += weight;
    }
    let mut dots = Series::new(role, &[], &[]);
    for [mass, predicted, observed] in bins.into_iter().filter(|bin| bin[0] > LEAST_SHARE * total) {
        dots.x.push(predicted / mass);
        dots.y.push(observed / mass);
        dots.share.push(mass / total);
    }
    row.series.push(dots);
    (bins[0][0] + bins[BINS + 1][0]) / total
}
