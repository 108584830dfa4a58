//! Why an action cannot be taken, whatever its numbers. A control is off for the same reason that its action is refused.

use super::{Action, Lab, presets};
use crate::handle::Handle;
use crate::plot::Addition;
use crate::refusal::{Item, Obstacle};
use engine::data::MAX_CLASSES;
use engine::fit::MAX_CENTERS;
use engine::scene::{Lock, MAX_ADDED_POINTS, MAX_COMPONENTS, MAX_FITS, Scene, Source};

type Check<T = ()> = Result<T, Obstacle>;

impl Lab {
    pub fn obstacle(&self, action: &Action) -> Option<Obstacle> {
        check(action, &self.scene).err()
    }
}

pub(super) fn check(action: &Action, scene: &Scene) -> Check {
    let has_fit = |fit: usize| exists(fit < scene.fits.len());
    let has_class = |class: usize| exists(class < scene.classes());
    let has_classes = exists(matches!(scene.source, Source::Classes(_)));
    let has_world = exists(!matches!(scene.source, Source::Table(_)));
    let may_set_losses = refuse_if_locked(scene.view.locked.contains(&Lock::Losses));
    let holds_something = |&lock: &Lock| lock != Lock::Points || !scene.points.is_empty();
    let may_move_all = refuse_if_locked(scene.view.locked.iter().any(holds_something));
    let free = |handle: Handle| exists(handle.is_in(scene)).and_then(|()| refuse_if_locked(handle.is_locked(scene)));
    // These two count, unless there is a lock: whoever may not move a thing may not add or remove one either.
    let components = |class: usize, component: usize| {
        free(Handle::Mean { class, component }).map(|()| scene.source.mixtures()[class].len())
    };
    let centers = |fit: usize| {
        free(Handle::Center { fit, index: 0 }).map(|()| scene.fits[fit].settings.centers().map_or(0, Vec::len))
    };
    match *action {
        Action::Move { handle, .. } => free(handle),
        Action::SetValue { handle, index, .. } => {
            free(handle).and_then(|()| exists(index < handle.values(scene).len()))
        }
        Action::Remove { handle: handle @ Handle::Point { .. } } => free(handle),
        Action::Remove { handle: handle @ Handle::Center { fit, .. } } => {
            free(handle).and(can_spare(centers(fit)?, 1, Item::Kernel))
        }
        Action::Remove { .. } => Err(Obstacle::Missing),

        Action::AddFit { .. } => has_room(scene.fits.len(), MAX_FITS, Item::Fit),
        Action::RemoveFit { fit }
        | Action::ShowFit { fit, .. }
        | Action::NameFit { fit, .. }
        | Action::SelectFit { fit: Some(fit) }
        | Action::SetSetting { fit, .. } => has_fit(fit),
        Action::ToggleKernel { fit, index } => exists(Handle::Center { fit, index }.is_in(scene)),
        Action::AddCenter { fit } | Action::Add(Addition::Center { fit, .. }) => {
            has_room(centers(fit)?, MAX_CENTERS, Item::Kernel)
        }
        Action::SpaceCenters { fit, ref ends, .. } => centers(fit).and(exists(ends.len() == scene.features())),

        Action::AddPoint | Action::Add(Addition::Point(_)) => refuse_if_locked(!scene.view.adds_points())
            .and(has_room(scene.points.len(), MAX_ADDED_POINTS, Item::AddedPoint)),
        Action::Relabel { point, class } => free(Handle::Point { index: point }).and(has_class(class)),
        Action::ClearPoints => free(Handle::Point { index: 0 }),

        Action::OpenPreset { preset } => may_move_all.and(exists(preset < presets::all().len())),
        Action::SwitchFeatures => may_move_all.and(has_world),
        Action::SetPrior { class, .. } => has_classes.and(has_class(class)),
        Action::AddClass => {
            has_world?;
            refuse_if_locked(scene.view.locked.contains(&Lock::Means)).and(has_room(
                scene.classes(),
                MAX_CLASSES,
                Item::Class,
            ))
        }
        Action::RemoveClass { class } => {
            // The classes of an implicit pair all stand on one mixture.
            let mixture = if has_classes.is_ok() { class } else { 0 };
            has_class(class).and(components(mixture, 0))?;
            let has_points = scene.points.iter().any(|point| point.class == class);
            refuse_if_locked(has_points && scene.view.locked.contains(&Lock::Points)).and(can_spare(
                scene.classes(),
                2,
                Item::Class,
            ))
        }
        Action::AddComponent { class } => has_room(components(class, 0)?, MAX_COMPONENTS, Item::Component),
        Action::RemoveComponent { class, component } => can_spare(components(class, component)?, 1, Item::Component),
        Action::SetWeight { class, component, .. } => components(class, component).map(drop),
        Action::SetTilt { class, axis, .. } => {
            has_class(class)?;
            exists(matches!(scene.source, Source::Pair(_)) && axis.is_none_or(|axis| axis < scene.features()))
        }

        Action::SeparatePriors { .. } | Action::SetFlip { .. } => has_world,
        Action::SetTrainingPrior { class, .. } => has_class(class).and(exists(scene.training.priors.is_some())),
        Action::SetLoss { class, choice, .. } => has_class(class).and(has_class(choice)).and(may_set_losses),
        Action::SetReject { .. } => may_set_losses,

        Action::NameClass { class, .. } | Action::ShowClass { class } | Action::SetClickClass { class } => {
            has_class(class)
        }
        Action::SetAxisEnd { axis, end, .. } => exists(axis < scene.features() && end < 2),
        _ => Ok(()),
    }
}

fn exists(is_there: bool) -> Check {
    if is_there { Ok(()) } else { Err(Obstacle::Missing) }
}

fn refuse_if_locked(is_locked: bool) -> Check {
    if is_locked { Err(Obstacle::Locked) } else { Ok(()) }
}

fn has_room(count: usize, most: usize, item: Item) -> Check {
    if count < most { Ok(()) } else { Err(Obstacle::AtMost(most, item)) }
}

fn can_spare(count: usize, least: usize, item: Item) -> Check {
    if count > least { Ok(()) } else { Err(Obstacle::AtLeast(least, item)) }
}
