//! A few weighted points that stand in for many, so that an iterative fit can take most of its steps cheaply.
//!
//! The points are counted into the cells of a grid, and each cell is replaced by up to three points with its mass,
//! mean and covariance. So the mean of a smooth function is right to third order in the width of a cell. A summary
//! depends neither on the order of the rows nor on whether a weight is spelt out as copies.

use crate::data::cloud::{self, Cloud};
use crate::numeric::moments::{LEAST_MASS, Moments, Place};

use crate::task;

/// The cells along each side of a grid, for one feature and for two. They are odd, so the mean is on no edge.
type Resolution = [usize; 2];
const COARSE: Resolution = [29, 21];
const FINE: Resolution = [129, 49];
const LEAST_SIDE: usize = 9;

/// Cells widen with the distance from the mean: half of them lie within so many standard deviations.
const KNEE: f64 = 4.0;

/// Over the side of a grid, twice the share of a Gaussian in its middle column. A line of cells with more than that,
/// or a cell with more than its square, holds a narrow cluster or all but some far outliers, and gets a grid of its own.
const CROWDED: f64 = 6.4;

/// The data, and the summaries on which to approach its fit.
pub struct Ladder {
    /// A cloud for each class. Decisions that should not depend on the rows are made on this.
    pub coarse: Vec<Cloud>,
    /// Ever more points, the data last. Each rung is much smaller than the next.
    pub rungs: Vec<Vec<Cloud>>,
}

impl Ladder {
    pub async fn new(data: Vec<Cloud>, features: usize) -> Self {
        let mut rungs = vec![data];
        if cloud::size(&rungs[0]) > rungs[0].len() * [500, 4000][features - 1] {
            rungs.insert(0, summarise(&rungs[0], features, FINE).await);
        }
        let coarse = summarise(&rungs[0], features, COARSE).await;
        if 2 * cloud::size(&coarse) <= cloud::size(&rungs[0]) {
            rungs.insert(0, coarse.clone());
        }
        Ladder { coarse, rungs }
    }

    pub fn data(&self) -> &[Cloud] {
        &self.rungs[self.rungs.len() - 1]
    }
}

async fn summarise(clouds: &[Cloud], features: usize, resolution: Resolution) -> Vec<Cloud> {
    let mut summaries = Vec::new();
    for cloud in clouds {
        let mut summary = Cloud::default();
        let side = resolution[features - 1];
        let moments = cloud.moments();
        let crowded = [1, 2].map(|axes| moments.mass * (CROWDED / side as f64).powi(axes));
        let mut crowds = count(cloud, &moments, [side, features], crowded, &mut summary).await;
        while let Some(crowd) = crowds.pop() {
            let within = crowd.moments();
            let share = if features == 1 { within.mass / moments.mass } else { (within.mass / moments.mass).sqrt() };
            let side = LEAST_SIDE.max((side as f64 * share) as usize | 1);
            crowds.append(&mut count(&crowd, &within, [side, features], crowded, &mut summary).await);
        }
        summaries.push(summary);
    }
    summaries
}

/// Sums about a cell's first point, which are quicker to gather than [`Moments`].
#[derive(Clone, Copy, Default)]
struct Cell {
    points: usize,
    first: Place,
    mass: f64,
    sums: [f64; 5],
}

impl Cell {
    #[inline(always)]
    fn add(&mut self, at: Place, weight: f64) {
        if self.points == 0 {
            self.first = at;
        }
        let u = at[0] - self.first[0];
        let v = at[1] - self.first[1];
        let [x, y, xx, xy, yy] = self.sums;
        self.sums = [x + weight * u, y + weight * v, xx + weight * u * u, xy + weight * u * v, yy + weight * v * v];
        self.mass += weight;
        self.points += 1;
    }

    fn add_to(&self, summary: &mut Cloud, sign: f64) {
        let [u, v, xx, xy, yy] = self.sums.map(|sum| sum / self.mass);
        let mean = [self.first[0] + u, self.first[1] + v];
        let covariance = [xx - u * u, xy - u * v, yy - v * v];
        let frame = Moments { mass: self.mass, mean, covariance }.frame([0.0; 2]);
        let is_line = frame.scale[1] <= 1e-5 * frame.shear.abs();
        let nodes: &[Place] = match (frame.scale[0] > 0.0, is_line) {
            (false, true) => &[[0.0, 0.0]],
            (true, true) => &[[-1.0, 0.0], [1.0, 0.0]],
            (false, false) => &[[0.0, -1.0], [0.0, 1.0]],
            (true, false) => &TRIANGLE,
        };
        nodes.iter().for_each(|[u, v]| summary.push(frame.place([sign * u, *v]), self.mass / nodes.len() as f64));
    }
}

