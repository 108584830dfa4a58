//! Writes the JavaScript glue for a wasm file: `bindgen FILE FOLDER`.
//!
//! This builds in a fraction of the time that `wasm-bindgen-cli` takes to install,
//! and `Cargo.lock` keeps it in step with `wasm-bindgen`.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen FILE FOLDER".into());
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("core")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
