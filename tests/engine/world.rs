//! The exact posterior, the samples and the scores, against closed forms.

use crate::common::{assert_close, evaluate, scene};
use engine::data::Points;
use engine::fit::Concern;
use engine::score::empirical;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::f64::consts::SQRT_2;

fn normal_tail(z: f64) -> f64 {
    0.5 * libm::erfc(z / SQRT_2)
}

fn class(prior: f64, mean: impl Into<Value>, sd: impl Into<Value>) -> Value {
    json!({ "prior": prior, "density": [{ "mean": mean.into(), "sd": sd.into() }] })
}

#[test]
fn the_lectures_posterior_is_a_sigmoid_even_where_the_densities_underflow() {
    let x = [-300.0, -40.0, -1.0, 1.0, 2.5, 45.0];
    let posterior = scene(json!({})).world().unwrap().posterior(&Points::on_line(x.into()));
    for (x, got) in x.into_iter().zip(&posterior[1]) {
        assert_close(got * (1.0 + (2.0 - 2.0 * x).exp()), 1.0, 1e-10);
    }
}

#[test]
fn a_class_gets_its_share_of_the_points_with_halves_rounding_up() {
    let sizes = |n: usize, prior: f64| {
        scene(json!({ "n": n, "classes": [class(1.0 - prior, 0, 1), class(prior, 2, 1)] })).data().class_weights()
    };
    assert_eq!(sizes(10, 0.35), [7.0, 4.0]);
    assert_eq!(sizes(1, 0.5), [1.0, 1.0]);
    assert_eq!(sizes(200, 0.0), [200.0, 0.0]);
}

#[test]
fn samples_glide_and_grow() {
    let class_1 = |json: Value| {
        let data = scene(json).data();
        data.select(|i| data.y[i] == 1).x.columns.remove(0)
    };
    let before = class_1(json!({}));
    let moved = class_1(json!({ "classes": [class(0.5, 0, 1), class(0.5, 7, 3)] }));
    before.iter().zip(moved).for_each(|(before, moved)| assert_close(moved, 7.0 + 3.0 * (before - 2.0), 1e-13));
    assert_eq!(class_1(json!({ "n": 500 }))[..100], before);
    assert_ne!(class_1(json!({ "seed": 2 })), before);
}

#[test]
fn a_sample_has_its_worlds_moments() {
    let parts =
        json!([{ "mean": [-2, 0], "sd": [1, 2], "correlation": 0.6, "weight": 3 }, { "mean": [2, 4], "sd": [1, 1] }]);
    let data = scene(json!({ "n": 100_000, "classes": [{ "prior": 1, "density": parts }, { "prior": 0 }] })).data();
    let mean = |of: fn(f64, f64) -> f64| data.x.iter().map(|x| of(x[0], x[1])).sum::<f64>() / 1e5;
    assert_close(mean(|x, _| x), -1.0, 0.03);
    assert_close(mean(|_, y| y), 1.0, 0.03);
    assert_close(mean(|x, y| x * y), 0.75 * 1.2 + 0.25 * 8.0, 0.07);
}

#[test]
fn a_fit_that_knows_nothing_ties_everywhere() {
    let report = evaluate(json!({ "n": 0, "classes": [class(0.8, 0, 1), class(0.2, 2, 1)] }));
    for fit in report.fits {
        assert_eq!(fit.notices[0].code, Concern::NoData);
        assert_close(fit.error_rate.unwrap(), 0.5, 1e-12);
    }
}

#[test]
fn a_level_sketch_is_as_far_as_the_noise_leaves_room_for() {
    // ∫ (½ − P)² p = ¼ − ∫ P (1 − P) p
    let report = evaluate(json!({ "fits": [], "view": { "sketch": [[0, 0.5]] } }));
    assert_close(report.sketch.unwrap().distance[1].powi(2), 0.25 - report.truth.unwrap().noise[1], 1e-12);
}

#[test]
fn a_slice_thinner_than_doubles_can_tell_is_still_scored() {
    let part = json!({ "mean": [1e15, 0], "sd": [1, 1], "correlation": 0.999999 });
    let truth =
        evaluate(json!({ "classes": [{ "density": [part] }, { "density": [part] }], "fits": [] })).truth.unwrap();
    assert_close(truth.bayes_error, 0.5, 1e-6);
}

#[test]
fn wilsons_interval_has_its_textbook_ends() {
    let [low, high] = empirical::interval(0.0, 10.0);
    assert_close(low, 0.0, 1e-15);
    assert_close(high, 0.2775, 5e-5);
    let [low, high] = empirical::interval(5.0, 10.0);
    assert_close(low, 0.2366, 5e-5);
    assert_close(high, 0.7634, 5e-5);
}

