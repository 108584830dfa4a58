//! What the tests of both crates share. Each uses only some of it.
#![allow(dead_code)]

pub mod dice;

use engine::data::{Data, Outputs, Points};
use engine::fit::{self, Fit};
use engine::input::Field;
use engine::report::{self, Report};
use engine::scene::Scene;
use engine::task;
use engine::world::{Detail, World};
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
    let settings =
        engine::methods::read(Field::root("The fit", &method.into()), data.features(), || data.extent()).unwrap();
    task::finish(fit::fit(Rc::new(data.clone()), &settings))
}

pub fn population(world: &World) -> Data {
    task::finish(world.training_population(Detail::Smooth)).unwrap()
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
