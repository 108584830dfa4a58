//! `fit` and `evaluate`.

use super::{json, to_js};
use crate::data::{Data, Points};
use crate::fit::{self, METHODS, Model, Settings};
use crate::input::{self, Error, Field};
use crate::scene::Scene;
use crate::{report, task};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Points as JavaScript passes them: the first coordinates, and in the plane the second ones.
fn points(name: &str, first: Vec<f64>, second: Option<Vec<f64>>) -> input::Result<Points> {
    Points::checked(name, [Some(first), second].into_iter().flatten().collect())
}

/// The points at which to predict.
pub(super) fn points_at(features: usize, first: Vec<f64>, second: Option<Vec<f64>>) -> input::Result<Points> {
    match points("at", first, second)? {
        at if at.is_empty() => Ok(Points::empty(features)),
        at if at.features() == features => Ok(at),
        _ if features == 1 => Err(Error("at must hold numbers, as there is one feature, not pairs.".into())),
        _ => Err(Error("at must hold pairs [x1, x2], as there are two features, not numbers.".into())),
    }
}

#[wasm_bindgen]
extern "C" {
    /// Reads numbers where they lie. To return them would take a new `ArrayBuffer`, which costs microseconds.
    pub type Sink;

    #[wasm_bindgen(method)]
    fn take(this: &Sink, values: &[f64]);
}

#[wasm_bindgen]
pub struct CoreModel {
    model: Rc<dyn Model>,
    method: usize,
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
        let settings = Settings::read(Field::root("The fit", &json::read(settings)?), features, || data.extent())?;
        let fit::Fit { model, converged, notices } = task::finish(fit::fit(Rc::new(data), &settings));
        let method = METHODS.iter().position(|method| method.name == settings.method.name).unwrap_or_default();
        Ok(CoreModel { model, method, features, converged, notices })
    }

    #[wasm_bindgen(unchecked_return_type = "Notice[]")]
    pub fn notices(&self) -> Result<JsValue, JsError> {
        to_js(&self.notices)
    }

    /// Lends `sink` the outputs of class 0, then those of class 1, and so on.
    pub fn predict(
        &self,
        first: Vec<f64>,
        second: Option<Vec<f64>>,
        #[wasm_bindgen(unchecked_param_type = "{ take(outputs: Float64Array): void }")] sink: &Sink,
    ) -> Result<(), JsError> {
        let outputs = task::finish(fit::predict(&*self.model, &points_at(self.features, first, second)?));
        outputs.iter().for_each(|outputs| sink.take(outputs));
        Ok(())
    }

    /// Gives up the model for bytes that `thaw` reads.
    pub fn freeze(self) -> Vec<u8> {
        let mut bytes = self.model.freeze();
        bytes.extend([self.method as u8, self.features as u8]);
        bytes
    }

    pub fn thaw(bytes: &[u8]) -> Option<CoreModel> {
        let (model, [method, features]) =
            bytes.split_last_chunk().map(|(model, tail)| (model, tail.map(usize::from)))?;
        Some(CoreModel {
            model: (METHODS[method].thaw)(model)?,
            method,
            features,
            converged: true,
            notices: Vec::new(),
        })
    }
}

#[wasm_bindgen(unchecked_return_type = "Report")]
pub fn evaluate(scene: &JsValue, first: Vec<f64>, second: Option<Vec<f64>>) -> Result<JsValue, JsError> {
    let scene = Scene::read(&json::read(scene)?)?;
    to_js(&task::finish(report::evaluate(&scene, &points_at(scene.features(), first, second)?)))
}
