//! Reads JSON that a user wrote. An error names the field, and what it accepts.

use crate::data::{MAX_COORDINATE, Point};
use crate::error::{Accepted, Cause, Error, Result};
use crate::json::Json;
use serde::de::DeserializeOwned;
use serde::de::value::StrDeserializer;
use std::fmt;
use std::ops::RangeInclusive;

/// A value, which may be absent, and the way to it from the root.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    value: Option<&'a Json>,
    parent: Option<&'a Field<'a>>,
    step: Step<'a>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> Field<'a> {
    pub fn root(name: &'a str, value: &'a Json) -> Self {
        Field { value: Some(value), parent: None, step: Step::Key(name) }
    }

    pub fn get(&'a self, key: &'a str) -> Self {
        let value = self.fields().and_then(|fields| fields.iter().find(|(name, _)| name == key));
        Field { value: value.map(|(_, value)| value), parent: Some(self), step: Step::Key(key) }
    }

    pub fn is_given(&self) -> bool {
        self.value.is_some()
    }

    /// A list's first item.
    pub fn first(&self) -> Field<'_> {
        let value = if let Some(Json::List(items)) = self.value { items.first() } else { None };
        Field { value, parent: Some(self), step: Step::Index(0) }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Some(Json::List(_)))
    }

    pub fn as_text(&self) -> Option<&'a str> {
        if let Json::Text(text) = self.value? { Some(text) } else { None }
    }

    /// Reads the field if it is there.
    pub fn or<T>(self, default: T, read: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        if self.is_given() { read(self) } else { Ok(default) }
    }

    /// Reads a field for which `null` means "none".
    pub fn nullable<T>(self, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        if matches!(self.value, None | Some(Json::Null)) { Ok(None) } else { read(self).map(Some) }
    }

    /// Checks that this is an object, if anything, with no keys but these.
    pub fn has_only(&self, keys: &[&'static str]) -> Result<()> {
        if !self.is_given() {
            return Ok(());
        }
        let fields = self.fields().ok_or_else(|| self.must_be(Accepted::Object))?;
        let Some((unknown, _)) = fields.iter().find(|(key, _)| !keys.contains(&key.as_str())) else { return Ok(()) };
        Err(self.refuse(Cause::UnknownField { name: unknown.clone(), known: keys.to_vec() }))
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<f64> {
        self.number_within(&range).ok_or_else(|| self.must_be(Accepted::Number(range)))
    }

    pub fn whole(self, range: RangeInclusive<usize>) -> Result<usize> {
        let number =
            self.number_within(&(*range.start() as f64..=*range.end() as f64)).filter(|number| number.fract() == 0.0);
        number.map(|number| number as usize).ok_or_else(|| self.must_be(Accepted::Whole(range)))
    }

    pub fn flag(self) -> Result<bool> {
        if let Some(&Json::Flag(flag)) = self.value { Ok(flag) } else { Err(self.must_be(Accepted::Flag)) }
    }

    pub fn text(self, max_characters: usize) -> Result<String> {
        let text = self.as_text().filter(|text| text.chars().count() <= max_characters);
        text.map(String::from).ok_or_else(|| self.must_be(Accepted::TextUpTo(max_characters)))
    }

    /// The index of the option that this names.
    pub fn one_of(self, options: &[&'static str]) -> Result<usize> {
        let index = options.iter().position(|&option| Some(option) == self.as_text());
        index.ok_or_else(|| self.must_be(Accepted::OneOf(options.to_vec())))
    }

    /// The variant that this names, of an enum without data.
    pub fn variant<T: DeserializeOwned>(self) -> Result<T> {
        T::deserialize(StrDeserializer::new(self.as_text().unwrap_or_default()))
            .map_err(|Variants(names)| self.must_be(Accepted::OneOf(names.to_vec())))
    }

    pub fn list<T>(self, length: RangeInclusive<usize>, mut read: impl FnMut(Field) -> Result<T>) -> Result<Vec<T>> {
        let items = match self.value {
            Some(Json::List(items)) if length.contains(&items.len()) => items.iter().enumerate(),
            _ => return Err(self.must_be(Accepted::List(length))),
        };
        items.map(|(i, item)| read(Field { value: Some(item), parent: Some(&self), step: Step::Index(i) })).collect()
    }

    pub fn point(self, features: usize) -> Result<Point> {
        self.coordinates(features, -MAX_COORDINATE..=MAX_COORDINATE)
    }

    /// A number on a line, and a pair in the plane.
    pub fn coordinates(self, features: usize, range: RangeInclusive<f64>) -> Result<Point> {
        match features {
            1 => Ok(Point::new(&[self.number(range)?])),
            _ if self.is_list() => Ok(Point::new(&self.list(2..=2, |item| item.number(range.clone()))?)),
            _ => Err(self.must_be(Accepted::Pair)),
        }
    }

    pub fn must_be(&self, accepted: Accepted) -> Error {
        self.refuse(Cause::Invalid(accepted, self.value.cloned()))
    }

    pub fn refuse(&self, cause: Cause) -> Error {
        cause.of(self.path())
    }

    fn fields(&self) -> Option<&'a [(String, Json)]> {
        if let Json::Object(fields) = self.value? { Some(fields) } else { None }
    }

    fn number_within(&self, range: &RangeInclusive<f64>) -> Option<f64> {
        let Json::Number(number) = self.value? else { return None };
        // Adding 0 turns −0 into 0, which JavaScript's JSON would do on the way to a link.
        range.contains(number).then_some(number + 0.0)
    }

    /// Such as `classes[0].density[1].sd`. The root is named only when it is the field itself.
    fn path(&self) -> String {
        let above = self.parent.filter(|parent| parent.parent.is_some()).map(Field::path);
        match (above, self.step) {
            (None, Step::Key(key)) => key.into(),
            (Some(above), Step::Key(key)) => format!("{above}.{key}"),
            (above, Step::Index(i)) => format!("{}[{i}]", above.unwrap_or_default()),
        }
    }
}

/// A number from a field of the screen, which `name` stands for in a refusal.
pub fn number(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<f64> {
    Field::root(name, &Json::Number(value)).number(range)
}

pub fn whole(name: &str, value: f64, range: RangeInclusive<usize>) -> Result<usize> {
    Field::root(name, &Json::Number(value)).whole(range)
}

/// Catches the list of names that serde offers when it meets an unknown variant.
#[derive(Debug)]
struct Variants(&'static [&'static str]);

impl fmt::Display for Variants {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join(", "))
    }
}

impl std::error::Error for Variants {}

impl serde::de::Error for Variants {
    fn custom<T>(_: T) -> Self {
        Variants(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Variants(expected)
    }
}
