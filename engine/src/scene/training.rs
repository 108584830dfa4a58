//! How the training data differs from the world in which a fit is used.

use crate::data::MAX_COORDINATE;
use crate::error::{Cause, Result};
use crate::input::Field;
use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Training {
    /// The sample's priors, which need not sum to one. Null for the world's.
    pub priors: Option<Vec<f64>>,
    /// The chance that a sampled label is replaced by one of the other classes.
    pub flip: f64,
}

impl Training {
    pub(super) fn read(field: Field, classes: usize) -> Result<Self> {
        field.has_only(&["priors", "flip"])?;
        let read_priors = |field: Field| {
            let priors = field.list(classes..=classes, |prior| prior.number(0.0..=MAX_COORDINATE))?;
            if priors.iter().all(|&prior| prior == 0.0) { Err(field.refuse(Cause::NoPrior)) } else { Ok(priors) }
        };
        Ok(Training {
            priors: field.get("priors").nullable(read_priors)?,
            flip: field.get("flip").or(0.0, |flip| flip.number(0.0..=1.0))?,
        })
    }
}
