//! The handles, and the ghost of what a click would add.

use super::labels::beside;
use super::picture::Pen;
use super::{Addition, Figure, Font, Picture, Pointer, Rect, Space, Xy};
use crate::handle::{Handle, is_crowded};
use crate::words;
use engine::data::Points;
use engine::format;
use engine::scene::AddedPoint;
use engine::score::winners;
use engine::world::World;

pub fn draw(figure: &Figure, picture: &mut Picture) {
    let Figure { scene, layout, theme, .. } = figure;
    let handles = layout.handles(scene);
    let in_reach = figure.cues.pointer.handle();
    for &(handle, at) in &handles {
        let color = match handle {
            Handle::Mean { .. } | Handle::Spread { .. } if handle.is_locked(scene) => continue,
            Handle::Mean { class, .. } | Handle::Spread { class, .. } => figure.component_color(class),
            Handle::Point { index } => {
                theme.classes[scene.points[index].class].faded(if scene.is_infinite() { 0.4 } else { 1.0 })
            }
            Handle::Center { fit, .. } => figure.fit_color(fit),
            Handle::Threshold if handle.is_locked(scene) => continue,
            Handle::Knot { .. } | Handle::Threshold => theme.ink,
        };
        if let Handle::Center { fit, index } = handle
            && (scene.view.selected, scene.view.kernel) == (Some(fit), Some(index))
        {
            picture.ring(at, 10.5, Pen::solid(color, 1.5));
        }
        if in_reach == Some(handle) {
            picture.disc(at, 15.0, color.faded(0.18));
        }
        match handle {
            Handle::Mean { .. } if is_crowded(scene) && in_reach != Some(handle) => {
                picture.ring(at, 4.0, Pen::solid(color, 1.5))
            }
            Handle::Mean { .. } | Handle::Threshold => {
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
    if let Some(&(handle @ (Handle::Point { .. } | Handle::Center { .. }), [x, y])) =
        handles.iter().find(|&&(handle, _)| Some(handle) == in_reach)
    {
        let text = format::position(&handle.location(scene));
        let size = picture.size_of(&text, Font::LABEL);
        let corner = [(x - size[0] / 2.0).min(layout.area.right - size[0] - 2.0), y - 17.0 - size[1]];
        picture.label(&text, Rect::at(corner, size), Font::LABEL, theme.ink);
    }
    draw_ghost(figure, picture);
}

fn draw_ghost(figure: &Figure, picture: &mut Picture) {
    let Figure { scene, layout, theme, .. } = figure;
    let (at, color, text) = match figure.cues.pointer {
        Pointer::Over([x, y], Some(Addition::Center { fit, .. })) => {
            let y = layout.panels().and_then(|panels| panels.rail).map_or(y, |rail| rail.handle_y());
            ([x, y], figure.fit_color(fit), words::ADD_KERNEL.to_string())
        }
        Pointer::Over(pointer, Some(Addition::Point(point))) => {
            let at = match &layout.space {
                Space::Plane(maps) => maps.map_for_points(pointer).map_or(pointer, |map| map.place(&point.x)),
                _ => layout.panels().and_then(|panels| panels.place_point(point)).unwrap_or(pointer),
            };
            let side = if is_on_wrong_side(figure, point) { words::WRONG_SIDE } else { "" };
            (at, theme.classes[point.class], words::add_point(point.class, &scene.source) + side)
        }
        _ => match invitation(figure) {
            Some((at, class)) => (at, theme.classes[class], words::add_point(class, &scene.source)),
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
    let Figure { results, scene, layout, .. } = figure;
    let is_due =
        figure.cues.hints.click && !scene.view.is_deciding() && scene.view.adds_points() && scene.points.is_empty();
    let panels = layout.panels().filter(|panels| is_due && !panels.is_sketching && !layout.is_narrow)?;
    let row = panels.rows.first().filter(|_| scene.classes() == 2)?;
    let class = 1 - scene.view.class;
    let sample = results.sample();
    let lower = sample.x.columns[0].iter().zip(&sample.y).filter(|&(_, &y)| usize::from(y) == class);
    let last = panels.x.pixel(lower.fold(panels.x.domain[0], |last, (x, _)| x.max(last)));
    let at = [(last + 20.0).max(panels.x.range[1] - 190.0), row.rail_y(false)];
    (at[0] + 170.0 < row.rect.right).then_some((at, class))
}

fn is_on_wrong_side(figure: &Figure, AddedPoint { x, class }: AddedPoint) -> bool {
    let loses = |world: &World| winners(&world.posterior(&Points::of(x.len(), [x])), 0) >> class & 1 == 0;
    figure.results.posterior().is_some_and(loses)
}
