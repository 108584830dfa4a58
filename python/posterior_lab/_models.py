"""What counts as a model, and how one is trained and asked."""

import copy
import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Labels


class Fitted(Protocol):
    def predict_proba(self, X: Floats, /) -> ArrayLike: ...


class Estimator(Fitted, Protocol):
    def fit(self, X: Floats, y: Labels, /) -> object: ...


Model = Fitted | Callable[[Floats], ArrayLike]
Learner = Estimator | Callable[[Floats, Labels], Model]


def _check_estimator(model: Any) -> None:
    """Give the remedy for two common slips with scikit-learn."""
    if not hasattr(model, "fit"):
        return
    if isinstance(model, type):
        raise TypeError(f"The model is a class. Pass an instance: {model.__name__}().")
    # A search over estimators has predict_proba only if its estimator has, so this holds before any fit.
    if not hasattr(model, "predict_proba") and not callable(model):
        raise TypeError(
            f"A model must have fit and predict_proba, and this {type(model).__name__} gives no probabilities. "
            "For a classifier, sklearn.calibration.CalibratedClassifierCV(model) adds them."
        )


def check_learner(name: object, learner: object) -> None:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"A model's name must be some text, not {name!r}.")
    _check_estimator(learner)
    if not (hasattr(learner, "predict_proba") if hasattr(learner, "fit") else callable(learner)):
        raise TypeError(f"The model {name!r} must have fit and predict_proba, or be a function of X and y.")


def trained(learner: Any, X: Floats, y: Labels) -> Any:
    """Train a copy, so that the user's own estimator stays as it was."""
    if not hasattr(learner, "fit"):
        return learner(X, y)
    # This is what sklearn.base.clone calls. Unlike a deep copy, it forgets any earlier fit.
    model = learner.__sklearn_clone__() if hasattr(learner, "__sklearn_clone__") else copy.deepcopy(learner)
    model.fit(X, y)
    return model


def _predict(model: Any, X: Floats) -> Floats:
    _check_estimator(model)
    predict = getattr(model, "predict_proba", model)
    if not callable(predict):
        raise TypeError(f"A model must have predict_proba, or be a function of X. {type(model).__name__} is neither.")
    # A model that was fitted to a data frame may pick its columns by name. pandas is no dependency of ours.
    names = getattr(model, "feature_names_in_", ())
    pandas = sys.modules.get("pandas")
    points = pandas.DataFrame(X, columns=names) if pandas and len(names) == X.shape[1] else X
    return np.asarray(predict(points), dtype=np.float64)


def _column_classes(model: Any, classes: Sequence[str | None]) -> list[int]:
    """The class number of each column of the model's outputs."""
    numbers = list(range(len(classes)))
    known = getattr(model, "classes_", None)
    if known is None:
        return numbers
    labels = np.asarray(known).tolist()
    by_name = {name: k for k, name in enumerate(classes) if classes.count(name) == 1}
    columns = [by_name.get(label, label) for label in labels]
    if not set(columns) <= set(numbers) or len(set(columns)) < len(columns):
        raise ValueError(
            f"The model's classes_ must be distinct class numbers from 0 to {numbers[-1]}, or names that the scene "
            f"gives its classes, not {labels}."
        )
    return [int(column) for column in columns]


def outputs(model: Any, X: Floats, classes: Sequence[str | None]) -> Floats:
    """Ask a model, and give a column for each class of the scene. One that it has never seen gets 0."""
    # Only the estimator knows which class each column of its predict_proba stands for.
    if getattr(model, "__name__", None) == "predict_proba":
        model = getattr(model, "__self__", model)
    n = len(X)
    given = _predict(model, X)
    columns = _column_classes(model, classes)
    if len(columns) == 2 and given.shape in [(n,), (n, 1)]:
        given = np.column_stack([1 - given, given])
    if given.shape != (n, len(columns)):
        raise ValueError(
            f"The outputs must have shape {(n, len(columns))}, with a row for each point and a column for each class, "
            f"not {given.shape}."
        )
    every = np.zeros((n, len(classes)))
    every[:, columns] = given
    return every
