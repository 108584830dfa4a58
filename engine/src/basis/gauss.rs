//! The Gaussian kernel, exp(−‖(x − center) / σ‖² / 2).

use crate::data::{Point, Points};
use crate::format;
use crate::numeric::lanes::{self, both};
use crate::numeric::vector;
use std::f64::consts::FRAC_1_SQRT_2;

/// One kernel's value at each point.
pub fn kernel(at: &Points, center: Point, sigma: Point) -> Vec<f64> {
    let mut values = log_kernel(at, center, sigma);
    vector::exp(&mut values);
    values
}

/// Within so many widths of its center, a kernel and the ratio of two are far from underflow and overflow.
const SAFE_REACH: f64 = 26.0;

/// Several kernels' values at each point. Where centers follow in even steps, as they do until someone drags one,
/// the ratios of neighbouring kernels differ only by constants. A product then stands in for an exponential.
pub fn kernels(at: &Points, centers: &Points, sigma: Point) -> Vec<Vec<f64>> {
    let mut squared_reach = 0.0;
    for axis in 0..sigma.len() {
        let [low, high] = vector::range(&at.columns[axis]);
        let [first, last] = vector::range(&centers.columns[axis]);
        squared_reach += ((high - first).max(last - low) / sigma[axis]).powi(2);
    }
    let is_safe = squared_reach <= SAFE_REACH * SAFE_REACH;
    let (mut columns, mut first_ratio): (Vec<Vec<f64>>, _) = (Vec::with_capacity(centers.len() + 1), Vec::new());
    for j in 0..centers.len() {
        let Some(decay) = (is_safe && j >= 2).then(|| decay_of_ratio(centers, sigma, j)).flatten() else {
            columns.push(kernel(at, centers.get(j), sigma));
            continue;
        };
        if first_ratio.is_empty() {
            first_ratio = columns[1].clone();
            lanes::zip(&mut first_ratio, &columns[0], |second, first| second / first);
        }
        let mut column = columns[j - 1].clone();
        let decay = both(decay);
        lanes::zip(&mut column, &first_ratio, move |before, ratio| before * (ratio * decay));
        columns.push(column);
    }
    columns
}

/// (kernel j / kernel j − 1) / (kernel 1 / kernel 0), which is a constant if both pairs of centers are equally far apart.
fn decay_of_ratio(centers: &Points, sigma: Point, j: usize) -> Option<f64> {
    let mut log = 0.0;
    for (x, sigma) in centers.columns.iter().zip(sigma.iter()) {
        let step = (x[1] - x[0]) / sigma;
        if ((x[j] - x[j - 1]) / sigma - step).abs() > 16.0 * f64::EPSILON {
            return None;
        }
        log -= step * ((x[j - 1] - x[0]) / sigma);
    }
    Some(log.exp())
}

pub fn log_kernel(at: &Points, center: Point, sigma: Point) -> Vec<f64> {
    let mut logs = vec![0.0; at.len()];
    for (axis, x) in at.columns.iter().enumerate() {
        let center = both(center[axis]);
        let scale = both(FRAC_1_SQRT_2 / sigma[axis]);
        lanes::zip(&mut logs, x, move |log, x| {
            let offset = (x - center) * scale;
            log - offset * offset
        });
    }
    logs
}

/// The kernel in a formula, such as "exp(−(x − cᵢ)² / 0.2)".
pub fn text(center: &str, sigma: Point) -> String {
    let spread = format::significant(2.0 * sigma[0] * sigma[0], 3);
    match *sigma {
        [_] => format!("exp(−(x − {center}ᵢ)² / {spread})"),
        [first, second] if first == second => format!("exp(−‖x − {center}ᵢ‖² / {spread})"),
        _ => format!("exp(−½ ‖(x − {center}ᵢ) / {}‖²)", format::position(&sigma)),
    }
}
