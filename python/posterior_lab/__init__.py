"""Score and watch your own classifier against the exact posterior probability.

A scene is a dict in the format of the browser's lab. ``{}`` is the lecture's example: two Gaussians on a line.

>>> import posterior_lab as pl
>>> X, y = pl.sample({"n": 50})
>>> X.shape
(50, 1)
>>> round(pl.score({}, lambda X: pl.posterior({}, X)).error_rate, 4)
0.1587
"""

from ._engine import VERSION as __version__
from ._lab import Lab
from ._scores import Scores, score
from ._world import posterior, sample

__all__ = ["Lab", "Scores", "__version__", "posterior", "sample", "score"]
