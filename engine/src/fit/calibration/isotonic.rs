//! Isotonic regression, by pooling adjacent violators: the rising function of least squared error.

use crate::numeric::vector;

/// The points whose scores lie from `low` to `high`, which share one output.
#[derive(Clone, Copy)]
struct Pool {
    low: f64,
    high: f64,
    hits: f64,
    weight: f64,
}

impl Pool {
    fn level(&self) -> f64 {
        self.hits / self.weight
    }
}

pub struct Isotonic(Vec<Pool>);

impl Isotonic {
    /// `hits` is the part of each point's weight that is of the class. There must be at least one point.
    pub fn new(scores: &[f64], hits: &[f64], weights: &[f64]) -> Self {
        let mut pools: Vec<Pool> = Vec::new();
        for tied in vector::order(scores).chunk_by(|&a, &b| scores[a] == scores[b]) {
            let [hits, weight] = [hits, weights].map(|values| tied.iter().map(|&i| values[i]).sum());
            let mut pool = Pool { low: scores[tied[0]], high: scores[tied[0]], hits, weight };
            while let Some(last) = pools.pop_if(|last| last.level() >= pool.level()) {
                pool = Pool { low: last.low, hits: last.hits + pool.hits, weight: last.weight + pool.weight, ..pool };
            }
            pools.push(pool);
        }
        Isotonic(pools)
    }

    pub fn levels(&self) -> usize {
        self.0.len()
    }

    /// Straight between the pools, and flat past their ends.
    pub fn at(&self, score: f64) -> f64 {
        let next = self.0.partition_point(|pool| pool.low <= score);
        let below = self.0[next.saturating_sub(1)];
        let Some(above) = self.0.get(next).filter(|_| score > below.high) else { return below.level() };
        below.level() + (above.level() - below.level()) * (score - below.high) / (above.low - below.high)
    }
}
