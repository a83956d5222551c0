"""From a point to its features, and from their weights back to the data's own units."""

from math import comb

import numpy as np

from mlsteps.core.arrays import Floats
from mlsteps.core.errors import Refusal
from mlsteps.data.scaling import Scaling

_LARGEST = 1e140


class Features:
    """1, x, y, x², xy, y², x³, ... A set of weights, `theta`, is in this order, so the bias comes first.

    Standardizing is done to the columns, and again to their products, which would else dwarf them.
    """

    def __init__(self, points: Floats, degree: int, standardize: bool) -> None:
        self.degree = degree
        self.powers = [(total - j, j) for total in range(degree + 1) for j in range(total + 1)]
        self.columns = Scaling.fit(points, standardize)
        products = self._products(points)
        self._mean, self._spread = np.zeros(len(products)), np.ones(len(products))
        if degree > 1 and standardize:
            again = Scaling.fit(products[3:].T, True)
            self._mean[3:], self._spread[3:] = again.mean, again.spread
        self.table = self._scaled(products)
        self._to_own = self._conversion()
        if not (np.abs(products).max() < _LARGEST and np.abs(self._to_own).max() < _LARGEST):
            raise Refusal(
                "params.degree",
                f"At degree {degree}, these numbers’ powers are too large or too small to compute. "
                "Lower the degree, or use other units.",
            )

    def of(self, points: Floats) -> Floats:
        """A row a feature and a column a point, as in `table`, which is for the data."""
        return self._scaled(self._products(points))

    def own_units(self, theta: Floats) -> Floats:
        return self._to_own @ theta

    def line(self, weights: list[float], bias: float) -> Floats:
        """The `theta` of a straight boundary that is given in the data's own units."""
        theta = np.zeros(len(self.powers))
        theta[0], theta[1:3] = bias + self.columns.mean @ weights, self.columns.spread * weights
        return theta

    def _products(self, points: Floats) -> Floats:
        x, y = (np.vander(column, self.degree + 1, True).T for column in self.columns.apply(points).T)
        return np.array([x[i] * y[j] for i, j in self.powers])

    def _scaled(self, products: Floats) -> Floats:
        return (products - self._mean[:, None]) / self._spread[:, None]

    def _conversion(self) -> Floats:
        """Multiplies out each ((x − mean) / spread)ⁱ, by the binomial theorem."""
        upto = range(self.degree + 1)
        x, y = (
            np.array([[comb(i, k) * (-mean / unit) ** max(i - k, 0) / unit**k for i in upto] for k in upto])
            for mean, unit in zip(self.columns.mean, self.columns.spread, strict=True)
        )
        i, j = np.array(self.powers).T
        conversion: Floats = x[np.ix_(i, i)] * y[np.ix_(j, j)] / self._spread
        conversion[0] -= self._mean / self._spread
        return conversion
