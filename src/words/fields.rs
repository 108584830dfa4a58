//! What a refusal calls each field of the screen. A fit's settings and the handles have names of their own.

pub const SIZE: &str = "Points";
pub const SEED: &str = "The seed";
pub const PRIOR: &str = "A prior";
pub const WEIGHT: &str = "A part’s weight";
pub const SLOPE: &str = "w";
pub const INTERCEPT: &str = "w₀";
pub const CORRELATION: &str = "The correlation ρ";
pub const METHOD: &str = "The method";
pub const KERNELS: &str = "The number of kernels";
pub const KERNEL_END: &str = "Each end of the kernels";
pub const RATE: &str = "The learning rate";
pub const AXIS: &str = "An axis";
pub const AXIS_END: &str = "Each end of an axis";
pub const LOSS: &str = "A loss";
pub const REJECT: &str = "The cost of “don’t know”";
pub const TRAINING_PRIOR: &str = "A training prior";
pub const FLIP: &str = "The share of flipped labels";
pub const NAME: &str = "A name";
