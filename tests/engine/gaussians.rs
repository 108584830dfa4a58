//! Mixtures and implicit pairs.

use crate::common::{assert_close, evaluate, fit, predict, scene};
use crate::samples::assert_all_close;
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::fit::{Fit, Run};
use engine::numeric::vector;
use engine::score::{self, Quality};
use engine::task;
use engine::world::{Activation, Gaussian, ImplicitPair, World};
use serde_json::{Value, json};
use std::rc::Rc;

fn pair(components: usize, degree: usize) -> Value {
    json!({"method": "implicit-pair", "components": components, "degree": degree})
}

fn mixture(components: usize) -> Value {
    json!({"method": "mixture", "components": components})
}

/// Logistic regression is exact here, and one Gaussian a class is not.
fn three_components() -> ImplicitPair {
    let component = |mean: f64, sd: f64, weight: f64| Gaussian { weight, ..Gaussian::new(&[mean], &[sd]) };
    let centered = vec![component(-3.0, 0.4, 0.1), component(0.0, 0.5, 0.8), component(3.5, 0.6, 0.1)];
    ImplicitPair::of_sigmoid(centered, Activation { w: Point::new(&[1.5]), w0: 0.3 })
}

fn three_classes() -> World {
    let class = |mean: [f64; 2], correlation: f64, prior: f64| json!({"prior": prior, "density": [{"mean": mean, "sd": [1.0, 0.5 + prior], "correlation": correlation}]});
    let classes = [class([0.0, 0.0], 0.5, 0.2), class([2.0, 1.0], -0.3, 0.3), class([0.0, 2.0], 0.0, 0.5)];
    scene(json!({"classes": classes})).world().unwrap()
}

fn distance(world: &World, fit: &Fit) -> f64 {
    task::finish(score::score(world, &*fit.model, Quality::Final)).distance[1]
}

fn likelihood(fit: &Fit, data: &Data) -> f64 {
    let joint = fit.model.densities(&data.x).unwrap().joint;
    (0..data.len()).map(|i| joint[usize::from(data.y[i])][i].ln()).sum::<f64>() / data.len() as f64
}

fn largest_gap(a: Vec<Vec<f64>>, b: Vec<Vec<f64>>) -> f64 {
    a.concat().into_iter().zip(b.concat()).fold(0.0, |largest, (a, b)| largest.max((a - b).abs()))
}

fn run(data: &Data, method: Value, warm: Option<&Fit>) -> Run {
    let features = json!([{"density": [{"mean": data.x.get(0)}]}, {"density": [{"mean": data.x.get(0)}]}]);
    let settings = &scene(json!({"classes": features, "fits": [method]})).fits[0].settings;
    Run::new(Rc::new(data.clone()), settings, warm.map(|fit| fit.model.clone()))
}

/// The textbook's Gaussians in the plane, with their maximum-likelihood covariances.
fn discriminant(data: &Data, is_pooled: bool) -> World {
    let (x, counts) = (&data.x.columns, data.class_weights());
    let mean = |class: usize, axis: usize| {
        (0..data.len()).filter(|&i| usize::from(data.y[i]) == class).map(|i| x[axis][i]).sum::<f64>() / counts[class]
    };
    let gaussian = |class: usize| {
        let rows: Vec<_> = (0..data.len()).filter(|&i| is_pooled || usize::from(data.y[i]) == class).collect();
        let offset = |i: usize, axis: usize| x[axis][i] - mean(data.y[i].into(), axis);
        let moment =
            |a: usize, b: usize| rows.iter().map(|&i| offset(i, a) * offset(i, b)).sum::<f64>() / rows.len() as f64;
        let sd = [moment(0, 0).sqrt(), moment(1, 1).sqrt()];
        let correlation = moment(0, 1) / (sd[0] * sd[1]);
        vec![Gaussian { weight: counts[class], correlation, ..Gaussian::new(&[mean(class, 0), mean(class, 1)], &sd) }]
    };
    World { classes: (0..data.classes).map(gaussian).collect() }
}

#[test]
fn one_component_is_linear_or_quadratic_discriminant_analysis() {
    let data = three_classes().sample(300, 1);
    for (method, is_pooled) in [(pair(1, 1), true), (pair(1, 2), false), (mixture(1), false)] {
        let wanted = discriminant(&data, is_pooled).posterior(&data.x);
        assert!(largest_gap(predict(&fit(&data, method), &data.x), wanted) < 1e-7);
    }
}

#[test]
fn the_likelihood_never_falls() {
    // On so few points every step is made on the data itself. A coreset's likelihood is only close to theirs.
    for (data, slack) in [(three_classes().sample(240, 1), 1e-9), (three_components().world().sample(2000, 1), 1e-4)] {
        for method in [pair(3, 1), pair(2, 2), mixture(2)] {
            let (mut run, mut last) = (run(&data, method.clone(), None), f64::MIN);
            task::finish(run.until(2.0));
            while !run.has_ended() {
                let now = likelihood(&task::finish(run.until(run.passes() + 1e-9)), &data);
                assert!(now > last - slack, "{method}: from {last} to {now} at {} passes", run.passes());
                last = now;
            }
        }
    }
}

