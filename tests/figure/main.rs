#[path = "../common/mod.rs"]
mod common;
mod driver;

mod actions;
mod calibrate;
mod decide;
mod experiments;
mod gestures;
mod kernels;
mod maps;
mod pairs;
mod random_use;
