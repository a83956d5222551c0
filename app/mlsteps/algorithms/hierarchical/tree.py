"""The order of the merges, and the dendrogram that they make."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist, pdist

from mlsteps.algorithms.hierarchical.params import Linkage
from mlsteps.core.arrays import Floats, Ints


def between(a: Floats, b: Floats, linkage: Linkage) -> float:
    """The distance between two clusters, by its definition."""
    if linkage == "ward":
        weight = 2 * len(a) * len(b) / (len(a) + len(b))
        return float(np.sqrt(weight) * np.linalg.norm(a.mean(axis=0) - b.mean(axis=0)))
    distances = cdist(a, b)
    if linkage == "average":
        return float(distances.mean())
    return float(distances.min() if linkage == "single" else distances.max())


class Tree:
    """Nodes below n are the points. Node n + i is made by merge i, of the two closest clusters at that time.

    Trying every pair for every merge would cost n³. SciPy finds the same merges in n².
    """

    def __init__(self, points: Floats, linkage: Linkage) -> None:
        merges = hierarchy.linkage(pdist(points), linkage)
        self.n = n = len(points)
        self.pairs: list[list[int]] = merges[:, :2].astype(int).tolist()
        self.heights: Floats = np.ascontiguousarray(merges[:, 2], np.float64)
        self.sizes: list[int] = [1] * n + merges[:, 3].astype(int).tolist()
        # Along the dendrogram, each node's points lie side by side from this place on.
        self.first = [0] * (2 * n - 1)
        for merge, (left, right) in reversed(list(enumerate(self.pairs))):
            self.first[left] = self.first[n + merge]
            self.first[right] = self.first[n + merge] + self.sizes[left]
        self.order = np.argsort(self.first[:n])

    def rows(self, node: int) -> Ints:
        return self.order[self.first[node] : self.first[node] + self.sizes[node]]

    def clusters_after(self, merges: int) -> list[int]:
        """The nodes that stand after this many merges, in the order of their first rows."""
        merged = {node for pair in self.pairs[:merges] for node in pair}
        standing = (node for node in range(self.n + merges) if node not in merged)
        return sorted(standing, key=lambda node: self.rows(node).min())

    def labels_after(self, merges: int) -> Ints:
        labels = np.empty(self.n, np.int32)
        for label, node in enumerate(self.clusters_after(merges)):
            labels[self.rows(node)] = label
        return labels
