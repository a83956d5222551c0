"""Least-squares polynomials of every degree up to a highest, from one factorisation.

The normal equation squares a matrix of powers, which is already close to singular. QR on Legendre
polynomials gives the same answer without that loss.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial import legendre

from mlsteps.core.arrays import Floats
from mlsteps.core.rounding import slack


class Fitter:
    def __init__(self, x: Floats, y: Floats, highest: int) -> None:
        self.middle, self.reach = float(x.min() + x.max()) / 2, float(np.ptp(x)) / 2 or 1.0
        self.level = float(y.mean())
        self.distinct = len(np.unique(x))
        self.rounding = 100 * slack(y)
        rows = np.column_stack([legendre.legvander((x - self.middle) / self.reach, highest), y - self.level])
        self._triangle = np.asarray(np.linalg.qr(rows, mode="r"))

    def fit(self, degree: int, l2: float) -> "Polynomial":
        """Without ridge, terms that the points cannot pin down are left at zero."""
        terms = degree + 1 if l2 and self.distinct > 1 else min(degree + 1, self.distinct)
        matrix, wanted = self._triangle[:terms, :terms], self._triangle[:terms, -1]
        if l2:
            matrix = np.vstack([matrix, np.sqrt(l2) * self.to_powers(terms, self.middle, self.reach)[1:]])
            wanted = np.pad(wanted, (0, terms - 1))
        # Scaled by column, so that a heavy penalty does not drown the constant.
        sizes = np.maximum(np.abs(matrix).max(axis=0), 1e-300)
        series = np.linalg.lstsq(matrix / sizes, wanted)[0] / sizes
        series[0] += self.level
        return Polynomial(self, np.pad(series, (0, degree + 1 - terms)))

    def to_powers(self, terms: int, origin: float, unit: float) -> Floats:
        """Column k is the k-th Legendre polynomial in powers of (x − origin) / unit."""
        shift, stretch = (origin - self.middle) / self.reach, unit / self.reach
        columns = np.zeros((terms, terms))
        columns[0, 0] = 1
        for k in range(terms - 1):
            raised = shift * columns[:, k]
            raised[1:] += stretch * columns[:-1, k]
            columns[:, k + 1] = ((2 * k + 1) * raised - k * columns[:, k - 1]) / (k + 1)
        return columns


@dataclass(frozen=True)
class Polynomial:
    fitter: Fitter
    series: Floats

    @property
    def degree(self) -> int:
        return len(self.series) - 1

    def __call__(self, x: Floats) -> Floats:
        """Far outside the training points a high degree can overflow, so values stop at ±1e150."""
        values = legendre.legval((x - self.fitter.middle) / self.fitter.reach, self.series)
        return np.asarray(np.clip(np.nan_to_num(values, nan=1e150), -1e150, 1e150))

    def residuals(self, x: Floats, y: Floats) -> Floats:
        """A miss that is only rounding counts as none."""
        residuals = self(x) - y
        rounding = max(self.fitter.rounding, 10 * slack(self.series))  # large weights cancel less exactly
        return np.where(np.abs(residuals) > rounding, residuals, 0.0)

    def powers(self, origin: float = 0.0, unit: float = 1.0) -> Floats:
        """The coefficients of 1, u, u², ... where u = (x − origin) / unit."""
        return self.fitter.to_powers(len(self.series), origin, unit) @ self.series

    @property
    def weights(self) -> Floats:
        """For x scaled to run from −1 to 1: the ones that ridge penalises."""
        return self.powers(self.fitter.middle, self.fitter.reach)
