#[path = "../common/mod.rs"]
mod common;
mod samples;

mod battery;
mod counting;
mod defaults;
mod gaussians;
mod hard;
mod infinite;
mod iterative;
mod lecture;
mod network;
mod polynomials;
mod svm;
mod world;
