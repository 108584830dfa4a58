//! Data to fit, and ways to compare what comes of it.

use crate::common::{assert_close, scene};
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::fit::Fit;
use proptest::prelude::*;
use serde_json::json;

pub fn on_line(x: &[f64], y: &[f64]) -> Data {
    Data::checked(Points::on_line(x.to_vec()), y, None).unwrap()
}

pub fn sample(features: usize, classes: usize, n: usize) -> Data {
    let class = |k: usize| json!({"density": [{"mean": Point::new(&[1.5 * k as f64, (k % 2) as f64][..features])}]});
    scene(json!({"classes": (0..classes).map(class).collect::<Vec<_>>(), "n": n})).data()
}

pub fn with(mut data: Data, x: f64, class: usize) -> Data {
    data.push(Point::from_fn(data.features(), |axis| [x, 0.6 * x][axis]), class, 1.0);
    data
}

pub fn codes(fit: &Fit) -> Vec<Concern> {
    fit.notices.iter().map(|notice| notice.code).collect()
}

#[track_caller]
pub fn assert_all_close(got: &[f64], wanted: &[f64], tolerance: f64) {
    assert_eq!(got.len(), wanted.len());
    got.iter().zip(wanted).for_each(|(&got, &wanted)| assert_close(got, wanted, tolerance * wanted.abs().max(1.0)));
}

/// Weighted points, often on a coarse grid so that places and distances tie.
pub fn rough_data() -> impl Strategy<Value = Data> {
    let coordinate = || prop_oneof![(-4..5).prop_map(f64::from), -4.0..4.0];
    let points = prop::collection::vec((coordinate(), coordinate(), 0..5usize, 1..4u8), 1..90);
    (1..=2usize, 2..=4usize, points).prop_map(|(features, classes, points)| {
        let mut data = Data::empty(features, classes);
        for (x, y, class, weight) in points {
            data.push(Point::new(&[x, y][..features]), class % classes, weight.into());
        }
        data
    })
}
