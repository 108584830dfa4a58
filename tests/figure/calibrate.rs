//! The Calibrate view, and what its presets claim.

use crate::common::assert_close;
use crate::driver::Driver;
use posterior_lab::results::diagram::Exact;
use serde_json::json;
use std::time::Duration;

fn exact(lab: &Driver, fit: usize) -> &Exact {
    lab.0.results().outcome(fit).unwrap().diagram.as_ref().unwrap().exact.as_ref().unwrap()
}

#[test]
fn the_mode_and_the_experiment_are_one_view_and_its_split_is_the_reports() {
    let [by_mode, by_experiment] = [json!({"mode": "calibrate"}), json!({"experiment": "reliability"})]
        .map(|view| Driver::open(json!({"view": view})));
    assert_eq!(by_mode.marks(), by_experiment.marks());
    for (i, fit) in crate::common::evaluate(json!({})).fits.into_iter().enumerate() {
        let [miscalibration, rest] = exact(&by_mode, i).split();
        assert_close(miscalibration.sqrt(), fit.miscalibration.unwrap()[1], 1e-12);
        assert_close((miscalibration + rest).sqrt(), fit.distance.unwrap()[1], 1e-12);
    }
}

#[test]
fn a_test_sample_finds_an_error_in_a_fit_that_has_none() {
    let lab = Driver::open(json!({"n": "infinite", "fits": [{"method": "logistic"}], "view": {"mode": "calibrate"}}));
    assert!(exact(&lab, 0).curve.ece() < 1e-6);
    assert!((0.01..0.06).contains(&exact(&lab, 0).test.ece()));
    let readout = lab.0.readout();
    assert_eq!(readout.exact.unwrap()[1], readout.fits[0].scores[1]);
}

#[test]
fn a_slow_fit_has_a_draft_of_its_diagram_and_says_how_far_it_has_come() {
    let network = json!({"method": "network", "hidden": [32, 32], "decay": 0});
    let mut lab = posterior_lab::interaction::Lab::new(crate::common::scene(
        json!({"fits": [network], "view": {"mode": "calibrate"}}),
    ));
    while lab.results().findings().is_none() || !lab.readout().fits[0].status.starts_with("pass ") {
        assert!(lab.advance(Duration::ZERO), "it ended without a draft");
    }
    assert!(!lab.results().is_current(0));
}

#[test]
fn a_slow_method_without_passes_shows_a_fit_to_a_few_of_the_points_first() {
    let class = |x: f64| json!({"density": [{"mean": [x, 0]}]});
    let json = json!({"classes": [class(0.0), class(1.0)], "n": 100_000, "fits": [{"method": "svm"}]});
    let mut lab = posterior_lab::interaction::Lab::new(crate::common::scene(json));
    while lab.results().outcome(0).is_none() {
        lab.advance(Duration::from_millis(5));
    }
    let support = lab.results().outcome(0).unwrap().fit.model.kernels(1).unwrap().weights.len();
    assert!(support < 2000 && !lab.results().is_current(0), "{support}");
}

#[test]
fn a_recalibrated_fit_keeps_its_curve_as_a_ghost() {
    let lab = Driver::open(
        json!({"fits": [{"method": "polynomial"}, {"method": "polynomial", "calibrate": true}], "view": {"mode": "calibrate"}}),
    );
    let [plain, calibrated] = [0, 1].map(|fit| lab.0.results().outcome(fit).unwrap());
    assert_eq!(calibrated.ghost.as_ref().unwrap().outputs, plain.trace.outputs);
    assert_eq!(exact(&lab, 1).ghost.as_ref().unwrap().ece(), exact(&lab, 0).curve.ece());
    assert!(lab.texts().contains(&"before calibration".into()));
}

#[test]
fn the_presets_show_what_their_names_say() {
    let split = |lab: &Driver, fit: usize| exact(lab, fit).split();
    let naive = Driver::at_preset("Naive Bayes, correlated features");
    assert!(split(&naive, 0)[0] > 0.005 && split(&naive, 1)[0] < 0.001);

    let trained = Driver::at_preset("Overconfident with training");
    for [early, late] in [[0, 1], [2, 3]] {
        assert!(exact(&trained, late).curve.ece() > 2.0 * exact(&trained, early).curve.ece());
        let boldest = exact(&trained, late).curve.0.last().unwrap();
        assert!(boldest.mean_output > boldest.frequency);
    }

    let useless = Driver::at_preset("Calibrated and useless");
    assert!(split(&useless, 0)[0] < 1e-9 && split(&useless, 0)[1] > 0.13);
}
