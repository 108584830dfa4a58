//! What every method in the list must do, on the line and in the plane, with two classes and with more.

use crate::common::{fit, predict, scene};
use engine::data::{Data, Extent, Outputs, Point, Points};
use engine::fit::Concern;
use engine::fit::{Fit, Method, Model, Settings};
use engine::methods::METHODS;
use engine::numeric::vector;
use engine::score::{self, Quality};
use engine::task;
use engine::world::World;
use serde_json::json;
use std::rc::Rc;
use std::time::Duration;

/// These have local optima, so two runs on the same data are compared by their scores.
const NOT_CONVEX: [&str; 3] = ["network", "mixture", "implicit-pair"];

/// A setting that is not at its default, and its value.
type Choice = (&'static str, &'static str);

struct Case {
    method: &'static Method,
    choice: Option<Choice>,
    world: World,
    data: Data,
    /// Names the case when it fails.
    name: String,
}

fn cases() -> impl Iterator<Item = Case> {
    let named = |name: &str| *METHODS.iter().find(|method| method.name == name).unwrap();
    let plain = METHODS.iter().copied().chain([&crate::nearest_mean::METHOD]).map(|method| (method, None));
    let others = [
        ("mixture", "covariance", "shared"),
        ("mixture", "covariance", "diagonal"),
        ("polynomial", "calibrate", "sigmoid"),
        ("neighbors", "calibrate", "sigmoid"),
        ("tree", "calibrate", "isotonic"),
        ("logistic", "calibrate", "temperature"),
    ];
    let all = plain.chain(others.map(|(name, setting, value)| (named(name), Some((setting, value)))));
    all.flat_map(|(method, choice)| {
        [(1, 2), (1, 3), (2, 2), (2, 5)].map(|(features, classes)| Case::new(method, choice, features, classes))
    })
}

impl Case {
    fn new(method: &'static Method, choice: Option<Choice>, features: usize, classes: usize) -> Self {
        let means = [[-0.5, 0.0], [1.5, 1.0], [0.4, -1.0], [-1.0, 2.0], [2.0, -0.5]];
        let class = |mean: &[f64; 2]| json!({"density": [{"mean": Point::new(&mean[..features])}]});
        let world = scene(json!({"classes": means[..classes].iter().map(class).collect::<Vec<_>>()})).world().unwrap();
        let name = format!("{} {choice:?} with {features} features and {classes} classes", method.name);
        Case { method, choice, data: world.sample(150 * classes, 7), world, name }
    }

    fn settings(&self, extent: &Extent) -> Settings {
        let mut settings = Settings::suited(self.method, extent);
        if let Some((name, value)) = self.choice {
            settings.edit(name, 0, &json!(value).into()).unwrap();
        }
        settings
    }

    fn fit(&self, data: &Data) -> Fit {
        task::finish(engine::fit::fit(Rc::new(data.clone()), &self.settings(&data.extent())))
    }

    /// Fresh points, where the data is.
    fn outputs(&self, fit: &Fit) -> Outputs {
        predict(fit, &self.world.sample(60, 8).x)
    }

    /// The data, with each point changed.
    fn changed(&self, change: impl Fn(usize, Point, usize) -> (Point, usize, f64)) -> Data {
        let mut data = Data::empty(self.data.features(), self.data.classes);
        for (i, x) in self.data.x.iter().enumerate() {
            let (x, class, weight) = change(i, x, self.data.y[i].into());
            data.push(x, class, weight);
        }
        data
    }

    fn rows(&self, rows: impl Iterator<Item = usize>) -> Data {
        let mut data = Data::empty(self.data.features(), self.data.classes);
        rows.for_each(|i| data.push(self.data.x.get(i), self.data.y[i].into(), 1.0));
        data
    }

    /// `second` has the classes in reverse, if `is_reversed`.
    fn assert_same(&self, first: &Data, second: &Data, is_reversed: bool) {
        let (first, second, mut world) = (self.fit(first), self.fit(second), self.world.clone());
        let mut outputs = self.outputs(&second);
        if is_reversed {
            world.classes.reverse();
            outputs.reverse();
        }
        if NOT_CONVEX.contains(&self.method.name) {
            let distance = |world: &World, fit: &Fit| {
                vector::sum(&task::finish(score::score(world, &*fit.model, Quality::Draft)).distance)
            };
            let gap = (distance(&self.world, &first) - distance(&world, &second)).abs() / world.classes.len() as f64;
            return assert!(gap < 0.02, "{}: the distances differ by {gap}", self.name);
        }
        let tolerance = if self.method.name == "svm" { 5e-3 } else { 1e-7 };
        for (a, b) in self.outputs(&first).concat().into_iter().zip(outputs.concat()) {
            assert!((a - b).abs() <= tolerance * a.abs().max(1.0), "{}: {a} and {b}", self.name);
        }
    }

