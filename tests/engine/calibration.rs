//! Recalibration and miscalibration, against closed forms.

use crate::common::{assert_close, evaluate, fit, predict, scene, seeded};
use crate::samples::{assert_all_close, codes, on_line, sample, with};
use engine::data::Points;
use engine::fit::Concern;
use engine::scene::Scene;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Class 1's distance and miscalibration, for each fit.
fn scores(scene: Value) -> Vec<[f64; 2]> {
    evaluate(scene).fits.into_iter().map(|fit| [fit.distance.unwrap()[1], fit.miscalibration.unwrap()[1]]).collect()
}

#[test]
fn all_of_the_lines_distance_is_miscalibration_and_each_map_removes_it() {
    let fits = json!([false, true, "temperature", "isotonic"]).as_array().unwrap().clone();
    let fits: Vec<_> = fits.iter().map(|map| json!({"method": "polynomial", "calibrate": map})).collect();
    let [line, sigmoid, temperature, isotonic] = scores(json!({"n": "infinite", "fits": fits}))[..] else { panic!() };
    assert_close(line[1], line[0], 1e-3);
    assert!(
        sigmoid[0] < 1e-6 && temperature[0] < 1e-6 && isotonic[0] < 1e-3,
        "{sigmoid:?} {temperature:?} {isotonic:?}"
    );
}

#[test]
fn a_constant_is_calibrated_and_all_its_distance_is_what_it_cannot_tell_apart() {
    let [constant] = scores(json!({"n": "infinite", "fits": [{"method": "polynomial", "degree": 0}]}))[..] else {
        panic!()
    };
    // The posterior's variance is ¼ less the noise.
    assert_close(constant[0], (0.25 - 0.112_40f64).sqrt(), 1e-5);
    assert!(constant[1] < 1e-8);
}

#[test]
fn naive_bayes_needs_a_temperature_of_one_plus_the_correlation() {
    let class = |mean: f64| json!({"density": [{"mean": [mean, mean], "correlation": 0.6}]});
    let fits = json!([{"method": "mixture", "covariance": "diagonal", "calibrate": "temperature"}]);
    let scene = scene(json!({"classes": [class(0.0), class(1.0)], "n": "infinite", "fits": fits}));
    let data = crate::common::population(&scene.world().unwrap());
    assert!(fit(&data, fits[0].clone()).model.formula(1).ends_with("temperature of 1.6"));
}

#[test]
fn held_out_points_tell_one_neighbor_how_often_it_is_right() {
    // It is right 1 − 2 × noise of the time. Folds dealt in order of place would make that 0.80.
    let data = scene(json!({"n": 30_000})).data();
    for map in [json!(true), json!("isotonic"), json!("temperature")] {
        let outputs =
            predict(&fit(&data, json!({"method": "neighbors", "k": 1, "calibrate": map})), &Points::on_line(vec![9.0]));
        assert_close(outputs[1][0], 1.0 - 2.0 * 0.1124, 0.008);
    }
}

#[test]
fn a_flattened_line_is_kept_as_it_was_before_calibration() {
    let data = with(with(sample(1, 2, 2000), -1e9, 0), 1e9, 1);
    let fit = fit(&data, json!({"method": "polynomial", "calibrate": true}));
    assert!(predict(&fit, &data.x).concat().iter().all(|output| (0.0..=1.0).contains(output)));
    let before = fit.model.uncalibrated().unwrap().outputs(&Points::on_line(vec![-2.0, 3.0]));
    assert_all_close(&before[1], &[0.5, 0.5], 1e-3);
}

#[test]
fn too_few_points_to_hold_out_and_a_useless_fit_each_say_so() {
    let few = fit(&on_line(&[0.0, 1.0], &[0.0, 1.0]), json!({"method": "tree", "calibrate": true}));
    assert_eq!(codes(&few), [Concern::Uncalibrated]);
    // Platt's targets for one point a side.
    assert_all_close(&predict(&few, &Points::on_line(vec![0.0, 1.0]))[1], &[1.0 / 3.0, 2.0 / 3.0], 1e-9);
    let useless = fit(&sample(1, 2, 200), json!({"method": "polynomial", "degree": 0, "calibrate": "isotonic"}));
    assert_eq!(codes(&useless), [Concern::Uncalibrated]);
}

#[test]
fn a_bad_calibration_names_what_it_could_be() {
    let error = Scene::read(&json!({"fits": [{"method": "tree", "calibrate": "platt"}]}).into()).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"fits[0].calibrate must be true, false, "isotonic" or "temperature", not "platt"."#
    );
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn miscalibration_is_part_of_the_distance_and_a_map_keeps_the_ranking(
        seed: u32,
        method in prop::sample::select(["polynomial", "logistic", "tree", "neighbors", "boosting"].as_slice()),
        map in prop::sample::select(["sigmoid", "isotonic", "temperature"].as_slice()),
    ) {
        let json = json!({"seed": seed, "fits": [{"method": method}, {"method": method, "calibrate": map}]});
        for [distance, miscalibration] in scores(json.clone()) {
            prop_assert!(miscalibration <= distance + 1e-5);
        }
        let scene = scene(json.clone());
        let at = Points::grid(&[[-3.0, 5.0]], 60);
        let [before, after] = [0, 1].map(|i| predict(&fit(&scene.data(), json["fits"][i].clone()), &at));
        for &[low, high] in engine::numeric::vector::order(&before[1]).array_windows() {
            prop_assert!(after[1][low] <= after[1][high] + 1e-12);
            assert_close(after[0][low] + after[1][low], 1.0, 1e-12);
        }
    }
}
