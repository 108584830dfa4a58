//! A world and a setting's value, in forms that a constant can hold.

use engine::data::{Point, Points};
use engine::json::Json;
use engine::numeric::round;
use engine::scene::Source;
use engine::world::{Activation, Class, Gaussian, ImplicitPair};

pub enum Plan {
    Lecture,
    LectureWith {
        priors: [f64; 2],
        names: Option<&'static [&'static str; 2]>,
    },
    /// Each class's components. The priors are equal.
    Even(&'static [&'static [Part]]),
    Pair {
        centered: &'static [Part],
        w: f64,
        w0: f64,
    },
    TenAClass,
}

pub struct Part {
    pub features: usize,
    pub mean: [f64; 2],
    pub sd: [f64; 2],
    pub correlation: f64,
    pub weight: f64,
}

pub enum To {
    Number(f64),
    Text(&'static str),
    Flag(bool),
}

pub const fn tilted(mean: [f64; 2], sd: [f64; 2], correlation: f64) -> Part {
    Part { features: 2, mean, sd, correlation, weight: 1.0 }
}

pub const fn round(mean: [f64; 2], sd: f64) -> Part {
    tilted(mean, [sd; 2], 0.0)
}

pub const fn on_line(mean: f64, sd: f64) -> Part {
    Part { features: 1, ..round([mean; 2], sd) }
}

fn density(parts: &[Part]) -> Vec<Gaussian> {
    let gaussian = |&Part { features, mean, sd, correlation, weight }: &Part| Gaussian {
        correlation,
        weight,
        ..Gaussian::new(&mean[..features], &sd[..features])
    };
    parts.iter().map(gaussian).collect()
}

fn even(classes: &[&[Part]]) -> Source {
    Source::Classes(classes.iter().map(|parts| Class::new(1.0 / classes.len() as f64, density(parts))).collect())
}

impl Plan {
    pub fn source(&self) -> Source {
        match *self {
            Plan::Lecture => Source::lecture(),
            Plan::LectureWith { priors, names } => {
                let mut source = Source::lecture();
                if let Source::Classes(classes) = &mut source {
                    for (k, class) in classes.iter_mut().enumerate() {
                        class.prior = priors[k];
                        class.name = names.map(|names| names[k].into());
                    }
                }
                source
            }
            Plan::Even(classes) => even(classes),
            Plan::Pair { centered, w, w0 } => {
                Source::Pair(ImplicitPair::of_sigmoid(density(centered), Activation { w: Point::new(&[w]), w0 }))
            }
            Plan::TenAClass => ten_a_class(),
        }
    }
}

/// As in Hastie, Tibshirani and Friedman's mixture example, each class's ten means are drawn around its own center.
fn ten_a_class() -> Source {
    const CENTERS: &[&[Part]] = &[&[round([1.0, 0.0], 1.0)], &[round([0.0, 1.0], 1.0)]];
    let means = even(CENTERS).world().map_or(Points::empty(2), |world| world.sample(20, 5).x);
    let parts: [Part; 20] =
        std::array::from_fn(|i| round([0, 1].map(|axis| round::to_step(means.columns[axis][i], 0.01)), 0.45));
    even(&[&parts[..10], &parts[10..]])
}

impl To {
    pub fn json(&self) -> Json {
        match *self {
            To::Number(number) => Json::Number(number),
            To::Text(text) => Json::Text(text.into()),
            To::Flag(flag) => Json::Flag(flag),
        }
    }
}
