//! Distance or error rate against the size of the sample, and the floor that infinite data gives.

use super::findings::{Quantiles, plain};
use super::{Finding, Role, Series, Trial, effort};
use crate::fit::Settings;
use crate::format;
use crate::scene::{Measure, Size};
use crate::score::{self, Quality};
use crate::world::World;

/// Three to each power of ten.
const SIZES: [f64; 10] = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0, 5000.0, 10_000.0];
const MOST_SAMPLES: usize = 101;
const LEAST_SAMPLES: usize = 3;
/// For each fit at each size.
const SECONDS_EACH: f64 = 0.15;
/// A curve stops short where even its fewest samples would take longer than this.
const MOST_SECONDS: f64 = 3.0;

/// One method's scores so far.
#[derive(Clone)]
struct Study {
    at_each_size: Vec<Quantiles>,
    floor: f64,
}

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    let measure = scene.view.measure;
    let mut studies =
        vec![Study { at_each_size: vec![Quantiles::default(); SIZES.len()], floor: f64::NAN }; trial.fits.len()];
    let ends = [SIZES[0], SIZES[9]];
    let guide = match measure {
        // It has the slope of 1/√n, at a height of no meaning.
        Measure::Distance => Series::new(Role::Median, &ends, &[0.2, 0.2 / 1000f64.sqrt()]),
        Measure::ErrorRate => Series::level(Role::Median, ends, score::floor(world, Quality::Final).await.bayes_error),
    };
    let refit = async |settings: &Settings, n: Size, seed_offset: usize, quality: Quality| {
        let (model, _) = trial.refit(settings, n, seed_offset).await;
        let score = score::score(world, &*model, quality).await;
        if measure == Measure::Distance { score.distance[scene.view.class] } else { score.error_rate }
    };
    for round in 0..MOST_SAMPLES {
        for (i, (settings, _)) in trial.fits.iter().enumerate() {
            for (size, n) in SIZES.iter().map(|&n| n as usize).enumerate() {
                let affordable = |seconds| effort::affordable(scene, settings, n, seconds);
                let samples = affordable(SECONDS_EACH).max(LEAST_SAMPLES);
                let done = studies[i].at_each_size[size].count();
                // Each size spreads its samples over the rounds. The two smallest are run however slow they are.
                if done * MOST_SAMPLES <= round * samples && (size < 2 || affordable(MOST_SECONDS) >= LEAST_SAMPLES) {
                    studies[i].at_each_size[size].add(refit(settings, Size::Finite(n), done, Quality::Draft).await);
                }
            }
            // The floors wait for a first picture of the curves.
            if round == 1 && !(settings.method.stays_noisy)(settings) {
                studies[i].floor = refit(settings, Size::Infinite, 0, Quality::Final).await;
            }
            let rows = trial.fits.iter().zip(&studies).map(|((_, blank), study)| study.row(blank, measure));
            let progress = (round * trial.fits.len() + i + 1) as f64 / (MOST_SAMPLES * trial.fits.len()) as f64;
            trial.post(progress, rows.collect(), &guide);
        }
    }
}

impl Study {
    fn row(&self, blank: &Finding, measure: Measure) -> Finding {
        let mut row = blank.clone();
        let write = if measure == Measure::Distance { format::score } else { format::percent };
        let median = |size: usize| self.at_each_size[size].quantile(0.5);
        for (decade, column) in ["at10", "at100", "at1000", "at10000"].into_iter().enumerate() {
            row.put(column, median(3 * decade), write);
        }
        row.put("floor", self.floor, write);
        row.put("slope", (median(9) / median(6)).log10(), |slope| plain((100.0 * slope).round() / 100.0));
        row.series.push(Series::median(&SIZES, &self.at_each_size, 0.25));
        row.series.push(Series::level(Role::Floor, [SIZES[0], SIZES[9]], self.floor));
        row
    }
}
