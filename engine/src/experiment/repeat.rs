//! Bias² and variance over many samples. The mean fit must be known at fixed places, so these integrals are taken on
//! the grid that stands for infinite data.

use super::start;
use crate::data::{Outputs, Points};
use crate::error::{Cause, Result};
use crate::fit::{self, Model, Settings};
use crate::numeric::vector;
use crate::scene::Scene;
use crate::task;
use crate::world::World;
use serde::Serialize;
use tsify::Tsify;

pub const MAX_REPEATS: usize = 10_000;

#[derive(Serialize, Tsify)]
pub struct Runs {
    pub fits: Vec<BiasVariance>,
}

/// For each class, the two parts of the mean distance².
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BiasVariance {
    /// The distance² of the mean fit.
    pub bias_squared: Vec<f64>,
    /// The mean distance² of a fit from the mean fit.
    pub variance: Vec<f64>,
}

/// Refits a scene on the seeds seed, seed + 1, and so on.
pub async fn repeat(scene: &Scene, count: usize) -> Result<Runs> {
    let world = scene.world().ok_or_else(|| Cause::NoWorld.of("repeat"))?;
    if scene.fits.iter().any(|fit| fit.provider_name().is_some()) {
        return Err(Cause::External.of("repeat"));
    }
    let mut fits = Vec::new();
    for settings in scene.fits.iter().map(|fit| &fit.settings) {
        let mut mean_fit = MeanFit::new(&world, settings).await;
        for seed_offset in 0..if scene.is_infinite() { 1 } else { count } {
            let (mut run, _) = start(scene, settings, scene.n, seed_offset).await;
            mean_fit.add(&*run.until(settings.passes()).await.model).await;
        }
        fits.push(mean_fit.bias_variance());
    }
    Ok(Runs { fits })
}

/// The running mean of some fits and their scatter about it, by Welford's method.
pub struct MeanFit {
    nodes: Points,
    /// p(x) × the length or area that each node stands for.
    masses: Vec<f64>,
    posterior: Outputs,
    mean: Outputs,
    squares: Vec<f64>,
    pub count: usize,
}

impl MeanFit {
    pub async fn new(world: &World, settings: &Settings) -> Self {
        let (nodes, mut masses) = world.nodes(settings.detail()).await;
        for block in nodes.blocks() {
            task::yield_if_due().await;
            vector::multiply(&mut masses[block.clone()], &world.posterior_and_density(&nodes.slice(block)).1);
        }
        let posterior = fit::predict(world, &nodes).await;
        MeanFit { nodes, masses, mean: posterior.clone(), squares: vec![0.0; posterior.len()], posterior, count: 0 }
    }

    fn squared_distance(&self, one: &[f64], other: &[f64]) -> f64 {
        let gaps = vector::plus(one, -1.0, other);
        vector::dot(&vector::product(&gaps, &self.masses), &gaps)
    }

    /// Gives that fit's own distance, for each class.
    pub async fn add(&mut self, model: &dyn Model) -> Vec<f64> {
        let outputs = fit::predict(model, &self.nodes).await;
        self.count += 1;
        let share = 1.0 / self.count as f64;
        let mut distances = Vec::new();
        for (class, outputs) in outputs.iter().enumerate() {
            distances.push(self.squared_distance(outputs, &self.posterior[class]).sqrt());
            self.squares[class] += (1.0 - share) * self.squared_distance(outputs, &self.mean[class]);
            vector::rescale(&mut self.mean[class], 0.0, 1.0 - share);
            vector::add_scaled(&mut self.mean[class], share, outputs);
        }
        distances
    }

    pub fn bias_variance(&self) -> BiasVariance {
        let mut scatter = BiasVariance { bias_squared: Vec::new(), variance: Vec::new() };
        for (class, squares) in self.squares.iter().enumerate() {
            scatter.bias_squared.push(self.squared_distance(&self.mean[class], &self.posterior[class]));
            scatter.variance.push(squares / self.count as f64);
        }
        scatter
    }
}
