"""A model's scores against the exact posterior."""

import json
from dataclasses import dataclass, fields

import numpy as np

from ._arrays import Floats, matrix, packed
from ._models import Model, outputs
from ._scene import Scene, class_names, filled_in, read


@dataclass(frozen=True, eq=False, repr=False)
class Scores:
    """Integrals over the scene's true densities, so no test set adds its own noise to them."""

    distance: Floats
    """For each class, the root mean square of output - posterior."""
    error_rate: float
    """How often the largest output is the wrong class. Ties are shared equally."""
    risk: float
    """The mean loss of the choices that the scene's ``decision`` leads to."""
    auc: Floats
    """For each class against the rest, the area under the ROC. NaN if its prior is 0 or 1."""
    miscalibration: Floats
    """For each class, the root mean square of mean output - mean posterior, over 100 slices of equal mass."""
    confusion: Floats
    """``[k, j]`` is the joint probability of class k and choice j. A last column is for any "don't know"."""

    def __repr__(self) -> str:
        shown = (f"{field.name}={np.round(getattr(self, field.name), 4).tolist()}" for field in fields(self))
        return f"Scores({', '.join(shown)})"


def score(scene: Scene, model: Model) -> Scores:
    """Score a fitted model against the scene's exact posterior, to about 0.001 even where it jumps.

    ``model`` has ``predict_proba``, or is itself such a function: from ``X`` of shape (n, features) to outputs of
    shape (n, classes). With two classes it may give class 1's alone. If it has ``classes_``, those are the classes of
    its columns, by number or by their names in the scene, and any other class gets 0.

    Raises ValueError if the scene is bad or has only ``data``, or if an output is missing or not finite.
    """
    checked = read(scene)
    features = checked.features
    classes = class_names(filled_in(checked))
    scores = json.loads(checked.score(lambda at: packed(outputs(model, matrix(at, features), classes))))
    return Scores(
        distance=np.array(scores["distance"]),
        error_rate=scores["errorRate"],
        risk=scores["risk"],
        auc=np.array(scores["auc"], dtype=np.float64),
        miscalibration=np.array(scores["miscalibration"]),
        confusion=np.array(scores["confusion"]),
    )
