"""What to try next."""

import numpy as np

from mlsteps.algorithms.dbscan.algorithm import NOISE, Findings
from mlsteps.algorithms.dbscan.chart import Chart
from mlsteps.core.words import count, letter, num
from mlsteps.data.dataset import Dataset
from mlsteps.scene.view import Remedy

_MOST_REORDERED = 1000  # the points travel with the button


def remedies(data: Dataset, found: Findings, chart: Chart) -> list[Remedy]:
    params, n, clusters = found.space.params, len(data), len(found.seeds)
    if n < params.min_points:
        return [Remedy(f"Ask for only {count(n, 'point')}", {"min_points": n})]
    offered = []
    if clusters == 1 or found.total(NOISE) > n / 5 or clusters > 15:
        if (eps := chart.suggestion) and abs(eps / params.eps - 1) > 0.1:
            offered.append(Remedy(f"Use ε = {num(eps)}, above the knee", {"eps": eps}))
        narrow, wide = np.sort(data.points.std(axis=0))
        if not params.standardize and 0 < 10 * narrow < wide:
            offered.append(Remedy("Standardize the columns", {"standardize": True}))
    if not offered and found.rivals and n <= _MOST_REORDERED:
        offered.append(_rival_first(data, found))
    return offered or [Remedy("Try k-means", {"k": min(max(clusters, 1), 15)}, "kmeans")]


def _rival_first(data: Dataset, found: Findings) -> Remedy:
    """The same points, led by the core point that came too late for a border point."""
    rival = next(iter(found.rivals.values()))
    order = [rival, *range(rival), *range(rival + 1, len(data))]
    source = {"points": data.points[order].tolist(), "columns": list(data.columns)}
    if data.targets is not None:
        source["labels"] = [data.classes[target] for target in data.targets[order]]
    return Remedy(f"Visit cluster {letter(int(found.labels[rival]))} first", data=source)
