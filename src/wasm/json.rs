//! JavaScript values as [`Json`].

use engine::error::{Cause, Result};
use engine::json::Json;
use js_sys::{Array, ArrayBuffer, JsString, Object};
use wasm_bindgen::prelude::*;

/// The deepest scene has 6 levels, and the largest about 410,000 values and characters. The limits also end any cycle.
const MAX_DEPTH: usize = 12;
const MAX_VALUES: usize = 1_000_000;

/// Longer text is cut before it is copied. It is still too long for any field, which then names itself in its refusal.
const MAX_TEXT: u32 = 10_000;

pub fn read(value: &JsValue) -> Result<Json> {
    convert(value, 0, &mut 0)
}

fn convert(value: &JsValue, depth: usize, count: &mut usize) -> Result<Json> {
    if let Some(number) = value.as_f64() {
        return Ok(Json::Number(number));
    }
    if depth > MAX_DEPTH {
        return Err(Cause::TooDeep { levels: MAX_DEPTH }.of("The input"));
    }
    if value.is_string() {
        return text(value.clone(), count).map(Json::Text);
    }
    if !value.is_object() {
        return Ok(value.as_bool().map_or(Json::Null, Json::Flag));
    }
    let is_list = Array::is_array(value) || ArrayBuffer::is_view(value);
    // Array's `length` and `get` are plain property reads, which suit a typed array too.
    let items = if is_list { value.clone().unchecked_into() } else { Object::entries(value.unchecked_ref::<Object>()) };
    add(count, items.length())?;
    if is_list {
        return items.iter().map(|item| convert(&item, depth + 1, count)).collect::<Result<_>>().map(Json::List);
    }
    let mut fields = Vec::new();
    for entry in items.iter().map(Array::unchecked_from_js).filter(|entry: &Array| !entry.get(1).is_undefined()) {
        fields.push((text(entry.get(0), count)?, convert(&entry.get(1), depth + 1, count)?));
    }
    Ok(Json::Object(fields))
}

fn text(value: JsValue, count: &mut usize) -> Result<String> {
    let whole: JsString = value.unchecked_into();
    let length = whole.length();
    add(count, length.min(MAX_TEXT))?;
    Ok(if length > MAX_TEXT { whole.slice(0, MAX_TEXT) } else { whole }.as_string().unwrap_or_default())
}

fn add(count: &mut usize, more: u32) -> Result<()> {
    *count = count.saturating_add(more as usize);
    if *count > MAX_VALUES { Err(Cause::TooLarge.of("The input")) } else { Ok(()) }
}
