//! A maximum-likelihood Gaussian mixture for each class, then Bayes' rule. One component gives the textbooks' QDA, LDA
//! and Gaussian naive Bayes.

use super::em::{self, Coupling};
use crate::fit::{Concern, Idea, Kind, Method, PASSES, Recipe, RunningTime, Setting, Settings, Value, Variant};

const COMPONENTS: Setting =
    Setting::new("components", "Components", Kind::Whole { default: 1, least: 1, most: [8, 8] });
const COVARIANCE: Setting =
    Setting::new("covariance", "Covariance", Kind::Choice { options: &["full", "shared", "diagonal"], open: None });

pub static METHOD: Method = Method {
    name: "mixture",
    label: "Quadratic discriminant analysis (QDA)",
    explanation: "Fit a Gaussian to each class, then apply Bayes’ rule.",
    idea: Idea::Densities,
    settings: &[&COMPONENTS, &COVARIANCE, &PASSES],
    variants: &[
        Variant {
            label: "Linear discriminant analysis (LDA)",
            explanation: "The same, with one covariance for all classes.",
            setting: (&COVARIANCE, Value::Choice("shared")),
        },
        Variant {
            label: "Naive Bayes",
            explanation: "The same, as if the features were independent within each class.",
            setting: (&COVARIANCE, Value::Choice("diagonal")),
        },
        Variant {
            label: "Gaussian mixture",
            explanation: "Fit several Gaussians to each class, by EM.",
            setting: (&COMPONENTS, Value::Whole(2)),
        },
    ],
    title: |settings| match (settings.whole(&COMPONENTS), coupling(settings)) {
        (1, Coupling::Shared) => "LDA".into(),
        (1, Coupling::Diagonal) => "Naive Bayes".into(),
        (1, _) => "QDA".into(),
        (components, _) => format!("Mixtures of {components}"),
    },
    running_time: |settings| {
        if settings.whole(&COMPONENTS) > 1 {
            RunningTime { fixed: [1000.0, 1500.0], per_point: [0.2, 1.0] }
        } else {
            RunningTime::QUICK
        }
    },
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(em::train(job.settings.whole(&COMPONENTS), coupling(&job.settings), job)))
};

fn coupling(settings: &Settings) -> Coupling {
    match settings.choice(&COVARIANCE) {
        "shared" => Coupling::Shared,
        "diagonal" => Coupling::Diagonal,
        _ => Coupling::Free,
    }
}

const PYTHON: Recipe = Recipe {
    imports: &[
        "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis",
        "from sklearn.mixture import GaussianMixture",
        "from sklearn.naive_bayes import GaussianNB",
    ],
    unless: &[Concern::VarianceFloor],
    code: r#"def mixture(components, covariance):
    """LDA, naive Bayes or QDA, all with the covariances of greatest likelihood."""
    if covariance != "full":
        model = LinearDiscriminantAnalysis(solver="lsqr") if covariance == "shared" else GaussianNB(var_smoothing=0)
        return model.fit((X - X.mean(axis=0)) / X.std(axis=0), y).predict_proba((grid - X.mean(axis=0)) / X.std(axis=0))
    densities = [GaussianMixture(components, reg_covar=0).fit(X[y == k]) for k in range(len(classes))]
    logs = np.column_stack([density.score_samples(grid) for density in densities]) + np.log(targets.mean(axis=0))
    return np.exp(logs - np.logaddexp.reduce(logs, axis=1, keepdims=True))"#,
};
