//! Where a scene's points come from: class densities, an implicit pair, or the user's own table.

use super::{LECTURE_AXIS, MAX_SAMPLE, read_name};
use crate::data::{Axis, Data, Extent, MAX_CLASSES, MAX_COORDINATE, MAX_FEATURES, MIN_LENGTH, Point, Points};
use crate::error::{Accepted, Cause, Result};
use crate::input::Field;
use crate::words;
use crate::world::{Activation, Class, Gaussian, ImplicitPair, World};
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

pub const MAX_COMPONENTS: usize = 16;
pub const MAX_CORRELATION: f64 = 0.999_999;
pub const MAX_NAME: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    Classes(Vec<Class>),
    Pair(ImplicitPair),
    /// Shared, so that each step of undo does not hold a copy.
    Table(Rc<Table>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub data: Data,
    pub features: Vec<String>,
    pub classes: Vec<String>,
}

/// The user's own points. `y` indexes `classes`.
#[derive(Serialize, Tsify)]
pub struct SceneData<'a> {
    features: &'a [String],
    classes: &'a [String],
    #[tsify(type = "Point[]")]
    x: &'a Points,
    y: &'a [u8],
}

impl Table {
    pub(super) fn saved(&self) -> SceneData<'_> {
        SceneData { features: &self.features, classes: &self.classes, x: &self.data.x, y: &self.data.y }
    }
}

/// No coordinate is NaN. With this, `Rc` takes a table to equal itself without reading it.
impl Eq for Table {}

impl Source {
    pub fn lecture() -> Self {
        Source::Classes([0.0, 2.0].map(|mean| Class::new(0.5, vec![Gaussian::new(&[mean], &[1.0])])).into())
    }

    pub(super) fn read(scene: Field) -> Result<Self> {
        let classes = scene.get("classes");
        let pair = scene.get("pair");
        let table = scene.get("data");
        let source = match (classes.is_given(), pair.is_given(), table.is_given()) {
            (false, false, false) => Source::lecture(),
            (true, false, false) => Source::Classes(read_classes(classes)?),
            (false, true, false) => Source::Pair(read_pair(pair)?),
            (false, false, true) => Source::Table(Rc::new(read_table(table)?)),
            _ => return Err(scene.refuse(Cause::SeveralSources)),
        };
        source.check()?;
        Ok(source)
    }

    pub fn features(&self) -> usize {
        match self {
            Source::Classes(classes) => classes[0].density[0].features(),
            Source::Pair(pair) => pair.features(),
            Source::Table(table) => table.data.features(),
        }
    }

