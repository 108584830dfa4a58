//! Small dense systems.

use super::vector;
use nalgebra::DMatrix;

/// A longer step could overflow what it is added to.
const LONGEST_STEP: f64 = 1e150;

/// Solves H x = g for a step of Newton's method. H is positive semidefinite, and only its lower triangle is read.
///
/// Rounding can make H singular, so each diagonal entry is raised by `floor`, and by the least share of itself for which
/// the Cholesky factorisation succeeds (Levenberg and Marquardt's damping). None if no share will do.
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

/// Turns the upper triangle of A into the R of A = R′R, and any further columns B into R′⁻¹B.
/// False unless A is positive definite.
pub fn cholesky(rows: &mut [Vec<f64>]) -> bool {
    (0..rows.len()).all(|i| eliminate(rows, i))
}

/// One row of [`cholesky`], for callers that need to stop in between.
pub fn eliminate(rows: &mut [Vec<f64>], i: usize) -> bool {
    let (above, rest) = rows.split_at_mut(i);
    let row = &mut rest[0][i..];
    above.iter().for_each(|above| vector::add_scaled(row, -above[i], &above[i..]));
    let pivot = row[0];
    vector::rescale(row, 0.0, 1.0 / pivot.sqrt());
    pivot > 0.0 && pivot.is_finite()
}

/// Solves R x = b for an upper triangle R. A shorter b solves the top left corner.
pub fn back_substitute(rows: &[Vec<f64>], mut b: Vec<f64>) -> Vec<f64> {
    for i in (0..b.len()).rev() {
        b[i] = (b[i] - vector::dot(&b[i + 1..], &rows[i][i + 1..])) / rows[i][i];
    }
    b
}

/// Solves R′x = b for an upper triangle R.
pub fn forward_substitute(rows: &[Vec<f64>], mut b: Vec<f64>) -> Vec<f64> {
    for (i, row) in rows.iter().enumerate() {
        b[i] /= row[i];
        let known = b[i];
        vector::add_scaled(&mut b[i + 1..], -known, &row[i + 1..]);
    }
    b
}

/// 1 at index i, and 0 elsewhere.
pub fn unit(size: usize, i: usize) -> Vec<f64> {
    let mut unit = vec![0.0; size];
    unit[i] = 1.0;
    unit
}

pub fn column(rows: &[Vec<f64>], j: usize) -> Vec<f64> {
    rows.iter().map(|row| row[j]).collect()
}

pub fn zeros(rows: usize, columns: usize) -> Vec<Vec<f64>> {
    vec![vec![0.0; columns]; rows]
}

#[cfg(test)]
mod tests {
    use super::*;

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
