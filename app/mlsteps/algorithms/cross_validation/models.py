"""The models that can be judged. Each is trained once a fold, in a way that then serves every value."""

from dataclasses import replace

import numpy as np

from mlsteps.algorithms.cross_validation.params import Params
from mlsteps.algorithms.knn.model import Classifier
from mlsteps.algorithms.knn.params import MOST_CLASSES, MOST_NEIGHBOURS
from mlsteps.algorithms.knn.params import Params as KnnParams
from mlsteps.algorithms.polynomial.model import Fitter, Polynomial
from mlsteps.algorithms.polynomial.params import MOST_DEGREE
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.errors import NeedsPoints, Refusal
from mlsteps.core.neighbours import Found, vote
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset


class Neighbours:
    """A point's loss is 1 if the vote gets it wrong."""

    def __init__(self, data: Dataset, params: Params, fewest: int) -> None:
        """`fewest` is the size of the smallest training set."""
        self.data, self.params, self.groups = data, params, data.need_classes(MOST_CLASSES)
        self.values = params.values or list(range(1, min(fewest, 29, MOST_NEIGHBOURS // len(data)) + 1, 2))
        most = max(self.values)
        if min(self.values) < 1:
            raise Refusal("params.values", "k must be at least 1.")
        if most > fewest:
            raise NeedsPoints(
                f"k = {most:,} is more than the {count(fewest, 'point')} left to train on. "
                "Add points, or empty “Values to try” to get ones that fit.",
                "params.values",
            )
        if most * len(data) > 2 * MOST_NEIGHBOURS:
            raise Refusal(
                "params.values",
                f"With {len(data):,} points, k can be at most {2 * MOST_NEIGHBOURS // len(data):,}.",
            )
        self._found = Found(np.empty((len(data), most), np.intp), np.empty((len(data), most)), 0.0)

    def fitted(self, k: int, train: Bools) -> Classifier:
        data = replace(self.data, points=self.data.points[train], targets=self.groups[train])
        return Classifier(data, KnnParams(k=k, standardize=self.params.standardize))

    def train(self, train: Bools, held: Ints) -> None:
        found = self.fitted(1, train).nearest(self.data.points[held], max(self.values))
        self._found.rows[held], self._found.distances[held] = (
            np.flatnonzero(train)[found.rows],
            found.distances,
        )
        self._found = replace(self._found, rounding=max(found.rounding, self._found.rounding))

    def predict(self, k: int, rows: Ints) -> Ints:
        found = replace(
            self._found, rows=self._found.rows[rows, :k], distances=self._found.distances[rows, :k]
        )
        return vote(found, self.groups, len(self.data.classes), "uniform").winners

    def losses(self, k: int, rows: Ints) -> Floats:
        return np.asarray(self.predict(k, rows) != self.groups[rows], np.float64)


class Curves:
    """A point's loss is its squared residual."""

    groups = None

    def __init__(self, data: Dataset, params: Params, fewest: int) -> None:
        self.data, self.params = data, params
        self.values = params.values or list(range(min(1, fewest - 1), min(fewest, 11)))
        if max(self.values) > MOST_DEGREE:
            raise Refusal("params.values", f"The degree can be at most {MOST_DEGREE}.")
        self._residuals = {degree: np.empty(len(data)) for degree in self.values}

    def _fitter(self, train: Bools, degree: int) -> Fitter:
        return Fitter(self.data.x[train], self.data.y[train], degree)

    def fitted(self, degree: int, train: Bools) -> Polynomial:
        return self._fitter(train, degree).fit(degree, self.params.l2)

    def train(self, train: Bools, held: Ints) -> None:
        fitter = self._fitter(train, max(self.values))
        for degree, residuals in self._residuals.items():
            residuals[held] = fitter.fit(degree, self.params.l2).residuals(
                self.data.x[held], self.data.y[held]
            )

    def predict(self, degree: int, rows: Ints) -> Floats:
        return self.data.y[rows] + self._residuals[degree][rows]

    def losses(self, degree: int, rows: Ints) -> Floats:
        return self._residuals[degree][rows] ** 2
