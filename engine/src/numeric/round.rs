//! Round numbers, for ticks and for what a drag writes into the scene.

/// The nearest of 1, 2 and 5 times a power of ten, on a logarithmic scale.
pub fn nice(size: f64) -> f64 {
    // Even 0 gets a step, as it has no logarithm.
    let size = size.clamp(1e-300, 1e300);
    let exponent = size.log10().floor() as i32;
    let mantissa = match size / 10f64.powi(exponent) {
        ..1.42 => 1.0,
        ..3.17 => 2.0,
        ..7.08 => 5.0,
        _ => 10.0,
    };
    shifted(mantissa, exponent)
}

/// The nearest multiple of a [`nice`] step, as the double that its decimal digits name: 0.3, not 0.30000000000000004.
pub fn to_step(value: f64, step: f64) -> f64 {
    let exponent = (step.log10() + 1e-9).floor() as i32;
    let units = shifted(step, -exponent).round();
    shifted((value / step).round() * units, exponent) + 0.0
}

pub fn to_digits(value: f64, digits: i32) -> f64 {
    if value == 0.0 { 0.0 } else { to_step(value, shifted(1.0, value.abs().log10().floor() as i32 + 1 - digits)) }
}

/// value × 10^exponent. Dividing by an exact power of ten rounds once, where multiplying by its inverse would twice.
fn shifted(value: f64, exponent: i32) -> f64 {
    if exponent < 0 { value / 10f64.powi(-exponent) } else { value * 10f64.powi(exponent) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_numbers_print_short() {
        assert_eq!([0.013, 0.3, 4.0, 800.0].map(nice), [0.01, 0.2, 5.0, 1000.0]);
        assert!((1e-301..1e-299).contains(&nice(0.0)));
        assert_eq!(to_step(0.31, 0.1), 0.3);
        assert_eq!(to_step(-3.312, 0.05), -3.3);
        assert_eq!(to_digits(-97.3, 1), -100.0);
    }
}
