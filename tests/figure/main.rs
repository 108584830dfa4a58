#[path = "../common/mod.rs"]
mod common;
mod driver;

mod actions;
mod decide;
mod experiments;
mod gestures;
mod random_use;
