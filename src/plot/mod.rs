//! A figure as a list of marks, which the canvas paints and the page exports.

mod chart;
mod decide;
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

pub use figure::{Cues, Figure, Hints, Pointer};
pub use geometry::{Rect, Xy, distance};
pub use layout::{Addition, Layout, Space};
pub use mark::{Anchor, Font, Mark, changed_band};
pub use picture::Picture;
pub use theme::{Color, DASHES, Theme};

pub fn draw(figure: &Figure, picture: &mut Picture) {
    match &figure.layout.space {
        Space::Line(panels) => line::draw(&figure.on(panels), picture),
        Space::Plane(maps) => plane::draw(&figure.on(maps), picture),
        Space::Hidden => {}
    }
    match figure.layout.chart {
        Some(room) if figure.scene.view.is_deciding() => decide::draw(figure, picture, room),
        _ => chart::draw(figure, picture),
    }
    handles::draw(figure, picture);
    tooltip::draw(figure, picture);
}
