//! All that follows from a scene, kept up to date a slice of time at a go. Only what a change touched is redone.

use super::sketch::Sketch;
use super::slot::{Shown, Slot, Stage};
use super::trace::Trace;
use crate::data::{Data, Points};
use crate::fit::METHODS;
use crate::numeric::vector;
use crate::report::{FitReport, Report, SampleReport, TruthReport};
use crate::scene::{MAX_FITS, Scene};
use crate::score::{self, Floor, Quality, Score};
use crate::task::{self, Latest};
use crate::world::World;
use std::rc::Rc;
use std::time::Duration;
use web_time::Instant;

/// Every fit moves on in every frame, however many there are.
const LEAST_SLICE: Duration = Duration::from_micros(200);

pub struct Truth {
    pub floor: Floor,
    pub trace: Trace,
    /// In the plane, p(x) where the trace was taken. The map of differences fades by it.
    pub density: Vec<f64>,
}

pub struct Bench {
    stage: Stage,
    truth: Latest<Truth>,
    sketch: Latest<Score>,
    slots: Vec<Slot>,
    /// Spent on sampling and fitting in the last frame.
    pub fitting_time: Duration,
}

impl Bench {
    pub fn new(scene: &Scene) -> Self {
        let stage = Stage {
            scene: scene.clone(),
            world: scene.world().map(Rc::new),
            sample: Rc::new(scene.data()),
            at_rest: true,
        };
        let slots = scene.fits.iter().map(|fit| Slot::new(&fit.settings)).collect();
        let mut bench =
            Bench { stage, truth: Latest::default(), sketch: Latest::default(), fitting_time: Duration::ZERO, slots };
        bench.restart_truth();
        bench.restart_sketch();
        bench
    }

    pub fn follow(&mut self, scene: &Scene, at_rest: bool) {
        let old = &self.stage.scene;
        if old == scene && self.stage.at_rest == at_rest {
            return;
        }
        // Results of another shape cannot stand in while the new ones are worked out.
        let shape = |scene: &Scene| (scene.features(), scene.classes(), scene.world().is_some());
        if shape(old) != shape(scene) {
            *self = Self::new(scene);
            return;
        }
        let new_world = old.source != scene.source;
        let new_data = new_world || (old.n, old.seed, &old.points) != (scene.n, scene.seed, &scene.points);
        let new_view = old.view.axes != scene.view.axes || old.view.class != scene.view.class;
        let new_sketch = old.view.sketch != scene.view.sketch;
        let came_to_rest = at_rest && !self.stage.at_rest;

        self.stage.scene = scene.clone();
        self.stage.at_rest = at_rest;
        if new_data {
            self.stage.world = scene.world().map(Rc::new);
            self.stage.sample = Rc::new(scene.data());
        }
        let coarse = self.truth().is_some_and(|truth| truth.trace.quality != self.stage.quality());
        if new_world || new_view || (came_to_rest && (coarse || self.truth.is_busy())) {
            self.restart_truth();
        }
        if new_world || new_view || new_sketch {
            self.restart_sketch();
        }
        self.match_slots(scene);
        self.slots.iter_mut().for_each(|slot| slot.note(new_data, new_view));
    }

    /// Gives each fit the slot that already has its settings or, failing that, one of its method.
    fn match_slots(&mut self, scene: &Scene) {
        let mut spare = std::mem::take(&mut self.slots);
        let mut take = |suits: &dyn Fn(&Slot) -> bool| Some(spare.remove(spare.iter().position(suits)?));
        let same: Vec<_> = scene.fits.iter().map(|fit| take(&|slot| slot.settings == fit.settings)).collect();
        for (fit, same) in scene.fits.iter().zip(same) {
            let slot = same.or_else(|| take(&|slot| slot.settings.method.name == fit.settings.method.name));
            let mut slot = slot.unwrap_or_else(|| Slot::new(&fit.settings));
            slot.set(&fit.settings);
            self.slots.push(slot);
        }
    }

    fn restart_truth(&mut self) {
        let Some(world) = self.stage.world.clone() else { return };
        let view = &self.stage.scene.view;
        let (axes, class, quality) = (view.axes.clone(), view.class, self.stage.quality());
        self.truth.start(Box::pin(async move {
            let trace = Trace::of(&*world, &axes, class, quality).await;
            let mut density = Vec::new();
            for block in trace.at.blocks().filter(|_| axes.len() > 1) {
                density.extend(world.posterior_and_density(&trace.at.slice(block)).1);
                task::breathe().await;
            }
            Truth { floor: score::floor(&world, quality).await, trace, density }
        }));
    }

