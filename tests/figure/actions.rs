//! What the controls ask for: renumbering, locks, presets, and what the plane then draws.

use crate::driver::Driver;
use engine::fit::Concern;
use posterior_lab::interaction::presets;
use posterior_lab::plot::Mark;
use serde_json::{Value, json};

fn open_preset(lab: &mut Driver, name: &str) {
    let preset = presets::all().iter().position(|preset| preset.name == name).unwrap();
    lab.act(json!({"openPreset": {"preset": preset}})).unwrap();
}

fn each(lab: &Driver, field: &str) -> Vec<Value> {
    lab.json()["fits"].as_array().unwrap().iter().map(|fit| fit[field].clone()).collect()
}

#[test]
fn removing_a_class_renumbers_the_points_the_locks_and_the_classes_in_use() {
    let classes: Vec<_> = (0..4).map(|mean| json!({"density": [{"mean": mean}]})).collect();
    let points = json!([{"x": 0, "class": 1}, {"x": 5, "class": 3}]);
    let view = json!({"locked": ["class-0", "class-2"], "class": 3, "clickAddsClass": 2});
    let mut lab = Driver::open(json!({"classes": classes, "points": points, "view": view}));
    assert_eq!(
        lab.act(json!({"removeClass": {"class": 2}})).unwrap_err().to_string(),
        "This is locked in this figure."
    );
    lab.act(json!({"removeClass": {"class": 1}})).unwrap();
    let (scene, view) = (lab.json(), &lab.json()["view"]);
    assert_eq!(scene["points"], json!([{"x": 5.0, "class": 2}]));
    assert_eq!(json!([view["locked"], view["class"], view["clickAddsClass"]]), json!([["class-0", "class-1"], 2, 1]));
}

#[test]
fn no_action_gets_past_a_lock() {
    let locked = ["means", "spreads", "points", "centers"];
    let mut lab = Driver::open(json!({"points": [{"x": 1}], "view": {"locked": locked}}));
    let set = |handle: Value| json!({"setValue": {"handle": handle, "index": 0, "value": 3}});
    let (point, center) = (json!({"kind": "point", "index": 0}), json!({"kind": "center", "fit": 2, "index": 0}));
    for action in [
        set(json!({"kind": "mean", "class": 0, "component": 0})),
        set(json!({"kind": "spread", "class": 1, "component": 0, "arm": 0})),
        set(point.clone()),
        set(center.clone()),
        json!({"remove": {"handle": point}}),
        json!({"remove": {"handle": center}}),
        json!({"relabel": {"point": 0, "class": 1}}),
        json!("addPoint"),
        json!("clearPoints"),
        json!({"addCenter": {"fit": 2}}),
        json!({"spaceCenters": {"fit": 2, "side": 3, "ends": [[0, 1]]}}),
        json!({"addComponent": {"class": 0}}),
        json!("addClass"),
        json!({"openPreset": {"preset": 4}}),
    ] {
        assert_eq!(lab.act(action.clone()).unwrap_err().to_string(), "This is locked in this figure.", "{action}");
    }
}

#[test]
fn after_any_two_presets_the_first_is_as_it_was() {
    let names: Vec<_> = presets::all().iter().map(|preset| preset.name).collect();
    let mut lab = Driver::open(json!({}));
    let start = lab.json();
    for (first, second) in names.iter().flat_map(|first| names.iter().map(move |second| (first, second))) {
        [first, second, &names[0]].into_iter().for_each(|name| open_preset(&mut lab, name));
        assert_eq!(lab.json(), start, "after {first} and {second}");
    }
}

#[test]
fn what_the_user_chose_goes_along_to_a_preset_at_its_scale() {
    let fits = json!([{"method": "histogram", "width": 0.3}, {"method": "network"}, {"method": "network", "decay": 3}]);
    let mut lab = Driver::open(json!({"n": 70, "fits": fits}));
    open_preset(&mut lab, "Ripley’s mixture");
    assert_eq!((&lab.json()["n"], &each(&lab, "width")[0]), (&json!(70), &json!(0.2)));
    assert_eq!(each(&lab, "decay")[1..], [1.0, 3.0]);
    open_preset(&mut lab, "Three in a row");
    assert_eq!(each(&lab, "method"), ["histogram", "network", "network", "polynomial", "logistic"]);
}

#[test]
fn presets_do_not_pile_up_beside_a_fit_that_the_user_added() {
    let mut lab = Driver::open(json!({}));
    lab.act(json!({"addFit": {"method": "parzen"}})).unwrap();
    for name in ["Three classes", "Overconfident with training", "Three in a row", "Two humps"] {
        open_preset(&mut lab, name);
        let mut alone = Driver::open(json!({}));
        open_preset(&mut alone, name);
        assert_eq!(each(&lab, "method"), [each(&alone, "method"), vec![json!("parzen")]].concat(), "{name}");
    }
}

