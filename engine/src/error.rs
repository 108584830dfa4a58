//! Why some input was refused. `words` puts it into a sentence for a scene's author.

use crate::json::Json;
use std::ops::RangeInclusive;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// A path such as `classes[0].density[1].sd`, or the label of a control.
    pub field: String,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    /// What the field accepts, and what it was given, if anything.
    Invalid(Accepted, Option<Json>),
    UnknownField {
        name: String,
        known: Vec<&'static str>,
    },
    TooDeep {
        levels: usize,
    },
    TooLarge,

    NoPoints,
    WeightlessPoints,
    LengthsDiffer {
        of_x: usize,
        own: usize,
    },
    WrongFeatures {
        expected: usize,
    },

    /// Of someone else's classifier.
    NotFinite {
        class: usize,
        at: Vec<f64>,
    },
    External,

    SeveralSources,
    NoWorld,
    NoTruth,
    NoPrior,
    WeightlessMixture,
    /// A mean or a spread is beyond the largest coordinate.
    OutOfRange,
    /// The doubles near a mean lie further apart than its spread.
    Unresolved,
    /// A class of an implicit pair has too small a weight for a double, so its posterior is not the one asked for.
    Underflow,
    BackwardAxis,
    BackwardKnot,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Accepted {
    Number(RangeInclusive<f64>),
    Whole(RangeInclusive<usize>),
    ClassBelow(usize),
    Flag,
    Calibration,
    TextUpTo(usize),
    OneOf(Vec<&'static str>),
    List(RangeInclusive<usize>),
    Pair,
    Object,
    SizeUpTo(usize),
    Version(usize),
    NoSelection,
    NoCorrelation,
}

impl Cause {
    pub fn of(self, field: impl Into<String>) -> Error {
        Error { field: field.into(), cause: self }
    }
}
