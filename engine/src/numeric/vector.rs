//! The inner loops, two lanes at a time. For any other, see [`lanes::map`] and [`lanes::zip`].

use super::lanes::{self, Lanes, RUN, both};
use wide::bytemuck::cast;

pub use super::lanes::exp;

/// Replaces each value, which must be finite and at least 10⁻³⁰⁷, with its logarithm.
pub fn ln(values: &mut [f64]) {
    lanes::map(values, lanes::ln);
}

/// Copying by doubling is several times as quick as `vec!`.
pub fn ones(count: usize) -> Vec<f64> {
    [1.0].repeat(count)
}

/// Σ aᵢ bᵢ
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    fold(a, b, |sum, a, b| sum + a * b, |a, b| a + b).reduce_add()
}

pub fn sum(values: &[f64]) -> f64 {
    fold(values, values, |sum, value, _| sum + value, |a, b| a + b).reduce_add()
}

/// The largest |aᵢ bᵢ|.
pub fn largest_product(a: &[f64], b: &[f64]) -> f64 {
    let [first, second] = fold(a, b, |most, a, b| most.fast_max((a * b).abs()), Lanes::fast_max).to_array();
    first.max(second)
}

/// Where |aᵢ bᵢ| is largest.
pub fn index_of_largest_product(a: &[f64], b: &[f64]) -> usize {
    let mut start = 0;
    let mut largest = 0.0;
    for (i, (a, b)) in a.chunks(128).zip(b.chunks(128)).enumerate() {
        let product = largest_product(a, b);
        if product > largest {
            start = 128 * i;
            largest = product;
        }
    }
    (start..a.len()).find(|&i| (a[i] * b[i]).abs() == largest).unwrap_or(start)
}

/// The least value and the greatest.
pub fn range(values: &[f64]) -> [f64; 2] {
    let (pairs, odd) = values.as_chunks::<2>();
    let mut low = both(f64::INFINITY);
    let mut high = both(f64::NEG_INFINITY);
    for &pair in pairs {
        low = low.fast_min(pair.into());
        high = high.fast_max(pair.into());
    }
    if let [odd] = *odd {
        low = low.fast_min(both(odd));
        high = high.fast_max(both(odd));
    }
    let [a, b] = low.to_array();
    let [c, d] = high.to_array();
    [if b < a { b } else { a }, if d > c { d } else { c }]
}

/// totalsⱼ += a · listsⱼ. Four lists at a time share the loads of `a`.
pub fn add_dots(totals: &mut [f64], a: &[f64], lists: &[Vec<f64>]) {
    let (fours, rest) = lists.as_chunks::<4>();
    for (totals, [b, c, d, e]) in totals.chunks_mut(4).zip(fours) {
        totals.iter_mut().zip(four_dots(a, [b, c, d, e])).for_each(|(total, dot)| *total += dot);
    }
    totals.iter_mut().skip(4 * fours.len()).zip(rest).for_each(|(total, list)| *total += dot(a, list));
}

fn four_dots(a: &[f64], [b, c, d, e]: [&[f64]; 4]) -> [f64; 4] {
    let (pairs, odd) = a.as_chunks::<2>();
    let mut t = [Lanes::ZERO; 4];
    if let [odd] = *odd {
        let first = |list: &[f64]| Lanes::new([odd * list[a.len() - 1], 0.0]);
        t = [first(b), first(c), first(d), first(e)];
    }
    let n = pairs.len();
    let b = &b.as_chunks::<2>().0[..n];
    let c = &c.as_chunks::<2>().0[..n];
    let d = &d.as_chunks::<2>().0[..n];
    let e = &e.as_chunks::<2>().0[..n];
    for i in 0..n {
        let (a, others): (Lanes, [Lanes; 4]) = (cast(pairs[i]), cast([b[i], c[i], d[i], e[i]]));
        t = [t[0] + a * others[0], t[1] + a * others[1], t[2] + a * others[2], t[3] + a * others[3]];
    }
    [t[0].reduce_add(), t[1].reduce_add(), t[2].reduce_add(), t[3].reduce_add()]
}

