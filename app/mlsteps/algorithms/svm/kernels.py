"""How alike two points are."""

from collections.abc import Callable
from math import comb

import numpy as np

from mlsteps.algorithms.svm.params import Params
from mlsteps.core.arrays import Floats

Sum = Callable[[Floats], Floats]  # from a weight a point, to Σ weight × K(point, node) at each node of a grid


class Rbf:
    """exp(−γ‖x − x′‖²)"""

    def __init__(self, points: Floats, gamma: float) -> None:
        self.x, self.y = np.ascontiguousarray(points.T)
        self.gamma = gamma
        self.diagonal = np.ones(len(points))

    def to(self, x: float, y: float) -> Floats:
        """From every point to this one."""
        return np.asarray(np.exp(-self.gamma * ((self.x - x) ** 2 + (self.y - y) ** 2)))

    def over(self, xs: Floats, ys: Floats) -> Sum:
        """The kernel is a factor for x times one for y, so a whole grid is one product of matrices."""
        across, up = (
            np.exp(-np.minimum(self.gamma * (points[:, None] - nodes) ** 2, 300))  # underflow is slow
            for points, nodes in ((self.x, xs), (self.y, ys))
        )

        def total(weights: Floats) -> Floats:
            rows = np.flatnonzero(weights)
            return np.asarray(up[rows].T * weights[rows] @ across[rows]).ravel()

        return total


class Polynomial:
    """(γ x·x′ + r)ᵈ, which by default is the linear kernel."""

    def __init__(self, points: Floats, gamma: float = 1.0, constant: float = 0.0, degree: int = 1) -> None:
        self.x, self.y = np.ascontiguousarray(points.T)
        self.gamma, self.constant, self.degree = gamma, constant, degree
        self.diagonal = self.to(self.x, self.y)

    def to(self, x: Floats | float, y: Floats | float) -> Floats:
        return np.asarray((self.gamma * (self.x * x + self.y * y) + self.constant) ** self.degree)

    def over(self, xs: Floats, ys: Floats) -> Sum:
        """Multiplied out, the sum is one polynomial in x and y, however many points there are."""
        d, upto = self.degree, range(self.degree + 1)
        terms = np.array(
            [[comb(d, j) * comb(d - j, i) * self.constant ** max(d - i - j, 0) for i in upto] for j in upto]
        )
        x, y, across, up = (np.vander(self.gamma**0.5 * v, d + 1, True) for v in (self.x, self.y, xs, ys))
        return lambda weights: np.asarray(up @ (terms * (y.T * weights @ x)) @ across.T).ravel()


def kernel_for(points: Floats, params: Params) -> Rbf | Polynomial:
    if params.kernel == "linear":
        return Polynomial(points)
    size = float(np.vdot(points, points)) / len(points)
    gamma = params.gamma or (float(f"{1 / size:.2g}") if size > 1e-300 else 1.0)
    return (
        Rbf(points, gamma)
        if params.kernel == "rbf"
        else Polynomial(points, gamma, params.coef0, params.degree)
    )
