#[path = "../common/mod.rs"]
mod common;
mod nearest_mean;
mod samples;

// The example of a method names these as it would from inside the engine.
use engine::{data, fit, numeric};

mod battery;
mod calibration;
mod counting;
mod decisions;
mod defaults;
mod gaussians;
mod hard;
mod infinite;
mod iterative;
mod lecture;
mod neighbors;
mod network;
mod polynomials;
mod svm;
mod training;
mod trees;
mod world;
