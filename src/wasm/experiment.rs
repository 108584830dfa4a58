//! `repeat`.

use super::{json, to_js};
use crate::experiment::{self, MAX_REPEATS};
use crate::input::Field;
use crate::scene::Scene;
use crate::task;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Runs")]
pub fn repeat(scene: &JsValue, count: &JsValue) -> Result<JsValue, JsError> {
    let scene = Scene::read(&json::read(scene)?)?;
    let count = Field::root("The count", &json::read(count)?).whole(1..=MAX_REPEATS)?;
    to_js(&task::finish(experiment::repeat(&scene, count))?)
}
