//! The traps that numerical libraries fall into, against closed forms and plain sums.

use crate::common::{assert_close, fit, predict};
use crate::samples::{assert_all_close, codes, on_line, sample, with};
use engine::basis::gauss;
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::fit::{Fit, Run};
use engine::input::Field;
use engine::numeric::vector;
use engine::task;
use serde_json::json;
use std::rc::Rc;

#[test]
fn offset_and_scale_change_neither_polynomials_nor_logistic_regression() {
    for (features, degree) in [(1, 20), (2, 8)] {
        let data = sample(features, 3, 300);
        for method in [json!({"method": "polynomial", "degree": degree}), json!({"method": "logistic", "degree": 2})] {
            let plain = predict(&fit(&data, method.clone()), &data.x).concat();
            for (origin, factor) in [(-2000.0, 1.0), (-2e4, 86400.0), (0.0, 1e-12)] {
                let mut moved = data.clone();
                moved.x.columns.iter_mut().for_each(|x| vector::rescale(x, origin, factor));
                assert_all_close(&predict(&fit(&moved, method.clone()), &moved.x).concat(), &plain, 1e-8);
            }
        }
    }
}

#[test]
fn a_kernel_keeps_its_weight_however_far_the_data_is() {
    // One point, and one kernel that must be 1 there.
    for distance in [1.0, 10.0, 30.0] {
        let fit = fit(&on_line(&[distance], &[1.0]), json!({"method": "kernels", "centers": [0], "sigma": 1}));
        assert_close(fit.model.kernels(1).unwrap().weights[0].ln(), 0.5 * distance * distance, 1e-12);
    }
}

#[test]
fn twin_kernels_share_a_weight_and_a_ridge_calms_a_stray() {
    let data = sample(1, 2, 200);
    let kernels =
        |centers: &[f64], ridge: f64| fit(&data, json!({"method": "kernels", "centers": centers, "ridge": ridge}));
    let (single, twins) = (kernels(&[0.0, 2.0], 0.0), kernels(&[0.0, 2.0, 2.0], 0.0));
    let [first, second] = single.model.kernels(1).unwrap().weights[..] else { panic!() };
    assert_all_close(&twins.model.kernels(1).unwrap().weights, &[first, second / 2.0, second / 2.0], 1e-12);
    assert_eq!(codes(&twins), [Concern::RankDeficient]);
    assert_eq!(codes(&kernels(&[-3.5, 0.0, 2.0], 0.0)), [Concern::StrayKernel]);
    assert_eq!(kernels(&[-3.5, 0.0, 2.0], 0.1).notices, []);
}

#[test]
fn a_far_point_on_its_own_side_leaves_logistic_regression_alone() {
    for (features, classes) in [(1, 2), (1, 3), (2, 2), (2, 3)] {
        let data = sample(features, classes, 120);
        let plain = predict(&fit(&data, json!({"method": "logistic"})), &data.x).concat();
        for x in [1e3, 1e12, 1e15] {
            let far = fit(&with(data.clone(), x, classes - 1), json!({"method": "logistic"}));
            assert_eq!(far.notices, []);
            assert_all_close(&predict(&far, &data.x).concat(), &plain, 1e-8);
        }
    }
}

#[test]
fn far_points_at_both_ends_flatten_a_quadratic_activation() {
    let data = sample(1, 2, 120);
    let walled = fit(&with(with(data.clone(), -1e12, 0), 1e12, 1), json!({"method": "logistic", "degree": 2}));
    let line = fit(&data, json!({"method": "logistic"}));
    assert_all_close(&predict(&walled, &data.x)[1], &predict(&line, &data.x)[1], 1e-7);
}

#[test]
fn separated_classes_get_a_steep_curve_unless_there_is_a_penalty() {
    let y = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0];
    for x in [[-9.0, -2.0, -1.0, 1.0, 2.0, 9.0], [-2.0, -1.0, 0.0, 0.0, 1.0, 5.0]] {
        let steep = fit(&on_line(&x, &y), json!({"method": "logistic"}));
        assert_eq!(codes(&steep), [Concern::Separated]);
        assert_all_close(&predict(&steep, &Points::on_line(vec![-1.0, 0.0, 1.0]))[1], &[0.0, 0.5, 1.0], 1e-6);
        assert_eq!(fit(&on_line(&x, &y), json!({"method": "logistic", "penalty": 1e-3})).notices, []);
    }
    let third_apart = with(with(sample(1, 3, 90).select(|i| i < 60), 20.0, 2), 21.0, 2);
    assert_eq!(codes(&fit(&third_apart, json!({"method": "logistic"}))), [Concern::Separated]);
}

