"""The ways to measure distance that an algorithm can offer."""

from typing import Any, Literal

import numpy as np

from mlsteps.core.arrays import Floats
from mlsteps.core.params import setting

Metric = Literal["euclidean", "manhattan", "chebyshev"]

# The p of each metric's norm, and the shape of all that lies within a given distance of a point.
POWER: dict[Metric, float] = {"euclidean": 2, "manhattan": 1, "chebyshev": np.inf}
BALL: dict[Metric, Literal["circle", "diamond", "square"]] = {
    "euclidean": "circle",
    "manhattan": "diamond",
    "chebyshev": "square",
}
SCIPY_NAME: dict[Metric, Literal["euclidean", "cityblock", "chebyshev"]] = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
}


def metric_setting(primary: bool = False) -> Any:
    description = "In a straight line, along the grid, or by the larger of the two differences."
    return setting("euclidean", "Distance", description, primary=primary)


def lengths(dx: Floats, dy: Floats, metric: Metric) -> Floats:
    if metric == "euclidean":
        return np.sqrt(dx * dx + dy * dy)
    return np.abs(dx) + np.abs(dy) if metric == "manhattan" else np.maximum(np.abs(dx), np.abs(dy))
