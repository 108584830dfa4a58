//! A method with a value for each of its settings, checked once.

use super::{
    ADJUST, CALIBRATE, Calibration, Kind, MAX_LAYERS, MAX_UNITS, Method, PASSES, Provider, Setting, Value, defaults,
};
use crate::data::{Extent, Point};
use crate::error::Result;
use crate::input::Field;
use crate::json::Json;
use crate::words;
use crate::world::Detail;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::fmt;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const WRAPPERS: &str = r#"/** What can be done to the outputs of any method. */
export type Wrappers = { calibrate?: boolean | "isotonic" | "temperature"; adjust?: boolean };"#;

/// A method, and a valid value for each of its settings.
#[derive(Clone)]
pub struct Settings {
    pub method: &'static Method,
    /// Any method's outputs may be recalibrated, and then corrected from the training priors to the world's.
    pub calibrate: Calibration,
    pub adjust: bool,
    /// No part of a scene. The figure lends one to each run of an external fit.
    pub provider: Option<Provider>,
    features: usize,
    values: Vec<Value>,
}

impl Settings {
    /// As the method declares them.
    pub fn defaults(method: &'static Method, features: usize) -> Self {
        let mut settings = Settings {
            method,
            calibrate: method.calibration,
            adjust: false,
            provider: None,
            features,
            values: Vec::new(),
        };
        method.settings.iter().for_each(|setting| settings.values.push(setting.kind.default(&settings)));
        settings
    }

    /// The defaults for points of that extent.
    pub fn suited(method: &'static Method, extent: &Extent) -> Self {
        let declared = Self::defaults(method, extent.spans.len());
        if defaults::is_like_lecture(extent) { declared } else { declared.scaled_to(extent) }
    }

    /// Reads a method's settings. The points' `extent` is asked for only if a width or the centers are left out.
    pub fn read(
        method: &'static Method,
        field: Field,
        features: usize,
        extent: impl FnOnce() -> Extent,
    ) -> Result<Self> {
        let own_fields = method.settings.iter().map(|setting| setting.name);
        field.has_only(
            &["method"]
                .into_iter()
                .chain(own_fields)
                .chain(["calibrate", "adjust", "name", "visible"])
                .collect::<Vec<_>>(),
        )?;

        let lacks_scale = method.settings.iter().any(|own| own.kind.has_scale() && !field.get(own.name).is_given());
        let suited = lacks_scale.then(|| Self::suited(method, &extent()));
        let adjust = field.get("adjust").or(false, Field::flag)?;
        let calibrate = field.get("calibrate").or(method.calibration, Calibration::read)?;
        let mut settings = Settings { method, calibrate, adjust, provider: None, features, values: Vec::new() };
        for setting @ Setting { name, kind, .. } in method.settings {
            let given = field.get(name);
            settings.values.push(match &suited {
                _ if given.is_given() => kind.read(given, &settings)?,
                Some(suited) if kind.has_scale() => suited.value(setting).clone(),
                _ => kind.default(&settings),
            });
        }
        Ok(settings)
    }

    /// Sets what one control stands for: a setting, or its `index`th axis or layer. A refusal names the control.
    pub fn edit(&mut self, name: &str, index: usize, to: &Json) -> Result<()> {
        if name == CALIBRATE.name {
            self.calibrate = Calibration::read(Field::root(CALIBRATE.label, to))?;
        }
        if name == ADJUST.name {
            self.adjust = Field::root(ADJUST.label, to).flag()?;
        }
        let Some(place) = self.method.settings.iter().position(|setting| setting.name == name) else { return Ok(()) };
        let Setting { label, kind, .. } = self.method.settings[place];
        let field = Field::root(label, to);
        self.values[place] = match self.values[place].clone() {
            // A layer of no units is no layer, and ends the network there.
            Value::Layers(mut widths) => {
                match field.whole(0..=MAX_UNITS)? {
                    0 => widths.truncate(index),
                    width if index < widths.len() => widths[index] = width,
                    width => widths.push(width),
                }
                widths.truncate(MAX_LAYERS);
                Value::Layers(widths)
            }
            Value::Point(mut pair) if index < pair.len() => {
                let Value::Number(number) = kind.read(field, self)? else { return Ok(()) };
                pair[index] = number;
                Value::Point(pair)
            }
            _ => kind.read(field, self)?,
        };
        // A new choice gives the choices that depend on it their defaults.
        for later in place + 1..self.values.len() {
            let follower = &self.method.settings[later].kind;
            if matches!((kind, follower), (Kind::Choice { .. }, Kind::Choice { open: Some(_), .. })) {
                self.values[later] = follower.default(self);
            }
        }
        Ok(())
    }

    pub fn features(&self) -> usize {
        self.features
    }

