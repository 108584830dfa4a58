//! Acts on a lab as the element does, without a browser.

use engine::scene::Scene;
use posterior_lab::interaction::{Lab, presets};
use posterior_lab::plot::{self, Mark, Picture, Theme, Xy};
use posterior_lab::refusal::Refusal;
use serde_json::{Value, json};
use std::time::Duration;

pub struct Driver(pub Lab);

impl Driver {
    pub fn open(scene: Value) -> Self {
        let mut driver = Driver(Lab::new(crate::common::scene(scene)));
        driver.settle();
        driver
    }

    pub fn at_preset(name: &str) -> Self {
        let mut driver = Driver::open(json!({}));
        let preset = presets::all().iter().position(|preset| preset.name == name).unwrap();
        driver.act(json!({"openPreset": {"preset": preset}})).unwrap();
        driver.settle();
        driver
    }

    pub fn settle(&mut self) {
        while self.0.advance(Duration::from_secs(1)) {}
    }

    pub fn json(&self) -> Value {
        serde_json::to_value(self.0.scene().full()).unwrap()
    }

    /// Changes the scene as a control does. A refused change does nothing.
    pub fn change(&mut self, edit: impl FnOnce(&mut Value)) {
        let mut json = self.json();
        edit(&mut json);
        if let Ok(scene) = Scene::read(&json.into()) {
            self.0.edit(scene);
            self.0.commit();
        }
    }

    /// An action as the element sends it, as one step of undo.
    pub fn act(&mut self, action: Value) -> Result<(), Refusal> {
        self.0.apply(serde_json::from_value(action).unwrap())?;
        self.0.commit();
        Ok(())
    }

    pub fn handle(&self, name: &str) -> Xy {
        self.0.readout().handles.iter().find(|handle| handle.name == name).unwrap_or_else(|| panic!("no {name}")).at
    }

    /// The pixel at those shares of the plot's width and height.
    pub fn in_plot(&self, across: f64, down: f64) -> Xy {
        let plot = self.0.layout().plot().unwrap();
        [plot.left + across * plot.width(), plot.top + down * plot.height()]
    }

    pub fn click(&mut self, at: Xy) {
        self.0.press(at);
        self.0.release();
        self.0.click();
        self.settle();
    }

    /// With a frame of work at each step on the way.
    pub fn drag(&mut self, from: Xy, to: Xy) {
        self.0.press(from);
        for step in 1..=4 {
            self.0.point_at([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / 4.0));
            self.0.advance(Duration::from_millis(5));
        }
        self.0.release();
        self.settle();
    }

    pub fn marks(&self) -> Vec<Mark> {
        let measure = |text: &str, font: plot::Font| 0.55 * font.size * text.chars().count() as f64;
        let mut picture = Picture { theme: &Theme::new(&[]), measure: &measure, marks: Vec::new() };
        self.0.draw(&mut picture, true);
        picture.marks
    }

    pub fn texts(&self) -> Vec<String> {
        self.marks()
            .into_iter()
            .filter_map(|mark| if let Mark::Text { text, .. } = mark { Some(text) } else { None })
            .collect()
    }

    /// What is on screen must be what the scene alone gives, whatever led to it.
    #[track_caller]
    pub fn assert_is_pure(&self) {
        let at = engine::data::Points::empty(self.0.scene().features());
        let on_screen = serde_json::to_value(self.0.results().report(&at)).unwrap();
        let afresh = serde_json::to_value(crate::common::evaluate(self.json())).unwrap();
        for part in ["data", "truth", "fits", "sketch"] {
            assert_eq!(on_screen[part], afresh[part], "{part} of {}", self.json());
        }
    }
}
