//! A scene's numbers, as `evaluate` gives them.

use crate::data::{Data, Outputs, Points};
use crate::fit::{self, Concern, Fit, Notice};
use crate::scene::{Scene, Sketch};
use crate::score::{self, Floor, Quality, Score, Scorer};
use crate::words;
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

#[derive(Default, Serialize, Tsify)]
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
    /// For each class, the root mean square of mean output − mean posterior, over 100 slices of equal mass.
    pub miscalibration: Option<Vec<f64>>,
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
    async fn of(scene: &Scene, scorer: &mut Scorer<'_>) -> Self {
        let rule = scene.rule();
        let confusion = scorer.confusion(&rule).await;
        let auc = scorer.cases().await.rocs().await.into_iter().map(|roc| Some(roc?.auc)).collect();
        Choices { risk: Some(rule.risk(&confusion)), confusion: Some(confusion), auc: Some(auc) }
    }
}

impl TruthReport {
    pub async fn new(scene: &Scene, world: &World, floor: Floor, at: &Points, quality: Quality) -> Self {
        let choices = Choices::of(scene, &mut Scorer::new(world, world, quality)).await;
        TruthReport { posterior: world.posterior(at), bayes_error: floor.bayes_error, noise: floor.noise, choices }
    }
}

impl FitReport {
    /// Of an external fit that has no outputs, and so no scores.
    pub fn absent(scene: &Scene, why: Notice) -> Self {
        FitReport { outputs: vec![Vec::new(); scene.classes()], notices: vec![why], ..FitReport::default() }
    }

    /// The fit's score is worked out unless it is `known`.
    pub async fn new(scene: &Scene, fit: &Fit, known: Option<Score>, at: &Points, quality: Quality) -> Self {
        let mut report = FitReport {
            outputs: fit::predict(&*fit.model, at).await,
            converged: fit.converged,
            notices: fit.notices.clone(),
            ..FitReport::default()
        };
        let Some(world) = scene.world() else { return report };
        let mut scorer = Scorer::new(&world, &*fit.model, quality.for_slices());
        let score = if let Some(score) = known { score } else { scorer.score().await };
        let cases = scorer.cases().await;
        report.miscalibration = Some((0..scene.classes()).map(|class| cases.slices(class).miscalibration()).collect());
        report.choices = Choices::of(scene, &mut scorer).await;
        FitReport { distance: Some(score.distance), error_rate: Some(score.error_rate), ..report }
    }
}

pub async fn evaluate(scene: &Scene, at: &Points) -> Report {
    let world = scene.world();
    let sample = Rc::new(scene.data());
    let mut report = Report { data: SampleReport::new(&sample), truth: None, fits: Vec::new(), sketch: None };
    if let Some(world) = &world {
        let floor = score::floor(world, Quality::Final).await;
        report.truth = Some(TruthReport::new(scene, world, floor, at, Quality::Final).await);
        if let Some(sketch) = Sketch::of(scene) {
            report.sketch = Some(score::score(world, &sketch, Quality::Final).await);
        }
    }
    for fit in &scene.fits {
        if fit.provider_name().is_some() {
            report.fits.push(FitReport::absent(scene, Notice::new(Concern::NoProvider, words::NO_PROVIDER)));
            continue;
        }
        let settings = &fit.settings;
        let fit = scene.start(sample.clone(), settings, None).await.0.until(settings.passes()).await;
        report.fits.push(FitReport::new(scene, &fit, None, at, Quality::Final).await);
    }
    report
}
