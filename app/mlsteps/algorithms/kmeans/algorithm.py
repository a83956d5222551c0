"""k-means (Lloyd's algorithm), for points with any number of columns."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csc_array
from scipy.spatial.distance import cdist

from mlsteps.algorithms.kmeans.nearest import BLOCK, Nearest
from mlsteps.algorithms.kmeans.params import Params
from mlsteps.core import words
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.errors import NeedsPoints
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling


@dataclass(slots=True)
class State(Step):
    scaling: Scaling
    attempt: int
    centres: Floats  # scaled
    labels: Ints | None = None
    inertia: float | None = None
    changed: int = 0  # points that changed cluster
    row: int = 0  # the point that a centre was put on
    cluster: int = 0  # whose centre that was
    chances: Floats | None = None  # each point's chance of being that point
    sizes: Floats | None = None  # each cluster's points, counted by weight

    def summary(self) -> dict[str, Any]:
        return {"centres": self.scaling.undo(self.centres), "try": self.attempt, "changed": self.changed}

    def metrics(self) -> dict[str, Any]:
        return {} if self.inertia is None else {"inertia": self.inertia}

    def result(self) -> dict[str, Any]:
        centres = self.scaling.undo(self.centres)
        return {
            "centres": centres,
            "labels": self.labels,
            "inertia": self.inertia,
            "iterations": self.iteration,
        }


S = TypeVar("S", bound=State)


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    """Make each try, and keep the best."""
    check_distinct(data, params.k)
    scaling = Scaling.fit(data.points, params.standardize)
    points = scaling.apply(data.points)
    best: tuple[float, State, Ending] | None = None
    for attempt in range(1, params.restarts + 1):
        blank = State("start", 0, scaling, attempt, centres=points[:0])
        start = yield from first_centres(points, params, random, blank)
        last, ending = yield from lloyd(points, start, params.max_iterations)
        if best is None or (last.inertia or 0) < best[0] * (1 - 1e-12):
            best = last.inertia or 0, last, ending
    assert best is not None
    if params.restarts > 1:
        yield replace(best[1], phase="best")
    return best[2]


def lloyd(
    points: Floats, start: S, max_iterations: int, weights: Floats | None = None
) -> Generator[S, None, tuple[S, Ending]]:
    """A point of weight 3 counts as three points in one place."""
    weights = np.ones(len(points)) if weights is None else weights
    state, centres, k = replace(start, chances=None), start.centres, len(start.centres)
    nearest, means_and_sizes = Nearest(points, centres, start.scaling.slack), averager(points, weights, k)
    labels: Ints = np.full(len(points), k, np.uint8)  # in no cluster yet
    cost = np.zeros(len(points))
    for iteration in count(1):
        previous, labels = labels, nearest(centres)
        movers = np.flatnonzero(labels != previous)
        cost[movers] = weights[movers] * squares(points.take(movers, axis=0), centres, labels[movers])
        means, sizes = means_and_sizes(labels)
        state = replace(state, phase="assign", iteration=min(iteration, max_iterations), labels=labels)
        state.inertia, state.changed, state.sizes = cost.sum(), int(weights[movers].sum()), sizes
        yield state
        if state.changed == 0:
            return state, Ending("converged", "No point changed cluster, so no centre will move again.")
        if iteration > max_iterations:
            break

        for empty in np.flatnonzero(sizes == 0).tolist():
            row = int(np.argmax(cost / weights * (np.bincount(labels)[labels] > 1)))  # empty no other cluster
            centres, labels = centres.copy(), labels.copy()
            centres[empty], labels[row], cost[row] = points[row], empty, 0
            means, sizes = means_and_sizes(labels)
            state = replace(state, phase="reseed", centres=centres, labels=labels, row=row, cluster=empty)
            state.inertia, state.changed, state.sizes = cost.sum(), int(weights[row]), sizes
            yield state

        centres = means
        cost = weights * squares(points, centres, labels)
        state = replace(state, phase="update", centres=centres, inertia=cost.sum(), changed=0)
        yield state
    tries = words.count(max_iterations, "iteration")
    return state, Ending("limit", f"Points were still changing cluster after {tries}. Allow more.")


def first_centres(points: Floats, params: Params, random: Random, blank: S) -> Generator[S, None, S]:
    if params.centres is not None and blank.attempt == 1:
        state = replace(blank, phase="place", centres=blank.scaling.apply(params.centres))
        yield state
        return state
    if params.init == "random":
        state = replace(blank, centres=distinct(points[random.permutation(len(points))], params.k))
        yield state
        return state

    rows: list[int] = []
    gaps = np.ones(len(points))  # squared distance to the nearest centre so far
    for cluster in range(params.k):
        chances = gaps / gaps.sum() if gaps.any() else np.full(len(points), 1 / len(points))
        farthest = params.init == "farthest" and cluster > 0
        rows.append(int(np.argmax(gaps)) if farthest else int(random.choice(len(points), p=chances)))
        state = replace(blank, phase="pick", centres=points[rows], row=rows[-1], cluster=cluster)
        state.chances = chances
        yield state
        to_newest = cdist(points[rows[-1:]], points, "sqeuclidean")[0]
        gaps = np.minimum(gaps, to_newest) if cluster else to_newest
    return state


def averager(points: Floats, weights: Floats, k: int) -> Callable[[Ints], tuple[Floats, Floats]]:
    """Makes a function from labels to each cluster's mean and size.

    It sums offsets from the first point, so that large numbers keep their small differences.
    """
    offsets = np.column_stack([points - points[0], np.ones(len(points))])  # the last column sums to the size
    columns = np.arange(len(points) + 1, dtype=np.int32)
    members = csc_array((weights, np.zeros(len(points), np.int32), columns), (k, len(points)))

    def means_and_sizes(labels: Ints) -> tuple[Floats, Floats]:
        members.indices[:] = labels  # a column for each point, with its weight in its cluster's row
        sums = members @ offsets
        return points[0] + sums[:, :-1] / np.maximum(sums[:, -1:], 1), sums[:, -1]

    return means_and_sizes


def squares(points: Floats, centres: Floats, labels: Ints) -> Floats:
    """Each point's squared distance from its own centre."""
    found, ones = np.empty(len(points)), np.ones(points.shape[1])
    for first in range(0, len(points), BLOCK):
        block = slice(first, first + BLOCK)
        offsets = points[block] - centres.take(labels[block], axis=0)
        found[block] = np.square(offsets, out=offsets) @ ones
    return found


def distinct(points: Floats, most: int) -> Floats:
    """The first `most` different points, or as many as there are."""
    for head in (points[: 4 * most], points):
        rows = np.sort(np.unique(head, axis=0, return_index=True)[1])
        if len(rows) >= most:
            break
    return points[rows[:most]]


def check_distinct(data: Dataset, k: int) -> None:
    if not len(data):
        raise NeedsPoints(f"There are no points yet. Add at least {k}, one for each cluster.")
    if (found := len(distinct(data.points, k))) < k:
        have = words.count(found, "distinct point")
        raise NeedsPoints(f"k is {k}, but the data has only {have}. Add points or lower k.", "params.k")
