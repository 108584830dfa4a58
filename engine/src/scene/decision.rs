//! What each choice costs.

use crate::data::MAX_COORDINATE;
use crate::error::Result;
use crate::input::Field;
use crate::score::Rule;
use serde::Serialize;
use std::ops::RangeInclusive;
use tsify::Tsify;

pub const LOSSES: RangeInclusive<f64> = 0.0..=MAX_COORDINATE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Decision {
    /// `loss[k][j]` is the cost of choosing j when the class is k. Null is 0 on the diagonal, and else 1.
    pub loss: Option<Vec<Vec<f64>>>,
    /// The cost of "don't know", or null if that is no choice.
    pub reject: Option<f64>,
}

impl Decision {
    pub(super) fn read(field: Field, classes: usize) -> Result<Self> {
        field.has_only(&["loss", "reject"])?;
        let read_row = |row: Field| row.list(classes..=classes, |loss| loss.number(LOSSES));
        Ok(Decision {
            loss: field.get("loss").nullable(|loss| loss.list(classes..=classes, read_row))?,
            reject: field.get("reject").nullable(|reject| reject.number(LOSSES))?,
        })
    }

    /// The losses, with the default spelt out.
    pub fn table(&self, classes: usize) -> Vec<Vec<f64>> {
        let zero_one = |class: usize| (0..classes).map(|choice| f64::from(choice != class)).collect();
        self.loss.clone().unwrap_or_else(|| (0..classes).map(zero_one).collect())
    }

    pub fn rule(&self, classes: usize) -> Rule {
        let mut loss = self.table(classes);
        loss.iter_mut().for_each(|row| row.extend(self.reject));
        Rule { loss }
    }
}
