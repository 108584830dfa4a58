"""A scene as a dict: how the engine reads one, and how a widget's fits follow its models."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np

from . import _engine

Scene = Mapping[str, Any]
FullScene = dict[str, Any]
"""A scene that has been checked, with every default filled in."""


def read(scene: Scene) -> _engine.Scene:
    data = scene.get("data") if isinstance(scene, Mapping) else None
    if isinstance(data, Mapping):
        scene = {**scene, "data": {field: _plain(values) for field, values in data.items()}}
    return _engine.Scene(scene)


def _plain(values: object) -> object:
    """A scene's ``data`` may be what scikit-learn takes: a data frame, one column on a line, and Boolean labels."""
    if not hasattr(values, "__array__"):
        return values
    array = np.asarray(values)
    if array.shape[1:] == (1,):
        array = array[:, 0]
    return array.astype(int) if array.dtype == bool else array


def filled_in(checked: _engine.Scene) -> FullScene:
    full: FullScene = json.loads(checked.full())
    return full


def class_names(full: FullScene) -> list[str | None]:
    """Each class's name, or None if it has none."""
    if "classes" in full:
        return [own.get("name") for own in full["classes"]]
    source = full.get("pair") or full["data"]
    # A pair has one w0 for two classes, or else a list with one for each.
    return source.get("classes") or [None] * max(2, np.size(source["w0"]))


def _model_name(fit: Mapping[str, Any]) -> str | None:
    return fit.get("name") if fit["method"] == "external" else None


def with_fits(full: FullScene, names: Collection[str]) -> FullScene:
    """Add an external fit for each name that has none. Raises ValueError if the scene has no room for them."""
    present = [_model_name(fit) for fit in full["fits"]]
    added = [{"method": "external", "name": name} for name in names if name not in present]
    if not added:
        return full
    trial = {**full, "fits": full["fits"] + added}
    if "data" in full:
        # A large table is slow to read again, and no default is left that depends on its rows.
        trial["data"] = {**full["data"], "x": full["data"]["x"][:1], "y": full["data"]["y"][:1]}
    return {**full, "fits": filled_in(read(trial))["fits"]}


def without_fits(full: FullScene, names: Collection[str]) -> FullScene:
    fits = [fit for fit in full["fits"] if _model_name(fit) not in names]
    return {**full, "fits": fits, "view": {**full["view"], "selected": None}} if names else full
