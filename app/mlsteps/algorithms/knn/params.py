"""The settings of k-NN."""

from typing import Self

from pydantic import model_validator

from mlsteps.core import limits
from mlsteps.core.distances import Metric, metric_setting
from mlsteps.core.errors import Refusal
from mlsteps.core.neighbours import Weights
from mlsteps.core.params import Model, Pair, setting, standardize_setting

MOST_CLASSES = 8
MOST_NEIGHBOURS = 2_000_000  # of all the queries together, since the result lists every one


class Params(Model):
    k: int = setting(
        5,
        "Neighbours k",
        "How many of the nearest points vote.",
        primary=True,
        slider=(1, 50),
        ge=1,
        le=limits.POINTS,
    )
    metric: Metric = metric_setting(primary=True)
    weights: Weights = setting(
        "uniform",
        "Votes",
        "One vote each, or 1 / distance, so that nearer neighbours count for more.",
        names={"uniform": "Equal", "distance": "By distance"},
    )
    standardize: bool = standardize_setting(False)
    queries: list[Pair] | None = setting(
        None,
        "Queries",
        "The positions to classify, as [[x, y], ...]. You can also drag them.",
        empty="automatic",
        reset_by=("data",),
        max_length=limits.POINTS,
    )

    @model_validator(mode="after")
    def _result_fits(self) -> Self:
        if self.queries and (total := len(self.queries) * self.k) > MOST_NEIGHBOURS:
            raise Refusal(
                "params.queries",
                f"{len(self.queries):,} queries with k = {self.k:,} have {total:,} neighbours; the limit is "
                f"{MOST_NEIGHBOURS:,}. Lower k, or send at most {MOST_NEIGHBOURS // self.k:,} queries at a time.",
            )
        return self
