//! The saved format: the whole state of a figure, with its defaults and limits.

mod decision;
mod sketch;
mod source;
mod training;
mod view;

pub use decision::{Decision, LOSSES};
pub use sketch::Sketch;
pub use source::{MAX_COMPONENTS, MAX_CORRELATION, MAX_NAME, SceneData, Source, Table};
pub use training::Training;
pub use view::{
    AXIS_ENDS, Control, Curve, Experiment, LECTURE_AXIS, Lock, MAX_CAPTION, Measure, Mode, Overlay, Panel, View,
    read_axis,
};

use crate::data::{Data, Extent, Point};
use crate::error::{Accepted, Result};
use crate::fit::{Model, PriorShift, Run, Settings};
use crate::input::Field;
use crate::json::Json;
use crate::methods;
use crate::score::Rule;
use crate::task::Task;
use crate::world::{self, Class, ScenePair, World};
use serde::{Serialize, Serializer};
use std::rc::Rc;
use tsify::Tsify;

pub const VERSION: usize = 1;
pub const MAX_SAMPLE: usize = 100_000;
pub const MAX_ADDED_POINTS: usize = 1000;
pub const MAX_FITS: usize = 16;

pub const DEFAULT_SIZE: Size = Size::Finite(200);
pub const LECTURE_METHODS: [&str; 4] = ["histogram", "polynomial", "kernels", "logistic"];

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub source: Source,
    pub n: Size,
    pub seed: u32,
    pub training: Training,
    pub points: Vec<AddedPoint>,
    pub fits: Vec<SceneFit>,
    pub decision: Decision,
    pub view: View,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    Finite(usize),
    Infinite,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
pub struct AddedPoint {
    pub x: Point,
    pub class: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SceneFit {
    #[serde(flatten)]
    pub settings: Settings,
    /// Without one, the settings give it a title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub visible: bool,
}

impl SceneFit {
    pub fn new(settings: Settings) -> Self {
        SceneFit { settings, name: None, visible: true }
    }

    /// The name under which it is provided, if it is an external fit.
    pub fn provider_name(&self) -> Option<&str> {
        let method = self.settings.method;
        (method.name == methods::EXTERNAL.name).then(|| self.name.as_deref().unwrap_or(method.label))
    }

    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.settings.title())
    }
}

/// A name of only spaces is none.
pub fn read_name(field: Field) -> Result<Option<String>> {
    Ok(field.nullable(|name| name.text(MAX_NAME))?.filter(|name| !name.trim().is_empty()))
}

impl Scene {
    pub fn read(json: &Json) -> Result<Self> {
        let scene = Field::root("The scene", json);
        // A later version may have other fields, so its number is the first thing to complain of.
        let version = scene.get("version");
        if version.or(VERSION, |field| field.whole(VERSION..=VERSION)).is_err() {
            return Err(version.must_be(Accepted::Version(VERSION)));
        }
        scene.has_only(&[
            "version", "classes", "pair", "data", "n", "seed", "training", "points", "fits", "decision", "view",
        ])?;
        let source = Source::read(scene)?;
        let features = source.features();
        let classes = source.classes();
        let read_point = |point: Field| {
            point.has_only(&["x", "class"])?;
            Ok(AddedPoint {
                x: point.get("x").point(features)?,
                class: point.get("class").or(0, |c| c.whole(0..=classes - 1))?,
            })
        };
        let read_fit = |fit: Field| {
            let settings = methods::read(fit, features, || source.extent())?;
            Ok(SceneFit {
                settings,
                name: read_name(fit.get("name"))?,
                visible: fit.get("visible").or(true, Field::flag)?,
            })
        };
        let fits = scene.get("fits");
        let fits = if fits.is_given() { fits.list(0..=MAX_FITS, read_fit)? } else { lecture_fits(&source.extent())? };
        Ok(Scene {
            n: scene.get("n").or(DEFAULT_SIZE, Size::read)?,
            seed: scene.get("seed").or(1, |seed| seed.whole(0..=u32::MAX as usize))? as u32,
            points: scene.get("points").or(Vec::new(), |points| points.list(0..=MAX_ADDED_POINTS, read_point))?,
            training: Training::read(scene.get("training"), classes)?,
            decision: Decision::read(scene.get("decision"), classes)?,
            view: View::read(scene.get("view"), &source, fits.len())?,
            fits,
            source,
        })
    }

    pub fn features(&self) -> usize {
        self.source.features()
    }

    pub fn classes(&self) -> usize {
        self.source.classes()
    }

    /// The truth, unless the data is the user's own.
    pub fn world(&self) -> Option<World> {
        self.source.world()
    }

