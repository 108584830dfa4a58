"""The live figure, as a notebook's widget. Its other half is www/notebook."""

import itertools
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from . import _engine
from ._arrays import labels, matrix, packed
from ._models import Learner, check_learner, outputs, trained
from ._world import Scene

_revisions = itertools.count()


def _full(scene: object) -> dict[str, Any]:
    full: dict[str, Any] = json.loads(_engine.Scene(scene).full())
    return full


def _provider(fit: Mapping[str, Any]) -> str | None:
    return fit.get("name") if fit["method"] == "external" else None


def _with_fits(scene: object, models: Mapping[str, Learner]) -> dict[str, Any]:
    """The scene with its defaults filled in, and with a fit for each model that has none."""
    full = _full(scene)
    present = [_provider(fit) for fit in full["fits"]]
    lacking = [{"method": "external", "name": name} for name in models if name not in present]
    return _full({**full, "fits": full["fits"] + lacking}) if lacking else full


def _without_fits(full: dict[str, Any], names: set[str]) -> dict[str, Any]:
    fits = [fit for fit in full["fits"] if _provider(fit) not in names]
    return {**full, "fits": fits, "view": {**full["view"], "selected": None}} if names else full


def _checked(models: object) -> dict[str, Learner]:
    if not isinstance(models, Mapping):
        raise TypeError('models must be a dict of names and models, such as {"Mine": model}.')
    for name, learner in models.items():
        check_learner(name, learner)
    return dict(models)


class Lab(anywidget.AnyWidget):
    """The interactive figure, with your own models beside the built-in fits.

    Each of ``models`` is an estimator with ``fit`` and ``predict_proba``, or a function that takes ``X`` and ``y`` and
    returns anything that `score` takes. Whenever the points change, a copy is fitted in the kernel and redrawn. It is
    shown as the scene's ``external`` fit of the same name, which is added if there is none.

    Attributes:
        scene: The figure's state, with every default filled in. It follows the figure, and assigning to it changes
            the figure. Changing it in place does not.
        models: The models by name. Assigning to it refits them.
        report: The numbers behind the figure, as a dict with keys in snake_case. It is None until the figure is on
            show and has settled, and again after each change.

    Raises ValueError if the scene is bad.
    """

    # As text, because anywidget would watch a path for changes, and read it in the platform's encoding.
    _esm = (Path(__file__).parent / "generated" / "widget.js").read_text(encoding="utf-8")

    scene: Any = traitlets.Any().tag(sync=True)
    models: Any = traitlets.Any()
    report: Any = traitlets.Any().tag(sync=True, echo_update=False)
    # A new number for a name makes the figure ask again.
    _providers: Any = traitlets.Dict().tag(sync=True)
    _is_following_figure = False

    def __init__(self, scene: Scene | None = None, models: Mapping[str, Learner] | None = None) -> None:
        # Both are checked first, so that a refusal leaves no half-made widget in the notebook.
        models = _checked({} if models is None else models)
        scene = _with_fits({} if scene is None else scene, models)
        super().__init__(models=models, scene=scene)
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        scene = self.scene or {}
        fits = [fit.get("name", fit["method"]) for fit in scene.get("fits", [])]
        n = len(scene["data"]["y"]) if "data" in scene else scene.get("n")
        return f"Lab(n={n!r}, fits={fits!r})"

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the figure's own changes as they are. So a fit that was removed there stays removed."""
        self._is_following_figure = True
        try:
            super().set_state(sync_data)
        finally:
            self._is_following_figure = False

    @traitlets.validate("scene")
    def _check_scene(self, proposal: Any) -> Any:
        return proposal["value"] if self._is_following_figure else _with_fits(proposal["value"], self.models)

    @traitlets.validate("models")
    def _check_models(self, proposal: Any) -> dict[str, Learner]:
        models = _checked(proposal["value"])
        # A scene has room for only so many fits.
        _with_fits(_without_fits(self.scene, set(self.models or {}) - set(models)), models)
        return models

    @traitlets.observe("scene")
    def _forget_report(self, _change: Any) -> None:
        if not self._is_following_figure:
            self.report = None

    @traitlets.observe("models")
    def _provide(self, change: Any) -> None:
        self.scene = _without_fits(self.scene, set(change["old"] or {}) - set(self.models))
        self.report = None
        self._providers = dict.fromkeys(self.models, next(_revisions))

    def _answer(self, _widget: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        """Train a model on the figure's points, and send back its outputs or else what went wrong."""
        try:
            X, at = (matrix(buffer, request["features"]) for buffer in buffers[:2])
            model = trained(self.models[request["name"]], X, labels(buffers[2]))
            answer = packed(outputs(model, at, request["classes"]))
        except (Exception, KeyboardInterrupt, SystemExit) as error:
            self.send({"id": request["id"], "error": f"{type(error).__name__}: {error}"})
        else:
            self.send({"id": request["id"]}, [answer])
