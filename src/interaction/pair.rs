//! Adding a class to an implicit pair, and taking one away.

use super::reshape::set_share;
use engine::data::{MAX_COORDINATE, Point};
use engine::numeric::round;
use engine::world::{Activation, ImplicitPair};

/// The cosine and sine of 72°, so that five classes in the plane make a ring.
const TURN: [f64; 2] = [0.309, 0.951];

/// The new w continues the step between the last two: straight on along a line, and with a turn in the plane.
pub(super) fn add_class(pair: &mut ImplicitPair) {
    let class = pair.activations.len();
    let mut priors = pair.world().priors();
    priors.push(0.0);
    set_share(&mut priors, class, 1.0 / (class + 1) as f64);

    let last = pair.activations[class - 1];
    let [cos, sin] = TURN;
    let step = match *last.minus(pair.activations[class - 2]).w {
        [x, y] => [cos * x - sin * y, sin * x + cos * y],
        ref along => [along[0], 0.0],
    };
    let w = Point::from_fn(pair.features(), |axis| tidy(last.w[axis] + step[axis], 3));
    pair.activations.push(Activation { w, w0: 0.0 });
    pair.names.iter_mut().for_each(|names| names.push(engine::words::class_name(class)));
    give_priors(pair, &priors);
}

pub(super) fn remove_class(pair: &mut ImplicitPair, class: usize) {
    let mut priors = pair.world().priors();
    priors.remove(class);
    pair.activations.remove(class);
    for names in pair.names.iter_mut() {
        names.remove(class);
        // A class that only has its number takes its new one.
        for (k, name) in names.iter_mut().enumerate().skip(class) {
            if *name == engine::words::class_name(k + 1) {
                *name = engine::words::class_name(k);
            }
        }
    }
    // Only differences count, and two classes are then one sigmoid again.
    if let [first, second] = pair.activations[..] {
        let Activation { w, w0 } = second.minus(first);
        let w = Point::from_fn(w.len(), |axis| tidy(w[axis], 12));
        pair.activations = vec![Activation::zero(w.len()), Activation { w, w0 }];
    }
    give_priors(pair, &priors);
}

/// Any change of the classes moves their mean activation, and would leave some with next to no points.
/// A prior is proportional to exp(w₀), so each w₀ moves by the logarithm of the factor that its class lacks.
fn give_priors(pair: &mut ImplicitPair, wanted: &[f64]) {
    let log = |prior: f64| prior.max(f64::MIN_POSITIVE).ln();
    let lacks: Vec<_> = wanted.iter().zip(pair.world().priors()).map(|(&wanted, has)| log(wanted) - log(has)).collect();
    for (activation, lack) in pair.activations.iter_mut().zip(&lacks).skip(1) {
        activation.w0 = tidy(round::to_step(activation.w0 + lack - lacks[0], 0.01), 12);
    }
}

fn tidy(value: f64, digits: i32) -> f64 {
    round::to_digits(value, digits).clamp(-MAX_COORDINATE, MAX_COORDINATE)
}
