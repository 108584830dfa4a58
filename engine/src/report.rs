//! A scene's numbers, as `evaluate` gives them.

use crate::data::{Data, Outputs, Points};
use crate::fit::{self, Fit, Model, Notice};
use crate::scene::{Scene, Sketch};
use crate::score::{self, Cases, Floor, Quality, Score};
use crate::world::World;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Report {
    /// Class 0's points, class 1's, and so on, then the added points. Empty when `n` is "infinite".
    pub data: SampleReport,
    /// Null for a scene of the user's own data.
    pub truth: Option<TruthReport>,
    pub fits: Vec<FitReport>,
    /// The score of `view.sketch`, if there is one and a truth to hold it against.
    pub sketch: Option<Score>,
}

#[derive(Serialize, Tsify)]
pub struct SampleReport {
    #[tsify(type = "number[] | [number, number][]")]
    pub x: Points,
    pub y: Vec<u8>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TruthReport {
    /// For each class, the exact posterior at each point asked for.
    #[tsify(type = "number[][]")]
    pub posterior: Outputs,
    pub bayes_error: f64,
    /// For each class, ∫ P (1 − P) p: the squared error that no fit can remove.
    pub noise: Vec<f64>,
    #[serde(flatten)]
    pub choices: Choices,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct FitReport {
    /// For each class, the output at each point asked for.
    #[tsify(type = "number[][]")]
    pub outputs: Outputs,
    /// For each class, the root mean square of output − posterior under p(x). Null without a truth.
    pub distance: Option<Vec<f64>>,
    /// The true error of choosing the largest output. Null without a truth.
    pub error_rate: Option<f64>,
    #[serde(flatten)]
    pub choices: Choices,
    pub converged: bool,
    pub notices: Vec<Notice>,
}

impl SampleReport {
    pub fn new(data: &Data) -> Self {
        SampleReport { x: data.x.clone(), y: data.y.clone() }
    }
}

/// What a model's choices come to in the world. All three are null for a scene of the user's own data.
#[derive(Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct Choices {
    /// `[k][j]` is the joint probability of class k and choice j. A last column is for "don't know", if that is allowed.
    pub confusion: Option<Vec<Vec<f64>>>,
    /// The mean loss.
    pub risk: Option<f64>,
    /// For each class against the rest, the area under the ROC. Null for a class whose prior is 0 or 1.
    pub auc: Option<Vec<Option<f64>>>,
}

impl Choices {
    async fn of(scene: &Scene, model: &dyn Model) -> Self {
        let Some(world) = scene.world() else { return Choices::default() };
        let rule = scene.rule();
        let confusion = score::confusion(&world, model, &rule, Quality::Final).await;
        let rocs = Cases::of_world(&world, model, Quality::Final).await.rocs().await;
        let auc = rocs.into_iter().map(|roc| Some(roc?.auc)).collect();
        Choices { risk: Some(rule.risk(&confusion)), confusion: Some(confusion), auc: Some(auc) }
    }
}

impl TruthReport {
    pub async fn new(scene: &Scene, world: &World, floor: Floor, at: &Points) -> Self {
        let choices = Choices::of(scene, world).await;
        TruthReport { posterior: world.posterior(at), bayes_error: floor.bayes_error, noise: floor.noise, choices }
    }
}

impl FitReport {
    pub async fn new(scene: &Scene, fit: &Fit, score: Option<Score>, at: &Points) -> Self {
        let (distance, error_rate) = score.map(|score| (score.distance, score.error_rate)).unzip();
        let outputs = fit::predict(&*fit.model, at).await;
        let choices = Choices::of(scene, &*fit.model).await;
        FitReport { outputs, distance, error_rate, choices, converged: fit.converged, notices: fit.notices.clone() }
    }
}

pub async fn evaluate(scene: &Scene, at: &Points) -> Report {
    let world = scene.world();
    let sample = Rc::new(scene.data());
    let mut report = Report { data: SampleReport::new(&sample), truth: None, fits: Vec::new(), sketch: None };
    if let Some(world) = &world {
        report.truth = Some(TruthReport::new(scene, world, score::floor(world, Quality::Final).await, at).await);
        if let Some(sketch) = Sketch::of(scene) {
            report.sketch = Some(score::score(world, &sketch, Quality::Final).await);
        }
    }
    for settings in scene.fits.iter().map(|fit| &fit.settings) {
        let fit = scene.start(sample.clone(), settings, None).await.0.until(settings.passes()).await;
        let score = match &world {
            Some(world) => Some(score::score(world, &*fit.model, Quality::Final).await),
            None => None,
        };
        report.fits.push(FitReport::new(scene, &fit, score, at).await);
    }
    report
}
