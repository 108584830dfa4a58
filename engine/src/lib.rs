//! The engine of Posterior Lab: it samples, fits and scores, and knows nothing of pixels or browsers.
//!
//! Each module uses only those above it in this list. `tests/api/layers.test.mjs` checks that.

pub mod task;

pub mod format;

pub mod json;

pub mod error;

pub mod words;

pub mod numeric;

pub mod data;

pub mod basis;

pub mod input;

pub mod world;

pub mod fit;

pub mod methods;

pub mod score;

pub mod scene;

pub mod report;

pub mod outside;

pub mod experiment;
