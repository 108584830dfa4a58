//! JavaScript values as [`Json`].

use crate::input::{Error, Result};
use crate::json::Json;
use js_sys::{Array, ArrayBuffer, Object};
use wasm_bindgen::prelude::*;

/// The deepest scene has 6 levels, and the largest about 410,000 values. The limits also end any cycle.
const MAX_DEPTH: usize = 12;
const MAX_VALUES: usize = 1_000_000;

pub fn read(value: &JsValue) -> Result<Json> {
    convert(value, 0, &mut 0)
}

fn convert(value: &JsValue, depth: usize, count: &mut usize) -> Result<Json> {
    if let Some(number) = value.as_f64() {
        return Ok(Json::Number(number));
    }
    if depth > MAX_DEPTH {
        return Err(Error(format!("The input is nested more than {MAX_DEPTH} levels deep.")));
    }
    if !value.is_object() {
        return Ok(value.as_bool().map(Json::Flag).or(value.as_string().map(Json::Text)).unwrap_or(Json::Null));
    }
    let is_list = Array::is_array(value) || ArrayBuffer::is_view(value);
    // Array's `length` and `get` are plain property reads, which suit a typed array too.
    let items = if is_list { value.clone().unchecked_into() } else { Object::entries(value.unchecked_ref::<Object>()) };
    *count = count.saturating_add(items.length() as usize);
    if *count > MAX_VALUES {
        return Err(Error(
            "The input is too large: a scene holds at most 100,000 points of data and 1,000 added points.".into(),
        ));
    }
    if is_list {
        return items.iter().map(|item| convert(&item, depth + 1, count)).collect::<Result<_>>().map(Json::List);
    }
    let mut fields = Vec::new();
    for entry in items.iter().map(Array::unchecked_from_js).filter(|entry: &Array| !entry.get(1).is_undefined()) {
        fields.push((entry.get(0).as_string().unwrap_or_default(), convert(&entry.get(1), depth + 1, count)?));
    }
    Ok(Json::Object(fields))
}