    /// Everything that a model can be asked has an answer, near the data and at the ends of the world.
    fn assert_sound(&self, data: &Data, what: &str) -> Fit {
        let (fit, name) = (self.fit(data), format!("{}, on {what}", self.name));
        let mut at = data.x.slice(0..data.len().min(20));
        for x in [-1e15, -1e3, -1.0, 0.0, 1e-15, 2.5, 60.0, 1e15] {
            at.push(Point::from_fn(data.features(), |axis| if axis == 0 { x } else { -0.5 * x }));
        }
        let (model, outputs) = (&fit.model, predict(&fit, &at));
        assert_eq!(outputs.len(), data.classes, "{name}");
        assert!(outputs.iter().all(|outputs| outputs.len() == at.len()), "{name}");
        assert_eq!(model.outputs(&Points::empty(data.features())), vec![vec![0.0; 0]; data.classes], "{name}");
        let mut numbers = outputs.concat();
        (0..data.features()).for_each(|axis| numbers.extend(model.landmarks(axis)));
        numbers.extend(model.densities(&at).map(|densities| densities.joint.concat()).unwrap_or_default());
        for class in 0..data.classes {
            let formula = model.formula(class);
            assert!(!formula.is_empty() && !formula.contains("NaN"), "{name}: {formula}");
            numbers.extend(model.margin(class, &at).unwrap_or_default());
            numbers.extend(model.kernels(class).map(|kernels| kernels.weights).unwrap_or_default());
        }
        assert!(numbers.iter().all(|number| number.is_finite()), "{name}: {outputs:?}");
        assert!(fit.converged || !fit.notices.is_empty(), "{name} fails in silence");
        fit
    }
}

#[test]
fn the_example_in_the_docs_is_the_one_that_is_tested() {
    assert!(include_str!("../../docs/architecture.md").contains(include_str!("nearest_mean.rs")));
}

#[test]
fn ordinary_data_gives_a_converged_fit_that_beats_guessing() {
    for case in cases() {
        let fit = case.assert_sound(&case.data, "a sample");
        assert!(fit.converged, "{}: {:?}", case.name, fit.notices);
        let error_rate = task::finish(score::score(&case.world, &*fit.model, Quality::Draft)).error_rate;
        assert!(error_rate < 0.9 - 1.0 / case.data.classes as f64, "{}: {error_rate}", case.name);
    }
}

#[test]
fn infinite_data_gives_a_fit_that_beats_guessing() {
    for case in cases().filter(|case| case.data.features() == 1) {
        let settings = case.settings(&case.world.extent());
        let data = task::finish(case.world.training_population(settings.detail())).unwrap();
        let fit = task::finish(engine::fit::fit(Rc::new(data), &settings));
        let error_rate = task::finish(score::score(&case.world, &*fit.model, Quality::Final)).error_rate;
        assert!(error_rate < 0.9 - 1.0 / case.data.classes as f64, "{}: {error_rate}", case.name);
    }
}

#[test]
fn a_fit_is_the_same_twice_and_in_slices() {
    for case in cases() {
        let fit = case.fit(&case.data);
        let outputs = case.outputs(&fit);
        assert_eq!(case.outputs(&case.fit(&case.data)), outputs, "{}", case.name);

        let settings = case.settings(&case.data.extent());
        let task = engine::fit::fit(Rc::new(case.data.clone()), &settings);
        let sliced = task::within(Duration::ZERO, || task::finish(task));
        assert_eq!((case.outputs(&sliced), sliced.notices), (outputs.clone(), fit.notices.clone()), "{}", case.name);
    }
}

#[test]
fn the_order_of_rows_does_not_matter() {
    for case in cases() {
        let n = case.data.len();
        case.assert_same(&case.data, &case.rows((0..n).map(|i| (131 * i + 17) % n)), false);
    }
}

#[test]
fn a_weight_is_so_many_copies() {
    for case in cases() {
        let copies = |i: usize| 1 + i % 3;
        let weighted = case.changed(|i, x, class| (x, class, copies(i) as f64));
        let copied = case.rows((0..case.data.len()).flat_map(|i| std::iter::repeat_n(i, copies(i))));
        case.assert_same(&weighted, &copied, false);
    }
}