    pub fn classes(&self) -> usize {
        match self {
            Source::Classes(classes) => classes.len(),
            Source::Pair(pair) => pair.activations.len(),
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

    /// The same class densities under other priors.
    pub fn world_with(&self, priors: &[f64]) -> Option<World> {
        let densities = match self {
            // A class whose prior is 0 has lost its weights in the world.
            Source::Classes(classes) => classes.iter().map(|class| class.density.clone()).collect(),
            _ => self.world()?.classes,
        };
        let classes: Vec<_> =
            priors.iter().zip(densities).map(|(&prior, density)| Class::new(prior, density)).collect();
        Some(World::new(&classes))
    }

    /// Whether both give the same points, whatever their names.
    pub fn has_points_of(&self, other: &Source) -> bool {
        match (self, other) {
            (Source::Table(own), Source::Table(other)) => own == other || own.data == other.data,
            _ => self.world() == other.world(),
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
        if self.has_points_of(&Source::lecture()) {
            return vec![LECTURE_AXIS];
        }
        self.extent().spans.iter().map(|span| span.axis).collect()
    }

    /// The components that the user shapes: each class's, or an implicit pair's centered ones.
    pub fn mixtures(&self) -> Vec<&[Gaussian]> {
        match self {
            Source::Classes(classes) => classes.iter().map(|class| &class.density[..]).collect(),
            Source::Pair(pair) => vec![&pair.centered],
            Source::Table(_) => Vec::new(),
        }
    }

    pub fn components_mut(&mut self, class: usize) -> Option<&mut Vec<Gaussian>> {
        match self {
            Source::Classes(classes) => Some(&mut classes.get_mut(class)?.density),
            Source::Pair(pair) => Some(&mut pair.centered),
            Source::Table(_) => None,
        }
    }

    /// What must hold among the numbers, whether they were read or edited.
    pub fn check(&self) -> Result<()> {
        match self {
            Source::Classes(classes) => {
                for (k, class) in classes.iter().enumerate() {
                    check_mixture(&class.density, &format!("classes[{k}].density"))?;
                }
                if classes.iter().all(|class| class.prior == 0.0) {
                    return Err(Cause::NoPrior.of("classes"));
                }
            }
            Source::Pair(pair) => {
                check_mixture(&pair.centered, "pair.centered")?;
                let weighted = pair.centered.iter().cycle().map(|component| component.weight > 0.0);
                if pair
                    .world()
                    .components()
                    .zip(weighted)
                    .any(|(component, weighted)| weighted && component.weight < 1e-300)
                {
                    return Err(Cause::Underflow.of("pair"));
                }
            }
            Source::Table(_) => {}
        }
        Ok(())
    }

    /// A class's name, unless it only has its number.
    pub fn given_name(&self, class: usize) -> Option<String> {
        let name = match self {
            Source::Classes(classes) => classes[class].name.as_ref(),
            Source::Pair(pair) => pair.names.as_ref().map(|names| &names[class]),
            Source::Table(table) => Some(&table.classes[class]),
        };
        name.filter(|&name| *name != words::class_name(class)).cloned()
    }

    pub fn class_name(&self, class: usize) -> String {
        self.given_name(class).unwrap_or_else(|| words::class_name(class))
    }

    pub fn feature_name(&self, axis: usize) -> &str {
        if let Source::Table(table) = self { &table.features[axis] } else { words::feature_name(axis, self.features()) }
    }
}

fn check_mixture(components: &[Gaussian], field: &str) -> Result<()> {
    for (i, component) in components.iter().enumerate() {
        if component.mean.iter().chain(component.sd.iter()).any(|x| x.abs() > MAX_COORDINATE) {
            return Err(Cause::OutOfRange.of(format!("{field}[{i}]")));
        }
        if component.mean.iter().zip(component.sd.iter()).any(|(mean, sd)| *sd < mean.abs() / MAX_COORDINATE) {
            return Err(Cause::Unresolved.of(format!("{field}[{i}].sd")));
        }
    }
    if components.iter().all(|component| component.weight == 0.0) {
        Err(Cause::WeightlessMixture.of(field))
    } else {
        Ok(())
    }
}

fn read_classes(field: Field) -> Result<Vec<Class>> {
    let mut features = None;
    field.list(2..=MAX_CLASSES, |class| {
        class.has_only(&["name", "prior", "density"])?;
        let prior = class.get("prior").or(0.5, |prior| prior.number(0.0..=MAX_COORDINATE))?;
        Ok(Class {
            name: read_name(class.get("name"))?,
            prior,
            density: read_mixture(class.get("density"), &mut features)?,
        })
    })
}

fn read_pair(field: Field) -> Result<ImplicitPair> {
    field.has_only(&["centered", "w", "w0", "classes"])?;
    let centered = read_mixture(field.get("centered"), &mut None)?;
    let features = centered[0].features();
    let (w, w0) = (field.get("w"), field.get("w0"));
    let read_w0 = |w0: Field| w0.number(-MAX_COORDINATE..=MAX_COORDINATE);
    // In the plane one w is itself a list.
    let mut pair = if (if features == 1 { w } else { w.first() }).is_list() {
        let each_w = w.list(2..=MAX_CLASSES, |w| w.point(features))?;
        let count = each_w.len();
        let each_w0 = w0.or(vec![0.0; count], |w0| w0.list(count..=count, read_w0))?;
        let activations = each_w.into_iter().zip(each_w0).map(|(w, w0)| Activation { w, w0 }).collect();
        ImplicitPair { centered, activations, names: None }
    } else {
        let w = w.or(Point::splat(features, 2.0), |w| w.point(features))?;
        ImplicitPair::of_sigmoid(centered, Activation { w, w0: w0.or(0.0, read_w0)? })
    };
    let count = pair.activations.len();
    pair.names = field.get("classes").nullable(|names| names.list(count..=count, |name| name.text(MAX_NAME)))?;
    Ok(pair)
}

/// The first mean read sets the number of `features`.
fn read_mixture(field: Field, features: &mut Option<usize>) -> Result<Vec<Gaussian>> {
    let standard = |features| Gaussian::new(&Point::splat(features, 0.0), &Point::splat(features, 1.0));
    if !field.is_given() {
        return Ok(vec![standard(*features.get_or_insert(1))]);
    }
    field.list(1..=MAX_COMPONENTS, |component| {
        component.has_only(&["mean", "sd", "weight", "correlation"])?;
        let mean = component.get("mean");
        let sd = component.get("sd");
        let correlation = component.get("correlation");
        let features = *features.get_or_insert(if mean.is_list() || sd.is_list() { 2 } else { 1 });
        let gaussian = Gaussian {
            mean: mean.or(standard(features).mean, |mean| mean.point(features))?,
            sd: sd.or(standard(features).sd, |sd| sd.coordinates(features, MIN_LENGTH..=MAX_COORDINATE))?,
            weight: component.get("weight").or(1.0, |weight| weight.number(0.0..=MAX_COORDINATE))?,
            correlation: correlation.or(0.0, |field| field.number(-MAX_CORRELATION..=MAX_CORRELATION))?,
        };
        if features == 1 && gaussian.correlation != 0.0 {
            return Err(correlation.must_be(Accepted::NoCorrelation));
        }
        Ok(gaussian)
    })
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
    let classes = class_names.unwrap_or_else(|| (0..data.classes).map(words::class_name).collect());
    data.classes = classes.len();
    let unnamed = || (0..features).map(|axis| words::feature_name(axis, features).into()).collect();
    let features = names("features", features..=features)?.unwrap_or_else(unnamed);
    Ok(Table { data, features, classes })
}
