"""Specs for the benchmarks. Each seed gives other points, so that nothing is served from a cache."""

from typing import Any

import numpy as np

from mlsteps.data.catalogue import preset_named

CORE = {
    "gradient-descent": "line",
    "kmeans": "blobs",
    "dbscan": "smiley",
    "knn": "moons",
    "perceptron": "two-blobs",
}


def listed(algorithm: str, preset: str, n: int, seed: int, **params: Any) -> dict[str, Any]:
    """With the points written out, as from a visitor's own file."""
    data = preset_named(preset).load({**preset_named(preset).settings, "n": n, "seed": seed})
    labels = (
        {"labels": np.asarray(data.targets).tolist()}
        if algorithm in ("knn", "perceptron", "cross-validation")
        else {}
    )
    return {"algorithm": algorithm, "params": params, "data": {"points": data.points.tolist(), **labels}}


def row(*cells: object) -> None:
    print(
        "|",
        " | ".join(f"{cell:,.0f}" if isinstance(cell, float | int) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")
