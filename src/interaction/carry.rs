//! What becomes of a fit's settings when it joins a scene, or goes along to another world.

use engine::data::Axis;
use engine::fit::{Kind, MAX_LIMIT, Method, Settings, Value};
use engine::scene::{LECTURE_AXIS, Scene, SceneFit};

/// A method as it joins the scene: with the defaults of a scene that leaves its settings out.
/// Kernels are the exception. Off the lecture's axis they are laid over the points, where none of them is a stray.
pub fn joining(method: &'static Method, scene: &Scene) -> Settings {
    let extent = scene.source.extent();
    let settings = Settings::suited(method, &extent);
    if settings.centers().is_some() && scene.view.axes != [LECTURE_AXIS] {
        settings.scaled_to(&extent)
    } else {
        settings
    }
}

/// A fit of the scene `from`, for the scene `to`. Its widths and centers stay, unless the scale has changed.
pub fn carried(fit: &SceneFit, from: &Scene, to: &Scene) -> SceneFit {
    let old = &fit.settings;
    let mut settings = joining(old.method, to);
    let default_before = joining(old.method, from);
    let is_customised = *old != default_before;
    // It stays as it is if the defaults are the same there, or if the user set it and the axes barely move.
    if from.features() == to.features() && (default_before == settings || is_customised && have_like_axes(from, to)) {
        return fit.clone();
    }
    for ((setting, value), (_, old_value)) in settings.iter_mut().zip(old.iter()) {
        match (&setting.kind, old_value) {
            (Kind::Length { .. } | Kind::Centers | Kind::Position { .. }, _) => {}
            (Kind::Regulariser { default }, Value::Number(old)) if *old == default[from.features() - 1] => {}
            (Kind::Whole { most, .. }, Value::Whole(old)) => *value = Value::Whole(most[to.features() - 1].min(*old)),
            _ => *value = old_value.clone(),
        }
    }
    settings.calibrate = old.calibrate;
    settings.adjust = old.adjust;
    SceneFit { settings, ..fit.clone() }
}

/// Whether no end of an axis moves by more than a quarter of its length.
fn have_like_axes(from: &Scene, to: &Scene) -> bool {
    let is_like =
        |(old, new): (&Axis, &Axis)| (0..2).all(|end| (new[end] - old[end]).abs() <= 0.25 * (old[1] - old[0]));
    from.view.axes.iter().zip(&to.view.axes).all(is_like)
}

/// Raises a degree or a count, so that a second fit of a method does not hide under the first. The line becomes the quintic.
pub fn vary(settings: &mut Settings, features: usize) {
    let whole = settings.iter_mut().find_map(|(setting, value)| match (&setting.kind, value) {
        (Kind::Whole { most, .. }, Value::Whole(value)) => Some((most[features - 1], value)),
        (Kind::Limit { .. }, Value::Whole(value)) => Some((MAX_LIMIT, value)),
        _ => None,
    });
    if let Some((most, value)) = whole {
        *value = most.min(if most > 100 { 3 * *value } else { *value + (most / 5).max(1) });
    }
}
