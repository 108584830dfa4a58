//! Arithmetic on lists of numbers: the inner loops of every method. The compiler vectorises all but the sums.

use super::lanes::Lanes;
use wide::bytemuck::cast;

pub use super::lanes::{exp, ln};

/// Σ f(aᵢ, bᵢ), over the length of `a`.
///
/// The compiler may not reorder a sum of floats, so this one is vectorised by hand, with four running totals.
#[inline(always)]
pub fn sum_by(a: &[f64], b: &[f64], f: impl Fn(Lanes, Lanes) -> Lanes) -> f64 {
    let (a_chunks, a_rest) = a.as_chunks::<8>();
    let (b_chunks, b_rest) = b[..a.len()].as_chunks::<8>();
    let mut totals = [Lanes::ZERO; 4];
    for (&a, &b) in a_chunks.iter().zip(b_chunks) {
        let [a, b]: [[Lanes; 4]; 2] = cast([a, b]);
        for i in 0..4 {
            totals[i] += f(a[i], b[i]);
        }
    }
    let total = (totals[0] + totals[1] + (totals[2] + totals[3])).reduce_add();
    a_rest.iter().zip(b_rest).fold(total, |total, (&a, &b)| total + f(a.into(), b.into()).to_array()[0])
}

/// Σ aᵢ bᵢ
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    sum_by(a, b, |a, b| a * b)
}

pub fn sum(values: &[f64]) -> f64 {
    sum_by(values, values, |value, _| value)
}

/// The Euclidean length.
pub fn norm(values: &[f64]) -> f64 {
    dot(values, values).sqrt()
}

/// totalsⱼ += a · listsⱼ
///
/// Four lists at a time share the loads of `a`. The benchmark of kernels on 20,000 points needs that.
pub fn add_dots(totals: &mut [f64], a: &[f64], lists: &[Vec<f64>]) {
    let (fours, rest) = lists.as_chunks::<4>();
    for (totals, lists) in totals.chunks_mut(4).zip(fours) {
        add_scaled(totals, 1.0, &four_dots(a, lists));
    }
    for (total, list) in totals[4 * fours.len()..].iter_mut().zip(rest) {
        *total += dot(a, list);
    }
}

fn four_dots(a: &[f64], lists: &[Vec<f64>; 4]) -> [f64; 4] {
    let (pairs, odd) = a.as_chunks::<2>();
    let list_pairs = lists.each_ref().map(|list| &list.as_chunks::<2>().0[..pairs.len()]);
    let mut totals = [Lanes::ZERO; 4];
    for (i, &pair) in pairs.iter().enumerate() {
        for (total, list) in totals.iter_mut().zip(list_pairs) {
            *total += Lanes::new(pair) * Lanes::new(list[i]);
        }
    }
    std::array::from_fn(|j| totals[j].reduce_add() + odd.first().map_or(0.0, |odd| odd * lists[j][a.len() - 1]))
}

/// The least value and the greatest.
pub fn range(values: &[f64]) -> [f64; 2] {
    let (pairs, odd) = values.as_chunks::<2>();
    let mut low = Lanes::splat(*odd.first().unwrap_or(&f64::INFINITY));
    let mut high = Lanes::splat(*odd.first().unwrap_or(&f64::NEG_INFINITY));
    for &pair in pairs {
        low = low.fast_min(pair.into());
        high = high.fast_max(pair.into());
    }
    let [low, high] = [low, high].map(Lanes::to_array);
    [low[0].min(low[1]), high[0].max(high[1])]
}

/// The first index at which the values are greatest, and the value there.
pub fn argmax(values: impl Iterator<Item = f64>) -> (usize, f64) {
    let mut best = (0, f64::NEG_INFINITY);
    for (i, value) in values.enumerate() {
        if value > best.1 {
            std::hint::cold_path();
            best = (i, value);
        }
    }
    best
}

/// total += factor × values
pub fn add_scaled(total: &mut [f64], factor: f64, values: &[f64]) {
    total.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}

/// a + factor × b
pub fn plus(a: &[f64], factor: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + factor * b).collect()
}

/// Σ factorsⱼ × listsⱼ. There must be at least one list.
pub fn combination(factors: &[f64], lists: &[Vec<f64>]) -> Vec<f64> {
    let mut total = vec![0.0; lists[0].len()];
    add_combination(&mut total, factors, lists);
    total
}

