//! Platt's calibration (1999): a sigmoid of the score, fitted to scores that each point got while it was held out.

use super::machine::Trainer;
use super::pairs::OneAgainstOne;
use crate::data::{Data, Point, Points};
use crate::fit::{self, Concern, Notice, Settings};
use crate::methods::logistic;
use crate::numeric::vector;
use crate::task;
use std::rc::Rc;

const FOLDS: usize = 5;
/// A fold's machine only has to give scores that a sigmoid of two numbers is fitted to.
const FOLD_TOLERANCE: f64 = 2e-3;

pub struct Sigmoid {
    pub intercept: f64,
    pub slope: f64,
}

impl Sigmoid {
    /// 1 / (1 + exp(−(intercept + slope × score))), and never quite 0, so that several can be scaled to sum to one.
    pub fn at(&self, scores: &[f64]) -> Vec<f64> {
        let mut odds: Vec<_> = scores.iter().map(|score| -(self.intercept + self.slope * score)).collect();
        vector::exp(&mut odds);
        odds.iter().map(|odds| 1.0 / (1.0 + odds.clamp(0.0, 1e300))).collect()
    }
}

/// The data that one class's sigmoid is fitted to. Each score stands twice: with a weight outside the class, and in it.
struct Scores {
    class: u8,
    /// The weight of all points outside the class, and of all in it.
    totals: [f64; 2],
    data: Data,
}

/// A sigmoid for each of the machines' scores.
pub async fn calibrate(trainer: &mut Trainer, machines: &OneAgainstOne, data: &Data) -> (Vec<Sigmoid>, Option<Notice>) {
    let blank = || machines.scored().iter().map(|&class| Scores::new(data, class)).collect::<Vec<_>>();
    let mut held_out = blank();
    // The folds of infinite data are all alike.
    for fold in 0..if data.infinite { 1 } else { FOLDS } {
        let [kept, held] = split(data, fold).await;
        let machines = OneAgainstOne::train(trainer, &kept, &machines.classes, FOLD_TOLERANCE).await;
        add_scores(&mut held_out, &machines, &held).await;
    }

    let mut sigmoids = Vec::new();
    let mut message = None;
    for (i, scores) in held_out.into_iter().enumerate() {
        let flat = scores.flat();
        let fewest = scores.totals[0].min(scores.totals[1]);
        let mut sigmoid = scores.fit().await;
        // Holding a point out tilts a small sample against it, which can turn the sigmoid round.
        if sigmoid.slope <= 0.0 && fewest < (2 * FOLDS) as f64 {
            let mut training = blank();
            add_scores(&mut training, machines, data).await;
            sigmoid = training.swap_remove(i).fit().await;
            message = Some(
                "There are too few points to hold any out, so the probabilities come from the training points \
                 and may be too bold. Add more points.",
            );
        } else if sigmoid.slope <= 0.0 {
            message = Some(
                "On held-out points the score did not tell a class from the rest, so its probability is flat. \
                 Try another width or cost.",
            );
        }
        sigmoids.push(if sigmoid.slope > 0.0 { sigmoid } else { flat });
    }
    (sigmoids, message.map(|message| Notice::new(Concern::Uncalibrated, message)))
}

/// Adds the machines' scores at the data to each class's.
async fn add_scores(all: &mut [Scores], machines: &OneAgainstOne, data: &Data) {
    for block in data.blocks() {
        for (own, scores) in all.iter_mut().zip(machines.scores(&data.x.slice(block.clone()))) {
            block.clone().zip(scores).for_each(|(i, score)| own.push(score, data.y[i], data.weight[i]));
        }
        task::yield_if_due().await;
    }
}

/// The points that a fold trains on, and those that it holds out. Infinite data is in both.
async fn split(data: &Data, fold: usize) -> [Data; 2] {
    let mut held = data.clone();
    for rows in data.class_runs() {
        deal(&mut held.weight[rows], fold);
    }
    if data.infinite {
        held.weight = data.weight.iter().map(|weight| weight / FOLDS as f64).collect();
    }
    task::yield_if_due().await;
    let mut kept = data.clone();
    vector::add_scaled(&mut kept.weight, -1.0, &held.weight);
    let [kept, held] = [kept, held].map(|part| part.select(|i| part.weight[i] > 1e-9 * data.weight[i]));
    [kept, if data.infinite { data.clone() } else { held }]
}

/// Deals a class's weight to the folds like cards, one point's worth at a time, and leaves each point with what this
/// fold gets. So a weight of 3 goes to three folds, as three copies would.
fn deal(weights: &mut [f64], fold: usize) {
    let folds = FOLDS as f64;
    let card = (weights.iter().sum::<f64>() / weights.len() as f64).min(1.0);
    let rounds = |cards: f64| (cards / folds).floor();
    // Of so many cards, counted from this fold's turn, how many go to this fold.
    let received = |cards: f64| rounds(cards) + (cards - folds * rounds(cards)).min(1.0);
    let mut start = folds - fold as f64;
    for weight in weights {
        let end = start + *weight / card;
        *weight = card * (received(end) - received(start));
        start = end - folds * rounds(end);
    }
}

impl Scores {
    fn new(data: &Data, class: u8) -> Self {
        let mut totals = [0.0; 2];
        data.y.iter().zip(&data.weight).for_each(|(&y, weight)| totals[usize::from(y == class)] += weight);
        Scores { class, totals, data: Data::empty(1, 2) }
    }

    /// Platt's targets stop short of 0 and 1 by 1 / (n + 2), for a side of n points. So there is always an optimum.
    fn push(&mut self, score: f64, class: u8, weight: f64) {
        let side = usize::from(class == self.class);
        let smoothing = 1.0 / (self.totals[side] + 2.0);
        self.data.push(Point::new(&[score]), side, weight * (1.0 - smoothing));
        self.data.push(Point::new(&[score]), 1 - side, weight * smoothing);
    }

    /// The best sigmoid that ignores the score.
    fn flat(&self) -> Sigmoid {
        let totals = self.data.class_weights();
        Sigmoid { intercept: totals[1].ln() - totals[0].ln(), slope: 0.0 }
    }

    /// Logistic regression does the fitting. The sigmoid is read off it at the two ends of the scores.
    async fn fit(self) -> Sigmoid {
        let [low, high] = vector::range(&self.data.x.columns[0]);
        if high - low < 1e-13 * high.abs().max(1e-100) {
            return self.flat();
        }
        let model = fit::fit(Rc::new(self.data), &Settings::defaults(&logistic::METHOD, 1)).await.model;
        let outputs = model.outputs(&Points::on_line(vec![low, high]));
        let log_odds = |i: usize| (outputs[1][i] / outputs[0][i]).ln().clamp(-700.0, 700.0);
        let slope = (log_odds(1) - log_odds(0)) / (high - low);
        Sigmoid { intercept: log_odds(0) - slope * low, slope }
    }
}
