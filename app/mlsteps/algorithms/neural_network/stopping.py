"""When training stops, and why it got no further."""

from math import isfinite
from typing import Literal

import numpy as np

from mlsteps.algorithms.neural_network.problem import Problem, Report
from mlsteps.core.arrays import Floats
from mlsteps.core.steps import Ending
from mlsteps.core.words import count, num, percent

Trouble = Literal["alike", "dead", "unscaled", "straight", "overshooting", "overfitting"]

_CAUSES: dict[Trouble | None, str] = {
    "alike": "Units that start alike get alike gradients, so they never come to do different jobs.",
    "dead": "A ReLU that is 0 for every point passes back no gradient, and many have died that way.",
    "unscaled": "The inputs are far from the size that the starting weights suit.",
    "straight": "With no bend between the layers, the network is only a weighted sum of its inputs.",
    "overshooting": "The loss is well above its lowest, so the steps may be too long.",
    "overfitting": "The test loss has turned up: the network is learning its training points' noise.",
    None: "",
}

DIVERGED = Ending(
    "diverged", "The steps overshoot by more and more, so the loss explodes. Lower the learning rate."
)


def finite(report: Report) -> bool:
    return isfinite(report.train.loss + (report.test.loss if report.test else 0))


def standing(report: Report) -> str:
    train, test = report.train, report.test
    if train.accuracy is not None:
        rest = f" and {percent(test.accuracy or 0)} of test" if test else ""
        return f"{percent(train.accuracy)} of training{rest} points are right"
    rest = f" and {num(test.error or 0)} on the test points" if test else ""
    return f"the typical error is {num(train.error or 0)} on the training points{rest}"


class Watch:
    """Sees every epoch, shown or not."""

    def __init__(self, problem: Problem, first: Report) -> None:
        self.problem, self.params = problem, problem.params
        self.ceiling = 0.0
        self.least_train = first.train.loss
        self.least_test, self.best_epoch = first.test.loss if first.test else 0.0, 0
        self.allow(first)

    def allow(self, report: Report) -> None:
        """Training did not cause this loss, so it is no sign of diverging."""
        self.ceiling = max(self.ceiling, 1e6 * max(1, report.train.loss))

    def verdict(self, epoch: int, theta: Floats, report: Report) -> Ending | None:
        train, test, tolerance = report.train, report.test, self.params.tolerance
        if not finite(report) or train.loss > self.ceiling:
            return DIVERGED
        self.least_train = min(self.least_train, train.loss)
        if test and test.loss < self.least_test:
            self.least_test, self.best_epoch = test.loss, epoch
        close = 2 * train.loss < tolerance**2 if self.problem.fitting else train.loss < tolerance
        if close and train.accuracy in (None, 1):
            cause = _CAUSES["overfitting"] if self.trouble(theta, report) == "overfitting" else ""
            return Ending(
                "converged", f"The loss is within the tolerance: {standing(report)}. {cause}".strip()
            )
        if epoch < self.params.max_epochs:
            return None
        cause = _CAUSES[self.trouble(theta, report)]
        return Ending("limit", f"Stopped after {count(epoch, 'epoch')}: {standing(report)}. {cause}".strip())

    def trouble(self, theta: Floats, report: Report) -> Trouble | None:
        problem, params, train, test = self.problem, self.params, report.train, report.test
        poor = train.loss > 0.1 if train.accuracy is None else train.accuracy < 0.9
        if poor:
            hidden = problem.network.layers(theta)[:-1]
            alike = any(len(layer) > 1 and np.allclose(layer, layer[0]) for layer in hidden)
            if alike and params.init != "random":
                return "alike"
            if any(layer.mean() >= 0.5 for layer in report.dead):
                return "dead"
            if not params.standardize and not 0.1 < np.abs(problem.inputs).max() < 10:
                return "unscaled"
            if train.loss > 1.5 * self.least_train:
                return "overshooting"
            if not hidden or params.activation == "linear":
                return "straight"
        if test and test.loss > 1.5 * self.least_test + 0.02 and test.loss > 2 * train.loss:
            # One confident mistake can raise the test loss, and is no sign of overfitting.
            return "overfitting" if (test.accuracy or 0) < 0.95 else None
        return None


def set_by_hand(report: Report) -> Ending:
    return Ending("finished", f"Training had stopped when you set a weight by hand. Now {standing(report)}.")