#[test]
fn on_few_points_a_weight_is_the_very_same_as_copies_even_with_many_optima() {
    let methods = [
        json!({"method": "network", "decay": 0.1}),
        json!({"method": "network", "optimiser": "sgd", "passes": 20}),
        json!({"method": "mixture", "components": 3}),
        json!({"method": "implicit-pair"}),
    ];
    for features in [1, 2] {
        let case = Case::new(METHODS[0], None, features, 2);
        let copies = |i: usize| if i.is_multiple_of(10) { 1 + i % 7 } else { 0 };
        let weighted = case.changed(|i, x, class| (x, class, copies(i) as f64)).select(|i| copies(i) > 0);
        let copied = case.rows((0..case.data.len()).flat_map(|i| std::iter::repeat_n(i, copies(i))));
        for method in &methods {
            let [first, second] = [&weighted, &copied].map(|data| case.outputs(&fit(data, method.clone())).concat());
            crate::samples::assert_all_close(&first, &second, 1e-9);
        }
    }
}

#[test]
fn predict_lets_a_nan_through_for_these_tests_to_see() {
    struct Broken;
    impl Model for Broken {
        fn outputs(&self, _: &Points) -> Outputs {
            vec![vec![f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 0.5, f64::NAN]]
        }

        fn formula(&self, _: usize) -> String {
            String::new()
        }
    }
    let outputs = predict(&Fit::new(Broken, Vec::new()), &Points::on_line(vec![0.0; 5])).concat();
    assert!(outputs[0].is_nan() && outputs[4].is_nan());
    assert_eq!(outputs[1..4], [1e140, -1e140, 0.5]);
}

#[test]
fn swapped_labels_swap_the_outputs() {
    for case in cases() {
        case.assert_same(&case.data, &case.changed(|_, x, class| (x, case.data.classes - 1 - class, 1.0)), true);
    }
}

#[test]
fn one_class_is_predicted_where_it_is_with_a_notice() {
    for case in cases() {
        let ones = || (0..case.data.len()).filter(|&i| case.data.y[i] == 1);
        for (data, what) in [(case.rows(ones().take(1)), "one point"), (case.rows(ones()), "one class")] {
            let fit = case.assert_sound(&data, what);
            assert_eq!(fit.notices[0].code, Concern::OneClass, "{}, on {what}", case.name);
            assert_eq!(score::winners(&predict(&fit, &data.x), 0), 1 << 1, "{}, on {what}", case.name);
        }
    }
}

#[test]
fn degenerate_data_gives_finite_outputs() {
    type Change = fn(usize, f64, usize, f64) -> f64;
    // From the row, its first coordinate, the axis and the coordinate along it.
    let changes: [(&str, Change); 8] = [
        ("one spot", |_, _, _, _| 0.7),
        ("two spots", |i, _, _, _| (i % 2) as f64),
        ("a slanted line", |_, first, axis, _| first * [1.0, 0.3][axis] + 0.1),
        ("a level line", |_, first, axis, _| [first, 2.0][axis]),
        ("a tiny scale", |_, _, _, x| 1e-15 * x),
        ("a huge scale", |_, _, _, x| 1e14 * x),
        ("a huge offset", |_, _, _, x| x + 9e14),
        ("outliers at 10¹⁵", |i, _, _, x| [-1e15, 1e15].get(i / 5).map_or(x, |&far| far)),
    ];
    for case in cases() {
        let is_kept = |i: usize| i.is_multiple_of(5);
        for (what, change) in changes {
            let moved = |i, x: Point| Point::from_fn(x.len(), |axis| change(i, x[0], axis, x[axis]));
            case.assert_sound(&case.changed(|i, x, class| (moved(i, x), class, 1.0)).select(is_kept), what);
        }
        for weight in [1e-300, 1e15] {
            case.assert_sound(&case.changed(|_, x, class| (x, class, weight)).select(is_kept), "extreme weights");
        }
        case.assert_sound(&case.rows((0..case.data.len()).step_by(150)), "one point of each class");
    }
}

#[test]
fn a_class_without_points_is_never_chosen_and_has_a_notice() {
    for case in cases().filter(|case| case.data.classes > 2) {
        for absent in [0, case.data.classes - 1] {
            let data = case.data.select(|i| usize::from(case.data.y[i]) != absent);
            let fit = case.assert_sound(&data, "an absent class");
            assert_eq!(fit.notices[0].code, Concern::EmptyClass, "{}", case.name);
            assert!(fit.notices[0].message.starts_with(&format!("Class {absent} has no points")));
            let outputs = &predict(&fit, &data.x)[absent];
            assert!(outputs.iter().all(|output| output.abs() < 0.05), "{}: {outputs:?}", case.name);
        }
    }
}
