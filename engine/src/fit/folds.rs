//! Five folds that depend on the points alone, and not on the order of their rows.

use crate::data::{Data, Tally};
use crate::numeric::{random, vector};
use rand::seq::SliceRandom;

pub const FOLDS: usize = 5;

/// The distinct points class by class, each class in a fixed random order. In order of place, a held-out point would
/// always keep its nearest neighbors of its own class, and the fit would seem better than it is.
pub fn shuffled(data: &Data) -> Data {
    Tally::of(data).points(&|mut places| {
        places.shuffle(&mut random::stream(0, random::SETUP));
        places
    })
}

/// The points that a fold trains on, and those that it holds out. They must come class by class.
pub fn split(data: &Data, fold: usize) -> [Data; 2] {
    let mut held = data.clone();
    for rows in data.class_runs() {
        deal(&mut held.weight[rows], fold);
    }
    let kept = Data { weight: vector::plus(&data.weight, -1.0, &held.weight), ..data.clone() };
    [kept, held].map(|part| part.select(|i| part.weight[i] > 1e-9 * data.weight[i]))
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
