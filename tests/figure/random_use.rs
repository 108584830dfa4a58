//! Whatever the scene and whatever is done to it, nothing panics and nothing is lost.
//! `PROPTEST_CASES=5000 PROPTEST_RNG_SEED=2 cargo test random_use` makes this a fuzzer.

use crate::common::dice::Dice;
use crate::driver::Driver;
use engine::data::Outputs;
use engine::fit::{Concern, Notice};
use engine::scene::{Scene, View};
use posterior_lab::interaction::Lab;
use posterior_lab::plot::Mark;
use posterior_lab::results::Scores;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::time::Duration;

fn assert_is_drawn_on_screen(lab: &Driver) {
    let on_screen = |points: &[[f64; 2]]| points.as_flattened().iter().all(|pixel| pixel.abs() < 1e4);
    for mark in lab.marks() {
        let is_sound = match &mark {
            Mark::Line { points, .. } | Mark::Area { points, .. } | Mark::Markers { centers: points, .. } => {
                on_screen(points)
            }
            Mark::Text { at, text, .. } => on_screen(&[*at]) && !text.contains("NaN"),
            Mark::Image { rect, .. } => on_screen(&rect.corners()),
        };
        assert!(is_sound, "{mark:?} in {}", lab.json());
    }
    let readout = lab.0.readout();
    assert!(readout.handles.iter().all(|handle| on_screen(&[handle.at])), "a handle in {}", lab.json());
    assert!(!serde_json::to_string(&readout).unwrap().contains("NaN"), "the readout of {}", lab.json());
}

fn act(lab: &mut Driver, dice: &mut Dice) {
    let handles: Vec<_> = lab.0.readout().handles.iter().map(|handle| handle.at).collect();
    let anywhere = [dice.between(-50.0, 950.0), dice.between(-50.0, 700.0)];
    match dice.below(26) {
        0..3 if !handles.is_empty() => lab.0.press(dice.pick(&handles)),
        3 => lab.0.press(anywhere),
        4..7 => lab.0.point_at(anywhere),
        7 | 8 => {
            lab.0.release();
            lab.0.click();
        }
        9 => lab.0.nudge(dice.below(handles.len() + 1), [dice.pick(&[-10, 0, 1]), dice.pick(&[-1, 0, 10])]),
        10 => lab.0.size = dice.pick(&[[900.0, 640.0], [360.0, 420.0], [0.0, 0.0], [3000.0, 90.0]]),
        11 => lab.0.adopt(crate::common::scene(dice.scene())),
        12 => lab.0.highlighted = Some(dice.below(3)),
        _ => {
            let (before, action) = (lab.json(), dice.action(lab.0.scene()));
            if let Err(refusal) = lab.act(action.clone()) {
                let message = refusal.to_string();
                assert_eq!(lab.json(), before, "{action} was refused");
                let speaks_of_json = ["[", "list", "NaN", "object"].iter().any(|word| message.contains(word));
                assert!(message.ends_with('.') && !speaks_of_json, "{action}: {message}");
            }
        }
    }
}

/// Puts something else in a random place of `json`.
fn damage(json: &mut Value, dice: &mut Dice) {
    let inner: Vec<_> = match json {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(fields) => fields.values_mut().collect(),
        _ => Vec::new(),
    };
    match dice
        .below(inner.len() + 1)
        .checked_sub(usize::from(dice.below(4) == 0))
        .and_then(|i| inner.into_iter().nth(i))
    {
        Some(inner) => damage(inner, dice),
        None => {
            *json = dice.pick(
                json!([null, true, -1, 0, 0.5, 3, 1e15, 1e-300, 1e300, "", "∞", [], [0, 0], [[1, 2]], {}])
                    .as_array()
                    .unwrap(),
            )
        }
    }
}

/// The requests that are out, each with outputs that depend on the point and on the training data.
fn requests(lab: &Driver) -> Vec<(u32, Vec<f64>)> {
    let answer = |pending: std::rc::Rc<posterior_lab::results::Pending>| {
        let request = &pending.request;
        let phase = request.data.x.columns[0].iter().sum::<f64>();
        let own = |class| request.at.iter().map(move |x| 0.5 + 0.4 * (x[0] + phase + class as f64).sin());
        (request.id, (0..lab.0.scene().classes()).flat_map(own).collect())
    };
    std::iter::from_fn(|| lab.0.results().next_request()).map(answer).collect()
}

/// Answers every request, and gives each fit's scores and curve.
fn settle_providing(lab: &mut Driver, mut out: Vec<(u32, Vec<f64>)>) -> Vec<(Vec<String>, Option<Outputs>)> {
    loop {
        out.drain(..).for_each(|(id, outputs)| lab.0.results_mut().reply(id, Ok(&outputs)));
        if !lab.0.advance(Duration::from_millis(50)) {
            break;
        }
        out = requests(lab);
    }
    let rows = lab.0.readout().fits.into_iter().enumerate();
    rows.map(|(fit, row)| (row.scores, lab.0.results().outcome(fit).map(|own| own.trace.outputs.clone()))).collect()
}

