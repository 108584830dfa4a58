#[path = "../common/mod.rs"]
mod common;
mod driver;

mod actions;
mod calibrate;
mod decide;
mod experiments;
mod gestures;
mod maps;
mod random_use;
