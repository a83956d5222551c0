"""Training a neural network by mini-batch gradient descent. Backpropagation itself is in `network.py`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlsteps.algorithms.neural_network.edits import Edits
from mlsteps.algorithms.neural_network.network import Pass
from mlsteps.algorithms.neural_network.pacing import Pacing
from mlsteps.algorithms.neural_network.params import Params
from mlsteps.algorithms.neural_network.problem import Problem, Report
from mlsteps.algorithms.neural_network.stopping import DIVERGED, Watch, finite, set_by_hand
from mlsteps.core.arrays import Floats, Ints, Random
from mlsteps.core.batches import batches
from mlsteps.core.errors import Refusal
from mlsteps.core.steps import Step, Steps
from mlsteps.core.updates import RULES
from mlsteps.data.dataset import Dataset


@dataclass(frozen=True)
class Trip:
    """One point of a batch on its way forward and back, and the update that the batch then makes."""

    row: int
    target: Floats
    work: Pass
    gradient: Floats  # the whole batch's, with the penalties
    before: Floats
    after: Floats


@dataclass(slots=True)
class State(Step):
    problem: Problem
    watch: Watch
    theta: Floats
    report: Report
    progress: float = 0.0  # in epochs
    by_hand: bool = False
    batch: Ints | None = None  # the latest, within an epoch
    number: int = 0  # that batch's, from 1
    trip: Trip | None = None
    layer: int = 0  # where the trip has reached; the inputs are layer 0

    def summary(self) -> dict[str, Any]:
        summary: dict[str, Any] = {"dead_units": self.report.deaths} | (
            {"batch": self.number} if self.number else {}
        )
        return summary | ({"row": self.trip.row, "layer": self.layer} if self.trip else {})

    def metrics(self) -> dict[str, Any]:
        return {name: value for name, value in self._scores().items() if value is not None}

    def result(self) -> dict[str, Any]:
        problem = self.problem
        return self._scores() | {
            "layers": problem.in_own_units(self.theta),
            "inputs": problem.features,
            "scaling": {"mean": problem.scaling.mean, "spread": problem.scaling.spread},
            "classes": [] if problem.fitting else problem.data.classes,
            "test_rows": problem.test,
            "epochs": self.iteration,
        }

    def per_point(self) -> dict[str, Any]:
        problem, data = self.problem, self.problem.data
        z = problem.pass_at(data.points).forward(self.theta)
        part = {"part": np.where(np.isin(np.arange(len(data)), problem.test), "test", "training").tolist()}
        if problem.fitting:
            return part | {"fitted": problem.y_scaling.undo(z[0])}
        return part | {"prediction": [data.classes[choice] for choice in problem.choices(z)]}

    def _scores(self) -> dict[str, float | None]:
        return {
            f"{part}_{name}": getattr(score, field, None)
            for part, score in (("train", self.report.train), ("test", self.report.test))
            for name, field in (("loss", "loss"), ("accuracy", "accuracy"), ("rms_error", "error"))
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    problem = Problem(data, params, random)
    network, pacing, edits = problem.network, Pacing(problem), Edits(problem.network, params.edits)
    theta = network.random_weights(random)
    if params.init != "random":
        theta = network.filled(0.5 if params.init == "equal" else 0.0)
    theta = edits.applied(theta, 0)
    if not finite(report := problem.report(theta)):
        raise Refusal(
            "data.points", "The first loss is too large to compute. Standardize, or remove far outliers."
        )
    watch = Watch(problem, report)
    yield State("start", 0, problem, watch, theta, report, by_hand=0 in edits)

    rule = RULES[params.optimizer](params.learning_rate)
    deal, everyone = batches(problem.n, problem.batch_size, random), np.arange(problem.n)
    epoch = shown = 0
    while True:
        epoch += 1
        slow = pacing.slow_batches(epoch)
        for number, rows in zip(range(1, pacing.batches + 1), deal, strict=False):
            batch = everyone if rows is None else rows
            before, ahead = theta, rule.where(theta)
            gradient = problem.gradient(ahead, batch)
            theta = theta + rule.change(gradient)

            if number <= slow or (number % pacing.stride == 0 and number < pacing.batches):
                earlier, report = report, problem.report(theta)
                if not finite(report):
                    return DIVERGED
                progress = epoch - 1 + number / pacing.batches
                state = State("batch", epoch, problem, watch, theta, report, progress, False, batch, number)
                yield from _slowly(state, earlier, before, ahead, gradient) if number <= slow else [state]

        report = problem.report(theta)
        ending = watch.verdict(epoch, theta, report)
        if epoch in edits and ending is not DIVERGED:
            theta = edits.applied(theta, epoch)
            watch.allow(report := problem.report(theta))
            ending = ending and set_by_hand(report)
        if not finite(report):
            return DIVERGED
        if ending or pacing.shows(epoch, shown):
            shown = epoch
            yield State("epoch", epoch, problem, watch, theta, report, epoch, epoch in edits)
        if ending:
            return ending


def _slowly(
    after: State, earlier: Report, before: Floats, ahead: Floats, gradient: Floats
) -> Iterator[State]:
    """The update that led to `after`, told for the first point of its batch."""
    assert after.batch is not None
    problem, first = after.problem, after.batch[:1]
    work, target = Pass(problem.network, 1, problem.inputs[:, first]), problem.targets[:, first]
    work.forward(ahead)
    work.backward(target)
    trip = Trip(int(problem.train[first[0]]), target, work, gradient, before, after.theta)
    state, last = replace(after, theta=before, report=earlier, trip=trip), len(work.weights)

    yield replace(state, phase="input")
    for layer in range(1, last + 1):
        yield replace(state, phase="forward", layer=layer)
    yield replace(state, phase="loss", layer=last)
    for layer in range(last, 0, -1):
        yield replace(state, phase="backward", layer=layer)
    yield replace(after, phase="update", trip=trip, layer=1)
