//! The linear solve inside Newton's method.

use nalgebra::DMatrix;

/// A longer step could overflow what it is added to.
const LONGEST_STEP: f64 = 1e150;

/// Solves H x = g for a step of Newton's method. H is positive semidefinite, and only its lower triangle is read.
///
/// Rounding can make H singular, so each diagonal entry is raised by `floor`, and by the least share of itself for
/// which the Cholesky factorisation succeeds (Levenberg and Marquardt's damping). None if no share will do.
pub fn solve_damped(hessian: &DMatrix<f64>, gradient: &[f64], floor: f64) -> Option<Vec<f64>> {
    (-15..3).find_map(|exponent| {
        let damping = 10f64.powi(exponent);
        let mut damped = hessian.clone();
        for i in 0..gradient.len() {
            damped[(i, i)] += damping * hessian[(i, i)] + floor;
        }
        let mut step = DMatrix::from_column_slice(gradient.len(), 1, gradient);
        damped.cholesky()?.solve_mut(&mut step);
        step.iter().all(|change| change.abs() < LONGEST_STEP).then(|| step.data.into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numeric::vector;

    #[test]
    fn damping_is_as_slight_as_can_be() {
        let matrix = DMatrix::from_row_slice(3, 3, &[4.0, 0.0, 0.0, 2.0, 10.0, 0.0, -2.0, 2.0, 6.0]);
        let x = solve_damped(&matrix, &[2.0, 28.0, 20.0], 0.0).unwrap();
        assert!(x.iter().zip([1.0, 2.0, 3.0]).all(|(x, wanted)| (x - wanted).abs() < 1e-14), "{x:?}");

        let singular = DMatrix::from_element(2, 2, 1.0);
        assert!((vector::sum(&solve_damped(&singular, &[1.0, 1.0], 0.0).unwrap()) - 1.0).abs() < 1e-14);
        assert_eq!(solve_damped(&DMatrix::from_element(2, 2, f64::NAN), &[1.0, 1.0], 0.0), None);
    }
}
