//! `gzip FILE GZIPPED`, by Zopfli, which comes out 4% smaller than zlib's best.

use std::error::Error;
use std::fs::File;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, gzipped] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: gzip FILE GZIPPED".into());
    };
    Ok(zopfli::compress(Default::default(), zopfli::Format::Gzip, File::open(file)?, File::create(gzipped)?)?)
}
