//! The saved format: the whole state of a figure, with its defaults and limits.

mod source;
mod view;

pub use crate::data::Axis;
pub use source::{Flaw, MAX_CORRELATION, MAX_PARTS, Source, Table};
pub use view::{Control, Experiment, LECTURE_AXIS, Lock, MAX_SKETCH, Overlay, Panel, View};

use crate::data::{Data, Extent, Point};
use crate::fit::{Method, Model, Run, Settings};
use crate::input::{Field, Result};
use crate::json::Json;
use crate::world::World;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::rc::Rc;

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct AddedPoint {
    pub x: Point,
    pub class: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SceneFit {
    pub settings: Settings,
    pub visible: bool,
}

impl Scene {
    pub fn read(json: &Json) -> Result<Self> {
        let scene = Field::root("The scene", json);
        // A later version may have other fields, so its number is the first thing to complain of.
        let version = scene.get("version");
        if version.or(VERSION, |field| field.whole(VERSION..=VERSION)).is_err() {
            return Err(version.must_be(&format!("{VERSION}, the newest that this release of Posterior Lab opens")));
        }
        scene.has_only(&["version", "classes", "pair", "data", "n", "seed", "points", "fits", "view"])?;
        let source = Source::read(scene)?;
        let (features, classes) = (source.features(), source.classes());
        let read_point = |point: Field| {
            point.has_only(&["x", "class"])?;
            Ok(AddedPoint {
                x: point.get("x").point(features)?,
                class: point.get("class").or(0, |c| c.whole(0..=classes - 1))?,
            })
        };
        let read_fit = |fit: Field| {
            let settings = Settings::read(fit, features, || source.extent())?;
            Ok(SceneFit { settings, visible: fit.get("visible").or(true, Field::flag)? })
        };
        let fits = scene.get("fits");
        let fits = if fits.is_given() { fits.list(0..=MAX_FITS, read_fit)? } else { lecture_fits(&source.extent()) };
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

impl Default for Scene {
    fn default() -> Self {
        Self::read(&Json::Object(Vec::new())).expect("the defaults are valid")
    }
}

fn lecture_fits(extent: &Extent) -> Vec<SceneFit> {
    let methods = LECTURE_METHODS.into_iter().filter_map(Method::named);
    methods.map(|method| SceneFit { settings: Settings::suited(method, extent), visible: true }).collect()
}

impl Size {
    pub fn read(field: Field) -> Result<Self> {
        if field.as_text() == Some("infinite") {
            return Ok(Size::Infinite);
        }
        let size = field.whole(0..=MAX_SAMPLE).map(Size::Finite);
        size.map_err(|_| field.must_be("a whole number from 0 to 100,000, or \"infinite\""))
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

impl Serialize for SceneFit {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.settings.write(&mut map)?;
        map.serialize_entry("visible", &self.visible)?;
        map.end()
    }
}

/// A scene as it is saved, less any table.
pub struct Outline<'a>(pub &'a Scene);

impl Serialize for Outline<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.0.write(serializer, false)
    }
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.write(serializer, true)
    }
}

impl Scene {
    fn write<S: Serializer>(&self, serializer: S, with_table: bool) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("version", &VERSION)?;
        match &self.source {
            Source::Classes(classes) => map.serialize_entry("classes", classes)?,
            Source::Pair(pair) => map.serialize_entry("pair", pair)?,
            Source::Table(table) if with_table => map.serialize_entry("data", table)?,
            Source::Table(_) => {}
        }
        map.serialize_entry("n", &self.n)?;
        map.serialize_entry("seed", &self.seed)?;
        map.serialize_entry("points", &self.points)?;
        map.serialize_entry("fits", &self.fits)?;
        map.serialize_entry("view", &self.view)?;
        map.end()
    }
}
