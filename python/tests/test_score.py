import numpy as np
import pandas as pd
import posterior_lab as pl
import pytest
from scipy.stats import norm
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier


def classes_at(*means):
    return [{"density": [{"mean": mean}]} for mean in means]


@pytest.mark.parametrize("means", [(0, 2), ([0, 0], [2, 1]), ([0, 0], [2, 1], [0, 2])])
def test_scikit_learns_models_score_as_ours_do(evaluate, means):
    pairs = [
        ({"method": "logistic", "penalty": 1}, LogisticRegression(tol=1e-10, max_iter=1000)),
        ({"method": "neighbors", "k": 15, "scale": 1}, KNeighborsClassifier(15)),
        # Deeper down, splits tie, and the two break ties differently.
        ({"method": "tree", "depth": 2}, DecisionTreeClassifier(max_depth=2, random_state=0)),
    ]
    scene = {"classes": classes_at(*means), "decision": {"reject": 0.37}, "fits": [ours for ours, _ in pairs]}
    X, y = pl.sample(scene)
    for (_, model), ours in zip(pairs, evaluate(scene)[0]["fits"], strict=True):
        scores = pl.score(scene, model.fit(X, y))
        ours["error_rate"] = ours["errorRate"]
        for name in ["distance", "error_rate", "risk", "auc", "miscalibration", "confusion"]:
            np.testing.assert_allclose(getattr(scores, name), ours[name], rtol=0, atol=0.001, err_msg=f"{model} {name}")


def test_a_threshold_has_the_errors_of_the_normal_distribution():
    scores = pl.score({"decision": {"loss": [[0, 1], [20, 0]]}}, lambda X: X[:, 0] > 0.3)
    alarms = norm.sf(0.3) / 2
    misses = norm.cdf(0.3 - 2) / 2
    np.testing.assert_allclose(scores.confusion, [[0.5 - alarms, alarms], [misses, 0.5 - misses]], atol=1e-5)
    assert scores.error_rate == pytest.approx(alarms + misses, abs=1e-5)
    assert scores.risk == pytest.approx(alarms + 20 * misses, abs=1e-4)
    assert repr(scores).startswith("Scores(distance=[0.") and f"error_rate={alarms + misses:.4f}," in repr(scores)


def test_a_class_without_points_gets_no_column_of_another():
    scene = {"classes": classes_at(-4, 0, 4), "training": {"priors": [1, 0, 1]}}
    model = LogisticRegression().fit(*pl.sample(scene))
    assert model.classes_.tolist() == [0, 2]
    confusion = pl.score(scene, model).confusion
    assert confusion[:, 1].tolist() == [0, 0, 0]
    assert confusion[2, 2] == pytest.approx(1 / 3, abs=0.001)


def test_labels_may_be_the_scenes_names_and_predict_proba_knows_its_estimators_columns():
    # scikit-learn sorts these the other way round.
    names = ["well", "ill"]
    classes = [{"name": name, "density": [{"mean": 2 * k}]} for k, name in enumerate(names)]
    for scene in [{"classes": classes}, {"pair": {"classes": names}}]:
        X, y = pl.sample(scene)
        expected = pl.score(scene, LogisticRegression().fit(X, y)).confusion
        named = LogisticRegression().fit(X, np.take(names, y))
        for model in [named, named.predict_proba, make_pipeline(named).predict_proba]:
            np.testing.assert_allclose(pl.score(scene, model).confusion, expected, atol=1e-4)


@pytest.mark.filterwarnings("error")
def test_a_model_that_was_fitted_to_a_data_frame_is_asked_with_one():
    scene = {"classes": classes_at([0, 0], [2, 1])}
    X, y = pl.sample(scene)
    by_name = make_pipeline(make_column_transformer(("passthrough", ["dose"])), LogisticRegression())
    by_name.fit(pd.DataFrame(X, columns=["age", "dose"]), y)
    plain = LogisticRegression().fit(X[:, 1:], y)
    expected = pl.score(scene, lambda X: plain.predict_proba(X[:, 1:]))
    np.testing.assert_allclose(pl.score(scene, by_name).distance, expected.distance)


def test_a_class_that_never_occurs_has_no_auc():
    scene = {"classes": [{"prior": 0}, {}]}
    scores = pl.score(scene, DecisionTreeClassifier().fit(*pl.sample(scene)))
    assert scores.error_rate == 0
    assert np.isnan(scores.auc).all()


def test_a_bad_model_is_refused_by_its_cause():
    named = LogisticRegression().fit([[0], [1]], ["well", "ill"])
    for model, error, message in [
        (lambda X: np.where(X > 3, np.nan, 0), ValueError, r"class 0 at x = \(3.0.*not a finite number"),
        (lambda X: np.zeros((2, len(X))), ValueError, "a row for each point and a column for each class"),
        (lambda X: None, ValueError, "must have shape"),
        (lambda X: 1 / 0, ZeroDivisionError, "division"),
        (named, ValueError, "classes_ must be distinct class numbers from 0 to 1"),
        (LogisticRegression(), NotFittedError, "not fitted"),
        (LogisticRegression, TypeError, "Pass an instance"),
        (SVC().fit([[0], [1]], [0, 1]), TypeError, "CalibratedClassifierCV"),
        (3, TypeError, "must have predict_proba"),
    ]:
        with pytest.raises(error, match=message):
            pl.score({}, model)


def test_the_softmax_that_a_family_of_four_was_built_from_is_at_no_distance():
    w, w0 = np.array([-2, -0.5, 0.5, 2]), np.array([0, 1, 1, 0])
    scene = {"pair": {"w": w, "w0": w0}}

    def softmax(X):
        terms = np.exp(X * w + w0)
        return terms / terms.sum(axis=1, keepdims=True)

    assert pl.score(scene, softmax).distance == pytest.approx([0] * 4, abs=1e-6)