/// Adds a grid's cells to the summary, but for crowded lines and cells, whose points it gives back.
async fn count(
    cloud: &Cloud,
    moments: &Moments,
    [side, features]: [usize; 2],
    [crowded_line, crowded_cell]: [f64; 2],
    summary: &mut Cloud,
) -> Vec<Cloud> {
    let frame = moments.frame([0, 1].map(|axis| 1e-4 * moments.sd(axis) + 1e-150));
    let along = |z: f64| (((z / (KNEE + z.abs()) + 1.0) * 0.5 * side as f64) as usize).min(side - 1);
    let mut cells = vec![Cell::default(); side.pow(features as u32)];
    let mut homes = Vec::with_capacity(cloud.len());
    for i in 0..cloud.len() {
        let (at, weight) = cloud.get(i);
        let [u, v] = frame.standard(at);
        let home = if features == 1 { along(u) } else { along(u) + side * along(v) };
        cells[home].add(at, weight);
        homes.push(home as u16);
        if i % 32_768 == 32_767 {
            task::yield_if_due().await;
        }
    }
    let (mut crowds, mut crowd_of) = (Vec::new(), vec![usize::MAX; cells.len()]);
    let mut consider = |first: usize, stride: usize, count: usize, most: f64| {
        let free = |i: usize| Some(first + i * stride).filter(|&home| crowd_of[home] == usize::MAX);
        let mut mass = 0.0;
        let mut points = 0;
        (0..count)
            .filter_map(free)
            .for_each(|home| (mass, points) = (mass + cells[home].mass, points + cells[home].points));
        if mass > most && points < cloud.len() {
            (0..count).for_each(|i| crowd_of[first + i * stride] = crowd_of[first + i * stride].min(crowds.len()));
            crowds.push(Cloud::default());
        }
    };
    (0..side).for_each(|column| consider(column, side, cells.len() / side, crowded_line));
    if features > 1 {
        (0..side).for_each(|row| consider(row * side, 1, side, crowded_line));
        (0..cells.len()).for_each(|home| consider(home, 1, 1, crowded_cell));
    }
    if !crowds.is_empty() {
        for (i, &home) in homes.iter().enumerate() {
            if let Some(crowd) = crowds.get_mut(crowd_of[usize::from(home)]) {
                let (at, weight) = cloud.get(i);
                crowd.push(at, weight);
            }
        }
        task::yield_if_due().await;
    }

    for (home, cell) in cells.iter().enumerate() {
        if cell.mass >= LEAST_MASS && crowd_of[home] == usize::MAX {
            // Neighbours face opposite ways, so that their third moments cancel.
            cell.add_to(summary, if home % 2 == 0 { 1.0 } else { -1.0 });
        }
    }
    crowds
}

/// Three points of mean 0 and unit covariance.
const TRIANGLE: [Place; 3] = {
    use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};
    [[SQRT_2, 0.0], [-FRAC_1_SQRT_2, 1.224744871391589], [-FRAC_1_SQRT_2, -1.224744871391589]]
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::random;
    use rand::RngExt;
    use rand_distr::StandardNormal;

    #[test]
    fn a_summary_is_small_and_keeps_moments_and_smooth_means_despite_an_outlier() {
        for (features, most) in [(1, 100), (2, 1000)] {
            let mut cloud = Cloud::default();
            let mut random = random::stream(1, 0);
            for _ in 0..20_000 {
                let [u, v]: Place = [random.sample(StandardNormal), random.sample(StandardNormal)];
                cloud.push([5.0 + 2.0 * u, (features - 1) as f64 * (u + v)], 1.0);
            }
            cloud.push([1e9, 0.0], 1.0);
            let summary = task::finish(summarise(&[cloud.clone()], features, COARSE));
            assert!(summary[0].len() < most, "{}", summary[0].len());
            let [ours, wanted] = [&summary[0], &cloud].map(|cloud| {
                let wave: f64 = cloud.iter().map(|([x, y], weight)| weight * (x / 2.0 + y / 2.0).sin()).sum();
                let Moments { mass, mean, covariance } = cloud.moments();
                [mass, mean[0], covariance[0], covariance[2], wave]
            });
            for (i, tolerance) in [1e-12, 1e-12, 1e-12, 1e-12, 1e-3].into_iter().enumerate() {
                assert!((ours[i] - wanted[i]).abs() <= tolerance * wanted[i].abs(), "{ours:?} and {wanted:?}");
            }
        }
    }
}
