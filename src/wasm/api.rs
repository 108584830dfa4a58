//! `fit`, `evaluate`, `score` and `repeat`, and what worksheets need to know of a scene.

use super::{json, read_scene, to_js};
use engine::data::{Data, Points};
use engine::error::{self, Cause};
use engine::fit::{self, Model};
use engine::input::Field;
use engine::{experiment, methods, outside, report, task};
use js_sys::{Float64Array, Function};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Points as JavaScript passes them: the first coordinates, and in the plane the second ones.
fn points(name: &str, first: Vec<f64>, second: Option<Vec<f64>>) -> error::Result<Points> {
    Points::checked(name, [Some(first), second].into_iter().flatten().collect())
}

/// The points at which to predict.
fn points_at(features: usize, first: Vec<f64>, second: Option<Vec<f64>>) -> error::Result<Points> {
    match points("at", first, second)? {
        at if at.is_empty() => Ok(Points::empty(features)),
        at if at.features() == features => Ok(at),
        _ => Err(Cause::WrongFeatures { expected: features }.of("at")),
    }
}

#[wasm_bindgen]
pub struct CoreModel {
    model: Rc<dyn Model>,
    features: usize,
    pub converged: bool,
    notices: Vec<fit::Notice>,
}

#[wasm_bindgen]
impl CoreModel {
    pub fn fit(
        first: Vec<f64>,
        second: Option<Vec<f64>>,
        y: &[f64],
        weight: Option<Vec<f64>>,
        settings: &JsValue,
    ) -> Result<CoreModel, JsError> {
        let data = Data::checked(points("x", first, second)?, y, weight)?;
        let features = data.features();
        let settings = methods::read(Field::root("The fit", &json::read(settings)?), features, || data.extent())?;
        if settings.method.name == methods::EXTERNAL.name {
            return Err(Cause::External.of("fit").into());
        }
        let fit::Fit { model, converged, notices, .. } = task::finish(fit::fit(Rc::new(data), &settings));
        Ok(CoreModel { model, features, converged, notices })
    }

    #[wasm_bindgen(unchecked_return_type = "Notice[]")]
    pub fn notices(&self) -> Result<JsValue, JsError> {
        to_js(&self.notices)
    }

    /// Each class's outputs.
    pub fn predict(&self, first: Vec<f64>, second: Option<Vec<f64>>) -> Result<Vec<Float64Array>, JsError> {
        let outputs = task::finish(fit::predict(&*self.model, &points_at(self.features, first, second)?));
        Ok(outputs.iter().map(|outputs| outputs[..].into()).collect())
    }
}

#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn evaluate(scene: &JsValue, first: Vec<f64>, second: Option<Vec<f64>>) -> Result<JsValue, JsError> {
    let scene = read_scene(scene)?;
    to_js(&task::finish(report::evaluate(&scene, &points_at(scene.features(), first, second)?)))
}

/// A refusal of ours, or whatever the caller's function threw.
struct Thrown(JsValue);

impl From<error::Error> for Thrown {
    fn from(error: error::Error) -> Self {
        Thrown(JsError::from(error).into())
    }
}

/// `predict` takes the number of classes and each feature's coordinates. It gives a Float64Array, class after class.
#[wasm_bindgen(unchecked_return_type = "Scores")]
pub fn score(scene: &JsValue, predict: &Function) -> Result<JsValue, JsValue> {
    let scene = read_scene(scene).map_err(JsError::from)?;
    let ask = |at: &Points| {
        let column = |axis: usize| at.columns.get(axis).map(|column| Float64Array::from(&column[..]));
        let outputs = predict.call3(&JsValue::UNDEFINED, &scene.classes().into(), &column(0).into(), &column(1).into());
        Ok(outputs.map_err(Thrown)?.unchecked_into::<Float64Array>().to_vec())
    };
    Ok(to_js(&outside::score(&scene, ask).map_err(|Thrown(thrown)| thrown)?)?)
}

/// The scene with its defaults filled in. Nothing is fitted.
#[wasm_bindgen(unchecked_return_type = "FullScene")]
pub fn complete(scene: &JsValue) -> Result<JsValue, JsError> {
    to_js(&read_scene(scene)?.full())
}

#[wasm_bindgen(unchecked_return_type = "Runs")]
pub fn repeat(scene: &JsValue, count: &JsValue) -> Result<JsValue, JsError> {
    let scene = read_scene(scene)?;
    let count = Field::root("The count", &json::read(count)?).whole(1..=experiment::MAX_REPEATS)?;
    to_js(&task::finish(experiment::repeat(&scene, count))?)
}
