//! The handles, and the ghost of what a click would add.

use super::labels::beside;
use super::picture::Pen;
use super::{Figure, Font, Picture, Rect, Xy};
use crate::data::{Point, Points};
use crate::lab::{Click, Handle};
use crate::scene::AddedPoint;
use crate::score::winners;
use crate::{format, words};

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Figure { scene, layout, theme, .. } = figure;
    let in_reach = figure.lab.handle_in_reach(layout).filter(|_| figure.is_live);
    for handle in Handle::all(scene, layout) {
        let (at, is_free) = (layout.place(handle, scene), !handle.is_locked(scene));
        let color = match handle {
            Handle::Mean { .. } | Handle::Spread { .. } if !is_free => continue,
            Handle::Mean { class, .. } | Handle::Spread { class, .. } => figure.part_color(class),
            Handle::Point { index } => {
                theme.classes[scene.points[index].class].faded(if scene.is_infinite() { 0.4 } else { 1.0 })
            }
            Handle::Center { fit, .. } => figure.fit_color(fit),
            Handle::Knot { .. } => theme.ink,
        };
        if in_reach == Some(handle) {
            picture.disc(at, 15.0, color.faded(0.18));
        }
        match handle {
            Handle::Mean { .. } => {
                picture.disc(at, 10.0, theme.paper);
                picture.disc(at, 7.5, color);
            }
            Handle::Spread { .. } => {
                picture.disc(at, 6.0, color);
                picture.disc(at, 4.2, theme.paper);
            }
            Handle::Point { index } => {
                picture.disc(at, 10.0, color);
                picture.disc(at, 8.2, theme.paper);
                picture.markers(vec![at], scene.points[index].class, 3.2, color);
            }
            Handle::Center { .. } if scene.features() == 1 => {
                picture.markers(vec![at], 1, if layout.is_narrow { 4.8 } else { 6.2 }, color)
            }
            Handle::Center { .. } => {
                let radius = if layout.is_narrow { 2.8 } else { 4.0 };
                picture.markers(vec![at], 3, radius + 1.4, theme.paper);
                picture.markers(vec![at], 3, radius, color);
            }
            Handle::Knot { .. } => picture.disc(at, 3.0, color),
        }
    }
    if let Some(handle @ (Handle::Point { .. } | Handle::Center { .. })) = in_reach {
        let (text, [x, y]) = (format::position(&handle.location(scene)), layout.place(handle, scene));
        let size = picture.size_of(&text, Font::LABEL);
        let corner = [(x - size[0] / 2.0).min(layout.area.right - size[0] - 2.0), y - 17.0 - size[1]];
        picture.label(&text, Rect::at(corner, size), Font::LABEL, theme.ink);
    }
    draw_ghost(figure, picture);
}

fn draw_ghost(figure: &Figure, picture: &mut Picture) {
    let Figure { lab, scene, layout, theme, .. } = figure;
    let pointed = figure.idle_pointer().and_then(|at| Some((at, lab.click_at(layout, at)?)));
    let (at, color, text) = match pointed {
        Some(([x, y], Click::Center { fit, .. })) => {
            let y = layout.rail.filter(|_| layout.map.is_none()).map_or(y, |rail| rail.bottom - 9.0);
            ([x, y], figure.fit_color(fit), words::ADD_KERNEL.to_string())
        }
        Some((_, Click::Point(AddedPoint { x, class }))) => {
            let side = if is_on_wrong_side(figure, x, class) { words::WRONG_SIDE } else { "" };
            (
                layout.place_point(x, class),
                theme.classes[class],
                words::add_point(&scene.source.class_name(class)) + side,
            )
        }
        None => match invitation(figure) {
            Some((at, class)) => (at, theme.classes[class], words::add_point(&scene.source.class_name(class))),
            None => return,
        },
    };
    picture.ring(at, 8.5, Pen { dash: &[2.0, 3.3], ..Pen::solid(color, 1.4) });
    let [right, left] = beside(at, picture.size_of(&text, Font::NOTE), 15.0);
    if right.right < layout.area.right || left.left > 0.0 {
        picture.label(&text, if right.right < layout.area.right { right } else { left }, Font::NOTE, color);
    }
}

/// Until the first click, a ghost waits on the lower rail, where there are few points.
fn invitation(figure: &Figure) -> Option<(Xy, usize)> {
    let Figure { lab, scene, layout, .. } = figure;
    let is_due =
        figure.is_live && !lab.has_clicked && scene.points.is_empty() && scene.classes() == 2 && !layout.is_narrow;
    let row = layout.rows.first().filter(|_| is_due)?;
    let sample = lab.bench().sample();
    let lower = sample.x.columns[0].iter().zip(&sample.y).filter(|&(_, &y)| usize::from(y) != scene.view.class);
    let last = layout.x.pixel(lower.fold(layout.x.domain[0], |last, (x, _)| x.max(last)));
    let at = [(last + 20.0).max(layout.x.range[1] - 190.0), row.rail_y(false)];
    let Click::Point(AddedPoint { class, .. }) = lab.click_at(layout, at)? else { return None };
    (at[0] + 170.0 < row.rect.right).then_some((at, class))
}

fn is_on_wrong_side(figure: &Figure, x: Point, class: usize) -> bool {
    let world = figure.lab.bench().world().filter(|_| !figure.scene.view.predict_first);
    world.is_some_and(|world| winners(&world.posterior(&Points::of(x.len(), [x])), 0) >> class & 1 == 0)
}
