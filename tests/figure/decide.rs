//! Decide, the training data and names, without a browser.

use crate::common::assert_close;
use crate::driver::Driver;
use serde_json::{Value, json};
use std::rc::Rc;

fn deciding(mut scene: Value) -> Driver {
    scene["view"]["mode"] = json!("decide");
    Driver::open(scene)
}

fn drag_threshold(lab: &mut Driver, to: f64) {
    let from = lab.handle("Threshold");
    lab.drag(from, [from[0], lab.0.layout().panels().unwrap().rows[0].y.pixel(to)]);
}

fn table() -> Value {
    serde_json::to_value(crate::common::evaluate(json!({"fits": []})).data).unwrap()
}

#[test]
fn dragging_the_threshold_sets_the_losses_as_one_step_and_refits_nothing() {
    for scene in [json!({}), json!({"data": table()})] {
        let mut lab = deciding(scene);
        let model = |lab: &Driver| lab.0.results().outcome(3).unwrap().fit.model.clone();
        let before = model(&lab);
        drag_threshold(&mut lab, 0.2);
        assert_eq!(lab.json()["decision"]["loss"], json!([[0.0, 1.0], [4.0, 0.0]]));
        drag_threshold(&mut lab, 0.9);
        assert_eq!(lab.json()["decision"]["loss"], json!([[0.0, 9.0], [1.0, 0.0]]));
        assert!(Rc::ptr_eq(&before, &model(&lab)));
        lab.assert_is_pure();
        lab.act(json!("undo")).unwrap();
        assert_eq!(lab.json()["decision"]["loss"][1][0], 4.0);
    }
}

#[test]
fn the_threshold_is_of_the_class_on_show_and_every_key_press_moves_it() {
    let mut lab = deciding(json!({"fits": [], "decision": {"loss": [[0, 1], [3, 0]]}, "view": {"class": 0}}));
    let threshold = |lab: &Driver| lab.0.fields(posterior_lab::handle::Handle::Threshold).unwrap().values[0];
    assert_eq!(threshold(&lab), 0.75);
    let index = lab.0.readout().handles.iter().position(|handle| handle.name == "Threshold").unwrap();
    for hundredths in (1..75).rev() {
        lab.0.nudge(index, [0, -1]);
        assert_eq!(threshold(&lab), f64::from(hundredths) / 100.0);
    }
}

#[test]
fn the_scoreboard_the_table_and_the_strip_agree_with_the_closed_form() {
    let classes = json!([{"name": "well", "density": [{"mean": 0}]}, {"name": "ill", "density": [{"mean": 2}]}]);
    let lab = deciding(json!({"classes": classes, "fits": [], "decision": {"loss": [[0, 1], [5, 0]]}}));
    let readout = lab.0.readout();
    assert_eq!(readout.exact.unwrap(), ["0.300", "0.921"]);
    // The boundary is at 1 − ln 5 / 2 = 0.195, with Φ = 0.5774 there and 0.0356 two further left.
    assert_eq!(
        readout.confusion,
        "Of 1,000 cases, by the exact posterior. Where it is well: says well 289, says ill 211. Where it is ill: says \
         well 18, says ill 482. It finds 96% of “ill” (recall), and 70% of its alarms are true (precision)."
    );
    assert_close(lab.0.results().decider().unwrap().trace.stretches[0].ends[1], 1.0 - 5f64.ln() / 2.0, 1e-4);
    for text in ["says well", "says ill", "misses", "false alarms", "threshold 0.17 ↕", "289"] {
        assert!(lab.texts().contains(&text.to_string()), "{text}");
    }
}

#[test]
fn the_risk_curve_passes_through_the_risk_at_each_threshold() {
    for source in [json!({}), json!({"data": table()})] {
        let mut lab = deciding(source);
        drag_threshold(&mut lab, 0.2);
        for (_, outcome) in lab.0.results().drawn() {
            let decided = outcome.decided.as_ref().unwrap();
            let (threshold, [false_alarms, misses]) = decided.curves.errors[19];
            assert_eq!(threshold, 0.2);
            assert_close(false_alarms + 4.0 * misses, decided.risk, 0.003);
        }
    }
}

#[test]
fn a_table_is_decided_on_held_out_outputs_and_says_so() {
    // Every point has a bin to itself, so a histogram is perfect on its own points and knows nothing of any other.
    let lab = deciding(json!({"data": table(), "fits": [{"method": "histogram", "width": 1e-9}]}));
    assert_eq!(lab.0.readout().fits[0].scores, ["0.500", "0.500"]);
    assert!(lab.0.readout().confusion.starts_with("Of 1,000 held out, by “Histogram”."));
}

#[test]
fn hidden_answers_stay_hidden_in_decide() {
    let lab = deciding(json!({"view": {"predictFirst": true}}));
    let readout = lab.0.readout();
    assert!(readout.confusion.is_empty());
    assert!(readout.fits.iter().map(|fit| &fit.scores).chain(&readout.exact).all(|scores| *scores == ["?", "?"]));
    assert!(!lab.texts().iter().any(|text| ["misses", "says class 1", "421"].contains(&text.as_str())));
}

