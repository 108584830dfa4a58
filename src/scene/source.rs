//! Where a scene's points come from: class densities, an implicit pair, or the user's own table.

use super::{LECTURE_AXIS, MAX_SAMPLE};
use crate::data::{Axis, Data, Extent, MAX_CLASSES, MAX_COORDINATE, MAX_FEATURES, MIN_LENGTH, Point, Points};
use crate::input::{Field, Result};
use crate::world::{Class, Gaussian, ImplicitPair, World};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use std::rc::Rc;

pub const MAX_PARTS: usize = 16;
pub const MAX_CORRELATION: f64 = 0.999_999;
const MAX_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Classes(Vec<Class>),
    Pair(ImplicitPair),
    /// Shared, so that each step of undo does not hold a copy.
    Table(Rc<Table>),
}

#[derive(Debug, PartialEq)]
pub struct Table {
    pub data: Data,
    pub features: Vec<String>,
    pub classes: Vec<String>,
}

/// Why a source that has been edited could not be read back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    OutOfRange,
    Unresolved,
    Weightless,
    Underflow,
}

/// No coordinate is NaN. With this, `Rc` takes a table to equal itself without reading it.
impl Eq for Table {}

impl Source {
    pub fn lecture() -> Self {
        Source::Classes(
            [0.0, 2.0].map(|mean| Class { prior: 0.5, density: vec![Gaussian::new(&[mean], &[1.0])] }).into(),
        )
    }

    pub(super) fn read(scene: Field) -> Result<Self> {
        let (classes, pair, table) = (scene.get("classes"), scene.get("pair"), scene.get("data"));
        match (classes.is_given(), pair.is_given(), table.is_given()) {
            (false, false, false) => Ok(Source::lecture()),
            (true, false, false) => read_classes(classes).map(Source::Classes),
            (false, true, false) => read_pair(pair).map(Source::Pair),
            (false, false, true) => Ok(Source::Table(Rc::new(read_table(table)?))),
            _ => Err(scene.refuse("may have only one of classes, pair and data")),
        }
    }

    pub fn features(&self) -> usize {
        match self {
            Source::Classes(classes) => classes[0].density[0].features(),
            Source::Pair(pair) => pair.w.len(),
            Source::Table(table) => table.data.features(),
        }
    }

    pub fn classes(&self) -> usize {
        match self {
            Source::Classes(classes) => classes.len(),
            Source::Pair(_) => 2,
            Source::Table(table) => table.data.classes,
        }
    }

    pub fn world(&self) -> Option<World> {
        match self {
            Source::Classes(classes) => Some(World::new(classes)),
            Source::Pair(pair) => Some(pair.world()),
            Source::Table(_) => None,
        }
    }

    pub fn extent(&self) -> Extent {
        match self {
            Source::Classes(classes) => World::new(classes).extent(),
            Source::Pair(pair) => pair.world().extent(),
            Source::Table(table) => table.data.extent(),
        }
    }

    pub fn natural_axes(&self) -> Vec<Axis> {
        if *self == Source::lecture() {
            return vec![LECTURE_AXIS];
        }
        self.extent().spans.iter().map(|span| span.axis).collect()
    }

    /// The parts that the user shapes: each class's, or an implicit pair's centered ones.
    pub fn mixtures(&self) -> Vec<&[Gaussian]> {
        match self {
            Source::Classes(classes) => classes.iter().map(|class| &class.density[..]).collect(),
            Source::Pair(pair) => vec![&pair.centered],
            Source::Table(_) => Vec::new(),
        }
    }

    pub fn parts_mut(&mut self, class: usize) -> Option<&mut Vec<Gaussian>> {
        match self {
            Source::Classes(classes) => Some(&mut classes.get_mut(class)?.density),
            Source::Pair(pair) => Some(&mut pair.centered),
            Source::Table(_) => None,
        }
    }

    pub fn flaw(&self) -> Option<Flaw> {
        let mixtures = self.mixtures();
        let parts = || mixtures.iter().copied().flatten();
        let in_range = |part: &Gaussian| part.mean.iter().chain(part.sd.iter()).all(|x| x.abs() <= MAX_COORDINATE);
        if !parts().all(in_range) {
            Some(Flaw::OutOfRange)
        } else if !parts().all(is_resolved) {
            Some(Flaw::Unresolved)
        } else if mixtures.iter().any(|parts| parts.iter().all(|part| part.weight == 0.0)) {
            Some(Flaw::Weightless)
        } else {
            matches!(self, Source::Pair(pair) if underflows(pair)).then_some(Flaw::Underflow)
        }
    }

    pub fn class_name(&self, class: usize) -> String {
        if let Source::Table(table) = self { table.classes[class].clone() } else { format!("class {class}") }
    }

    pub fn feature_name(&self, axis: usize) -> String {
        match self {
            Source::Table(table) => table.features[axis].clone(),
            _ if self.features() == 1 => "x".into(),
            _ => ["x₁", "x₂"][axis].into(),
        }
    }
}

