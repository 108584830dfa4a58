//! Moments for EM to start from. It ends at the nearest local optimum, so it needs several starts.

use super::family::Family;
use crate::data::Data;
use crate::data::moments::{Moments, outer};
use crate::numeric::{random, vector};
use nalgebra::Vector2;
use rand::RngExt;

const LLOYD_STEPS: usize = 3;
/// How far the halves of a split component lie from its mean, in standard deviations.
const SPLIT: f64 = 0.8;

/// Assigns each point to one component. Returns each component's moments, and the passes that it took.
///
/// Start 0 cuts the points into slices of equal weight along their first principal axis, and start 1 into rings around
/// their mean. The rest are k-means from seeded centers. Odd starts first lay the classes' means on each other.
pub fn start(number: u32, classes: &[Data], family: &Family) -> (Vec<Moments>, usize) {
    let count = family.components;
    let wholes: Vec<_> = classes.iter().map(|class| Moments::of(&class.x, &class.weight)).collect();
    let all = Moments::pooled(&wholes);
    let sd = all.sd() + family.floor;
    let mut points = Vec::new();
    let mut weights = Vec::new();
    for (class, whole) in classes.iter().zip(&wholes) {
        let mean = if number % 2 == 1 { whole.mean } else { all.mean };
        points.extend(class.x.vectors().map(|x| (x - mean).component_div(&sd)));
        weights.extend(&class.weight);
    }
    // With both features standardised, the principal axis is a diagonal.
    let diagonal = 1f64.copysign(all.covariance.m12);
    let (assignments, passes) = match number {
        0 => (slices(points.iter().map(|z| z.x + diagonal * z.y).collect(), &weights, count), 1),
        1 => (slices(points.iter().map(Vector2::norm_squared).collect(), &weights, count), 1),
        _ => (k_means(&points, &weights, count, number), 1 + LLOYD_STEPS),
    };

    let mut assignments = assignments.into_iter();
    let mut moments = Vec::new();
    for (class, whole) in classes.iter().zip(&wholes) {
        // A small share of the whole class keeps a component with few points, or none, from starting collapsed.
        let mut own = vec![Moments { mass: 1e-3 * whole.mass / count as f64, ..*whole }; count];
        for ((x, weight), k) in class.x.vectors().zip(&class.weight).zip(&mut assignments) {
            own[k].merge(&Moments::of_point(x, 0.999 * weight));
        }
        moments.extend(own);
    }
    (moments, passes)
}

/// Split-and-merge (Ueda, Nakano, Ghahramani and Hinton, 2000). At a poor local optimum two components often share one
/// cluster while another covers two. So each of these starts merges the two most alike, and splits one of the others.
pub fn split_and_merge(moments: &[Moments], family: &Family) -> Vec<Vec<Moments>> {
    let count = family.components;
    let entropy = |moments: Moments| moments.mass * moments.frame(family.floor).scale.product().ln();
    let likelihood_lost = |&[i, j]: &[usize; 2]| -> f64 {
        let lost = |own: &[Moments]| entropy(Moments::pooled(&[own[i], own[j]])) - entropy(own[i]) - entropy(own[j]);
        moments.chunks(count).map(lost).sum()
    };
    let pairs = (0..count).flat_map(|j| (0..j).map(move |i| [i, j]));
    let Some([kept, freed]) = pairs.min_by(|a, b| likelihood_lost(a).total_cmp(&likelihood_lost(b))) else {
        return Vec::new();
    };
    let mut starts = Vec::new();
    for split in (0..count).filter(|&k| k != kept && k != freed) {
        for &z in &[Vector2::new(SPLIT, 0.0), Vector2::new(0.0, SPLIT)][..family.features] {
            let mut start = moments.to_vec();
            for own in start.chunks_mut(count) {
                own[kept] = Moments::pooled(&[own[kept], own[freed]]);
                own[freed] = half(&own[split], -z);
                own[split] = half(&own[split], z);
            }
            starts.push(start);
        }
    }
    starts
}

/// The halves at the standard coordinates z and −z together have the moments of the whole.
fn half(whole: &Moments, z: Vector2<f64>) -> Moments {
    let mean = whole.frame(Vector2::zeros()).unstandardise(z);
    Moments { mass: whole.mass / 2.0, mean, covariance: whole.covariance - outer(mean - whole.mean) }
}

/// The slice of each point, when they are cut into slices of equal weight in the order of their keys.
fn slices(keys: Vec<f64>, weights: &[f64], count: usize) -> Vec<usize> {
    let total = vector::sum(weights);
    let mut assignments = vec![0; keys.len()];
    let mut below = 0.0;
    for i in vector::order(&keys) {
        assignments[i] = (((below + weights[i] / 2.0) / total * count as f64) as usize).min(count - 1);
        below += weights[i];
    }
    assignments
}

/// The cluster of each point, after k-means++ (Arthur and Vassilvitskii) and a few steps of Lloyd's algorithm.
fn k_means(points: &[Vector2<f64>], weights: &[f64], count: usize, seed: u32) -> Vec<usize> {
    let mut random = random::stream(seed, random::SETUP);
    let mut centers = Vec::new();
    for _ in 0..count {
        // Half of the seeds even out the weights, so that a light cluster has its chance.
        let even = |weight: f64| if seed % 4 < 2 { weight } else { weight.sqrt() };
        let chances: Vec<_> = points.iter().zip(weights).map(|(z, &w)| even(w) * nearest(&centers, z).1).collect();
        let mut left = random.random::<f64>() * vector::sum(&chances);
        let drawn = chances.iter().position(|chance| {
            left -= chance;
            left <= 0.0
        });
        centers.push(points[drawn.unwrap_or(points.len() - 1)]);
    }
    for _ in 0..LLOYD_STEPS {
        let mut clusters: Vec<_> = centers.iter().map(|&center| Moments::of_point(center, 0.0)).collect();
        for (z, &weight) in points.iter().zip(weights) {
            clusters[nearest(&centers, z).0].merge(&Moments::of_point(*z, weight));
        }
        centers = clusters.iter().map(|cluster| cluster.mean).collect();
    }
    points.iter().map(|z| nearest(&centers, z).0).collect()
}

/// The index of the nearest center, and its squared distance. With no centers, all points are equally far.
fn nearest(centers: &[Vector2<f64>], z: &Vector2<f64>) -> (usize, f64) {
    let distances = centers.iter().map(|center| (z - center).norm_squared()).enumerate();
    distances.reduce(|best, next| if next.1 < best.1 { next } else { best }).unwrap_or((0, 1.0))
}
