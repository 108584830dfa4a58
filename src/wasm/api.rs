//! `fit`, `evaluate` and `repeat`, and what worksheets need to know of a scene.

use super::{json, read_scene, to_js};
use engine::data::{Data, Points};
use engine::error::{self, Cause};
use engine::fit::{self, Model};
use engine::input::Field;
use engine::{experiment, methods, report, task};
use js_sys::Float64Array;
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
