"""The points that a growing cluster has yet to reach.

A visit needs only those of its neighbours that are new. So a point leaves the pool when it is reached,
and a visit in the thick of a cluster finds nothing to measure, however many neighbours it has.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, pairwise
from typing import Literal

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.algorithms.dbscan.space import Space, tree_of
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.distances import Metric

_AROUND = [complex(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)]
_BLOCK = 128  # visits that are worked out together, where points are sparse
_PAIRS = 120_000  # up to this many, measuring every pair is quicker than a tree
_CDIST: dict[Metric, Literal["euclidean", "cityblock", "chebyshev"]] = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
}


class Pool:
    """A grid of cells ε wide: a point's neighbours all lie in the nine cells around it."""

    def __init__(self, space: Space) -> None:
        self.space = space
        across, up = (space.points // (space.reach * (1 + 1e-9))).T
        self._cell_of: list[complex] = (across + 1j * up).tolist()
        self._cells: defaultdict[complex, set[int]] = defaultdict(set)
        for row, cell in enumerate(self._cell_of):
            self._cells[cell].add(row)

    def put_back(self, rows: Iterable[int]) -> None:
        for row in rows:
            self._cells[self._cell_of[row]].add(row)

    def reached_from(self, queue: list[int]) -> Iterator[tuple[int, bool, Sequence[int]]]:
        """Each row of a queue that may grow meanwhile: whether it is core, and what it takes from the pool."""
        self._cells[self._cell_of[queue[0]]].remove(queue[0])
        done, size = 0, _BLOCK
        while rows := queue[done : done + min(size, self.space.batch)]:
            done += len(rows)
            core = self.space.are_core(rows).tolist()
            taken, crowding = self._take(list(compress(rows, core)))
            size = max(_BLOCK, 2 * crowding)
            for row, is_core in zip(rows, core, strict=True):
                yield row, is_core, taken.get(row, ())

    def _take(self, cores: list[int]) -> tuple[dict[int, list[int]], int]:
        """What each of these takes, in turn; and the most that any cell around them held."""
        cells, cell_of = self._cells, self._cell_of
        around = {cell + step for cell in {cell_of[row] for row in cores} for step in _AROUND}
        held = list(filter(None, map(cells.get, around)))
        if not held:
            return {}, 0
        crowding = max(map(len, held))
        near = np.fromiter(chain.from_iterable(held), np.intp)
        near.sort()
        first = self._first(self.space.points.take(cores, axis=0), self.space.points.take(near, axis=0))
        hit = first < len(cores)
        taken = defaultdict(list)
        for row, place in zip(near[hit].tolist(), first[hit].tolist(), strict=True):
            taken[cores[place]].append(row)
            cells[cell_of[row]].remove(row)
        return taken, crowding

    def _first(self, cores: Floats, points: Floats) -> Ints:
        """For each point, the place of the first of `cores` that is within ε; len(cores) if none is."""
        space = self.space
        if len(cores) * len(points) <= _PAIRS or len(cores) <= 8:
            within = np.ones((len(points), len(cores) + 1), np.bool_)
            np.less_equal(cdist(points, cores, _CDIST[space.params.metric]), space.reach, out=within[:, :-1])
            return np.asarray(within.argmax(axis=1))
        first = np.full(len(points), len(cores))
        left = np.flatnonzero(self._reached(cores, points))
        edges = [0, *(len(cores) // share for share in (64, 16, 4, 2, 1))]
        for start, stop in pairwise(sorted(set(edges))):
            place = self._first(cores[start:stop], points[left])
            hit = place < stop - start
            first[left[hit]], left = start + place[hit], left[~hit]
        return first

    def _reached(self, cores: Floats, points: Floats) -> Bools:
        space = self.space
        sites = (
            np.unique(cores.view(np.complex128)).view(np.float64).reshape(-1, 2)
        )  # a tree cannot part twins
        gaps = tree_of(sites).query(points, p=space.power, distance_upper_bound=space.params.eps * 1.01)[0]
        return np.asarray(gaps <= space.reach)
