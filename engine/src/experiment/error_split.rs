//! E (g − t)² = ∫ P (1 − P) p + ∫ (g − P)² p, with each of the three integrated on its own.

use super::findings::squared;
use super::{Role, Series, Trial};
use crate::fit;
use crate::score::{self, Cases, Quality};
use crate::world::World;

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    let class = trial.scene.view.class;
    let noise = score::floor(world, Quality::Final).await.noise[class];
    let mut rows = Vec::new();
    for (settings, blank) in &trial.fits {
        let (model, data) = trial.refit(settings, scene.n, 0).await;
        let gap = trial.distance(world, &*model, Quality::Final).await.powi(2);
        let error = score::squared_error(world, &*model).await[class];
        let outputs = fit::predict(&*model, &data.x).await;
        let training = if data.is_empty() { f64::NAN } else { Cases::of_points(&data, outputs).losses().brier[class] };

        let mut row = blank.clone();
        row.put("noise", noise, squared);
        row.put("distanceSquared", gap, squared);
        row.put("trueError", error, squared);
        row.put("trainingError", training, squared);
        row.series.push(Series::new(Role::Stack, &[noise, gap], &[]));
        row.series.push(Series::new(Role::Unseen, &[error], &[]));
        row.series.push(Series::new(Role::Training, &[training], &[]));
        rows.push(row);
        trial.post(rows.len() as f64 / trial.fits.len() as f64, rows.clone(), &Series::default());
    }
}
