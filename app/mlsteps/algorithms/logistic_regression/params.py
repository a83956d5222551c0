"""The settings of logistic regression."""

from math import log
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from mlsteps.core import limits
from mlsteps.core.pace import Detail, detail_setting
from mlsteps.core.params import Model, Number, Pair, setting, standardize_setting


def _mistakes_cost_more(costs: list[list[float]]) -> list[list[float]]:
    if not (costs[0][1] > costs[0][0] and costs[1][0] > costs[1][1]):
        raise ValueError(
            "In each row the mistake must cost more than the right answer, as in (0, 1), (5, 0)."
        )
    return costs


Costs = Annotated[list[Pair], Field(min_length=2, max_length=2), AfterValidator(_mistakes_cost_more)]


class Params(Model):
    learning_rate: float | None = setting(
        None,
        "Learning rate α",
        "Each step is this many times the gradient. Left empty, a safe rate is worked out from the data.",
        primary=True,
        slider=(0.001, 100),
        log=True,
        empty="auto",
        gt=0,
        le=limits.NUMBER,
    )
    degree: int = setting(
        1,
        "Degree",
        "Above 1, powers and products of the columns are features too, so the boundary can bend.",
        primary=True,
        slider=(1, 8),
        ge=1,
        le=8,
    )
    l2: float = setting(
        0.0,
        "Penalty λ",
        "Adds λ/2n times the sum of the squared weights to the loss, which keeps them small.",
        primary=True,
        slider=(0, 10),
        ge=0,
        le=1e12,
    )
    costs: Costs = setting(
        [[0.0, 1.0], [1.0, 0.0]],
        "Costs",
        "A row for each true class and a column for each answer. The later class is the positive one.",
        names={"row 0": "Is −", "row 1": "Is +", "column 0": "Called −", "column 1": "Called +"},
    )
    threshold: float | None = setting(
        None,
        "Threshold",
        "From this probability up, a point is called positive. Left empty, it follows from the costs.",
        slider=(0.01, 0.99),
        empty="auto",
        reset_by=("costs",),
        gt=0,
        lt=1,
    )
    batch_size: int | None = setting(
        None,
        "Batch size",
        "Points used for each gradient: all (batch learning), a few, or one (online learning).",
        slider=(1, 32),
        empty="all",
        ge=1,
        le=limits.POINTS,
    )
    max_iterations: int = setting(
        5000,
        "Most iterations",
        "Stop after this many updates.",
        slider=(1, 20_000),
        log=True,
        ge=1,
        le=limits.ITERATIONS,
    )
    optimizer: Literal["descent", "momentum", "adam"] = setting(
        "descent", "Update rule", "Plain descent follows the gradient. The others remember earlier ones."
    )
    standardize: bool = standardize_setting(True)
    weights: Pair | None = setting(
        None,
        "Starting weights",
        "One a column, in the data’s own units. You can also drag the starting line.",
        empty="zeros",
        reset_by=("data",),
    )
    bias: Number = setting(0.0, "Starting bias", "It slides the starting line.", reset_by=("data",))
    tolerance: float = setting(
        1e-6,
        "Tolerance",
        "Stop when no part of the gradient, for standardized features, is above this. 0 never stops early.",
        slider=(1e-10, 0.1),
        log=True,
        ge=0,
        le=1,
    )
    detail: Detail = detail_setting()

    @property
    def regrets(self) -> tuple[float, float]:
        """How much more than the right answer a false positive costs, and a false negative."""
        return self.costs[0][1] - self.costs[0][0], self.costs[1][0] - self.costs[1][1]

    @property
    def cut(self) -> float:
        """The score at the threshold. By the costs, it is where both answers are expected to cost the same."""
        positive, negative = self.regrets if self.threshold is None else (self.threshold, 1 - self.threshold)
        return log(positive) - log(negative)
