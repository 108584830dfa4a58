//! Where each map of the plane goes.

use super::maps::{Arrangement, Map, Maps};
use super::{Space, TICKS, TITLE};
use crate::handle::Handle;
use crate::plot::key::LINE_HEIGHT;
use crate::plot::{Rect, Xy};
use crate::results::Results;
use engine::scene::{Overlay, Panel, Scene, Source};

/// Between two maps side by side, and between a large one and the small ones beside it.
const GAP: f64 = 12.0;
const WIDE_GAP: f64 = 26.0;
/// The far margin of a small map that shows points.
const SMALL_FAR: f64 = 11.0;
/// A few maps stand two across, and not three, sooner than be smaller than this.
const LEAST_SIDE: f64 = 200.0;
const THRESHOLD_BAR: f64 = 58.0;

/// The room that the maps share.
struct Floor<'a> {
    scene: &'a Scene,
    area: Rect,
    is_narrow: bool,
    /// Left of a map, for its numbers.
    ticks: f64,
    /// What is left of the width.
    width: f64,
    /// Under the maps, for the threshold and the key.
    foot: f64,
}

/// Gives their natural height too.
pub(super) fn arrange(scene: &Scene, results: &Results, area: Rect, is_narrow: bool) -> (Space, f64) {
    let view = &scene.view;
    let mut fits: Vec<_> =
        (0..scene.fits.len()).filter(|&fit| results.shows(fit) && view.panels.contains(&Panel::Posterior)).collect();
    let arrangement = match view.selected.filter(|fit| fits.contains(fit)) {
        _ if fits.len() < 2 => Arrangement::Single,
        Some(fit) => {
            fits = vec![fit];
            Arrangement::Enlarged
        }
        None if view.overlays.contains(&Overlay::AllBoundaries) => {
            fits.clear();
            Arrangement::Single
        }
        None => Arrangement::SideBySide,
    };
    let ticks = if is_narrow { 30.0 } else { 40.0 };
    let key_lines = 2 + usize::from((is_narrow && !fits.is_empty()) || view.is_deciding());
    let foot = Handle::of_decision(scene).map_or(0.0, |_| THRESHOLD_BAR) + 4.0 + LINE_HEIGHT * key_lines as f64;
    let floor = Floor { scene, area, is_narrow, ticks, width: area.width() - ticks - 12.0, foot };
    let (maps, natural_height) = match arrangement {
        Arrangement::SideBySide => floor.side_by_side(&fits),
        _ => floor.large_and_small(fits.first().copied(), arrangement),
    };
    (Space::Plane(Box::new(maps)), natural_height)
}

