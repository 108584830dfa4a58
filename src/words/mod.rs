//! What the figure says. Each method keeps its own labels and notices, and the controls' words are in `www/words`.

pub mod charts;
pub mod decide;
pub mod fields;
mod refusals;

use crate::handle::Handle;
use engine::fit::{Run, Setting, Value};
use engine::format;
use engine::scene::{Scene, Source};

pub const WORLD: [&str; 2] = ["The world", "prior × density of each class"];
pub const OWN_DATA: [&str; 2] = ["Your data", "how many points of each class lie where"];
pub const POSTERIOR_HINT: &str = "the exact answer, and what each method makes of the sample";
pub const TAP_HINT: &str = "click or tap to add a point";
pub const EXACT_HINT: &str = "the exact answer, by Bayes’ rule";
pub const INFINITE_HINT: &str = "the best each method can do, from infinite data";
pub const NO_TRUTH_HINT: &str = "no exact answer is known: dots are frequencies, with 95% intervals";
pub const SKETCH_HINT: &str = "sketch your guess, then reveal the answer";
pub const SUM: [&str; 2] = ["Sum of the outputs", "far from 1, the fit is wrong"];
pub const EXACT_MAP: &str = "The exact posterior";
pub const HIDDEN_MAP: [&str; 2] = ["The world", "where will the boundary run?"];
pub const DIFFERENCE: &str = "Fit − exact";
pub const BAYES_BOUNDARY: &str = "Bayes boundary";
pub const FIT_BOUNDARY: &str = "the fit’s boundary";
pub const ENLARGE: &str = "Click a map to enlarge it.";
pub const GO_BACK: &str = "click here to see all the fits";
pub const OUT_OF_RANGE: &str = "outside 0…1";
pub const FADED: &str = "faded where there is little density";
pub const EXACT: &str = "Exact";
pub const SKETCH: &str = "Your sketch";
pub const TARGETS: &str = "Targets";
pub const MARGIN: &str = "margin";
pub const CENTERED: &str = "centered density";
pub const KERNELS: &str = "Kernels";
pub const SUPPORT: &str = "Support";
pub const FAR_AWAY: [&str; 2] = ["far away", "far"];
pub const DRAG_ME: &str = "drag me";
pub const ADD_KERNEL: &str = "click to add a kernel";
pub const CONDITIONAL: [&str; 2] = ["p(x | class)", "the density of each class, without its prior"];
pub const TRAINING: &str = "Training data";
pub const TRAINING_BOUNDARY: &str = "the training data’s";
pub const FLIPPED: &str = "flipped label";
pub const FLIPPED_HINT: &str = "crossed points have flipped labels";
pub const FLIPPED_DENSE_HINT: &str = "the dark part of each rail has flipped labels";
pub const NO_SCORE: &str = "–";
pub const NO_OUTPUTS: &str = "no outputs";
pub const STALE: &str = "out of date";
pub const EXTERNAL_FORMULA: &str = "g(x) = the output of your own classifier";
pub const NO_ANSWER: &str = "The classifier has not answered for 10 seconds. It will be drawn as soon as it does.";
pub const NEEDS_SAMPLE: &str = "Your own classifier learns from points, so it needs a sample, not infinite data.";
pub const NOT_REFITTED: &str = "Experiments refit hundreds of times, so they leave your own classifier out.";

pub fn provider_failed(message: &str) -> String {
    format!("The classifier failed. {message}")
}

pub const WITHHELD: &str = "?";
pub const WRONG_SIDE: &str = ", on the wrong side";

pub fn posterior_of(class: usize, source: &Source) -> String {
    let given = if source.features() == 1 { source.feature_name(0) } else { "x" };
    format!("P({} | {given})", source.class_name(class))
}

/// A setting that is one number or one word, as it follows a fit's name.
pub fn setting(setting: &Setting, value: &Value) -> Option<String> {
    let text = match *value {
        Value::Whole(whole) => whole.to_string(),
        Value::Number(number) => format::significant(number, 3),
        Value::Unset => "∞".into(),
        Value::Choice(choice) => return Some(choice.into()),
        _ => return None,
    };
    Some(format!("{} {text}", setting.name))
}

pub fn posteriors(source: &Source) -> String {
    format!("P(class | {})", source.feature_name(0))
}

pub fn brief_class_name(class: usize, source: &Source) -> String {
    source.given_name(class).unwrap_or(class.to_string())
}

pub fn add_point(class: usize, source: &Source) -> String {
    match source.given_name(class) {
        Some(name) => format!("click to add a point: {name}"),
        None => format!("click to add a {} point", source.class_name(class)),
    }
}

