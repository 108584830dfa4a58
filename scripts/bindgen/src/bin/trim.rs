//! Cuts from a wasm file what one script never calls, for wasm-opt to clear away: `trim FILE TRIMMED NAME…`.
//!
//! An export that begins with a name is dropped. A function whose path holds a name with `::` in it traps.

use std::error::Error;
use walrus::ir::Value;
use walrus::{ConstExpr, DataKind, Module};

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
        let name = without_hashes(function.name.as_deref().unwrap_or_default());
        if paths.iter().any(|path| name.contains(*path)) {
            let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
    for segment in module.data.iter().map(|segment| segment.id()).collect::<Vec<_>>() {
        let segment = module.data.get_mut(segment);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(address)), .. } = segment.kind {
            blank_locations(&mut segment.value, address as usize);
        }
    }
    Ok(module.emit_wasm_file(trimmed)?)
}

/// The standard library's paths come as `core[c5930c85a12de822]::panicking`.
fn without_hashes(name: &str) -> String {
    name.split(['[', ']']).step_by(2).collect()
}

/// Only a panic's message reads the source locations. They pack badly, and their paths name the builder's own folders.
/// Each is four words: the address and length of a file's name, a line and a column.
fn blank_locations(bytes: &mut [u8], address: usize) {
    let mut blanks = Vec::new();
    for at in (0..bytes.len().saturating_sub(15)).step_by(4) {
        let word = |i: usize| u32::from_le_bytes(std::array::from_fn(|byte| bytes[at + 4 * i + byte])) as usize;
        let name = word(0).checked_sub(address).map(|start| start..start + word(1) + 1);
        if let Some(name) = name.filter(|name| bytes.get(name.clone()).is_some_and(is_source_path)) {
            blanks.extend([at..at + 16, name]);
        }
    }
    blanks.into_iter().for_each(|range| bytes[range].fill(0));
}

fn is_source_path(bytes: &[u8]) -> bool {
    bytes.strip_suffix(b".rs\0").is_some_and(|path| path.contains(&b'/') && !path.contains(&0))
}