/// total += Σ factorsⱼ × listsⱼ
pub fn add_combination(total: &mut [f64], factors: &[f64], lists: &[Vec<f64>]) {
    // Three lists at a time share the loads and stores of the total. The benchmark of a small quintic needs that.
    let (threes, rest) = lists.as_chunks::<3>();
    for (&[p, q, r], [a, b, c]) in factors.as_chunks::<3>().0.iter().zip(threes) {
        for (((total, a), b), c) in total.iter_mut().zip(a).zip(b).zip(c) {
            *total = *total + p * a + q * b + r * c;
        }
    }
    factors[3 * threes.len()..].iter().zip(rest).for_each(|(&factor, list)| add_scaled(total, factor, list));
}

/// values = factor × (values − origin)
pub fn rescale(values: &mut [f64], origin: f64, factor: f64) {
    values.iter_mut().for_each(|value| *value = factor * (*value - origin));
}

/// valuesᵢ ×= factorsᵢ
pub fn multiply(values: &mut [f64], factors: &[f64]) {
    values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= factor);
}

/// aᵢ bᵢ
pub fn product(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

pub fn ones(count: usize) -> Vec<f64> {
    // In wasm this is twice as quick as `vec!`, as it copies in bulk.
    [1.0].repeat(count)
}

/// 1 at index i, and 0 elsewhere.
pub fn unit(size: usize, i: usize) -> Vec<f64> {
    let mut unit = vec![0.0; size];
    unit[i] = 1.0;
    unit
}

/// The values at these indices.
pub fn pick(values: &[f64], indices: &[usize]) -> Vec<f64> {
    indices.iter().map(|&i| values[i]).collect()
}

/// Scales lists so that they sum to one at each index, and returns what they summed to.
pub fn normalise(lists: &mut [Vec<f64>]) -> Vec<f64> {
    let mut sums = lists[0].clone();
    lists[1..].iter().for_each(|list| add_scaled(&mut sums, 1.0, list));
    for list in lists {
        list.iter_mut().zip(&sums).for_each(|(value, sum)| *value /= sum);
    }
    sums
}

/// At each index, replaces the lists' values aₖ with exp(aₖ) / Σ exp(aⱼ), and returns ln Σ exp(aⱼ).
/// Nothing overflows, but at each index some value must be finite.
pub fn softmax(logs: &mut [Vec<f64>]) -> Vec<f64> {
    let mut largest = logs[0].clone();
    for list in &logs[1..] {
        largest.iter_mut().zip(list).for_each(|(largest, &log)| *largest = if log > *largest { log } else { *largest });
    }
    for list in logs.iter_mut() {
        add_scaled(list, -1.0, &largest);
        exp(list);
    }
    let mut log_sums = normalise(logs);
    ln(&mut log_sums);
    add_scaled(&mut log_sums, 1.0, &largest);
    log_sums
}

pub fn sort(values: &mut [f64]) {
    values.copy_from_slice(&pick(values, &order(values)));
}

/// The indices of `keys`, from the lowest key to the highest. Ties keep their order.
///
/// Each call of the standard sort compiles to a copy of several kilobytes, so all callers share this one.
pub fn order(keys: &[f64]) -> Vec<usize> {
    // Whole numbers in the same order as the keys, as in `f64::total_cmp`. They sort twice as fast.
    let whole = |key: f64| if key.is_sign_negative() { !key.to_bits() } else { key.to_bits() | 1 << 63 };
    order_of_whole(keys.iter().copied().map(whole).collect())
}

pub fn order_of_whole(keys: Vec<u64>) -> Vec<usize> {
    // The index takes the place of a key's last bits, as single words sort much faster than pairs.
    let bits = keys.len().next_power_of_two().ilog2();
    let last = (1 << bits) - 1;
    let mut words: Vec<_> = keys.iter().zip(0..).map(|(key, i)| key & !last | i).collect();
    words.sort_unstable();
    // Keys that differ only in those bits are then sorted by them.
    for close in words.chunk_by_mut(|a, b| a >> bits == b >> bits).filter(|close| close.len() > 1) {
        close.iter_mut().for_each(|word| *word = (keys[(*word & last) as usize] & last) << bits | *word & last);
        close.sort_unstable();
    }
    words.into_iter().map(|word| (word & last) as usize).collect()
}
