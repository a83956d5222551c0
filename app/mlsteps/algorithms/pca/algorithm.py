"""PCA: find the directions in which the points vary most, and keep only those."""

from dataclasses import dataclass
from functools import cached_property
from math import atan2
from typing import Any

import numpy as np

from mlsteps.algorithms.pca.params import Params
from mlsteps.core.arrays import Floats, Random
from mlsteps.core.errors import NeedsPoints, Refusal
from mlsteps.core.steps import Ending, Step, Steps
from mlsteps.core.words import count, percent
from mlsteps.data.dataset import Dataset
from mlsteps.data.scaling import Scaling

SETTLED = 1e-3  # radians


class Cloud:
    """The centred points, their covariance, and its eigenvectors."""

    def __init__(self, data: Dataset, params: Params) -> None:
        data.need(2)
        own = Scaling.fit(data.points, standardize=True)
        self.scaling = own if params.standardize else Scaling(own.mean, np.ones_like(own.mean), 0.0)
        self.points = self.scaling.apply(data.points) * (np.ptp(data.points, axis=0) > 0)
        self.covariance = self.points.T @ self.points / len(data)
        self.total = float(np.trace(self.covariance))
        if not self.total > 1e-290:
            raise NeedsPoints("The points do not vary in any direction. Add one somewhere else.")
        variances, vectors = np.linalg.eigh(self.covariance / self.total)
        self.explained = np.maximum(variances[::-1], 0)
        components = vectors.T[::-1]
        # A direction and its opposite are one axis. The one whose largest entry is positive stands for it.
        largest = (np.abs(components) >= np.abs(components).max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)
        self.components = components * np.sign(components[np.arange(len(components)), largest])[:, None] + 0.0
        width = len(components)
        self.keep = params.keep or min(2, width - 1)
        if self.keep > width:
            raise Refusal(
                "params.keep", f"The points have {width} columns, so at most {width} components can be kept."
            )

    def share(self, axes: Floats) -> float:
        """The share of the variance that lies along these axes, which are at right angles and of length 1."""
        return float(np.clip(np.sum(axes @ self.covariance * axes) / self.total, 0, 1))

    @cached_property
    def scores(self) -> Floats:
        return np.asarray(self.points @ self.components[: self.keep].T)


@dataclass(slots=True)
class State(Step):
    cloud: Cloud
    axes: Floats  # a row each: one for two columns, two for more
    turn: float = 0.0  # radians, in this step

    def summary(self) -> dict[str, Any]:
        return {"mean": self.cloud.scaling.mean, "axes": self.axes}

    def metrics(self) -> dict[str, Any]:
        share = self.cloud.share(self.axes)
        return {"share": share, "error": (1 - share) * self.cloud.total}

    def result(self) -> dict[str, Any]:
        cloud = self.cloud
        found = {
            "components": cloud.components,
            "explained": cloud.explained,
            "variances": cloud.explained * cloud.total,
        }
        return found | {"mean": cloud.scaling.mean, "projection": cloud.scores}

    def per_point(self) -> dict[str, Any]:
        return {f"component {number}": scores for number, scores in enumerate(self.cloud.scores.T, 1)}


def steps(data: Dataset, params: Params, random: Random) -> Steps[State]:
    cloud = Cloud(data, params)
    axes = first_guess(params, len(cloud.components))
    yield State("start", 0, cloud, axes)
    yield State("centre", 0, cloud, axes)
    yield State("guess", 0, cloud, axes)

    # Power iteration: the covariance stretches any direction towards the one of most variance.
    iteration = 0
    for iteration in range(1, params.max_iterations + 1):
        stretched = axes @ cloud.covariance / cloud.total
        # A pair of axes is the view itself, which would flip over at the end unless it faces the components.
        forwards = axes if len(axes) == 1 else cloud.components
        previous, axes = axes, facing(np.linalg.qr(stretched.T)[0].T, forwards)
        turn = angle_between(previous, axes)
        yield State("multiply", iteration, cloud, axes, turn)
        if turn < SETTLED:
            break

    exact = cloud.components[: len(axes)]
    yield State("solve", iteration, cloud, exact, angle_between(axes, exact))
    kept = cloud.components[: cloud.keep]
    yield State("project", iteration, cloud, kept)
    yield State("reconstruct", iteration, cloud, kept)
    held = f"{count(cloud.keep, 'component')} of {len(cloud.components)}"
    return Ending("finished", f"Keeping {held} keeps {percent(cloud.share(kept), 3)} of the variance.")


def first_guess(params: Params, width: int) -> Floats:
    if width > 2:
        return np.eye(2, width)
    angle = np.radians(params.angle) if params.direction is None else atan2(*params.direction[::-1])
    return np.array([[np.cos(angle), np.sin(angle)]]).round(15)


def facing(axes: Floats, forwards: Floats) -> Floats:
    """Each axis, or its opposite if that is nearer the same row of `forwards`."""
    return np.asarray(axes * np.where(np.sum(axes * forwards[: len(axes)], axis=1) < 0, -1, 1)[:, None])


def angle_between(a: Floats, b: Floats) -> float:
    """The most that any of the axes has turned."""
    return float(np.arccos(np.clip(np.abs(np.sum(a * b, axis=1)).min(), 0, 1)))
