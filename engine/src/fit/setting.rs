//! How a method declares a setting: its kind, with the default and the values that it takes.

use super::{Calibration, Settings};
use crate::data::{MAX_COORDINATE, MIN_LENGTH, Point, Points};
use crate::error::Result;
use crate::input::Field;
use serde::Serialize;
use std::ops::RangeInclusive;

pub const MAX_CENTERS: usize = 64;
pub const MAX_LAYERS: usize = 2;
pub const MAX_UNITS: usize = 32;
pub const MAX_PASSES: usize = 100_000;
pub const MAX_LIMIT: usize = 1000;
pub const POSITIVE: RangeInclusive<f64> = 1e-12..=1e12;

/// Every iterative method lists this. [`Run`](super::Run) applies it, so the method need not read it.
pub const PASSES: Setting = Setting::new("passes", "Passes", Kind::Passes);

/// The race tries several values of this for each method that has it.
pub const RATE: Setting =
    Setting::new("rate", "Learning rate", Kind::Positive { default: 0.02, slider: [0.001, 100.0] });

/// Every fit has these two, and no method lists them.
pub const CALIBRATE: Setting =
    Setting::new("calibrate", "Calibrate", Kind::Choice { options: &Calibration::NAMES, open: None });
pub const ADJUST: Setting = Setting::new("adjust", "Correct to the world’s priors", Kind::Flag { default: false });

pub struct Setting {
    pub name: &'static str,
    pub label: &'static str,
    pub kind: Kind,
    /// Whether it has any effect, given the others. If not, its control is hidden.
    pub applies: fn(&Settings) -> bool,
}

impl Setting {
    pub const fn new(name: &'static str, label: &'static str, kind: Kind) -> Self {
        Setting { name, label, kind, applies: |_| true }
    }
}

pub enum Kind {
    /// `most` is for one feature and for two.
    Whole {
        default: usize,
        least: usize,
        most: [usize; 2],
    },
    /// A whole number from 1 to [`MAX_LIMIT`], or null for no limit.
    Limit {
        default: Option<usize>,
    },
    /// A positive number, on a logarithmic slider.
    Positive {
        default: f64,
        slider: [f64; 2],
    },
    /// A penalty on the weights, or 0 for none. Infinite data outweighs any, so there it is 0.
    /// The default is for one feature and for two.
    Regulariser {
        default: [f64; 2],
    },
    /// A width along x. In the plane it may be a pair, for features of different scales.
    /// The grid of infinite data is made fine enough for kernels of this width or, with a `Position`, for such bins.
    Length {
        default: f64,
    },
    /// A place along x. In the plane it may be a pair.
    Position {
        default: f64,
    },
    Flag {
        default: bool,
    },
    /// Which options are open may depend on the settings declared before. The first open one is the default.
    Choice {
        options: &'static [&'static str],
        open: Option<fn(&Settings) -> &'static [&'static str]>,
    },
    Centers,
    /// The widths of hidden layers.
    Layers {
        default: &'static [usize],
    },
    Seed,
    Passes,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    Whole(usize),
    Number(f64),
    Point(Point),
    Flag(bool),
    Choice(&'static str),
    Points(Vec<Point>),
    Layers(Vec<usize>),
    Unset,
}

impl Kind {
    pub(super) fn default(&self, earlier: &Settings) -> Value {
        match *self {
            Kind::Whole { default, .. } => Value::Whole(default),
            Kind::Limit { default } => default.map_or(Value::Unset, Value::Whole),
            Kind::Positive { default, .. } => Value::Number(default),
            Kind::Regulariser { default } => Value::Number(default[earlier.features() - 1]),
            Kind::Length { default } | Kind::Position { default } => Value::Number(default),
            Kind::Flag { default } => Value::Flag(default),
            Kind::Choice { .. } => Value::Choice(self.open_options(earlier)[0]),
            Kind::Centers => Value::Points(default_centers(earlier.features())),
            Kind::Layers { default } => Value::Layers(default.to_vec()),
            Kind::Seed => Value::Whole(1),
            Kind::Passes => Value::Unset,
        }
    }

    pub(super) fn read(&self, field: Field, earlier: &Settings) -> Result<Value> {
        let features = earlier.features();
        let number_or_pair = |least: f64| match field.is_list() {
            true => field.coordinates(features, least..=MAX_COORDINATE).map(Value::Point),
            false => field.number(least..=MAX_COORDINATE).map(Value::Number),
        };
        Ok(match *self {
            Kind::Whole { least, most, .. } => Value::Whole(field.whole(least..=most[features - 1])?),
            Kind::Limit { .. } => {
                field.nullable(|field| field.whole(1..=MAX_LIMIT))?.map_or(Value::Unset, Value::Whole)
            }
            Kind::Positive { .. } => Value::Number(field.number(POSITIVE)?),
            Kind::Regulariser { .. } => Value::Number(field.number(0.0..=1e15)?),
            Kind::Length { .. } => number_or_pair(MIN_LENGTH)?,
            Kind::Position { .. } => number_or_pair(-MAX_COORDINATE)?,
            Kind::Flag { .. } => Value::Flag(field.flag()?),
            Kind::Choice { .. } => {
                let options = self.open_options(earlier);
                Value::Choice(options[field.one_of(options)?])
            }
            Kind::Centers => Value::Points(field.list(1..=MAX_CENTERS, |center| center.point(features))?),
            Kind::Layers { .. } => Value::Layers(field.list(0..=MAX_LAYERS, |width| width.whole(1..=MAX_UNITS))?),
            Kind::Seed => Value::Whole(field.whole(0..=u32::MAX as usize)?),
            Kind::Passes => field.nullable(|field| field.whole(0..=MAX_PASSES))?.map_or(Value::Unset, Value::Whole),
        })
    }

    pub fn open_options(&self, earlier: &Settings) -> &'static [&'static str] {
        match *self {
            Kind::Choice { options, open } => open.map_or(options, |open| open(earlier)),
            _ => &[],
        }
    }
}

/// The lecture's eleven on −2…3, and in the plane a grid of 8 × 8 over the same range.
fn default_centers(features: usize) -> Vec<Point> {
    Points::grid(&[[-2.0, 3.0]; 2][..features], if features == 1 { 11 } else { 8 }).iter().collect()
}
