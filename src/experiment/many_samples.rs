//! Each method refitted on hundreds of samples: how far its mean fit is from the truth, and how much the fits scatter.

use super::findings::{Spread, plain, squared};
use super::repeat::Tally;
use super::{Role, Series, Trial, effort, refit};
use crate::data::Points;
use crate::world::World;
use crate::{fit, format};

const MOST_SAMPLES: usize = 400;
const LEAST_SAMPLES: usize = 3;
const SECONDS_EACH: f64 = 1.5;
/// More faint curves than this, over all fits, would slow each frame.
const MOST_DRAWN: usize = 400;
const CURVE_POINTS: usize = 181;

pub async fn run(trial: &Trial, world: &World) {
    let (scene, class) = (&trial.scene, trial.scene.view.class);
    let is_line = scene.features() == 1;
    let at = Points::grid(&scene.view.axes, if is_line { CURVE_POINTS } else { 0 });
    let x = &at.columns[0];
    let exact = Series::new(Role::Median, x, &world.posterior(&at)[class]);

    let (mut rows, mut studies, mut rounds) = (Vec::new(), Vec::new(), 0);
    for (settings, blank) in &trial.fits {
        let affordable = |n| effort::affordable(scene, settings, n, SECONDS_EACH).clamp(LEAST_SAMPLES, MOST_SAMPLES);
        let samples = effort::finite_size(scene).map_or(1, affordable);
        rounds = rounds.max(samples);
        studies.push((samples, Tally::new(world, settings).await, Spread::default(), vec![Spread::default(); x.len()]));
        rows.push(blank.clone());
    }
    for round in 0..rounds {
        for (i, (samples, tally, distances, outputs)) in studies.iter_mut().enumerate() {
            // A method with fewer samples spreads them over the rounds, so that the progress is even.
            if tally.count * rounds > round * *samples {
                continue;
            }
            let model = refit(scene, &trial.fits[i].0, scene.n, tally.count).await.model;
            distances.add(tally.add(&*model).await[class]);
            let (row, scatter) = (&mut rows[i], tally.scatter());
            let (bias, variance) = (scatter.bias_squared[class], scatter.variance[class]);
            row.cells.clear();
            row.put("biasSquared", bias, squared);
            row.put("variance", variance, squared);
            row.put("meanDistanceSquared", bias + variance, squared);
            row.put("medianDistance", distances.quantile(0.5), format::score);
            row.put("samples", tally.count as f64, plain);
            if !is_line {
                row.series = vec![Series::new(Role::Stack, &[bias, variance], &[])];
                continue;
            }
            let curve = &fit::predict(&*model, &at).await[class];
            outputs.iter_mut().zip(curve).for_each(|(outputs, &output)| outputs.add(output));
            row.series = vec![Series::median(x, outputs, 0.05)];
            if tally.count * trial.fits.len() <= MOST_DRAWN {
                row.refits.push(curve[..].into());
            }
        }
        trial.post((round + 1) as f64 / rounds as f64, rows.clone(), &exact);
    }
}
