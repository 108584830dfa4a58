//! The scoreboard: for each model, the numbers that answer the figure's question.

use super::Lab;
use super::knob::Knob;
use crate::plot;
use crate::results::{Decided, Scores};
use crate::words;
use engine::experiment::{self, squared};
use engine::fit::{Concern, Notice};
use engine::format;
use engine::scene::Sketch;
use engine::score::Score;
use serde::Serialize;
use tsify::Tsify;

/// An output this large in size, at a point that the fit never saw, outweighs many ordinary mistakes.
const WILD_OUTPUT: f64 = 3.0;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Column {
    Distance,
    Errors,
    Brier,
    LogLoss,
    Risk,
    Auc,
    TrueEce,
    TestEce,
    HeldOutEce,
}

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct FitRow {
    pub title: String,
    style: usize,
    #[tsify(type = "number[]")]
    dash: &'static [f64],
    /// One for each column.
    pub scores: Vec<String>,
    /// The first column's score for each class, if there are more than two and the fit is selected.
    pub class_scores: Vec<String>,
    /// The first column's score, which sets the length of the row's bar.
    size: f64,
    has_infinite_loss: bool,
    /// Its curve or its map, in words.
    pub description: String,
    pub current: bool,
    /// How far it has come, while it is not current.
    pub status: String,
    converged: bool,
    passes: f64,
    pub notices: Vec<Notice>,
    /// These two are for the selected fit only.
    formula: String,
    knobs: Vec<Knob>,
}

impl Lab {
    pub(super) fn columns(&self) -> &'static [Column] {
        match self.results.world() {
            _ if self.scene.view.is_deciding() => &[Column::Risk, Column::Auc],
            Some(_) if self.scene.view.is_calibrating() => &[Column::TrueEce, Column::TestEce],
            None if self.scene.view.is_calibrating() => &[Column::HeldOutEce, Column::Brier],
            Some(_) => &[Column::Distance, Column::Errors],
            None => &[Column::Brier, Column::LogLoss, Column::Errors],
        }
    }

    /// A row's cells while it has no scores.
    fn blank(&self) -> Vec<String> {
        vec![words::WITHHELD.into(); if self.results.withholds_answers() { self.columns().len() } else { 0 }]
    }

    pub(super) fn exact_scores(&self) -> Option<Vec<String>> {
        let scores = self.results.truth().and_then(|truth| match self.scene.view.is_deciding() {
            true => Some(self.risk_and_auc(truth.decided.as_ref()?)),
            false if self.scene.view.is_calibrating() => Some(vec!["0".into(), format::score(truth.test_ece?)]),
            false => Some(vec!["0".into(), format::percent(truth.floor.bayes_error)]),
        });
        self.results.world().map(|_| scores.unwrap_or_else(|| self.blank()))
    }

    pub(super) fn sketch_scores(&self) -> Option<Vec<String>> {
        self.results
            .world()
            .and(Sketch::of(&self.scene))
            .filter(|_| !self.scene.view.is_deciding() && !self.scene.view.is_calibrating())?;
        let own = |score: &Score| scores(score.distance[self.scene.view.class], score);
        Some(self.results.sketch_score().map_or_else(|| self.blank(), own))
    }

    fn risk_and_auc(&self, decided: &Decided) -> Vec<String> {
        let auc = decided.roc(self.scene.view.class).map_or(words::NO_SCORE.into(), |roc| format::score(roc.auc));
        vec![format::score(decided.risk), auc]
    }

    pub(super) fn fit_row(&self, fit: usize) -> FitRow {
        let settings = &self.scene.fits[fit].settings;
        let class = self.scene.view.class;
        let style = self.results.style(fit);
        let (converged, passes) = self.results.progress(fit);
        let current = self.results.is_current(fit);
        let title = self.results.title(fit);
        let mut row =
            FitRow { title, style, dash: plot::DASHES[style], current, converged, passes, ..FitRow::default() };
        row.scores = self.blank();
        if !current {
            let is_stale = self.results.is_stale(fit) && self.results.outcome(fit).is_some();
            row.status = if is_stale { words::STALE.into() } else { words::status(self.results.unfinished_run(fit)) };
        }
        let own = &self.scene.fits[fit];
        if own.visible && self.scene.view.experiment_on_show().is_some_and(|name| !experiment::takes_part(own, name)) {
            row.notices.push(Notice::new(Concern::Unsupported, words::NOT_REFITTED));
        }
        if let Some(why) = self.results.absence(fit) {
            row.notices.insert(0, why);
            row.scores = vec![words::NO_SCORE.into(); self.columns().len()];
        }
        let is_selected = self.scene.view.selected == Some(fit);
        if is_selected {
            row.knobs = Knob::all(settings, &self.scene);
        }
        let Some(outcome) = self.results.outcome(fit) else { return row };
        row.notices.extend_from_slice(&outcome.fit.notices);
        row.description = self.describe(&*outcome.fit.model, &outcome.trace);
        if is_selected {
            row.formula = outcome.fit.model.formula(class);
        }
        if self.scene.view.is_deciding() {
            row.scores = outcome.decided.as_ref().map_or(Vec::new(), |decided| self.risk_and_auc(decided));
            if self.scene.features() == 1 && !outcome.trace.sums_to_one() {
                row.notices.push(Notice::new(Concern::NotNormalised, words::decide::NOT_NORMALISED));
            }
            return row;
        }
        if self.scene.view.is_calibrating() {
            let Some(diagram) = &outcome.diagram else { return row };
            let mut scores = [diagram.unseen.bins.ece(), diagram.unseen.brier];
            if let Some(exact) = &diagram.exact {
                scores = [exact.curve.ece(), exact.test.ece()];
                row.description += &words::charts::split(exact.split().map(squared));
            }
            return FitRow { size: scores[0], scores: scores.map(format::score).into(), ..row };
        }
        // Two classes mostly share one score. With more, the class on show would pass for the whole fit.
        let is_pair = self.scene.classes() == 2;
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / values.len() as f64;
        let by_class: &[f64] = match &outcome.scores {
            Scores::Exact(score) => {
                let squares = score.distance.iter().map(|distance| distance * distance).collect();
                row.size = if is_pair { score.distance[class] } else { mean(squares).sqrt() };
                row.scores = scores(row.size, score);
                &score.distance
            }
            Scores::HeldOut(held_out) => {
                let losses = &held_out.losses;
                row.size = if is_pair { losses.brier[class] } else { mean(losses.brier.clone()) };
                row.scores =
                    vec![format::score(row.size), format::score(losses.log_loss), format::percent(losses.error_rate)];
                row.has_infinite_loss = losses.log_loss.is_infinite();
                if losses.wildest.abs() > WILD_OUTPUT {
                    row.notices.push(Notice::new(Concern::HeldOutBlowUp, words::held_out_blow_up(losses.wildest)));
                }
                &losses.brier
            }
            Scores::Pending => &[],
        };
        if is_selected && !is_pair {
            row.class_scores = by_class.iter().map(|&score| format::score(score)).collect();
        }
        row
    }
}

fn scores(distance: f64, score: &Score) -> Vec<String> {
    vec![format::score(distance), format::percent(score.error_rate)]
}
