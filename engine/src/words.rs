//! What the engine says. A method's own labels and notices are in its file.

use crate::error::{Accepted, Cause, Error};
use crate::format::{self, grouped};
use crate::json::Json;
use std::fmt;

pub const NO_DATA: &str = "There are no points to learn from. Raise the sample size, or add some.";
pub const ONE_CLASS: &str =
    "Every point is of one class, so the fit cannot learn where any other lies. Add points of another.";

pub const TOO_FEW_TO_HOLD_OUT: &str = "There are too few points to hold any out, so the probabilities come from the \
                                       training points and may be too bold. Add more points.";
pub const FLAT_CALIBRATION: &str =
    "On held-out points the fit did not tell a class from the rest, so its probability is flat. Try other settings.";

pub const NO_PROVIDER: &str =
    "This fit is someone’s own classifier, and its code is not here. Open it in the page or notebook that provides it.";

pub fn class_name(class: usize) -> String {
    format!("class {class}")
}

pub fn feature_name(axis: usize, features: usize) -> &'static str {
    if features == 1 { "x" } else { ["x₁", "x₂"][axis] }
}

pub fn calibrated(title: &str, map: &str) -> String {
    format!("{title} + {map}")
}

pub fn adjusted(title: &str) -> String {
    format!("{title}, corrected")
}

pub fn empty_classes(classes: &[usize]) -> String {
    let numbers: Vec<_> = classes.iter().map(usize::to_string).collect();
    match &numbers[..] {
        [only] => format!("Class {only} has no points, so the fit never chooses it. Add some, or raise its prior."),
        _ => format!(
            "Classes {} have no points, so the fit never chooses them. Add some, or raise their priors.",
            numbers.join(" and ")
        ),
    }
}

pub fn stopped(passes: usize) -> String {
    format!("Stopped after {} over the data, before the end of training.", format::count(passes, "pass"))
}

pub fn too_fine(most_nodes: usize) -> String {
    format!(
        "On infinite data so small a width would take a grid of more than {} points, so this shows only each \
         class’s share. Widen it, or use a sample.",
        grouped(most_nodes)
    )
}

pub fn undetermined(fitted: usize, terms: usize) -> String {
    format!(
        "The points can settle only {fitted} of the {terms} coefficients, so the others are left at 0. \
         Add points in new places, or lower the degree."
    )
}

impl std::error::Error for Error {}

/// For the author of a scene or a program.
impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let field = &self.field;
        formatter.write_str(&match &self.cause {
            Cause::Invalid(wanted, None) => format!("{field} is missing. It must be {}.", accepted(wanted)),
            Cause::Invalid(wanted, Some(value)) => {
                format!("{field} must be {}, not {}.", accepted(wanted), given(value))
            }
            Cause::UnknownField { name, known } => {
                format!("{field} has no field {}. Its fields are {}.", quoted(name), known.join(", "))
            }
            Cause::TooDeep { levels } => format!("{field} is nested more than {levels} levels deep."),
            Cause::TooLarge => {
                format!("{field} is too large: a scene holds at most 100,000 points of data and 1,000 added points.")
            }
            Cause::NoPoints => format!("{field} is empty. It must have at least 1 point."),
            Cause::WeightlessPoints => {
                format!("Every {field} is 0, so there are no points to fit. At least one must be positive.")
            }
            Cause::LengthsDiffer { of_x, own } => {
                format!("x and {field} must have the same length, not {of_x} and {own}.")
            }
            Cause::WrongFeatures { expected: 1 } => {
                format!("{field} must hold numbers, as there is one feature, not pairs.")
            }
            Cause::WrongFeatures { .. } => {
                format!("{field} must hold pairs [x1, x2], as there are two features, not numbers.")
            }
            Cause::NotFinite { class, at } => {
                let place: Vec<_> = at.iter().map(|&x| format::significant(x, 6)).collect();
                format!("{field} for class {class} at x = ({}) is not a finite number.", place.join(", "))
            }
            Cause::External => format!("{field} cannot train an external fit, as it has only the fit’s name."),
            Cause::NoTruth => format!("{field} needs the exact posterior, and this scene has only data."),
            Cause::SeveralSources => format!("{field} may have only one of classes, pair and data."),
            Cause::NoWorld => {
                format!("{field} needs a known world to draw samples from, and this scene has only data.")
            }
            Cause::NoPrior => format!("{field} must have a prior above 0 among them."),
            Cause::WeightlessMixture => format!("{field} must have a weight above 0 among its parts."),
            Cause::OutOfRange => format!("{field} must have its mean and its spread within ±10¹⁵."),
            Cause::Unresolved => format!("{field} must be at least 10⁻¹⁵ of its mean, for the points to differ."),
            Cause::Underflow => {
                format!("{field} has a part too far from its boundary for so large a w or w₀. Bring it nearer, or make those smaller.")
            }
            Cause::BackwardAxis => format!("{field} must run from a lower number to a higher one."),
            Cause::BackwardKnot => {
                format!("{field} must be an x beyond the one before, and a probability from 0 to 1.")
            }
        })
    }
}

fn accepted(accepted: &Accepted) -> String {
    let number = |value: &f64| format::significant(*value, 6);
    match accepted {
        Accepted::Number(range) => format!("a number from {} to {}", number(range.start()), number(range.end())),
        Accepted::Whole(range) => format!("a whole number from {} to {}", range.start(), grouped(*range.end())),
        Accepted::ClassBelow(classes) => format!("a class number from 0 to {}", classes - 1),
        Accepted::Flag => "true or false".into(),
        Accepted::Calibration => "true, false, \"isotonic\" or \"temperature\"".into(),
        Accepted::TextUpTo(most) => format!("text of at most {most} characters"),
        Accepted::OneOf(options) => format!("one of {}", options.join(", ")),
        Accepted::List(length) => match (*length.start(), grouped(*length.end())) {
            (least, most) if least == *length.end() => format!("a list of {most}"),
            (0, most) => format!("a list of at most {most}"),
            (least, most) => format!("a list of {least} to {most}"),
        },
        Accepted::Pair => "a pair of numbers, as there are two features".into(),
        Accepted::Object => "an object".into(),
        Accepted::SizeUpTo(most) => format!("a whole number from 0 to {}, or \"infinite\"", grouped(*most)),
        Accepted::Version(newest) => format!("{newest}, the newest that this release of Posterior Lab opens"),
        Accepted::NoSelection => "null, as there are no fits".into(),
        Accepted::NoCorrelation => "0, as there is one feature".into(),
    }
}

fn given(value: &Json) -> String {
    match value {
        Json::List(items) => format!("a list of {}", grouped(items.len())),
        Json::Object(_) => "an object".into(),
        Json::Text(text) => quoted(text),
        Json::Number(number) => format::significant(*number, 12),
        Json::Flag(flag) => flag.to_string(),
        Json::Null => "null".into(),
    }
}

fn quoted(text: &str) -> String {
    text.char_indices().nth(40).map_or(format!("\"{text}\""), |(end, _)| format!("\"{}…\"", &text[..end]))
}
