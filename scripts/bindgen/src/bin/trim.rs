//! Cuts from a wasm file what one script never calls, for wasm-opt to clear away: `trim FILE TRIMMED NAME…`.
//!
//! An export that begins with a name is dropped. A function whose path holds a name with `::` in it traps.

use std::error::Error;
use walrus::Module;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, trimmed, names @ ..] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: trim FILE TRIMMED NAME…".into());
    };
    let (paths, prefixes): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.contains("::"));
    let mut module = Module::from_file(file)?;

    let unused = module.exports.iter().filter(|export| prefixes.iter().any(|prefix| export.name.starts_with(*prefix)));
    for export in unused.map(|export| export.id()).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
    for function in module.funcs.iter_mut() {
        if function.name.as_ref().is_some_and(|name| paths.iter().any(|path| name.contains(*path))) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    Ok(module.emit_wasm_file(trimmed)?)
}
