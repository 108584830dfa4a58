//! The lecture's world, N(0, 1) against N(2, 1), and the figures that are known for it.

use crate::common::{assert_close, evaluate, fit, predict, scene};
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::numeric::vector;
use engine::score::{self, Quality};
use engine::task;
use serde_json::{Value, json};

fn distance(data: &Data, method: &Value) -> f64 {
    let world = scene(json!({})).world().unwrap();
    task::finish(score::score(&world, &*fit(data, method.clone()).model, Quality::Final)).distance[1]
}

fn with_outliers(mut data: Data) -> Data {
    data.push(Point::new(&[-100.0]), 0, 1.0);
    data.push(Point::new(&[100.0]), 1, 1.0);
    data
}

/// A method, whether it meets points at ±100, and class 1's median distance over 10,000 samples drawn with NumPy.
fn medians() -> [(Value, bool, f64); 8] {
    [
        (json!({"method": "histogram"}), false, 0.095),
        (json!({"method": "polynomial"}), false, 0.114),
        (json!({"method": "polynomial"}), true, 0.358),
        (json!({"method": "polynomial", "degree": 5}), false, 0.063),
        (json!({"method": "polynomial", "degree": 5, "clip": true}), false, 0.035),
        (json!({"method": "kernels"}), false, 0.199),
        (json!({"method": "logistic"}), false, 0.026),
        (json!({"method": "logistic"}), true, 0.026),
    ]
}

#[test]
fn the_truth_has_its_closed_forms() {
    let truth = evaluate(json!({"fits": []})).truth.unwrap();
    assert_close(truth.bayes_error, 0.5 * libm::erfc(0.5f64.sqrt()), 1e-9);
    assert_close(truth.noise[1], 0.11240, 5e-6);
    let at = vec![-30.0, 0.0, 1.0, 2.5];
    for (x, posterior) in at.iter().zip(&scene(json!({})).world().unwrap().posterior(&Points::on_line(at.clone()))[1]) {
        assert_close(posterior * (1.0 + f64::exp(2.0 - 2.0 * x)), 1.0, 1e-12);
    }
}

#[test]
fn infinite_data_gives_the_exact_line_and_sigmoid() {
    let population = crate::common::population(&scene(json!({})).world().unwrap());
    // The line's slope is cov(x, t) / var(x) = ½ / 2, and it passes through (1, ½).
    let line = fit(&population, json!({"method": "polynomial"})).model;
    assert_eq!(line.formula(1), "g(x) = 0.25 + 0.25\u{a0}x");
    let logistic = fit(&population, json!({"method": "logistic"})).model;
    assert_eq!(logistic.formula(1), "g(x) = 1 / (1 + exp(−(−2 + 2\u{a0}x)))");
    assert_eq!(logistic.formula(0), "g(x) = 1 / (1 + exp(−(2 − 2\u{a0}x)))");
}

#[test]
fn infinite_data_gives_each_method_its_floor() {
    let out_to_4_5: Vec<_> = (0..14).map(|i| -2.0 + 0.5 * f64::from(i)).collect();
    for (method, floor, tolerance) in [
        (json!({"method": "polynomial"}), 0.1123, 5e-5),
        (json!({"method": "polynomial", "degree": 3}), 0.0546, 5e-5),
        (json!({"method": "polynomial", "degree": 5}), 0.0306, 5e-5),
        (json!({"method": "kernels", "ridge": 5}), 0.187, 5e-4),
        (json!({"method": "logistic", "penalty": 5}), 0.0, 1e-9),
        (json!({"method": "logistic", "degree": 2}), 0.0, 1e-9),
    ] {
        let report = evaluate(json!({"n": "infinite", "fits": [method]}));
        assert_close(report.fits[0].distance.as_ref().unwrap()[1], floor, tolerance);
        assert_eq!(report.fits[0].notices, []);
    }
    // The fall to zero past x = 4 is for lack of kernels, not of data.
    let report = evaluate(json!({"n": "infinite", "fits": [{"method": "kernels", "centers": out_to_4_5}]}));
    assert!(report.fits[0].distance.as_ref().unwrap()[1] < 0.074);
}

#[test]
fn median_distances_over_2000_seeds_are_the_known_ones() {
    let world = scene(json!({})).world().unwrap();
    for (method, has_outliers, median) in medians() {
        let samples = (1..=2000).map(|seed| world.sample(200, seed));
        let samples = samples.map(|data| if has_outliers { with_outliers(data) } else { data });
        let mut distances: Vec<_> = samples.map(|data| distance(&data, &method)).collect();
        vector::sort(&mut distances);
        assert_close(distances[1000], median, 0.05 * median);
    }
}

#[test]
fn the_opening_sample_is_typical() {
    let data = scene(json!({})).data();
    for (method, has_outliers, median) in medians() {
        let data = if has_outliers { with_outliers(data.clone()) } else { data.clone() };
        assert_close(distance(&data, &method), median, 0.2 * median);
    }
    assert!(evaluate(json!({})).fits.iter().all(|fit| fit.converged && fit.notices.is_empty()));
}

#[test]
fn dragging_either_end_kernel_outward_blows_up_the_opening_fit() {
    let at = Points::on_line((0..=200).map(|i| -4.0 + 0.05 * f64::from(i)).collect());
    let dragged = |index: usize, to: f64| {
        let mut centers: Vec<_> = (0..11).map(|i| -2.0 + 0.5 * f64::from(i)).collect();
        centers[index] = to;
        let fit = fit(&scene(json!({})).data(), json!({"method": "kernels", "centers": centers}));
        (vector::range(&predict(&fit, &at)[1]), fit.notices)
    };
    let ([least, most], _) = dragged(0, -2.0);
    assert!(least > -0.1 && most < 1.2, "{least} to {most}");
    for (index, to, place) in [(0, -3.3, "−3.3"), (10, 5.0, "5")] {
        let ([_, most], notices) = dragged(index, to);
        assert!(most > 10.0, "{most}");
        let message = format!("The kernel at {place} has no points near it. Drag it towards the data, or add a ridge.");
        assert_eq!((notices.len(), notices[0].code, &notices[0].message), (1, Concern::StrayKernel, &message));
    }
}

#[test]
fn a_polynomial_in_the_plane_is_written_in_the_raw_features() {
    let mut data = Data::empty(2, 2);
    for at in Points::grid(&[[-1.0, 2.0], [0.0, 3.0]], 4).iter() {
        let [x, y] = [at[0], at[1]];
        let share = 0.3 + 0.1 * x - 0.05 * y + 0.02 * x * x + 0.01 * x * y + 0.03 * y * y;
        data.push(at, 0, 1.0 - share);
        data.push(at, 1, share);
    }
    let formula = fit(&data, json!({"method": "polynomial", "degree": 2})).model.formula(1).replace('\u{a0}', " ");
    assert_eq!(formula, "g(x) = 0.3 + 0.1 x₁ − 0.05 x₂ + 0.02 x₁² + 0.01 x₁x₂ + 0.03 x₂²");
}
