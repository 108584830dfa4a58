//! Why an edit is refused, in the words of the screen.

use crate::format;
use crate::lab::{Item, Obstacle};
use crate::scene::Flaw;

pub fn obstacle(obstacle: Obstacle) -> String {
    let noun = |item| match item {
        Item::Fit => ("A figure", "fit"),
        Item::Kernel => ("A fit", "kernel"),
        Item::AddedPoint => ("A figure", "added point"),
        Item::Class => ("A world", "class"),
        Item::Part => ("A density", "part"),
    };
    match obstacle {
        Obstacle::Missing => "That is no longer in the figure.".into(),
        Obstacle::Locked => "This is locked in this figure.".into(),
        Obstacle::AtMost(most, item) => format!("{} has at most {}.", noun(item).0, format::count(most, noun(item).1)),
        Obstacle::AtLeast(least, item) => {
            format!("{} needs at least {}.", noun(item).0, format::count(least, noun(item).1))
        }
    }
}

pub fn flaw(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::OutOfRange => "A mean or a spread must stay within ±10¹⁵.",
        Flaw::Unresolved => "A spread must be at least 10⁻¹⁵ of its mean, for the points to differ.",
        Flaw::Weightless => "At least one part of a density must have a weight above 0.",
        Flaw::Underflow => "A part would lie too far from the boundary for so large a w. Bring it nearer, or lower w.",
    }
}
