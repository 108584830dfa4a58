//! The terms x₁ᵃ x₂ᵇ of a polynomial, and how to write one down.

use crate::{format, words};

/// The powers of the two features.
pub type Powers = [usize; 2];

/// Every term up to a total degree: 1, x₁, x₂, x₁², x₁x₂, …
pub fn up_to(degree: usize, features: usize) -> Vec<Powers> {
    let mut terms = Vec::new();
    for total in 0..=degree {
        (0..=total * (features - 1)).for_each(|second| terms.push([total - second, second]));
    }
    terms
}

/// Where among `terms` the term with one power less along `axis` is.
pub fn lower(terms: &[Powers], mut powers: Powers, axis: usize) -> Option<usize> {
    powers[axis] = powers[axis].checked_sub(1)?;
    terms.iter().position(|&term| term == powers)
}

/// The axis along which a term is built from a lower one.
pub fn growing_axis(powers: Powers) -> usize {
    usize::from(powers[0] == 0)
}

/// The coefficients of a polynomial times (x − origin) along an axis.
pub fn times_offset(terms: &[Powers], coefficients: &[f64], axis: usize, origin: f64) -> Vec<f64> {
    let raised = |powers| lower(terms, powers, axis).map_or(0.0, |lower| coefficients[lower]);
    terms.iter().zip(coefficients).map(|(&powers, coefficient)| raised(powers) - origin * coefficient).collect()
}

/// Such as "0.25 + 0.251 x − 0.03 x²". Of more than six terms, the middle ones are left out.
pub fn text(terms: &[Powers], coefficients: &[f64], features: usize) -> String {
    let name = |powers: Powers| {
        let factor = |axis: usize| {
            let feature = words::feature_name(axis, features);
            match powers[axis] {
                0 => String::new(),
                1 => feature.into(),
                power => format!("{feature}{}", format::superscript(power as i32)),
            }
        };
        factor(0) + &factor(1)
    };
    let mut shown = Vec::new();
    for (i, &coefficient) in coefficients.iter().enumerate() {
        if i == 0 || coefficient != 0.0 {
            shown.push((coefficient, name(terms[i])));
        }
    }
    if shown.len() <= 6 {
        return format::sum_of_terms(shown);
    }
    let last = shown.split_off(shown.len() - 1);
    shown.truncate(4);
    let sign = if last[0].0 < 0.0 { "−" } else { "+" };
    let last = format::sum_of_terms(last);
    format!("{} + … {sign} {}", format::sum_of_terms(shown), last.trim_start_matches('−'))
}
