//! The pointer and the arrow keys. Positions are in the figure's own pixels.

use super::{Action, Handle, Lab};
use crate::data::Point;
use crate::plot::{Layout, Xy, distance};
use crate::scene::{AddedPoint, Scene};

/// A press takes the nearest handle within this, so crowded handles still work.
const REACH: f64 = 22.0;
/// A press that moves less than this is a click.
const WOBBLE: f64 = 4.0;

pub struct Grab {
    start: Xy,
    last: Xy,
    has_moved: bool,
    held: Option<Held>,
}

struct Held {
    handle: Handle,
    /// From the pointer to the handle, which would otherwise jump under it.
    offset: Xy,
    scene: Scene,
}

/// What a click on an empty place would add.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Click {
    Point(AddedPoint),
    Center { fit: usize, at: Point },
}

impl Lab {
    /// The handles that can be moved, and where they are on screen.
    pub fn handles(&self, layout: &Layout) -> Vec<(Handle, Xy)> {
        let free = Handle::all(&self.scene, layout).into_iter().filter(|handle| !handle.is_locked(&self.scene));
        free.map(|handle| (handle, layout.place(handle, &self.scene))).collect()
    }

    fn nearest(&self, layout: &Layout, at: Xy) -> Option<(Handle, Xy)> {
        let within = self.handles(layout).into_iter().filter(|&(_, place)| distance(place, at) <= REACH);
        within.min_by(|a, b| distance(a.1, at).total_cmp(&distance(b.1, at)))
    }

    pub fn is_pressed(&self) -> bool {
        self.grab.is_some()
    }

    /// The handle that is held, or that a press would take.
    pub fn handle_in_reach(&self, layout: &Layout) -> Option<Handle> {
        match &self.grab {
            Some(grab) => grab.held.as_ref().map(|held| held.handle),
            None => Some(self.nearest(layout, self.pointer?)?.0),
        }
    }

    pub fn click_at(&self, layout: &Layout, at: Xy) -> Option<Click> {
        let scene = &self.scene;
        if let (Some(fit), Some(rail)) = (layout.kernel_fit, layout.rail)
            && rail.contains(at)
        {
            let at = layout.location(Handle::Center { fit, index: 0 }, at);
            return self.obstacle(&Action::AddCenter { fit }).is_none().then_some(Click::Center { fit, at });
        }
        let x = layout.location(Handle::Point { index: 0 }, at);
        let may_add = !layout.is_sketching && self.obstacle(&Action::AddPoint).is_none();
        layout.class_at(at, scene).filter(|_| may_add).map(|class| Click::Point(AddedPoint { x, class }))
    }

    pub fn press(&mut self, at: Xy) {
        let layout = self.layout();
        let on_handle = self.nearest(&layout, at).filter(|(handle, _)| !matches!(handle, Handle::Knot { .. }));
        let held = on_handle.map(|(handle, place)| Held {
            handle,
            offset: [place[0] - at[0], place[1] - at[1]],
            scene: self.scene.clone(),
        });
        (self.pointer, self.tap) = (Some(at), None);
        self.grab = Some(Grab { start: at, last: at, has_moved: false, held });
    }

    /// The pointer has moved, pressed or not.
    pub fn point_at(&mut self, at: Xy) {
        self.pointer = Some(at);
        let layout = self.layout();
        let Some(grab) = &mut self.grab else { return };
        grab.has_moved |= distance(grab.start, at) >= if grab.held.is_some() { 1.0 } else { WOBBLE };
        if !grab.has_moved {
            return;
        }
        let last = std::mem::replace(&mut grab.last, at);
        if let Some(Held { handle, offset, scene }) = &grab.held {
            let to = layout.location(*handle, [at[0] + offset[0], at[1] + offset[1]]);
            self.scene = handle.moved(scene, to).unwrap_or_else(|| self.scene.clone());
            self.has_dragged = true;
        } else if let Some(row) = layout.sketch_row(grab.start, &self.scene) {
            let [from, to] = [last, at].map(|[x, y]| [layout.x.linear_value(x), row.y.linear_value(y)]);
            if last == grab.start {
                self.scene.view.stroke(from, from);
            }
            self.scene.view.stroke(from, to);
        }
    }

    pub fn release(&mut self) {
        self.tap = self.grab.take().filter(|grab| !grab.has_moved && grab.held.is_none()).map(|grab| grab.start);
        self.commit();
    }

    /// Follows a release that the browser takes for a click. A touch that only stopped a scroll is none.
    pub fn click(&mut self) {
        let (Some(at), layout) = (self.tap.take(), self.layout()) else { return };
        if let Some(row) = layout.sketch_row(at, &self.scene) {
            let at = [layout.x.linear_value(at[0]), row.y.linear_value(at[1])];
            self.scene.view.stroke(at, at);
        }
        match self.click_at(&layout, at) {
            Some(Click::Point(point)) => {
                self.scene.points.push(point);
                self.has_clicked = true;
            }
            Some(Click::Center { fit, at }) => {
                self.scene.fits[fit].settings.centers_mut().into_iter().for_each(|centers| centers.push(at));
                self.scene.view.selected = Some(fit);
            }
            None => {}
        }
        self.commit();
    }

    /// Moves a handle by steps to the right and up. On the line, both raise its value.
    pub fn nudge(&mut self, index: usize, steps: [i32; 2]) {
        let layout = self.layout();
        let Some(&(handle, _)) = self.handles(&layout).get(index) else { return };
        let (mut to, either) = (handle.location(&self.scene), steps[0] + steps[1]);
        match (handle, &layout.map) {
            (Handle::Knot { .. }, _) => to[1] += 0.05 * f64::from(either),
            (_, Some(map)) => to = Point::new(&[map.x.stepped(to[0], steps[0]), map.y.stepped(to[1], steps[1])]),
            (Handle::Spread { class, part, .. }, None) => {
                let (part, step) = (self.scene.source.mixtures()[class][part], layout.x.key_step());
                to[0] = part.mean[0]
                    + handle.direction(&self.scene) * (part.sd[0] + f64::from(either) * step).max(step.min(part.sd[0]));
            }
            (_, None) => to[0] = layout.x.stepped(to[0], either),
        }
        if let Some(scene) = handle.moved(&self.scene, to) {
            self.edit(scene);
            self.has_dragged = true;
        }
    }
}
