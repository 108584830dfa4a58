//! Drags, clicks and undo, without a browser.

use crate::common::assert_close;
use crate::driver::Driver;
use engine::fit::Concern;
use posterior_lab::handle::ellipse_arms;
use posterior_lab::results::Scores;
use serde_json::json;

fn distance(lab: &Driver, fit: usize) -> f64 {
    let Scores::Exact(score) = &lab.0.results().outcome(fit).unwrap().scores else { panic!("no score") };
    score.distance[1]
}

const LINE: usize = 1;
const KERNELS: usize = 2;
const LOGISTIC: usize = 3;

#[test]
fn two_clicks_wreck_the_line_and_spare_logistic_regression() {
    let mut lab = Driver::open(json!({}));
    let before = distance(&lab, LOGISTIC);
    lab.click(lab.in_plot(0.044, 0.9));
    lab.click(lab.in_plot(0.956, 0.1));
    assert_eq!(lab.json()["points"], json!([{ "x": -100.0, "class": 0 }, { "x": 100.0, "class": 1 }]));
    assert_close(distance(&lab, LINE), 0.358, 0.005);
    assert_close(distance(&lab, LOGISTIC), before, 1e-9);
}

#[test]
fn a_kernel_dragged_from_the_data_blows_up_and_says_how_far() {
    let mut lab = Driver::open(json!({}));
    let from = lab.handle("Kernel center 1");
    lab.drag(from, [lab.0.layout().panels().unwrap().x.pixel(-3.5), from[1]]);
    assert_eq!(lab.json()["fits"][KERNELS]["centers"][0], -3.5);
    assert_eq!(lab.0.scene().view.selected, Some(KERNELS));
    assert_eq!(lab.0.results().outcome(KERNELS).unwrap().fit.notices[0].code, Concern::StrayKernel);
    let peaks: Vec<f64> = lab.texts().iter().filter_map(|text| text.strip_prefix("↑ reaches ")?.parse().ok()).collect();
    assert!(peaks.iter().any(|&peak| peak > 10.0), "{peaks:?}");
}

#[test]
fn a_drag_is_one_step_of_undo_and_leaves_no_trace_of_its_warm_starts() {
    let fits: Vec<_> = engine::methods::METHODS.iter().map(|method| json!({ "method": method.name })).collect();
    let mut lab = Driver::open(json!({ "fits": fits }));
    let (before, from) = (lab.json(), lab.handle("Mean of class 1"));
    lab.drag([from[0] + 9.0, from[1]], [lab.0.layout().panels().unwrap().x.pixel(3.0) + 9.0, 0.0]);
    assert_eq!(lab.json()["classes"][1]["density"][0]["mean"], 3.0);
    assert_eq!(lab.json()["view"]["axes"], before["view"]["axes"]);
    lab.assert_is_pure();

    let after = lab.json();
    lab.act(json!("undo")).unwrap();
    assert_eq!(lab.json(), before);
    lab.act(json!("redo")).unwrap();
    assert_eq!(lab.json(), after);
}

#[test]
fn one_drag_brings_an_outlier_home() {
    let mut lab = Driver::open(json!({ "points": [{ "x": 1e12, "class": 1 }] }));
    let from = lab.handle("Added point 1, class 1");
    lab.drag(from, [lab.0.layout().panels().unwrap().x.pixel(2.5), from[1]]);
    assert_eq!(lab.json()["points"][0]["x"], 2.5);
}

#[test]
fn a_cancelled_drag_changes_nothing() {
    let mut lab = Driver::open(json!({}));
    let (before, from) = (lab.json(), lab.handle("Spread of class 0"));
    lab.0.press(from);
    lab.0.point_at([from[0] - 50.0, from[1]]);
    assert_ne!(lab.json(), before);
    lab.act(json!("cancel")).unwrap();
    lab.0.release();
    assert_eq!(lab.json(), before);
}

#[test]
fn a_teachers_locks_hold() {
    let view = json!({ "locked": ["class-0", "spreads", "centers"], "clickAddsPoint": false });
    let mut lab = Driver::open(json!({ "view": view }));
    assert_eq!(lab.0.readout().handles.iter().map(|handle| &handle.name).collect::<Vec<_>>(), ["Mean of class 1"]);
    let before = lab.json();
    lab.click(lab.in_plot(0.5, 0.2));
    lab.click(lab.0.layout().panels().unwrap().rail.unwrap().rect.center());
    assert_eq!(lab.json(), before);
}

#[test]
fn each_row_of_several_classes_adds_its_own() {
    let mut lab = Driver::open(json!({ "classes": [{}, {}, {}] }));
    for (across, down) in [(0.2, 0.9), (0.4, 0.1), (0.6, 0.5)] {
        lab.click(lab.in_plot(across, down));
    }
    assert_eq!(lab.0.scene().points.iter().map(|point| point.class).collect::<Vec<_>>(), [2, 0, 1]);
}

#[test]
fn an_ellipse_follows_its_arm_and_keeps_its_width() {
    let part = |mean: [f64; 2]| json!({ "density": [{ "mean": mean, "sd": [1, 0.5] }] });
    let mut lab = Driver::open(
        json!({ "classes": [part([0.0, 0.0]), part([3.0, -3.0])], "view": { "axes": [[-5, 5], [-5, 5]] } }),
    );
    lab.drag(lab.handle("Spread of class 0"), lab.0.layout().maps().unwrap().main.place(&[1.6, 1.2]));
    let scene = lab.0.scene();
    let [long, short] = ellipse_arms(&scene.source.mixtures()[0][0], &scene.view.axes);
    for (got, wanted) in [long, short].concat().into_iter().zip([1.6, 1.2, -0.3, 0.4]) {
        assert_close(got, wanted, 0.02);
    }
    lab.assert_is_pure();
}

