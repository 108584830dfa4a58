//! Infinite data gives each method's best, however fine its bins or kernels, or else says that it cannot.

use crate::common::dice::Dice;
use crate::common::{assert_close, scene};
use engine::data::{Point, Points};
use engine::fit::Concern;
use engine::report::{self, Report};
use engine::task;
use serde_json::{Value, json};
use std::f64::consts::SQRT_2;

/// Two round classes, 2 apart along the first axis. So the posterior is 1 / (1 + e^(2 − 2x₁)) in the plane too.
fn evaluate(features: usize, fit: Value, at: &[[f64; 2]]) -> Report {
    let class = |x: f64| json!({"density": [{"mean": Point::new(&[x, 0.0][..features])}]});
    let scene = scene(json!({"classes": [class(0.0), class(2.0)], "n": "infinite", "fits": [fit]}));
    task::finish(report::evaluate(&scene, &Points::of(features, at.iter().map(|x| Point::new(&x[..features])))))
}

fn posterior(x: f64) -> f64 {
    1.0 / (1.0 + (2.0 - 2.0 * x).exp())
}

const PLACES: [[f64; 2]; 4] = [[-1.4302, 0.313], [0.3107, -1.27], [1.1214, 2.03], [2.7771, 0.01]];

#[test]
fn a_fine_bin_holds_each_classs_mass_and_its_distance_is_that_of_a_staircase() {
    for (features, width) in [(1, 0.001), (1, 0.0004), (2, 0.3), (2, 0.1)] {
        let fit = evaluate(features, json!({"method": "histogram", "width": width}), &PLACES).fits.remove(0);
        for ([x, _], output) in PLACES.iter().zip(&fit.outputs[1]) {
            let from = (x / width).floor() * width;
            let mass = |mean: f64| libm::erf((from + width - mean) / SQRT_2) - libm::erf((from - mean) / SQRT_2);
            assert_close(*output, mass(2.0) / (mass(0.0) + mass(2.0)), 1e-6);
        }
        // The mean of (P′ × width)² / 12, with P′ = 2 P (1 − P).
        let density =
            |x: f64| ((-0.5 * x * x).exp() + (-0.5 * (x - 2.0).powi(2)).exp()) / (8.0 * std::f64::consts::PI).sqrt();
        let slope_squared = |x: f64| (2.0 * posterior(x) * (1.0 - posterior(x))).powi(2);
        let mean: f64 = (-800..1000).map(|i| f64::from(i) / 100.0).map(|x| slope_squared(x) * density(x) / 100.0).sum();
        assert_close(fit.distance.unwrap()[1] / (width * (mean / 12.0).sqrt()), 1.0, 0.01);
    }
}

#[test]
fn narrow_parzen_windows_give_the_posterior_of_the_blurred_classes() {
    for (features, sigma) in [(1, 0.0005), (2, 0.07)] {
        let fit = evaluate(features, json!({"method": "parzen", "sigma": sigma}), &PLACES).fits.remove(0);
        for ([x, _], output) in PLACES.iter().zip(&fit.outputs[1]) {
            assert_close(*output, posterior(1.0 + (x - 1.0) / (1.0 + sigma * sigma)), 1e-4);
        }
    }
}

#[test]
fn a_narrow_kernel_takes_the_weight_that_its_integrals_give() {
    // Alone, its weight is ∫ P φ p / ∫ φ² p. A kernel adds σ² to a Gaussian's variance, and its square σ² / 2.
    for (features, sigma) in [(1, 0.0005), (2, 0.05)] {
        for place in PLACES[..2].iter() {
            let fit = json!({"method": "kernels", "sigma": sigma, "centers": [Point::new(&place[..features])]});
            let output = evaluate(features, fit, &[*place]).fits[0].outputs[1][0];
            let integral = |mean: f64, added: f64| -> f64 {
                let along = |gap: f64| (added / (1.0 + added)).sqrt() * (-0.5 * gap * gap / (1.0 + added)).exp();
                [place[0] - mean, place[1]][..features].iter().map(|&gap| along(gap)).product()
            };
            let variance = sigma * sigma;
            let weight = integral(2.0, variance) / (integral(0.0, variance / 2.0) + integral(2.0, variance / 2.0));
            assert_close(output / weight, 1.0, 1e-3);
        }
    }
}

#[test]
fn past_the_limit_every_method_with_a_width_refuses() {
    for (method, setting) in [("histogram", "width"), ("kernels", "sigma"), ("svm", "sigma"), ("parzen", "sigma")] {
        for (features, length) in [(1, 1e-5), (1, 1e-15), (2, 0.01), (2, 1e-15)] {
            let fit = evaluate(features, json!({"method": method, setting: length}), &PLACES).fits.remove(0);
            assert_eq!((fit.converged, fit.notices[0].code), (false, Concern::TooLarge), "{method} at {length}");
        }
    }
}

#[test]
fn a_mixture_of_the_right_family_is_exact() {
    for (features, worlds) in [(1, 40), (2, 8)] {
        for mut dice in (0..worlds).map(Dice::new) {
            let mut part = || {
                let mean = Point::from_fn(features, |_| dice.between(-3.5, 3.5));
                json!({"mean": mean, "sd": Point::from_fn(features, |_| dice.between(0.35, 1.2)), "weight": 1 + dice.below(3)})
            };
            let mut class = || json!({"density": [part(), part(), part()]});
            let scene = json!({"classes": [class(), class()], "n": "infinite", "fits": [{"method": "mixture", "components": 3}]});
            let distance = crate::common::evaluate(scene.clone()).fits[0].distance.as_ref().unwrap()[1];
            assert!(distance < 0.002, "{distance} in {scene}");
        }
    }
}

#[test]
fn spare_components_do_not_settle_on_the_grid() {
    let fit = evaluate(2, json!({"method": "mixture", "components": 8}), &[]).fits.remove(0);
    assert!(fit.distance.unwrap()[1] < 0.001);
}
