//! The crate that becomes the wasm file. Link-time optimisation goes by the last crate's `opt-level`, and at the figure's
//! it would vectorise none of the engine's loops.

pub use posterior_lab::*;