proptest! {
    #![proptest_config(crate::common::seeded(25))]

    #[test]
    fn an_external_fit_comes_to_rest_as_its_scene_has_it_whatever_its_provider_did(seed: u32) {
        let mut dice = Dice::new(seed);
        let mine = json!({"method": "external", "name": "Mine", "calibrate": dice.below(2) == 0});
        let mut lab = Driver(Lab::new(crate::common::scene(json!({"n": 40, "fits": [mine]}))));
        let mut out = Vec::new();
        let mut has_failed = false;
        for _ in 0..30 {
            act(&mut lab, &mut dice);
            lab.0.advance(Duration::from_micros(dice.pick(&[0, 3000, 30_000])));
            out.extend(requests(&lab));
            if !out.is_empty() && dice.below(2) == 0 {
                let (id, outputs) = out.swap_remove(dice.below(out.len()));
                let failure = Notice::new(Concern::ProviderFailed, "It failed.");
                let reply = dice.pick(&[Ok(&outputs[..]), Ok(&outputs[..]), Ok(&outputs[1..]), Err(&failure)]);
                has_failed |= reply != Ok(&outputs[..]);
                lab.0.results_mut().reply(id, reply);
            }
            assert_is_drawn_on_screen(&lab);
        }
        lab.0.release();
        lab.act(json!({"setExperiment": {"experiment": null}})).unwrap();
        // An action may have renamed it.
        for name in lab.0.scene().clone().fits.iter().filter(|_| has_failed).filter_map(|fit| fit.provider_name()) {
            lab.0.results_mut().provided(name);
        }
        let mut fresh = Driver(Lab::new(lab.0.scene().clone()));
        assert!(settle_providing(&mut lab, out) == settle_providing(&mut fresh, Vec::new()), "{}", lab.json());
    }
}

proptest! {
    #![proptest_config(crate::common::seeded(120))]

    #[test]
    fn any_scene_gives_finite_numbers_and_a_picture(seed: u32) {
        let json = Dice::new(seed).scene();
        let mut lab = Driver::open(json.clone());
        assert_is_drawn_on_screen(&lab);
        lab.act(json!({"hideAnswers": {"hidden": false}})).unwrap();
        for shown in (0..lab.0.scene().fits.len()).map(|fit| lab.0.results().outcome(fit).unwrap()) {
            assert!(shown.trace.outputs.concat().iter().all(|output| output.is_finite()), "{json}");
            let is_sound = |score: &engine::score::Score| {
                score.distance.iter().all(|distance| distance.is_finite()) && (0.0..=1.0 + 1e-3).contains(&score.error_rate)
            };
            if let Scores::Exact(score) = &shown.scores {
                assert!(is_sound(score), "{score:?} in {json}");
            }
        }
        assert_is_drawn_on_screen(&lab);
    }

    #[test]
    fn any_actions_leave_a_scene_that_can_be_saved_and_undone(seed: u32) {
        let mut dice = Dice::new(seed);
        let mut lab = Driver(Lab::new(crate::common::scene(dice.scene())));
        let mut start = lab.0.scene().clone();
        for _ in 0..30 {
            act(&mut lab, &mut dice);
            // The element reads the lab after each action, and draws it after a frame's work.
            lab.0.readout();
            lab.0.advance(Duration::from_micros(dice.pick(&[0, 300, 3000])));
            assert_is_drawn_on_screen(&lab);
            assert_eq!(&crate::common::scene(lab.json()), lab.0.scene());
        }
        lab.0.release();
        // An experiment takes seconds to finish. It has run, and been drawn, for a few frames.
        lab.act(json!({"setExperiment": {"experiment": null}})).unwrap();
        lab.settle();
        lab.assert_is_pure();

        (0..62).for_each(|_| lab.act(json!("undo")).unwrap());
        // What is selected is no step of undo.
        let View { selected, kernel, .. } = lab.0.scene().view;
        start.view = View { selected, kernel, ..start.view };
        assert_eq!(lab.0.scene(), &start);
    }

    #[test]
    fn a_damaged_scene_is_refused_in_a_sentence_or_else_drawn(seed: u32) {
        let mut dice = Dice::new(seed);
        let whole = serde_json::to_value(crate::common::scene(dice.scene()).full()).unwrap();
        for _ in 0..20 {
            let mut json = whole.clone();
            damage(&mut json, &mut dice);
            match Scene::read(&json.into()) {
                Err(error) => assert!(error.to_string().ends_with('.') && error.to_string().len() < 400, "{error}"),
                Ok(scene) => {
                    let mut lab = Driver(Lab::new(scene));
                    lab.0.advance(Duration::from_millis(2));
                    assert_is_drawn_on_screen(&lab);
                }
            }
        }
    }
}
