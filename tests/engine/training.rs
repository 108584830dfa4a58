//! Training data that differs from the world: other priors, flipped labels, and the correction of a fit.

use crate::common::{assert_close, evaluate, scene};
use engine::data::Points;
use engine::methods::METHODS;
use engine::{report, task};
use serde_json::{Value, json};

fn rare(mut scene: Value) -> Value {
    scene["classes"] = json!([{"prior": 0.98, "density": [{"mean": 0}]}, {"prior": 0.02, "density": [{"mean": 2}]}]);
    scene["training"] = json!({"priors": [1, 1]});
    scene
}

#[test]
fn the_sample_is_that_of_a_world_with_the_training_priors() {
    assert_eq!(scene(rare(json!({}))).data(), scene(json!({})).data());
    let absent = json!([{"prior": 1}, {"prior": 0, "density": [{"mean": 2}]}]);
    assert_eq!(scene(json!({"classes": absent, "training": {"priors": [1, 1]}})).data(), scene(json!({})).data());
}

#[test]
fn an_honest_083_from_equal_classes_is_009_at_two_percent() {
    let fits = json!([{"method": "logistic"}, {"method": "logistic", "adjust": true}]);
    let at = Points::on_line(vec![1.0 + 0.5 * (0.83f64 / 0.17).ln()]);
    let report = task::finish(report::evaluate(&scene(rare(json!({"n": "infinite", "fits": fits}))), &at));
    assert_close(report.fits[0].outputs[1][0], 0.83, 1e-8);
    assert_close(report.fits[1].outputs[1][0], 0.83 * 0.02 / (0.83 * 0.02 + 0.17 * 0.98), 1e-8);
    assert_close(report.fits[1].distance.as_ref().unwrap()[1], 0.0, 1e-7);
}

#[test]
fn every_corrected_method_gives_probabilities_and_comes_closer() {
    let at = Points::on_line(vec![-1e15, -30.0, 0.0, 1.0, 3.0, 1e15]);
    for method in METHODS {
        let fits = json!([{"method": method.name}, {"method": method.name, "adjust": true}]);
        let fits = task::finish(report::evaluate(&scene(rare(json!({"n": 2000, "fits": fits}))), &at)).fits;
        for (first, second) in fits[1].outputs[0].iter().zip(&fits[1].outputs[1]) {
            assert!(first.min(*second) >= 0.0 && (first + second - 1.0).abs() < 1e-12, "{}", method.name);
        }
        assert!(fits[1].distance.as_ref().unwrap()[1] < 0.5 * fits[0].distance.as_ref().unwrap()[1], "{}", method.name);
    }
}

#[test]
fn flips_move_no_point_spare_the_added_ones_and_grow_by_adding_to_the_last() {
    let three = |flip: f64| {
        let points = json!([{"x": 9, "class": 1}]);
        scene(json!({"classes": [{}, {}, {}], "n": 30_000, "points": points, "training": {"flip": flip}}))
    };
    let clean = three(0.0).data();
    let (_, few) = three(0.1).data_and_flips();
    let (noisy, many) = three(0.3).data_and_flips();
    assert_eq!(noisy.x, clean.x);
    assert_eq!(many, (0..clean.len()).filter(|&i| noisy.y[i] != clean.y[i]).collect::<Vec<_>>());
    assert!(few.iter().all(|row| many.binary_search(row).is_ok()));
    for label in [1, 2] {
        assert_close(noisy.y[..10_000].iter().filter(|&&y| y == label).count() as f64 / 10_000.0, 0.15, 0.012);
    }
    assert_eq!(three(1.0).data_and_flips().1.len(), 30_000);
}

#[test]
fn flips_squeeze_the_posterior_towards_a_half_and_keep_the_boundary() {
    let noisy = json!({"n": "infinite", "training": {"flip": 0.15}, "fits": [{"method": "logistic"}]});
    let at = Points::on_line(vec![-20.0, 0.0, 1.0, 2.5]);
    let posterior = scene(noisy.clone()).training_world().unwrap().posterior(&at);
    for (x, got) in at.columns[0].iter().zip(&posterior[1]) {
        assert_close(*got, 0.15 + 0.7 / (1.0 + (2.0 - 2.0 * x).exp()), 1e-12);
    }
    let report = evaluate(noisy);
    assert_close(report.fits[0].error_rate.unwrap(), report.truth.unwrap().bayes_error, 1e-8);
}
