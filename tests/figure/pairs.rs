//! Implicit pairs of more than two classes.

use crate::common::assert_close;
use crate::driver::Driver;
use engine::scene::Scene;
use serde_json::json;

fn priors(lab: &Driver) -> Vec<f64> {
    lab.0.scene().world().unwrap().priors()
}

#[test]
fn each_new_class_gets_its_share_and_the_others_keep_theirs() {
    for in_plane in [false, true] {
        let mut lab = Driver::at_preset("An implicit pair");
        if in_plane {
            lab.act(json!("switchFeatures")).unwrap();
        }
        let (start, odds) = (lab.json()["pair"].clone(), priors(&lab)[1] / priors(&lab)[0]);
        for classes in 3..=5 {
            lab.act(json!("addClass")).unwrap();
            assert_close(priors(&lab)[classes - 1], 1.0 / classes as f64, 0.005);
            assert_close(priors(&lab)[1] / priors(&lab)[0] / odds, 1.0, 0.02);
        }
        assert_eq!(lab.act(json!("addClass")).unwrap_err().to_string(), "A world has at most 5 classes.");

        (2..5).rev().for_each(|class| lab.act(json!({"removeClass": {"class": class}})).unwrap());
        assert_eq!(lab.json()["pair"]["w"], start["w"]);
        assert_close(lab.json()["pair"]["w0"].as_f64().unwrap(), start["w0"].as_f64().unwrap(), 0.035);
    }
}

#[test]
fn the_two_classes_that_are_left_are_one_sigmoid_and_keep_their_names() {
    let mut lab = Driver::open(json!({"pair": {"w": [-1, 0.1, 0.3], "classes": ["low", "class 1", "high"]}}));
    lab.act(json!({"removeClass": {"class": 0}})).unwrap();
    assert_eq!(lab.json()["pair"]["w"], 0.2);
    assert_eq!(lab.json()["pair"]["classes"], json!(["class 0", "high"]));
}

#[test]
fn softmax_regression_is_exact_in_a_family_of_five() {
    let pair = json!({"centered": [{"mean": -1, "sd": 0.5}, {"mean": 1, "sd": 0.7}], "w": [-2, -1, 0, 1, 2], "w0": [0, 1, 1.5, 1, 0]});
    let lab =
        Driver::open(json!({"pair": pair, "n": "infinite", "fits": [{"method": "logistic"}, {"method": "mixture"}]}));
    let distances: Vec<f64> = lab.0.readout().fits.iter().map(|row| row.scores[0].parse().unwrap()).collect();
    assert!(distances[0] == 0.0 && distances[1] > 0.01, "{distances:?}");
}

#[test]
fn lists_of_unequal_length_are_refused_by_name() {
    for (pair, field) in [
        (json!({"w": [1, 2, 3], "w0": [0, 0]}), "pair.w0"),
        (json!({"w": [1, 2, 3], "w0": 0}), "pair.w0"),
        (json!({"w": [1, 2, 3], "classes": ["a", "b"]}), "pair.classes"),
        (json!({"w": [1, 2, 3, 4, 5, 6]}), "pair.w"),
    ] {
        let message = Scene::read(&json!({"pair": pair}).into()).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{field} must be a list")), "{message}");
    }
}
