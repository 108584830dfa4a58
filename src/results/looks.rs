//! A name and a style for each fit, which no other fit of the scene has.

use crate::words;
use engine::fit::{Setting, Value};
use engine::methods::METHODS;
use engine::scene::{MAX_FITS, SceneFit};

/// Of colours and dashes.
pub const STYLES: usize = MAX_FITS;
/// These belong to no method. Lessons name them, so they keep their numbers as methods are added.
const SPARE_STYLES: [usize; 3] = [11, 10, 9];

/// Fits of one name are told apart by a setting in which they all differ or, failing that, by a number.
pub fn title(fits: &[SceneFit], index: usize) -> String {
    let fit = &fits[index];
    let title = fit.title();
    let namesakes: Vec<_> = fits.iter().filter(|other| other.title() == title).collect();
    let tells_apart = |&(setting, _): &(&Setting, &Value)| {
        let texts: Vec<_> =
            namesakes.iter().map(|other| words::setting(setting, other.settings.value(setting))).collect();
        (0..texts.len()).all(|i| texts[i].is_some() && !texts[..i].contains(&texts[i]))
    };
    let is_plain = namesakes.len() > 1 && namesakes.iter().all(|other| other.name.is_none());
    match fit
        .settings
        .iter()
        .filter(|_| is_plain)
        .find(tells_apart)
        .and_then(|(setting, value)| words::setting(setting, value))
    {
        Some(setting) => format!("{title}, {setting}"),
        None => match fits[..index].iter().filter(|earlier| earlier.title() == title).count() {
            0 => title,
            earlier => format!("{title} ({})", earlier + 1),
        },
    }
}

/// The first fit of a method has that method's style, so most keep theirs as others come and go.
pub fn style(fits: &[SceneFit], index: usize) -> usize {
    let own_style = |fit: &SceneFit| {
        let mut styles = METHODS.iter().zip((0..STYLES).filter(|style| !SPARE_STYLES.contains(style)));
        styles.find(|(method, _)| method.name == fit.settings.method.name).map(|(_, style)| style)
    };
    let mut styles: Vec<_> = fits.iter().map(own_style).collect();
    for i in 0..=index {
        if styles[i].is_none() || styles[..i].contains(&styles[i]) {
            styles[i] = SPARE_STYLES
                .into_iter()
                .chain((0..STYLES).rev())
                .map(Some)
                .find(|style| !styles.contains(style))
                .flatten();
        }
    }
    styles[index].unwrap_or_default()
}
