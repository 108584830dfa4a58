//! The saved format: the whole state of a figure, with its defaults and limits.

mod sketch;
mod source;
mod view;

pub use sketch::Sketch;
pub use source::{MAX_COMPONENTS, MAX_CORRELATION, MAX_NAME, SceneData, Source, Table};
pub use view::{AXIS_ENDS, Control, Experiment, LECTURE_AXIS, Lock, Overlay, Panel, View, read_axis};

use crate::data::{Data, Extent, Point};
use crate::error::{Accepted, Result};
use crate::fit::{Model, Run, Settings};
use crate::input::Field;
use crate::json::Json;
use crate::methods;
use crate::world::{Class, ImplicitPair, World};
use serde::{Serialize, Serializer};
use std::rc::Rc;
use tsify::Tsify;

pub const VERSION: usize = 1;
pub const MAX_SAMPLE: usize = 100_000;
pub const MAX_ADDED_POINTS: usize = 1000;
pub const MAX_FITS: usize = 12;

pub const DEFAULT_SIZE: Size = Size::Finite(200);
pub const LECTURE_METHODS: [&str; 4] = ["histogram", "polynomial", "kernels", "logistic"];

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub source: Source,
    pub n: Size,
    pub seed: u32,
    pub points: Vec<AddedPoint>,
    pub fits: Vec<SceneFit>,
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
    pub visible: bool,
}

impl Scene {
    pub fn read(json: &Json) -> Result<Self> {
        let scene = Field::root("The scene", json);
        // A later version may have other fields, so its number is the first thing to complain of.
        let version = scene.get("version");
        if version.or(VERSION, |field| field.whole(VERSION..=VERSION)).is_err() {
            return Err(version.must_be(Accepted::Version(VERSION)));
        }
        scene.has_only(&["version", "classes", "pair", "data", "n", "seed", "points", "fits", "view"])?;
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
            Ok(SceneFit { settings, visible: fit.get("visible").or(true, Field::flag)? })
        };
        let fits = scene.get("fits");
        let fits = if fits.is_given() { fits.list(0..=MAX_FITS, read_fit)? } else { lecture_fits(&source.extent())? };
        Ok(Scene {
            n: scene.get("n").or(DEFAULT_SIZE, Size::read)?,
            seed: scene.get("seed").or(1, |seed| seed.whole(0..=u32::MAX as usize))? as u32,
            points: scene.get("points").or(Vec::new(), |points| points.list(0..=MAX_ADDED_POINTS, read_point))?,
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

    /// The sample or the table, then the added points. Empty when the data is infinite.
    pub fn data(&self) -> Data {
        let mut data = match (&self.source, self.world(), self.n) {
            (Source::Table(table), ..) => table.data.clone(),
            (_, Some(world), Size::Finite(n)) => world.sample(n, self.seed),
            _ => return Data::empty(self.features(), self.classes()),
        };
        self.points.iter().for_each(|point| data.push(point.x, point.class, 1.0));
        data
    }

    /// Starts a fit on the scene's `sample` or, when the data is infinite, on a grid that is fine enough for it.
    /// Gives what it learns from too.
    pub async fn start(&self, sample: Rc<Data>, settings: &Settings, warm: Option<Rc<dyn Model>>) -> (Run, Rc<Data>) {
        let data = match self.world().filter(|_| self.is_infinite()) {
            None => sample,
            Some(world) => match world.training_population(settings.detail()).await {
                Some(population) => Rc::new(population),
                None => return (Run::too_fine(&world), sample),
            },
        };
        (Run::new(data.clone(), settings, warm), data)
    }
}

fn lecture_fits(extent: &Extent) -> Result<Vec<SceneFit>> {
    let fit = |name: &str| {
        let method = methods::named(Field::root("method", &Json::Text(name.into())))?;
        Ok(SceneFit { settings: Settings::suited(method, extent), visible: true })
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
    pair: Option<&'a ImplicitPair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub data: Option<SceneData<'a>>,
    #[tsify(type = r#"number | "infinite""#)]
    n: Size,
    seed: u32,
    points: &'a [AddedPoint],
    #[tsify(type = "(Required<Method> & { visible: boolean })[]")]
    fits: &'a [SceneFit],
    view: &'a View,
}

impl Scene {
    /// The scene as it is saved.
    pub fn full(&self) -> FullScene<'_> {
        FullScene {
            version: VERSION,
            classes: if let Source::Classes(classes) = &self.source { Some(classes) } else { None },
            pair: if let Source::Pair(pair) = &self.source { Some(pair) } else { None },
            data: if let Source::Table(table) = &self.source { Some(table.saved()) } else { None },
            n: self.n,
            seed: self.seed,
            points: &self.points,
            fits: &self.fits,
            view: &self.view,
        }
    }
}