    pub fn title(&self) -> String {
        let mut title = (self.method.title)(self);
        if ![Calibration::None, self.method.calibration].contains(&self.calibrate) {
            title = words::calibrated(&title, self.calibrate.name());
        }
        if self.adjust { words::adjusted(&title) } else { title }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, &Value)> {
        self.method.settings.iter().copied().zip(&self.values)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&'static Setting, &mut Value)> {
        self.method.settings.iter().copied().zip(&mut self.values)
    }

    pub fn value(&self, wanted: &Setting) -> &Value {
        self.iter().find(|(setting, _)| setting.name == wanted.name).map_or(&Value::Unset, |(_, value)| value)
    }

    pub fn with(mut self, wanted: &Setting, to: Value) -> Self {
        if let Some((_, value)) = self.iter_mut().find(|(setting, _)| setting.name == wanted.name) {
            *value = to;
        }
        self
    }

    /// Each of these readers is for settings of its own kind, and gives a blank for any other.
    pub fn whole(&self, setting: &Setting) -> usize {
        if let Value::Whole(whole) = *self.value(setting) { whole } else { 0 }
    }

    pub fn limit(&self, setting: &Setting) -> usize {
        if let Value::Whole(limit) = *self.value(setting) { limit } else { usize::MAX }
    }

    pub fn number(&self, setting: &Setting) -> f64 {
        if let Value::Number(number) = *self.value(setting) { number } else { 0.0 }
    }

    /// A length or a position, along each axis.
    pub fn point(&self, setting: &Setting) -> Point {
        if let Value::Point(point) = *self.value(setting) {
            point
        } else {
            Point::splat(self.features, self.number(setting))
        }
    }

    pub fn flag(&self, setting: &Setting) -> bool {
        *self.value(setting) == Value::Flag(true)
    }

    pub fn choice(&self, setting: &Setting) -> &'static str {
        if let Value::Choice(choice) = *self.value(setting) { choice } else { "" }
    }

    pub fn layers(&self, setting: &Setting) -> &[usize] {
        if let Value::Layers(layers) = self.value(setting) { layers } else { &[] }
    }

    /// The kernel centers that the user places, if this method has any.
    pub fn centers(&self) -> Option<&Vec<Point>> {
        self.values.iter().find_map(|value| if let Value::Points(centers) = value { Some(centers) } else { None })
    }

    pub fn centers_mut(&mut self) -> Option<&mut Vec<Point>> {
        self.values.iter_mut().find_map(|value| if let Value::Points(centers) = value { Some(centers) } else { None })
    }

    /// The limit on passes over the data, or infinity.
    pub fn passes(&self) -> f64 {
        if let Value::Whole(passes) = *self.value(&PASSES) { passes as f64 } else { f64::INFINITY }
    }

    pub fn differs_only_in_passes(&self, other: &Self) -> bool {
        let same = |((setting, own), other): ((&Setting, &Value), &Value)| own == other || setting.name == PASSES.name;
        self.wrapped() == other.wrapped() && self.iter().zip(&other.values).all(same)
    }

    /// The method, and what is wrapped around it.
    fn wrapped(&self) -> (&'static str, Calibration, bool) {
        (self.method.name, self.calibrate, self.adjust)
    }

    pub fn detail(&self) -> Detail {
        (self.method.detail)(self)
    }

    /// The bins or the kernels that a width and an origin among the settings imply.
    pub(super) fn declared_detail(&self) -> Detail {
        let find =
            |is: fn(&Kind) -> bool| self.method.settings.iter().find(|own| is(&own.kind)).map(|own| self.point(own));
        match (find(|kind| matches!(kind, Kind::Length { .. })), find(|kind| matches!(kind, Kind::Position { .. }))) {
            (Some(width), Some(origin)) => Detail::Bins { origin, width },
            (Some(sigma), None) => Detail::Kernels { sigma },
            (None, _) => Detail::Smooth,
        }
    }

    pub(super) fn without_regularisers(&self) -> Self {
        let mut settings = self.clone();
        let regularisers = settings.iter_mut().filter(|(setting, _)| matches!(setting.kind, Kind::Regulariser { .. }));
        regularisers.for_each(|(_, value)| *value = Value::Number(0.0));
        settings
    }
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.wrapped() == other.wrapped() && self.values == other.values
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {:?}", self.method.name, self.values)
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("method", self.method.name)?;
        self.iter().try_for_each(|(setting, value)| map.serialize_entry(setting.name, value))?;
        if [self.calibrate, self.method.calibration] != [Calibration::None; 2] {
            map.serialize_entry("calibrate", &self.calibrate)?;
        }
        if self.adjust {
            map.serialize_entry("adjust", &true)?;
        }
        map.end()
    }
}
