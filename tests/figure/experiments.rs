//! The experiments, against closed forms and figures computed with NumPy and SciPy.

use crate::common::{assert_close, evaluate, scene};
use engine::experiment::{self, Finding, Findings, Role};
use engine::task;
use posterior_lab::interaction::Lab;
use posterior_lab::plot::{Mark, Picture, Theme};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::time::Duration;

const VIEWS: [&str; 5] = ["error-split", "many-samples", "learning-curves", "reliability", "race"];

fn showing(experiment: &str, mut json: Value) -> Value {
    json["view"]["experiment"] = experiment.into();
    json
}

fn settle(lab: &mut Lab) {
    while lab.advance(Duration::from_secs(1)) {}
}

fn run(experiment: &str, json: Value) -> Lab {
    let mut lab = Lab::new(scene(showing(experiment, json)));
    settle(&mut lab);
    lab
}

fn findings(lab: &Lab) -> &Findings {
    lab.results().findings().unwrap()
}

fn rows(experiment: &str, json: Value) -> Vec<Finding> {
    findings(&run(experiment, json)).rows.clone()
}

fn number(row: &Finding, column: &str) -> f64 {
    row.cells.iter().find(|cell| cell.column == column).unwrap().value
}

/// Every number, to the last bit.
fn record(lab: &Lab) -> String {
    json!(findings(lab)).to_string()
}

fn plane() -> Value {
    json!([[0, 0], [2, 1], [0, 2]].map(|mean| json!({ "density": [{ "mean": mean, "sd": [1, 1] }] })))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 16, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn true_error_is_noise_plus_distance_squared(
        mean in -3.0..3.0, sd in 0.3..2.0, prior in 0.1..2.0, n in 10..300, seed in 0..1000, class in 0..3,
    ) {
        let classes = json!([{}, { "prior": prior, "density": [{ "mean": mean, "sd": sd }] }, { "density": [{ "mean": 2 }] }]);
        for row in rows("error-split", json!({ "classes": classes, "n": n, "seed": seed, "view": { "class": class } })) {
            let error = number(&row, "trueError");
            assert_close(number(&row, "noise") + number(&row, "distanceSquared"), error, 1e-6 * error);
        }
    }
}

#[test]
fn training_error_closes_in_on_the_true_error() {
    // A squared error's standard deviation is about 0.2 here, so the mean of 100,000 is good to 0.0007.
    for (n, tolerance) in [(json!(100_000), 0.002), (json!("infinite"), 1e-6)] {
        for row in rows("error-split", json!({ "n": n })) {
            assert_close(number(&row, "noise"), 0.11240, 1e-5);
            assert_close(number(&row, "trainingError"), number(&row, "trueError"), tolerance);
        }
    }
    let overfit = &rows("error-split", json!({ "n": 10, "fits": [{ "method": "polynomial", "degree": 9 }] }))[0];
    assert!(number(overfit, "trainingError") < 1e-12 && number(overfit, "trueError") > 1.0);
}

#[test]
fn bias_squared_and_variance_add_up_to_the_mean_distance_squared() {
    let stray: Vec<_> = (0..11).map(|i| -3.5 + 0.65 * f64::from(i)).collect();
    let on_line = json!([
        { "method": "histogram", "width": 0.37, "origin": 0.1 }, { "method": "polynomial", "degree": 12 },
        { "method": "kernels", "centers": stray }, { "method": "logistic" }, { "method": "parzen", "sigma": 0.15 },
        { "method": "svm" }, { "method": "network" }, { "method": "mixture" },
    ]);
    let clipped = json!([{ "method": "polynomial", "degree": 5, "clip": true }]);
    for (mut json, count, tolerance) in [
        (json!({ "fits": on_line, "seed": 7, "points": [{ "x": 4, "class": 0 }] }), 12, 1e-4),
        (json!({ "fits": clipped, "seed": u32::MAX - 3 }), 12, 2e-3),
        (json!({ "classes": plane(), "seed": 1 }), 3, 5e-3),
    ] {
        let runs = task::finish(experiment::repeat(&scene(json.clone()), count)).unwrap();
        let (first, mut means) = (json["seed"].as_u64().unwrap() as u32, vec![[0.0; 3]; runs.fits.len()]);
        for later in 0..count {
            json["seed"] = first.wrapping_add(later as u32).into();
            for (means, fit) in means.iter_mut().zip(evaluate(json.clone()).fits) {
                means.iter_mut().zip(fit.distance.unwrap()).for_each(|(mean, d)| *mean += d * d / count as f64);
            }
        }
        for (fit, means) in runs.fits.iter().zip(means) {
            for ((bias, variance), mean) in fit.bias_squared.iter().zip(&fit.variance).zip(means) {
                assert_close(bias + variance, mean, tolerance * mean);
            }
        }
    }
}

