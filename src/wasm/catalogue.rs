//! What the scripts must know before, or without, loading the core. The build writes it to `www/generated`.

use super::to_js;
use crate::interaction::presets;
use engine::data::{MAX_CLASSES, MAX_COORDINATE};
use engine::fit::{Idea, Kind, Method};
use engine::methods::METHODS;
use engine::scene::{MAX_FITS, MAX_NAME, MAX_SAMPLE};
use wasm_bindgen::prelude::*;

/// Each constant's name and value.
#[wasm_bindgen]
pub fn constants() -> Result<JsValue, JsError> {
    let methods = METHODS.iter().map(|method| (method.name, method.label, method.explanation, method.idea));
    let recipes = METHODS.iter().filter_map(|method| Some((method.name, method.python.as_ref()?)));
    // The simplest method that estimates probabilities. Its coefficients are what people look up in their own data.
    let for_own_data = METHODS.iter().find(|method| matches!(method.idea, Idea::Probabilities));
    to_js(&(
        ("MAX_SAMPLE", MAX_SAMPLE),
        ("MAX_CLASSES", MAX_CLASSES),
        ("MAX_COORDINATE", MAX_COORDINATE),
        ("MAX_FITS", MAX_FITS),
        ("MAX_NAME", MAX_NAME),
        ("METHODS", Vec::from_iter(methods)),
        ("METHOD_FOR_OWN_DATA", for_own_data.map(|method| method.name)),
        ("RECIPES", Vec::from_iter(recipes)),
        ("PRESETS", Vec::from_iter(presets::all().iter().map(|preset| (preset.group, preset.name)))),
    ))
}

/// The TypeScript type of each method's settings.
#[wasm_bindgen(js_name = methodType)]
pub fn method_type() -> String {
    format!("export type Method ={};\n", METHODS.iter().map(|method| member(method)).collect::<String>())
}

fn member(method: &Method) -> String {
    let fields = method.settings.iter().map(|setting| format!("; {}?: {}", setting.name, type_of(&setting.kind)));
    format!("\n  /** {} */\n  | {{ method: \"{}\"{} }}", method.explanation, method.name, fields.collect::<String>())
}

fn type_of(kind: &Kind) -> String {
    match kind {
        Kind::Whole { .. } | Kind::Positive { .. } | Kind::Regulariser { .. } | Kind::Seed => "number".into(),
        Kind::Length { .. } | Kind::Position { .. } => "number | [number, number]".into(),
        Kind::Flag { .. } => "boolean".into(),
        Kind::Choice { options, .. } => format!("\"{}\"", options.join("\" | \"")),
        Kind::Centers => "number[] | [number, number][]".into(),
        Kind::Layers { .. } => "number[]".into(),
        Kind::Passes => "number | null".into(),
    }
}
