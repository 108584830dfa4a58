//! A figure as a list of marks, which the canvas paints and the page exports.

mod chart;
mod figure;
mod geometry;
mod handles;
mod key;
mod labels;
mod layout;
mod line;
mod mark;
mod picture;
mod plane;
mod scale;
mod theme;
mod tooltip;

pub use geometry::{Rect, Xy, distance};
pub use layout::Layout;
pub use mark::{Anchor, Font, Mark, changed_band};
pub use picture::Picture;
pub use theme::{Color, DASHES, Theme};

use crate::lab::Lab;
use figure::Figure;

pub fn draw(lab: &Lab, picture: &mut Picture, is_live: bool) {
    let figure = Figure::new(lab, picture.theme, is_live);
    match figure.scene.features() {
        1 => line::draw(&figure, picture),
        _ => plane::draw(&figure, picture),
    }
    chart::draw(&figure, picture);
    handles::draw(&figure, picture);
    tooltip::draw(&figure, picture);
}
