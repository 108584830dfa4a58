//! Distance against the size of the sample, and the floor that infinite data gives.

use super::findings::{Quantiles, plain};
use super::{Finding, Role, Series, Trial, effort};
use crate::format;
use crate::scene::Size;
use crate::score::Quality;
use crate::world::World;

/// Three to each power of ten.
const SIZES: [f64; 10] = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1000.0, 2000.0, 5000.0, 10_000.0];
const MOST_SAMPLES: usize = 101;
const LEAST_SAMPLES: usize = 3;
/// For each fit at each size.
const SECONDS_EACH: f64 = 0.15;
/// A curve stops short where even its fewest samples would take longer than this.
const MOST_SECONDS: f64 = 3.0;

pub async fn run(trial: &Trial, world: &World) {
    let scene = &trial.scene;
    let mut studies = vec![(vec![Quantiles::default(); SIZES.len()], f64::NAN); trial.fits.len()];
    let guide = Series::new(Role::Median, &[10.0, 10_000.0], &[0.2, 0.2 / 1000f64.sqrt()]);
    let post = |progress: f64, studies: &[(Vec<Quantiles>, f64)]| {
        let rows = trial.fits.iter().zip(studies).map(|((_, blank), (distances, floor))| row(blank, distances, *floor));
        trial.post(progress, rows.collect(), &guide);
    };
    for round in 0..MOST_SAMPLES {
        for (i, (settings, _)) in trial.fits.iter().enumerate() {
            for (size, n) in SIZES.iter().map(|&n| n as usize).enumerate() {
                let affordable = |seconds| effort::affordable(scene, settings, n, seconds);
                let samples = affordable(SECONDS_EACH).max(LEAST_SAMPLES);
                let done = studies[i].0[size].count();
                if done * MOST_SAMPLES > round * samples || (size > 1 && affordable(MOST_SECONDS) < LEAST_SAMPLES) {
                    continue;
                }
                let (model, _) = trial.refit(settings, Size::Finite(n), done).await;
                studies[i].0[size].add(trial.distance(world, &*model, Quality::Draft).await);
            }
            // The floors wait for a first picture of the curves.
            if round == 1 {
                let (model, _) = trial.refit(settings, Size::Infinite, 0).await;
                studies[i].1 = trial.distance(world, &*model, Quality::Final).await;
            }
            post((round * trial.fits.len() + i + 1) as f64 / (MOST_SAMPLES * trial.fits.len()) as f64, &studies);
        }
    }
}

fn row(blank: &Finding, distances: &[Quantiles], floor: f64) -> Finding {
    let mut row = blank.clone();
    let median = |size: usize| distances[size].quantile(0.5);
    for (decade, column) in ["at10", "at100", "at1000", "at10000"].into_iter().enumerate() {
        row.put(column, median(3 * decade), format::score);
    }
    row.put("floor", floor, format::score);
    row.put("slope", (median(9) / median(6)).log10(), |slope| plain((100.0 * slope).round() / 100.0));
    row.series.push(Series::median(&SIZES, distances, 0.25));
    row.series.push(Series::level(Role::Floor, [SIZES[0], SIZES[9]], floor));
    row
}
