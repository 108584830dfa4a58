//! The core of Posterior Lab. Data flows one way:
//!
//! ```text
//! action → scene → sample → fits → scores → picture and readouts
//! ```
//!
//! Only `wasm` knows of a browser; the rest builds and is tested natively.

pub mod data;
pub mod experiment;
pub mod fit;
pub mod format;
pub mod input;
pub mod json;
pub mod lab;
pub mod numeric;
pub mod plot;
pub mod report;
pub mod scene;
pub mod score;
pub mod task;
#[cfg(target_arch = "wasm32")]
mod wasm;
pub mod words;
pub mod world;
