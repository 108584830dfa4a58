//! Whether a model's outputs mean what they say: among the cases with an output, how frequent is the class?

use super::cases::Cases;
use super::empirical::{self, EDGE_ROUNDING};
use crate::numeric::vector;

/// The count is part of what miscalibration means, as a jagged fit has more with finer slices.
const SLICES: f64 = 100.0;

/// Some of the cases.
#[derive(Clone, Copy, Default)]
pub struct Pool {
    /// Of all cases.
    pub share: f64,
    pub mean_output: f64,
    pub frequency: f64,
}

/// Pools that between them hold every case, in order of output. None is empty.
pub struct Reliability(pub Vec<Pool>);

impl Reliability {
    /// The root mean square of output − frequency.
    pub fn miscalibration(&self) -> f64 {
        self.0.iter().map(|pool| pool.share * (pool.mean_output - pool.frequency).powi(2)).sum::<f64>().sqrt()
    }

    /// The expected calibration error: the mean of |output − frequency|.
    pub fn ece(&self) -> f64 {
        self.0.iter().map(|pool| pool.share * (pool.mean_output - pool.frequency).abs()).sum()
    }
}

impl Cases {
    /// Slices of equal mass, which never part equal outputs.
    pub fn slices(&self, class: usize) -> Reliability {
        let outputs = &self.outputs[class];
        let totals = empirical::totals(&self.mass);
        let mut slices = vec![0; outputs.len()];
        let mut passed = 0.0;
        for tied in vector::order(outputs).chunk_by(|&a, &b| outputs[a] == outputs[b]) {
            let mass: f64 = tied.iter().map(|&i| totals[i]).sum();
            let slice = (SLICES * (passed + mass / 2.0)).min(SLICES - 1.0) as usize;
            tied.iter().for_each(|&i| slices[i] = slice);
            passed += mass;
        }
        self.pooled(class, SLICES as usize, &|i| slices[i])
    }

    /// So many equal bins from 0 to 1, and one on each side for the outputs beyond.
    pub fn bins(&self, class: usize, count: usize) -> Reliability {
        // Rounding alone must not put an output outside.
        self.pooled(class, count + 2, &|i| match self.outputs[class][i] {
            ..-1e-12 => 0,
            1.000_000_000_001.. => count + 1,
            output => 1 + ((output * count as f64 + EDGE_ROUNDING) as usize).min(count - 1),
        })
    }

    fn pooled(&self, class: usize, count: usize, pool_of: &dyn Fn(usize) -> usize) -> Reliability {
        let mut pools = vec![Pool::default(); count];
        for (i, total) in empirical::totals(&self.mass).into_iter().enumerate() {
            let pool = &mut pools[pool_of(i)];
            pool.share += total;
            pool.mean_output += total * self.outputs[class][i];
            pool.frequency += self.mass[class][i];
        }
        pools.retain(|pool| pool.share > 1e-200);
        for pool in &mut pools {
            pool.mean_output /= pool.share;
            pool.frequency /= pool.share;
        }
        Reliability(pools)
    }
}
