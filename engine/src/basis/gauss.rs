//! The Gaussian kernel, exp(−‖(x − center) / σ‖² / 2).

use crate::data::{Point, Points};
use crate::format;
use crate::numeric::vector;
use std::f64::consts::FRAC_1_SQRT_2;

/// One kernel's value at each point.
pub fn kernel(at: &Points, center: Point, sigma: Point) -> Vec<f64> {
    let mut values = log_kernel(at, center, sigma);
    vector::exp(&mut values);
    values
}

pub fn log_kernel(at: &Points, center: Point, sigma: Point) -> Vec<f64> {
    let along = |axis: usize| {
        let (center, scale) = (center[axis], FRAC_1_SQRT_2 / sigma[axis]);
        at.columns[axis].iter().map(move |x| -((x - center) * scale).powi(2))
    };
    let mut logs: Vec<_> = along(0).collect();
    if at.features() > 1 {
        logs.iter_mut().zip(along(1)).for_each(|(log, second)| *log += second);
    }
    logs
}

/// The kernel in a formula, such as "exp(−(x − cᵢ)² / 0.2)".
pub fn text(center: &str, sigma: Point) -> String {
    let denominator = format::significant(2.0 * sigma[0] * sigma[0], 3);
    match *sigma {
        [_] => format!("exp(−(x − {center}ᵢ)² / {denominator})"),
        [first, second] if first == second => format!("exp(−‖x − {center}ᵢ‖² / {denominator})"),
        _ => format!("exp(−½ ‖(x − {center}ᵢ) / {}‖²)", format::position(&sigma)),
    }
}
