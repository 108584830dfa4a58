//! The dual problem: maximise Σ yᵢwᵢ − ½ w′Kw, with Σ wᵢ = 0 and each wᵢ between 0 and its limit yᵢCᵢ.
//! It is solved by sequential minimal optimisation, with the choice of pairs of Fan, Chen and Lin (2005),
//! helped by Newton's method on the free weights, which are those between their bounds.

use super::expansion::Expansion;
use super::newton;
use crate::basis::gauss;
use crate::data::{Point, Points};
use crate::numeric::vector;
use crate::task;
use nalgebra::DMatrix;

/// How many kernel values are kept.
const CACHE: usize = 1 << 21;
/// The least curvature along a pair, for two points on one spot.
const LEAST_CURVATURE: f64 = 1e-12;
/// With more weights than this, the kernel values that a step needs are seldom in the cache.
const LARGE: usize = 2000;
/// The steps between two checks for convergence.
const ROUND: usize = 24;
/// Newton's method takes at most so many weights.
const MOST_FOR_NEWTON: usize = 300;

pub struct Dual {
    x: Points,
    sigma: Point,
    pub limits: Vec<f64>,
    pub weights: Vec<f64>,
    /// y − Kw: the bias that would put each point on its margin.
    gradient: Vec<f64>,
    /// 0 where a weight can rise, and infinite where it cannot. Subtracting these spares the searches a branch.
    barriers_above: Vec<f64>,
    /// The same for falling.
    barriers_below: Vec<f64>,
    /// The cache: each column of K, or an empty list.
    columns: Vec<Vec<f64>>,
    cached: usize,
}

impl Dual {
    pub async fn new(x: Points, sigma: Point, limits: Vec<f64>, start: Vec<f64>) -> Self {
        let mut gradient: Vec<_> = limits.iter().map(|limit| limit.signum()).collect();
        if start.iter().any(|&weight| weight != 0.0) {
            Expansion::new(&x, &start, sigma).await.add_in_blocks(&mut gradient, -1.0, &x).await;
        }
        Self::with_gradient(x, sigma, limits, start, gradient)
    }

    fn with_gradient(x: Points, sigma: Point, limits: Vec<f64>, weights: Vec<f64>, gradient: Vec<f64>) -> Self {
        let size = limits.len();
        let barriers_above = vec![0.0; size];
        let barriers_below = vec![0.0; size];
        let columns = vec![Vec::new(); size];
        let mut dual = Dual { x, sigma, limits, weights, gradient, barriers_above, barriers_below, columns, cached: 0 };
        (0..size).for_each(|i| dual.set(i, dual.weights[i]));
        dual
    }

    pub fn bias(&self) -> f64 {
        let [lowest, highest] = self.gradient_range();
        lowest.midpoint(highest)
    }

    /// The lowest gradient of a weight that can fall, and the highest of one that can rise. At the optimum they meet or
    /// cross, and the bias lies between them.
    fn gradient_range(&self) -> [f64; 2] {
        let falls = self.gradient.iter().zip(&self.barriers_below).map(|(gradient, barrier)| -gradient - barrier);
        [-vector::argmax(falls).1, self.steepest_rise().1]
    }

    /// Of the weights that can rise, the one with the highest gradient, and that gradient.
    fn steepest_rise(&self) -> (usize, f64) {
        vector::argmax(self.gradient.iter().zip(&self.barriers_above).map(|(gradient, barrier)| gradient - barrier))
    }

