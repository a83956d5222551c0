"""The points that a growing cluster has yet to reach.

A visit needs only those of its neighbours that are new. So a point leaves the pool when it is reached,
and a visit in the thick of a cluster finds nothing to measure, however many neighbours it has.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, repeat

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.algorithms.dbscan.space import Space, tree_of
from mlsteps.core.arrays import Bools, Floats, Ints, ranges
from mlsteps.core.distances import SCIPY_NAME

_COLUMN = 2**20  # more than the rows of the grid, once its gaps are closed
_AROUND = np.array([across * _COLUMN + up for across in (-1, 0, 1) for up in (-1, 0, 1)])
_BLOCK = 128  # visits that are worked out together, where points are sparse
_PAIRS = 120_000  # up to this many, measuring every pair is quicker than a tree


def _closed_up(places: Floats) -> Ints:
    """Small whole numbers that are equal, next to each other or apart just as these are."""
    distinct, which = np.unique(places, return_inverse=True)
    return np.minimum(np.diff(distinct, prepend=distinct[0]), 2).cumsum().astype(np.int64)[which]


class Pool:
    """A grid of cells ε wide: a point's neighbours all lie in the nine cells around it."""

    def __init__(self, space: Space) -> None:
        self.space = space
        across, up = map(_closed_up, (space.points // (space.reach * (1 + 1e-9))).T)
        cells, self._cell_of, sizes = np.unique(
            across * _COLUMN + up, return_inverse=True, return_counts=True
        )
        self._rows = self._cell_of.argsort()  # cell by cell
        self._sizes = np.append(sizes, 0)
        self._starts = self._sizes.cumsum() - self._sizes
        wanted = _AROUND[:, None] + cells
        places = np.searchsorted(cells[:-1], wanted)
        self._around = np.where(cells[places] == wanted, places, len(cells)).T.copy()  # the last is empty
        self._alone = (self._sizes[self._around].sum(axis=1) == 1)[self._cell_of]
        self._waiting = np.ones(len(space), np.bool_)

    def put_back(self, rows: list[int]) -> None:
        self._waiting[rows] = True

    def reached_from(self, queue: list[int]) -> Iterator[tuple[int, bool, Sequence[int]]]:
        """For each row of a queue that grows from one core point: is it core, and what does it take?"""
        self._waiting[queue[0]] = False
        if self._alone[queue[0]]:
            yield queue[0], True, ()
            return
        done, size = 0, _BLOCK
        while rows := queue[done : done + min(size, self.space.batch)]:
            done += len(rows)
            block = np.array(rows)
            core = self.space.are_core(block)
            taken, crowding = self._take(block[core])
            size = max(_BLOCK, 2 * crowding)
            yield from zip(rows, core.tolist(), map(taken.get, rows, repeat(())), strict=True)

    def _take(self, cores: Ints) -> tuple[dict[int, list[int]], int]:
        """What each of these takes, in turn; and the size of the largest cell around them."""
        if not len(cores):
            return {}, 0
        cells = np.sort(self._around[self._cell_of[cores]], axis=None)
        cells = cells[np.concatenate([[True], cells[1:] != cells[:-1]])]
        sizes = self._sizes[cells]
        near = self._rows[ranges(self._starts[cells], sizes)]
        near = np.sort(near[self._waiting[near]])
        first = self._first(self.space.points.take(cores, axis=0), self.space.points.take(near, axis=0))
        hit = first < len(cores)
        self._waiting[near[hit]] = False
        taken = defaultdict(list)
        for row, core in zip(near[hit].tolist(), cores[first[hit]].tolist(), strict=True):
            taken[core].append(row)
        return taken, int(sizes.max())

    def _first(self, cores: Floats, points: Floats) -> Ints:
        """For each point, the place of the first of `cores` that is within ε; len(cores) if none is."""
        space = self.space
        if len(cores) * len(points) <= _PAIRS or len(cores) <= 8:
            within = np.ones((len(points), len(cores) + 1), np.bool_)
            np.less_equal(
                cdist(points, cores, SCIPY_NAME[space.params.metric]), space.reach, out=within[:, :-1]
            )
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
