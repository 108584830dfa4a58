"""The live figure, as a notebook's widget. Its other half is www/notebook."""

import itertools
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ._arrays import labels, matrix, packed
from ._models import Learner, check_learner, outputs, trained
from ._scene import FullScene, Scene, filled_in, read, with_fits, without_fits
from ._world import sample

_revisions = itertools.count()


class _Assigned(traitlets.Any):
    """A trait that tells of every assignment. A value that was changed in place would pass for the old one."""

    def set(self, obj: traitlets.HasTraits, value: Any) -> None:
        old = self.get(obj)
        super().set(obj, value)
        new = self.get(obj)
        if new == old:
            obj.notify_change(traitlets.Bunch(name=self.name, old=old, new=new, owner=obj, type="change"))


def _report_data(scene: Scene) -> dict[str, list[Any]]:
    """The sample as a report has it."""
    if scene["n"] == "infinite" and "data" not in scene:
        return {"x": [], "y": []}
    X, y = sample(scene)
    return {"x": (X[:, 0] if X.shape[1] == 1 else X).tolist(), "y": y.tolist()}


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
            the figure. Changing it in place does not, until it is assigned again.
        models: The models by name. Assigning to it refits them.
        report: The numbers behind the figure, as a dict with keys in snake_case. It is None until the figure is on
            show and has settled, and again after each change.

    Raises ValueError if the scene is bad.
    """

    # As text, because anywidget would watch a path for changes, and read it in the platform's encoding.
    _esm = (Path(__file__).parent / "generated" / "widget.js").read_text(encoding="utf-8")

    scene: Any = _Assigned().tag(sync=True)
    models: Any = _Assigned()
    report: Any = traitlets.Any()
    # As JSON, which the widgets' machinery need not walk through, and without the sample: see www/notebook/reporter.ts.
    _report: Any = traitlets.Any().tag(sync=True, echo_update=False)
    # A new number for a name makes the figure ask again.
    _providers: Any = traitlets.Dict().tag(sync=True)
    _trusted_scene: object = None

    def __init__(self, scene: Scene | None = None, models: Mapping[str, Learner] | None = None) -> None:
        # Both are checked first, so that a refusal leaves no half-made widget in the notebook.
        models = _checked({} if models is None else models)
        scene = with_fits(filled_in(read({} if scene is None else scene)), models)
        with self._trusting(scene):
            super().__init__(models=models, scene=scene)
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        scene = self.scene or {}
        fits = [fit.get("name", fit["method"]) for fit in scene.get("fits", [])]
        n = len(scene["data"]["y"]) if "data" in scene else scene.get("n")
        return f"Lab(n={n!r}, fits={fits!r})"

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take the figure's own changes as they are. So a fit that was removed there stays removed."""
        with self._trusting(sync_data.get("scene")):
            super().set_state(sync_data)

    @contextmanager
    def _trusting(self, scene: object) -> Iterator[None]:
        """Take this one scene as it is. Any other that an observer assigns meanwhile is still checked."""
        before, self._trusted_scene = self._trusted_scene, scene
        try:
            yield
        finally:
            self._trusted_scene = before

    def _scene_for(self, models: Mapping[str, Learner]) -> FullScene:
        return with_fits(without_fits(self.scene, set(self._providers) - set(models)), models)

    @traitlets.validate("scene")
    def _check_scene(self, proposal: Any) -> Any:
        scene = proposal["value"]
        is_trusted = scene is not None and scene is self._trusted_scene
        return scene if is_trusted else with_fits(filled_in(read(scene)), self.models)

    @traitlets.validate("models")
    def _check_models(self, proposal: Any) -> dict[str, Learner]:
        models = _checked(proposal["value"])
        # A scene has room for only so many fits.
        self._scene_for(models)
        return models

    @traitlets.observe("_report")
    def _read_report(self, _change: Any) -> None:
        self.report = self._report and {"data": _report_data(self.scene), **json.loads(self._report)}

    @traitlets.observe("scene")
    def _forget_report(self, change: Any) -> None:
        if change["new"] is not self._trusted_scene:
            self._report = None

    @traitlets.observe("models")
    def _provide(self, _change: Any) -> None:
        scene = self._scene_for(self.models)
        if scene is not self.scene:
            with self._trusting(scene):
                self.scene = scene
        self._report = None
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
