"""The update rules of gradient methods, for any array of parameters.

One step is `theta = theta + rule.change(gradient_at(rule.where(theta)))`.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from mlsteps.core.arrays import Floats

_GUARD = 1e-8  # keeps a division by a zero gradient finite


@dataclass
class Descent:
    rate: float
    momentum: float = 0.9
    velocity: Floats | float = 0.0  # what is remembered of the gradients
    squares: Floats | float = 0.0  # and of their squares
    taken: int = 0

    def where(self, theta: Floats) -> Floats:
        """Where the gradient is to be measured."""
        return theta

    def change(self, gradient: Floats) -> Floats:
        return -self.rate * gradient

    def averages(self) -> tuple[Floats | float, Floats | float]:
        """The remembered gradient and square, as the rule uses them."""
        return self.velocity, self.squares


class Momentum(Descent):
    def change(self, gradient: Floats) -> Floats:
        self.velocity = velocity = self.momentum * self.velocity - self.rate * gradient
        return velocity


class Nesterov(Momentum):
    def where(self, theta: Floats) -> Floats:
        return theta + self.momentum * self.velocity


class AdaGrad(Descent):
    def change(self, gradient: Floats) -> Floats:
        self.squares = squares = self.squares + gradient * gradient
        return -self.rate * gradient / (np.sqrt(squares) + _GUARD)


class RMSProp(Descent):
    def change(self, gradient: Floats) -> Floats:
        self.squares = squares = 0.9 * self.squares + 0.1 * gradient * gradient
        return -self.rate * gradient / (np.sqrt(squares) + _GUARD)


class Adam(Descent):
    def change(self, gradient: Floats) -> Floats:
        self.taken += 1
        self.velocity = self.momentum * self.velocity + (1 - self.momentum) * gradient
        self.squares = 0.999 * self.squares + 0.001 * gradient * gradient
        mean, square = self.averages()
        return np.asarray(-self.rate * mean / (np.sqrt(square) + _GUARD))

    def averages(self) -> tuple[Floats | float, Floats | float]:
        """Both start at zero. Dividing undoes that bias, so the first step is as long as the rate."""
        return self.velocity / (1 - self.momentum**self.taken), self.squares / (1 - 0.999**self.taken)


RuleName = Literal["descent", "momentum", "nesterov", "adagrad", "rmsprop", "adam"]

RULES: dict[str, type[Descent]] = {
    rule.__name__.lower(): rule for rule in (Descent, Momentum, Nesterov, AdaGrad, RMSProp, Adam)
}
RULE_TITLES = {name: rule.__name__ for name, rule in RULES.items()}
