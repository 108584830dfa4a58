//! Trees, forests and boosting against their definitions, and the scores of models that jump.

use crate::common::{assert_close, evaluate, fit, predict, scene, seeded};
use crate::samples::{assert_all_close, codes, on_line, rough_data, sample};
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::score::{self, Cases, Quality};
use engine::task;
use proptest::prelude::*;
use serde_json::json;
use std::cmp::Ordering;

/// CART as a textbook states it: try every split, and keep the first of least Gini impurity.
fn by_every_split(data: &Data, x: Point, depth: usize, leaf: f64) -> Vec<f64> {
    let weight = |data: &Data| data.weight.iter().sum::<f64>();
    let gini = |data: &Data| weight(data) * (1.0 - data.class_shares().iter().map(|share| share * share).sum::<f64>());
    let mut best: Option<(f64, Data)> = None;
    for (axis, column) in data.x.columns.iter().enumerate().filter(|_| depth > 0 && gini(data) > 0.0) {
        let values = engine::numeric::quadrature::sorted_edges(column.clone());
        for threshold in values.array_windows().map(|&[low, high]| low.midpoint(high)) {
            let sides = data.partition(|i| column[i] > threshold);
            let impurity = gini(&sides[0]) + gini(&sides[1]);
            if sides.iter().all(|side| weight(side) >= leaf)
                && best.as_ref().is_none_or(|best| impurity < best.0 - 1e-9)
            {
                best = Some((impurity, sides[usize::from(x[axis] > threshold)].clone()));
            }
        }
    }
    best.map_or_else(|| data.class_shares(), |(_, side)| by_every_split(&side, x, depth - 1, leaf))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tree_is_the_one_that_a_search_of_every_split_finds(data in rough_data(), depth in 1..6usize, leaf in 1..6u32) {
        let fit = fit(&data, json!({"method": "tree", "depth": depth, "leaf": leaf}));
        let at = Points::grid(&[[-3.5, 3.5]; 2][..data.features()], 3);
        let outputs = predict(&fit, &at);
        for (i, x) in at.iter().enumerate() {
            let own: Vec<_> = outputs.iter().map(|outputs| outputs[i]).collect();
            assert_all_close(&own, &by_every_split(&data, x, depth, leaf.into()), 1e-12);
        }
    }

    #[test]
    fn a_point_gets_the_same_outputs_alone_as_among_its_neighbours(data in rough_data()) {
        let fit = fit(&data, json!({"method": "forest", "trees": 5}));
        let at = Points::grid(&[[-4.0, 4.0]; 2][..data.features()], 17);
        for (i, output) in predict(&fit, &at)[1].iter().enumerate() {
            prop_assert_eq!(*output, predict(&fit, &at.slice(i..i + 1))[1][0]);
        }
    }
}

#[test]
fn a_tree_splits_where_that_gains_nothing_yet_and_so_learns_xor() {
    let x = Points { columns: vec![vec![0.0, 0.0, 1.0, 1.0], vec![0.0, 1.0, 0.0, 1.0]] };
    let data = Data::checked(x, &[0.0, 1.0, 1.0, 0.0], None).unwrap();
    let fit = fit(&data, json!({"method": "tree", "depth": null}));
    assert_eq!(predict(&fit, &data.x)[1], [0.0, 1.0, 1.0, 0.0]);
    assert!(!fit.is_unique);
}

#[test]
fn a_stump_on_infinite_data_splits_at_the_bayes_boundary() {
    let report = evaluate(json!({"n": "infinite", "fits": [{"method": "tree", "depth": 1}]}));
    assert_close(report.fits[0].error_rate.unwrap(), 0.158_655, 1e-5);
}

