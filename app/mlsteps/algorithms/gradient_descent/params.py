"""The settings of gradient descent for a line."""

from typing import Literal

from mlsteps.core import limits
from mlsteps.core.params import Model, Pair, setting, standardize_setting


class Params(Model):
    learning_rate: float = setting(
        0.1,
        "Learning rate α",
        "Each step is this many times the gradient.",
        primary=True,
        slider=(0.00001, 2),
        reset_by=("data",),  # a rate that suits one data set's units can ruin another
        log=True,
        gt=0,
        le=limits.NUMBER,
    )
    max_iterations: int = setting(
        1000,
        "Most iterations",
        "Stop after this many steps.",
        primary=True,
        slider=(1, 2000),
        log=True,
        ge=1,
        le=limits.ITERATIONS,
    )
    batch_size: int | None = setting(
        None,
        "Batch size",
        "Points used for each gradient: all (batch), a few (mini-batch) or one (stochastic).",
        slider=(1, 32),
        empty="all",
        ge=1,
        le=limits.POINTS,
    )
    standardize: bool = standardize_setting(True, reset_by=("data",))
    cost: Literal["mse", "half-mse"] = setting(
        "mse",
        "Error",
        "Some courses halve the mean squared error, which halves the gradient too.",
        names={"mse": "Mean square", "half-mse": "Half of it"},
    )
    start: Pair = setting([0.0, 0.0], "Starting line", "Its intercept and slope.", reset_by=("data",))
    tolerance: float = setting(
        1e-8,
        "Tolerance",
        "Stop when the residuals' mean and trend are below this share of y's spread. 0 never stops early.",
        slider=(1e-10, 0.1),
        log=True,
        ge=0,
        le=1,
    )
