"""k-means (Lloyd's algorithm), for points with any number of columns."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from mlsteps.algorithms.kmeans.params import Params
from mlsteps.core import words
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.errors import NeedsPoints
from mlsteps.core.rounding import slack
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


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    """Make each try, and keep the best."""
    check_distinct(data, params.k)
    scaling = Scaling.fit(data.points, params.standardize)
    points = scaling.apply(data.points)
    best: tuple[float, State, Ending] | None = None
    for attempt in range(1, params.restarts + 1):
        start = yield from first_centres(points, params, random, scaling, attempt)
        last, ending = yield from lloyd(points, start, params.max_iterations)
        if best is None or (last.inertia or 0) < best[0] * (1 - 1e-12):
            best = last.inertia or 0, last, ending
    assert best is not None
    if params.restarts > 1:
        yield replace(best[1], phase="best")
    return best[2]


def lloyd(points: Floats, start: State, max_iterations: int) -> Generator[State, None, tuple[State, Ending]]:
    scaling, attempt, centres, labels = start.scaling, start.attempt, start.centres, None
    for iteration in count(1):
        previous, labels = labels, nearest(points, centres, scaling.slack)
        changed = len(points) if previous is None else int(np.count_nonzero(labels != previous))
        cost = squares(points, centres, labels)
        state = State(
            "assign", min(iteration, max_iterations), scaling, attempt, centres, labels, cost.sum(), changed
        )
        yield state
        if changed == 0:
            return state, Ending("converged", "No point changed cluster, so no centre will move again.")
        if iteration > max_iterations:
            break

        for empty in np.flatnonzero(np.bincount(labels, minlength=len(centres)) == 0):
            row = int(np.argmax(cost * (np.bincount(labels)[labels] > 1)))  # leave no other cluster empty
            centres, labels = centres.copy(), labels.copy()
            centres[empty], labels[row], cost[row] = points[row], empty, 0
            yield State(
                "reseed", iteration, scaling, attempt, centres, labels, cost.sum(), 1, row, int(empty)
            )

        centres = means(points, labels, len(centres))
        yield State(
            "update", iteration, scaling, attempt, centres, labels, squares(points, centres, labels).sum()
        )
    tries = words.count(max_iterations, "iteration")
    return state, Ending("limit", f"Points were still changing cluster after {tries}. Allow more.")


def first_centres(
    points: Floats, params: Params, random: Random, scaling: Scaling, attempt: int
) -> Generator[State, None, State]:
    if params.centres is not None and attempt == 1:
        state = State("place", 0, scaling, attempt, scaling.apply(params.centres))
        yield state
        return state
    if params.init == "random":
        state = State(
            "start", 0, scaling, attempt, distinct(points[random.permutation(len(points))], params.k)
        )
        yield state
        return state

    rows: list[int] = []
    gaps = np.ones(len(points))  # squared distance to the nearest centre so far
    for cluster in range(params.k):
        chances = gaps / gaps.sum() if gaps.any() else np.full(len(points), 1 / len(points))
        farthest = params.init == "farthest" and cluster > 0
        rows.append(int(np.argmax(gaps)) if farthest else int(random.choice(len(points), p=chances)))
        state = State(
            "pick", 0, scaling, attempt, points[rows], row=rows[-1], cluster=cluster, chances=chances
        )
        yield state
        to_newest = cdist(points[rows[-1:]], points, "sqeuclidean")[0]
        gaps = np.minimum(gaps, to_newest) if cluster else to_newest
    return state


def nearest(points: Floats, centres: Floats, rounding: float) -> Ints:
    """Each point's nearest centre. Distances that are equal up to rounding go to the earlier centre."""
    labels = np.zeros(len(points), np.uint8)
    for first in range(0, len(points), 8192):  # blocks that stay in the processor's cache
        distances = cdist(centres, points[first : first + 8192])
        least = distances.min(axis=0)
        farther = distances > least * (1 + slack(1.0)) + rounding
        block, passed = labels[first : first + 8192], farther[0]
        for next_farther in farther[1:]:  # count the centres before the first that is nearest
            block += passed
            passed &= next_farther
    return labels


def means(points: Floats, labels: Ints, k: int) -> Floats:
    """Summed as offsets from the first point, so that large numbers keep their small differences."""
    labels = labels.astype(np.intp)
    sums = np.column_stack([np.bincount(labels, column - column[0], k) for column in points.T])
    return np.asarray(points[0] + sums / np.bincount(labels, minlength=k)[:, None])


def squares(points: Floats, centres: Floats, labels: Ints) -> Floats:
    """Each point's squared distance from its own centre."""
    offsets = points - centres.take(labels, axis=0)
    return np.asarray(np.square(offsets, out=offsets) @ np.ones(points.shape[1]))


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
