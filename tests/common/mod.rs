//! What the integration tests share. Each of them uses only some of it.
#![allow(dead_code)]

pub mod driver;
pub mod samples;
pub mod scenes;

use posterior_lab::data::{Data, Outputs, Points};
use posterior_lab::fit::{self, Fit, Settings};
use posterior_lab::input::Field;
use posterior_lab::report::{self, Report};
use posterior_lab::scene::Scene;
use posterior_lab::task;
use posterior_lab::world::{Detail, World};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use std::rc::Rc;

pub fn scene(json: Value) -> Scene {
    Scene::read(&json.into()).unwrap()
}

pub fn evaluate(json: Value) -> Report {
    let scene = scene(json);
    task::finish(report::evaluate(&scene, &Points::empty(scene.features())))
}

pub fn fit(data: &Data, method: Value) -> Fit {
    let settings = Settings::read(Field::root("The fit", &method.into()), data.features(), || data.extent()).unwrap();
    task::finish(fit::fit(Rc::new(data.clone()), &settings))
}

pub fn population(world: &World) -> Data {
    task::finish(world.population(Detail::Smooth))
}

pub fn predict(fit: &Fit, at: &Points) -> Outputs {
    task::finish(fit::predict(&*fit.model, at))
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` and `PROPTEST_CASES` ask for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

#[track_caller]
pub fn assert_close(got: f64, wanted: f64, tolerance: f64) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not within {tolerance} of {wanted}");
}
