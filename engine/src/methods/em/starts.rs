//! Ways to deal points out to the parts before the first step. EM climbs to the nearest top, so it needs several.

use super::family::Family;
use crate::data::cloud::{self, Cloud};
use crate::numeric::moments::{Moments, Place};
use crate::numeric::{random, vector};
use rand::RngExt;

const LLOYD_STEPS: usize = 3;
/// How far the halves of a split part lie from its mean, in standard deviations.
const SPLIT: f64 = 0.8;

/// The moments of each class's share of each part, and the number of times that a point was looked at.
///
/// Start 0 cuts the points into slices of equal weight along their first principal axis, and start 1 into rings around
/// their mean. The rest are k-means from seeded centers. Odd starts first lay the classes' means on each other.
pub fn start(number: u32, clouds: &[Cloud], components: usize, blur: Place) -> (Vec<Moments>, usize) {
    let classes: Vec<_> = clouds.iter().map(Cloud::moments).collect();
    let all = Moments::pooled(&classes);
    let sd = [0, 1].map(|axis| all.sd(axis) + blur[axis]);
    let mut points = Vec::new();
    for (cloud, class) in clouds.iter().zip(&classes) {
        let mean = if number % 2 == 1 { class.mean } else { all.mean };
        points.extend(cloud.iter().map(|([x, y], weight)| ([(x - mean[0]) / sd[0], (y - mean[1]) / sd[1]], weight)));
    }
    // With both features standardised, the principal axis is a diagonal.
    let diagonal = 1f64.copysign(all.covariance[1]);
    let (owners, looks) = match number {
        0 => (slices(&points, components, all.mass, &|[u, v]| u + diagonal * v), 1),
        1 => (slices(&points, components, all.mass, &|at| distance(at, [0.0; 2])), 1),
        _ => (k_means(&points, components, number), 1 + LLOYD_STEPS),
    };

    let (mut moments, mut owners) = (vec![Moments::default(); clouds.len() * components], owners.into_iter());
    for ((cloud, whole), moments) in clouds.iter().zip(&classes).zip(moments.chunks_mut(components)) {
        // A pinch of the whole class keeps a part with few points, or none, from starting as a spike.
        moments.fill(Moments { mass: 1e-3 * whole.mass / components as f64, ..*whole });
        for ((at, weight), owner) in cloud.iter().zip(&mut owners) {
            moments[owner].merge(&Moments::of_point(at, 0.999 * weight));
        }
    }
    (moments, looks * cloud::size(clouds))
}

/// Ways off a lower top, by split-and-merge (Ueda, Nakano, Ghahramani and Hinton, 2000). On such a top two parts share
/// one cluster while another covers two. So each start merges the two most alike, and splits one of the others.
pub fn split_and_merge(moments: &[Moments], family: &Family) -> Vec<Vec<Moments>> {
    let components = family.components;
    let log_volume = |moments: &Moments| moments.mass * moments.frame(family.blur).scale.iter().product::<f64>().ln();
    let likelihood_lost = |&[i, j]: &[usize; 2]| -> f64 {
        let lost = |own: &[Moments]| {
            log_volume(&Moments::pooled([&own[i], &own[j]])) - log_volume(&own[i]) - log_volume(&own[j])
        };
        moments.chunks(components).map(lost).sum()
    };
    let pairs = (0..components).flat_map(|j| (0..j).map(move |i| [i, j]));
    let Some([kept, freed]) = pairs.min_by(|a, b| likelihood_lost(a).total_cmp(&likelihood_lost(b))) else {
        return Vec::new();
    };
    let mut starts = Vec::new();
    for split in (0..components).filter(|&k| k != kept && k != freed) {
        for direction in [[SPLIT, 0.0], [0.0, SPLIT]].into_iter().take(family.features) {
            let mut start = moments.to_vec();
            for own in start.chunks_mut(components) {
                own[kept] = Moments::pooled([&own[kept], &own[freed]]);
                [own[split], own[freed]] = halves(&own[split], direction);
            }
            starts.push(start);
        }
    }
    starts
}

/// Two halves that together have these moments, each moved so many standard deviations from the mean.
fn halves(whole: &Moments, [u, v]: Place) -> [Moments; 2] {
    let frame = whole.frame([0.0; 2]);
    [[u, v], [-u, -v]].map(|direction| {
        let mean = frame.place(direction);
        let [x, y] = [0, 1].map(|axis| mean[axis] - whole.mean[axis]);
        let [xx, xy, yy] = whole.covariance;
        Moments { mass: whole.mass / 2.0, mean, covariance: [xx - x * x, xy - x * y, yy - y * y] }
    })
}

fn distance(a: Place, b: Place) -> f64 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

fn slices(points: &[(Place, f64)], count: usize, mass: f64, key: &dyn Fn(Place) -> f64) -> Vec<usize> {
    let (mut owners, mut below) = (vec![0; points.len()], 0.0);
    for i in vector::order(&points.iter().map(|&(at, _)| key(at)).collect::<Vec<_>>()) {
        owners[i] = (((below + points[i].1 / 2.0) / mass * count as f64) as usize).min(count - 1);
        below += points[i].1;
    }
    owners
}

/// Seeded as by Arthur and Vassilvitskii: each center is drawn by its squared distance from those before.
fn k_means(points: &[(Place, f64)], count: usize, seed: u32) -> Vec<usize> {
    let mut random = random::stream(seed, random::SETUP);
    let (mut owners, mut nearest) = (vec![0; points.len()], vec![1e30; points.len()]);
    let mut clusters = vec![Moments::default(); count];
    for round in 0..=LLOYD_STEPS {
        for (k, cluster) in clusters.iter_mut().enumerate() {
            if round == 0 {
                // Every other pair of seeds evens out the weights, so that a light cluster has its chance.
                let even = |weight: f64| if seed % 4 < 2 { weight } else { weight.sqrt() };
                let chances = points.iter().zip(&nearest).map(|(point, nearest)| even(point.1) * nearest);
                let mut left = random.random::<f64>() * chances.clone().sum::<f64>();
                let drawn = chances.take_while(|chance| {
                    left -= chance;
                    left > 0.0
                });
                cluster.mean = points[drawn.count().min(points.len() - 1)].0;
            }
            for (i, &(at, _)) in points.iter().enumerate() {
                let distance = distance(at, cluster.mean);
                if k == 0 || distance < nearest[i] {
                    owners[i] = k;
                    nearest[i] = distance;
                }
            }
            cluster.mass = 0.0;
        }
        if round < LLOYD_STEPS {
            points
                .iter()
                .zip(&owners)
                .for_each(|(&(at, weight), &k)| clusters[k].merge(&Moments::of_point(at, weight)));
        }
    }
    owners
}
