//! The figure of Posterior Lab, on top of the engine. Data flows one way:
//!
//! ```text
//! action → scene → results → marks and readout
//! ```
//!
//! Each module uses only those above it in this list. `tests/api/layers.test.mjs` checks that.

pub mod handle;

pub mod refusal;

pub mod words;

pub mod results;

pub mod plot;

pub mod interaction;

#[cfg(target_arch = "wasm32")]
mod wasm;
