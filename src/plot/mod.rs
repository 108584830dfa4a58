//! A figure as a list of marks, which the canvas paints and the page exports.

mod chart;
mod geometry;
mod handles;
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
use crate::scene::Scene;
use picture::Pen;

/// What each part of the drawing works from.
struct Figure<'a> {
    lab: &'a Lab,
    scene: &'a Scene,
    layout: Layout,
    theme: &'a Theme,
    styles: Vec<usize>,
    /// Hints and whatever follows the pointer belong on screen, and not in a file.
    is_live: bool,
}

impl Figure<'_> {
    fn fit_color(&self, fit: usize) -> Color {
        self.theme.fits[self.styles[fit]]
    }

    fn fit_pen(&self, fit: usize) -> Pen {
        Pen { dash: DASHES[self.styles[fit]], ..Pen::solid(self.fit_color(fit), 2.0) }
    }

    /// The pointer, if it is over the figure with nothing in its hand or within its reach.
    fn idle_pointer(&self) -> Option<Xy> {
        self.lab
            .pointer
            .filter(|_| self.is_live && !self.lab.is_pressed() && self.lab.handle_in_reach(&self.layout).is_none())
    }
}

pub fn draw(lab: &Lab, picture: &mut Picture, is_live: bool) {
    let theme = picture.theme;
    let figure = Figure { lab, scene: lab.scene(), layout: lab.layout(), theme, styles: lab.bench().styles(), is_live };
    match figure.scene.features() {
        1 => line::draw(&figure, picture),
        _ => plane::draw(&figure, picture),
    }
    chart::draw(&figure, picture);
    handles::draw(&figure, picture);
    tooltip::draw(&figure, picture);
}
