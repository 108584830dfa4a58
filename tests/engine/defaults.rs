//! Settings that are left out suit the points, whatever their units.

use crate::common::{evaluate, scene};
use crate::samples::sample;
use engine::data::{Data, Point, Points};
use engine::fit::Settings;
use engine::methods::METHODS;
use proptest::prelude::*;
use serde_json::{Value, json};

/// Two classes two standard deviations apart, with that origin and unit along each feature.
fn world(units: &[(f64, f64)]) -> Value {
    let class = |z: f64| {
        let along = |of: &dyn Fn(f64, f64) -> f64| Point::from_fn(units.len(), |axis| of(units[axis].0, units[axis].1));
        json!({"density": [{"mean": along(&|origin, unit| origin + z * unit), "sd": along(&|_, unit| unit)}]})
    };
    json!([class(0.0), class(2.0)])
}

fn every_method() -> Vec<Value> {
    METHODS.iter().map(|method| json!({"method": method.name})).collect()
}

#[test]
fn every_method_finds_the_classes_in_dollars_metres_and_years() {
    let (dollars, metres, years) = ((50_000.0, 12_000.0), (1.65, 0.07), (2015.0, 1.0));
    for units in [&[dollars][..], &[metres], &[years], &[dollars, metres]] {
        let report = evaluate(json!({"classes": world(units), "n": 1000, "fits": every_method()}));
        let bayes_error = report.truth.unwrap().bayes_error;
        for (fit, method) in report.fits.iter().zip(METHODS) {
            // Full-grown trees on a line vote for the nearest point, whose error has the bound of Cover and Hart (1967).
            let is_nearest_point = method.name == "forest" && units.len() == 1;
            let bound = if is_nearest_point { 2.0 * bayes_error * (1.0 - bayes_error) } else { bayes_error + 0.04 };
            assert!(fit.error_rate.unwrap() < bound, "{} in {units:?}: {:?}", method.name, fit.error_rate);
        }
    }
}

#[test]
fn the_lectures_constants_stay_while_the_points_are_like_the_lectures() {
    let width = |origin: f64, unit: f64| {
        let scene = scene(json!({"classes": world(&[(origin, unit)]), "fits": [{"method": "parzen"}]}));
        serde_json::to_value(scene.full()).unwrap()["fits"][0]["sigma"].as_f64().unwrap()
    };
    assert_eq!([width(0.0, 1.0), width(1.9, 1.0), width(-1.9, 1.0), width(-1.0, 1.9), width(0.5, 0.55)], [0.4; 5]);
    assert!((0.8..0.95).contains(&width(-1.0, 2.1)), "{}", width(-1.0, 2.1));
    assert!((0.17..0.21).contains(&width(0.5, 0.45)), "{}", width(0.5, 0.45));
}

#[test]
fn a_table_gets_the_same_widths_from_fit_and_from_a_scene() {
    let mut data = sample(1, 2, 300);
    data.x.columns[0].iter_mut().for_each(|x| *x = 50_000.0 + 8000.0 * *x);
    let table = json!({"x": data.x.columns[0], "y": data.y});
    let written = scene(json!({"data": table, "fits": every_method()}));
    for (i, method) in METHODS.iter().enumerate() {
        assert_eq!(written.fits[i].settings, Settings::suited(method, &data.extent()));
    }
}

#[test]
fn the_default_network_does_not_chase_noise_in_the_plane() {
    let classes = json!([{"density": [{"mean": [0, 0]}]}, {"density": [{"mean": [0.7, 0]}]}]);
    for seed in 4..9 {
        let report = evaluate(json!({"classes": classes, "seed": seed, "fits": [{"method": "network"}]}));
        assert!(report.fits[0].distance.as_ref().unwrap()[1] < 0.11, "{seed}: {:?}", report.fits[0].distance);
    }
}

#[test]
fn a_code_for_missing_on_a_fifth_of_the_rows_does_not_set_the_scale() {
    let mut data = sample(1, 2, 600);
    let heights = data.x.columns[0].iter_mut().enumerate();
    heights.for_each(|(i, x)| *x = if i % 5 == 0 { -999.0 } else { 1.6 + 0.1 * *x });
    let [low, high] = data.extent().spans[0].axis;
    assert!(low > 1.0 && high < 2.5, "{low} to {high}");
}

proptest! {
    #![proptest_config(crate::common::seeded(60))]

    #[test]
    fn an_extent_ignores_far_outliers_and_the_order_of_rows_and_takes_weights_as_copies(
        rows in prop::collection::vec((-40..40, 1..4usize), 60..200),
        outlier in prop::sample::select(vec![-1e15, -1e4, 1e4]),
    ) {
        let span = |x: Vec<f64>, weight: Option<Vec<f64>>| {
            let y = vec![0.0; x.len()];
            let span = Data::checked(Points::on_line(x), &y, weight).unwrap().extent().spans.remove(0);
            (span.axis, (1e9 * span.mean).round(), (1e9 * span.sd).round())
        };
        let copies: Vec<_> = rows.iter().rev().flat_map(|&(x, copies)| vec![f64::from(x); copies]).collect();
        let (x, weights) = rows.iter().map(|&(x, copies)| (f64::from(x), copies as f64)).unzip();
        let weighted = span(x, Some(weights));
        prop_assert_eq!(span(copies.clone(), None), weighted);
        prop_assert_eq!(span([copies, vec![outlier]].concat(), None), weighted);
    }
}
