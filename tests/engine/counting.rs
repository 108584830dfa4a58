//! The histogram against a plain count, and the labels that every method reads.

use crate::common::{fit, predict, seeded};
use engine::data::{Data, Point, Points};
use proptest::prelude::*;
use serde_json::json;

/// Among the bulk, about the edges of the table of bins, and far beyond it.
fn coordinate() -> impl Strategy<Value = f64> {
    let middle = prop::sample::select(vec![0.0, 0.0, 0.0, -8.0, 8.0, -256.0, 256.0, 9e14]);
    (middle, -4..4).prop_map(|(middle, step)| middle + f64::from(step) / 4.0)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_order_of_keys_is_a_stable_sorts_even_where_only_their_last_bits_differ(
        keys in prop::collection::vec((coordinate(), 0..2000u64), 0..700),
    ) {
        let keys: Vec<_> = keys.iter().map(|(key, last)| f64::from_bits(key.to_bits() + last)).collect();
        let mut wanted: Vec<_> = (0..keys.len()).collect();
        wanted.sort_by(|&a, &b| keys[a].total_cmp(&keys[b]));
        prop_assert_eq!(engine::numeric::vector::order(&keys), wanted);
    }

    #[test]
    fn a_histogram_is_a_plain_count(
        features in 1..=2usize,
        rows in prop::collection::vec(([coordinate(), coordinate()], 0..3u8, 1..4u8), 2..700),
    ) {
        let at = Points::of(features, rows.iter().map(|(x, ..)| Point::new(&x[..features])));
        let mut data = Data::empty(features, 3);
        // The other half of the places may fall in empty bins.
        let known = &rows[..rows.len() / 2];
        at.iter().zip(known).for_each(|(x, &(_, y, weight))| data.push(x, y.into(), weight.into()));
        let outputs = predict(&fit(&data, json!({"method": "histogram", "width": 0.5, "origin": 0.25})), &at);

        let bin = |x: f64| ((x - 0.25) / 0.5).floor();
        for (i, place) in at.iter().enumerate() {
            let mut alike: Vec<_> = known.iter().filter(|(x, ..)| (0..features).all(|a| bin(x[a]) == bin(place[a]))).collect();
            if alike.is_empty() {
                alike.extend(known);
            }
            let mut weights = [0.0; 3];
            alike.iter().for_each(|&&(_, y, weight)| weights[usize::from(y)] += f64::from(weight));
            let shares = weights.map(|weight| weight / weights.iter().sum::<f64>());
            prop_assert_eq!([outputs[0][i], outputs[1][i], outputs[2][i]], shares);
        }
    }
}

#[test]
fn labels_are_class_numbers_wherever_they_stand() {
    for (length, i) in (1..=17).flat_map(|length| (0..length).map(move |i| (length, i))) {
        let read = |label: f64| {
            let mut y = vec![-0.0; length];
            y[i] = label;
            Data::checked(Points::on_line(vec![0.0; length]), &y, None)
        };
        for (label, classes) in [(0, 2), (1, 2), (4, 5)] {
            let data = read(label.into()).unwrap();
            assert_eq!((data.len(), data.y[i], data.y.iter().sum(), data.classes), (length, label, label, classes));
        }
        for label in [-1.0, 0.5, 1e-300, 5.0, 256.0, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN] {
            assert!(
                read(label).unwrap_err().to_string().starts_with(&format!("y[{i}] must be a class number")),
                "{label}"
            );
        }
    }
}

#[test]
fn a_decimal_on_a_bins_edge_starts_that_bin() {
    // In thousandths, so that whole numbers give the right bins.
    let decimal = |thousandths: i64| format!("{thousandths}e-3").parse::<f64>().unwrap();
    for (first, width, origin) in
        [(4300, 100, 0), (-2100, 70, 0), (115, 10, 5), (1_700_000_000_300, 100, 0), (0, 300, -900)]
    {
        let edges = (0..200).map(|i| first + i * width);
        let y: Vec<_> = (0..200).map(|i| f64::from(i % 2)).collect();
        let data = Data::checked(Points::on_line(edges.clone().map(decimal).collect()), &y, None).unwrap();
        let fit = fit(&data, json!({"method": "histogram", "width": decimal(width), "origin": decimal(origin)}));
        for offset in [0, width / 2, width - 1] {
            let at = Points::on_line(edges.clone().map(|edge| decimal(edge + offset)).collect());
            assert_eq!(predict(&fit, &at)[1], y, "{offset} past the edges from {first}");
        }
    }
}
