//! The JavaScript boundary, and nothing else. Points cross it as typed arrays.

mod api;
mod canvas;
mod catalogue;
mod json;
mod lab;

use engine::error::Result;
use engine::scene::Scene;
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A panic is a bug. Without this, all that JavaScript would hear of it is "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn to_js(value: &impl Serialize) -> std::result::Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

fn read_scene(scene: &JsValue) -> Result<Scene> {
    Scene::read(&json::read(scene)?)
}

/// Quicker than the standard allocator, and 7 kB smaller.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
