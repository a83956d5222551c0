"""The k nearest points, exactly, and their vote.

Distances that are equal up to rounding go to the earlier row, so the nearest k always begin the nearest
k + 1. One search for the largest k therefore serves every k: `vote(found.first(k), ...)`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.distances import POWER, SCIPY_NAME, Metric
from mlsteps.core.rounding import slack

Weights = Literal["uniform", "distance"]

_RELATIVE = slack(1.0)
_BLOCK = 1 << 17  # distances held at once
_TREE_COST = 10  # a neighbour from the tree costs about as much as measuring this many distances


@dataclass(frozen=True)
class Found:
    """Neighbours: a row a query."""

    rows: Ints
    distances: Floats
    rounding: float  # how far rounding can have moved a distance

    def first(self, k: int) -> "Found":
        return Found(self.rows[:, :k], self.distances[:, :k], self.rounding)

    def only(self, query: int) -> "Found":
        return Found(self.rows[query, None], self.distances[query, None], self.rounding)

    def just_over(self, distances: Floats) -> Floats:
        """The most that still counts as equal to each of these distances."""
        return distances * (1 + _RELATIVE) + self.rounding

    def weights(self, weights: Weights) -> Floats:
        """1 each, or 1 / distance. Neighbours at distance 0 have 1 each, and leave the others none."""
        if weights == "uniform":
            return np.ones(self.rows.shape)
        touching = self.distances <= self.rounding
        inverse = 1 / np.where(touching, 1, self.distances)
        if touching.any():
            on_a_point = touching.any(axis=1)
            inverse[on_a_point] = touching[on_a_point]
        return inverse


@dataclass(frozen=True)
class Vote:
    totals: Floats  # a row a class, a column a query
    leaders: Bools  # likewise: the classes with the highest total
    winners: Ints

    @property
    def tied(self) -> Bools:
        return np.asarray(self.leaders.sum(axis=0) > 1)

    @property
    def lead(self) -> Floats:
        """The winner's share of the vote, less the runner-up's."""
        others = np.where(np.arange(len(self.totals))[:, None] == self.winners, 0, self.totals)
        return np.asarray((self.totals.max(axis=0) - others.max(axis=0)) / self.totals.sum(axis=0))


def vote(found: Found, targets: Ints, classes: int, weights: Weights) -> Vote:
    """The highest total wins, and a tie goes to the class with the nearest member. Order does not matter."""
    queries, labels = np.arange(len(found.rows))[:, None], targets.take(found.rows)
    each = None if weights == "uniform" else found.weights(weights)
    boxes = (labels * np.intp(len(queries)) + queries).ravel()
    sums = np.bincount(boxes, None if each is None else each.ravel(), classes * len(queries))
    totals = np.asarray(sums, np.float64).reshape(classes, -1)

    enough = totals.max(axis=0)
    if each is not None:  # an error of e in a distance d moves 1 / d by e / d²
        inexact = np.where(found.distances > found.rounding, each, 0)
        enough -= 4 * _RELATIVE * enough + np.einsum("ij,ij->i", inexact * found.rounding, inexact)
    leaders = (totals >= enough) & (totals > 0)
    winners = leaders.argmax(axis=0)

    tied = np.flatnonzero(leaders.sum(axis=0) > 1)
    if len(tied):
        distances = np.where(leaders[labels[tied], tied[:, None]], found.distances[tied], np.inf)
        nearest = distances <= found.just_over(distances.min(axis=1, keepdims=True))
        winners[tied] = targets[np.where(nearest, found.rows[tied], len(targets)).min(axis=1)]
    return Vote(totals, leaders, winners)


class Search:
    """Finds neighbours among `points`. `rounding` is `Scaling.slack`, and k is at most their number."""

    def __init__(self, points: Floats, metric: Metric, rounding: float) -> None:
        self.points = points
        self.metric: Metric = metric
        self.rounding = rounding
        self._pruned: dict[int, tuple[Ints, Search] | None] = {}  # by k, once ties have called for it

    def cost(self, k: int) -> int:
        """The work of one query, in distances measured."""
        return min(_TREE_COST * (k + 1), len(self.points))

    def nearest(self, queries: Floats, k: int) -> Found:
        """Each query's k nearest, nearest first."""
        blocks = list(self.members(queries, k))
        rows = np.concatenate([block.rows for block in blocks])
        distances = np.concatenate([block.distances for block in blocks])
        found = _reordered(Found(rows, distances, self.rounding), np.argsort(distances, axis=1))
        farther = found.distances[:, 1:] > found.just_over(found.distances[:, :-1])
        if farther.all():
            return found
        rank = np.pad(np.cumsum(farther, axis=1), ((0, 0), (1, 0)))
        return _reordered(found, np.argsort(rank * len(self.points) + found.rows, axis=1))

    def members(self, queries: Floats, k: int) -> Iterator[Found]:
        """The same neighbours in any order, which is all that a vote needs, for a block of queries at a time."""
        size = max(1, _BLOCK // (k + 1))
        for first in range(0, len(queries), size):
            yield self._among(queries[first : first + size], k, k + 1)

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points, leafsize=16, balanced_tree=False)

    def _among(self, queries: Floats, k: int, width: int) -> Found:
        """Choose among the `width` nearest, and look wider wherever a tie for the last place may run on."""
        if pruned := self._pruned.get(k):
            kept, search = pruned
            found = search._among(queries, k, width)
            return Found(kept[found.rows], found.distances, self.rounding)
        everything = _TREE_COST * width >= len(self.points)
        size = max(1, _BLOCK // (len(self.points) if everything else width))
        rows, distances = np.empty((len(queries), k), np.intp), np.empty((len(queries), k))
        for first in range(0, len(queries), size):
            block = slice(first, first + size)
            found = (
                self._measured(queries[block], k) if everything else self._looked_up(queries[block], k, width)
            )
            rows[block], distances[block] = found.rows, found.distances
        return Found(rows, distances, self.rounding)

    def _measured(self, queries: Floats, k: int) -> Found:
        distances = cdist(queries, self.points, SCIPY_NAME[self.metric])
        rows = np.broadcast_to(np.arange(len(self.points)), distances.shape)
        return _chosen(Found(rows, distances, self.rounding), k)

    def _looked_up(self, queries: Floats, k: int, width: int) -> Found:
        distances, rows = map(np.asarray, self._tree.query(queries, width, p=POWER[self.metric]))
        wide = Found(rows, distances, self.rounding)
        found, edge = wide.first(k), wide.just_over(distances[:, k - 1])
        unsettled = np.flatnonzero(distances[:, -1] <= edge)
        if width > k + 1:
            found = _chosen(_reordered(wide, np.argsort(rows, axis=1)), k)
        if len(unsettled):
            if width > k + 1 and k not in self._pruned:
                self._pruned[k] = self._without_spare_copies(k)
            wider = self._among(queries[unsettled], k, 4 * width)
            found.rows[unsettled], found.distances[unsettled] = wider.rows, wider.distances
        return found

    def _without_spare_copies(self, k: int) -> "tuple[Ints, Search] | None":
        """Only the first k copies of a point can be neighbours. Thousands more would make every tie slow."""
        order = np.lexsort(self.points.T)
        ordered = self.points[order]
        spare = order[k:][(ordered[k:] == ordered[:-k]).all(axis=1)]
        kept = np.delete(np.arange(len(order)), spare)
        return (kept, Search(self.points[kept], self.metric, self.rounding)) if len(spare) else None


def _reordered(found: Found, order: Ints) -> Found:
    queries = np.arange(len(order))[:, None]
    return Found(found.rows[queries, order], found.distances[queries, order], found.rounding)


def _chosen(candidates: Found, k: int) -> Found:
    """The nearest k of candidates that come in row order."""
    distances, width = candidates.distances, candidates.distances.shape[1]
    if k == width:
        return candidates
    last = np.partition(distances, k - 1, axis=1)[:, k - 1 : k]
    inside = distances <= candidates.just_over(last)
    places = np.flatnonzero(inside)
    if len(places) > k * len(distances):
        level = inside & (candidates.just_over(distances) >= last)
        room = k - (inside & ~level).sum(axis=1, keepdims=True)
        places = np.flatnonzero(inside & ~(level & (np.cumsum(level, axis=1) > room)))
    chosen = places.reshape(-1, k)
    return Found(candidates.rows.take(chosen), distances.take(chosen), candidates.rounding)