#[test]
fn many_components_approach_logistic_regression() {
    let lopsided = json!([{"density": [{"mean": 0}, {"mean": -5, "sd": 0.5}]}, {"density": [{"mean": 2, "sd": 1.5}]}]);
    let data = scene(json!({"classes": lopsided, "n": 2000})).data();
    let wanted = predict(&fit(&data, json!({"method": "logistic"})), &data.x);
    let gap = |components| largest_gap(predict(&fit(&data, pair(components, 1)), &data.x), wanted.clone());
    assert!(gap(1) > 0.05 && gap(8) < 0.005, "{} and {}", gap(1), gap(8));
}

#[test]
fn far_points_wreck_one_component_and_more_components_recover() {
    let slope = |points: Value, components: usize| {
        let fit = fit(&scene(json!({"points": points})).data(), pair(components, 1));
        let outputs = predict(&fit, &Points::on_line(vec![0.0, 1.0]));
        (outputs[1][1] / outputs[0][1]).ln() - (outputs[1][0] / outputs[0][0]).ln()
    };
    let (clean, both) = (slope(json!([]), 1), json!([{"x": -100, "class": 0}, {"x": 100, "class": 1}]));
    assert_close(clean, 2.0, 0.3);
    assert_close(slope(both.clone(), 1), 0.04, 0.01);
    assert_close(slope(both, 2), clean, 0.2);
    for x in [1e4, 1e9, 1e12, 1e15] {
        assert_close(slope(json!([{"x": x, "class": 1}]), 2), clean, 1e-3);
    }
}

#[test]
fn infinite_data_gives_back_the_centered_density_and_the_perceptron() {
    let (truth, at) = (three_components(), Points::on_line((-50..50).map(|i| 0.1 * f64::from(i)).collect()));
    let (world, data) = (truth.world(), crate::common::population(&truth.world()));
    let found = fit(&data, pair(3, 1));
    let densities = found.model.densities(&at).unwrap();
    assert!(largest_gap(densities.joint, world.joint(&at)) < 1e-5);
    assert!(largest_gap(vec![densities.centered.unwrap()], truth.centered_world().joint(&at)) < 1e-5);
    assert_eq!(found.model.formula(1), "g(x) = 1 / (1 + exp(−(0.3 + 1.5\u{a0}x)))");
    assert!(distance(&world, &fit(&data, mixture(3))) < 1e-4);
    assert!(distance(&world, &fit(&data, pair(1, 1))) > 0.02);
}

#[test]
fn infinite_data_in_the_plane_gives_the_posterior() {
    let class = |means: [[f64; 2]; 2]| json!({"density": means.map(|mean| json!({"mean": mean, "sd": [0.17, 0.17]}))});
    let classes = [class([[-0.7, 0.3], [0.3, 0.3]]), class([[-0.3, 0.7], [0.4, 0.7]])];
    let report = evaluate(json!({"classes": classes, "n": "infinite", "fits": [mixture(2)]}));
    assert!(report.fits[0].converged && report.fits[0].distance.as_ref().unwrap()[1] < 1e-4);
    let world = three_classes();
    assert!(distance(&world, &fit(&crate::common::population(&world), pair(2, 2))) < 1e-3);
}

#[test]
fn a_pair_catches_up_with_logistic_regression_in_a_few_passes() {
    let lecture = scene(json!({})).world().unwrap();
    for (world, components, passes) in [(lecture, 1, 1.0), (three_components().world(), 3, 2.0)] {
        let ratio = |seed: u32| {
            let data = world.sample(200, seed);
            let early = task::finish(run(&data, pair(components, 1), None).until(passes));
            distance(&world, &early) / distance(&world, &fit(&data, json!({"method": "logistic"})))
        };
        let mut ratios: Vec<_> = (1..=41).map(ratio).collect();
        vector::sort(&mut ratios);
        assert!(ratios[20] < 1.25, "{components} components: {}", ratios[20]);
    }
}

#[test]
fn a_warm_start_reaches_the_same_optimum_sooner() {
    let (world, method) = (three_components().world(), pair(3, 1));
    let data = world.sample(500, 1);
    let before = fit(&data.select(|i| i > 0), method.clone());
    let [mut cold, mut warm] = [None, Some(&before)].map(|start| run(&data, method.clone(), start));
    let [first, second] = [&mut cold, &mut warm].map(|run| predict(&task::finish(run.until(f64::INFINITY)), &data.x));
    assert!(largest_gap(first, second) < 1e-4 && warm.passes() < cold.passes() / 2.0);
}

#[test]
fn years_timestamps_and_nanometres_give_the_same_curve() {
    let data = three_components().world().sample(400, 1);
    for method in [pair(1, 2), pair(3, 1), mixture(2)] {
        let wanted = predict(&fit(&data, method.clone()), &data.x);
        for (origin, unit) in [(2000.0, 10.0), (1.7e12, 1e4), (5e-7, 1e-9)] {
            let x = Points::on_line(data.x.columns[0].iter().map(|x| origin + unit * x).collect());
            let outputs = predict(&fit(&Data { x: x.clone(), ..data.clone() }, method.clone()), &x);
            assert!(largest_gap(outputs, wanted.clone()) < 1e-4, "{method} at {origin}");
        }
    }
}

