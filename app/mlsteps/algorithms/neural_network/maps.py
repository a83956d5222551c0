"""What a unit answers everywhere, as a small picture."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mlsteps.algorithms.neural_network.network import Pass
from mlsteps.algorithms.neural_network.problem import Problem
from mlsteps.core.arrays import Floats
from mlsteps.scene.fields import as_bytes
from mlsteps.scene.marks import hue
from mlsteps.scene.panels import Panel

NEGATIVE, POSITIVE = hue(0), hue(1)
SIGNED = (NEGATIVE, "panel", POSITIVE)


class Maps:
    """Square maps of the main plot. When fitting y there is only x to vary, so each is a filled graph."""

    def __init__(self, problem: Problem, panel: Panel, size: int) -> None:
        self.problem, self.size = problem, size
        self._steps = middles = (np.arange(size) + 0.5) / size
        xs, ys = panel.x.lo + panel.x.span * middles, panel.y.hi - panel.y.span * middles
        columns = (xs, ys) if problem.fitting else (np.tile(xs, size), np.repeat(ys, size))
        self.points = np.column_stack(columns)

    @cached_property
    def work(self) -> Pass:
        return self.problem.pass_at(self.points)

    def inputs(self, features: list[str]) -> NDArray[np.uint8]:
        return self.pictures(self.problem.inputs_at(self.points, features))

    def pictures(self, values: Floats) -> NDArray[np.uint8]:
        """From a row a unit. One that goes beyond ±1 is scaled down to fit."""
        values = values / np.maximum(1, np.abs(values).max(axis=1, keepdims=True))
        if self.problem.fitting:
            height, top = (1 - 2 * self._steps)[:, None], 0.9 * values[:, None]
            covered = np.clip((np.sign(height) * top - np.abs(height)) * self.size / 2 + 0.5, 0, 1)
            values = np.sign(height) * covered
        return as_bytes(0.85 * values.ravel())