    fn restart_sketch(&mut self) {
        self.sketch = Latest::default();
        if let (Some(world), Some(sketch)) = (self.stage.world.clone(), Sketch::of(&self.stage.scene)) {
            self.sketch.start(Box::pin(async move { score::score(&world, &sketch, Quality::Final).await }));
        }
    }

    pub fn advance(&mut self, budget: Duration) -> bool {
        let end = Instant::now() + budget;
        task::within(budget, || {
            self.truth.advance();
            self.sketch.advance();
        });
        // Quick fits go first and may finish. The slow ones share what is left.
        let costs: Vec<_> = self.slots.iter().map(|slot| slot.cost().as_secs_f64()).collect();
        let mut waiting = self.slots.iter().filter(|slot| slot.is_busy(&self.stage)).count() as u32;
        for index in vector::order(&costs) {
            let slot = &mut self.slots[index];
            if slot.is_busy(&self.stage) {
                // A quick fit may overrun the budget by half, rather than be a frame late.
                let until = |end: Instant| end.saturating_duration_since(Instant::now());
                let slice = if slot.cost() < budget * 2 / 3 { until(end + budget / 2) } else { until(end) / waiting };
                self.fitting_time += slot.advance(&self.stage, slice.max(LEAST_SLICE));
                waiting -= 1;
            }
        }
        self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.truth.is_busy() || self.sketch.is_busy() || self.slots.iter().any(|slot| slot.is_busy(&self.stage))
    }

    /// Whether that fit's picture is of the scene as it now is, and its method has done its work.
    pub fn is_current(&self, fit: usize) -> bool {
        self.slots.get(fit).is_some_and(|slot| !slot.is_busy(&self.stage))
    }

    pub fn world(&self) -> Option<&World> {
        self.stage.world.as_deref()
    }

    pub fn sample(&self) -> &Data {
        &self.stage.sample
    }

    pub fn truth(&self) -> Option<&Truth> {
        self.truth.value()
    }

    pub fn sketch_score(&self) -> Option<&Score> {
        self.sketch.value()
    }

    pub fn shown(&self, fit: usize) -> Option<&Shown> {
        self.slots.get(fit)?.shown()
    }

    /// The fits to draw, with their indices in the scene.
    pub fn visible(&self) -> impl Iterator<Item = (usize, &Shown)> {
        let scene = &self.stage.scene;
        let indices = (0..scene.fits.len()).filter(|&fit| scene.fits[fit].visible && !scene.view.predict_first);
        indices.filter_map(|fit| Some((fit, self.shown(fit)?)))
    }

    pub fn selected(&self) -> Option<(usize, &Shown)> {
        self.visible().find(|&(fit, _)| Some(fit) == self.stage.scene.view.selected)
    }

    /// A colour and dash for each fit. The first fit of a method has that method's, so most keep theirs as others come and go.
    pub fn styles(&self) -> Vec<usize> {
        let own_style =
            |slot: &Slot| METHODS.iter().position(|method| method.name == slot.settings.method.name).unwrap_or(0);
        let mut styles: Vec<_> = self.slots.iter().map(own_style).collect();
        for fit in 0..styles.len() {
            if styles[fit] >= MAX_FITS || styles[..fit].contains(&styles[fit]) {
                styles[fit] = (0..MAX_FITS).rfind(|style| !styles.contains(style)).unwrap_or(0);
            }
        }
        styles
    }

    /// For each fit, the indices of the points at which it has nothing of its own to say.
    pub fn gaps(&self, at: &Points) -> Vec<Vec<usize>> {
        let gaps = |shown: &Shown| (0..at.len()).filter(|&i| !shown.fit.model.covers(at.get(i))).collect();
        self.slots.iter().map(|slot| slot.shown().map_or(Vec::new(), gaps)).collect()
    }

    /// `evaluate`'s result for what is on screen, once there is a picture of every fit.
    pub fn report(&self, at: &Points) -> Option<Report> {
        let truth =
            self.world().zip(self.truth()).map(|(world, truth)| TruthReport::new(world, truth.floor.clone(), at));
        let mut report = Report {
            data: SampleReport::new(self.sample()),
            truth,
            fits: Vec::new(),
            sketch: self.sketch_score().cloned(),
        };
        for slot in &self.slots {
            let shown = slot.shown()?;
            report.fits.push(task::finish(FitReport::new(&shown.fit, shown.score.clone(), at)));
        }
        Some(report)
    }
}
