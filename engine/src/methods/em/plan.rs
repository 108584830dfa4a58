//! How hard EM tries.

pub struct Plan {
    pub plain_steps: usize,
    pub starts: u32,
    /// What each start gets to show its worth, and what the best one gets.
    pub scouting: Effort,
    pub full: Effort,
}

/// A climb ends when a step gains less than `gain` in mean log-likelihood, or after so many steps. One that takes long
/// is on a ridge of nearly equal fits, so `gain` grows with each step, up to `most_gain`.
#[derive(Clone, Copy)]
pub struct Effort {
    pub gain: f64,
    pub most_gain: f64,
    pub steps: usize,
}

pub const GAIN_GROWTH: f64 = 1.2;

pub const QUICK: Plan = Plan {
    plain_steps: 3,
    starts: 6,
    scouting: Effort { gain: 1e-5, most_gain: 1e-4, steps: 18 },
    full: Effort { gain: 1e-9, most_gain: 3e-7, steps: 3000 },
};
/// For implicit families, whose likelihood has many tops.
pub const THOROUGH: Plan = Plan {
    plain_steps: 6,
    starts: 10,
    scouting: Effort { gain: 1e-6, most_gain: 1e-5, steps: 30 },
    full: Effort { gain: 1e-10, most_gain: 1e-8, steps: 3000 },
};

/// For free mixtures on infinite data. There the right family is exact, but only at the end of a long, flat ridge.
pub const EXACT: Plan = Plan {
    plain_steps: 6,
    starts: 10,
    scouting: Effort { gain: 1e-8, most_gain: 1e-8, steps: 100 },
    full: Effort { gain: 1e-12, most_gain: 1e-11, steps: 3000 },
};