impl Floor<'_> {
    /// As many across as makes them largest.
    fn side_by_side(&self, fits: &[usize]) -> (Maps, f64) {
        let count = fits.len() + 1;
        let by_width = |across: usize| (self.width + GAP) / across as f64 - GAP;
        let by_height =
            |across: usize| (self.area.height() - TICKS - self.foot) / count.div_ceil(across) as f64 - TITLE;
        let side_of = |across: usize| by_width(across).min(by_height(across)).floor();
        let natural =
            if self.is_narrow || (by_width(3) < LEAST_SIDE && count < 7) { 2 } else { (count - 1).isqrt().max(2) + 1 };
        let natural_height = count.div_ceil(natural) as f64 * (by_width(natural).floor() + TITLE) + TICKS + self.foot;
        let across =
            (2..=count).fold(natural, |best, across| if side_of(across) > side_of(best) { across } else { best });
        let side = side_of(across).max(40.0);
        let width = across as f64 * (side + GAP) - GAP;
        let left = (self.ticks + (self.width - width).max(0.0) / 2.0).round();
        let map = |i: usize| {
            let corner = [left + (i % across) as f64 * (side + GAP), TITLE + (i / across) as f64 * (side + TITLE)];
            Map::new(self.scene, corner, side, SMALL_FAR, [i + across >= count, i.is_multiple_of(across)])
        };
        let (threshold_bar, key) = self.under([left, map(count - 1).outer().bottom], width.min(480.0), self.area.right);
        let fits = fits.iter().enumerate().map(|(i, &fit)| (fit, map(i + 1))).collect();
        (
            Maps { main: map(0), fits, difference: None, arrangement: Arrangement::SideBySide, threshold_bar, key },
            natural_height,
        )
    }

    /// A large map with a pair of small ones beside it, or on a phone in a row of their own. The second of those is the map of
    /// differences. A table has none, and its two maps are alike.
    fn large_and_small(&self, fit: Option<usize>, arrangement: Arrangement) -> (Maps, f64) {
        let Floor { scene, area, is_narrow, ticks, width, .. } = *self;
        let has_difference = fit.is_some() && !matches!(scene.source, Source::Table(_));
        let is_beside = fit.is_some() && !is_narrow;
        let is_enlarged = arrangement == Arrangement::Enlarged;
        // The exact posterior stays first, where it is when the maps are side by side. On a phone that also leaves the
        // enlarged map next to its settings.
        let is_small_first = is_enlarged && has_difference;
        let gap = if is_small_first || !has_difference { ticks } else { WIDE_GAP };
        // The large map's side, and the height of the small ones where they are below it.
        let (side, below) = match fit {
            None => (width.min(480.0), 0.0),
            Some(_) if is_narrow => (width, (width - GAP) / 2.0),
            Some(_) => ((width - gap) * if has_difference { 2.0 / 3.0 } else { 0.5 }, 0.0),
        };
        let fixed = (TITLE + TICKS) * if below > 0.0 { 2.0 } else { 1.0 } + self.foot;
        let natural_height = fixed + side + below;
        let side = (side * ((area.height() - fixed) / (side + below)).clamp(0.2, 1.0)).floor();
        let small = if is_beside && !has_difference { side } else { ((side - 14.0) / 2.0).floor() };
        let left = (ticks + (width - side - if is_beside { gap + small } else { 0.0 }).max(0.0) / 2.0).round();
        // The top left corners of the large map, and of the first small one.
        let (corner, [x, y]) = match (is_beside, is_small_first) {
            (true, true) => ([left + small + gap, TITLE], [left, TITLE]),
            (true, false) => ([left, TITLE], [left + side + gap, TITLE]),
            (false, true) => ([left, 2.0 * TITLE + small + TICKS], [left, TITLE]),
            (false, false) => ([left, TITLE], [left, 2.0 * TITLE + side + TICKS]),
        };

        let far = if is_narrow { 16.0 } else { 22.0 };
        let large = Map::new(scene, corner, side, far, [true; 2]);
        let first = match small == side {
            true => Map::new(scene, [x, y], side, far, [true; 2]),
            false => Map::new(scene, [x, y], small, if is_enlarged { SMALL_FAR } else { 0.0 }, [false; 2]),
        };
        let second = if is_beside { [x, y + small + TITLE + 4.0] } else { [x + small + 14.0, y] };
        let difference = has_difference.then(|| Map::new(scene, second, small, 0.0, [false; 2]));
        let [main, own] = if is_enlarged && small < side { [first, large] } else { [large, first] };

        let right = if has_difference && is_beside { corner[0] + side } else { area.right };
        let bottom = if below > 0.0 { f64::max(y + small, corner[1] + side) } else { TITLE + side };
        let (threshold_bar, key) = self.under([corner[0], bottom], side, right);
        let fits = fit.map(|fit| (fit, own)).into_iter().collect();
        (Maps { main, fits, difference, arrangement, threshold_bar, key }, natural_height)
    }

    /// The threshold's bar and the key, below that corner of the lowest map.
    fn under(&self, [left, bottom]: Xy, bar_width: f64, right: f64) -> (Option<Rect>, Rect) {
        let bar = Handle::of_decision(self.scene).map(|_| Rect::at([left, bottom + TICKS], [bar_width, 19.0]));
        let top = bottom + TICKS + bar.map_or(0.0, |_| THRESHOLD_BAR) + 2.0;
        (bar, Rect { left, top, right, bottom: self.area.bottom })
    }
}
