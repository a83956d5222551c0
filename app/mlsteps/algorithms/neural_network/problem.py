"""The points as the network sees them: split, scaled and made into inputs and targets."""

from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np

from mlsteps.algorithms.neural_network.network import Network, Output, Pass
from mlsteps.algorithms.neural_network.params import FEATURE_NAMES, MOST_CLASSES, Params
from mlsteps.core.arrays import Bools, Floats, Ints, Random
from mlsteps.core.errors import Refusal
from mlsteps.core.splits import split
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling


@dataclass(frozen=True, slots=True)
class Score:
    """How the network does on the training points, or on the test points."""

    loss: float  # without the penalties
    accuracy: float | None  # when classifying
    error: float | None  # when fitting y: the root mean square, in y's own units


@dataclass(frozen=True, slots=True)
class Report:
    train: Score
    test: Score | None
    wrong: Ints  # the rows that are given the wrong class
    dead: list[Bools]  # for each hidden layer, the ReLUs that no training point switches on

    @property
    def deaths(self) -> int:
        return sum(int(layer.sum()) for layer in self.dead)


class Problem:
    def __init__(self, data: Dataset, params: Params, random: Random) -> None:
        self.data, self.params = data, params
        unlabelled = data.targets is None and len(data) > 0
        self.fitting = params.task == "regression" or (params.task == "auto" and unlabelled)
        self.classes = None if self.fitting else data.need_classes(MOST_CLASSES)
        data.need(2)
        self.offered = [name for name in FEATURE_NAMES if not (self.fitting and "y" in name)]
        self.features = [name for name in self.offered if name in params.features]
        if not self.features:
            why = " y is what is being fitted, so it cannot be one." if self.fitting else ""
            raise Refusal("params.features", f"The network needs an input, such as x.{why}")

        parts = split(len(data), random, test=params.test_share, groups=self.classes)
        self.train, self.test, self.n = parts.train, parts.test, len(parts.train)
        self.rows = np.concatenate([self.train, self.test])  # the order of the columns below
        self.batch_size = min(self.n, params.batch_size or max(10, -(-self.n // 50)))
        self.scaling = Scaling.fit(data.points[self.train], params.standardize)
        self.y_scaling = Scaling.fit(data.points[self.train, 1:], True)
        # On standardized points, sin x would be too like x to add anything.
        self.frequency = 3 if params.standardize else 1
        self.inputs = self.inputs_at(data.points[self.rows])

        output: Output
        if self.classes is None:
            output, self.targets = "linear", self.y_scaling.apply(data.y[None, self.rows])
        elif len(data.classes) == 2:
            output, self.targets = "sigmoid", self.classes[None, self.rows].astype(np.float64)
        else:
            output, self.targets = "softmax", np.eye(len(data.classes)).take(self.classes[self.rows], axis=1)
        self.network = Network(
            (len(self.features), *params.hidden, len(self.targets)), params.activation, output
        )
        self._everyone = Pass(self.network, len(data), self.inputs)
        self._batches: dict[int, Pass] = {}

    def inputs_at(self, points: Floats, features: list[str] | None = None) -> Floats:
        x, y = self.scaling.apply(points).T
        waves = {"sin-x": np.sin(self.frequency * x), "sin-y": np.sin(self.frequency * y)}
        made = {"x": x, "y": y, "xx": x * x, "yy": y * y, "xy": x * y} | waves
        return np.array([made[name] for name in features or self.features])

    def pass_at(self, points: Floats) -> Pass:
        return Pass(self.network, len(points), self.inputs_at(points))

    def gradient(self, theta: Floats, batch: Ints) -> Floats:
        """Of the batch's mean loss plus the penalties. `batch` counts among the training points."""
        if (work := self._batches.get(len(batch))) is None:
            work = self._batches[len(batch)] = Pass(self.network, len(batch))
        self.inputs.take(batch, 1, work.values[0], "clip")
        work.forward(theta)
        gradient = work.backward(self.targets.take(batch, 1))
        if self.params.l1 or self.params.l2:
            gradient += (
                (self.params.l1 * np.sign(theta) + self.params.l2 * theta) * self.network.is_weight / self.n
            )
        return gradient

    def choices(self, z: Floats) -> Ints:
        """The class given to each point."""
        return np.asarray((z[0] >= 0).astype(np.intp) if len(z) == 1 else z.argmax(axis=0))

    def report(self, theta: Floats) -> Report:
        z = self._everyone.forward(theta)
        losses = self.network.losses(z, self.targets)
        wrong = np.zeros(0, bool) if self.classes is None else self.choices(z) != self.classes[self.rows]

        def score(part: slice, size: int) -> Score:
            loss = float(losses[part].sum()) / size
            if self.fitting:
                return Score(loss, None, sqrt(2 * loss) * float(self.y_scaling.spread[0]))
            return Score(loss, (size - int(np.count_nonzero(wrong[part]))) / size, None)

        relus = self._everyone.values[1:] if self.params.activation == "relu" else []
        return Report(
            score(slice(self.n), self.n),
            score(slice(self.n, None), len(self.test)) if len(self.test) else None,
            self.rows[wrong.nonzero()],
            [layer[:, : self.n].max(axis=1) == 0 for layer in relus],
        )

    def in_own_units(self, theta: Floats) -> list[dict[str, Any]]:
        """The layers, with the scaling of the inputs x and y, and of a fitted y, folded into their weights."""
        layers = self.network.layers(theta.copy())
        for side, name in enumerate("xy"):
            if name in self.features:
                weights = layers[0][:, self.features.index(name)]
                weights /= self.scaling.spread[side]
                layers[0][:, -1] -= weights * self.scaling.mean[side]
        if self.fitting:
            layers[-1] *= self.y_scaling.spread
            layers[-1][:, -1] += self.y_scaling.mean
        return [{"weights": layer[:, :-1].tolist(), "biases": layer[:, -1].tolist()} for layer in layers]
