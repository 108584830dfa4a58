//! The experiment on show. Calibrate's diagrams count as one, though they come from the scene's own fits.

use super::{Outcome, Results};
use engine::experiment::{self, Finding, Findings, Hindrance, Series};
use engine::scene::Experiment;

impl Results {
    /// The scene's experiment, if it can be run and shown.
    pub fn chosen_experiment(&self) -> Option<Experiment> {
        self.inputs.scene.view.experiment_on_show().filter(|_| self.hindrance().is_none())
    }

    pub fn hindrance(&self) -> Option<Hindrance> {
        match experiment::hindrance(self.inputs.scene.view.experiment_on_show()?, &self.inputs.scene) {
            None | Some(Hindrance::NeedsFit) if self.withholds_answers() => Some(Hindrance::Hidden),
            hindrance => hindrance,
        }
    }

    /// What the experiment on show has found so far.
    pub fn findings(&self) -> Option<&Findings> {
        self.reliability.as_ref().or(self.experiment.findings())
    }

    pub(super) fn follow_experiment(&mut self) {
        // Without an experiment to run, the runner and its findings are dropped.
        let mut runner = std::mem::take(&mut self.experiment);
        if let Some(experiment) = self.chosen_experiment().filter(|&name| name != Experiment::Reliability) {
            runner.follow(experiment, &self.inputs.scene, &|fit| (self.title(fit), self.style(fit)));
            self.experiment = runner;
        }
        self.gather_reliability();
    }

    /// Makes findings of the fits' diagrams. It is called whenever a fit may have a new outcome.
    pub(super) fn gather_reliability(&mut self) {
        let row = |(fit, outcome): (usize, &Outcome)| {
            let blank = Finding::new(&self.title(fit), self.style(fit));
            Some(outcome.diagram.as_ref()?.row(blank, self.inputs.scene.is_infinite()))
        };
        let is_on_show = self.chosen_experiment() == Some(Experiment::Reliability);
        let rows: Vec<_> = self.drawn().filter(|_| is_on_show).filter_map(row).collect();
        let progress = (0..self.fits.len()).filter(|&fit| self.is_current(fit)).count() as f64 / self.fits.len() as f64;
        let findings = Findings { name: Experiment::Reliability, progress, refits: 0, rows, guide: Series::default() };
        self.reliability = (!findings.rows.is_empty()).then_some(findings);
    }
}
