//! A classification tree, split by Gini impurity: a histogram whose bins are learned.

use super::cart::{self, Classifier, Grower, LEAF, Limits};
use crate::data::Tally;
use crate::fit::{Fit, Idea, Job, Kind, Method, Recipe, Setting};
use crate::world::Detail;

const DEPTH: Setting = Setting::new("depth", "Depth", Kind::Limit { default: Some(3) });

pub static METHOD: Method = Method {
    name: "tree",
    label: "Decision tree",
    explanation: "Split the points again and again, and count the classes in each leaf.",
    idea: Idea::Trees,
    settings: &[&DEPTH, &LEAF],
    title: |_| "Tree".into(),
    detail: |_| Detail::Steps,
    stays_noisy: |settings| settings.limit(&DEPTH) == usize::MAX,
    running_time: |settings| cart::running_time(1.0, settings.limit(&DEPTH).min(20) as f64),
    python: Some(PYTHON),
    ..Method::trained_by(|job| Box::pin(train(job)))
};

async fn train(job: Job) -> Fit {
    let tally = Tally::of(&job.data);
    // A point that weighs less than 1 may have a leaf to itself, but a sliver of infinite data may not.
    let leaf_above = job.settings.whole(&LEAF) as f64 - if job.data.infinite { 0.0 } else { 1.0 - 1e-9 };
    let mut grower = Grower::new(&tally, Limits { depth: job.settings.limit(&DEPTH), leaf_above, random: None });
    let mut tree = Classifier::new(tally.classes);
    tree.add_tree(&mut grower, &tally.counts).await;
    Fit { is_unique: !grower.has_broken_tie, ..Fit::new(tree, []) }
}

const PYTHON: Recipe = Recipe {
    imports: &["from sklearn.tree import DecisionTreeClassifier"],
    unless: &[],
    code: r#"def tree(depth, leaf):
    """CART by Gini impurity. It works in single precision, so x is standardised first."""
    mean, sd = X.mean(axis=0), np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    model = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=leaf)
    return model.fit((X - mean) / sd, y).predict_proba((grid - mean) / sd)"#,
};
