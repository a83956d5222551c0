"""The settings of image segmentation."""

from typing import Literal

from pydantic import field_validator

from mlsteps.core import limits
from mlsteps.core.params import Model, setting


class Params(Model):
    k: int = setting(
        7, "Colours k", "How many clusters, each with one colour.", primary=True, slider=(1, 24), ge=1, le=64
    )
    position: float = setting(
        0.0,
        "Weight of x and y",
        "At 0 only colour counts. At 1, crossing the picture counts as much as going from no red to full red.",
        primary=True,
        slider=(0, 3),
        ge=0,
        le=100,
    )
    init: Literal["random", "kmeans++", "farthest"] = setting(
        "kmeans++",
        "Start",
        "How the first centres are chosen from the pixels.",
        names={"random": "Random", "kmeans++": "k-means++", "farthest": "Farthest"},
    )
    max_iterations: int = setting(
        500,
        "Most iterations",
        "Give up after this many updates.",
        slider=(1, 500),
        ge=1,
        le=limits.ITERATIONS,
    )

    @field_validator("position")
    @classmethod
    def _large_enough_to_count(cls, position: float) -> float:
        if 0 < position < 1e-6:
            raise ValueError("So small a weight is lost in rounding. Use 0, or at least 0.000001.")
        return position
