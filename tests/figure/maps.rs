//! Fits side by side in the plane, their names and lines, and the way between the line and the plane.

use crate::driver::Driver;
use engine::methods::METHODS;
use engine::scene::MAX_FITS;
use posterior_lab::plot::{DASHES, Mark, Rect};
use posterior_lab::results::Scores;
use serde_json::json;

fn maps(lab: &Driver) -> Vec<Rect> {
    lab.0.layout().maps().unwrap().all().map(|map| map.outer()).collect()
}

#[test]
fn a_click_enlarges_a_map_beside_its_differences_and_one_on_its_title_puts_it_back() {
    let mut lab = Driver::at_preset("Three classes");
    let side_by_side = maps(&lab);
    assert!(side_by_side.len() == 6 && side_by_side.iter().all(|map| map.width() == side_by_side[0].width()));
    lab.click(side_by_side[4].center());
    let [exact, tree, _] = maps(&lab)[..] else { panic!() };
    assert_eq!(lab.0.scene().view.selected, Some(3));
    assert!(tree.width() > 2.0 * exact.width() && lab.texts().contains(&"Fit − exact".into()));
    assert!(lab.0.scene().points.is_empty());

    lab.click(tree.center());
    let [point] = lab.0.scene().points[..] else { panic!() };
    lab.0
        .scene()
        .view
        .axes
        .iter()
        .zip(*point.x.first_chunk::<2>().unwrap())
        .for_each(|([low, high], x)| assert!((x - low.midpoint(*high)).abs() < 0.05));
    lab.click([tree.left + 20.0, tree.top - 14.0]);
    assert_eq!(maps(&lab), side_by_side);
}

#[test]
fn no_two_maps_overlap_or_leave_the_figure() {
    let mut lab = Driver::open(json!({"fits": []}));
    lab.act(json!("switchFeatures")).unwrap();
    for count in 1..=MAX_FITS {
        lab.act(json!({"addFit": {"method": "polynomial"}})).unwrap();
        for (width, selected) in [320.0, 600.0, 900.0].into_iter().flat_map(|width| [(width, None), (width, Some(0))]) {
            lab.act(json!({"selectFit": {"fit": selected}})).unwrap();
            lab.0.size = [width, 600.0];
            lab.0.size[1] = lab.0.layout().natural_height;
            let maps = maps(&lab);
            for (i, map) in maps.iter().enumerate() {
                let is_inside = map.left >= 0.0 && map.right <= width && map.bottom <= lab.0.size[1];
                assert!(is_inside && !maps[..i].iter().any(|other| other.overlaps(map)), "{count} fits at {width}");
            }
        }
    }
}

#[test]
fn the_boundaries_of_two_fits_can_share_a_map() {
    let mut lab = Driver::at_preset("A far cluster");
    let errors = |fit: usize| match &lab.0.results().outcome(fit).unwrap().scores {
        Scores::Exact(score) => score.error_rate,
        _ => panic!(),
    };
    assert!(errors(0) > 3.0 * errors(1), "least squares {} and logistic {}", errors(0), errors(1));
    lab.act(json!({"setOverlay": {"overlay": "all-boundaries", "on": true}})).unwrap();
    let [map] = maps(&lab)[..] else { panic!() };
    let is_dashed_like_the_line =
        |mark: &Mark| matches!(mark, Mark::Line { points, dash, .. } if *dash == DASHES[1] && map.contains(points[0]));
    assert!(lab.marks().iter().any(is_dashed_like_the_line));
}

#[test]
fn a_crowded_world_has_a_handle_only_for_each_mean() {
    let lab = Driver::at_preset("Ten Gaussians a class");
    let handles = lab.0.readout().handles;
    assert!(handles.len() == 20 && handles.iter().all(|handle| handle.name.starts_with("Mean")));
}

#[test]
fn a_second_feature_tells_nothing_new_and_can_be_taken_away_again() {
    let mut lab = Driver::open(json!({"points": [{"x": 100, "class": 0}]}));
    let on_line = lab.json();
    let bayes_error = |lab: &Driver| lab.0.results().truth().unwrap().floor.bayes_error;
    let before = bayes_error(&lab);
    lab.act(json!("switchFeatures")).unwrap();
    lab.settle();
    assert_eq!(lab.json()["points"][0]["x"], json!([100.0, 0.0]));
    crate::common::assert_close(bayes_error(&lab), before, 1e-4);
    lab.act(json!("switchFeatures")).unwrap();
    assert_eq!(lab.json(), on_line);
}

#[test]
fn no_two_fits_have_one_name_or_one_style() {
    let mut lab = Driver::open(json!({"fits": []}));
    for (method, variant) in
        [("tree", None), ("tree", None), ("mixture", None), ("mixture", Some(0)), ("mixture", Some(1))]
    {
        lab.act(json!({"addFit": {"method": method, "variant": variant}})).unwrap();
    }
    let titles: Vec<_> = lab.0.readout().fits.into_iter().map(|fit| fit.title).collect();
    assert_eq!(titles, ["Tree, depth 3", "Tree, depth 9", "QDA", "LDA", "Naive Bayes"]);

    for methods in [METHODS, &[METHODS[0]; MAX_FITS]] {
        lab.change(|scene| {
            scene["fits"] = methods.iter().map(|method| json!({"method": method.name})).collect();
            scene["view"]["selected"] = json!(null);
        });
        let results = lab.0.results();
        for (a, b) in (0..methods.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            assert!(results.style(a) != results.style(b) && results.title(a) != results.title(b));
        }
    }
}
