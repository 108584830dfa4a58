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

/// The middle column of a grid holds a share 3.2 / side of a Gaussian. A column or row with twice that is crowded, as
/// is a cell with the square of it. It holds a narrow cluster, or all but some far outliers, and gets its own grid.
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
            let mut grid = Grid::new(&points, MIN_SIDE.max(side as usize | 1)).await;
            pending.extend(grid.take_crowds(&points, class_mass, CROWDED / full_side));
            for (i, cell) in grid.cells.iter().enumerate().filter(|(_, cell)| cell.mass > 0.0) {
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

struct Grid {
    side: usize,
    /// Row by row. On the line there is one row.
    cells: Vec<Moments>,
    cell_of_point: Vec<usize>,
}

impl Grid {
    async fn new(points: &Data, side: usize) -> Self {
        let moments = Moments::of(&points.x, &points.weight);
        let frame = moments.frame((1e-4 * moments.sd()).add_scalar(1e-150));
        let bin = |z: f64| (((z / (CORE + z.abs()) + 1.0) * 0.5 * side as f64) as usize).min(side - 1);
        let mut cells = vec![Moments::default(); side.pow(points.features() as u32)];
        let mut cell_of_point = Vec::with_capacity(points.len());
        for rows in points.blocks() {
            for (x, &weight) in points.x.slice(rows.clone()).vectors().zip(&points.weight[rows]) {
                let z = frame.standardise(x);
                let cell = if points.features() == 1 { bin(z.x) } else { bin(z.x) + side * bin(z.y) };
                cells[cell].merge(&Moments::of_point(x, weight));
                cell_of_point.push(cell);
            }
            task::yield_if_due().await;
        }
        Grid { side, cells, cell_of_point }
    }

    /// Empties the columns, rows and cells that are [`CROWDED`], and returns the points of each.
    fn take_crowds(&mut self, points: &Data, class_mass: f64, max_share: f64) -> Vec<Data> {
        let side = self.side;
        let count = self.cells.len();
        let mut groups: Vec<_> = (0..side).map(|column| (column..count, side, max_share)).collect();
        if points.features() > 1 {
            groups.extend((0..side).map(|row| (row * side..(row + 1) * side, 1, max_share)));
            groups.extend((0..count).map(|cell| (cell..cell + 1, 1, max_share * max_share)));
        }
        let mut crowds = Vec::new();
        for (range, stride, max_share) in groups {
            let group = range.step_by(stride);
            if group.clone().map(|cell| self.cells[cell].mass).sum::<f64>() <= max_share * class_mass {
                continue;
            }
            let mut is_member = vec![false; count];
            group.clone().for_each(|cell| is_member[cell] = self.cells[cell].mass > 0.0);
            let crowd = points.select(|i| is_member[self.cell_of_point[i]]);
            // A crowd of all the points would get this same grid again, without end.
            if crowd.len() < points.len() {
                group.for_each(|cell| self.cells[cell] = Moments::default());
                crowds.push(crowd);
            }
        }
        crowds
    }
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
