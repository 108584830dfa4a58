//! The dual problem: maximise Σ yᵢwᵢ − ½ w′Kw, with Σ wᵢ = 0 and each wᵢ between 0 and its limit yᵢCᵢ.
//! It is solved by sequential minimal optimisation, with the choice of pairs of Fan, Chen and Lin (2005),
//! helped by Newton's method on the free weights, which are those between their bounds.

use super::newton;
use crate::basis::gauss;
use crate::basis::gauss_sum::GaussSum;
use crate::data::{Point, Points};
use crate::numeric::vector;
use crate::task;

/// The least curvature along a pair, for two points on one spot.
const LEAST_CURVATURE: f64 = 1e-12;
/// With more weights than this, a step is costly, so only those that most need it are worked on.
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
    pub gradient: Vec<f64>,
}

impl Dual {
    pub async fn new(x: Points, sigma: Point, limits: Vec<f64>, start: Vec<f64>) -> Self {
        let gradient = limits.iter().map(|limit| limit.signum()).collect();
        let mut dual = Dual { x, sigma, weights: vec![0.0; limits.len()], limits, gradient };
        dual.set_many(&Vec::from_iter(0..start.len()), &start).await;
        dual
    }

    pub fn bias(&self) -> f64 {
        let [lowest, highest] = self.gradient_range();
        lowest.midpoint(highest)
    }

    /// The lowest gradient of a weight that can fall, and the highest of one that can rise. At the optimum they meet or
    /// cross, and the bias lies between them.
    fn gradient_range(&self) -> [f64; 2] {
        let falls = (0..self.x.len()).map(|i| if self.can_fall(i) { -self.gradient[i] } else { f64::MIN });
        [-vector::argmax(falls).1, self.steepest_rise().1]
    }

    /// Of the weights that can rise, the one with the highest gradient, and that gradient.
    fn steepest_rise(&self) -> (usize, f64) {
        vector::argmax((0..self.x.len()).map(|i| if self.can_rise(i) { self.gradient[i] } else { f64::MIN }))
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
                let mut part = self.part(&active);
                Box::pin(part.solve(rough.max(0.9 * tolerance), work_left)).await;
                self.set_many(&active, &part.weights).await;
                *work_left -= 50.0 * size as f64;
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
                for (&i, weight) in some.iter().zip(newton::improved(self.part(&some)).await) {
                    self.set(i, weight, &self.column(i));
                    task::yield_if_due().await;
                }
                since_newton = 0;
                work += cost;
            }
            *work_left -= work as f64;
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
            let excess = self.gradient[i] - bias;
            if self.can_rise(i) { excess } else { -excess }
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

    /// The problem in which only these weights may change.
    fn part(&self, rows: &[usize]) -> Self {
        let [limits, weights, gradient] =
            [&self.limits, &self.weights, &self.gradient].map(|all| vector::pick(all, rows));
        Dual { x: self.x.pick(rows), sigma: self.sigma, limits, weights, gradient }
    }

    /// Raises the weight with the highest gradient, and lowers the one that gives the greatest gain, slope² /
    /// curvature.
    fn step(&mut self) {
        let (i, highest) = self.steepest_rise();
        let column = self.column(i);
        let slope = |j: usize| if self.can_fall(j) { highest - self.gradient[j] } else { 0.0 };
        let best_length = |j: usize| slope(j) / (2.0 * (1.0 + LEAST_CURVATURE - column[j]));
        let (j, gain) = vector::argmax((0..self.x.len()).map(|j| slope(j).abs() * best_length(j)));
        if gain > 0.0 {
            let room = f64::min(self.bound(i, 1.0) - self.weights[i], self.weights[j] - self.bound(j, -1.0));
            let length = best_length(j).min(room);
            self.shift(i, length, &column);
            self.shift(j, -length, &self.column(j));
        }
    }

    pub fn column(&self, i: usize) -> Vec<f64> {
        gauss::kernel(&self.x, self.x.get(i), self.sigma)
    }

    /// The bound that a weight meets if it goes on in that direction.
    pub fn bound(&self, i: usize, direction: f64) -> f64 {
        if (direction > 0.0) == (self.limits[i] > 0.0) { self.limits[i] } else { 0.0 }
    }

    fn can_rise(&self, i: usize) -> bool {
        (self.weights[i] < 0.0) | (self.weights[i] < self.limits[i])
    }

    fn can_fall(&self, i: usize) -> bool {
        (self.weights[i] > 0.0) | (self.weights[i] > self.limits[i])
    }

    fn is_free(&self, i: usize) -> bool {
        self.can_rise(i) && self.can_fall(i)
    }

    /// Rounding must not leave a weight a hair inside its bound, where it would pin the bias.
    fn shift(&mut self, i: usize, change: f64, column: &[f64]) {
        let bound = self.bound(i, change);
        let reaches = change.abs() >= (bound - self.weights[i]).abs() * (1.0 - 1e-9);
        self.set(i, if reaches { bound } else { self.weights[i] + change }, column);
    }

    fn set(&mut self, i: usize, weight: f64, column: &[f64]) {
        vector::add_scaled(&mut self.gradient, self.weights[i] - weight, column);
        self.weights[i] = weight;
    }

    /// The same for many weights, in a time that hardly depends on how many.
    async fn set_many(&mut self, rows: &[usize], weights: &[f64]) {
        let replace = |(&i, &weight): (&usize, &f64)| std::mem::replace(&mut self.weights[i], weight) - weight;
        let falls: Vec<_> = rows.iter().zip(weights).map(replace).collect();
        let change = GaussSum::signed(self.x.pick(rows), falls, self.sigma).await;
        for block in self.x.blocks() {
            vector::add_scaled(&mut self.gradient[block.clone()], 1.0, &change.values(&self.x.slice(block))[0]);
            task::yield_if_due().await;
        }
    }
}
