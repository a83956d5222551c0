"""Sequential minimal optimization: improve a support vector machine two multipliers at a time."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from mlsteps.algorithms.svm.dual import Dual
from mlsteps.algorithms.svm.params import Params
from mlsteps.algorithms.svm.shortcut import shortcut
from mlsteps.core.arrays import Bools, Floats, Ints, Random
from mlsteps.core.pace import Pace
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count, num
from mlsteps.data.dataset import Dataset

MOST_ROUNDING = 0.02  # of the way from the boundary to the margin
_FIRST_SHORTCUT = 32  # so that every run opens as plain SMO
_ZIGZAG = 10  # moves that meet no limit, between two shortcuts
_SHORTCUTS_SHOWN = 3  # whatever the pace


@dataclass(frozen=True)
class Pair:
    """A point of the pair gains β, and the other loses as much."""

    rows: tuple[int, int]
    betas: tuple[float, float]  # before the move
    gap: float  # between their wishes
    curvature: float
    room: float

    @property
    def clipped(self) -> bool:
        return self.gap >= self.room * self.curvature

    @property
    def move(self) -> float:
        return self.room if self.clipped else self.gap / self.curvature


@dataclass
class State(Step):
    dual: Dual
    pair: Pair | None = None
    moved: Ints | None = None  # by a shortcut

    @cached_property
    def bias(self) -> float:
        return self.dual.bias()

    @cached_property
    def scores(self) -> Floats:
        return np.asarray(self.dual.y - self.dual.wishes + self.bias)

    @cached_property
    def wrong(self) -> Bools:
        return np.asarray((self.scores >= -self.dual.rounding) != (self.dual.y > 0))

    @property
    def accuracy(self) -> float:
        return int(np.count_nonzero(~self.wrong)) / self.dual.n

    @property
    def margin(self) -> float | None:
        """The distance between the two margins, if they are straight lines."""
        length = float(np.hypot(*self.dual.weights())) if self.dual.params.kernel == "linear" else 0
        return 2 / length if length > 1e-200 and np.ptp(self.scores) > 2 * self.dual.rounding else None

    def summary(self) -> dict[str, Any]:
        dual = self.dual
        found: dict[str, Any] = {"bias": self.bias}
        if dual.params.kernel == "linear":
            weights = dual.weights() / dual.scaling.spread
            found = {"weights": weights, "bias": self.bias - float(weights @ dual.scaling.mean)}
        return found | (
            {"pair": self.pair.rows, "alphas": dual.alpha[list(self.pair.rows)]} if self.pair else {}
        )

    def metrics(self) -> dict[str, Any]:
        return {
            "objective": self.dual.objective(),
            "accuracy": self.accuracy,
            "support": len(self.dual.support),
        }

    def result(self) -> dict[str, Any]:
        dual, kernel = self.dual, self.dual.params.kernel
        shape = {"margin": self.margin} if kernel == "linear" else {"gamma": dual.kernel.gamma}
        return (
            {name: value for name, value in self.summary().items() if name != "pair"}
            | shape
            | {
                "support": dual.support,
                "alphas": dual.alpha[dual.support],
                "accuracy": self.accuracy,
                "objective": dual.objective(),
                "iterations": self.iteration,
                "scores": self.scores,
            }
        )


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    dual = Dual(data, params)
    yield State("start", 0, dual)

    pace = Pace(params.detail, 8 * dual.n)
    iteration = zigzag = shortcuts = 0
    while not (ending := verdict(dual, iteration)):
        iteration += 1
        if params.shortcuts and iteration >= _FIRST_SHORTCUT and zigzag >= _ZIGZAG and dual.free.sum() > 2:
            moved, zigzag, shortcuts = shortcut(dual), 0, shortcuts + 1
            if pace.due(iteration) or shortcuts <= _SHORTCUTS_SHOWN:
                yield State("shortcut", iteration, dual, moved=moved)
            continue

        pair = choose(dual)
        if pace.in_parts(iteration):
            yield State("choose", iteration, dual, pair)

        dual.set(pair.rows[0], pair.betas[0] + pair.move)
        dual.set(pair.rows[1], pair.betas[1] - pair.move)
        zigzag += not pair.clipped
        if pace.due(iteration):
            yield State("move", iteration, dual, pair)

    yield State("done", iteration, dual)
    return ending


def choose(dual: Dual) -> Pair:
    """The highest wish among the points whose β can rise, and the partner that promises the largest gain."""
    wishes, diagonal = dual.wishes, dual.kernel.diagonal
    highest = np.where(dual.can_rise, wishes, -np.inf)
    i = _first_best(highest, 1e-6 * (highest.max() - wishes[dual.can_fall].min()))
    gaps = np.maximum(wishes[i] - wishes, 0) * dual.can_fall
    curvatures = np.maximum(diagonal[i] + diagonal - 2 * dual.row(i), 0)
    gains = gaps * gaps / (curvatures + 1e-15 * diagonal[i] + 1e-250)
    j = _first_best(gains, 1e-6 * gains.max())
    room = min(dual.high[i] - dual.beta[i], dual.beta[j] - dual.low[j])
    return Pair((i, j), (dual.beta[i], dual.beta[j]), float(gaps[j]), float(curvatures[j]), float(room))


def _first_best(values: Floats, within: float) -> int:
    """A move leaves its two wishes equal, so ties are common. Rounding must not settle them."""
    return int(np.argmax(values >= values.max() - within))


def verdict(dual: Dual, iteration: int) -> Ending | None:
    least, most = dual.extremes()
    gap, rounding, params = least - most, dual.rounding, dual.params
    if rounding > MOST_ROUNDING:
        cure = "Lower C." if params.standardize else "Standardize, or lower C."
        return Ending("limit", f"The numbers are so large that rounding now hides the margin. {cure}")
    if gap <= max(params.tolerance, rounding):
        return Ending(
            "converged", "No pair can improve the margin: every point is where its multiplier allows."
        )
    if iteration == params.max_iterations:
        return Ending(
            "limit", f"Stopped after {count(iteration, 'move')}. A pair still disagrees by {num(gap)}."
        )
    return None
