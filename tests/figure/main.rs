#[path = "../common/mod.rs"]
mod common;
mod driver;

mod actions;
mod experiments;
mod gestures;
mod random_use;