    pub fn is_infinite(&self) -> bool {
        self.n == Size::Infinite && !matches!(self.source, Source::Table(_))
    }

    /// The rule by which the figure chooses, while it is in Decide.
    pub fn rule_on_show(&self) -> Option<Rule> {
        self.view.is_deciding().then(|| self.rule())
    }

    pub fn rule(&self) -> Rule {
        self.decision.rule(self.classes())
    }

    /// The world with the training priors, before any label is flipped.
    fn sampled_world(&self) -> Option<World> {
        self.training.priors.as_ref().map_or_else(|| self.world(), |priors| self.source.world_with(priors))
    }

    /// The joint density of the training data, flipped labels and all.
    pub fn training_world(&self) -> Option<World> {
        Some(self.sampled_world()?.with_flips(self.training.flip))
    }

    /// The sample or the table, then the added points. Empty when the data is infinite.
    pub fn data(&self) -> Data {
        self.data_and_flips().0
    }

    /// With the rows whose labels were flipped.
    pub fn data_and_flips(&self) -> (Data, Vec<usize>) {
        let mut flipped = Vec::new();
        let mut data = match (&self.source, self.sampled_world(), self.n) {
            (Source::Table(table), ..) => table.data.clone(),
            (_, Some(world), Size::Finite(n)) => {
                let mut sample = world.sample(n, self.seed);
                flipped = world::flip_labels(&mut sample, self.training.flip, self.seed);
                sample
            }
            _ => return (Data::empty(self.features(), self.classes()), flipped),
        };
        self.points.iter().for_each(|point| data.push(point.x, point.class, 1.0));
        (data, flipped)
    }

    /// Starts a fit on the scene's `sample` or, when the data is infinite, on a grid that is fine enough for it.
    /// Gives what it learns from too.
    pub fn start<'a>(
        &'a self,
        sample: Rc<Data>,
        settings: &'a Settings,
        warm: Option<Rc<dyn Model>>,
    ) -> Task<'a, (Run, Rc<Data>)> {
        Box::pin(async move {
            let data = match self.training_world().filter(|_| self.is_infinite()) {
                None => sample,
                Some(world) => match world.training_population(settings.detail()).await {
                    Some(population) => Rc::new(population),
                    None => return (Run::too_fine(&world), sample),
                },
            };
            let mut run = Run::new(data.clone(), settings, warm);
            if settings.adjust
                && let Some((training, world)) = self.sampled_world().zip(self.world())
            {
                run.shift = Some(PriorShift { training: training.priors(), world: world.priors() });
            }
            (run, data)
        })
    }
}

fn lecture_fits(extent: &Extent) -> Result<Vec<SceneFit>> {
    let fit = |name: &str| {
        let method = methods::named(Field::root("method", &Json::Text(name.into())))?;
        Ok(SceneFit::new(Settings::suited(method, extent)))
    };
    LECTURE_METHODS.into_iter().map(fit).collect()
}

impl Size {
    pub fn read(field: Field) -> Result<Self> {
        if field.as_text() == Some("infinite") {
            return Ok(Size::Infinite);
        }
        let size = field.whole(0..=MAX_SAMPLE).map(Size::Finite);
        size.map_err(|_| field.must_be(Accepted::SizeUpTo(MAX_SAMPLE)))
    }
}

impl Serialize for Size {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self {
            Size::Finite(n) => n.serialize(serializer),
            Size::Infinite => "infinite".serialize(serializer),
        }
    }
}

/// The whole state of a figure, with every default filled in. It has one of `classes`, `pair` and `data`.
#[derive(Serialize, Tsify)]
pub struct FullScene<'a> {
    #[tsify(type = "1")]
    version: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<&'a [Class]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pair: Option<ScenePair<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<SceneData<'a>>,
    #[tsify(type = r#"number | "infinite""#)]
    n: Size,
    seed: u32,
    training: &'a Training,
    points: &'a [AddedPoint],
    #[tsify(type = "(Required<Method> & { visible: boolean; name?: string } & Wrappers)[]")]
    fits: &'a [SceneFit],
    decision: &'a Decision,
    view: &'a View,
}

impl Scene {
    /// The scene as it is saved.
    pub fn full(&self) -> FullScene<'_> {
        FullScene {
            version: VERSION,
            classes: if let Source::Classes(classes) = &self.source { Some(classes) } else { None },
            pair: if let Source::Pair(pair) = &self.source { Some(pair.saved()) } else { None },
            data: if let Source::Table(table) = &self.source { Some(table.saved()) } else { None },
            n: self.n,
            seed: self.seed,
            training: &self.training,
            points: &self.points,
            fits: &self.fits,
            decision: &self.decision,
            view: &self.view,
        }
    }
}
