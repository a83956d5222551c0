"""The settings of hierarchical clustering."""

from typing import Literal

from mlsteps.core import limits
from mlsteps.core.params import Model, setting, standardize_setting

MOST_POINTS = 5000

Linkage = Literal["single", "complete", "average", "ward"]


class Params(Model):
    linkage: Linkage = setting(
        "average",
        "Linkage",
        "The distance between two clusters: their nearest points, their farthest, the mean of all pairs, or Ward's.",
        primary=True,
    )
    clusters: int = setting(
        3,
        "Clusters",
        "Cut the tree where this many are left.",
        primary=True,
        slider=(1, 15),
        ge=1,
        le=MOST_POINTS,
    )
    height: float | None = setting(
        None,
        "Cut at a height",
        "Instead of a number of clusters. You can also drag the line.",
        empty="no",
        reset_by=("clusters", "linkage", "standardize", "data"),
        ge=0,
        le=limits.NUMBER,
    )
    standardize: bool = standardize_setting(False)
