import json
import subprocess
from importlib import metadata
from pathlib import Path

import numpy as np
import pandas as pd
import posterior_lab as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal

PLANE = {
    "classes": [
        {"prior": 3, "density": [{"mean": [0, 0], "sd": [1, 2], "correlation": 0.5}]},
        {"prior": 1, "density": [{"mean": [3, 0]}, {"mean": [-3, 0.1], "weight": 2}]},
        {"prior": 1, "density": [{"mean": [1e6, 1], "sd": [1e-3, 7]}]},
    ]
}


def test_the_wheel_is_installed_outside_the_checkout_and_names_no_folder_of_its_builder(root):
    assert root not in Path(pl.__file__).parents
    assert pl.__version__ == json.loads((root / "package.json").read_text())["version"]
    assert "-abi3-" in metadata.distribution("posterior-lab").read_text("WHEEL")
    built = [
        file for file in metadata.files("posterior-lab") if file.suffix != ".pyc" and file.name != "direct_url.json"
    ]
    for file in built:
        for folder in [root, Path.home()]:
            assert f"{folder}/".encode() not in file.read_binary(), file


def test_the_sample_is_the_browsers_to_the_last_bit(evaluate):
    # One point in 4,000 comes from the sampler's tail, which takes logarithms.
    scenes = [{"n": 100_000, "seed": seed} for seed in [0, 1, 2, 2**32 - 1]] + [
        {**PLANE, "n": 100_000, "training": {"priors": [1, 2, 3], "flip": 0.1}},
        {"pair": {"centered": [{"mean": -1, "sd": 0.5}, {"mean": 1.5, "weight": 0.3}], "w": 1.5}, "n": 20_000},
        {"n": 7, "points": [{"x": -100, "class": 1}]},
        {"data": {"x": [[0.1, 2], [3, 4]], "y": [1, 0]}},
        {"n": 0},
    ]
    for scene, report in zip(scenes, evaluate(*[{**scene, "fits": []} for scene in scenes]), strict=True):
        X, y = pl.sample(scene)
        assert X.tobytes() == np.array(report["data"]["x"], dtype=np.float64).tobytes()
        assert y.tolist() == report["data"]["y"]
        assert len(X) == len(y) and X.flags.writeable


def test_the_sampler_does_not_use_the_platforms_logarithm(root):
    command = "cargo tree --locked --package posterior-lab-python --edges normal,features --invert num-traits"
    tree = subprocess.run(command.split(), cwd=root, capture_output=True, encoding="utf-8", check=True).stdout
    assert 'num-traits feature "libm"' in tree
    assert 'num-traits feature "std"' not in tree


@settings(derandomize=True, deadline=None, max_examples=50, database=None)
@given(st.floats(0.01, 0.99), st.floats(-3, 3), st.floats(0.3, 3), st.floats(-0.9, 0.9))
def test_the_posterior_is_bayes_rule(prior, mean, sd, correlation):
    part = {"mean": [mean, 1], "sd": [sd, 1], "correlation": correlation}
    scene = {"classes": [{"prior": 1 - prior, "density": [{"mean": [0, 0]}]}, {"prior": prior, "density": [part]}]}
    X, _ = pl.sample(scene)
    covariance = [[sd**2, correlation * sd], [correlation * sd, 1]]
    joint = np.column_stack(
        [(1 - prior) * multivariate_normal([0, 0]).pdf(X), prior * multivariate_normal([mean, 1], covariance).pdf(X)]
    )
    np.testing.assert_allclose(pl.posterior(scene, X), joint / joint.sum(axis=1, keepdims=True), atol=1e-12)


def test_points_on_a_line_may_be_flat_whole_or_none():
    np.testing.assert_allclose(pl.posterior({}, [1, 2])[:, 1], [0.5, 1 / (1 + np.exp(-2))])
    assert pl.posterior({}, np.empty((0, 1))).shape == (0, 2)
    assert pl.sample({**PLANE, "n": 0})[0].shape == (0, 2)


def test_a_scene_may_hold_numpy_values_and_tuples():
    plain = {"n": 10, "classes": [{"density": [{"mean": [0, 1]}]}, {"density": [{"mean": [2, 3]}]}]}
    mixed = {"n": np.int32(10), "classes": ({"density": [{"mean": np.arange(2)}]}, {"density": [{"mean": (2, 3)}]})}
    assert np.array_equal(pl.sample(plain)[0], pl.sample(mixed)[0])


def test_data_may_be_what_scikit_learn_takes():
    for scene in [{}, {"classes": PLANE["classes"][:2]}]:
        X, y = pl.sample(scene)
        for data in [{"x": X, "y": y}, {"x": pd.DataFrame(X), "y": pd.Series(y) == 1}]:
            points, classes = pl.sample({"data": data})
            assert np.array_equal(points, X) and np.array_equal(classes, y)


def test_bad_input_is_refused_by_its_cause():
    cycle = {}
    cycle["view"] = cycle
    for scene, message in [
        ({"n": -1}, "^n must be a whole number"),
        ({"n": True}, "not true"),
        ({"sede": 1}, 'has no field "sede"'),
        ({"classes": [{"density": [{"sd": np.nan}]}, {}]}, r"classes\[0\].density\[0\].sd must be"),
        ({"n": "infinite"}, "needs a number of points"),
        ([], "must be an object"),
        (cycle, "levels deep"),
    ]:
        with pytest.raises(ValueError, match=message):
            pl.sample(scene)
    with pytest.raises(TypeError, match="not a set"):
        pl.sample({"n": {1}})
    for scene, X, message in [
        (PLANE, [1, 2], r"shape \(n, 2\)"),
        ({}, [[1, 2]], r"shape \(n, 1\)"),
        ({}, [0, np.nan], r"X\[1\] must be a number"),
        ({"data": {"x": [0, 1], "y": [0, 1]}}, [0], "needs the exact posterior"),
    ]:
        with pytest.raises(ValueError, match=message):
            pl.posterior(scene, X)
