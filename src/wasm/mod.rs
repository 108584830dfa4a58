//! The JavaScript boundary, and nothing else. Points cross it as typed arrays.

mod api;
mod canvas;
mod experiment;
mod json;
mod lab;
mod types;

use serde::Serialize;
use wasm_bindgen::prelude::*;

fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// As quick as the standard allocator, and 7 kB smaller.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
