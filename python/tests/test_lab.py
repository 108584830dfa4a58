"""The kernel's half of the widget. `jupyter.spec.mjs` tries both halves in JupyterLab."""

import numpy as np
import posterior_lab as pl
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC


def names(lab):
    return [fit.get("name", fit["method"]) for fit in lab.scene["fits"]]


def ask(lab, name, X, y, at, classes=("class 0", "class 1")):
    """Send a request as the figure does, and give the reply's error or outputs."""
    replies = []
    lab.send = lambda content, buffers=(): replies.append((content, buffers))
    buffers = [memoryview(array.tobytes(order="F")) for array in [X, at, y.astype(np.uint8)]]
    lab._handle_custom_msg({"id": 7, "name": name, "features": X.shape[1], "classes": classes}, buffers)
    [(content, buffers)] = replies
    assert content["id"] == 7
    return content.get("error") or np.frombuffer(buffers[0]).reshape(len(classes), -1).T


def test_each_model_gets_a_fit_unless_the_scene_has_one():
    models = {"A": LogisticRegression(), "B": LogisticRegression()}
    assert names(pl.Lab(models=models)) == ["histogram", "polynomial", "kernels", "logistic", "A", "B"]
    lab = pl.Lab({"fits": [{"method": "external", "name": "B", "calibrate": True}]}, models=models)
    assert repr(lab) == "Lab(n=200, fits=['B', 'A'])"
    lab.scene = {"n": 50, "fits": []}
    assert repr(lab) == "Lab(n=50, fits=['A', 'B'])"
    lab.models = {"B": models["B"], "C": models["A"]}
    assert names(lab) == ["B", "C"]


def test_a_fit_removed_in_the_figure_stays_removed_and_a_new_scene_clears_the_report():
    lab = pl.Lab({"fits": []}, models={"A": LogisticRegression()})
    lab.set_state({"scene": {**lab.scene, "fits": []}, "_report": '{"fits": []}'})
    assert (names(lab), lab.report["fits"]) == ([], [])
    lab.scene = {"n": 10}
    assert lab.report is None


def test_the_kernel_puts_the_sample_back_into_the_report(evaluate):
    table = {"x": [[0.1, 2], [3, 4]], "y": [1, 0]}
    scenes = [{"n": 7, "points": [{"x": -100, "class": 1}]}, {"n": "infinite"}, {"n": "infinite", "data": table}]
    for scene, report in zip(scenes, evaluate(*scenes), strict=True):
        lab = pl.Lab(scene)
        lab.set_state({"_report": '{"fits": []}'})
        assert lab.report == {"data": report["data"], "fits": []}


def test_what_was_changed_in_place_reaches_the_figure_once_it_is_assigned():
    model = LogisticRegression()
    lab = pl.Lab({"fits": []}, models={"A": model, "B": model})
    sent = {}
    lab.send_state = lambda key: sent.update(lab.get_state(key))

    scene = lab.scene
    scene["view"]["mode"] = "decide"
    lab.scene = scene
    assert sent["scene"]["view"]["mode"] == "decide"

    before = lab._providers["A"]
    model.set_params(C=0.01)
    del lab.models["B"]
    lab.models = lab.models
    assert sent["_providers"]["A"] != before
    assert names(lab) == ["A"]


def test_a_scene_that_an_observer_assigns_is_filled_in_like_any_other():
    lab = pl.Lab({"fits": []}, models={"A": LogisticRegression()})
    lab.observe(lambda change: change["new"] and setattr(lab, "scene", {"seed": 2, "fits": []}), "report")
    lab.set_state({"_report": '{"fits": []}'})
    assert (repr(lab), lab.scene["seed"], lab.report) == ("Lab(n=200, fits=['A'])", 2, None)


def test_a_table_is_read_once_and_keeps_its_fits_as_the_models_change(monkeypatch):
    X, y = pl.sample({"classes": [{"density": [{"mean": [50 * k, 0], "sd": [30, 2]}]} for k in range(3)], "n": 300})
    scene = {
        "data": {"x": X, "y": y},
        "view": {"class": 2, "locked": ["points"]},
        "points": [{"x": [0, 0], "class": 2}],
    }
    alone = pl.Lab(scene).scene
    rows = []
    read = pl._engine.Scene
    monkeypatch.setattr(pl._engine, "Scene", lambda scene: rows.append(len(scene["data"]["y"])) or read(scene))
    lab = pl.Lab(scene, models={"A": LogisticRegression()})
    lab.models = {"B": LogisticRegression()}
    assert rows.count(300) == 1
    assert names(lab)[-1] == "B"
    assert {**lab.scene, "fits": lab.scene["fits"][:-1]} == alone


def test_a_function_may_train_on_the_names_of_the_classes():
    classes = ["well", "ill"]
    lab = pl.Lab(models={"A": lambda X, y: LogisticRegression().fit(X, np.take(classes, y))})
    X, y = pl.sample({})
    np.testing.assert_allclose(ask(lab, "A", X, y, X, classes), LogisticRegression().fit(X, y).predict_proba(X))


def test_a_refusal_changes_nothing():
    lab = pl.Lab({"n": 30, "fits": []})
    with pytest.raises(ValueError, match="^n must be"):
        lab.scene = {"n": -1}
    with pytest.raises(ValueError, match="^fits must be a list of at most"):
        lab.models = {f"Model {i}": LogisticRegression() for i in range(100)}
    assert (lab.scene["n"], lab.models) == (30, {})
    for models, message in [
        ({"A": LinearSVC()}, "must have fit and predict_proba"),
        ({"A": LogisticRegression}, "Pass an instance"),
        ([LogisticRegression()], "must be a dict"),
    ]:
        with pytest.raises(TypeError, match=message):
            pl.Lab(models=models)


def test_a_copy_is_fitted_and_the_users_estimator_is_left_alone():
    class Shares:
        def fit(self, X, y):
            self.shares = np.bincount(y) / len(y)

        def predict_proba(self, X):
            return np.tile(self.shares, (len(X), 1))

    models = {"Logistic": LogisticRegression(), "Shares": Shares(), "Function": LogisticRegression().fit}
    lab = pl.Lab(models=models)
    X, y = pl.sample(
        {"classes": [{"prior": 3, "density": [{"mean": [0, 0]}]}, {"prior": 1, "density": [{"mean": [2, 1]}]}]}
    )
    at = X[:5] + 1
    for name in ["Logistic", "Function"]:
        np.testing.assert_allclose(ask(lab, name, X, y, at), LogisticRegression().fit(X, y).predict_proba(at))
    np.testing.assert_allclose(ask(lab, "Shares", X, y, at), [[0.75, 0.25]] * 5)
    assert not hasattr(models["Logistic"], "coef_") and not hasattr(models["Shares"], "shares")


def test_whatever_a_model_raises_is_sent_to_its_row():
    def interrupted(X, y):
        raise KeyboardInterrupt

    lab = pl.Lab(models={"A": LogisticRegression(), "B": interrupted})
    X, y = pl.sample({})
    assert ask(lab, "A", X, 0 * y, X).startswith("ValueError: This solver needs samples of at least 2 classes")
    assert ask(lab, "B", X, y, X).startswith("KeyboardInterrupt")
