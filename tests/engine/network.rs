//! The network: its costs, its optimisers, and what it says when they fail.

use crate::common::{assert_close, evaluate, fit, predict, scene};
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::numeric::vector;
use engine::report::FitReport;
use serde_json::{Value, json};

fn network(mut settings: Value) -> Value {
    settings["method"] = json!("network");
    settings
}

fn trained(mut scene: Value, settings: Value) -> FitReport {
    scene["fits"] = json!([network(settings)]);
    evaluate(scene).fits.remove(0)
}

fn distance(fit: &FitReport) -> f64 {
    fit.distance.as_ref().unwrap()[1]
}

fn codes(fit: &FitReport) -> Vec<Concern> {
    fit.notices.iter().map(|notice| notice.code).collect()
}

/// Over samples of the lecture's world with some added points.
fn median_distance(points: Value, settings: Value) -> f64 {
    let on = |seed: u32| distance(&trained(json!({"seed": seed, "points": points}), settings.clone()));
    let mut distances: Vec<_> = (1..=21).map(on).collect();
    vector::sort(&mut distances);
    distances[10]
}

#[test]
fn two_costs_find_the_posterior_and_two_a_step_and_all_overfit_without_decay() {
    for (cost, wanted) in [("squared", 0.04), ("cross-entropy", 0.04), ("absolute", 0.18), ("hinge", 0.20)] {
        let median = median_distance(json!([]), json!({"cost": cost}));
        assert_close(median, wanted, 0.015);
        assert!(trained(json!({}), json!({"cost": cost})).converged, "{cost}");
        assert!(median_distance(json!([]), json!({"cost": cost, "decay": 0})) > median + 0.03, "{cost}");
    }
}

#[test]
fn a_mislabelled_far_point_wrecks_cross_entropy_and_spares_squared_error() {
    for (x, wrecked) in [(-10.0, 0.06), (-30.0, 0.13), (-100.0, 0.36), (-1e12, 0.37)] {
        let median = |cost: &str| median_distance(json!([{"x": x, "class": 1}]), json!({"hidden": [], "cost": cost}));
        assert_close(median("cross-entropy"), wrecked, 0.02);
        assert_close(median("squared"), 0.03, 0.01);
    }
}

#[test]
fn without_hidden_units_it_is_logistic_regression_or_a_line() {
    let plane =
        json!([{"density": [{"mean": [0, 0]}]}, {"density": [{"mean": [2, 1]}]}, {"density": [{"mean": [0, 2]}]}]);
    for setup in [json!({"points": [{"x": 1e4, "class": 1}]}), json!({"classes": plane, "n": 20_000})] {
        let data = scene(setup).data();
        for (cost, output, method) in [("cross-entropy", "softmax", "logistic"), ("squared", "linear", "polynomial")] {
            let ours = fit(&data, network(json!({"hidden": [], "cost": cost, "output": output, "decay": 0})));
            let [ours, wanted] =
                [ours, fit(&data, json!({"method": method}))].map(|fit| predict(&fit, &data.x).concat());
            ours.into_iter().zip(wanted).for_each(|(ours, wanted)| assert_close(ours, wanted, 1e-5));
        }
    }
}

#[test]
fn the_costs_with_kinks_reach_their_exact_minima() {
    let mut data = Data::empty(1, 2);
    for (x, class, weight) in [(-5.0, 0, 1.0), (1.0, 0, 3.0), (1.0, 1, 1.0), (3.0, 1, 4.0), (3.0, 0, 1.0)] {
        data.push(Point::new(&[x]), class, weight);
    }
    // The hinge's margins rest on 1 and 3. The least absolute error is 4.5, from the line through (−5, 0) and (3, 1).
    for (cost, wanted) in [("hinge", [-3.0, 0.0, 1.0]), ("absolute", [0.0, 0.75, 1.0])] {
        let fit = fit(&data, network(json!({"hidden": [], "cost": cost, "output": "linear", "decay": 0})));
        assert!(fit.converged);
        let outputs = predict(&fit, &Points::on_line(vec![-5.0, 1.0, 3.0])).remove(1);
        outputs.into_iter().zip(wanted).for_each(|(output, wanted)| assert_close(output, wanted, 1e-4));
    }
}

