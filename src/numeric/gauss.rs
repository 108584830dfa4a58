//! The Gaussian kernel, exp(−‖(x − center) / σ‖² / 2).

use super::lanes::{self, both};
use super::vector;
use crate::data::{Point, Points};
use crate::format;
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
        let ([low, high], [first, last]) = (vector::range(&at.columns[axis]), vector::range(&centers.columns[axis]));
        squared_reach += ((high - first).max(last - low) / sigma[axis]).powi(2);
    }
    let scaled =
        |from: usize, to: usize, axis: usize| (centers.columns[axis][to] - centers.columns[axis][from]) / sigma[axis];
    let (mut columns, mut first_ratio): (Vec<Vec<f64>>, _) = (Vec::with_capacity(centers.len() + 1), Vec::new());
    for j in 0..centers.len() {
        let (mut is_even, mut log_decay) = (j >= 2 && squared_reach <= SAFE_REACH * SAFE_REACH, 0.0);
        for axis in 0..if is_even { sigma.len() } else { 0 } {
            let step = scaled(0, 1, axis);
            is_even &= (scaled(j - 1, j, axis) - step).abs() <= 16.0 * f64::EPSILON;
            log_decay -= step * scaled(0, j - 1, axis);
        }
        if !is_even {
            columns.push(kernel(at, centers.get(j), sigma));
            continue;
        }
        if first_ratio.is_empty() {
            first_ratio = columns[1].clone();
            lanes::zip(&mut first_ratio, &columns[0], |second, first| second / first);
        }
        let (mut column, decay) = (columns[j - 1].clone(), both(log_decay.exp()));
        lanes::zip(&mut column, &first_ratio, move |before, ratio| before * (ratio * decay));
        columns.push(column);
    }
    columns
}

pub fn log_kernel(at: &Points, center: Point, sigma: Point) -> Vec<f64> {
    let mut logs = vec![0.0; at.len()];
    for (axis, x) in at.columns.iter().enumerate() {
        let (center, scale) = (both(center[axis]), both(FRAC_1_SQRT_2 / sigma[axis]));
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
