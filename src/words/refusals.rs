//! Why an edit is refused, in the words of the screen.

use crate::refusal::{Item, Obstacle, Refusal};
use engine::error::{Accepted, Cause};
use engine::format;
use std::fmt;

impl std::error::Error for Refusal {}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let error = match self {
            Refusal::Obstacle(obstacle) => return obstacle.fmt(formatter),
            Refusal::Invalid(error) => error,
        };
        formatter.write_str(match error.cause {
            Cause::OutOfRange => "A mean or a spread must stay within ±10¹⁵.",
            Cause::Unresolved => "A spread must be at least 10⁻¹⁵ of its mean, for the points to differ.",
            Cause::WeightlessMixture => "At least one part of a density must have a weight above 0.",
            Cause::Underflow => {
                "A part would lie too far from the boundary for so large a w. Bring it nearer, or lower w."
            }
            Cause::Invalid(Accepted::TextUpTo(most), _) => {
                return write!(formatter, "{} can have at most {most} characters.", error.field);
            }
            // The others name a control, where a scene's author would get a path.
            _ => return error.fmt(formatter),
        })
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (bound, count, item) = match *self {
            Obstacle::Missing => return formatter.write_str("That is no longer in the figure."),
            Obstacle::Locked => return formatter.write_str("This is locked in this figure."),
            Obstacle::AtMost(most, item) => ("has at most", most, item),
            Obstacle::AtLeast(least, item) => ("needs at least", least, item),
        };
        let (owner, noun) = match item {
            Item::Fit => ("A figure", "fit"),
            Item::Kernel => ("A fit", "kernel"),
            Item::AddedPoint => ("A figure", "added point"),
            Item::Class => ("A world", "class"),
            Item::Component => ("A density", "part"),
        };
        write!(formatter, "{owner} {bound} {}.", format::count(count, noun))
    }
}
