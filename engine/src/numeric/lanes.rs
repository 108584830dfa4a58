//! The exponential, the logarithm and conversions, two numbers at a time as wasm's vectors hold them.
//!
//! They are written by hand because the standard ones take one number at a time, and in wasm those of `wide` take
//! several times as long. The benchmarks of kernels, logistic regression and the network spend up to half of their time
//! here.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::hint::black_box;
use wide::bytemuck::cast;
use wide::{u32x4, u64x2};

pub use wide::f64x2 as Lanes;

/// Adding this to a small number rounds it, and leaves the whole number in the lowest bits of the sum.
pub const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// ln 2 in two parts. The first is short enough for its product with any exponent to be exact.
const LN_2_PARTS: [f64; 2] = [0.6931471803691238, 1.9082149292705877e-10];

/// The whole numbers under 2³² to which [`ROUNDER`] has been added. `as usize` takes several times as long.
#[inline(always)]
pub fn low_bits(sums: Lanes) -> [usize; 2] {
    let [first, _, second, _] = cast::<_, u32x4>(sums).to_array();
    [first as usize, second as usize]
}

/// `as u8` for whole numbers from 0 to 255, and several times as quick.
#[inline(always)]
pub fn to_bytes(whole: &[f64; 8]) -> [u8; 8] {
    let [a, b, c, d]: [Lanes; 4] = cast(*whole);
    let [a, b, c, d]: [u64x2; 4] = cast([a + ROUNDER, b + ROUNDER, c + ROUNDER, d + ROUNDER]);
    let packed: u64x2 = (a & u64x2::splat(255)) | b << 16 | c << 32 | d << 48;
    let [even, odd] = packed.to_array();
    (even | odd << 8).to_le_bytes()
}

/// values[i] = f(values[i])
fn map(values: &mut [f64], f: impl Fn(Lanes) -> Lanes) {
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

/// Replaces each x with eˣ, to within a few units in the last place, and with 0 below e⁻⁷⁰⁸.
pub fn exp(values: &mut [f64]) {
    // V8 rebuilds a vector constant at each use, which is slower than a load. `black_box` makes these loads.
    let c = [1.0, 1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0].map(Lanes::splat);
    let others =
        [-708.0, 1024.0 * LN_2, 64.0 * LOG2_E, ROUNDER, LN_2_PARTS[0] / 64.0, LN_2_PARTS[1] / 64.0].map(Lanes::splat);
    let (c, [least, most, per_step, rounder, step, step_rest]) = black_box((&c, &others));
    map(values, move |x| {
        // With x = k ln 2 / 64 + r, eˣ is 2^(k/64) from a table, times Taylor's series for eʳ.
        let capped = x.simd_gt(*most).select(*most, x);
        let rounded = capped * *per_step + *rounder;
        let k = rounded - *rounder;
        let r = capped - k * *step - k * *step_rest;
        let series = r + r * r * (r * c[2] + c[1] + r * r * (r * c[4] + c[3])) + c[0];
        let [first, second] = low_bits(rounded);
        let roots = u64x2::new([ROOTS[first % 64], ROOTS[second % 64]]);
        (series * cast::<_, Lanes>(roots + (cast::<_, u64x2>(rounded) << 46))) & !x.simd_lt(*least)
    });
}

/// The bits of 2^(j/64), less j × 2⁴⁶. Adding k × 2⁴⁶, where k = j modulo 64, gives those of 2^(k/64).
static ROOTS: [u64; 64] = {
    let mut roots = [0; 64];
    let mut j = 0;
    while j < 64 {
        let mut root = 1.0;
        let mut term = 20.0;
        while term > 0.0 {
            root = 1.0 + root * (j as f64 / 64.0 * LN_2) / term;
            term -= 1.0;
        }
        roots[j] = root.to_bits() - ((j as u64) << 46);
        j += 1;
    }
    roots
};

/// Replaces each value, which must be finite and at least 10⁻³⁰⁷, with its logarithm.
pub fn ln(values: &mut [f64]) {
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
    map(values, |x| {
        // x = 2^exponent × mantissa, with the mantissa between √½ and √2.
        let bits: u64x2 = cast(x);
        let one = 1f64.to_bits();
        let biased: u64x2 = (bits + u64x2::splat(one - FRAC_1_SQRT_2.to_bits())) >> 52;
        let mantissa: Lanes = cast(bits + u64x2::splat(one) - (biased << 52));
        let exponent = cast::<_, Lanes>(biased + u64x2::splat(ROUNDER.to_bits())) - (ROUNDER + 1023.0);
        let s = (mantissa - 1.0) / (mantissa + 1.0);
        let z = s * s;
        let z2 = s * s * (s * s);
        let series = z * C[1] + C[0] + z2 * (z * C[3] + C[2]) + z2 * z2 * (z * C[5] + C[4] + z2 * C[6]);
        exponent * LN_2 + s * (z * series + 2.0)
    });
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
            let mut ours = [far, near];
            let mut logs = powers;
            ln(&mut logs);
            exp(&mut ours);
            for lane in 0..2 {
                prop_assert!((ours[lane] / powers[lane] - 1.0).abs() < 6e-16);
                prop_assert!((logs[lane] / powers[lane].ln() - 1.0).abs() < 7e-16);
            }
        }
    }

    #[test]
    fn exp_saturates() {
        let mut values = [f64::NEG_INFINITY, -1e300, -709.0, 0.0, 709.9, 1e300, f64::INFINITY];
        exp(&mut values);
        assert_eq!(values, [0.0, 0.0, 0.0, 1.0, f64::INFINITY, f64::INFINITY, f64::INFINITY]);
    }
}
