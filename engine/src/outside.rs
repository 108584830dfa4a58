//! Scores for a model that is not ours, of which nothing is known but its outputs at the points that we choose.

use crate::data::{Outputs, Points};
use crate::error::{Cause, Error};
use crate::fit;
use crate::scene::Scene;
use crate::score::{self, ByClassAndChoice, Cases, Score};
use crate::task;
use serde::Serialize;
use tsify::Tsify;

/// Large enough that a call's overhead is lost in it, and small enough for a model that keeps a row for each point.
pub const BATCH: usize = 32_768;

/// As a fit of a report has them.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct Scores {
    pub distance: Vec<f64>,
    pub error_rate: f64,
    pub miscalibration: Vec<f64>,
    #[tsify(type = "number[][]")]
    pub confusion: ByClassAndChoice,
    pub risk: f64,
    pub auc: Vec<Option<f64>>,
}

/// `predict` gives class 0's outputs at a batch of points, then class 1's, and so on.
pub fn score<E: From<Error>>(
    scene: &Scene,
    mut predict: impl FnMut(&Points) -> Result<Vec<f64>, E>,
) -> Result<Scores, E> {
    let world = scene.world().ok_or_else(|| Cause::NoTruth.of("score"))?;
    let (at, mass) = task::finish(score::nodes::dense(&world));
    let mut outputs: Outputs = vec![Vec::with_capacity(at.len()); scene.classes()];
    for start in (0..at.len()).step_by(BATCH) {
        let batch = at.slice(start..at.len().min(start + BATCH));
        let own = fit::checked_outputs(&predict(&batch)?, &batch, scene.classes())?;
        outputs.iter_mut().zip(own).for_each(|(all, own)| all.extend(own));
    }

    let cases = Cases::new(outputs, mass);
    let rule = scene.rule();
    let Score { distance, error_rate } = cases.score();
    let confusion = cases.confusion(&cases.choices(&rule), &rule);
    Ok(Scores {
        distance,
        error_rate,
        miscalibration: (0..scene.classes()).map(|class| cases.slices(class).miscalibration()).collect(),
        risk: rule.risk(&confusion),
        confusion,
        auc: task::finish(cases.rocs()).into_iter().map(|roc| Some(roc?.auc)).collect(),
    })
}
