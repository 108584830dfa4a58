//! Losses, the reject option and the ROC, against closed forms.

use crate::common::dice::Dice;
use crate::common::{assert_close, evaluate, scene, seeded};
use engine::report::Choices;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::f64::consts::SQRT_2;

fn phi(z: f64) -> f64 {
    0.5 * libm::erfc(-z / SQRT_2)
}

fn best(mut scene: Value) -> Choices {
    scene["fits"] = json!([]);
    evaluate(scene).truth.unwrap().choices
}

fn auc(choices: &Choices, class: usize) -> f64 {
    choices.auc.as_ref().unwrap()[class].unwrap()
}

#[test]
fn chows_rule_rejects_where_the_largest_posterior_is_under_one_less_the_cost() {
    // The posterior is 0.2 and 0.8 at 1 ∓ ln 4 / 2.
    let [low, high] = [-0.5, 0.5].map(|half| 1.0 + half * 4f64.ln());
    let choices = best(json!({"decision": {"reject": 0.2}}));
    let wanted = [phi(low), 1.0 - phi(high), phi(high) - phi(low)];
    for (got, wanted) in choices.confusion.unwrap()[0].iter().zip(wanted) {
        assert_close(*got, wanted / 2.0, 1e-9);
    }
    assert_close(choices.risk.unwrap(), wanted[1] + 0.2 * wanted[2], 1e-9);
    let [from, to] = scene(json!({"decision": {"reject": 0.2}})).rule().doubt(1).unwrap();
    assert_close(from, 0.2, 1e-15);
    assert_close(to, 0.8, 1e-15);
    assert_eq!(scene(json!({"decision": {"reject": 0.5}})).rule().doubt(1), None);
}

#[test]
fn the_line_after_the_outliers_ranks_as_well_as_the_posterior_and_pays_at_other_thresholds() {
    let points = json!([{"x": -100, "class": 0}, {"x": 100, "class": 1}]);
    let line = |miss: f64| {
        let decision = json!({"loss": [[0, 1], [miss, 0]]});
        let mut report = evaluate(json!({"points": points, "decision": decision, "fits": [{"method": "polynomial"}]}));
        (report.fits.remove(0).choices, report.truth.unwrap().choices.risk.unwrap())
    };
    let (even, least) = line(1.0);
    assert_close(auc(&even, 1), phi(SQRT_2), 1e-5);
    assert_close(even.risk.unwrap(), least, 0.002);
    // It never gets as low as 1/6, so it always says class 1.
    assert_close(line(5.0).0.risk.unwrap(), 0.5, 1e-9);
}

#[test]
fn ties_are_shared_equally_and_count_half() {
    let mut report = evaluate(json!({"n": 0, "decision": {"reject": 0.5}, "fits": [{"method": "logistic"}]}));
    let choices = report.fits.remove(0).choices;
    assert_close(auc(&choices, 0), 0.5, 1e-12);
    choices.confusion.unwrap().concat().into_iter().for_each(|share| assert_close(share, 1.0 / 6.0, 1e-12));
}

#[test]
fn a_histograms_auc_is_that_of_its_bins() {
    // Two bins, parted at 1: the ROC has one corner, at (1 − Φ(1), Φ(1)).
    let fits = json!([{"method": "histogram", "width": 100, "origin": 1}]);
    assert_close(auc(&evaluate(json!({"fits": fits})).fits[0].choices, 1), phi(1.0), 1e-5);
}

#[test]
fn a_class_that_never_occurs_has_no_auc() {
    let choices = best(json!({"classes": [{"prior": 1}, {"prior": 0}]}));
    assert_eq!((choices.auc, choices.risk), (Some(vec![None, None]), Some(0.0)));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn equal_covariances_give_the_closed_forms(
        gap in 0.3..4.0f64,
        prior in 0.02..0.9f64,
        miss in 0.1..30.0f64,
        direction in prop::sample::select(vec![None, Some(0.0), Some(0.7), Some(std::f64::consts::FRAC_PI_2)]),
    ) {
        let mean = |along: f64| direction.map_or(json!(along), |angle: f64| json!([along * angle.cos(), along * angle.sin()]));
        let class = |prior: f64, along: f64| json!({"prior": prior, "density": [{"mean": mean(along)}]});
        let classes = [class(1.0 - prior, 0.0), class(prior, gap)];
        let choices = best(json!({"classes": classes, "decision": {"loss": [[0, 1], [miss, 0]]}}));
        let boundary = gap / 2.0 + ((1.0 - prior) / (prior * miss)).ln() / gap;
        let wanted = (1.0 - prior) * phi(-boundary) + miss * prior * phi(boundary - gap);
        let tolerance = if direction.is_some() { 2e-4 } else { 1e-5 };
        assert_close(choices.risk.unwrap(), wanted, tolerance);
        (0..2).for_each(|class| assert_close(auc(&choices, class), phi(gap / SQRT_2), tolerance));
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn no_fit_risks_less_than_the_exact_posterior_and_every_table_sums_to_one(seed: u32) {
        let json = Dice::new(seed).scene();
        let scene = scene(json.clone());
        let report = evaluate(json.clone());
        let Some((truth, world)) = report.truth.zip(scene.world()) else { return Ok(()) };
        let largest_loss = scene.rule().loss.concat().into_iter().fold(0.0, f64::max);
        let tolerance = if scene.features() == 1 { 1e-6 } else { 1e-3 };
        for choices in report.fits.iter().map(|fit| &fit.choices).chain([&truth.choices]) {
            let confusion = choices.confusion.as_ref().unwrap();
            assert_close(confusion.concat().iter().sum(), 1.0, 1e-12);
            for (row, prior) in confusion.iter().zip(world.priors()) {
                assert_close(row.iter().sum(), prior, tolerance);
            }
            prop_assert!(choices.risk.unwrap() >= truth.choices.risk.unwrap() - tolerance * largest_loss, "{json}");
            prop_assert!(choices.auc.iter().flatten().flatten().all(|auc| (0.0..=1.0 + 1e-9).contains(auc)), "{json}");
        }
    }
}
