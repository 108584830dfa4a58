//! What the scripts must know before, or without, loading the core. The build writes it to `www/generated`.

use super::to_js;
use crate::interaction::presets;
use crate::results::{STYLES, diagram};
use engine::data::{MAX_CLASSES, MAX_COORDINATE};
use engine::fit::{Calibration, FOLDS, Idea, Kind, Method};
use engine::methods::{EXTERNAL, METHODS};
use engine::scene::{MAX_CAPTION, MAX_FITS, MAX_NAME, MAX_SAMPLE};
use wasm_bindgen::prelude::*;

/// Each constant's name and value.
#[wasm_bindgen]
pub fn constants() -> Result<JsValue, JsError> {
    // Each entry of "Add a fit".
    let mut methods = Vec::new();
    for method in METHODS {
        methods.push((method.name, method.label, method.explanation, method.idea, None));
        let variants = method.variants.iter().enumerate();
        methods.extend(variants.map(|(i, own)| (method.name, own.label, own.explanation, method.idea, Some(i))));
    }
    // The recipe of a method that is calibrated by default takes `calibrate` too.
    let recipes = METHODS
        .iter()
        .filter_map(|method| Some((method.name, method.python.as_ref()?, method.calibration != Calibration::None)));
    // The simplest method that estimates probabilities. Its coefficients are what people look up in their own data.
    let for_own_data = METHODS.iter().find(|method| matches!(method.idea, Idea::Probabilities));
    to_js(&(
        ("MAX_SAMPLE", MAX_SAMPLE),
        ("MAX_CLASSES", MAX_CLASSES),
        ("MAX_COORDINATE", MAX_COORDINATE),
        ("MAX_FITS", MAX_FITS),
        ("STYLES", STYLES),
        ("TEST_SIZE", diagram::TEST_SIZE),
        ("FOLDS", FOLDS),
        ("MAX_NAME", MAX_NAME),
        ("MAX_CAPTION", MAX_CAPTION),
        ("METHODS", methods),
        ("METHOD_FOR_OWN_DATA", for_own_data.map(|method| method.name)),
        ("RECIPES", Vec::from_iter(recipes)),
        ("PRESETS", Vec::from_iter(presets::all().iter().map(|preset| (preset.group, preset.name)))),
    ))
}

/// The TypeScript type of each method's settings.
#[wasm_bindgen(js_name = methodType)]
pub fn method_type() -> String {
    let members: String = METHODS.iter().map(|method| member(method)).collect();
    format!("export type Method ={members}{};\n", member(&EXTERNAL))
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
        Kind::Passes | Kind::Limit { .. } => "number | null".into(),
    }
}
