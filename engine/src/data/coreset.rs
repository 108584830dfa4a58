//! A few weighted points that stand in for many, so that an iterative fit can take most of its steps cheaply.
//! The benchmark's network and mixture rows need this from 2,000 points on.
//!
//! The points are binned on a grid, and each cell is replaced by up to three points with its mass, mean and
//! covariance. So the mean of a smooth function is right to third order in the width of a cell. A coreset depends
//! neither on the order of the rows nor on whether a weight is spelt out as copies.

use super::moments::Moments;
use super::{Data, Point, classes};
use crate::task;
use nalgebra::Vector2;
use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

/// The cells along each side of a grid, on the line and in the plane. They are odd, so the mean is on no edge.
const COARSE: [usize; 2] = [29, 21];
const FINE: [usize; 2] = [129, 49];
const MIN_SIDE: usize = 9;

/// Cells widen with the distance from the mean: half of them lie within so many standard deviations.
const CORE: f64 = 4.0;

/// The middle column of a grid holds a share 3.2 / side of a Gaussian. A column or row with twice that is crowded.
/// It holds a narrow cluster, or all but some far outliers, and gets its own grid.
const CROWDED: f64 = 6.4;

/// Three points of mean 0 and unit covariance.
const TRIANGLE: [[f64; 2]; 3] =
    [[SQRT_2, 0.0], [-FRAC_1_SQRT_2, 1.224744871391589], [-FRAC_1_SQRT_2, -1.224744871391589]];

/// Data and its coresets, each split by class.
pub struct Coresets {
    /// Made even of few points, for the choices that must not depend on their rows.
    pub coarse: Vec<Data>,
    /// Ever more points, the data last. Each level is much smaller than the next.
    pub levels: Vec<Vec<Data>>,
}

impl Coresets {
    pub async fn new(data: Vec<Data>) -> Self {
        let is_large = classes::size(&data) > data.len() * [500, 4000][data[0].features() - 1];
        let mut levels = vec![data];
        if is_large {
            levels.insert(0, coreset(&levels[0], FINE).await);
        }
        let coarse = coreset(&levels[0], COARSE).await;
        if 2 * classes::size(&coarse) <= classes::size(&levels[0]) {
            levels.insert(0, coarse.clone());
        }
        Coresets { coarse, levels }
    }

    pub fn data(&self) -> &[Data] {
        &self.levels[self.levels.len() - 1]
    }
}

async fn coreset(classes: &[Data], sides: [usize; 2]) -> Vec<Data> {
    let mut coresets = Vec::new();
    for class in classes {
        let features = class.features();
        let full_side = sides[features - 1] as f64;
        let class_mass: f64 = class.weight.iter().sum();
        let mut coreset = Data::empty(features, class.classes);
        let mut pending = vec![class.clone()];
        while let Some(points) = pending.pop() {
            let share = points.weight.iter().sum::<f64>() / class_mass;
            let side = full_side * if features == 1 { share } else { share.sqrt() };
            let (cells, crowds) = bin(&points, MIN_SIDE.max(side as usize | 1), class_mass * CROWDED / full_side).await;
            pending.extend(crowds);
            for (i, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.mass > 0.0) {
                // Neighbours face opposite ways, so that their third moments cancel.
                add_cell(&mut coreset, cell, class.y[0].into(), if i % 2 == 0 { 1.0 } else { -1.0 });
            }
        }
        coresets.push(coreset);
    }
    coresets
}