#[test]
fn the_penalty_balances_the_residuals_on_raw_x() {
    // At the optimum, Σ (t − g) x = penalty × w for each class, where the w of more than two classes sum to zero.
    for classes in [2, 3] {
        let mut data = sample(1, classes, 90);
        vector::rescale(&mut data.x.columns[0], -5.0, 0.2);
        let fit = fit(&data, json!({"method": "logistic", "penalty": 3}));
        let ends = predict(&fit, &Points::on_line(vec![0.0, 1.0]));
        let slopes: Vec<_> = ends.iter().map(|ends| (ends[1] / ends[0]).ln()).collect();
        let w = slopes[1] - if classes == 2 { slopes[0] } else { vector::sum(&slopes) / 3.0 };
        let mut residuals = data.targets(0..90).remove(1);
        vector::add_scaled(&mut residuals, -1.0, &predict(&fit, &data.x)[1]);
        assert_close(vector::dot(&residuals, &data.x.columns[0]), 3.0 * w, 1e-7);
    }
}

#[test]
fn a_warm_start_saves_passes_and_changes_nothing() {
    let (before, mut after) = (sample(1, 2, 200), sample(1, 2, 200));
    let settings =
        engine::methods::read(Field::root("The fit", &json!({"method": "logistic"}).into()), 1, || before.extent())
            .unwrap();
    vector::rescale(&mut after.x.columns[0][100..], -0.05, 1.0);
    let run = |data: &Data, warm: Option<&Fit>| {
        let mut run = Run::new(Rc::new(data.clone()), &settings, warm.map(|fit| fit.model.clone()));
        (task::finish(run.until(f64::INFINITY)), run.passes())
    };
    let (cold, warm) = (run(&after, None), run(&after, Some(&run(&before, None).0)));
    assert!(warm.1 < cold.1, "{} and {} passes", warm.1, cold.1);
    assert_all_close(&predict(&warm.0, &after.x)[1], &predict(&cold.0, &after.x)[1], 1e-9);
}

#[test]
fn parzen_is_the_plain_sum_even_in_the_far_tails() {
    for (features, sigma) in [(1, 0.01), (1, 0.4), (1, 30.0), (2, 0.05), (2, 0.4), (2, 5.0)] {
        let data = with(sample(features, 3, 3000), -500.0, 1);
        let mut at = sample(features, 2, 100).x;
        at.columns.iter_mut().for_each(|x| x.iter_mut().zip(0..).for_each(|(x, i)| *x *= 1.08f64.powi(i)));
        let fit = fit(&data, json!({"method": "parzen", "sigma": sigma}));
        let (outputs, joint) = (predict(&fit, &at), fit.model.densities(&at).unwrap().joint);
        let targets = &data.targets(0..data.len())[1];
        for (i, x) in at.iter().enumerate() {
            let mut kernels = gauss::log_kernel(&data.x, x, Point::splat(features, sigma));
            let largest = vector::range(&kernels)[1];
            kernels.iter_mut().for_each(|log| *log = (*log - largest).exp());
            assert_close(outputs[1][i], vector::dot(&kernels, targets) / vector::sum(&kernels), 1e-7);
            let volume = (sigma * std::f64::consts::TAU.sqrt()).powi(features as i32);
            let density = largest.exp() * vector::sum(&kernels) / volume / data.len() as f64;
            assert_close(joint.iter().map(|joint| joint[i]).sum(), density, 1e-7 * density + 1e-300);
        }
    }
}