#[test]
fn many_samples_gives_the_known_medians_and_agrees_with_repeat() {
    let rows = rows("many-samples", json!({}));
    let runs = task::finish(experiment::repeat(&scene(json!({})), 400)).unwrap();
    for ((row, fit), median) in rows.iter().zip(runs.fits).zip([0.095, 0.114, 0.199, 0.026]) {
        assert_eq!(number(row, "samples"), 400.0);
        assert_close(number(row, "medianDistance"), median, 0.003);
        assert_eq!([number(row, "biasSquared"), number(row, "variance")], [fit.bias_squared[1], fit.variance[1]]);
    }
    // The mean line is all but the best line, and logistic regression is all but unbiased.
    assert_close(number(&rows[1], "biasSquared").sqrt(), 0.1123, 5e-4);
    assert!(number(&rows[3], "biasSquared") < 0.05 * number(&rows[3], "variance"));
}

#[test]
fn logistic_regression_falls_as_one_over_root_n_and_the_others_level_off() {
    let polynomial = |degree| json!({ "method": "polynomial", "degree": degree });
    let fits = json!([{ "method": "logistic" }, polynomial(1), polynomial(3), polynomial(5), { "method": "kernels" }]);
    let rows = rows("learning-curves", json!({ "fits": fits }));
    for (row, (floor, tolerance)) in
        rows.iter().zip([(0.0, 1e-6), (0.1123, 5e-5), (0.0546, 5e-5), (0.0306, 5e-5), (0.187, 5e-4)])
    {
        assert_close(number(row, "floor"), floor, tolerance);
        assert_close(number(row, "at10000"), floor, 0.005);
    }
    assert_close((number(&rows[0], "at10000") / number(&rows[0], "at100")).log10() / 2.0, -0.5, 0.06);
    assert_close(number(&rows[1], "slope"), 0.0, 0.01);
}

#[test]
fn neighbors_level_off_at_the_noise_of_k_labels_and_have_no_floor() {
    let rows =
        rows("learning-curves", json!({ "fits": [{ "method": "neighbors" }, { "method": "tree", "depth": 1 }] }));
    // ∫ P (1 − P) p is 0.1124 in the lecture's world.
    assert_close(number(&rows[0], "at10000"), (0.1124f64 / 15.0).sqrt(), 0.005);
    assert!(number(&rows[0], "floor").is_nan());
    assert_close(number(&rows[1], "floor"), number(&rows[1], "at10000"), 0.005);
}

#[test]
fn the_exact_posterior_is_reliable_and_a_line_leaves_the_unit_interval() {
    let fits = json!([{ "method": "logistic" }, { "method": "polynomial" }]);
    let [exact, line] = &rows("reliability", json!({ "n": "infinite", "fits": fits }))[..] else { panic!() };
    let dots = &exact.series[0];
    assert_eq!(dots.x.len(), 10);
    dots.x.iter().zip(&dots.y).for_each(|(&predicted, &observed)| assert_close(observed, predicted, 1e-6));
    assert_close(number(exact, "trueBrier"), 0.11240, 1e-5);
    // The best line is ¼ + x/4, which leaves [0, 1] below −1 and above 3: Φ(−1) + Φ(−3) of the points.
    assert_close(number(line, "outside"), 0.158655 + 0.001350, 1e-3);
    assert_eq!(number(line, "trueLogLoss"), f64::INFINITY);
    assert_close(line.series[0].share.iter().sum(), 1.0, 1e-9);
}

#[test]
fn on_own_data_reliability_counts_points_and_the_other_views_do_not_run() {
    let data = json!({ "x": [0.1, 0.2, 0.3, 0.4, 1.1, 1.2, 1.3, 1.4], "y": [0, 0, 0, 1, 1, 1, 1, 1] });
    let json = json!({ "data": data, "fits": [{ "method": "histogram", "width": 1 }] });
    let row = &rows("reliability", json.clone())[0];
    let dots = row.series.iter().find(|series| series.role == Role::Training).unwrap();
    assert_eq!([&dots.x, &dots.y, &dots.share], [&[0.25, 1.0], &[0.25, 1.0], &[0.5, 0.5]]);
    assert_close(number(row, "trainingBrier"), (3.0 / 16.0 + 9.0 / 16.0) / 8.0, 1e-12);
    assert!(number(row, "heldOutBrier") > number(row, "trainingBrier"));
    for view in VIEWS.into_iter().filter(|&view| view != "reliability") {
        assert!(run(view, json.clone()).results().findings().is_none());
    }
}

