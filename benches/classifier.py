"""How much of `score`'s time is a forest's own, and how long the package's other functions take."""

import time

import posterior_lab as pl
from sklearn.ensemble import RandomForestClassifier

WORLDS = {
    "line, 2 classes": [0, 2],
    "line, 5 classes": [0, 1, 2, 3, 4],
    "plane, 2 classes": [[0, 0], [2, 1]],
    "plane, 5 classes": [[0, 2], [2, 1], [1, -2], [-1, -2], [-2, 1]],
}


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return result, time.perf_counter() - start


def measure(scene):
    (X, y), sampling = timed(pl.sample, scene)
    _, posterior = timed(pl.posterior, scene, X)
    forest = RandomForestClassifier(random_state=0).fit(X, y)
    calls = []

    def predict(at):
        outputs, seconds = timed(forest.predict_proba, at)
        calls.append(seconds)
        return outputs

    _, total = timed(pl.score, scene, predict)
    times = [f"{1000 * sampling:.2f} ms", f"{1000 * posterior:.2f} ms", f"{1000 * total:.0f} ms"]
    return [*times, str(len(calls)), f"{1 - sum(calls) / total:.0%}"]


print("| World | Points | `sample` | `posterior` | `score` | Calls | Outside `predict_proba` |")
print("|" + " --- |" * 7)
for name, means in WORLDS.items():
    for n in [200, 20_000]:
        scene = {"classes": [{"density": [{"mean": mean}]} for mean in means], "n": n}
        print("|", " | ".join([name, f"{n:,}", *measure(scene)]), "|")
