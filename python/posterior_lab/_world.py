"""A scene's sample and its exact posterior."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, Labels, labels, matrix, packed
from ._scene import Scene, read


def sample(scene: Scene) -> tuple[Floats, Labels]:
    """Draw the scene's points: the very ones that the browser draws.

    Returns ``X`` of shape (n, features), and the class numbers ``y``. Class 0's points come first, and the scene's
    added ``points`` last. Raises ValueError if the scene is bad, or its data is infinite.
    """
    checked = read(scene)
    if checked.is_infinite:
        raise ValueError('sample needs a number of points, and n is "infinite".')
    points, classes = checked.sample()
    return matrix(points, checked.features), labels(classes)


def posterior(scene: Scene, X: ArrayLike) -> Floats:
    """Give the exact P(class | x) at each row of ``X``, with shape (n, classes).

    On a line ``X`` may also be a flat list. Raises ValueError if the scene is bad, or has only ``data``.
    """
    checked = read(scene)
    points = np.asarray(X, dtype=np.float64)
    if points.ndim < 2 and checked.features == 1:
        points = points.reshape(-1, 1)
    if points.shape[1:] != (checked.features,):
        raise ValueError(f"X must have shape (n, {checked.features}), with a row for each point, not {points.shape}.")
    return matrix(checked.posterior([packed(column) for column in points.T]), checked.classes)
