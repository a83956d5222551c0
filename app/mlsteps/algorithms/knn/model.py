"""All that k-NN has by way of a model: the points themselves, ready to be searched."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.algorithms.knn.params import MOST_CLASSES, Params
from mlsteps.core.arrays import Floats, Ints
from mlsteps.core.errors import NeedsPoints
from mlsteps.core.neighbours import Found, Search, Vote, vote
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

_FARTHEST = 1e140  # in scaled units: squares overflow not far beyond


@dataclass(frozen=True)
class Case:
    """One query, with the points in order of distance to just past the k-th."""

    position: Floats
    ranked: Found

    @property
    def rows(self) -> Ints:
        return np.asarray(self.ranked.rows[0])

    @property
    def distances(self) -> Floats:
        return np.asarray(self.ranked.distances[0])

    def level_with_next(self, rank: int) -> bool:
        """Is the point at this rank, from 1, just as near as the one after it?"""
        distances = self.distances[rank - 1 : rank + 1]
        return len(distances) == 2 and bool(distances[1] <= self.ranked.just_over(distances[0]))


class Classifier:
    """Takes positions in the data's own units."""

    def __init__(self, data: Dataset, params: Params) -> None:
        self.targets = data.need_classes(MOST_CLASSES)
        if params.k > len(data):
            have = count(len(data), "point")
            raise NeedsPoints(
                f"k is {params.k:,}, but there are only {have}. Add points or lower k.", "params.k"
            )
        self.data = data
        self.params = params
        self.scaling = Scaling.fit(data.points, params.standardize)
        self.search = Search(self.scaling.apply(data.points), params.metric, self.scaling.slack)

    def reaches(self, positions: ArrayLike) -> bool:
        return bool(np.abs(self.scaling.apply(positions)).max() < _FARTHEST)

    def nearest(self, positions: Floats, k: int) -> Found:
        return self.search.nearest(self.scaling.apply(positions), k)

    def cases(self, positions: Floats) -> list[Case]:
        found = self.nearest(positions, min(self.params.k + 2, len(self.data)))
        return [Case(position, found.only(query)) for query, position in enumerate(positions)]

    def vote(self, neighbours: Found) -> Vote:
        return vote(neighbours, self.targets, len(self.data.classes), self.params.weights)

    def judge(self, positions: Floats) -> tuple[Ints, Floats]:
        """The winner at each position, and its lead."""
        blocks = self.search.members(self.scaling.apply(positions), self.params.k)
        votes = [self.vote(block) for block in blocks]
        return np.concatenate([v.winners for v in votes]), np.concatenate([v.lead for v in votes])
