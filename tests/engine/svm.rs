//! The support vector machine with more than two classes, and on large samples.

use crate::common::{evaluate, fit, predict, scene};
use crate::samples::{assert_all_close, codes, sample};
use engine::data::Points;
use engine::score::leader;
use serde_json::json;

#[test]
fn each_of_five_classes_in_a_row_wins_at_its_own_mean() {
    let classes: Vec<_> = (0..5).map(|mean| json!({"density": [{"mean": mean}]})).collect();
    let data = scene(json!({"classes": classes, "n": 2000, "seed": 2})).data();
    for calibrate in [true, false] {
        let fit = fit(&data, json!({"method": "svm", "sigma": 1, "calibrate": calibrate}));
        let outputs = predict(&fit, &Points::on_line(vec![0.0, 1.0, 2.0, 3.0, 4.0]));
        assert_eq!([0, 1, 2, 3, 4].map(|i| leader(&outputs, i)), [0, 1, 2, 3, 4], "calibrate: {calibrate}");
    }
}

#[test]
fn a_raw_output_is_the_mean_of_the_classs_two_class_machines() {
    let (data, method) = (sample(2, 4, 200), json!({"method": "svm", "sigma": 1, "calibrate": false}));
    let whole = fit(&data, method.clone());
    let outputs = predict(&whole, &data.x);
    for (class, outputs) in outputs.iter().enumerate() {
        let (mut mean, mut margin) = (vec![0.0; data.len()], vec![f64::MAX; data.len()]);
        for other in (0..4).filter(|&other| other != class) {
            let pair = fit(&data.select(|i| [class, other].contains(&data.y[i].into())), method.clone());
            for (i, output) in predict(&pair, &data.x)[class].iter().enumerate() {
                mean[i] += output / 3.0;
                margin[i] = margin[i].min(2.0 * output - 1.0);
            }
        }
        assert_all_close(outputs, &mean, 1e-4);
        assert_all_close(&whole.model.margin(class, &data.x).unwrap(), &margin, 1e-4);
    }
}

#[test]
fn calibration_does_not_use_up_the_solvers_steps() {
    let class = |mean: [f64; 2], sd: [f64; 2]| json!({"density": [{"mean": mean, "sd": sd, "correlation": 0.5}]});
    let classes = [class([165.0, 62.0], [7.0, 10.0]), class([178.0, 80.0], [7.0, 12.0])];
    let data = scene(json!({"classes": classes, "n": 5000})).data();
    assert_eq!(codes(&fit(&data, json!({"method": "svm", "sigma": 1}))), []);
}

#[test]
fn the_error_of_five_classes_is_near_the_least() {
    let classes: Vec<_> = (0..5).map(|k| json!({"density": [{"mean": [k, k % 2]}]})).collect();
    let report = evaluate(json!({"classes": classes, "n": 1000, "fits": [{"method": "svm"}]}));
    assert!(report.fits[0].error_rate.unwrap() < report.truth.unwrap().bayes_error + 0.02);
}
