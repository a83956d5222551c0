"""The loss, its gradient, and how well a set of weights does."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit as sigmoid

from mlsteps.algorithms.logistic_regression.features import Features
from mlsteps.algorithms.logistic_regression.params import Params
from mlsteps.core.arrays import Bools, Floats, Ints
from mlsteps.core.rounding import slack
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

SAMPLE = 2000


class Model:
    def __init__(self, data: Dataset, params: Params) -> None:
        self.data, self.params, self.n = data, params, len(data)
        self.targets = data.need_classes(2)
        self.features = Features(data.points, params.degree, params.standardize)
        self.x, self.y = self.features.table, self.targets.astype(np.float64)
        self.batch = min(params.batch_size or self.n, self.n)
        self.shrink = np.full(len(self.x), params.l2 / self.n)
        self.shrink[0] = 0  # the bias is free
        self.sizes = np.abs(self.x).max(axis=1)
        self._standard = Scaling.fit(self.x[1:].T, True)

    def gradient(self, theta: Floats, rows: Ints | None = None) -> Floats:
        x, y = (self.x, self.y) if rows is None else (self.x[:, rows], self.y[rows])
        return np.asarray(x @ (sigmoid(theta @ x) - y) / len(y) + self.shrink * theta)

    def steepness(self, gradient: Floats) -> float:
        """The gradient's largest part as it would be for standardized features, so units do not matter."""
        parts = (gradient[1:] - self._standard.mean * gradient[0]) / self._standard.spread
        return float(max(abs(gradient[0]), np.abs(parts).max()))

    @cached_property
    def curvature(self) -> float:
        """The most that the loss can curve. Plain descent always falls at a rate below 2 over this."""
        return float(np.linalg.eigvalsh(self.x @ self.x.T / self.n)[-1] / 4 + self.shrink[1])

    @cached_property
    def safe_rate(self) -> float:
        if self.params.optimizer == "adam":  # its steps are as long as the rate, whatever the gradient
            return float(f"{0.3 * (self.batch / self.n) ** 0.25 / self.sizes.max():.1g}")
        noise = 0 if self.batch == self.n else 2 * float(np.vdot(self.x, self.x)) / self.n / self.batch
        memory = 1 if self.params.optimizer == "descent" else 10 if noise else 2
        return float(f"{1 / (self.curvature + noise) / memory:.2g}")

    @property
    def rate(self) -> float:
        return self.params.learning_rate or self.safe_rate

    def judge(self, theta: Floats, quickly: bool = False) -> "Report":
        """Learning from a batch costs the same however many points there are, and so must watching it."""
        if quickly and self.batch < self.n > SAMPLE:
            return Report(self, theta, *self._sample)
        return Report(self, theta, self.x, self.targets)

    @cached_property
    def _sample(self) -> tuple[Floats, Ints]:
        """Evenly from each class, and with at least one of each."""
        rows = np.argsort(self.targets, kind="stable")[np.linspace(0, self.n - 1, SAMPLE).astype(int)]
        return self.x[:, rows], self.targets[rows]


@dataclass
class Report:
    """How these weights do on these points. Each part is worked out when it is first wanted."""

    model: Model
    theta: Floats
    x: Floats
    targets: Ints

    @property
    def whole(self) -> bool:
        return len(self.targets) == self.model.n

    @cached_property
    def scores(self) -> Floats:
        return self.theta @ self.x

    @cached_property
    def losses(self) -> Floats:
        """−ln p(the true class), without forming p, which rounds to 0 or 1 for a large score."""
        against = self.scores * (1 - 2 * self.targets)
        return np.asarray(np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against))))

    @cached_property
    def log_loss(self) -> float:
        return float(self.losses.sum()) / len(self.targets)

    @cached_property
    def penalty(self) -> float:
        return float(self.model.shrink * self.theta @ self.theta) / 2

    @property
    def loss(self) -> float:
        return self.log_loss + self.penalty

    @cached_property
    def cut(self) -> float:
        """A score that is on the threshold up to rounding has reached it."""
        return self.model.params.cut - slack(self.theta * self.model.sizes)

    @cached_property
    def called(self) -> Bools:
        return self.scores >= self.cut

    @cached_property
    def confusion(self) -> list[list[int]]:
        """A row for each true class and a column for each answer."""
        counts: list[list[int]] = np.bincount(2 * self.targets + self.called, None, 4).reshape(2, 2).tolist()
        return counts

    @property
    def right(self) -> int:
        return self.confusion[0][0] + self.confusion[1][1]

    @property
    def accuracy(self) -> float:
        return self.right / len(self.targets)

    @property
    def cost(self) -> float:
        return float(np.vdot(self.confusion, self.model.params.costs))

    @cached_property
    def roc(self) -> tuple[Floats, Floats, Floats]:
        """The false and true positive rates as the threshold falls past each distinct score, and that score."""
        order = np.argsort(-self.scores)
        scores = self.scores[order]
        ends = np.append(np.flatnonzero(scores[1:] != scores[:-1]), len(scores) - 1)
        true = np.append(0, np.cumsum(self.targets[order])[ends])
        false = np.append(0, ends + 1) - true
        return false / false[-1], true / true[-1], np.append(np.inf, scores[ends])

    @cached_property
    def auc(self) -> float:
        false, true, _ = self.roc
        return float((false[1:] - false[:-1]) @ (true[1:] + true[:-1])) / 2