    /// Goes on until the range of gradients is under `tolerance`, or no work is left. Work is counted in visits to a
    /// point.
    pub async fn solve(&mut self, tolerance: f64, work_left: &mut f64) {
        let size = self.weights.len();
        let mut since_newton = 0;
        let mut first = 0;
        loop {
            let [lowest, highest] = self.gradient_range();
            if highest - lowest < tolerance || *work_left <= 0.0 {
                return;
            }
            if let Some(active) = self.working_set(lowest, highest) {
                // A part of a large problem leaves out weights that matter, so it is not worth solving exactly.
                let rough = if size > LARGE { 0.1 * (highest - lowest) } else { 0.0 };
                self.solve_subproblem(&active, rough.max(0.9 * tolerance), work_left).await;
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
            let count = free.len().min(MOST_FOR_NEWTON);
            let cost = count.pow(3) / 24 + count * size / 2;
            if count > 2 && since_newton > cost {
                // Of too many, it takes a run of neighbours that overlaps the last.
                first += count * 2 / 3;
                let some: Vec<_> = (first..first + count).map(|k| free[k % free.len()]).collect();
                self.newton_step(&some).await;
                since_newton = 0;
                work += cost;
            }
            *work_left -= work as f64;
            task::yield_if_due().await;
        }
    }

    async fn newton_step(&mut self, free: &[usize]) {
        let x = self.x.pick(free);
        let columns: Vec<_> = x.iter().map(|center| gauss::kernel(&x, center, self.sigma)).collect();
        let kernel = DMatrix::from_vec(free.len(), free.len(), columns.concat());
        let mut weights = vector::pick(&self.weights, free);
        newton::improve(kernel, vector::pick(&self.gradient, free), &vector::pick(&self.limits, free), &mut weights)
            .await;
        for (&i, weight) in free.iter().zip(weights) {
            self.make_room();
            self.load(i);
            vector::add_scaled(&mut self.gradient, self.weights[i] - weight, &self.columns[i]);
            self.set(i, weight);
            task::yield_if_due().await;
        }
    }

    /// The weights that are worth working on alone for a while (LIBSVM's shrinking), if they are at most half: those
    /// that are free or nearly so. In a large problem, where one step costs much, it is the free and the quarter that
    /// most violate the conditions of the optimum.
    fn working_set(&self, lowest: f64, highest: f64) -> Option<Vec<usize>> {
        let size = self.weights.len();
        let bias = lowest.midpoint(highest);
        let violation = |i: usize| {
            (self.gradient[i] - bias - self.barriers_above[i]).max(bias - self.gradient[i] - self.barriers_below[i])
        };
        let mut least = -0.6 * (highest - lowest);
        if size > LARGE {
            let mut violations: Vec<_> = (0..size).step_by(size / 256).map(violation).collect();
            vector::sort(&mut violations);
            least = violations[violations.len() * 3 / 4];
        }
        let active: Vec<_> = (0..size).filter(|&i| violation(i) >= least || self.is_free(i)).collect();
        (size >= 100 && 2 * active.len() <= size).then_some(active)
    }

    fn is_free(&self, i: usize) -> bool {
        self.barriers_above[i] == self.barriers_below[i]
    }

    async fn solve_subproblem(&mut self, active: &[usize], tolerance: f64, work_left: &mut f64) {
        self.clear_cache();
        let [limits, weights, gradient] =
            [&self.limits, &self.weights, &self.gradient].map(|all| vector::pick(all, active));
        let mut part = Self::with_gradient(self.x.pick(active), self.sigma, limits, weights.clone(), gradient);
        Box::pin(part.solve(tolerance, work_left)).await;

        active.iter().zip(&part.weights).for_each(|(&i, &weight)| self.set(i, weight));
        vector::add_scaled(&mut part.weights, -1.0, &weights);
        let change = Expansion::new(&part.x, &part.weights, self.sigma).await;
        change.add_in_blocks(&mut self.gradient, -1.0, &self.x).await;
        *work_left -= 50.0 * self.weights.len() as f64;
    }

    /// Raises the weight with the highest gradient, and lowers the one that gives the greatest gain, slope² /
    /// curvature.
    fn step(&mut self) {
        let (i, highest) = self.steepest_rise();
        self.make_room();
        self.load(i);
        let gain = |((gradient, barrier), kernel): ((&f64, &f64), &f64)| {
            let slope = highest - gradient - barrier;
            slope * slope.abs() / (1.0 + LEAST_CURVATURE - kernel)
        };
        let (j, gain) = vector::argmax(self.gradient.iter().zip(&self.barriers_below).zip(&self.columns[i]).map(gain));
        if gain <= 0.0 {
            return;
        }
        self.load(j);
        let top = self.limits[i].max(0.0);
        let bottom = self.limits[j].min(0.0);
        let room_above = top - self.weights[i];
        let room_below = self.weights[j] - bottom;
        let best = (self.gradient[i] - self.gradient[j]) / (2.0 * (1.0 + LEAST_CURVATURE - self.columns[i][j]));
        let length = best.min(room_above).min(room_below);
        // Rounding must not leave a weight a hair inside its bound, where it would pin the bias.
        let reaches = |room: f64| length >= room * (1.0 - 1e-9);
        self.set(i, if reaches(room_above) { top } else { self.weights[i] + length });
        self.set(j, if reaches(room_below) { bottom } else { self.weights[j] - length });
        vector::add_scaled(&mut self.gradient, -length, &self.columns[i]);
        vector::add_scaled(&mut self.gradient, length, &self.columns[j]);
    }

    fn set(&mut self, i: usize, weight: f64) {
        let barrier = |can_move: bool| if can_move { 0.0 } else { f64::INFINITY };
        self.weights[i] = weight;
        self.barriers_above[i] = barrier(weight < 0.0 || weight < self.limits[i]);
        self.barriers_below[i] = barrier(weight > 0.0 || weight > self.limits[i]);
    }

    fn load(&mut self, i: usize) {
        if self.columns[i].is_empty() {
            self.columns[i] = gauss::kernel(&self.x, self.x.get(i), self.sigma);
            self.cached += self.x.len();
        }
    }

    fn make_room(&mut self) {
        if self.cached > CACHE {
            self.clear_cache();
        }
    }

    fn clear_cache(&mut self) {
        self.columns.fill(Vec::new());
        self.cached = 0;
    }
}
