//! The dual problem: maximise Σ yᵢwᵢ − ½ w′Kw, with Σ wᵢ = 0 and each wᵢ between 0 and its limit yᵢCᵢ.
//! It is solved by sequential minimal optimisation, with the choice of pairs of Fan, Chen and Lin (2005),
//! helped by Newton's method on the weights that are free.

use super::free;
use crate::basis::gauss;
use crate::basis::gauss_sum::{Accuracy, GaussSum, Source};
use crate::data::{Point, Points};
use crate::numeric::lanes::{self, both};
use crate::numeric::vector;
use crate::task;
use std::cell::Cell;

/// How many kernel values are kept.
const CACHE: usize = 1 << 21;
/// The least curvature along a pair, for two points on one spot.
const FLATTEST: f64 = 1e-12;
/// With more weights than this, the kernel values that steps need are seldom still kept.
const LARGE: usize = 2000;
/// The steps between two looks at how things stand.
const ROUND: usize = 24;
/// Newton's method takes at most so many weights.
const MOST_AT_ONCE: usize = 300;

pub struct Dual {
    pub x: Points,
    sigma: Point,
    pub limits: Vec<f64>,
    pub weights: Vec<f64>,
    /// y − Kw: the bias that would put each point on its margin.
    gradient: Vec<f64>,
    /// 0 where a weight can rise, and where it can fall. Elsewhere infinite.
    barriers: [Vec<f64>; 2],
    columns: Vec<Vec<f64>>,
    cached: usize,
}

impl Dual {
    /// An empty `start` stands for weights of 0.
    pub async fn new(x: Points, sigma: Point, limits: Vec<f64>, mut start: Vec<f64>) -> Self {
        let mut gradient: Vec<_> = limits.iter().map(|limit| limit.signum()).collect();
        add_values(&mut gradient, -1.0, &kernel_sum(&x, &start, sigma).await, &x).await;
        start.resize(limits.len(), 0.0);
        Self::from_parts(x, sigma, limits, start, gradient)
    }

    fn from_parts(x: Points, sigma: Point, limits: Vec<f64>, weights: Vec<f64>, gradient: Vec<f64>) -> Self {
        let (barriers, columns) = ([gradient.clone(), gradient.clone()], vec![Vec::new(); limits.len()]);
        let mut dual = Dual { x, sigma, limits, weights, gradient, barriers, columns, cached: 0 };
        (0..dual.limits.len()).for_each(|i| dual.set(i, dual.weights[i]));
        dual
    }

    /// The bias is at least the gradient of any weight that can rise, and at most that of any that can fall.
    pub fn bias(&self) -> f64 {
        self.steepest(0).1.midpoint(-self.steepest(1).1)
    }

    /// Goes on until the bounds on the bias are within `tolerance` of each other, or no work is left.
    pub async fn solve(&mut self, tolerance: f64, work_left: &Cell<f64>) {
        let size = self.weights.len();
        let mut since_newton = 0;
        let mut first = 0;
        loop {
            let bounds = [-self.steepest(1).1, self.steepest(0).1];
            if bounds[1] - bounds[0] < tolerance || work_left.get() <= 0.0 {
                return;
            }
            if let Some(active) = self.active(bounds) {
                // A part of a large problem leaves out weights that matter, so it is not worth solving exactly.
                let rough = if size > LARGE { 0.1 * (bounds[1] - bounds[0]) } else { 0.0 };
                self.solve_part(&active, rough.max(0.9 * tolerance), work_left).await;
                continue;
            }
            for _ in 0..ROUND {
                self.step();
                if size > LARGE {
                    task::yield_if_due().await;
                }
            }
            let mut work = ROUND * (size + 50);
            since_newton += work;
            // Newton's method gets its turn when the steps since its last have cost as much as it will.
            let free: Vec<_> = (0..size).filter(|&i| self.is_free(i)).collect();
            let count = free.len().min(MOST_AT_ONCE);
            let cost = count.pow(3) / 24 + count * size / 2;
            if count > 2 && since_newton > cost {
                // Of too many, it takes a run of neighbours that overlaps the last.
                first += count * 2 / 3;
                let some: Vec<_> = (first..first + count).map(|k| free[k % free.len()]).collect();
                self.newton(&some).await;
                since_newton = 0;
                work += cost;
            }
            work_left.set(work_left.get() - work as f64);
            task::yield_if_due().await;
        }
    }

    async fn newton(&mut self, free: &[usize]) {
        let x = self.x.pick(free);
        let kernel = x.iter().map(|center| gauss::kernel(&x, center, self.sigma)).collect();
        let mut weights = vector::pick(&self.weights, free);
        free::improve(kernel, vector::pick(&self.gradient, free), &vector::pick(&self.limits, free), &mut weights)
            .await;
        for (&i, weight) in free.iter().zip(weights) {
            self.make_room();
            self.load(i);
            vector::add_scaled(&mut self.gradient, self.weights[i] - weight, &self.columns[i]);
            self.set(i, weight);
            task::yield_if_due().await;
        }
    }

