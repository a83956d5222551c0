"""Between the data's own units and standardized ones."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from mlsteps.core.arrays import Floats
from mlsteps.core.rounding import slack


@dataclass(frozen=True)
class Scaling:
    mean: Floats
    spread: Floats
    slack: float  # how far rounding can move a distance between scaled points

    @classmethod
    def fit(cls, points: Floats, standardize: bool) -> "Scaling":
        """Mean 0 and population standard deviation 1, or no change. A constant column is only centred."""
        columns = np.ascontiguousarray(points.T)
        noise = np.array([slack(column) for column in columns])
        mean, spread = np.zeros(len(columns)), np.ones(len(columns))
        if standardize:
            mean, spread = columns.mean(axis=1), columns.std(axis=1)
            constant = spread <= noise / 8
            spread[constant], noise[constant] = 1.0, 0.0
        return cls(mean, spread, float(np.max(noise / spread)))

    def apply(self, points: ArrayLike) -> Floats:
        return (np.asarray(points, dtype=np.float64) - self.mean) / self.spread

    def undo(self, points: ArrayLike) -> Floats:
        return np.asarray(points, dtype=np.float64) * self.spread + self.mean
