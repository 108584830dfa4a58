//! One feature: panels stacked on one axis.

use super::{Layout, TICKS, TITLE, shaped_parts};
use crate::data::Points;
use crate::lab::Bench;
use crate::numeric::vector;
use crate::plot::Rect;
use crate::plot::scale::{Scale, largest};
use crate::scene::{Overlay, Panel, Scene, Source};
use crate::world::{Gaussian, World};

/// A plot of one output against x.
pub struct Row {
    /// Far zones included.
    pub rect: Rect,
    pub y: Scale,
    /// None for the sum of the outputs.
    pub class: Option<usize>,
    /// The height of each rail, the strips above 1 and below 0 where the points sit.
    pub rail: f64,
}

impl Row {
    /// The middle of the rail for that target.
    pub fn rail_y(&self, is_one: bool) -> f64 {
        let (target, outward) = if is_one { (1.0, -1.0) } else { (0.0, 1.0) };
        self.y.pixel(target) + outward * 0.42 * self.rail
    }
}

impl Layout {
    /// From the top: the world, a row for each output shown, the ticks, and the kernel rail.
    pub(super) fn stack_panels(&mut self, scene: &Scene, bench: &Bench) {
        let view = &scene.view;
        let shows = |panel| view.panels.contains(&panel);
        let mut outputs: Vec<_> = match scene.classes() {
            _ if !shows(Panel::Posterior) => Vec::new(),
            2 => vec![Some(view.class)],
            classes => (0..classes).map(Some).collect(),
        };
        // With no fit to hold against it, the posterior is one curve, and the world is as much the subject.
        let (world_height, row_height) = match (self.is_narrow, scene.fits.is_empty()) {
            (false, false) => (108.0, 290.0),
            (false, true) => (160.0, 210.0),
            (true, false) => (76.0, 190.0),
            (true, true) => (110.0, 156.0),
        };
        let world_height = if shows(Panel::World) { world_height } else { 0.0 };
        let row_height = row_height / (0.55 + 0.45 * outputs.len() as f64);
        let mut wanted = vec![row_height; outputs.len()];
        if shows(Panel::Posterior) && view.overlays.contains(&Overlay::Sum) {
            outputs.push(None);
            wanted.push(64.0);
        }
        let has_centers = |&fit: &usize| scene.fits[fit].visible && scene.fits[fit].settings.centers().is_some();
        if shows(Panel::Kernels) && !view.predict_first {
            self.kernel_fit = match bench.selected() {
                Some((fit, shown)) if shown.fit.model.kernels(view.class).is_some() => Some(fit),
                _ => view.selected.filter(has_centers).or((0..scene.fits.len()).find(has_centers)),
            };
        }

        // Titles and the rail keep their size while the plots stretch, unless the plots would be left too little.
        let gap = if scene.classes() > 2 && matches!(scene.source, Source::Table(_)) { 30.0 } else { 16.0 };
        let trim = |is_tight: bool| {
            let title = if is_tight || scene.classes() > 2 { TITLE - 8.0 } else { TITLE };
            let rail = self.kernel_fit.map_or(0.0, |_| if is_tight { 34.0 } else { 54.0 });
            let above = if shows(Panel::World) { title + gap } else { 0.0 };
            (title, rail, above + title * outputs.len() as f64 + TICKS + rail + 8.0)
        };
        let elastic = world_height + wanted.iter().sum::<f64>();
        let natural_height = trim(false).2 + elastic;
        let (title, rail_height, fixed) = trim(self.area.height() < 0.75 * natural_height);
        let stretch = ((self.area.height() - fixed) / elastic.max(1.0)).max(0.2);
        self.natural_height = natural_height;

        let ([left, right], far) = (self.x.range, self.x.far);
        let mut bottom = 0.0;
        let mut next = |gap: f64, height: f64| {
            bottom += gap + height;
            Rect { left, top: (bottom - height).round(), right, bottom: bottom.round() }
        };
        if shows(Panel::World) {
            self.world = Some(next(title, world_height * stretch));
            self.peak = highest_density(scene);
            next(if outputs.is_empty() { 0.0 } else { gap }, 0.0);
        }
        for (class, height) in outputs.into_iter().zip(wanted) {
            let rect = next(title, height * stretch).grown(far, 0.0);
            let rail = (0.13 * rect.height()).clamp(f64::min(13.0, rect.height() / 4.0), 38.0);
            let domain = output_range(scene, bench, class);
            self.rows.push(Row { rect, y: Scale::linear(domain, [rect.bottom - rail, rect.top + rail]), class, rail });
            if class.is_some() {
                self.plot = Some(Rect { top: self.plot.unwrap_or(rect).top, ..rect });
            }
        }
        self.rail = self.kernel_fit.map(|_| next(TICKS, rail_height));
    }
}

fn highest_density(scene: &Scene) -> f64 {
    let highest = |world: World| {
        let means = Points::of(1, world.parts().map(|part: &Gaussian| part.mean));
        largest(&world.joint(&means), f64::MIN_POSITIVE)
    };
    scene.world().map_or(1.0, |world| 1.1 * highest(world).max(highest(shaped_parts(scene))))
}

fn output_range(scene: &Scene, bench: &Bench, class: Option<usize>) -> [f64; 2] {
    let Some(class) = class else { return [0.0, 2.0] };
    let [mut low, mut high] = [0.0, 1.0];
    for (_, shown) in bench.visible().filter(|_| scene.view.overlays.contains(&Overlay::WholeCurves)) {
        let [least, most] = vector::range(&shown.trace.outputs[class]);
        (low, high) = (least.min(low), most.max(high));
    }
    [low, high]
}
