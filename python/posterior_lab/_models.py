"""What counts as a model, and how one is trained and asked."""

import copy
from collections.abc import Callable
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


def predictor(model: Any) -> Callable[[Floats], ArrayLike]:
    predict: Callable[[Floats], ArrayLike] = getattr(model, "predict_proba", model)
    if not callable(predict):
        raise TypeError(f"A model must have predict_proba, or be a function of X. {type(model).__name__} is neither.")
    return predict


def check_learner(name: object, learner: object) -> None:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"A model's name must be some text, not {name!r}.")
    if isinstance(learner, type) and hasattr(learner, "fit"):
        raise TypeError(f"The model {name!r} is a class. Pass an instance: {learner.__name__}().")
    # A search over estimators has predict_proba only if its estimator has, so this holds before any fit.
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


def outputs(model: Any, X: Floats, classes: int) -> Floats:
    """Ask a model, and give a column for every class of the scene. One that it has never seen gets 0."""
    n = len(X)
    given = np.asarray(predictor(model)(X), dtype=np.float64)
    known = getattr(model, "classes_", None)
    columns = list(range(classes)) if known is None else np.asarray(known).tolist()
    if not set(columns) <= set(range(classes)) or len(set(columns)) < len(columns):
        raise ValueError(f"The model's classes_ must be distinct class numbers from 0 to {classes - 1}, not {columns}.")
    if len(columns) == 2 and given.shape in [(n,), (n, 1)]:
        given = np.column_stack([1 - given, given])
    if given.shape != (n, len(columns)):
        raise ValueError(
            f"The outputs must have shape {(n, len(columns))}, with a row for each point and a column for each class, "
            f"not {given.shape}."
        )
    every = np.zeros((n, classes))
    every[:, np.array(columns, dtype=int)] = given
    return every
