"""Start with each point alone, merge the two closest clusters until one is left, then cut the tree."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlsteps.algorithms.hierarchical.params import Params
from mlsteps.algorithms.hierarchical.tree import Tree
from mlsteps.core.arrays import Random
from mlsteps.core.errors import NeedsPoints
from mlsteps.core.rounding import slack
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

MOST_IN_SLOW_MOTION = 40  # with more points, finding a pair and merging it are one step


@dataclass(slots=True)
class State(Step):
    """`iteration` counts the merges, the one in hand included."""

    scaling: Scaling
    tree: Tree
    kept: int  # the merges that lie below the cut

    @property
    def merges(self) -> int:
        """How many are in force."""
        return self.kept if self.phase == "cut" else self.iteration - (self.phase == "find")

    def summary(self) -> dict[str, Any]:
        pair = {"pair": self.tree.pairs[self.iteration - 1]} if self.phase in ("find", "merge") else {}
        return {"clusters": self.tree.n - self.merges} | pair

    def metrics(self) -> dict[str, Any]:
        return {"height": self.tree.heights[self.iteration - 1]} if self.phase in ("find", "merge") else {}

    def result(self) -> dict[str, Any]:
        tree = self.tree
        labels = tree.labels_after(self.kept)
        return {
            "heights": tree.heights,
            "merges": tree.pairs,
            "labels": labels,
            "clusters": tree.n - self.kept,
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    data.need(2)
    n = len(data)
    if params.height is None and params.clusters > n:
        raise NeedsPoints(
            f"{params.clusters:,} clusters need as many points, and there are {n:,}. Add some.",
            "params.clusters",
        )
    scaling = Scaling.fit(data.points, params.standardize)
    tree = Tree(scaling.apply(data.points), params.linkage)
    kept = n - params.clusters
    if params.height is not None:
        kept = int(
            np.searchsorted(tree.heights, params.height + slack(params.height) + scaling.slack, "right")
        )
    yield State("start", 0, scaling, tree, kept)

    for merge in range(1, n):
        if n <= MOST_IN_SLOW_MOTION:
            yield State("find", merge, scaling, tree, kept)
        yield State("merge", merge, scaling, tree, kept)

    yield State("cut", n - 1, scaling, tree, kept)
    return Ending(
        "finished",
        f"The tree holds every number of clusters at once. This cut gives {count(n - kept, 'cluster')}.",
    )
