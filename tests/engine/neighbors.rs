//! Nearest neighbors, against a search of every point and against Cover and Hart's limit.

use crate::common::{assert_close, evaluate, fit, predict, seeded};
use crate::samples::{assert_all_close, on_line, rough_data};
use engine::data::{Data, Point, Points};
use proptest::prelude::*;
use serde_json::json;

/// Takes whole groups of equally distant points, and of the last group what is left of k.
fn by_every_point(data: &Data, x: Point, scale: &[f64], k: f64) -> Vec<f64> {
    let distance =
        |i: usize| (0..x.len()).map(|axis| ((data.x.get(i)[axis] - x[axis]) / scale[axis]).powi(2)).sum::<f64>();
    let mut rows: Vec<_> = (0..data.len()).collect();
    rows.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    let mut counts = vec![0.0; data.classes];
    for tied in rows.chunk_by(|&a, &b| distance(a) == distance(b)) {
        let left = k - counts.iter().sum::<f64>();
        let share = (left / tied.iter().map(|&i| data.weight[i]).sum::<f64>()).clamp(0.0, 1.0);
        tied.iter().for_each(|&i| counts[usize::from(data.y[i])] += share * data.weight[i]);
    }
    counts.iter().map(|count| count / counts.iter().sum::<f64>()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_tree_finds_what_a_search_of_every_point_does(data in rough_data(), k in 1..60u32) {
        let scale = Point::new(&[1.0, 4.0][..data.features()]);
        let fit = fit(&data, json!({"method": "neighbors", "k": k, "scale": scale}));
        let at = Points::grid(&[[-6.0, 6.0]; 2][..data.features()], if data.features() == 1 { 25 } else { 9 });
        let outputs = predict(&fit, &at);
        for (i, x) in at.iter().enumerate() {
            let own: Vec<_> = outputs.iter().map(|outputs| outputs[i]).collect();
            assert_all_close(&own, &by_every_point(&data, x, &scale, k.into()), 1e-12);
        }
    }

    #[test]
    fn on_the_line_the_outputs_jump_only_at_the_landmarks(data in rough_data(), k in 1..30u32) {
        let data = Data { x: Points::on_line(data.x.columns[0].clone()), ..data };
        let fit = fit(&data, json!({"method": "neighbors", "k": k}));
        let edges = [vec![-9.0], fit.model.landmarks(0), vec![9.0]].concat();
        for &[low, high] in edges.array_windows().filter(|[low, high]| high - low > 1e-6) {
            for outputs in predict(&fit, &Points::on_line(vec![low + 1e-7, high - 1e-7])) {
                assert_close(outputs[0], outputs[1], 1e-12);
            }
        }
    }
}

#[test]
fn decimals_that_are_equally_far_tie() {
    let fit = fit(&on_line(&[0.1, 0.3], &[0.0, 1.0]), json!({"method": "neighbors", "k": 1}));
    assert_eq!(predict(&fit, &Points::on_line(vec![0.2])), [[0.5], [0.5]]);
}

#[test]
fn one_neighbors_error_tends_to_twice_the_noise() {
    let report = evaluate(json!({"n": 40_000, "fits": [{"method": "neighbors", "k": 1}]}));
    assert_close(report.fits[0].error_rate.unwrap(), 2.0 * report.truth.unwrap().noise[1], 0.005);
}

#[test]
fn from_very_far_away_the_outermost_points_are_still_the_nearest() {
    let data = on_line(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0], &[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    let model = fit(&data, json!({ "method": "neighbors", "k": 3 }));
    for far in [1e3, 1e9, 1e12, 1e14] {
        assert_eq!(predict(&model, &Points::on_line(vec![-far, far]))[1], [0.0, 1.0], "at {far}");
    }
}
