//! Platt's calibration (1999): a sigmoid of the score, fitted to scores that each point got while it was held out.

use super::machine::Trainer;
use super::pairs::OneAgainstOne;
use super::sites::{self, Site};
use crate::data::{BLOCK, Data, Point, Points};
use crate::fit::{self, Concern, Notice, Settings};
use crate::methods::logistic;
use crate::numeric::{lanes, vector};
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
    pub fn activate(&self, scores: &mut [f64]) {
        let intercept = self.intercept;
        let slope = self.slope;
        lanes::map(scores, move |score| score * slope + intercept);
    }
}

/// a → 1 / (1 + e⁻ᵃ), and never quite 0, so that several can be scaled to sum to one.
pub fn squash(activations: &mut [f64]) {
    vector::rescale(activations, 0.0, -1.0);
    vector::exp(activations);
    lanes::map(activations, |odds| 1.0 / (odds.fast_min(lanes::both(1e300)) + 1.0));
}

/// Scores, each with a weight of points in the class and a weight of points outside it.
struct Scores {
    class: u8,
    /// The weight outside the class, and in it.
    totals: [f64; 2],
    data: Data,
}

/// A sigmoid for each of the machines' scores.
pub async fn calibrate(
    trainer: &Trainer,
    machines: &OneAgainstOne,
    sites: &[Site],
    infinite: bool,
) -> (Vec<Sigmoid>, Option<Notice>) {
    let blank = || machines.scored().iter().map(|&class| Scores::new(sites, class)).collect::<Vec<_>>();
    let features = trainer.sigma.len();
    let mut held_out = blank();
    // The folds of infinite data are all alike.
    for fold in 0..if infinite { 1 } else { FOLDS } {
        let (kept, held) = split(sites, (!infinite).then_some(fold)).await;
        let machines = OneAgainstOne::train(trainer, &kept, &machines.classes, FOLD_TOLERANCE).await;
        gather(&mut held_out, &machines, &held, features).await;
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
            gather(&mut training, machines, sites, features).await;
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

/// Adds the machines' scores at those sites to each class's.
async fn gather(all: &mut [Scores], machines: &OneAgainstOne, sites: &[Site], features: usize) {
    for block in sites.chunks(BLOCK) {
        let scores = machines.scores(&sites::places(block, features));
        all.iter_mut().zip(scores).for_each(|(own, scores)| own.add(block, scores));
        task::yield_if_due().await;
    }
}

/// The sites that a fold trains on, and those that it holds out. Each class's weight is dealt to the folds like cards,
/// one point's worth at a time, so a weight of 3 goes to three folds as three copies would.
/// For infinite data there is no `fold`, and every site is in both.
async fn split(sites: &[Site], fold: Option<usize>) -> (Vec<Site>, Vec<Site>) {
    let mut kept = Vec::new();
    let mut held = Vec::new();
    let folds = FOLDS as f64;
    for class in sites.chunk_by(|a, b| a.source.class == b.source.class) {
        let card = (class.iter().map(|site| site.source.weight).sum::<f64>() / class.len() as f64).min(1.0);
        // Where in a round of the deal the next site starts, counted in cards from this fold's turn.
        let mut start = folds - fold.unwrap_or_default() as f64;
        let dealt = |cards: f64| (cards / folds).floor() + (cards - folds * (cards / folds).floor()).min(1.0);
        for site in class {
            let weight = site.source.weight;
            let end = start + site.source.weight / card;
            let own = if fold.is_some() { card * (dealt(end) - dealt(start)) } else { weight / folds };
            start = end - folds * (end / folds).floor();
            if weight - own > 1e-9 * weight {
                kept.push(site.with_weight(weight - own));
            }
            if own > 1e-9 * weight {
                held.push(site.with_weight(if fold.is_some() { own } else { weight }));
            }
        }
        task::yield_if_due().await;
    }
    (kept, held)
}

impl Scores {
    fn new(sites: &[Site], class: u8) -> Self {
        let mut totals = [0.0; 2];
        sites.iter().for_each(|site| totals[usize::from(site.source.class == class)] += site.source.weight);
        Scores { class, totals, data: Data::empty(1, 2) }
    }

    /// Platt's targets stop short of 0 and 1 by 1 / (n + 2), for a side of n points. So there is always an optimum.
    fn doubt(&self, side: usize) -> f64 {
        1.0 / (self.totals[side] + 2.0)
    }

    fn add(&mut self, sites: &[Site], scores: Vec<f64>) {
        for (Site { source, .. }, score) in sites.iter().zip(scores) {
            let side = usize::from(source.class == self.class);
            let at = Point::new(&[score]);
            self.data.push(at, side, source.weight * (1.0 - self.doubt(side)));
            self.data.push(at, 1 - side, source.weight * self.doubt(side));
        }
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
