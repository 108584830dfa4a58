//! The results on screen, in the form that `evaluate` gives them.

use super::{Outcome, Results, Scores};
use engine::data::Points;
use engine::fit::Fit;
use engine::report::{FitReport, Report, SampleReport, TruthReport};
use engine::task;

impl Results {
    /// For each fit, the indices of the points at which it has nothing of its own to say, and whether it is unique.
    pub fn gaps_and_uniqueness(&self, at: &Points) -> (Vec<Vec<usize>>, Vec<bool>) {
        let gaps = |fit: &Fit| (0..at.len()).filter(|&i| !fit.model.covers(at.get(i))).collect();
        let both = |outcome: &Outcome| (gaps(&outcome.fit), outcome.fit.is_unique);
        self.fits.iter().map(|live| live.outcome().map(both).unwrap_or_default()).unzip()
    }

    /// `evaluate`'s result for what is on screen, withheld answers too, once every fit has an outcome.
    pub fn report(&self, at: &Points) -> Option<Report> {
        let scene = &self.inputs.scene;
        let truth = self.world().zip(self.truth.value());
        let quality = self.inputs.quality();
        let truth =
            truth.map(|(world, truth)| task::finish(TruthReport::new(scene, world, truth.floor.clone(), at, quality)));
        let mut report = Report {
            data: SampleReport::new(self.sample()),
            truth,
            fits: Vec::new(),
            sketch: self.sketch.value().cloned(),
        };
        for (fit, live) in self.fits.iter().enumerate() {
            if let Some(why) = self.absence(fit) {
                report.fits.push(FitReport::absent(scene, why));
                continue;
            }
            let outcome = live.outcome()?;
            let score = if let Scores::Exact(score) = &outcome.scores { Some(score.clone()) } else { None };
            report.fits.push(task::finish(FitReport::new(scene, &outcome.fit, score, at, quality)));
        }
        Some(report)
    }
}
