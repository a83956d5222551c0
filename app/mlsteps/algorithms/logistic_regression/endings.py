"""When to stop, and why."""

from math import ceil, log
from typing import Literal

import numpy as np

from mlsteps.algorithms.logistic_regression.model import Model, Report
from mlsteps.core.arrays import Floats
from mlsteps.core.separability import separability
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, num

Trouble = Literal["overshooting", "separable", "noisy", "slow"]

_LARGEST = 1e120


def has_no_minimum(report: Report) -> bool:
    """With no penalty, doubling weights that separate the classes always lowers the loss."""
    model = report.model
    if model.params.l2:
        return False
    scores, positive = report.scores, model.targets == 1
    if scores[positive].min() > scores[~positive].max() + 1e-9 * np.abs(scores).max():
        return True
    return separability(model.data.points, model.targets)[0] is True


def trouble(report: Report) -> Trouble | None:
    """What keeps these weights from being the best ones."""
    model, theta = report.model, report.theta
    gradient = model.gradient(theta)
    flat = model.steepness(gradient) <= max(model.params.tolerance, 1e-12)
    if not flat and model.rate > 2 * model.safe_rate:
        if model.params.optimizer != "descent" or model.batch < model.n:
            if report.loss > log(2):
                return "overshooting"
        elif _rebounds(model, theta):
            return "overshooting"
    if has_no_minimum(report):
        return "separable"
    return None if flat else "noisy" if model.batch < model.n else "slow"


def _rebounds(model: Model, theta: Floats) -> bool:
    """Would one of the next few steps raise the loss?"""
    losses = []
    for _ in range(12):
        losses.append(model.judge(theta).loss)
        theta = theta - model.rate * model.gradient(theta)
    return not np.all(np.diff(losses) <= 1e-12 * losses[0])


class Watch:
    def __init__(self, model: Model, start: Floats) -> None:
        self.model, self.params, self.start = model, model.params, start
        self.per_pass = ceil(model.n / model.batch)
        self.endless = False
        self._sizes = np.maximum(model.sizes, 1)

    def too_large(self, theta: Floats) -> bool:
        return not np.abs(theta) @ self._sizes < _LARGEST

    def verdict(self, iteration: int, theta: Floats, gradient: Floats) -> Ending | None:
        """The whole gradient is looked at once a pass, so that a small batch stays cheap."""
        model, tolerance = self.model, self.params.tolerance
        if tolerance and not self.endless and iteration % self.per_pass == 0:
            whole = gradient if self.per_pass == 1 else model.gradient(theta)
            if abs(whole[0]) <= tolerance and model.steepness(whole) <= tolerance:
                self.endless = has_no_minimum(model.judge(theta))
                if not self.endless:
                    return Ending(
                        "converged",
                        "The gradient is within the tolerance of 0: the loss has stopped falling.",
                    )
        return (
            self._out_of_iterations(model.judge(theta)) if iteration == self.params.max_iterations else None
        )

    def exploded(self) -> Ending:
        return Ending("diverged", f"The weights have grown too large to compute. {self._advice}")

    @property
    def _advice(self) -> str:
        return "Lower the learning rate" + ("." if self.params.standardize else ", or standardize.")

    def _out_of_iterations(self, report: Report) -> Ending:
        cause = trouble(report)
        spent = f"Stopped after {count(self.params.max_iterations, 'iteration')}"
        if cause == "overshooting":
            first = self.model.judge(self.start).loss
            if report.loss > max(first, log(2)):
                rise = f"the loss has risen from {num(first)} to {num(report.loss)}"
                return Ending("diverged", f"The steps overshoot, so {rise}. {self._advice}")
            return Ending("limit", f"{spent}. The steps overshoot, so the loss bounces. {self._advice}")
        if cause == "separable":
            return Ending(
                "limit", "These features make the classes separable, so larger weights always lower the loss."
            )
        if cause == "noisy":
            one = "point" if self.model.batch == 1 else "batch"
            return Ending(
                "limit", f"{spent}. Each {one} pulls its own way, so the boundary never quite settles."
            )
        if cause == "slow":
            return Ending(
                "limit", f"{spent}, with the loss at {num(report.loss, 4)} and not yet at its lowest."
            )
        return Ending("limit", f"{spent}, as asked. The loss had already stopped falling.")
