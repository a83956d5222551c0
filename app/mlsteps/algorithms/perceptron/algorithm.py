"""Rosenblatt's perceptron: try each row in turn, and after a mistake move the weights towards its target."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np

from mlsteps.algorithms.perceptron import endings
from mlsteps.algorithms.perceptron.neuron import Neuron, Weights, weighted_sum
from mlsteps.algorithms.perceptron.params import Params
from mlsteps.core.arrays import Random
from mlsteps.core.separability import Overlap, separability
from mlsteps.core.steps import Step, Steps
from mlsteps.data.dataset import Dataset

FEW_ROWS = 30


@dataclass(slots=True)
class State(Step):
    neuron: Neuron
    weights: Weights
    mistakes: int = 0  # in this epoch, so far
    row: int | None = None
    total: float = 0.0  # the row's weighted sum, before any update
    error: int = 0  # target − output
    repeats: int | None = None  # the epoch that ended with these same weights; 0 is the start
    overlap: Overlap | None = None

    def summary(self) -> dict[str, Any]:
        *weights, bias = self.neuron.own_units(self.weights)
        line = {"weights": weights[: self.neuron.width], "bias": bias}
        if self.row is None:
            return line
        target = int(self.neuron.targets[self.row])
        return line | {"row": self.row, "sum": self.total, "output": target - self.error, "target": target}

    def metrics(self) -> dict[str, Any]:
        return {"errors": self.neuron.errors(self.weights), "mistakes": self.mistakes}

    def result(self) -> dict[str, Any]:
        line = self.summary()
        return {
            "weights": line["weights"],
            "bias": line["bias"],
            "epochs": self.iteration,
            "errors": self.neuron.errors(self.weights),
            "outputs": self.neuron.outputs(self.weights),
        }


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    neuron, pace, learning = Neuron(data, params), Pace(params, len(data)), params.learning
    x1, x2, targets = neuron.x1, neuron.x2, neuron.targets.tolist()
    yield State("start", 0, neuron, neuron.weights)

    seen, all_mistakes = {neuron.exact: 0}, 0
    for epoch in count(1):
        mistakes, every_row = 0, pace.shows_every_row()
        for row in range(len(data)) if every_row else neuron.doubtful_rows():
            total = weighted_sum(neuron.weights, x1[row], x2[row])
            error = targets[row] - neuron.output(total, targets[row])
            if every_row:
                yield State("sum", epoch, neuron, neuron.weights, mistakes, row, total, error)
            mistakes += error != 0
            shown = every_row or (error != 0 and pace.shows_mistake())
            if shown:
                yield State("compare", epoch, neuron, neuron.weights, mistakes, row, total, error)
            if error and learning:
                neuron.learn(row, error)
                if shown:
                    yield State("update", epoch, neuron, neuron.weights, mistakes, row, total, error)

        all_mistakes += mistakes
        repeats = seen.get(neuron.exact) if mistakes and learning else None
        seen[neuron.exact] = epoch
        yield (last := State("epoch", epoch, neuron, neuron.weights, mistakes, repeats=repeats))
        if not mistakes:
            return endings.all_right(params)
        if not learning or repeats is not None or params.out_of_epochs(epoch, all_mistakes):
            break

    separable, overlap = separability(np.column_stack([data.x, data.y]), neuron.targets)
    if overlap:
        yield replace(last, phase="proof", overlap=overlap)
    return endings.short_of_it(params, epoch, neuron.errors(neuron.weights), repeats, separable)


class Pace:
    """Which rows get steps of their own. Left to itself: every row, then only mistakes, then none."""

    def __init__(self, params: Params, n: int) -> None:
        self.detail, self.n = params.detail, n
        self.rows = 60 if n <= FEW_ROWS else 0
        self.mistakes = 20 if n <= FEW_ROWS else 40

    def shows_every_row(self) -> bool:
        self.rows -= self.n
        return self.detail == "row" or (self.detail == "auto" and self.rows >= 0)

    def shows_mistake(self) -> bool:
        self.mistakes -= 1
        return self.detail == "mistake" or (self.detail == "auto" and self.mistakes >= 0)