#[test]
fn the_svm_meets_the_conditions_of_its_optimum() {
    for (features, n, c, sigma) in [(1, 200, 1e6, 1.0), (1, 3000, 1.0, 0.3), (2, 3000, 10.0, 1.0), (2, 600, 1.0, 0.05)]
    {
        let data = with(sample(features, 2, n), 100.0, 1);
        let fit = fit(&data, json!({"method": "svm", "c": c, "sigma": sigma, "calibrate": false}));
        let (kernels, scores) = (fit.model.kernels(1).unwrap(), fit.model.margin(1, &data.x).unwrap());
        assert!(fit.converged);
        assert_close(vector::sum(&kernels.weights), 0.0, 1e-6 * c);
        let sum = |x: Point| vector::dot(&kernels.weights, &gauss::kernel(&kernels.centers, x, kernels.sigma));
        let bias = scores[0] - sum(data.x.get(0));
        for (i, x) in data.x.iter().enumerate() {
            let sign = if data.y[i] == 1 { 1.0 } else { -1.0 };
            let alpha =
                kernels.centers.iter().position(|center| center == x).map_or(0.0, |j| sign * kernels.weights[j]);
            let margin = sign * (bias + sum(x));
            assert_close(sign * scores[i], margin, 1e-3);
            assert!((-1e-12..=c * (1.0 + 1e-12)).contains(&alpha));
            assert!((alpha == c || margin > 0.999) && (alpha == 0.0 || margin < 1.001), "{alpha} at {margin}");
        }
    }
}

#[test]
fn calibration_never_turns_a_tiny_sample_round() {
    for x in [&[0.0, 2.0][..], &[0.0, 3.0, 8.0, 11.0], &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5]] {
        let y: Vec<_> = (0..x.len()).map(|i| f64::from(2 * i >= x.len())).collect();
        let outputs = &predict(&fit(&on_line(x, &y), json!({"method": "svm"})), &Points::on_line(x.to_vec()))[1];
        assert!(outputs[0] < 0.5 && outputs[x.len() - 1] > 0.5, "{outputs:?}");
    }
}

#[test]
fn the_svm_names_its_limit() {
    let fit = fit(&sample(2, 2, 6000), json!({"method": "svm", "sigma": 0.01}));
    assert!(!fit.converged && codes(&fit) == [Concern::TooLarge] && fit.notices[0].message.contains("5,000 points"));
    assert_eq!(predict(&fit, &sample(2, 2, 2).x), [[0.5; 2]; 2]);
}

#[test]
fn a_head_start_changes_neither_the_logistic_fit_nor_its_notices() {
    for (features, classes) in [(1, 2), (2, 2), (2, 4)] {
        let plain = sample(features, classes, 6000);
        let separable = plain.select(|i| (plain.y[i] == 0) == (plain.x.columns[0][i] < 0.7));
        let mislabelled = with(separable.clone(), -1.0, 1);
        for data in [with(plain.clone(), -1e4, 1), with(plain.clone(), 1e12, 1), plain, separable, mislabelled] {
            for (degree, penalty) in [(1, 0.0), (2, 30.0)] {
                let [ahead, cold] = [json!(null), json!(100_000)].map(|passes| {
                    fit(&data, json!({"method": "logistic", "degree": degree, "penalty": penalty, "passes": passes}))
                });
                assert_eq!(codes(&ahead), codes(&cold));
                assert_all_close(&predict(&ahead, &data.x).concat(), &predict(&cold, &data.x).concat(), 1e-8);
            }
        }
    }
}

#[test]
fn kernels_agree_with_their_formula() {
    for (features, side, offset) in [(1, 11, 0.0), (1, 64, 0.0), (1, 11, 1e9), (2, 8, 0.0)] {
        let centers = Points::grid(&[[offset - 2.0, offset + 3.0]; 2][..features], side);
        // From far narrower than their spacing, to far wider than the data.
        for width in [0.01, 0.25, 0.32, 0.5, 100.0] {
            let (at, sigma) =
                (Points::grid(&[[offset - 3.3, offset + 4.1]; 2][..features], 23), Point::splat(features, width));
            for center in centers.iter() {
                for (x, value) in at.iter().zip(gauss::kernel(&at, center, sigma)) {
                    let log: f64 = (0..features).map(|axis| -0.5 * ((x[axis] - center[axis]) / width).powi(2)).sum();
                    assert_close(value, log.exp(), 5e-12 * log.exp() + 1e-300);
                }
            }
        }
    }
}