#[test]
fn infinite_data_gives_the_posterior_or_the_bayes_rule() {
    let humps = json!([{"density": [{"mean": -2, "sd": 0.7}, {"mean": 2.5, "sd": 0.7}]}, {"density": [{"mean": 0.3}]}]);
    let plane = json!([{"density": [{"mean": [0, 0]}]}, {"density": [{"mean": [2, 1]}]}]);
    for classes in [humps, plane] {
        for cost in ["squared", "cross-entropy"] {
            let fit = trained(json!({"n": "infinite", "classes": classes}), json!({"cost": cost}));
            assert!(fit.converged && distance(&fit) < 0.003, "{cost}: {}", distance(&fit));
        }
    }
    for cost in ["absolute", "hinge"] {
        let fit = trained(json!({"n": "infinite"}), json!({"cost": cost}));
        assert_close(distance(&fit), 0.215, 0.005);
        assert_close(fit.error_rate.unwrap(), 0.15866, 1e-3);
    }
}

#[test]
fn years_timestamps_and_nanometres_give_the_same_curve() {
    let data = scene(json!({})).data();
    let wanted = predict(&fit(&data, network(json!({}))), &data.x).concat();
    for (origin, unit) in [(2000.0, 10.0), (1.7e12, 8.64e7), (5e-7, 1e-9)] {
        let x = Points::on_line(data.x.columns[0].iter().map(|x| origin + unit * x).collect());
        let outputs = predict(&fit(&Data { x: x.clone(), ..data.clone() }, network(json!({}))), &x).concat();
        outputs.into_iter().zip(&wanted).for_each(|(output, &wanted)| assert_close(output, wanted, 1e-3));
    }
}

#[test]
fn a_step_of_batch_descent_is_the_rate_times_the_mean_gradient() {
    // From zero weights, the slope of Σ (g − t)² by a linear output's bias is 2 (½ − prior).
    let mut data = Data::empty(1, 2);
    [(0, 1.0), (1, 3.0)].into_iter().for_each(|(class, weight)| data.push(Point::new(&[4.0]), class, weight));
    let settings = json!({"hidden": [], "output": "linear", "optimiser": "gradient-descent", "rate": 0.1, "passes": 1});
    assert_close(predict(&fit(&data, network(settings)), &data.x)[1][0], 0.5 + 0.1 * 0.5, 1e-15);
}

#[test]
fn every_optimiser_makes_progress_pass_by_pass_and_ends() {
    for (optimiser, rate) in [("quasi-newton", 1.0), ("sgd", 0.002), ("gradient-descent", 0.3)] {
        let after = |passes: Value| trained(json!({}), json!({"optimiser": optimiser, "rate": rate, "passes": passes}));
        let steps = [0, 1, 2, 3].map(|passes| after(json!(passes)));
        assert!(steps.windows(2).all(|pair| distance(&pair[1]) < distance(&pair[0])), "{optimiser}");
        assert!(!steps[1].converged && codes(&steps[1]) == [Concern::NotConverged]);
        assert!(distance(&after(json!(null))) < 0.06, "{optimiser}");
    }
}

#[test]
fn too_high_a_rate_diverges_with_a_notice() {
    for optimiser in ["sgd", "gradient-descent"] {
        for (output, rate) in [("linear", 3.0), ("linear", 1e12), ("sigmoid", 1e3)] {
            let fit = trained(json!({}), json!({"optimiser": optimiser, "output": output, "rate": rate}));
            assert!(
                !fit.converged && codes(&fit) == [Concern::Diverged] && distance(&fit).is_finite(),
                "{optimiser}, {rate}"
            );
        }
    }
}

#[test]
fn separated_classes_without_decay_get_a_notice() {
    let apart = json!({"classes": [{"density": [{"mean": 0}]}, {"density": [{"mean": 12}]}]});
    for hidden in [json!([]), json!([4])] {
        let with =
            |decay: f64| trained(apart.clone(), json!({"hidden": hidden, "cost": "cross-entropy", "decay": decay}));
        assert_eq!((codes(&with(0.0)), codes(&with(0.1))), (vec![Concern::Separated], vec![]));
    }
}

#[test]
fn a_perceptron_writes_its_weights_on_raw_x() {
    let mut data = Data::empty(1, 2);
    [(10.0, 0), (14.0, 1)].into_iter().for_each(|(x, class)| data.push(Point::new(&[x]), class, 1.0));
    let fit = fit(&data, network(json!({"hidden": [], "output": "linear", "decay": 0})));
    assert_eq!(fit.model.formula(1), "g(x) = −2.5 + 0.25\u{a0}x");
}

#[test]
fn descent_that_stalls_on_a_plateau_does_not_claim_to_have_converged() {
    let data = crate::common::scene(json!({})).data();
    let stalled = json!({"method": "network", "cost": "absolute", "optimiser": "gradient-descent", "rate": 100});
    let fit = crate::common::fit(&data, stalled);
    assert!(!fit.converged && fit.notices[0].message.contains("stalled"), "{:?}", fit.notices);
}
