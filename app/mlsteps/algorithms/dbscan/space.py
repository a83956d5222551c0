"""Who is near whom. Nothing here lists every point's neighbours: there can be ten billion pairs."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial import cKDTree

from mlsteps.algorithms.dbscan.params import Params
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.distances import POWER, lengths
from mlsteps.core.rounding import slack
from mlsteps.data.scaling import Scaling

_SEARCH = 400_000  # neighbours to look for in one go, so that no step takes long
_MOST_RANKED = 50  # past this many, counting all of a point's neighbours is quicker than finding its nearest
_UNKNOWN = -1


def tree_of(points: Floats) -> cKDTree:
    return cKDTree(points, balanced_tree=False)


class Space:
    """The points in the units of ε."""

    def __init__(self, points: Floats, params: Params) -> None:
        self.params = params
        self.scaling = Scaling.fit(points, params.standardize)
        self.points = self.scaling.apply(points)
        self.power = POWER[params.metric]
        # Capped, or one enormous value would make neighbours of all the small ones.
        self.reach = params.eps + slack(params.eps) + min(self.scaling.slack, params.eps / 1000)
        self.batch = max(16, _SEARCH // params.min_points)
        self._x, self._y = np.ascontiguousarray(self.points.T)
        self._tree = tree_of(self.points)
        self._core = np.full(len(points), _UNKNOWN if len(points) >= params.min_points else 0, np.int8)
        self._core[self._plainly_core()] = 1
        self._latest: tuple[int, Ints] | None = None

    def __len__(self) -> int:
        return len(self.points)

    def neighbours(self, row: int) -> Ints:
        """The rows within ε, its own included. Only a step that is shown needs them all."""
        if self._latest is None or self._latest[0] != row:
            (strip,) = (np.abs(self._x - self._x[row]) <= self.reach).nonzero()
            rows = strip[self.distances(row, strip) <= self.reach]
            self._latest = row, rows
        return self._latest[1]

    def distances(self, row: int, others: Ints) -> Floats:
        return lengths(self._x[others] - self._x[row], self._y[others] - self._y[row], self.params.metric)

    def k_distances(self, rows: Ints, most: float = np.inf) -> Floats:
        """The least ε that would make each a core point; infinite if that is beyond `most`."""
        k = [self.params.min_points]
        return np.ravel(self._tree.query(self.points[rows], k, p=self.power, distance_upper_bound=most)[0])

    def is_core(self, row: int) -> bool:
        if self._core[row] == _UNKNOWN:
            self.are_core([row])
        return bool(self._core[row])

    def are_core(self, rows: Sequence[int] | Ints) -> Bools:
        known = self._core.take(rows)
        if known.min() == _UNKNOWN:
            # Settle others in the same search. It is quickest in the tree's order, where near follows near.
            order = self._tree.indices
            others = order[self._core[order] == _UNKNOWN][: self.batch]
            asked = np.concatenate([np.compress(known == _UNKNOWN, rows), others])
            self._core[asked] = self._have_enough(asked)
            known = self._core.take(rows)
        return known.view(np.bool_)

    def _have_enough(self, rows: Ints) -> Bools:
        if self.params.min_points <= _MOST_RANKED:
            return self.k_distances(rows, self.params.eps * 1.01) <= self.reach
        counts = self._tree.query_ball_point(self.points[rows], self.reach, self.power, return_length=True)
        return np.asarray(counts >= self.params.min_points)

    def _plainly_core(self) -> Ints:
        """Runs of `min_points` rows, in the tree's order, that fit in a box no more than ε across."""
        size, order = self.params.min_points, self._tree.indices
        starts = np.arange(0, len(order), size)
        points = self.points.take(order, axis=0)
        width, height = (np.maximum.reduceat(points, starts) - np.minimum.reduceat(points, starts)).T
        tight = (lengths(width, height, self.params.metric) <= self.reach) & (starts + size <= len(order))
        return order[np.repeat(tight, size)[: len(order)]]