fn read_classes(field: Field) -> Result<Vec<Class>> {
    let mut features = None;
    let classes = field.list(2..=MAX_CLASSES, |class| {
        class.has_only(&["prior", "density"])?;
        let prior = class.get("prior").or(0.5, |prior| prior.number(0.0..=MAX_COORDINATE))?;
        Ok(Class { prior, density: read_mixture(class.get("density"), &mut features)? })
    })?;
    if classes.iter().all(|class| class.prior == 0.0) {
        return Err(field.refuse("must have a prior above 0 among them"));
    }
    Ok(classes)
}

fn read_pair(field: Field) -> Result<ImplicitPair> {
    field.has_only(&["centered", "w", "w0"])?;
    let centered = read_mixture(field.get("centered"), &mut None)?;
    let features = centered[0].features();
    let w = field.get("w").or(Point::splat(features, 2.0), |w| w.point(features))?;
    let pair = ImplicitPair { centered, w, w0: field.get("w0").or(0.0, |w0| Ok(w0.point(1)?[0]))? };
    if underflows(&pair) {
        return Err(field.refuse("has a part too far from its boundary for so large a w. Bring it nearer, or lower w"));
    }
    Ok(pair)
}

/// Once a class's weight underflows, the posterior is no longer the one asked for.
fn underflows(pair: &ImplicitPair) -> bool {
    let weighted = pair.centered.iter().chain(&pair.centered).map(|part| part.weight > 0.0);
    pair.world().parts().zip(weighted).any(|(part, weighted)| weighted && part.weight < 1e-300)
}

/// Whether doubles near the mean lie closer together than the spread.
fn is_resolved(part: &Gaussian) -> bool {
    part.mean.iter().zip(part.sd.iter()).all(|(mean, sd)| *sd >= mean.abs() / MAX_COORDINATE)
}

/// The first mean read sets the number of `features`.
fn read_mixture(field: Field, features: &mut Option<usize>) -> Result<Vec<Gaussian>> {
    let standard = |features| Gaussian::new(&Point::splat(features, 0.0), &Point::splat(features, 1.0));
    if !field.is_given() {
        return Ok(vec![standard(*features.get_or_insert(1))]);
    }
    let parts = field.list(1..=MAX_PARTS, |part| {
        part.has_only(&["mean", "sd", "weight", "correlation"])?;
        let (mean, sd, correlation) = (part.get("mean"), part.get("sd"), part.get("correlation"));
        let features = *features.get_or_insert(if mean.is_list() || sd.is_list() { 2 } else { 1 });
        let gaussian = Gaussian {
            mean: mean.or(standard(features).mean, |mean| mean.point(features))?,
            sd: sd.or(standard(features).sd, |sd| sd.coordinates(features, MIN_LENGTH..=MAX_COORDINATE))?,
            weight: part.get("weight").or(1.0, |weight| weight.number(0.0..=MAX_COORDINATE))?,
            correlation: correlation.or(0.0, |field| field.number(-MAX_CORRELATION..=MAX_CORRELATION))?,
        };
        if features == 1 && gaussian.correlation != 0.0 {
            return Err(correlation.must_be("0, as there is one feature"));
        }
        if !is_resolved(&gaussian) {
            return Err(sd.must_be("at least 10⁻¹⁵ of its mean, for the points to differ"));
        }
        Ok(gaussian)
    })?;
    if parts.iter().all(|part| part.weight == 0.0) {
        return Err(field.refuse("must have a weight above 0 among its parts"));
    }
    Ok(parts)
}

fn read_table(field: Field) -> Result<Table> {
    field.has_only(&["x", "y", "features", "classes"])?;
    let mut features = None;
    let x = field.get("x").list(1..=MAX_SAMPLE, |x| x.point(*features.get_or_insert(1 + usize::from(x.is_list()))))?;
    let features = features.unwrap_or(MAX_FEATURES);
    let names = |key, length| field.get(key).nullable(|names| names.list(length, |name| name.text(MAX_NAME)));
    let class_names = names("classes", 2..=MAX_CLASSES)?;
    let last_class = class_names.as_ref().map_or(MAX_CLASSES, Vec::len) - 1;
    let y = field.get("y").list(x.len()..=x.len(), |y| Ok(y.whole(0..=last_class)? as f64))?;

    let mut data = Data::checked(Points::of(features, x), &y, None)?;
    let classes = class_names.unwrap_or_else(|| (0..data.classes).map(|class| format!("class {class}")).collect());
    data.classes = classes.len();
    let unnamed: &[&str] = if features == 1 { &["x"] } else { &["x₁", "x₂"] };
    let features =
        names("features", features..=features)?.unwrap_or_else(|| unnamed.iter().map(|&x| x.into()).collect());
    Ok(Table { data, features, classes })
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("features", &self.features)?;
        map.serialize_entry("classes", &self.classes)?;
        map.serialize_entry("x", &self.data.x.iter().collect::<Vec<_>>())?;
        map.serialize_entry("y", &self.data.y)?;
        map.end()
    }
}
