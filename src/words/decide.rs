//! What Decide says.

use engine::format;
use engine::scene::{Curve, Scene, Source};
use engine::score::ByClassAndChoice;

pub const THRESHOLD: &str = "Threshold";
pub const MISSES: &str = "misses";
pub const FALSE_ALARMS: &str = "false alarms";
pub const DONT_KNOW: &str = "don’t know";
pub const LEAST_LOSS: &str = "each choice has the least expected loss";
pub const EXACT_MAP: &str = "The best choices";
pub const NOT_NORMALISED: &str = "Its outputs do not sum to one, so Decide uses their shares. The ROC ranks the raw \
                                  outputs, so its dot can leave its curve.";

pub fn share(title: &str) -> String {
    format!("{title}, as a share")
}

pub fn threshold(value: f64, can_move: bool) -> String {
    format!("threshold {}{}", probability(value), if can_move { " ↕" } else { "" })
}

pub fn threshold_of(value: f64, posterior: &str) -> String {
    format!("threshold: {posterior} = {}", probability(value))
}

pub fn doubt_edge(value: f64, is_upper: bool) -> String {
    format!("{DONT_KNOW} {} {}", if is_upper { "below" } else { "above" }, probability(value))
}

/// With two digits, of the probability or of what it lacks to 1.
fn probability(value: f64) -> String {
    let lesser = value.min(1.0 - value).max(1e-9);
    format::to_step(value, 10f64.powi((lesser.log10().floor() - 1.0) as i32))
}

pub fn discriminability(d: f64) -> String {
    format!("d′ = {}", format::significant(d, 3))
}

pub fn above_threshold(class: &str) -> String {
    format!("above the threshold, choose “{class}”")
}

/// `fit` is None for the exact posterior.
pub fn shaded(fit: Option<&str>) -> String {
    fit.map_or("shaded: the mistakes of the exact posterior".into(), |fit| format!("shaded: the mistakes of “{fit}”"))
}

pub fn held_out_shaded(fit: &str) -> String {
    format!("darker: the held-out mistakes of “{fit}”")
}

pub fn by(fit: Option<&str>) -> String {
    fit.map_or("by the exact posterior".into(), |fit| format!("by “{fit}”"))
}

pub fn cases(has_truth: bool) -> &'static str {
    if has_truth { "Of 1,000 cases" } else { "Of 1,000 held out" }
}

/// A choice, in full and then briefly.
pub fn says(choice: usize, source: &Source) -> [String; 2] {
    if choice >= source.classes() {
        return [DONT_KNOW.into(), "?".into()];
    }
    [format!("says {}", source.class_name(choice)), super::brief_class_name(choice, source)]
}

/// The two lines over a column of the confusion table.
pub fn column(choice: usize, source: &Source, is_brief: bool) -> [String; 2] {
    match choice < source.classes() {
        true if is_brief => ["says".into(), super::brief_class_name(choice, source)],
        true => ["says".into(), source.class_name(choice)],
        false => ["don’t".into(), "know".into()],
    }
}

pub fn recall_and_precision(confusion: &ByClassAndChoice, class: usize, name: &str) -> String {
    let percent = |share: f64| format!("{}%", format::significant(100.0 * share, if share > 0.99 { 3 } else { 2 }));
    let hits = confusion[class][class];
    let cases: f64 = confusion[class].iter().sum();
    let alarms: f64 = confusion.iter().map(|row| row[class]).sum();
    let rejected: f64 = confusion.iter().filter_map(|row| row.get(confusion.len())).sum();
    let found = match (cases > 0.0, alarms > 1e-9) {
        (false, _) => format!("No case is “{name}”."),
        (true, false) => format!("It never says “{name}”, so its recall is 0%."),
        (true, true) => format!(
            "It finds {} of “{name}” (recall), and {} of its alarms are true (precision).",
            percent(hits / cases),
            percent(hits / alarms)
        ),
    };
    if rejected > 1e-9 { format!("{found} It leaves {} undecided.", percent(rejected)) } else { found }
}

/// The confusion table, read aloud.
pub fn counts(counts: &[Vec<usize>], fit: Option<&str>, source: &Source) -> String {
    let mut text = format!("{}, {}.", cases(!matches!(source, Source::Table(_))), by(fit));
    for (class, row) in counts.iter().enumerate() {
        let cells = row.iter().enumerate().map(|(choice, count)| format!("{} {count}", says(choice, source)[0]));
        text += &format!(" Where it is {}: {}.", source.class_name(class), cells.collect::<Vec<_>>().join(", "));
    }
    text
}

pub struct CurveWords {
    pub title: &'static str,
    pub remark: &'static str,
    pub up: String,
    pub across: String,
}

pub fn curve(curve: Curve, scene: &Scene) -> CurveWords {
    let own = scene.source.class_name(scene.view.class);
    let rest = match scene.classes() {
        2 => format!("“{}”", scene.source.class_name(1 - scene.view.class)),
        _ => "the rest".into(),
    };
    let (title, up, across) = match curve {
        Curve::Roc => ("ROC", format!("↑ found, of “{own}”"), format!("false alarms, of {rest}")),
        Curve::PrecisionRecall => ("Precision", "↑ true, of the alarms".into(), format!("recall: found, of “{own}”")),
        Curve::Risk => ("Risk", "↑ mean loss".into(), format!("threshold for “{own}”")),
    };
    let remark = match curve {
        _ if matches!(scene.source, Source::Table(_)) => "from held-out outputs",
        Curve::Risk if scene.decision.reject.is_some() => "without “don’t know”",
        Curve::Risk => "as the threshold sets the losses",
        _ => "every threshold at once",
    };
    CurveWords { title, remark, up, across }
}
