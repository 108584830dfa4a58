//! Label noise: with some chance, a label is replaced by one of the other classes, chosen evenly.

use super::{Gaussian, World};
use crate::data::Data;
use crate::numeric::random;
use rand::RngExt;

/// Class 0's stream. Those of the points themselves lie far from it.
const FIRST_STREAM: u32 = 1_000_000;

impl World {
    /// The joint density of x and its noisy label. Each label has a share of every class's components.
    pub fn with_flips(&self, chance: f64) -> World {
        if chance == 0.0 {
            return self.clone();
        }
        let labelled = |label: usize| {
            let mut components = Vec::new();
            for (class, own) in self.classes.iter().enumerate() {
                let share = if class == label { 1.0 - chance } else { chance / (self.classes.len() - 1) as f64 };
                components.extend(own.iter().map(|&gaussian| Gaussian { weight: share * gaussian.weight, ..gaussian }));
            }
            components
        };
        World { classes: (0..self.classes.len()).map(labelled).collect() }
    }
}

/// Flips the labels of a sample, and gives the rows that changed. A larger chance flips the same points and more.
pub fn flip_labels(sample: &mut Data, chance: f64, seed: u32) -> Vec<usize> {
    let classes = sample.classes;
    let mut streams: Vec<_> = (0..classes).map(|class| random::stream(seed, FIRST_STREAM + class as u32)).collect();
    let mut flipped = Vec::new();
    for (row, label) in sample.y.iter_mut().enumerate().filter(|_| chance > 0.0) {
        let [whether, whither]: [f64; 2] = streams[usize::from(*label)].random();
        if whether < chance {
            *label = ((usize::from(*label) + 1 + (whither * (classes - 1) as f64) as usize) % classes) as u8;
            flipped.push(row);
        }
    }
    flipped
}
