//! Small dense systems. A matrix is a list of rows. A library's decompositions would add tens of kilobytes.

use super::vector;

/// Solves A x = b for a symmetric A, of which only the upper triangle is read. None unless A is positive definite.
pub fn solve(mut matrix: Vec<Vec<f64>>, b: &[f64]) -> Option<Vec<f64>> {
    matrix.iter_mut().zip(b).for_each(|(row, &b)| row.push(b));
    cholesky(&mut matrix).then(|| back_substitute(&matrix, column(&matrix, b.len())))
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
    fn solves_only_what_is_positive_definite() {
        let matrix = vec![vec![4.0, 2.0, -2.0], vec![0.0, 10.0, 2.0], vec![0.0, 0.0, 6.0]];
        let x = solve(matrix, &[2.0, 28.0, 20.0]).unwrap();
        assert!(x.iter().zip([1.0, 2.0, 3.0]).all(|(x, wanted)| (x - wanted).abs() < 1e-14), "{x:?}");
        assert_eq!(solve(vec![vec![1.0, 2.0], vec![0.0, 1.0]], &[1.0, 1.0]), None);
    }
}
