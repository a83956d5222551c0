"""The neuron's arithmetic, which comes out as it does by hand."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import floor, log10
from typing import Any

import numpy as np

from mlsteps.algorithms.perceptron.params import Params
from mlsteps.core.arrays import Bools, Floats, Ints, frozen
from mlsteps.core.errors import Refusal
from mlsteps.core.rounding import as_written, slack
from mlsteps.core.words import count
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

Weights = tuple[float, float, float]  # w₁, w₂, b. With one input, x₂ and w₂ stay 0.

_ROUNDING = slack(1.0)
_BLOCK = 512


def weighted_sum(weights: Weights, x1: Any, x2: Any) -> Any:
    """For one point or for arrays. A sum that is 0 up to rounding is 0."""
    first, second, bias = weights[0] * x1, weights[1] * x2, weights[2]
    total = first + second + bias
    return total * (abs(total) > _ROUNDING * (abs(first) + abs(second) + abs(bias))) + 0.0


class Neuron:
    """The weights, and the rows that they learn from.

    Each weight is held as a whole number over a fixed denominator. So no rounding builds up, however
    long the run, and weights that have come back to earlier values are equal to them.
    """

    def __init__(self, data: Dataset, params: Params) -> None:
        self.targets: Ints = data.need_classes(2)
        self.width = data.points.shape[1]
        self.at_zero = params.at_zero
        given = params.weights or [0.0] * self.width
        if len(given) != self.width:
            raise Refusal(
                "params.weights", f"Give {count(self.width, 'weight')}, one an input, not {len(given)}."
            )
        points = np.column_stack([data.x, data.y])
        self.scaling = Scaling.fit(points, params.standardize)
        self.inputs: Floats = self.scaling.apply(points)
        w = np.array([*given, 0.0][:2])
        w1, w2 = (w * self.scaling.spread).tolist()
        self.weights: Weights = (w1, w2, params.bias + float(w @ self.scaling.mean))

        columns = np.column_stack([self.inputs, np.ones(len(data))])
        places = [min(300, 14 - floor(log10(top or 1))) for top in np.abs(columns).max(axis=0).tolist()]
        # Each column as whole numbers, to the 15 digits that a float is sure of.
        self._whole = np.rint(columns * [10.0**place for place in places]).astype(np.int64).T.tolist()
        starts = [as_written(weight) for weight in self.weights]
        rates = [as_written(params.learning_rate) / Fraction(10) ** place for place in places]
        self.exact = tuple(s.numerator * r.denominator for s, r in zip(starts, rates, strict=True))
        self._rates = [r.numerator * s.denominator for s, r in zip(starts, rates, strict=True)]
        self._over = [s.denominator * r.denominator for s, r in zip(starts, rates, strict=True)]

        self.x1, self.x2 = self.inputs.T.tolist()
        self._signed = columns * (2 * self.targets - 1)[:, None]
        self._signed_lists = self._signed.T.tolist()
        self._reach = (4 * _ROUNDING * np.abs(columns).max(axis=0)).tolist()
        # Steps between two mistakes share their weights, and so need no new look at every row.
        self._judged = lru_cache(1)(self._judge)

    def output(self, total: Any, target: Any) -> Any:
        """1 or 0, for one sum or for arrays."""
        tie = 1 if self.at_zero == "fire" else 0 if self.at_zero == "rest" else 1 - target
        return (total > 0) + (total == 0) * tie

    def outputs(self, weights: Weights) -> Ints:
        return self._judged(weights)[0]

    def wrong(self, weights: Weights) -> Bools:
        return self._judged(weights)[1]

    def errors(self, weights: Weights) -> int:
        return self._judged(weights)[2]

    def _judge(self, weights: Weights) -> tuple[Ints, Bools, int]:
        outputs = self.output(weighted_sum(weights, *self.inputs.T), self.targets)
        wrong = outputs != self.targets
        return frozen(outputs), frozen(wrong), int(np.count_nonzero(wrong))

    def learn(self, row: int, error: int) -> None:
        """w += rate · error · x, where the bias's input is 1."""
        (w1, w2, b), rate, x, over = self.exact, self._rates, self._whole, self._over
        w1 += rate[0] * error * x[0][row]
        w2 += rate[1] * error * x[1][row]
        b += rate[2] * error * x[2][row]
        self.exact = w1, w2, b
        self.weights = w1 / over[0], w2 / over[1], b / over[2]

    def doubtful_rows(self) -> Iterator[int]:
        """The rows in order, less those that are plainly right by the weights of the moment."""
        (x1, x2, sign), (r1, r2, r3) = self._signed_lists, self._reach
        w1, w2, b = self.weights
        plain = r1 * abs(w1) + r2 * abs(w2) + r3 * abs(b)
        for first in range(0, len(sign), _BLOCK):
            if (self._signed[first : first + _BLOCK] @ self.weights).min() > plain:
                continue
            for row in range(first, min(first + _BLOCK, len(sign))):
                if w1 * x1[row] + w2 * x2[row] + b * sign[row] <= plain:
                    yield row
                    w1, w2, b = self.weights
                    plain = r1 * abs(w1) + r2 * abs(w2) + r3 * abs(b)

    def own_units(self, weights: Weights) -> Weights:
        """The same line, for inputs that are not standardized."""
        (m1, m2), (s1, s2) = self.scaling.mean.tolist(), self.scaling.spread.tolist()
        w1, w2 = weights[0] / s1, weights[1] / s2
        return w1, w2, weights[2] - w1 * m1 - w2 * m2
