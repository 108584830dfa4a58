//! The pointer and the arrow keys, turned into actions. Positions are in the figure's own pixels.

use super::{Action, Lab};
use crate::handle::Handle;
use crate::plot::{Addition, Layout, Pointer, Space, Xy, distance};
use engine::data::Point;
use engine::scene::Scene;

/// A press takes the nearest handle within this, so crowded handles still work.
const REACH: f64 = 22.0;
const LINE_REACH: f64 = 6.0;
/// A press that moves less than this is a click.
const WOBBLE: f64 = 4.0;

#[derive(Default)]
pub(super) enum Gesture {
    #[default]
    Idle,
    /// On an empty place, and not yet moved.
    Pressed(Xy),
    /// Released there. The browser has yet to say whether that was a click.
    Tapped(Xy),
    /// Moved from an empty place, with no effect.
    Swiping,
    Sketching {
        last: Xy,
    },
    Dragging {
        handle: Handle,
        /// Where the press was, until the pointer has moved off it.
        start: Option<Xy>,
        /// From the pointer to the handle, which would otherwise jump under it.
        offset: Xy,
        /// Each move starts from this, so that rounding does not build up.
        before: Box<Scene>,
    },
}

impl Lab {
    pub fn is_pressed(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle | Gesture::Tapped(_))
    }

    pub(super) fn pointer(&self, layout: &Layout) -> Pointer {
        if let Gesture::Dragging { handle, .. } = self.gesture {
            return Pointer::Holding(handle);
        }
        let Some(at) = self.pointer_at.filter(|_| !self.is_pressed()) else { return Pointer::Away };
        match self.nearest(layout, at) {
            Some((handle, _)) => Pointer::Near(handle),
            None => {
                let is_allowed = |&addition: &Addition| self.obstacle(&Action::Add(addition)).is_none();
                Pointer::Over(at, layout.addition(at, &self.scene).filter(is_allowed))
            }
        }
    }

    /// The fit whose map a click would enlarge, or put back.
    pub(super) fn map_in_reach(layout: &Layout, pointer: Pointer) -> Option<usize> {
        if let Pointer::Over(at, None) = pointer { layout.maps()?.fit_at(at) } else { None }
    }

    fn nearest(&self, layout: &Layout, at: Xy) -> Option<(Handle, Xy)> {
        let within = layout.free_handles(&self.scene).into_iter().filter(|&(_, place)| distance(place, at) <= REACH);
        let nearest = within.min_by(|a, b| distance(a.1, at).total_cmp(&distance(b.1, at)));
        // The threshold can be taken anywhere along its line.
        nearest.or_else(|| {
            let [left, right] = layout.panels()?.x.range;
            let is_on_line = |&(handle, [_, y]): &(Handle, Xy)| {
                handle == Handle::Threshold && (y - at[1]).abs() <= LINE_REACH && (left..right).contains(&at[0])
            };
            layout.free_handles(&self.scene).into_iter().find(is_on_line)
        })
    }

    pub fn press(&mut self, at: Xy) {
        self.pointer_at = Some(at);
        self.gesture = match self.nearest(&self.layout(), at) {
            // Knots follow a stroke, and are moved singly only by the keys.
            None | Some((Handle::Knot { .. }, _)) => Gesture::Pressed(at),
            Some((handle, place)) => {
                let offset = [place[0] - at[0], place[1] - at[1]];
                Gesture::Dragging { handle, start: Some(at), offset, before: Box::new(self.scene.clone()) }
            }
        };
    }

    /// The pointer has moved, pressed or not.
    pub fn point_at(&mut self, at: Xy) {
        self.pointer_at = Some(at);
        let layout = self.layout();
        match &mut self.gesture {
            Gesture::Dragging { handle, start, offset, before } => {
                start.take_if(|start| distance(*start, at) >= 1.0);
                let to = layout.location(*handle, [at[0] + offset[0], at[1] + offset[1]]);
                let Some(to) = to.filter(|_| start.is_none()) else { return };
                let action = Action::Move { handle: *handle, to };
                let before = Scene::clone(before);
                self.apply_deferred(before, action);
                self.hints.drag = false;
            }
            &mut Gesture::Pressed(start) if distance(start, at) >= WOBBLE => {
                self.gesture = Gesture::Swiping;
                if layout.panels().is_some_and(|panels| panels.sketches_at(start, &self.scene)) {
                    self.stroke(&layout, start, start);
                    self.stroke(&layout, start, at);
                }
            }
            &mut Gesture::Sketching { last } => self.stroke(&layout, last, at),
            _ => {}
        }
    }

    fn stroke(&mut self, layout: &Layout, from: Xy, to: Xy) {
        let Some(action) = stroke(layout, &self.scene, from, to) else { return };
        self.apply_deferred(self.scene.clone(), action);
        self.gesture = Gesture::Sketching { last: to };
    }

    /// Unlike `apply` this leaves the results to the next frame, as the pointer may move several times in one.
    fn apply_deferred(&mut self, from: Scene, action: Action) {
        if let Ok(scene) = self.after(from, action) {
            self.scene = scene;
        }
    }

    pub fn release(&mut self) {
        self.gesture = match self.gesture {
            Gesture::Pressed(at) => Gesture::Tapped(at),
            Gesture::Dragging { handle: Handle::Center { fit, index }, start: Some(_), .. } => {
                _ = self.apply(Action::ToggleKernel { fit, index });
                Gesture::Idle
            }
            _ => Gesture::Idle,
        };
        self.commit();
    }

    pub fn leave(&mut self) {
        self.pointer_at = None;
    }

    /// Follows a release that the browser takes for a click. A touch that only stopped a scroll is none.
    pub fn click(&mut self) {
        let Gesture::Tapped(at) = self.gesture else { return };
        self.gesture = Gesture::Idle;
        let layout = self.layout();
        let action = match layout.panels().is_some_and(|panels| panels.sketches_at(at, &self.scene)) {
            true => stroke(&layout, &self.scene, at, at),
            false => layout.addition(at, &self.scene).map(Action::Add).filter(|add| self.obstacle(add).is_none()),
        };
        let select =
            |fit: usize| Action::SelectFit { fit: Some(fit).filter(|_| self.scene.view.selected != Some(fit)) };
        let action = action.or(layout.maps().and_then(|maps| maps.fit_at(at)).map(select));
        let adds_point = matches!(action, Some(Action::Add(Addition::Point(_))));
        if action.is_some_and(|action| self.apply(action).is_ok()) && adds_point {
            self.hints.click = false;
        }
        self.commit();
    }

    /// Moves a handle by steps to the right and up. On the line, both raise its value.
    pub fn nudge(&mut self, index: usize, [right, up]: [i32; 2]) {
        let layout = self.layout();
        let Some(&(handle, _)) = layout.free_handles(&self.scene).get(index) else { return };
        let mut to = handle.location(&self.scene);
        match (handle, &layout.space) {
            (Handle::Knot { .. }, _) => to[1] += 0.05 * f64::from(right + up),
            (Handle::Threshold, _) => to[0] += 0.01 * f64::from(right + up),
            (_, Space::Plane(maps)) => {
                to = Point::new(&[maps.main.x.stepped(to[0], right), maps.main.y.stepped(to[1], up)]);
            }
            (Handle::Spread { class, component, .. }, Space::Line(panels)) => {
                let component = self.scene.source.mixtures()[class][component];
                let step = panels.x.key_step();
                let sd = (component.sd[0] + f64::from(right + up) * step).max(step.min(component.sd[0]));
                to[0] = component.mean[0] + (to[0] - component.mean[0]).signum() * sd;
            }
            (_, Space::Line(panels)) => to[0] = panels.x.stepped(to[0], right + up),
            (_, Space::Hidden) => {}
        }
        if self.apply(Action::Move { handle, to }).is_ok() {
            self.hints.drag = false;
        }
    }
}

fn stroke(layout: &Layout, scene: &Scene, from: Xy, to: Xy) -> Option<Action> {
    let panels = layout.panels()?;
    let row = panels.row_of(scene.view.class)?;
    Some(Action::Stroke([from, to].map(|[x, y]| [panels.x.linear_value(x), row.y.linear_value(y)])))
}
