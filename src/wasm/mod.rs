//! The JavaScript boundary, and nothing else. Scenes and settings come in as JSON, and points as typed arrays.

mod api;
mod types;

use serde::Serialize;
use wasm_bindgen::prelude::*;

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