#[test]
fn more_passes_carry_on_to_where_a_fresh_run_would_be() {
    for method in ["network", "implicit-pair", "logistic"] {
        let mut lab = Driver::open(json!({ "fits": [{ "method": method, "passes": 0 }] }));
        for passes in [json!(1), json!(2), json!(7), json!(3), json!(null)] {
            lab.change(|scene| scene["fits"][0]["passes"] = passes);
            lab.settle();
            lab.assert_is_pure();
        }
    }
}

/// After one stroke between two places, each an x and a probability.
fn sketched(from: [f64; 2], to: [f64; 2]) -> Driver {
    let mut lab = Driver::open(json!({ "view": { "predictFirst": true } }));
    let layout = lab.0.layout();
    let panels = layout.panels().unwrap();
    let at = |[x, p]: [f64; 2]| [panels.x.pixel(x), panels.rows[0].y.pixel(p)];
    lab.drag(at(from), at(to));
    lab
}

#[test]
fn a_stroke_sketches_and_the_answers_stay_hidden() {
    let lab = sketched([-1.0, 0.0], [3.0, 1.0]);
    let sketch = &lab.0.scene().view.sketch;
    assert_eq!([sketch[0], sketch[6], sketch[8], sketch[14]], [[-4.0, 0.5], [-1.0, 0.0], [0.0, 0.25], [3.0, 1.0]]);
    assert!(!lab.texts().iter().any(|text| ["Exact", "Logistic", "Bayes boundary"].contains(&text.as_str())));
}

#[test]
fn a_stroke_that_stops_just_short_of_the_edges_takes_the_ends_along() {
    let lab = sketched([-3.5, 0.0], [4.5, 1.0]);
    let sketch = &lab.0.scene().view.sketch;
    assert_eq!([sketch[0], sketch[18]], [[-4.0, 0.0], [5.0, 1.0]]);
}

#[test]
fn a_new_fit_suits_the_scale_of_the_data() {
    let years: Vec<_> = (0..60).map(|i| 1960 + i).collect();
    let mut lab =
        Driver::open(json!({ "data": { "x": years, "y": (0..60).map(|i| i % 2).collect::<Vec<_>>() }, "fits": [] }));
    lab.act(json!({"addFit": {"method": "kernels"}})).unwrap();
    lab.act(json!({"addFit": {"method": "histogram"}})).unwrap();
    let fits = &lab.json()["fits"];
    let centers: Vec<_> =
        fits[0]["centers"].as_array().unwrap().iter().map(|center| center.as_f64().unwrap()).collect();
    assert!(
        (1955.0..1966.0).contains(&centers[0]) && (2013.0..2025.0).contains(&centers[centers.len() - 1]),
        "{centers:?}"
    );
    assert_close(fits[0]["sigma"].as_f64().unwrap() / (centers[1] - centers[0]), 0.63, 0.03);
    assert_eq!(fits[1]["width"], 10.0);
}

#[test]
fn a_curve_is_described_by_its_turns_and_its_boundaries() {
    // The densities are equal where 3 x² = 8 ln 2, and at 0 the wide one is half the narrow one.
    let classes = json!([{ "density": [{ "mean": 0, "sd": 1 }] }, { "density": [{ "mean": 0, "sd": 2 }] }]);
    let fits = json!([{ "method": "polynomial", "degree": 0 }, { "method": "histogram" }]);
    let lab = Driver::open(json!({ "classes": classes, "fits": fits, "view": { "axes": [[-20, 20]] } }));
    let readout = lab.0.readout();
    assert_eq!(
        readout.description,
        "It starts at 1, falls to 0.33 at 0 and rises to 1. Its choice of class changes at −1.36, 1.36."
    );
    assert_eq!(readout.fits[0].description, "It stays near 0.5. Its choice of class never changes here.");
    // The empty bins beyond the sample are no part of the curve.
    assert!(readout.fits[1].description.starts_with("It starts at 1,"), "{}", readout.fits[1].description);
}

#[test]
fn a_map_is_described_by_the_share_of_points_that_it_decides_otherwise() {
    // A constant fit chooses class 0, and the exact posterior does so where x₁ < 1 + ln(7 / 3) / 2.
    let class = |prior: f64, x: f64| json!({ "prior": prior, "density": [{ "mean": [x, 0] }] });
    let fits = json!([{ "method": "polynomial", "degree": 0 }]);
    let lab = Driver::open(json!({ "classes": [class(0.7, 0.0), class(0.3, 2.0)], "fits": fits }));
    let readout = lab.0.readout();
    let (percent, _) = readout.fits[0].description.trim_start_matches("About ").split_once('%').unwrap();
    assert_close(percent.parse().unwrap(), 26.9, 0.4);
}

#[test]
fn the_least_correlation_turns_a_circles_handles_by_an_eighth() {
    let class = json!({ "density": [{ "mean": [0, 0], "correlation": 1e-300 }] });
    let lab = Driver::open(json!({ "classes": [class, class], "fits": [], "view": { "axes": [[-4, 4], [-4, 4]] } }));
    let handles = lab.0.readout().handles;
    let [[x, y], [arm_x, arm_y]] = [handles[0].at, handles[1].at];
    assert!(arm_x > x + 10.0);
    assert_close(arm_x - x, y - arm_y, 1e-9);
}
