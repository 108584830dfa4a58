//! Classification and regression trees (Breiman, Friedman, Olshen and Stone, 1984): what a tree, a forest and boosting
//! share.
//!
//! Gini impurity is the squared error on unary targets, so one grower, by least squares, serves all three.

mod classifier;
mod ensemble;
mod grower;

pub use classifier::{Classifier, LEAF};
pub use ensemble::{Ensemble, Tree};
pub use grower::{Grower, Limits};

use crate::fit::RunningTime;

/// Of so many trees, each of which splits the points so many times over.
pub fn running_time(trees: f64, depth: f64) -> RunningTime {
    RunningTime { fixed: [200.0 + 20.0 * trees, 1000.0 + 100.0 * trees], per_point: [0.1 + 0.006 * trees * depth; 2] }
}
