"""The settings of k-means."""

from typing import Any, Literal, Self

from pydantic import model_validator

from mlsteps.core import limits
from mlsteps.core.errors import Refusal
from mlsteps.core.params import Model, Pair, setting, standardize_setting


class Params(Model):
    k: int = setting(
        3, "Clusters k", "How many centres to place.", primary=True, slider=(1, 15), ge=1, le=100
    )
    init: Literal["random", "kmeans++", "farthest"] = setting(
        "kmeans++",
        "Start",
        "How the first centres are chosen. You can also drag them.",
        primary=True,
        names={"random": "Random", "kmeans++": "k-means++", "farthest": "Farthest"},
    )
    centres: list[Pair] | None = setting(
        None,
        "Centres placed by hand",
        "Where the first try starts, as [[x, y], ...].",
        empty="none",
        reset_by=("k", "init", "seed", "data"),
        min_length=1,
        max_length=100,
    )
    restarts: int = setting(
        1, "Tries", "Run from this many starts, and keep the lowest inertia.", slider=(1, 20), ge=1, le=1000
    )
    max_iterations: int = setting(
        300,
        "Most iterations",
        "Give up a try after this many updates.",
        slider=(1, 300),
        ge=1,
        le=limits.ITERATIONS,
    )
    standardize: bool = standardize_setting(False)
    compare_k: bool = setting(False, "Elbow and silhouette", "Show the charts that help to choose k.")

    @model_validator(mode="before")
    @classmethod
    def _k_follows_centres(cls, given: Any) -> Any:
        centres = given.get("centres") if isinstance(given, dict) else None
        return {"k": len(centres)} | given if isinstance(centres, list) and centres else given

    @model_validator(mode="after")
    def _one_centre_a_cluster(self) -> Self:
        if self.centres is not None and len(self.centres) != self.k:
            raise Refusal(
                "params.centres", f"Give one centre a cluster: k is {self.k}, not {len(self.centres)}."
            )
        return self
