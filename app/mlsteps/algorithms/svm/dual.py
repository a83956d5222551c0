"""The dual problem: raise Σα − ½ ΣΣ αα′yy′K, with each α from 0 to C and Σαy = 0."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from mlsteps.algorithms.svm.kernels import kernel_for
from mlsteps.algorithms.svm.params import Params
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.errors import Refusal
from mlsteps.core.rounding import slack
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

CACHE_BYTES = 48 * 1024 * 1024


class Dual:
    """It keeps β = αy, the weight of each point in the score f(x) = Σ β K(point, x) + b.

    A point's `wish` is the bias that would put it exactly on its margin, and also the objective's slope
    along its β. So the objective can rise while a β that can go up has a higher wish than one that can go down.
    """

    def __init__(self, data: Dataset, params: Params) -> None:
        self.data, self.params, self.n, self.c = data, params, len(data), params.c
        self.y = 2.0 * data.need_classes(2) - 1
        self.scaling = Scaling.fit(data.points, params.standardize)
        if params.kernel != "polynomial":  # for the others, centring changes nothing but the rounding
            self.scaling = replace(self.scaling, mean=data.points.mean(axis=0))
        self.points = points = self.scaling.apply(data.points)
        self.kernel = kernel = kernel_for(points, params)
        if not kernel.diagonal.max() < 1e100:
            raise Refusal(
                "params.standardize", "The kernel’s values are too large to compute. Standardize, or lower γ."
            )
        self.row = lru_cache(CACHE_BYTES // (8 * self.n))(lambda i: kernel.to(*points[i]))
        self.low, self.high = np.minimum(self.c * self.y, 0), np.maximum(self.c * self.y, 0)
        self.beta, self.wishes = np.zeros(self.n), self.y.copy()
        self.can_rise, self.can_fall = self.y > 0, self.y < 0
        self._lengths = np.sqrt(kernel.diagonal)
        self._longest = float(self._lengths.max())

    def set(self, row: int, beta: float) -> None:
        """A value that is at a limit up to rounding is put exactly there."""
        old, low, high = self.beta[row], self.low[row], self.high[row]
        near = 1e-12 * max(abs(old), abs(beta))
        beta = low if beta <= low + near else high if beta >= high - near else beta
        self.wishes -= (beta - old) * self.row(row)
        self.beta[row], self.can_rise[row], self.can_fall[row] = beta, beta < high, beta > low

    def extremes(self) -> tuple[float, float]:
        """The least that the bias should be, and the most."""
        return float(self.wishes[self.can_rise].max()), float(self.wishes[self.can_fall].min())

    @property
    def alpha(self) -> Floats:
        return np.abs(self.beta)

    @property
    def free(self) -> Bools:
        """Strictly between 0 and C."""
        return self.can_rise & self.can_fall

    @property
    def support(self) -> Ints:
        return np.flatnonzero(self.beta)

    @property
    def rounding(self) -> float:
        """About how far rounding can move a score."""
        return slack(1 + self._longest * float(self.alpha @ self._lengths))

    def bias(self) -> float:
        free = self.free
        return float(self.wishes[free].mean()) if free.any() else sum(self.extremes()) / 2

    def objective(self) -> float:
        return float(self.beta @ (self.y + self.wishes)) / 2

    def weights(self) -> Floats:
        """For the linear kernel, and the scaled points."""
        return self.beta @ self.points