#[test]
fn the_implicit_pair_beats_an_untuned_rate_by_far_and_a_tuned_one_narrowly() {
    let passes = |json| rows("race", json).iter().map(|row| number(row, "passes")).collect::<Vec<_>>();
    let (tuned, untuned) = (passes(json!({})), passes(json!({ "view": { "rate": 0.01 } })));
    assert_eq!([&tuned[..2], &untuned[..2]], [[1.0, 3.0]; 2]);
    // One pass goes to standardising x.
    assert!(tuned[2..].iter().all(|passes| (2.0..=5.0).contains(passes)), "{tuned:?}");
    assert!(untuned[2..].iter().all(|&passes| passes >= 8.0), "{untuned:?}");
}

#[test]
fn one_gaussian_pair_never_finishes_in_a_world_of_mixtures() {
    let humps = |shift: f64| json!({ "density": [{ "mean": shift, "sd": 0.5, "weight": 4 }, { "mean": 8.0 * shift, "sd": 0.5 }] });
    let fits = json!([{ "method": "implicit-pair", "components": 1 }]);
    let rows = rows("race", json!({ "classes": [humps(-0.5), humps(0.5)], "fits": fits, "view": { "rate": 0.1 } }));
    assert_eq!(number(&rows[0], "passes"), f64::INFINITY);
    assert!(number(&rows[1], "passes") <= 10.0);
}

#[test]
fn a_change_in_mid_run_and_short_slices_leave_no_trace() {
    let json = json!({ "n": 40, "seed": 5, "fits": [{ "method": "logistic" }], "view": { "rate": 0.1 } });
    for view in VIEWS {
        let mut lab = Lab::new(scene(showing(view, json!({}))));
        while lab.results().findings().is_none() {
            lab.advance(Duration::ZERO);
        }
        // Reliability refits nothing, so its first findings may be all of them.
        assert!(findings(&lab).progress < 1.0 || view == "reliability");
        lab.edit(scene(showing(view, json.clone())));
        lab.commit();
        assert_eq!(lab.results().experiment.is_stale(), view != "reliability");
        assert!(lab.results().findings().is_none_or(|findings| findings.progress == 0.0));
        while lab.advance(Duration::from_micros(50)) {}
        assert_eq!(findings(&lab).progress, 1.0);
        assert_eq!(record(&lab), record(&run(view, json.clone())));

        let mut selected = lab.scene().clone();
        selected.view.selected = Some(0);
        lab.edit(selected);
        assert!(!lab.results().experiment.is_busy());
    }
}

#[test]
fn every_view_draws_finite_marks_of_awkward_scenes_at_any_size() {
    let fits = json!([{ "method": "polynomial", "degree": 3 }, { "method": "logistic", "visible": false }]);
    let far = json!([{ "density": [{ "mean": 1e12, "sd": 1 }] }, { "prior": 0 }]);
    let theme = Theme::new(&[]);
    for view in VIEWS {
        for mut json in [
            json!({ "n": 0 }),
            json!({ "n": 2, "points": [{ "x": 1e15 }] }),
            json!({ "n": "infinite" }),
            json!({ "n": 20, "classes": far }),
            json!({ "n": 20, "classes": plane() }),
        ] {
            (json["fits"], json["view"]) = (fits.clone(), json!({ "panels": [], "rate": 1e12 }));
            let mut lab = run(view, json.clone());
            assert_eq!(findings(&lab).rows.len(), if view == "race" { 6 } else { 1 });
            for size in [[0.0, 0.0], [360.0, 300.0], [1200.0, 600.0]] {
                lab.size = size;
                let mut picture =
                    Picture { theme: &theme, measure: &|text, _| 7.0 * text.len() as f64, marks: Vec::new() };
                lab.draw(&mut picture, false);
                assert!(picture.marks.iter().any(|mark| matches!(mark, Mark::Line { .. })));
                // JSON has null for any number that is not finite.
                let marks = json!(picture.marks).to_string();
                assert!(!marks.contains("null") && !marks.contains("NaN"), "{view} of {json} at {size:?}");
            }
        }
    }
}

#[test]
fn with_three_classes_the_races_squared_error_can_show_the_middle_one() {
    let classes: Vec<_> = [-3, 0, 3].iter().map(|mean| json!({"density": [{"mean": mean}]})).collect();
    for row in rows("race", json!({ "classes": classes, "n": 300 })).iter().filter(|row| row.name.contains("squared")) {
        assert!(number(row, "after50") < 0.1, "{}: {}", row.name, number(row, "after50"));
    }
}

#[test]
fn a_learning_curve_of_errors_ends_at_the_bayes_error() {
    let lab =
        run("learning-curves", json!({ "fits": [{ "method": "polynomial" }], "view": { "measure": "error-rate" } }));
    let Findings { rows, guide, .. } = findings(&lab);
    assert_close(guide.y[0], 0.158_655, 1e-6);
    assert_close(number(&rows[0], "floor"), 0.158_655, 1e-6);
    assert!(number(&rows[0], "at10") > number(&rows[0], "at10000") + 0.003);
}
