//! Polynomials beside outliers, and on points that cannot settle every term.

use crate::common::{assert_close, fit, predict};
use crate::samples::{assert_all_close, codes, sample, with};
use engine::data::{Data, Point, Points};
use engine::fit::Concern;
use engine::numeric::vector;
use serde_json::json;

#[test]
fn a_very_far_point_takes_one_degree_from_a_polynomial() {
    let (data, method) = (sample(1, 2, 100), |degree: usize| json!({"method": "polynomial", "degree": degree}));
    let far = with(data.clone(), 1e14, 1);
    let outputs = &predict(&fit(&far, method(12)), &far.x)[1];
    assert_all_close(&outputs[..100], &predict(&fit(&data, method(11)), &data.x)[1], 1e-11);
    assert_close(outputs[100], 1.0, 1e-11);
}

#[test]
fn a_polynomial_that_overflows_keeps_its_sign() {
    let mut data = sample(1, 2, 100);
    vector::rescale(&mut data.x.columns[0], 0.0, 1e-12);
    let fit = fit(&data, json!({"method": "polynomial", "degree": 19, "clip": true}));
    let ends = |x: f64| predict(&fit, &Points::on_line(vec![-x, x]));
    assert_eq!(ends(1e15), ends(1e-6));
    assert_eq!(vector::sum(&ends(1e15)[1]), 1.0);
}

#[test]
fn points_on_a_line_settle_only_the_terms_along_it() {
    let line = sample(1, 2, 100);
    let mut slanted = line.clone();
    slanted.x.columns.push(line.x.columns[0].iter().map(|x| 0.3 * x + 7.0).collect());
    for method in [json!({"method": "polynomial", "degree": 4}), json!({"method": "logistic", "degree": 2})] {
        let flat = fit(&slanted, method.clone());
        assert_eq!(codes(&flat), [Concern::RankDeficient]);
        assert_all_close(&predict(&flat, &slanted.x)[1], &predict(&fit(&line, method), &line.x)[1], 1e-9);
    }
}

#[test]
fn outliers_that_a_thinned_sample_misses_still_take_one_degree_each() {
    let (data, method) = (sample(1, 2, 3000), |degree: usize| json!({"method": "polynomial", "degree": degree}));
    let far = with(with(data.clone(), 1e14, 1), -1e14, 0);
    assert!(far.thinned(90).is_some_and(|few| few.x.columns[0].iter().all(|x| x.abs() < 10.0)));
    let outputs = &predict(&fit(&far, method(8)), &data.x)[1];
    assert_all_close(outputs, &predict(&fit(&data, method(6)), &data.x)[1], 1e-10);
}

#[test]
fn a_polynomial_in_the_plane_is_the_same_whichever_feature_comes_first() {
    let method = json!({"method": "polynomial", "degree": 8});
    let mut skewed = sample(2, 2, 200);
    skewed.x.columns.iter_mut().flatten().for_each(|x| *x = (2.0 * *x).exp());
    let mut with_outlier = sample(2, 2, 200);
    with_outlier.push(Point::new(&[30.0, 1e4]), 1, 1.0);
    for data in [skewed, with_outlier] {
        let mut swapped = data.clone();
        swapped.x.columns.reverse();
        let [own, other] = [data, swapped].map(|data| predict(&fit(&data, method.clone()), &data.x).concat());
        assert_all_close(&own, &other, 1e-9);
    }
}

#[test]
fn points_on_a_slanted_line_settle_one_coefficient_for_each_degree_and_each_point_beside_it() {
    for (degree, slope, beside) in [3, 5, 8].into_iter().flat_map(|degree| (2..8).map(move |i| (degree, i, i % 3 + 1)))
    {
        let mut data = Data::empty(2, 2);
        (-20..20).for_each(|t| data.push(Point::new(&[t.into(), (slope * t + 1).into()]), (t & 1) as usize, 1.0));
        (0..beside).for_each(|i| data.push(Point::new(&[(17 * i + 9).into(), (-13 * i * i - 4).into()]), 0, 1.0));
        let notices = fit(&data, json!({"method": "polynomial", "degree": degree})).notices;
        assert!(notices[0].message.contains(&format!("only {} of", degree + 1 + beside)), "{notices:?}");
    }
}
