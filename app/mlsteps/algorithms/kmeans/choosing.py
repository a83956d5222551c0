"""Evidence for choosing k: the inertia and the silhouette that each k reaches."""

from collections import deque
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.algorithms.kmeans.algorithm import distinct, steps
from mlsteps.algorithms.kmeans.params import Params
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.data.dataset import Dataset

SAMPLE = 1000
TRIES = 5


@dataclass(frozen=True)
class Comparison:
    ks: Floats
    inertias: Floats
    silhouettes: Floats  # NaN for k = 1


def compare(points: Floats, most: int) -> Comparison:
    """The best of a few tries at each k. Past `SAMPLE` points a sample stands in, its inertia scaled up."""
    sample = points[np.sort(Random(0).permutation(len(points))[:SAMPLE])]
    data, distances = Dataset(sample, ()), cdist(sample, sample)
    ks = np.arange(1, len(distinct(sample, most)) + 1)
    ends = [deque(steps(data, Params(k=int(k), restarts=TRIES), Random(0)), maxlen=1)[0] for k in ks]
    inertias = np.array([end.inertia for end in ends]) * len(points) / len(sample)
    silhouettes = [silhouette(distances, end.labels) for end in ends if end.labels is not None]
    return Comparison(ks.astype(np.float64), inertias, np.array(silhouettes))


def silhouette(distances: Floats, labels: Ints) -> float:
    """The mean of (b − a) / max(a, b).

    a is a point's mean distance to the rest of its cluster, and b to the nearest other cluster.
    A point alone in its cluster scores 0.
    """
    members = labels[:, None] == np.unique(labels)
    if members.shape[1] < 2:
        return float("nan")
    sizes, totals = members.sum(axis=0), distances @ members.astype(np.float64)
    others = members @ sizes - 1
    a = totals[members] / np.maximum(others, 1)
    b = np.where(members, np.inf, totals / sizes).min(axis=1)
    return float(np.mean(np.where(others > 0, (b - a) / np.maximum(a, b), 0)))
