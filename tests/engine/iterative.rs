//! Whatever the settings and however odd the data, the iterative methods end with finite outputs.

use crate::common::{fit, predict};
use engine::data::{Data, Point};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

fn method() -> impl Strategy<Value = Value> {
    let costs = ["squared", "cross-entropy", "absolute", "hinge"].as_slice();
    let optimisers = ["quasi-newton", "quasi-newton", "sgd", "gradient-descent"].as_slice();
    let outputs = ["sigmoid", "softmax", "linear"].as_slice();
    let hidden = prop::collection::vec(1..4usize, 0..=2);
    let network = (select(costs), select(outputs), select(optimisers), hidden, select([0.0, 0.1, 1e15].as_slice()));
    prop_oneof![
        network.prop_map(|(cost, output, optimiser, hidden, decay)| {
            let output = if (cost, output) == ("cross-entropy", "linear") { "softmax" } else { output };
            json!({"method": "network", "cost": cost, "output": output, "optimiser": optimiser, "hidden": hidden, "decay": decay})
        }),
        (1..=8).prop_map(|components| json!({"method": "mixture", "components": components})),
        (1..=4, 1..=2).prop_map(|(count, degree)| json!({"method": "implicit-pair", "components": count, "degree": degree})),
    ]
}

fn data() -> impl Strategy<Value = Data> {
    let odd = [0.0, 1.0, 1e-300, 1e-15, 1e-9, 2020.0, 1.7e12, 1e15, -1e15].as_slice();
    let coordinate = move || prop_oneof![-3.0..3.0, select(odd)];
    let weight = select([1.0, 1.0, 1.0, 3.0, 1e-300, 1e-20, 1e15].as_slice());
    let points = prop::collection::vec((coordinate(), coordinate(), 0..5usize, weight), 1..12);
    (1..=2usize, 2..=5usize, points).prop_map(|(features, classes, points)| {
        let mut data = Data::empty(features, classes);
        for (x, y, class, weight) in points {
            data.push(Point::new(&[x, y][..features]), class % classes, weight);
        }
        data
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(128)
    })]

    #[test]
    fn outputs_and_densities_are_finite(method in method(), data in data()) {
        let (fit, mut at) = (fit(&data, method), data.x.clone());
        [-1e15, 0.5, 1e15].into_iter().for_each(|x| at.push(Point::splat(data.features(), x)));
        let mut numbers = predict(&fit, &at).concat();
        if let Some(densities) = fit.model.densities(&at) {
            numbers.extend(densities.joint.into_iter().chain(densities.centered).flatten());
        }
        prop_assert!(numbers.iter().all(|number| number.is_finite()), "{numbers:?}");
        prop_assert!((0..data.classes).all(|class| !fit.model.formula(class).contains("NaN")));
    }
}
