//! The TypeScript type of each method's settings, which the build writes to a file.

use crate::fit::{Kind, METHODS, Method};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_name = methodTypes)]
pub fn method_types() -> String {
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