    /// The weights that are worth working on alone for a while, if they are at most half: those that are free or
    /// nearly so. In a large problem, where one step costs much, it is the free and those that most want to move.
    fn active(&self, [lowest, highest]: [f64; 2]) -> Option<Vec<usize>> {
        let size = self.weights.len();
        let bias = lowest.midpoint(highest);
        let urge = |i: usize| {
            (self.gradient[i] - bias - self.barriers[0][i]).max(bias - self.gradient[i] - self.barriers[1][i])
        };
        let mut least = -0.6 * (highest - lowest);
        if size > LARGE {
            let mut urges: Vec<_> = (0..size).step_by(size / 256).map(urge).collect();
            vector::sort(&mut urges);
            least = urges[urges.len() * 3 / 4];
        }
        let active: Vec<_> = (0..size).filter(|&i| urge(i) >= least || self.is_free(i)).collect();
        (size >= 100 && 2 * active.len() <= size).then_some(active)
    }

    fn is_free(&self, i: usize) -> bool {
        self.barriers[0][i] == self.barriers[1][i]
    }

    async fn solve_part(&mut self, active: &[usize], tolerance: f64, work_left: &Cell<f64>) {
        self.forget();
        let [limits, weights, gradient] =
            [&self.limits, &self.weights, &self.gradient].map(|all| vector::pick(all, active));
        let mut part = Self::from_parts(self.x.pick(active), self.sigma, limits, weights.clone(), gradient);
        Box::pin(part.solve(tolerance, work_left)).await;

        active.iter().zip(&part.weights).for_each(|(&i, &weight)| self.set(i, weight));
        vector::add_scaled(&mut part.weights, -1.0, &weights);
        add_values(&mut self.gradient, -1.0, &kernel_sum(&part.x, &part.weights, self.sigma).await, &self.x).await;
        work_left.set(work_left.get() - 50.0 * self.weights.len() as f64);
    }

    /// The weight that gains most by rising (0) or by falling (1), and that gain.
    fn steepest(&self, way: usize) -> (usize, f64) {
        let sign = both(if way == 0 { 1.0 } else { -1.0 });
        let lists = [&self.gradient[..], &self.barriers[way], &self.gradient];
        lanes::best(lists, move |gradient, barrier, _| sign * gradient - barrier)
    }

    /// Moves weight to the point that gains most by it, from the one for which that promises most.
    fn step(&mut self) {
        let (i, highest) = self.steepest(0);
        self.make_room();
        self.load(i);
        let highest = both(highest);
        let (j, gain) =
            lanes::best([&self.gradient, &self.barriers[1], &self.columns[i]], move |gradient, barrier, kernel| {
                let slope = (highest - gradient - barrier).fast_max(both(0.0));
                slope * slope / (both(1.0 + FLATTEST) - kernel)
            });
        if gain <= 0.0 {
            return;
        }
        self.load(j);
        let top = self.limits[i].max(0.0);
        let bottom = self.limits[j].min(0.0);
        let room_above = top - self.weights[i];
        let room_below = self.weights[j] - bottom;
        let best = (self.gradient[i] - self.gradient[j]) / (2.0 * (1.0 + FLATTEST - self.columns[i][j]));
        let length = best.min(room_above).min(room_below);
        // Rounding must not leave a weight a hair inside its bound, where it would pin the bias.
        let reaches = |room: f64| length >= room * (1.0 - 1e-9);
        self.set(i, if reaches(room_above) { top } else { self.weights[i] + length });
        self.set(j, if reaches(room_below) { bottom } else { self.weights[j] - length });
        vector::add_scaled(&mut self.gradient, -length, &self.columns[i]);
        vector::add_scaled(&mut self.gradient, length, &self.columns[j]);
    }

    fn set(&mut self, i: usize, weight: f64) {
        let barrier = |is_free: bool| if is_free { 0.0 } else { f64::INFINITY };
        self.weights[i] = weight;
        self.barriers[0][i] = barrier(weight < 0.0 || weight < self.limits[i]);
        self.barriers[1][i] = barrier(weight > 0.0 || weight > self.limits[i]);
    }

    fn load(&mut self, i: usize) {
        if self.columns[i].is_empty() {
            self.columns[i] = gauss::kernel(&self.x, self.x.get(i), self.sigma);
            self.cached += self.x.len();
        }
    }

    fn make_room(&mut self) {
        if self.cached > CACHE {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.columns.fill(Vec::new());
        self.cached = 0;
    }
}

/// Σ weightᵢ K(·, centerᵢ)
pub async fn kernel_sum(centers: &Points, weights: &[f64], sigma: Point) -> GaussSum {
    let sources = (0..weights.len()).filter(|&i| weights[i] != 0.0).map(|i| Source::at(centers, i, weights[i], 0));
    GaussSum::new(sources.collect(), 1, sigma, Accuracy::Absolute).await
}

/// totals += factor × the sum at each point
async fn add_values(totals: &mut [f64], factor: f64, sum: &GaussSum, at: &Points) {
    for block in at.blocks() {
        vector::add_scaled(&mut totals[block.clone()], factor, &sum.values(&at.slice(block))[0]);
        task::yield_if_due().await;
    }
}
