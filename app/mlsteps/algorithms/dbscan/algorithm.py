"""DBSCAN (Ester, Kriegel, Sander and Xu). `space.py` and `pool.py` find the neighbours quickly."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.algorithms.dbscan.params import Params
from mlsteps.algorithms.dbscan.pool import Pool
from mlsteps.algorithms.dbscan.space import Space
from mlsteps.core.arrays import Random
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset

UNVISITED, QUEUED, CORE, BORDER, NOISE = range(5)
_NAMES = np.array(["unvisited", "queued", "core", "border", "noise"], dtype=object)


class Findings:
    """What is known so far. Every state of a run shares it, so a step costs only what it changes."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.roles = np.full(len(space), UNVISITED, np.uint8)
        self.labels = np.full(len(space), -1, np.int32)
        self.parents = np.full(len(space), -1, np.int32)  # the core point that brought each one in
        self.seeds: list[int] = []  # each cluster's first point
        self.rivals: dict[int, int] = {}  # border point: a later cluster's core point that reaches it too
        self.visits = 0

    def total(self, role: int) -> int:
        return int(np.count_nonzero(self.roles == role))


@dataclass(slots=True)
class State(Step):
    found: Findings
    row: int | None = None  # the point that is visited
    reached: Sequence[int] = ()  # its neighbours that its cluster had not reached before

    def summary(self) -> dict[str, Any]:
        if self.row is None:
            return {}
        return {
            "row": self.row,
            "count": len(self.found.space.neighbours(self.row)),
            "role": _NAMES[self.found.roles[self.row]],
            "cluster": int(self.found.labels[self.row]),
            "queued": self.found.total(QUEUED),
        }

    def metrics(self) -> dict[str, Any]:
        totals = {_NAMES[role]: self.found.total(role) for role in (CORE, BORDER, NOISE)}
        return {"clusters": len(self.found.seeds)} | totals

    def result(self) -> dict[str, Any]:
        return {
            "labels": self.found.labels,
            "roles": _NAMES[self.found.roles].tolist(),
            "clusters": len(self.found.seeds),
            "noise": self.found.total(NOISE),
            "decided_by_order": sorted(self.found.rivals),
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    data.need(1)
    space = Space(data.points, params)
    found = Findings(space)
    yield State("start", 0, found)
    pool = Pool(space)
    for row in range(len(data)):
        if found.roles[row] != UNVISITED:
            continue
        if space.is_core(row):
            yield from grow(row, found, pool)
        else:
            found.roles[row] = NOISE
            found.visits += 1
            yield State("noise", found.visits, found, row)
    yield State("done", found.visits, found)
    return Ending("finished", verdict(found))


def grow(seed: int, found: Findings, pool: Pool) -> Iterator[State]:
    """Spread a new cluster from a core point, through every core point that it reaches."""
    roles, labels, parents = found.roles.data, found.labels.data, found.parents.data
    cluster, queue, border = len(found.seeds), [seed], []
    found.seeds.append(seed)
    labels[seed] = cluster
    for row, is_core, reached in pool.reached_from(queue):
        found.visits += 1
        if not is_core:
            roles[row] = BORDER
            border.append(row)
            yield State("border", found.visits, found, row)
            continue
        roles[row] = CORE
        for other in reached:
            if roles[other] == BORDER:  # an earlier cluster got there first
                found.rivals[other] = row
                continue
            labels[other], parents[other] = cluster, row
            if roles[other] == NOISE:
                roles[other] = BORDER
                border.append(other)
            else:
                roles[other] = QUEUED
                queue.append(other)
        yield State("seed" if row == seed else "core", found.visits, found, row, reached)
    pool.put_back(border)  # to learn whether a later cluster reaches them too


def verdict(found: Findings) -> str:
    if not found.seeds:
        return "No point has enough points within ε, so all is noise. Raise ε, or ask for fewer points."
    clusters, noise = count(len(found.seeds), "cluster"), count(found.total(NOISE), "noise point")
    message = f"Found {clusters} and {noise if found.total(NOISE) else 'no noise'}."
    if found.rivals:
        points = count(len(found.rivals), "border point")
        message += f" The order of the rows decided {points} that two clusters reach."
    return message
