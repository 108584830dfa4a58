//! Numbers as a teacher would write them on the board.

/// `value` to that many significant digits, with a true minus sign and no trailing zeros.
/// The whole part is never rounded away, so a year stays a year.
pub fn significant(value: f64, digits: usize) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if !(1e-4..1e6).contains(&value.abs()) {
        return scientific(value, digits);
    }
    let whole_digits = value.abs().log10().floor() as i32 + 1;
    trimmed(value, (digits as i32 - whole_digits).max(0) as usize)
}

/// `value` with just enough digits to tell it from a neighbour `step` away.
pub fn to_step(value: f64, step: f64) -> String {
    let magnitude = |x: f64| (x.abs().log10() + 1e-9).floor() as i32;
    if value.abs() < step / 2.0 {
        return "0".into();
    }
    let digits = (magnitude(value) - magnitude(step) + 1).clamp(1, 17) as usize;
    if digits > 4 && (1e6..1e16).contains(&value.abs()) {
        return trimmed(value, (-magnitude(step)).max(0) as usize);
    }
    significant(value, digits)
}

/// A score: three decimals where that can be read, so that a column of them lines up.
pub fn score(value: f64) -> String {
    if value.abs() < 100.0 { signed(format!("{value:.3}")) } else { significant(value, 2) }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// "1 point", "20,000 points".
pub fn count(n: usize, noun: &str) -> String {
    let plural = match n {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{plural}", grouped(n))
}

pub fn grouped(n: usize) -> String {
    if n < 1000 { n.to_string() } else { format!("{},{:03}", grouped(n / 1000), n % 1000) }
}

/// A position: "−3.3" on a line, "(1, 2.5)" in the plane.
pub fn position(coordinates: &[f64]) -> String {
    let parts: Vec<_> = coordinates.iter().map(|&x| significant(x, 3)).collect();
    if let [only] = &parts[..] { only.clone() } else { format!("({})", parts.join(", ")) }
}

/// Coefficients and their terms as a sum, such as "−5.309 + 0.1109 x". The constant's term is empty.
pub fn sum_of_terms<T: AsRef<str>>(terms: impl IntoIterator<Item = (f64, T)>) -> String {
    let mut text = String::new();
    for (coefficient, term) in terms {
        text += match (text.is_empty(), coefficient < 0.0) {
            (true, true) => "−",
            (true, false) => "",
            (false, true) => " − ",
            (false, false) => " + ",
        };
        // Three decimals, as textbooks print coefficients, unless that would leave fewer than three digits.
        let size = significant(coefficient.abs(), if coefficient.abs() < 1.0 { 3 } else { 4 });
        // A no-break space keeps a coefficient on the line of its term.
        text += format!("{size}\u{a0}{}", term.as_ref()).trim_end();
    }
    text
}

pub fn superscript(n: i32) -> String {
    let raised = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    n.to_string().chars().map(|c| c.to_digit(10).map_or('⁻', |digit| raised[digit as usize])).collect()
}

fn scientific(value: f64, digits: usize) -> String {
    let text = format!("{value:.*e}", digits.saturating_sub(1));
    let Some((mantissa, exponent)) = text.split_once('e') else {
        return signed(text.replace("inf", "∞"));
    };
    let power = superscript(exponent.parse().unwrap_or_default());
    match without_trailing_zeros(mantissa) {
        "1" => format!("10{power}"),
        "-1" => format!("−10{power}"),
        mantissa => signed(format!("{mantissa}×10{power}")),
    }
}

fn trimmed(value: f64, decimals: usize) -> String {
    signed(without_trailing_zeros(&format!("{value:.decimals$}")).into())
}

fn without_trailing_zeros(text: &str) -> &str {
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }
}

fn signed(text: String) -> String {
    text.strip_prefix('-').map(|size| format!("−{size}")).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_on_the_board() {
        assert_eq!(significant(-3.3000001, 3), "−3.3");
        assert_eq!(significant(2021.4, 3), "2021");
        assert_eq!(significant(1e12, 3), "10¹²");
        assert_eq!(significant(-2.54e-9, 2), "−2.5×10⁻⁹");
        assert_eq!(to_step(1_700_050_000.0, 50_000.0), "1700050000");
        assert_eq!(to_step(0.30000000000000004, 0.1), "0.3");
        assert_eq!(to_step(-1e-17, 0.1), "0");
        assert_eq!(count(20_000, "pass"), "20,000 passes");
        assert_eq!(sum_of_terms([(-5.30945, ""), (0.110921, "x")]), "−5.309 + 0.111\u{a0}x");
    }
}
