//! Writes the JavaScript glue for a wasm file: `bindgen FILE FOLDER`.
//!
//! This builds in a fraction of the time that `wasm-bindgen-cli` takes to install,
//! and `Cargo.lock` keeps it in step with `wasm-bindgen`.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

/// The standard library's functions that do nothing but panic.
const PANICS: [&str; 6] = [
    "core::panicking::",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen FILE FOLDER".into());
    };
    let mut output = Bindgen::new()
        .input_path(wasm)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    // A panic ends in a trap, and its message goes nowhere. Trapping at once lets wasm-opt drop what builds the messages.
    for function in output.wasm_mut().funcs.iter_mut() {
        if function.name.as_ref().is_some_and(|name| PANICS.iter().any(|part| name.contains(part))) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(output.emit(folder)?)
}