#[test]
fn a_class_on_one_spot_or_one_line_is_held_at_a_floor() {
    let others = [[0.0, 0.3], [1.0, -1.0], [2.0, 1.0], [3.0, 0.2], [1.5, 3.0], [0.2, 1.4]];
    for (features, own) in [(1, [[5.0; 2]; 3]), (2, [[5.0; 2]; 3]), (2, [[4.0, 5.0], [5.0, 5.3], [7.0, 5.9]])] {
        let mut data = Data::empty(features, 2);
        others.iter().chain(&own).enumerate().for_each(|(i, x)| data.push(Point::new(&x[..features]), i / 6, 1.0));
        for method in [mixture(1), mixture(2), mixture(8), pair(1, 2), pair(3, 2), pair(8, 1)] {
            let fit = fit(&data, method.clone());
            assert!(fit.notices.iter().any(|notice| notice.code == Concern::VarianceFloor), "{method}");
            assert!(fit.converged && !fit.model.landmarks(0).is_empty() || own[0] != own[1], "{method}");
            let outputs = predict(&fit, &data.x).remove(1);
            outputs.into_iter().zip(&data.y).for_each(|(output, &y)| assert_close(output, y.into(), 0.01));
        }
    }
}

#[test]
fn a_mixture_writes_its_gaussians() {
    let fit = fit(&crate::common::population(&scene(json!({})).world().unwrap()), mixture(1));
    assert_eq!(fit.model.formula(1), "g(x) = p(x, class) / p(x), with p(x, class) = 0.5\u{a0}N(2, 1²)");
}

#[test]
fn one_component_has_converged_after_one_pass() {
    let data = Data::checked(Points::on_line(vec![0.0, 1.0, 1.5, 4.0]), &[0.0, 0.0, 1.0, 1.0], None).unwrap();
    for mut method in [mixture(1), pair(1, 1), pair(1, 2)] {
        let whole = fit(&data, method.clone());
        method["passes"] = json!(1);
        let once = fit(&data, method.clone());
        assert!(once.converged && once.notices.is_empty(), "{method}");
        assert_eq!(predict(&once, &data.x), predict(&whole, &data.x));
        method["passes"] = json!(0);
        assert!(!fit(&data, method).converged);
    }
}

#[test]
fn a_class_of_next_to_no_weight_is_left_out() {
    let weights = vec![1.0, 4e-251, 4e-251, 4e-251];
    let data = Data::checked(Points::on_line(vec![0.0, 1.0, 2.0, 3.0]), &[0.0, 1.0, 1.0, 1.0], Some(weights)).unwrap();
    assert_eq!(fit(&data, mixture(2)).model.formula(1), "g(x) = 0");
}

#[test]
fn a_shared_covariance_is_lda_and_a_diagonal_one_is_a_product_of_fits_to_each_feature() {
    let data = crate::samples::sample(2, 3, 300);
    let outputs = |data: &Data, method| predict(&fit(data, method), &data.x);
    let lda = outputs(&data, json!({"method": "implicit-pair", "components": 1}));
    assert_all_close(
        &outputs(&data, json!({"method": "mixture", "covariance": "shared"})).concat(),
        &lda.concat(),
        1e-7,
    );

    // The priors are equal, so the posteriors multiply.
    let [first, second] = [0, 1].map(|axis| {
        outputs(
            &Data { x: Points::on_line(data.x.columns[axis].clone()), ..data.clone() },
            json!({"method": "mixture"}),
        )
    });
    let mut product: Vec<_> = first.iter().zip(&second).map(|(a, b)| engine::numeric::vector::product(a, b)).collect();
    engine::numeric::vector::normalise(&mut product);
    assert_all_close(
        &outputs(&data, json!({"method": "mixture", "covariance": "diagonal"})).concat(),
        &product.concat(),
        1e-7,
    );
}

#[test]
fn mixtures_with_a_shared_or_a_diagonal_covariance_are_exact_in_such_a_world() {
    for (covariance, correlation, sd) in [("shared", 0.5, 0.7), ("diagonal", 0.0, 0.4)] {
        let part = |x: f64, y: f64, sd: f64| json!({"mean": [x, y], "sd": [sd, 0.7], "correlation": correlation});
        let classes = [[part(-1.0, -1.0, 0.7), part(1.0, 1.5, sd)], [part(-1.0, 1.0, sd), part(1.5, -1.0, 0.7)]];
        let fits = [json!({"method": "mixture", "components": 2, "covariance": covariance})];
        let report = crate::common::evaluate(
            json!({"classes": classes.map(|density| json!({"density": density})), "n": "infinite", "fits": fits}),
        );
        assert!(report.fits[0].distance.as_ref().unwrap()[1] < 1e-3, "{covariance}");
    }
}
