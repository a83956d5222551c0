"""The error surface of a line through given points, and what algebra alone can say of it."""

from math import hypot, inf

from mlsteps.algorithms.gradient_descent.params import Params
from mlsteps.core.arrays import Floats
from mlsteps.core.rounding import slack
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling


class Problem:
    """Only x is scaled: scaling y would change no step, and this way the error keeps its units."""

    def __init__(self, data: Dataset, params: Params) -> None:
        data.need(2)
        scaling = Scaling.fit(data.points[:, :1], params.standardize)
        self.shift, self.unit = float(scaling.mean[0]), float(scaling.spread[0])
        self.x, self.y = (data.x - self.shift) / self.unit, data.y
        self.factor = 2.0 if params.cost == "mse" else 1.0
        self.rounding = slack(self.y)

        self.x_mean, y_mean = float(self.x.mean()), float(self.y.mean())
        across = self.x - self.x_mean
        self.x_spread = float(across.std())
        self.y_spread = float(self.y.std())
        if self.y_spread <= self.rounding:
            self.y_spread = abs(y_mean) or 1.0

        # The normal equation. With every x the same, all slopes fit alike and the flat line stands for them.
        slope = (
            float(across @ (self.y - y_mean)) / len(across) / self.x_spread**2 if self.x_spread**2 else 0.0
        )
        self.best = y_mean - slope * self.x_mean, slope
        self.least_cost = self.cost(slope * self.x + self.best[0] - self.y)

        # Descent is stable while the rate is below 2 / (the surface's sharpest curvature).
        square = self.x_spread**2 + self.x_mean**2
        sharpest = self.factor * ((1 + square) / 2 + hypot((1 - square) / 2, self.x_mean))
        self.largest_rate = 2 / sharpest
        self.stretch = sharpest / self.factor / self.x_spread if self.x_spread else inf  # of the contours

    def cost(self, residuals: Floats) -> float:
        return self.factor / 2 * float(residuals @ residuals) / len(residuals)

    def gap(self, b: float, m: float) -> float:
        """The root mean square distance between this line and the best, over the points."""
        db, dm = b - self.best[0], m - self.best[1]
        return hypot(db + self.x_mean * dm, self.x_spread * dm)

    def costs(self, b: Floats, m: Floats) -> Floats:
        """The error of many lines at once, without a pass through the points."""
        db, dm = b - self.best[0], m - self.best[1]
        return self.least_cost + self.factor / 2 * ((db + self.x_mean * dm) ** 2 + (self.x_spread * dm) ** 2)

    def scaled(self, intercept: float, slope: float) -> tuple[float, float]:
        return intercept + slope * self.shift, slope * self.unit

    def own_units(self, b: float, m: float) -> tuple[float, float]:
        return b - m / self.unit * self.shift, m / self.unit
