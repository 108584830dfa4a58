//! `gzip FILE GZIPPED`, by Zopfli, which comes out 4% smaller than zlib's best.

use std::error::Error;
use std::fs::File;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, file, gzipped] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: gzip FILE GZIPPED".into());
    };
    // Each block has a Huffman code of its own. The default of 15 is too few for a file of so many parts.
    let options = zopfli::Options { maximum_block_splits: 50, ..Default::default() };
    Ok(zopfli::compress(options, zopfli::Format::Gzip, File::open(file)?, File::create(gzipped)?)?)
}
