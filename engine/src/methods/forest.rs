//! A random forest (Breiman, 2001): the mean of trees on bootstrap samples, each split trying one feature.

use super::cart::{self, Classifier, Grower, LEAF, Limits};
use crate::data::{ByClass, Tally};
use crate::fit::{Concern, Fit, Idea, Job, Kind, Method, Notice, Setting};
use crate::format;
use crate::numeric::{random, vector};
use crate::world::Detail;
use rand::RngExt;

const TREES: Setting = Setting::new("trees", "Trees", Kind::Whole { default: 100, least: 1, most: [2000; 2] });
const DEPTH: Setting = Setting::new("depth", "Depth", Kind::Limit { default: None });
const SEED: Setting = Setting::new("seed", "Seed", Kind::Seed);

/// On trees × the leaves that one could have. That is at most 400 MB, and for most data a fifth of it.
const MOST_LEAVES: f64 = 1.1e7;
/// A bootstrap sample has a point for each unit of weight, but no more than this or than 4 for each place.
const MOST_DRAWS: usize = 200_000;

pub static METHOD: Method = Method {
    name: "forest",
    label: "Random forest",
    explanation: "Average many deep trees, each grown on a resample of the points.",
    idea: Idea::Trees,
    settings: &[&TREES, &DEPTH, &LEAF, &SEED],
    title: |_| "Forest".into(),
    detail: |_| Detail::Steps,
    stays_noisy: |settings| settings.limit(&DEPTH) == usize::MAX,
    running_time: |settings| cart::running_time(settings.whole(&TREES) as f64, settings.limit(&DEPTH).min(15) as f64),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

async fn train(job: Job) -> Fit {
    let Job { data, settings, .. } = &job;
    let trees = settings.whole(&TREES);
    let depth = settings.limit(&DEPTH);
    let leaf = settings.whole(&LEAF) as f64;
    let tally = Tally::of(data);
    let urn = urn(&tally);
    let leaves = (urn.len() as f64 / leaf).min(tally.counts.len() as f64).min((depth as f64).exp2());
    if trees as f64 * leaves > MOST_LEAVES {
        let message = format!(
            "So large a forest could take too much memory, so this shows only each class’s share. On these points, \
             use at most {}, or a lower depth, or larger leaves.",
            format::count((MOST_LEAVES / leaves) as usize, "tree")
        );
        return Fit::constant(data.class_shares(), [Notice::new(Concern::TooLarge, message)]);
    }

    let mut grower = Grower::new(&tally, Limits { depth, leaf_above: leaf - 0.5, random: None });
    let mut forest = Classifier::new(tally.classes);
    let mut counts = tally.counts.clone();
    for tree in 0..trees {
        let mut random = random::stream(settings.whole(&SEED) as u32, random::TREES + tree as u32);
        counts.fill(ByClass::default());
        for _ in 0..urn.len() {
            let (place, class) = urn[random.random_range(0..urn.len() as u32) as usize];
            counts[place as usize][usize::from(class)] += 1.0;
        }
        grower.limits.random = Some(random);
        forest.add_tree(&mut grower, &counts).await;
        job.reached((tree + 1) as f64 / trees as f64);
        job.passed(1.0, || forest.clone()).await;
    }
    Fit::new(forest, [])
}

/// The points to draw from, as places and classes: one at each even step through the weight. So a weight of 3 is
/// three points.
fn urn(tally: &Tally) -> Vec<(u32, u8)> {
    let places = tally.counts.len();
    let total = vector::sum(tally.counts.as_flattened());
    let size = (total.round() as usize).clamp(places, MOST_DRAWS.max(4 * places));
    let mut urn = Vec::with_capacity(size);
    let mut passed = 0.0;
    for (place, counts) in tally.counts.iter().enumerate() {
        for (class, count) in counts.iter().enumerate() {
            passed += count;
            urn.resize((passed / total * size as f64).round() as usize, (place as u32, class as u8));
        }
    }
    urn
}