#[test]
fn bad_losses_and_priors_are_refused_in_the_words_of_the_screen() {
    let mut lab = deciding(json!({"training": {"priors": [1, 1]}, "fits": []}));
    let before = lab.json();
    let threshold = json!({"kind": "threshold"});
    for (action, message) in [
        (json!({"setLoss": {"class": 1, "choice": 0, "loss": -1}}), "A loss must be a number from 0 to 10¹⁵, not −1."),
        (json!({"setReject": {"cost": -1}}), "The cost of “don’t know” must be a number from 0 to 10¹⁵, not −1."),
        (
            json!({"setTrainingPrior": {"class": 1, "prior": 2}}),
            "A training prior must be a number from 0 to 1, not 2.",
        ),
        (json!({"setFlip": {"flip": 1.5}}), "The share of flipped labels must be a number from 0 to 1, not 1.5."),
        (
            json!({"setValue": {"handle": threshold, "index": 0, "value": 1}}),
            "Threshold must be a number from 10⁻⁶ to 0.999999, not 1.",
        ),
        (json!({"nameClass": {"class": 0, "name": "x".repeat(201)}}), "A name can have at most 200 characters."),
    ] {
        assert_eq!(lab.act(action).unwrap_err().to_string(), message);
        assert_eq!(lab.json(), before);
    }
}

#[test]
fn locked_losses_hold() {
    let mut lab = deciding(json!({"fits": [], "view": {"locked": ["losses"]}}));
    assert!(lab.0.readout().handles.iter().all(|handle| handle.name != "Threshold"));
    assert!(lab.act(json!({"setLoss": {"class": 1, "choice": 0, "loss": 2}})).is_err());
    assert!(lab.act(json!({"setReject": {"cost": 0.2}})).is_err());
}

#[test]
fn losses_and_training_priors_follow_their_classes() {
    let loss = json!([[0, 1, 2], [3, 0, 4], [5, 6, 0]]);
    let mut lab = deciding(
        json!({"classes": [{}, {}, {}], "fits": [], "decision": {"loss": loss}, "training": {"priors": [1, 2, 3]}}),
    );
    lab.act(json!({"removeClass": {"class": 1}})).unwrap();
    assert_eq!(lab.json()["decision"]["loss"], json!([[0.0, 2.0], [5.0, 0.0]]));
    assert_eq!(lab.json()["training"]["priors"], json!([1.0, 3.0]));
    lab.act(json!("addClass")).unwrap();
    assert_eq!(lab.json()["decision"]["loss"], json!([[0.0, 2.0, 1.0], [5.0, 0.0, 1.0], [1.0, 1.0, 0.0]]));
    assert_close(lab.json()["training"]["priors"][1].as_f64().unwrap(), 0.5, 1e-9);
}

#[test]
fn names_are_used_everywhere_and_refit_nothing() {
    for scene in [json!({}), json!({"pair": {}}), json!({"data": table()})] {
        let mut lab = Driver::open(scene);
        let before = lab.0.results().outcome(3).unwrap().fit.model.clone();
        lab.act(json!({"nameClass": {"class": 1, "name": " ill "}})).unwrap();
        lab.act(json!({"nameFit": {"fit": 3, "name": "Mine"}})).unwrap();
        lab.settle();
        assert!(Rc::ptr_eq(&before, &lab.0.results().outcome(3).unwrap().fit.model));
        for lab in [&lab, &Driver::open(lab.json())] {
            assert!(["P(ill | x)", "Mine"].iter().all(|text| lab.texts().contains(&text.to_string())));
        }
        lab.act(json!({"nameClass": {"class": 1, "name": ""}})).unwrap();
        assert!(lab.texts().contains(&"P(class 1 | x)".to_string()));
    }
}

#[test]
fn without_the_priors_a_rare_class_stands_as_tall_as_a_common_one() {
    let classes = json!([{"prior": 0.98}, {"prior": 0.02, "density": [{"mean": 2}]}]);
    let lab = Driver::open(json!({"classes": classes, "view": {"overlays": ["class-conditional"]}}));
    assert_eq!(lab.handle("Mean of class 0")[1], lab.handle("Mean of class 1")[1]);
}

#[test]
fn a_drag_with_a_corrected_fit_leaves_no_trace_of_its_warm_starts() {
    let fits: Vec<_> = ["logistic", "network"].map(|method| json!({"method": method, "adjust": true})).into();
    let mut lab = deciding(json!({"fits": fits, "training": {"priors": [3, 1], "flip": 0.1}}));
    let from = lab.handle("Mean of class 1");
    lab.drag(from, [from[0] + 40.0, from[1]]);
    lab.assert_is_pure();
    assert!(lab.texts().contains(&"Training data".to_string()));
}
