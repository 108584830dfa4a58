//! Something the user should know about a fit.

use crate::data::Data;
use crate::words;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Notice {
    pub code: Concern,
    /// What happened, and what to try.
    pub message: String,
}

/// `docs/methods.md` says what each one means.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    NoData,
    OneClass,
    EmptyClass,
    RankDeficient,
    StrayKernel,
    Separated,
    NotConverged,
    Diverged,
    Uncalibrated,
    TooLarge,
    VarianceFloor,
    HeldOutBlowUp,
    NotNormalised,
    NoProvider,
    ProviderFailed,
    NoAnswer,
    Unsupported,
}

impl Notice {
    pub fn new(code: Concern, message: impl Into<String>) -> Self {
        Notice { code, message: message.into() }
    }

    /// For data that lacks a class, whatever the method.
    pub(super) fn about(data: &Data) -> Option<Self> {
        let present = data.present_classes();
        let absent: Vec<_> = (0..data.classes).filter(|class| !present.contains(class)).collect();
        match present.len() {
            0 => Some(Notice::new(Concern::NoData, words::NO_DATA)),
            1 => Some(Notice::new(Concern::OneClass, words::ONE_CLASS)),
            _ if absent.is_empty() => None,
            _ => Some(Notice::new(Concern::EmptyClass, words::empty_classes(&absent))),
        }
    }

    /// For a polynomial of which only some terms could be fitted.
    pub fn undetermined(fitted: usize, terms: usize) -> Option<Self> {
        (fitted < terms).then(|| Notice::new(Concern::RankDeficient, words::undetermined(fitted, terms)))
    }
}