/// Four running totals from 0, so that no step waits for the one before.
#[inline(always)]
pub fn fold(
    a: &[f64],
    b: &[f64],
    step: impl Fn(Lanes, Lanes, Lanes) -> Lanes,
    join: fn(Lanes, Lanes) -> Lanes,
) -> Lanes {
    let (a_blocks, a_rest) = a.as_chunks::<8>();
    let (b_blocks, b_rest) = b[..a.len()].as_chunks::<8>();
    let mut t = [Lanes::ZERO; 4];
    for i in 0..a_blocks.len().min(b_blocks.len()) {
        let (a, b): ([Lanes; 4], [Lanes; 4]) = (cast(a_blocks[i]), cast(b_blocks[i]));
        t = [step(t[0], a[0], b[0]), step(t[1], a[1], b[1]), step(t[2], a[2], b[2]), step(t[3], a[3], b[3])];
    }
    for i in 0..a_rest.len().min(b_rest.len()) {
        t[0] = step(t[0], cast([a_rest[i], 0.0]), cast([b_rest[i], 0.0]));
    }
    join(join(t[0], t[1]), join(t[2], t[3]))
}

/// total += factor × values
pub fn add_scaled(total: &mut [f64], factor: f64, values: &[f64]) {
    let factor = both(factor);
    lanes::zip(total, values, move |total, value| total + factor * value);
}

/// total = growth × total + a p + b q
pub fn add_two(total: &mut [f64], growth: f64, [(a, p), (b, q)]: [(f64, &[f64]); 2]) {
    let (pairs, odd) = total.as_chunks_mut::<2>();
    let n = pairs.len();
    let p_pairs = &p.as_chunks::<2>().0[..n];
    let q_pairs = &q.as_chunks::<2>().0[..n];
    for i in 0..n {
        let [total, p, q]: [Lanes; 3] = cast([pairs[i], p_pairs[i], q_pairs[i]]);
        pairs[i] = cast(total * both(growth) + p * both(a) + q * both(b));
    }
    if let [odd] = odd {
        *odd = *odd * growth + p[2 * n] * a + q[2 * n] * b;
    }
}

/// Σ factorsⱼ × listsⱼ. There must be at least one list.
pub fn combination(factors: &[f64], lists: &[Vec<f64>]) -> Vec<f64> {
    let mut total = vec![0.0; lists[0].len()];
    add_combination(&mut total, 1.0, factors, lists);
    total
}

/// total += sign × Σ factorsⱼ × listsⱼ, rounded just as [`add_scaled`] would with one list after the other.
pub fn add_combination(total: &mut [f64], sign: f64, factors: &[f64], lists: &[Vec<f64>]) {
    let count @ 1.. = factors.len().min(lists.len()) else { return };
    let (runs, rest) = total.as_chunks_mut::<RUN>();
    for (i, run) in runs.iter_mut().enumerate() {
        let mut sums = cast(*run);
        for j in 0..count {
            sums = lanes::plus(sums, sign * factors[j], cast(lists[j].as_slice().as_chunks::<RUN>().0[i]));
        }
        *run = cast(sums);
    }
    if !rest.is_empty() {
        (0..count).for_each(|j| add_scaled(rest, sign * factors[j], &lists[j][RUN * runs.len()..]));
    }
}

/// values = factor × (values − origin)
pub fn rescale(values: &mut [f64], origin: f64, factor: f64) {
    let origin = both(origin);
    let factor = both(factor);
    lanes::map(values, move |value| factor * (value - origin));
}

/// valuesᵢ ×= factorsᵢ
pub fn multiply(values: &mut [f64], factors: &[f64]) {
    lanes::zip(values, factors, |value, factor| value * factor);
}

/// aᵢ bᵢ
pub fn product(a: &[f64], b: &[f64]) -> Vec<f64> {
    let mut product = a.to_vec();
    multiply(&mut product, b);
    product
}

/// The values at these indices.
pub fn pick(values: &[f64], indices: &[usize]) -> Vec<f64> {
    let mut picked = vec![0.0; indices.len()];
    for (picked, &i) in picked.iter_mut().zip(indices) {
        *picked = values[i];
    }
    picked
}

/// Scales lists so that they sum to one at each index, and returns what they summed to.
pub fn normalise(lists: &mut [Vec<f64>]) -> Vec<f64> {
    let mut sums = lists[0].clone();
    lists[1..].iter().for_each(|list| add_scaled(&mut sums, 1.0, list));
    lists.iter_mut().for_each(|list| lanes::zip(list, &sums, |share, sum| share / sum));
    sums
}

/// At each index, replaces the lists' values aₖ with exp(aₖ) / Σ exp(aⱼ), and returns ln Σ exp(aⱼ).
/// Nothing overflows, but at each index some value must be finite.
pub fn softmax(logs: &mut [Vec<f64>]) -> Vec<f64> {
    let mut largest = logs[0].clone();
    for list in &logs[1..] {
        lanes::zip(&mut largest, list, Lanes::fast_max);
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