proptest! {
    #![proptest_config(crate::common::seeded(24))]

    #[test]
    fn the_bayes_error_on_a_line_has_its_closed_form(gap in 0.2..8.0, prior in 0.05..0.95f64, scale in -9..9) {
        let unit = 10f64.powi(scale);
        let classes = [class(1.0 - prior, 1000.0 * unit, unit), class(prior, (1000.0 + gap) * unit, unit)];
        let boundary = gap / 2.0 + ((1.0 - prior) / prior).ln() / gap;
        let wanted = (1.0 - prior) * normal_tail(boundary) + prior * normal_tail(gap - boundary);
        assert_close(evaluate(json!({ "classes": classes, "fits": [] })).truth.unwrap().bayes_error, wanted, 1e-10);
    }

    #[test]
    fn the_plane_agrees_with_the_line_through_both_means(x in -3.0..3.0f64, y in 0.2..3.0f64, rho in -0.95..0.95f64) {
        let part = |mean: [f64; 2]| json!({ "density": [{ "mean": mean, "sd": [1, 1], "correlation": rho }] });
        let plane = evaluate(json!({ "classes": [part([0.0, 0.0]), part([x, y])], "fits": [] })).truth.unwrap();
        let mahalanobis = ((x * x - 2.0 * rho * x * y + y * y) / (1.0 - rho * rho)).sqrt();
        let line = evaluate(json!({ "classes": [class(0.5, 0, 1), class(0.5, mahalanobis, 1)], "fits": [] })).truth.unwrap();
        assert_close(plane.bayes_error, normal_tail(mahalanobis / 2.0), 1e-5);
        assert_close(plane.noise[0], line.noise[0], 1e-6);
    }

    #[test]
    fn an_implicit_pair_has_the_posterior_it_was_built_from(mean in -4.0..4.0, sd in 0.2..2.0, w in -3.0..3.0f64, w0 in -2.0..2.0f64) {
        let centered = json!([{ "mean": mean, "sd": sd, "weight": 2 }, { "mean": 1, "sd": 0.5 }]);
        let world = scene(json!({ "pair": { "centered": centered, "w": w, "w0": w0 } })).world().unwrap();
        let at = Points::grid(&[[-6.0, 6.0]], 13);
        for (x, got) in at.iter().zip(&world.posterior(&at)[1]) {
            assert_close(*got, 1.0 / (1.0 + (-w * x[0] - w0).exp()), 1e-12);
        }
    }

    #[test]
    fn an_implicit_family_is_its_centered_density_times_each_exponential(seed: u32) {
        let mut dice = crate::common::dice::Dice::new(seed);
        let classes = 2 + dice.below(4);
        let mut number = || dice.between(-2.0, 2.0);
        let w: Vec<_> = (0..classes).map(|_| [number(), number()]).collect();
        let w0: Vec<_> = (0..classes).map(|_| number()).collect();
        let centered = json!([{ "mean": [number(), 0], "sd": [0.5, 1.5], "correlation": 0.6 }, { "mean": [1, number()], "weight": 3 }]);
        let family = scene(json!({ "pair": { "centered": centered, "w": w, "w0": w0 } }));
        let f = scene(json!({ "classes": [{ "density": centered }, { "density": centered }] })).world().unwrap();

        let at = Points::grid(&[[-3.0, 3.0]; 2], 4);
        let (joint, f) = (family.world().unwrap().joint(&at), f.posterior_and_density(&at).1);
        let mut constants = Vec::new();
        for (i, x) in at.iter().enumerate() {
            let a: Vec<_> = (0..classes).map(|c| w[c][0] * x[0] + w[c][1] * x[1] + w0[c]).collect();
            let mean = a.iter().sum::<f64>() / classes as f64;
            constants.extend((0..classes).map(|c| joint[c][i] / (f[i] * (a[c] - mean).exp())));
        }
        constants.iter().for_each(|constant| assert_close(constant / constants[0], 1.0, 1e-11));
        assert_close(family.world().unwrap().priors().iter().sum(), 1.0, 1e-14);
    }

    #[test]
    fn d_prime_is_the_mahalanobis_distance_where_the_covariance_is_shared(x in -3.0..3.0f64, y in -3.0..3.0f64, rho in -0.9..0.9f64) {
        let part = |mean: [f64; 2], sd: f64| json!({ "density": [{ "mean": mean, "sd": [2, sd], "correlation": rho }] });
        let d = |sd: f64| scene(json!({ "classes": [part([0.0, 0.0], 1.0), part([2.0 * x, y], sd)] })).world().unwrap().discriminability();
        assert_close(d(1.0).unwrap(), ((x * x - 2.0 * rho * x * y + y * y) / (1.0 - rho * rho)).sqrt(), 1e-9);
        assert_eq!(d(1.1), None);
    }
}
