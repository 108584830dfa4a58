//! Moments for EM to start from. It ends at the nearest local optimum, so it needs several starts.

use super::family::Family;
use crate::data::Data;
use crate::data::moments::Moments;
use crate::numeric::{random, vector};
use nalgebra::Vector2;
use rand::RngExt;

/// Assigns each point to one component. Returns each component's moments.
///
/// Start 0 cuts the points into slices of equal weight along their first principal axis, and start 1 into rings around
/// their mean. The rest group them around seeded centers. Odd starts first lay the classes' means on each other.
pub fn start(number: u32, classes: &[Data], family: &Family) -> Vec<Moments> {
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
    let assignments = match number {
        0 => slices(points.iter().map(|z| z.x + diagonal * z.y).collect(), &weights, count),
        1 => slices(points.iter().map(Vector2::norm_squared).collect(), &weights, count),
        _ => clusters(&points, &weights, count, number),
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
    moments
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

/// The nearest to each point of some centers, which are drawn as in k-means++ (Arthur and Vassilvitskii).
fn clusters(points: &[Vector2<f64>], weights: &[f64], count: usize, seed: u32) -> Vec<usize> {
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
    points.iter().map(|z| nearest(&centers, z).0).collect()
}

/// The index of the nearest center, and its squared distance. With no centers, all points are equally far.
fn nearest(centers: &[Vector2<f64>], z: &Vector2<f64>) -> (usize, f64) {
    let distances = centers.iter().map(|center| (z - center).norm_squared()).enumerate();
    distances.reduce(|best, next| if next.1 < best.1 { next } else { best }).unwrap_or((0, 1.0))
}