#[test]
fn a_fit_that_the_user_has_named_keeps_its_name_through_a_preset() {
    let mut lab = Driver::open(json!({}));
    lab.act(json!({"nameFit": {"fit": 3, "name": "Baseline"}})).unwrap();
    open_preset(&mut lab, "Unequal priors");
    assert_eq!(each(&lab, "name")[3], "Baseline");
}

#[test]
fn the_plane_draws_each_class_of_rows_that_take_turns() {
    let x: Vec<_> = (0..2000).map(|i| [i % 37, i % 41]).collect();
    let y: Vec<_> = (0..2000).map(|i| i % 2).collect();
    let lab = Driver::open(json!({"data": {"x": x, "y": y}, "fits": []}));
    let clouds =
        lab.marks().into_iter().filter(|mark| matches!(mark, Mark::Markers { centers, .. } if centers.len() == 500));
    assert_eq!(clouds.count(), 2);
}

#[test]
fn the_margin_in_the_plane_is_that_of_the_class_on_show() {
    let classes: Vec<_> = [[-4, 0], [0, 0], [4, 0]].iter().map(|mean| json!({"density": [{"mean": mean}]})).collect();
    for (class, side) in [(0, -1.0), (2, 1.0)] {
        let fits = json!([{"method": "svm", "sigma": 3, "calibrate": false}]);
        let lab = Driver::open(json!({"classes": classes, "fits": fits, "view": {"class": class}}));
        let shown = lab.0.results().outcome(0).unwrap();
        let on_the_axis: Vec<_> = shown.trace.margin.iter().flatten().filter(|[_, y]| y.abs() < 0.1).collect();
        assert!(on_the_axis.iter().any(|[x, _]| (2.0..4.0).contains(&(side * x))), "{on_the_axis:?}");
        let at =
            engine::data::Points { columns: [0, 1].map(|axis| on_the_axis.iter().map(|at| at[axis]).collect()).into() };
        assert!(shown.fit.model.margin(class, &at).unwrap().iter().all(|f| (f.abs() - 1.0).abs() < 0.01));
    }
}

#[test]
fn the_users_size_and_centers_come_through_a_preset_that_has_its_own() {
    let fits = json!([{"method": "kernels", "centers": [0.0, 1.0, 3.96]}]);
    let mut lab = Driver::open(json!({"n": 1000, "fits": fits}));
    open_preset(&mut lab, "Means 3 apart");
    assert_eq!((&lab.json()["n"], &each(&lab, "centers")[0]), (&json!(40), &fits[0]["centers"]));
    open_preset(&mut lab, "Two humps");
    assert_eq!(lab.json()["n"], 1000);
}

#[test]
fn a_fit_that_blows_up_on_a_held_out_point_says_so() {
    let x: Vec<_> = (0..40).map(|i| f64::from(i) / 10.0).chain([7.0]).collect();
    let y: Vec<_> = (0..41).map(|i| usize::from(i % 7 + i / 6 > 5)).collect();
    let fits = json!([{"method": "polynomial", "degree": 9}, {"method": "polynomial"}]);
    let lab = Driver::open(json!({"data": {"x": x, "y": y}, "fits": fits}));
    let codes = |fit: usize| lab.0.readout().fits[fit].notices.iter().map(|notice| notice.code).collect::<Vec<_>>();
    assert_eq!([codes(0), codes(1)], [vec![Concern::HeldOutBlowUp], vec![]]);
}

#[test]
fn the_tooltip_has_no_number_for_an_empty_bin() {
    let mut lab = Driver::open(json!({"fits": [{"method": "histogram"}, {"method": "logistic"}]}));
    let mut mentions = |across: f64| {
        lab.0.point_at(lab.in_plot(across, 0.4));
        lab.texts().iter().filter(|text| *text == "Histogram").count()
    };
    assert_eq!(mentions(0.5), mentions(0.12) + 1);
}

#[test]
fn a_fit_that_is_added_to_a_table_gets_the_widths_of_one_that_is_written() {
    let mut table = crate::common::evaluate(json!({"n": 300, "fits": []})).data;
    table.x.columns[0].iter_mut().for_each(|x| *x = 50_000.0 + 8000.0 * *x);
    for method in engine::methods::METHODS {
        let mut lab = Driver::open(json!({"data": table, "fits": []}));
        lab.act(json!({"addFit": {"method": method.name}})).unwrap();
        assert_eq!(
            lab.0.scene().fits,
            crate::common::scene(json!({"data": table, "fits": [{"method": method.name}]})).fits
        );
    }
}

#[test]
fn a_class_that_only_the_training_data_has_still_follows_its_weights() {
    let classes = json!([{"prior": 0, "density": [{"mean": -2}, {"mean": 0}]}, {"prior": 1}]);
    let mut lab = Driver::open(json!({"classes": classes, "training": {"priors": [1, 1]}}));
    lab.act(json!({"setWeight": {"class": 0, "component": 0, "weight": 9}})).unwrap();
    lab.settle();
    lab.assert_is_pure();
}
