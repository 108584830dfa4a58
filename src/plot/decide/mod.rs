//! Beside the panels of Decide: a curve for each model, and the confusion table of one.

mod confusion;
mod curves;

use super::{Figure, Picture, Rect};

/// From this width on, the curves and the table stand side by side.
const WIDE: f64 = 560.0;
/// The room of the curves beyond their square: across, and down.
const FRAME: [f64; 2] = [56.0, 90.0];
const LONGEST_SIDE: f64 = 280.0;

/// The height that suits that width.
pub fn natural_height(classes: usize, width: f64) -> f64 {
    let curves = |width: f64| (width - FRAME[0]).min(LONGEST_SIDE) + FRAME[1];
    let table = confusion::natural_height(classes);
    if width >= WIDE { curves(width / 2.0).max(table) } else { curves(width) + table }
}

pub fn draw(figure: &Figure, picture: &mut Picture, room: Rect) {
    let (first, second) = if room.width() >= WIDE {
        let middle = room.center()[0];
        (Rect { right: middle, ..room }, Rect { left: middle, ..room })
    } else {
        let left_over = (room.height() - confusion::natural_height(figure.scene.classes())).max(0.5 * room.height());
        let middle = room.top + left_over.min((room.width() - FRAME[0]).min(LONGEST_SIDE) + FRAME[1]);
        (Rect { bottom: middle, ..room }, Rect { top: middle, ..room })
    };
    let side = (first.width() - FRAME[0]).min(first.height() - FRAME[1]).clamp(20.0, LONGEST_SIDE).floor();
    let inset = |room: Rect| Rect { left: room.left + 14.0, right: room.right - 8.0, top: room.top + 34.0, ..room };
    curves::draw(figure, picture, inset(first), Rect::at([first.left + 44.0, first.top + 50.0], [side; 2]));
    confusion::draw(figure, picture, inset(second));
}
