//! Two numbers at a time, as wasm's vectors hold them. The build is for size, so no loop is vectorised unasked.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use wide::bytemuck::cast;
use wide::u64x2;

pub use wide::f64x2 as Lanes;

/// Adding this to a small number rounds it, and leaves the whole number in the lowest bits of the sum.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// ln 2 in two parts. The first is short enough for its product with any exponent to be exact.
const LN_2_PARTS: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];

#[inline(always)]
pub fn both(value: f64) -> Lanes {
    Lanes::splat(value)
}

/// values[i] = f(values[i])
pub fn map(values: &mut [f64], f: impl Fn(Lanes) -> Lanes) {
    // Called for the odd value too, so that `f` is compiled once.
    #[inline(never)]
    fn run(pairs: &mut [[f64; 2]], f: &impl Fn(Lanes) -> Lanes) {
        for pair in pairs {
            *pair = cast(f(cast(*pair)));
        }
    }
    let (pairs, odd) = values.as_chunks_mut();
    run(pairs, &f);
    if let [odd] = odd {
        let mut pair = [[*odd; 2]];
        run(&mut pair, &f);
        *odd = pair[0][0];
    }
}

/// values[i] = f(values[i], others[i]), as far as both go.
pub fn zip(values: &mut [f64], others: &[f64], f: impl Fn(Lanes, Lanes) -> Lanes) {
    #[inline(never)]
    fn run(pairs: &mut [[f64; 2]], others: &[[f64; 2]], f: &impl Fn(Lanes, Lanes) -> Lanes) {
        for i in 0..pairs.len().min(others.len()) {
            pairs[i] = cast(f(cast(pairs[i]), cast(others[i])));
        }
    }
    let length = values.len().min(others.len());
    let (pairs, odd) = values[..length].as_chunks_mut();
    run(pairs, others.as_chunks().0, &f);
    if let [odd] = odd {
        let mut pair = [[*odd; 2]];
        run(&mut pair, &[[others[length - 1]; 2]], &f);
        *odd = pair[0][0];
    }
}

/// The first index at which `f` of the three lists is greatest, and that value.
pub fn best([a, b, c]: [&[f64]; 3], f: impl Fn(Lanes, Lanes, Lanes) -> Lanes) -> (usize, f64) {
    let mut best = (0, f64::NEG_INFINITY);
    let ((a_pairs, odd), b_pairs, c_pairs) = (a.as_chunks::<2>(), b.as_chunks::<2>().0, c.as_chunks::<2>().0);
    let mut bar = both(best.1);
    for i in 0..a_pairs.len().min(b_pairs.len()).min(c_pairs.len()) {
        let values = f(cast(a_pairs[i]), cast(b_pairs[i]), cast(c_pairs[i]));
        if values.simd_gt(bar).any() {
            let [first, second] = values.to_array();
            best = if second > first { (2 * i + 1, second) } else { (2 * i, first) };
            bar = both(best.1);
        }
    }
    if let [odd] = *odd {
        let last = a.len() - 1;
        let value = f(both(odd), both(b[last]), both(c[last])).to_array()[0];
        best = if value > best.1 { (last, value) } else { best };
    }
    best
}

/// eˣ to within two units in the last place, and 0 below e⁻⁷⁰⁸. In wasm, `wide`'s own takes several times as long.
#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    /// A Chebyshev fit to (eʳ − 1 − r) / r² for |r| ≤ ½ ln 2.
    const C: [f64; 10] = [
        0.5000000000000001,
        0.16666666666666669,
        0.04166666666662413,
        0.008333333333330062,
        0.0013888888917213717,
        0.00019841269863053618,
        2.4801521295954376e-05,
        2.7557268459997064e-06,
        2.7620088445409746e-07,
        2.510038549551032e-08,
    ];
    let capped = x.simd_gt(both(710.0)).select(both(710.0), x);
    let rounded = capped * LOG2_E + ROUNDER;
    let exponent = rounded - ROUNDER;
    let r = capped - exponent * LN_2_PARTS[0] - exponent * LN_2_PARTS[1];
    let (r2, r4) = (r * r, r * r * (r * r));
    let low = r * C[1] + C[0] + r2 * (r * C[3] + C[2]);
    let high = r * C[5] + C[4] + r2 * (r * C[7] + C[6]) + r4 * (r * C[9] + C[8]);
    let mantissa = r2 * (low + r4 * high) + r + 1.0;
    // Half the power of two, which is still finite for the largest results.
    let half_power: Lanes = cast((cast::<_, u64x2>(rounded) + u64x2::splat(1022)) << 52);
    ((mantissa + mantissa) * half_power) & !x.simd_lt(both(-708.0))
}

/// ln x, for finite x from 10⁻³⁰⁷ up.
#[inline(always)]
pub fn ln(x: Lanes) -> Lanes {
    /// A Chebyshev fit to (2 artanh s − 2s) / s³ as a function of s², for |s| ≤ 3 − 2√2.
    const C: [f64; 7] = [
        0.666666666666667,
        0.39999999999899444,
        0.2857142862600327,
        0.22222211130259878,
        0.18182889455674947,
        0.15331710618210773,
        0.14616585424888623,
    ];
    // x = 2^exponent × mantissa, with the mantissa between √½ and √2.
    let (bits, one): (u64x2, _) = (cast(x), 1f64.to_bits());
    let biased: u64x2 = (bits + u64x2::splat(one - FRAC_1_SQRT_2.to_bits())) >> 52;
    let mantissa: Lanes = cast(bits + u64x2::splat(one) - (biased << 52));
    let exponent = cast::<_, Lanes>(biased + u64x2::splat(ROUNDER.to_bits())) - (ROUNDER + 1023.0);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let (z, z2) = (s * s, s * s * (s * s));
    let series = z * C[1] + C[0] + z2 * (z * C[3] + C[2]) + z2 * z2 * (z * C[5] + C[4] + z2 * C[6]);
    exponent * LN_2 + s * (z * series + 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(5000) })]

        #[test]
        fn exp_and_ln_agree_with_the_standard_library(far in -708.0..709.7, near in -1.0..1.0) {
            let powers = [f64::exp(far), f64::exp(near)];
            let (ours, logs) = (exp([far, near].into()).to_array(), ln(powers.into()).to_array());
            for lane in 0..2 {
                prop_assert!((ours[lane] / powers[lane] - 1.0).abs() < 5e-16);
                prop_assert!((logs[lane] / powers[lane].ln() - 1.0).abs() < 7e-16);
            }
        }
    }

    #[test]
    fn exp_saturates() {
        let mut values = [f64::NEG_INFINITY, -1e300, -709.0, 0.0, 709.9, 1e300, f64::INFINITY];
        map(&mut values, exp);
        assert_eq!(values, [0.0, 0.0, 0.0, 1.0, f64::INFINITY, f64::INFINITY, f64::INFINITY]);
    }
}
