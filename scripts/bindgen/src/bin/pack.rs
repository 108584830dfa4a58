//! Packs a file as `www/core/lzma.ts` unpacks it: `pack FILE PACKED`.

use lzma_rust2::{LzmaOptions, LzmaWriter};
use std::error::Error;
use std::io::Write;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, packed] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: pack FILE PACKED".into());
    };
    let bytes = std::fs::read(file)?;
    let options = LzmaOptions { lc: 4, lp: 0, pb: 0, nice_len: 273, dict_size: 1 << 22, ..LzmaOptions::with_preset(9) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(&bytes)?;
    Ok(std::fs::write(packed, writer.finish()?)?)
}
