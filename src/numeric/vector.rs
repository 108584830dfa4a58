//! The inner loops, two lanes at a time.

use wide::f64x2;

/// Replaces each value with its exponential.
pub fn exp(values: &mut [f64]) {
    let (pairs, rest) = values.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = f64x2::from(*pair).exp().to_array();
    }
    for value in rest {
        *value = f64x2::splat(*value).exp().to_array()[0];
    }
}

/// Σ aᵢ bᵢ. The compiler may not reorder a sum, so the lanes are spelt out.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<8>(), b[..a.len()].as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (a, b) in a_blocks.iter().zip(b_blocks) {
        (0..8).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    lanes.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// total += factor × values
pub fn add_scaled(total: &mut [f64], factor: f64, values: &[f64]) {
    total.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

/// Turns lists of logarithms into shares that sum to one at each index, without overflow.
/// Returns the logarithm of each sum. At each index some logarithm must be finite.
pub fn softmax(logs: &mut [Vec<f64>]) -> Vec<f64> {
    let (mut largest, sums) = shares(logs);
    largest.iter_mut().zip(sums).for_each(|(log, sum)| *log += sum.ln());
    largest
}

/// [`softmax`] for callers that can spare the logarithm. Each sum is e^(first list) × (second list).
pub fn shares(logs: &mut [Vec<f64>]) -> (Vec<f64>, Vec<f64>) {
    let mut largest = logs[0].clone();
    for list in &logs[1..] {
        largest.iter_mut().zip(list).for_each(|(largest, &log)| *largest = if log > *largest { log } else { *largest });
    }
    let mut sums = vec![0.0; largest.len()];
    for list in logs.iter_mut() {
        add_scaled(list, -1.0, &largest);
        exp(list);
        add_scaled(&mut sums, 1.0, list);
    }
    for list in logs {
        list.iter_mut().zip(&sums).for_each(|(share, sum)| *share /= sum);
    }
    (largest, sums)
}

/// Every call of the standard sort compiles to a copy of its own, of several kilobytes. This one is shared.
pub fn sort(values: &mut [f64]) {
    values.sort_unstable_by(f64::total_cmp);
}

/// The indices of `keys`, from the lowest key to the highest. Ties keep their order.
pub fn order(keys: &[f64]) -> Vec<usize> {
    let mut indices: Vec<_> = (0..keys.len()).collect();
    indices.sort_unstable_by(|&a, &b| keys[a].total_cmp(&keys[b]).then(a.cmp(&b)));
    indices
}