pub fn reaches(peak: f64, is_brief: bool) -> String {
    let arrow = if peak > 0.0 { '↑' } else { '↓' };
    let peak = format::significant(peak, 2);
    if is_brief { format!("{arrow} {peak}") } else { format!("{arrow} reaches {peak}") }
}

pub fn held_out_blow_up(output: f64) -> String {
    format!(
        "At a point that was held out, the output reached {}, which swamps the Brier score. The fit is wild where it \
         has few points to go by. Make it simpler or smoother.",
        format::significant(output, 2)
    )
}

/// "φ₅(xᵢ)", counting from 1 as the handles' names do.
pub fn kernel_at_points(index: usize) -> String {
    let lowered = |digit: char| char::from_u32(u32::from('₀') + digit.to_digit(10)?);
    format!("φ{}(xᵢ)", (index + 1).to_string().chars().filter_map(lowered).collect::<String>())
}

pub fn shown_by_area(what: &str) -> String {
    format!("a point’s area shows {what}")
}

pub fn estimated_by(fit: &str) -> String {
    format!("dashed: the estimate of “{fit}”")
}

pub fn showing(shown: usize, all: usize) -> String {
    format!("showing {} of {}", format::grouped(shown), format::count(all, "point"))
}

/// A longer list is only counted.
const MOST_LISTED: usize = 5;

/// From the value where a curve starts, and the value and the place where each rise or fall ends.
pub fn course(turns: &[(f64, String)]) -> String {
    if turns.len() > MOST_LISTED {
        return format!("It turns {} times.", turns.len() - 2);
    }
    let mut text = String::from("It");
    for (i, (value, place)) in turns.iter().enumerate() {
        let is_last = i + 1 == turns.len();
        if i > 0 {
            text += if is_last { " and" } else { "," };
        }
        text += match i {
            0 if is_last => " stays near ",
            0 => " starts at ",
            _ if *value > turns[i - 1].0 => " rises to ",
            _ => " falls to ",
        };
        text += &format::to_step(*value, f64::max(0.01, value.abs() / 1000.0));
        if i > 0 && !is_last {
            text = text + " at " + place;
        }
    }
    text + if turns.is_empty() { " has no curve here." } else { "." }
}

pub fn boundaries(places: &[String]) -> String {
    match places.len() {
        0 => " Its choice of class never changes here.".into(),
        1..=MOST_LISTED => format!(" Its choice of class changes at {}.", places.join(", ")),
        many => format!(" Its choice of class changes {many} times."),
    }
}

pub fn disagreement(share: f64) -> String {
    format!("About {} of the points lie between its boundary and the Bayes boundary.", format::percent(share))
}

/// A handle's name where nothing beside it gives a point's class.
pub fn full_handle_name(handle: Handle, scene: &Scene) -> String {
    match handle {
        Handle::Point { index } => {
            format!("{}, {}", handle_name(handle, scene), scene.source.class_name(scene.points[index].class))
        }
        _ => handle_name(handle, scene),
    }
}

pub fn handle_name(handle: Handle, scene: &Scene) -> String {
    let owner = |class: usize, component: usize| match &scene.source {
        Source::Classes(classes) if classes[class].density.len() == 1 => scene.source.class_name(class),
        Source::Classes(_) => format!("{}, part {}", scene.source.class_name(class), component + 1),
        _ => format!("centered part {}", component + 1),
    };
    match handle {
        Handle::Mean { class, component } => format!("Mean of {}", owner(class, component)),
        Handle::Spread { class, component, arm: 0 } => format!("Spread of {}", owner(class, component)),
        Handle::Spread { class, component, .. } => format!("Second spread of {}", owner(class, component)),
        Handle::Point { index } => format!("Added point {}", index + 1),
        Handle::Center { index, .. } => format!("Kernel center {}", index + 1),
        Handle::Threshold => decide::THRESHOLD.into(),
        Handle::Knot { index } => format!("Sketch at {}", format::position(&scene.view.knots()[index][..1])),
    }
}

/// How far a slow fit has come.
pub fn status(run: Option<&Run>) -> String {
    match run.map(|run| (run.share_done().unwrap_or(0.0), run.passes())) {
        None => "scoring".into(),
        Some((share, _)) if share > 0.0 => format!("{:.0}% done", 100.0 * share),
        Some((_, passes)) if passes >= 1.0 => format!("pass {}", format::grouped(passes as usize)),
        Some(_) => "fitting".into(),
    }
}
