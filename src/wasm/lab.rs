//! A [`Lab`] for the element to drive. An edit is part of a gesture until `commit`.

use super::canvas::Canvas;
use super::{read_scene, to_js};
use crate::interaction::Lab;
use crate::plot::{Mark, Picture, Theme};
use crate::words;
use engine::data::Points;
use engine::fit::{Concern, Notice};
use serde_wasm_bindgen::from_value;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct CoreLab(Lab);

/// A canvas, with the font and the colours to paint on it.
#[wasm_bindgen]
pub struct Easel(Canvas, Theme);

#[wasm_bindgen]
impl Easel {
    #[wasm_bindgen(constructor)]
    pub fn new(
        canvas: HtmlCanvasElement,
        scratch: HtmlCanvasElement,
        font: String,
        colors: &[u8],
    ) -> Result<Easel, JsError> {
        let canvas =
            Canvas::new(canvas, scratch, font).ok_or_else(|| JsError::new("The browser gave no canvas to draw on."))?;
        Ok(Easel(canvas, Theme::new(colors)))
    }
}

#[wasm_bindgen]
impl CoreLab {
    #[wasm_bindgen(constructor)]
    pub fn new(scene: &JsValue) -> Result<CoreLab, JsError> {
        Ok(CoreLab(Lab::new(read_scene(scene)?)))
    }

    pub fn apply(&mut self, #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue) -> Result<(), JsError> {
        Ok(self.0.apply(from_value(action)?)?)
    }

    /// Why that action would be refused whatever its numbers, if it would.
    pub fn obstacle(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
    ) -> Result<Option<String>, JsError> {
        Ok(self.0.obstacle(&from_value(action)?).map(|obstacle| obstacle.to_string()))
    }

    #[wasm_bindgen(unchecked_return_type = "HandleFields | null")]
    pub fn fields(&self, #[wasm_bindgen(unchecked_param_type = "Handle")] handle: JsValue) -> Result<JsValue, JsError> {
        to_js(&self.0.fields(from_value(handle)?))
    }

    pub fn replace(&mut self, scene: &JsValue) -> Result<(), JsError> {
        self.0.edit(read_scene(scene)?);
        Ok(())
    }

    pub fn adopt(&mut self, scene: &JsValue) -> Result<(), JsError> {
        self.0.adopt(read_scene(scene)?);
        Ok(())
    }

    pub fn commit(&mut self) {
        self.0.commit();
    }

    pub fn press(&mut self, x: f64, y: f64) {
        self.0.press([x, y]);
    }

    #[wasm_bindgen(js_name = pointAt)]
    pub fn point_at(&mut self, x: f64, y: f64) {
        self.0.point_at([x, y]);
    }

    pub fn release(&mut self) {
        self.0.release();
    }

    pub fn click(&mut self) {
        self.0.click();
    }

    pub fn leave(&mut self) {
        self.0.leave();
    }

    pub fn highlight(&mut self, fit: Option<usize>) {
        self.0.highlighted = fit;
    }

    pub fn nudge(&mut self, handle: usize, right: i32, up: i32) {
        self.0.nudge(handle, [right, up]);
    }

    pub fn resize(&mut self, width: f64, height: f64) {
        self.0.size = [width, height];
    }

    /// Returns whether there is more to do.
    pub fn advance(&mut self, milliseconds: u32) -> bool {
        self.0.advance(Duration::from_millis(milliseconds.into()))
    }

    /// A call for the page to make on behalf of an external fit. Each is given once.
    #[wasm_bindgen(js_name = nextRequest, unchecked_return_type = "Request | undefined")]
    pub fn next_request(&self) -> Result<JsValue, JsError> {
        self.0.results().next_request().map_or(Ok(JsValue::UNDEFINED), |pending| to_js(&pending.request))
    }

    /// Class 0's outputs at the request's points, then class 1's, and so on.
    pub fn answer(&mut self, id: u32, outputs: &[f64]) {
        self.0.results_mut().reply(id, Ok(outputs));
    }

    /// With what the provider threw, or with nothing if there is no provider.
    pub fn fail(&mut self, id: u32, message: Option<String>) {
        let why = match message {
            Some(message) => Notice::new(Concern::ProviderFailed, words::provider_failed(&message)),
            None => Notice::new(Concern::NoProvider, engine::words::NO_PROVIDER),
        };
        self.0.results_mut().reply(id, Err(&why));
    }

    pub fn provided(&mut self, name: &str) {
        self.0.results_mut().provided(name);
    }

    /// The milliseconds of the last `advance` that went to sampling and fitting.
    #[wasm_bindgen(getter, js_name = fittingTime)]
    pub fn fitting_time(&self) -> f64 {
        self.0.results().fitting_time.as_secs_f64() * 1000.0
    }

    /// `with_cues` adds the hints and whatever follows the pointer.
    pub fn paint(&self, easel: &mut Easel, with_cues: bool) {
        let marks = self.draw(easel, with_cues);
        easel.0.paint(marks, self.0.size, easel.1.paper, self.0.is_pressed());
    }

    #[wasm_bindgen(unchecked_return_type = "Mark[]")]
    pub fn marks(&self, easel: &Easel) -> Result<JsValue, JsError> {
        to_js(&self.draw(easel, false))
    }

    #[wasm_bindgen(unchecked_return_type = "Readout")]
    pub fn readout(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.readout())
    }

    #[wasm_bindgen(unchecked_return_type = "FullScene")]
    pub fn scene(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.scene().full())
    }

    /// Points across the axes, the report with its outputs there, and for each fit the points where its curve has a gap
    /// and whether it is unique.
    #[wasm_bindgen(unchecked_return_type = "[number[] | [number, number][], Report | null, [number[][], boolean[]]]")]
    pub fn report(&self) -> Result<JsValue, JsError> {
        let axes = &self.0.scene().view.axes;
        let at = Points::grid(axes, if axes.len() == 1 { 901 } else { 61 });
        to_js(&(&at, self.0.results().report(&at), self.0.results().gaps_and_uniqueness(&at)))
    }

    fn draw(&self, Easel(canvas, theme): &Easel, with_cues: bool) -> Vec<Mark> {
        let mut picture = Picture { theme, measure: &|text, font| canvas.measure(text, font), marks: Vec::new() };
        self.0.draw(&mut picture, with_cues);
        picture.marks
    }
}

/// A seed that is short enough to read out in class.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> u32 {
    getrandom::u32().unwrap_or_default() % 100_000
}