/// Adds as few points as can have the cell's moments.
fn add_cell(coreset: &mut Data, cell: &Moments, class: usize, facing: f64) {
    let frame = cell.frame(Vector2::zeros());
    let is_collinear = frame.scale.y <= 1e-5 * frame.shear.abs();
    let nodes: &[[f64; 2]] = match (frame.scale.x > 0.0, is_collinear) {
        (false, true) => &[[0.0, 0.0]],
        (true, true) => &[[-1.0, 0.0], [1.0, 0.0]],
        (false, false) => &[[0.0, -1.0], [0.0, 1.0]],
        (true, false) => &TRIANGLE,
    };
    for &[u, v] in nodes {
        let x = frame.unstandardise(Vector2::new(facing * u, v));
        coreset.push(Point::from_fn(coreset.features(), |axis| x[axis]), class, cell.mass / nodes.len() as f64);
    }
}

/// The cells of a grid, row by row; and apart from them, the points of each column or row with over `most_mass`.
async fn bin(points: &Data, side: usize, most_mass: f64) -> (Vec<Moments>, Vec<Data>) {
    let moments = Moments::of(&points.x, &points.weight);
    let frame = moments.frame((1e-4 * moments.sd()).add_scalar(1e-150));
    let bin = |z: f64| (((z / (CORE + z.abs()) + 1.0) * 0.5 * side as f64) as usize).min(side - 1);
    // The strips are the columns and then the rows, so each point is in two.
    let strips: Vec<_> =
        points.x.vectors().map(|x| frame.standardise(x)).map(|z| [bin(z.x), side + bin(z.y)]).collect();
    let mut totals = vec![(0.0, 0); 2 * side];
    for (own, weight) in strips.iter().zip(&points.weight) {
        own.iter().for_each(|&strip| totals[strip] = (totals[strip].0 + weight, totals[strip].1 + 1));
    }
    // A crowd of all the points would get this same grid again, without end.
    let is_crowded: Vec<_> = totals.iter().map(|&(mass, count)| mass > most_mass && count < points.len()).collect();
    let mut cells = vec![Moments::default(); side.pow(points.features() as u32)];
    let mut crowds = vec![Vec::new(); 2 * side];
    for rows in points.blocks() {
        task::yield_if_due().await;
        for (i, x) in rows.clone().zip(points.x.slice(rows).vectors()) {
            let [column, row] = strips[i];
            let cell = if points.features() == 1 { column } else { column + side * (row - side) };
            match strips[i].into_iter().find(|&strip| is_crowded[strip]) {
                Some(strip) => crowds[strip].push(i),
                None => cells[cell].merge(&Moments::of_point(x, points.weight[i])),
            }
        }
    }
    (cells, crowds.iter().filter(|rows| !rows.is_empty()).map(|rows| points.pick(rows)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random;
    use rand::RngExt;
    use rand_distr::StandardNormal;

    #[test]
    fn a_coreset_is_small_and_keeps_moments_and_smooth_means_despite_an_outlier() {
        for (features, most) in [(1, 100), (2, 1000)] {
            let mut data = Data::empty(features, 2);
            let mut random = random::stream(1, 0);
            for _ in 0..20_000 {
                let [u, v]: [f64; 2] = std::array::from_fn(|_| random.sample(StandardNormal));
                data.push(Point::new(&[5.0 + 2.0 * u, u + v][..features]), 0, 1.0);
            }
            data.push(Point::new(&[1e9, 0.0][..features]), 0, 1.0);
            let coreset = task::finish(coreset(&[data.clone()], COARSE)).remove(0);
            assert!(coreset.len() < most, "{}", coreset.len());
            let [ours, wanted] = [coreset, data].map(|data| {
                let wave = data.x.vectors().zip(&data.weight).map(|(x, weight)| weight * (x.sum() / 2.0).sin()).sum();
                let Moments { mass, mean, covariance } = Moments::of(&data.x, &data.weight);
                [mass, mean.x, covariance.m11, covariance.m22, wave]
            });
            for (i, tolerance) in [1e-12, 1e-12, 1e-12, 1e-12, 1e-3].into_iter().enumerate() {
                assert!((ours[i] - wanted[i]).abs() <= tolerance * wanted[i].abs(), "{ours:?} and {wanted:?}");
            }
        }
    }
}