#[test]
fn a_point_is_missing_from_a_share_of_the_trees_that_tends_to_1_over_e() {
    // Its neighbours are of the other class, so its output is the share of the bootstrap samples that hold it.
    let x: Vec<_> = (0..201).map(f64::from).collect();
    let y: Vec<_> = x.iter().map(|&x| f64::from(x == 100.0)).collect();
    let fit = fit(&on_line(&x, &y), json!({"method": "forest", "trees": 2000}));
    assert_close(predict(&fit, &Points::on_line(vec![100.0]))[1][0], 1.0 - (-1f64).exp(), 0.03);
}

#[test]
fn a_forest_that_could_be_too_large_is_refused_and_a_shallow_one_is_not() {
    let data = sample(2, 2, 6000);
    let refused = fit(&data, json!({"method": "forest", "trees": 2000}));
    assert_eq!((refused.converged, codes(&refused)), (false, vec![Concern::TooLarge]));
    assert!(refused.notices[0].message.contains("at most 1,833 trees"), "{}", refused.notices[0].message);
    assert_eq!(codes(&fit(&data, json!({"method": "forest", "trees": 2000, "depth": 1}))), []);
}

#[test]
fn a_round_of_boosting_is_a_newton_step_in_each_leaf() {
    // The log odds start at ln(1/3), where g = ¼. The stump parts 0, 0, 0 from 1, whose steps are −4/3 and 4.
    let data = on_line(&[0.0, 1.0, 2.0, 3.0], &[0.0, 0.0, 0.0, 1.0]);
    let fit = fit(&data, json!({"method": "boosting", "rounds": 1, "depth": 1, "rate": 0.5}));
    let wanted = [-4.0 / 3.0, 4.0].map(|step: f64| 1.0 / (1.0 + 3.0 * (-0.5 * step).exp()));
    assert_all_close(&predict(&fit, &Points::on_line(vec![2.5, 2.6]))[1], &wanted, 1e-14);
}

#[test]
fn a_pass_of_boosting_is_a_round_and_each_lowers_the_loss() {
    let data = sample(2, 3, 300);
    let mut last = f64::INFINITY;
    for rounds in [1, 2, 7, 30] {
        let paused = fit(&data, json!({"method": "boosting", "passes": rounds}));
        let outputs = predict(&paused, &data.x);
        assert_eq!(outputs, predict(&fit(&data, json!({"method": "boosting", "rounds": rounds})), &data.x));
        let loss = Cases::of_points(&data, outputs).losses().log_loss;
        assert!(loss < last && !paused.converged);
        last = loss;
    }
}

#[test]
fn the_scores_of_models_that_jump_are_within_a_thousandth_of_a_fine_grids() {
    let class = |mean: [f64; 2], correlation: f64| json!({"density": [{"mean": mean, "correlation": correlation}]});
    let scene = scene(json!({"classes": [class([0.0, 0.0], 0.5), class([1.5, 1.0], -0.3)], "n": 300}));
    let world = scene.world().unwrap();
    let grid = Points::grid(&[[-5.0, 6.5], [-5.0, 6.0]], 1100);
    let (posterior, density) = world.posterior_and_density(&grid);
    let mean = |value: &dyn Fn(usize) -> f64| {
        (0..grid.len()).map(|i| density[i] * value(i)).sum::<f64>() / density.iter().sum::<f64>()
    };
    for method in
        [json!({"method": "tree"}), json!({"method": "neighbors", "k": 1}), json!({"method": "forest", "trees": 9})]
    {
        let fit = fit(&scene.data(), method);
        let score = task::finish(score::score(&world, &*fit.model, Quality::Final));
        let outputs = predict(&fit, &grid);
        assert_close(score.distance[1], mean(&|i| (outputs[1][i] - posterior[1][i]).powi(2)).sqrt(), 1e-3);
        // A leaf may hold both classes equally, and then either is chosen half the time.
        let error = |i: usize| match outputs[1][i].total_cmp(&outputs[0][i]) {
            Ordering::Greater => posterior[0][i],
            Ordering::Less => posterior[1][i],
            Ordering::Equal => 0.5,
        };
        assert_close(score.error_rate, mean(&error), 1e-3);
    }
}
