//! Seeded random numbers. A saved scene must give the same sample for ever, so none of this may change.

use rand::SeedableRng;
use rand_pcg::Pcg32;

/// The stream for choices made once: starting weights, starting centers and folds. No sample draws on it.
pub const SETUP: u32 = u32::MAX;
/// The stream for the order in which stochastic descent meets the points.
pub const SHUFFLE: u32 = u32::MAX - 1;
/// The first of the streams for a forest's trees.
pub const TREES: u32 = 1 << 31;

/// One of the independent sequences of a seed.
pub fn stream(seed: u32, stream: u32) -> Pcg32 {
    Pcg32::seed_from_u64(u64::from(stream) << 32 | u64::from(seed))
}
